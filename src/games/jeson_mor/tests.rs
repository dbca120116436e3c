use proptest::prelude::*;
use proptest::strategy::Strategy;
use proptest::test_runner::RngSeed;

use super::*;
use crate::conformance;
use crate::game::{Ground, Notation, Rules, StateHash, View};
use crate::support::rng::Rng;
use crate::support::text::Source;

const HEADER: &str = "size = 3\nprotection = 1\nregion = 1\ncapacity = 1\n";

fn parse(text: &str) -> JesonMor {
    JesonMor::parse(&Source::new("test.jm", text)).unwrap()
}

/// The standard start of a set-up such as `15/20/5/2`.
pub(super) fn standard(setup: &str) -> JesonMor {
    let mut settings = Settings::new();
    for (key, value) in JesonMor::SETTINGS.iter().zip(setup.split('/')) {
        settings = settings.with(key, value);
    }
    JesonMor::standard(&settings).unwrap()
}

/// White to move, with pieces such as `Kd3 ab8`.
pub(super) fn position(setup: &str, pieces: &str) -> JesonMor {
    let start = standard(setup);
    let mut rows = vec![vec!['.'; start.size()]; start.size()];
    for piece in pieces.split(' ') {
        let point = start.point(piece[1..].parse().unwrap());
        rows[point.row][point.column] = piece.chars().next().unwrap();
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    parse(&format!("{}\n{}", start.settings().to_string().replace(';', "\n"), rows.join("\n")))
}

pub(super) fn legal_moves(game: &JesonMor) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves
}

/// Shows `visit` each position of some random games, on the smallest and the largest boards too.
fn for_random_positions(mut visit: impl FnMut(&JesonMor)) {
    for (setup, games) in [("3/0/1/1", 20), ("5/3/3/1", 20), ("9/1/1/2", 2), ("25/4/21/2", 1)] {
        for seed in 0..games {
            let mut game = standard(setup);
            let mut rng = Rng::new(seed);
            for _ in 0..100 {
                let Some(&next) = rng.pick(&legal_moves(&game)) else { break };
                visit(&game);
                game.play_unchecked(game.to_move(), next);
            }
        }
    }
}

#[test]
fn the_check_accepts_exactly_the_listed_moves() {
    for_random_positions(|game| {
        let listed = legal_moves(game);
        let side = game.size() + 1;
        for piece in game.position().pieces(game.to_move()) {
            for to in (0..side * side).map(|place| Square::new(place % side, place / side)) {
                let attempt = Move::new(piece.square, to);
                let accepted = rejection::check(game, attempt).is_ok();
                assert_eq!(accepted, listed.contains(&attempt), "{attempt} in {:?}", game.board());
            }
        }
    });
}

#[test]
fn taking_a_move_back_restores_the_game() {
    for_random_positions(|game| {
        let mut scratch = game.clone();
        for legal in legal_moves(game) {
            let captured = scratch.make(legal);
            scratch.unmake(legal, captured);
        }
        assert_eq!(StateHash::of(&scratch), StateHash::of(game));
        assert_eq!(legal_moves(&scratch), legal_moves(game));
    });
}

#[test]
fn each_illegal_move_is_told_why() {
    let mut game = position("7/2/1/1", "Ka1 Ab1 Kb2 Kg4 kb5 ab7 kg7");
    let square = |name: &str| name.parse::<Square>().unwrap();
    for (text, why) in [
        ("a1->a8", Rejection::OffBoard(square("a8"), square("g7"))),
        ("c3->c4", Rejection::NoPiece(square("c3"))),
        ("b5->c3", Rejection::EnemyPiece(square("b5"))),
        ("a1->a1", Rejection::SameSquare),
        ("b1->b2", Rejection::FriendlyPiece(square("b2"))),
        ("a1->a3", Rejection::NotAJump),
        ("a1->c2", Rejection::KnightBlocked(square("b1"))),
        ("b1->c2", Rejection::NotALine),
        ("b1->b3", Rejection::ArcherBlocked),
        ("b1->b7", Rejection::NoScreen),
        ("b1->b5", Rejection::Protected(2)),
        ("b2->c4", Rejection::RegionFull(1)),
    ] {
        let attempt = game.parse_action(text).unwrap();
        assert_eq!(game.play(game.to_move(), attempt), Err(why));
    }
}

#[test]
fn a_rejection_counts_in_words() {
    assert!(Rejection::Protected(2).to_string().contains("2 moves"));
    assert!(Rejection::RegionFull(1).to_string().contains("1 knight "));
}

#[test]
fn defaults_shrink_to_fit_the_size() {
    let settings = |setup| standard(setup).settings().to_string();
    assert_eq!(settings("15"), "size=15;protection=20;region=5;capacity=2");
    assert_eq!(settings("5"), "size=5;protection=20;region=3;capacity=2");
    assert_eq!(settings("3"), "size=3;protection=20;region=1;capacity=2");
}

