use super::*;
use crate::game::{Archive, Notation};
use crate::games::sokoban::archive::SolutionArchive;

/// `text` with a board, which `rR` solves, in the place of each `%`.
fn source(text: &str) -> Source {
    Source::new("f", text.replace('%', "######\n#@ $.#\n######"))
}

fn titles(text: &str) -> Vec<String> {
    let title = |start: Result<Start<_>, _>| start.unwrap().title.unwrap_or_default();
    parse_all(&source(text)).into_iter().map(title).collect()
}

/// For each row that `verify` gives: the level, the number of moves and the fault.
fn rows(text: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for (excerpt, level) in split(&source(text)).unwrap().iter().zip(1..) {
        for row in SolutionArchive.read(excerpt, level) {
            let fault = row.fault.map_or("ok".to_owned(), |fault| fault.summary());
            rows.push(format!("{} {} {fault}", row.level.unwrap(), row.moves.len()));
        }
    }
    rows
}

#[track_caller]
fn assert_fault(row: &str, beginning: &str, key_words: &str) {
    assert!(row.starts_with(beginning) && row.contains(key_words), "{row}");
}

#[test]
fn titles_are_found_before_and_after_boards() {
    for text in [
        "; A set\n; by me\n; One\n\n%\n\n; Two\n\n%",
        "; One\n%\n; Two\n%",
        "Some prose.\n\nOne\n\n%\nA note.\n\nTwo\n---\n%",
        "Title: The set\nAuthor: Me\n\n%\nID: 7\nTitle: One\n\n%\nTitle: Two\nAuthor: Me",
        "Title: One\nAuthor: Me\n%\n\nTitle: Two\n%",
        "%\nTitle: One\n%\ntitle:Two",
    ] {
        assert_eq!(titles(text), ["One", "Two"], "{text}");
    }
    assert_eq!(titles("Two lines\nof prose.\n\n%\n\n%"), ["", ""]);
}

#[test]
fn a_title_is_not_taken_for_a_row_or_for_moves() {
    for title in
        ["12", "1.", "#5", "#50 (3)", "set#01", "### Boxes ###", "L2", "Dull", "Ruler", "B"]
    {
        let text = format!("%\n\n{title}\n%\n");
        assert_eq!(titles(&text), ["", title]);
        assert_eq!(rows(&text), ["1 0 ok", "2 0 ok"], "{title}");
    }
}

#[test]
fn the_last_line_after_a_blank_one_is_the_next_title_whatever_it_holds() {
    for title in ["Part: two", "Lulu", "dull", "RUDD 2"] {
        for text in [format!("%\n\n{title}\n\n%"), format!("%\n\n{title}\n%")] {
            assert_eq!(titles(&text), ["", title]);
            assert_eq!(rows(&text), ["1 0 ok", "2 0 ok"], "{text}");
        }
    }
    assert_eq!(rows("%\n\nRr\n\n%"), ["1 2 ok", "2 0 ok"]);
    assert!(rows("%\n\nSolution\n\nLulu\n\n%")[0].contains("illegal"));
}

#[test]
fn files_that_were_joined_with_their_byte_order_marks_stay_apart() {
    assert_eq!(rows("\u{feff}%\n\u{feff}%\nrR\u{feff}%"), ["1 0 ok", "2 2 ok", "3 0 ok"]);
    assert_eq!(titles("One\n%\n\u{feff}Two\n%"), ["One", "Two"]);
    assert_fault(&rows("%\n\u{feff}#####\n#@$?#\n#####")[1], "2 0 f:5:4:", "`?`");
}

#[test]
fn slc_gives_the_levels_that_xsb_gives() {
    let slc = include_str!("../../../../maps/pair.slc");
    let texts = |text: &str| {
        let starts = parse_all(&source(text)).into_iter();
        Vec::from_iter(starts.map(|start| start.unwrap().game.start_text()))
    };
    let xsb = "%\n\n  #####\n###   #\n#. @$ #\n###   #\n  #####";
    for text in [slc, &slc.replace('\n', ""), &slc.replace("#@ ", "&#35;@&#x20;")] {
        assert_eq!(texts(text), texts(xsb));
        assert_eq!(titles(text), ["Straight on", "Round & back"]);
    }
    let damaged = rows(&slc.replace("#@ $", "#@?$"));
    assert_fault(&damaged[0], "1 0 f:7:7:", "`?`");
    assert_eq!(damaged[1..], ["2 0 ok"]);
    for (broken, place) in
        [(&slc[..slc.len() - 20], "f:17:"), (&slc.replace("</L>", "</l>"), "f:6:")]
    {
        let error = split(&source(broken)).unwrap_err().summary();
        assert_fault(&error, place, "XML");
    }
}

