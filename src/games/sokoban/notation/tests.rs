use super::*;
use crate::game::{Archive, Rules, StateHash};
use crate::games::sokoban::archive::SolutionArchive;
use crate::support::limits::BOARD_SIDE;
use crate::support::rng::Rng;

const TINY: &str = "#####\n#@$.#\n#####\n";

fn parse(name: &str, text: &str) -> Result<Sokoban, String> {
    Sokoban::parse(&Source::new(name, text)).map_err(|error| error.summary())
}

#[track_caller]
fn assert_fault(error: &str, place: &str, key_words: &[&str]) {
    assert!(error.starts_with(place), "{error}");
    assert!(key_words.iter().all(|words| error.contains(words)), "{error}");
}

fn solution(text: &str) -> Option<Result<String, String>> {
    let actions = parse("level", TINY).unwrap().parse_solution(&Source::new("f", text))?;
    let letters = |actions: Vec<Action>| actions.into_iter().map(Sokoban::action_text).collect();
    Some(actions.map(letters).map_err(|error| error.summary()))
}

#[test]
fn a_map_may_have_blank_lines_and_spaces_around_it() {
    let game = parse("m.map", "\n \n +2\t\n\n ##### \n #Aa@#\t\n #####\n\n\n").unwrap();
    assert_eq!(game.start_text(), "2\n\n #####\n #Aa@#\n #####\n");
}

#[test]
fn a_fault_in_a_map_is_named_with_its_place() {
    for (rows, place, key_words) in [
        ("######\n#AaA@#\n######", "3:4", &["duplicate players", "row 2, column 4"][..]),
        ("#####\n#Aa@.\n#####", "3:5", &["not a closed boundary", "row 2, column 5"]),
        ("#####é\n#Aa@#\n#####", "2:6", &["`é`", "row 1, column 6"]),
        ("######\n#Aa@@#\n######", "3:5", &["mismatch destinations", "row 2, column 5"]),
        ("######\n#ABa@#\n######", "3:3", &["unmatched players", "row 2, column 3", "player `B`"]),
        (&"#".repeat(BOARD_SIDE + 1), "2:4097", &["limit"]),
        (&"#\n".repeat(BOARD_SIDE + 1), "4098:1", &["limit"]),
    ] {
        let found = parse("m.map", &format!("0\n{rows}")).unwrap_err();
        assert_fault(&found, &format!("m.map:{place}:"), key_words);
    }
}

#[test]
fn content_tells_the_notation_unless_the_file_is_a_map() {
    let dialect = |name: &str, text: &str| dialect_of(&Source::new(name, text));
    assert_eq!(dialect("level.MAP", TINY), Dialect::Course);
    for course in ["", "0\n#####\n#Bb@#\n#####", "#####\n#Aa@#\n#####", "0\n#Aa@#\n#.*.#"] {
        assert_eq!(dialect("level.txt", course), Dialect::Course, "{course}");
    }
    for xsb in [TINY, &format!("1\n{TINY}"), "#####\n#pb.#\n#####", "Dear reader"] {
        assert_eq!(dialect("level.txt", xsb), Dialect::Xsb, "{xsb}");
    }
}

#[test]
fn every_spelling_of_a_board_gives_the_same_level() {
    let plain = parse("level", "  ####\n### .#\n#+$*$#\n######").unwrap();
    assert_eq!(plain.undo_quota(), None);
    for text in [
        "--####_\n###-.#\n#+$*$#--\n######",
        "  ####\n### .#\n#PbBb#\n######",
        "2-4#|3#-.#|#+$*$#|6#|",
        "2-2(2#)|3# .#|\n#+$*$#\n6#",
    ] {
        let game = parse("level", text).unwrap();
        assert_eq!((game.board(), StateHash::of(&game)), (plain.board(), StateHash::of(&plain)));
    }
    assert_eq!(parse("level", "\t#####\n  \t#@$.#\n        #####").unwrap().board.width(), 13);
}

#[test]
fn what_the_player_cannot_get_to_is_scenery() {
    let text = " $ *\n-\n#######\n#@$.#.#  .\n#######\n";
    let mut game = parse("level", text).unwrap();
    assert_eq!(game.start_text(), text);
    game.play(game.to_move(), Action::Right).unwrap();
    assert!(game.ending().is_some());
}

#[test]
fn a_level_may_start_solved() {
    assert!(parse("level", "#####\n#@* #\n#####").unwrap().ending().is_some());
}

#[test]
fn a_fault_in_a_level_is_named_with_its_place() {
    for (text, place, key_words) in [
        ("#####\n# $.#\n#####", "f:1:1:", &["no player"][..]),
        ("######\n#@$.@#\n######", "f:2:5:", &["second player", "row 2, column 5"]),
        ("#####\n#@$.#\n## ##", "f:3:3:", &["not closed"]),
        ("5#|#@$.#|2#-2#", "f:1:1:", &["not closed", "row 3,"]),
        ("######\n#@$$.#\n######", "f:1:1:", &["2 boxes", "1 goal"]),
        ("######\n#@$x.#\n######", "f:2:4:", &["`x`"]),
        ("5000#|#@$.#", "f:1:1:", &["limit"]),
        ("#@$.#|9999(9999(9999#|))", "f:1:12:", &["limit"]),
    ] {
        assert_fault(&parse("f", text).unwrap_err(), place, key_words);
    }
}

#[test]
fn a_lurd_file_may_have_counts_wrapped_lines_and_notes() {
    for text in
        ["lUrrd", "l U\n\n2\nr\td", "; mine\nSolution\nlu2(r)d # end\nBy: me", "Solution: lurrd"]
    {
        assert_eq!(solution(text), Some(Ok("HKLLJ".into())), "{text}");
    }
    assert_fault(&solution("; é\nrrr\nrxr").unwrap().unwrap_err(), "f:3:2:", &["`x`"]);
    assert!(solution("99999999r").unwrap().unwrap_err().contains("past the limit"));
}

#[test]
fn other_files_are_not_taken_for_lurd() {
    for text in ["L\nU\nJ\n", "L\nE\n", "LEFT\n", "player 0\nL\n", TINY] {
        assert_eq!(solution(text), None, "{text}");
    }
}

#[test]
fn damaged_files_never_panic_and_what_is_written_is_read_back() {
    let samples = [
        include_str!("../../../../maps/map02.map"),
        include_str!("../../../../maps/warehouse.sok"),
        " $ *\n-\n7#|#@$.#.#  .\n#######\nTitle: x\nSolution: 2(rl)*R\n",
    ];
    let alphabet: Vec<char> = "#.@$*+ -_|()0129\n\n\t:;[aAbBpPlUré\u{a0}".chars().collect();
    let mut read_back = 0;
    for seed in 0..3_000 {
        let mut rng = Rng::new(seed);
        let mut letters: Vec<char> = rng.pick(&samples).unwrap().chars().collect();
        for _ in 0..rng.below(8) {
            let place = rng.below(letters.len());
            letters.splice(place..place + rng.below(2), [*rng.pick(&alphabet).unwrap()]);
        }
        let source = Source::new("damaged", String::from_iter(letters));
        for start in Sokoban::parse_all(&source).into_iter().flatten() {
            let again = parse("again", &start.game.start_text());
            assert_eq!(format!("{again:?}"), format!("Ok({:?})", start.game), "{}", source.text());
            start.game.parse_solution(&source);
            read_back += 1;
        }
        for excerpt in collection::split(&source).into_iter().flatten() {
            assert!(!SolutionArchive.read(&excerpt, 1).is_empty());
        }
    }
    assert!(read_back > 3_000);
}