#[test]
fn a_move_may_have_either_case_and_spaces_around_its_arrow_but_no_surplus() {
    let game = standard("15");
    assert_eq!(game.parse_action("A1 \t-> B13").unwrap().to_string(), "a1->b13");
    for (text, offset) in
        [("a1->b3->junk", 4), ("a1-> b0", 5), ("a1b3", 0), ("é1->b3", 0), ("a1->", 4)]
    {
        assert_eq!(game.parse_action(text).unwrap_err().offset(), offset, "{text}");
    }
}

#[test]
fn a_file_may_be_untidy() {
    let untidy =
        "# small\n\n CAPACITY=1\t\nSize =3 # odd\nprotection= 1\nregion = 1\n\nk a k\n ... \n\nKAK";
    assert_eq!(parse(untidy).start_text(), format!("{HEADER}kak\n...\nKAK\n"));
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    let with = |rest: &str| format!("{HEADER}{rest}");
    for (text, place, key_words) in [
        (String::new(), "f: ", "`size = NUMBER`"),
        ("size = 3\nkak".into(), "f:2:1: ", "`protection = NUMBER`"),
        (HEADER.replace('3', "4"), "f:1:8: ", "odd number from 3 to 25"),
        (HEADER.replace("region = 1", "region = 3"), "f:3:10: ", "size 3, region"),
        (HEADER.replace("city = 1", "city = 0"), "f:4:12: ", "size 3, capacity"),
        (with("moves_played = -1"), "f:5:16: ", "moves_played"),
        (with("size = 5"), "f:5:1: ", "twice"),
        (with("sise = 5"), "f:5:1: ", "`sise`"),
        (with("kak\n..."), "f:6:1: ", "2 rows"),
        (with("kak\n...\nKAK\n..."), "f:8:1: ", "3 rows"),
        (with("ka\n"), "f:5:3: ", "2 squares"),
        (with("kaka\n"), "f:5:4: ", "3 squares"),
        (with("kék\n"), "f:5:2: ", "`é`"),
        (with("kak\nmoves_played = 1"), "f:6:1: ", "before the board"),
        (with("kak\n...\n..."), "f: ", "White"),
    ] {
        let error = JesonMor::parse(&Source::new("f", text)).unwrap_err().summary();
        assert!(error.starts_with(place) && error.contains(key_words), "{error}");
    }
}

#[test]
fn the_picture_shows_the_centre_the_region_and_the_figures() {
    let grid = standard("5/2/3/1").grid();
    let rows: Vec<String> =
        grid.rows.iter().map(|row| row.iter().map(|cell| cell.top_letter()).collect()).collect();
    assert_eq!(rows, ["kakak", "-----", "--*--", "-----", "KAKAK"]);
    assert_eq!(grid.rows[2][2].ground, Ground::Goal);
    assert_eq!(grid.row_labels.concat(), "54321");
    assert_eq!(grid.column_labels.concat(), "abcde");
    let status = grid.status.join("; ");
    assert!(status.contains("ranks 2-4, 1 knight") && status.contains("2 moves left"), "{status}");
}

#[test]
fn the_hash_is_frozen() {
    assert_eq!(StateHash::of(&standard("5/1/1/1")).to_string(), "5cb2db056f862c31");
}

#[test]
fn other_set_ups_conform() {
    for setup in ["3/0/1/1", "5/1/1/1", "9/3/7/1"] {
        conformance::check(&standard(setup)).unwrap();
    }
}

/// A header and a board, both mostly valid.
fn files() -> impl Strategy<Value = String> {
    let valid_square = prop::sample::select(vec!['.', '.', 'K', 'A', 'k', 'a']);
    let square = prop_oneof![60 => valid_square, 1 => any::<char>()];
    let row = prop::collection::vec(square, 3).prop_map(String::from_iter);
    let rows = prop::collection::vec(row, 0..5);
    let parts = (any::<u32>(), 1..3, 0..4, any::<u32>(), rows);
    parts.prop_map(|(protection, region, capacity, played, rows)| {
        let board = rows.join("\n");
        format!(
            "size=3\nprotection={protection}\nregion={region}\ncapacity={capacity}\n\
             moves_played={played}\n{board}"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_is_refused_or_reads_back_as_it_is_written(text in files()) {
        if let Ok(game) = JesonMor::parse(&Source::new("f", text)) {
            prop_assert_eq!(StateHash::of(&parse(&game.start_text())), StateHash::of(&game));
        }
    }

    #[test]
    fn a_move_is_refused_or_reads_back_as_it_is_written(
        text in "[a-zA-Zé ]{0,2}[0-9]{0,2} ?(->|-|>) ?[a-zA-Z][0-9]{1,2}\\PC?",
    ) {
        let game = standard("5");
        if let Ok(action) = game.parse_action(&text) {
            let tidy = text.to_lowercase().replace(char::is_whitespace, "");
            prop_assert_eq!(JesonMor::action_text(action), tidy);
        }
    }
}