#[test]
fn slc_is_read_in_the_encoding_that_it_declares() {
    let slc = include_str!("../../../../maps/pair.slc").replace("Straight on", "Прямо");
    let text = slc.replace("utf-8", "windows-1251");
    let (bytes, ..) = encoding_rs::WINDOWS_1251.encode(&text);
    let source = Source::from_reader("f", &*bytes).unwrap();
    assert_eq!(parse_all(&source).remove(0).unwrap().title.unwrap(), "Прямо");
}

#[test]
fn a_framed_comment_is_not_a_level() {
    assert_eq!(titles("#########\n# My set. #\n#########\n\nOne\n%\n\n#####\n"), ["One"]);
}

#[test]
fn a_bad_level_keeps_its_number_and_hides_no_other() {
    let text = "%\n\n#####\n#@$?#\n#####\n\n%\nrR";
    let [first, second, third] = rows(text).try_into().unwrap();
    assert_eq!([first, third], ["1 0 ok", "3 2 ok"]);
    assert_fault(&second, "2 0 f:6:4:", "`?`");
    let readable: Vec<bool> = parse_all(&source(text)).iter().map(Result::is_ok).collect();
    assert_eq!(readable, [true, false, true]);
}

#[test]
fn any_block_of_moves_after_a_board_is_a_solution() {
    let text =
        "rrr\n\n%\nrR\n\nMy best\nrr\nTime: 3\n\nSolution: r\nR\n\nrl1\n0(rl)2r\n\n%\n\nr R\n\n%";
    assert_eq!(rows(text), ["1 2 ok", "1 2 ok", "1 2 ok", "1 24 ok", "2 2 ok", "3 0 ok"]);
}

#[test]
fn a_solution_fails_where_it_goes_wrong() {
    for (moves, beginning, key_words) in [
        ("r", "1 1 f:5:1:", "after 1 move, 1 box"),
        ("rl\n2rU", "1 4 f:6:3: move 5", "wall"),
        ("rlrxR", "1 0 f:5:4:", "`x`"),
        ("rR2", "1 0 f:5:3:", "count"),
        ("[]rR", "1 0 f:5:1:", "reverse mode"),
    ] {
        let [row] = rows(&format!("%\nSolution\n{moves}")).try_into().unwrap();
        assert_fault(&row, beginning, key_words);
    }
}

#[test]
fn a_saved_game_need_only_be_legal() {
    assert_eq!(rows("%\nSaved game\nr\n\nsavegame: rl\n\nr*l"), ["1 1 ok", "1 2 ok", "1 2 ok"]);
    let [row] = rows("%\nSnapshot\nl").try_into().unwrap();
    assert_fault(&row, "1 0 f:5:1: move 1", "wall");
}

#[test]
fn a_level_that_starts_solved_is_judged_after_its_last_move() {
    let level = "######\n#    #\n#@*  #\n######\n";
    assert_eq!(rows(&format!("{level}RurrdL")), ["1 6 ok"]);
    assert!(rows(&format!("{level}R"))[0].contains("not solved"));
}

#[test]
fn one_level_cannot_have_solutions_without_end() {
    let rows = rows(&format!("%{}", "\n\nrR".repeat(2_000)));
    assert_eq!(rows.len(), 1_001);
    assert!(rows[1_000].contains("1000 solutions"));
}

#[test]
fn boards_that_are_too_large_together_are_refused_before_any_is_built() {
    let error = split(&source(&"4000#|#@$$|3998(#|)#\n\n".repeat(999))).unwrap_err();
    assert_fault(&error.summary(), "f:9:1:", "cells");
}
