//! FEN, EPD, UCI and SAN.

use replay::games::chess::Chess;
use replay::prelude::*;

use super::{KIWIPETE, mangled, position, try_play, uci};
use crate::support::assert_mentions;

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3";

#[test]
fn every_way_of_writing_a_position_gives_the_same_six_fields() {
    for (fields, expected) in [
        ("w - -", "w - - 0 1"),
        ("\tB  -\t- 3 0 ", "b - - 3 1"),
        ("w – — 7", "w - - 7 1"),
        ("w - -; hmvc 12; fmvn 40;", "w - - 12 40"),
        ("w - - bm Kd1 Kf1; c0 \"hmvc 9; no\"; HMVC 2", "w - - 2 1"),
        ("w - - 4 9 ;D1 5 ;D2 25", "w - - 4 9"),
        ("w - - 4 9 # a remark", "w - - 4 9"),
        ("w - - 0 4 ; v=-179", "w - - 0 4"),
        ("w - - 0 4; 2 kings; a draw (of course), isn't it? \"Yes", "w - - 0 4"),
        ("w - -;= ; hmvc 3", "w - - 3 1"),
        ("w - - bm Kd1; +0.00/12", "w - - 0 1"),
        ("w - - 4 9\0", "w - - 4 9"),
        ("w - - bm Kd1; v=1\0\r", "w - - 0 1"),
    ] {
        let game = position(&format!("\n# kings\n  {KINGS} {fields}\n\n"));
        assert_eq!(game.start_text(), format!("{KINGS} {expected}"));
    }
}

#[test]
fn an_en_passant_square_is_kept_only_if_the_capture_is_legal() {
    let kept = "3k4/8/8/8/3pP3/8/8/R6K b - e3 0 1";
    assert_eq!(position(kept).start_text(), kept);
    let pinned = position("3k4/8/8/8/3pP3/8/8/3R3K b - E3 0 1");
    assert_eq!(pinned.start_text(), "3k4/8/8/8/3pP3/8/8/3R3K b - - 0 1");
}

#[test]
fn a_bad_position_is_refused_with_its_column_and_cause() {
    for (fen, column, cause) in [
        ("4k3/8/8/4K3 w - -", 1, "4 ranks"),
        ("4k3/8/8/8/8/8/8/4K3/ w - -", 1, "9 ranks"),
        ("4k3/x/8/4K3 w - -", 1, "4 ranks"),
        ("4k3/8/8/8/8/8/8p/4K3 w - -", 15, "rank 2 … 9 squares"),
        ("4k3/8/8/8/8/8/7x/4K3 w - -", 16, "`x` … piece"),
        ("8/8/8/8/8/8/8/4K3 w - -", 1, "Black … 0 kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", 1, "White … 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", 1, "pawn … a8 … back rank"),
        ("R3k3/8/8/8/8/8/8/4K3 w - -", 22, "Black … in check"),
        ("4k3/8/8/8/8/8/8/4K3", 20, "ends … side to move"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", 21, "side to move … w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w q -", 23, "castling … `q` … Black … e8"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 4 ; v=-179", 23, "castling … `K`"),
        ("4k3/8/8/8/8/8/8/4K3 w Xa -", 23, "castling … KQkq"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", 25, "pawn … Black … e6"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", 27, "halfmove clock … number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 -1", 29, "move number … number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", 31, "`2` … EPD"),
    ] {
        let error = Chess::parse(&Source::new("bad.fen", fen)).unwrap_err();
        assert_mentions(error.cause(), cause);
        assert_eq!(error.column(), Some(column), "{error}");
    }
}

#[test]
fn a_bad_line_of_a_book_does_not_hide_the_others() {
    let book = format!("{KINGS} w - - id \"bare; kings\";\n\nnonsense\n{KIWIPETE}");
    let starts = Chess::parse_all(&Source::new("book", book));
    assert_eq!(starts[0].as_ref().unwrap().title.as_deref(), Some("bare; kings"));
    assert_eq!(starts[1].as_ref().unwrap_err().line(), Some(3));
    assert_eq!(starts[2].as_ref().unwrap().game.start_text(), KIWIPETE);
}

#[test]
fn a_move_may_be_spelt_in_many_ways() {
    let start = position("r3k3/1P6/8/3pP3/8/2n5/1P1B4/4K1NR w q d6 0 1");
    for (expected, spellings) in [
        ("g1f3", "g1f3 G1F3 Nf3 nf3 NF3 Ng1-f3 Ngf3 N1f3 ♘f3 Nf3!? Nf3+"),
        ("e5d6", "exd6 ed6 e5xd6 e5:d6 exd6e.p. exd6ep"),
        ("b7a8q", "b7a8q b7a8Q bxa8=Q+ bxa8Q bxa8=q bxa8(Q)"),
        ("b2c3", "bxc3 bc3 b2c3 B2C3"),
        ("d2c3", "Bxc3 Bc3 B2c3"),
        ("d2e3", "Be3 be3"),
        ("b2b4", "b4 B4 Pb4 b2-b4"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(try_play(&mut start.clone(), text), Ok(uci(expected)), "{text}");
        }
    }
    for (text, expected) in [("O-O", "e1g1"), ("0-0", "e1g1"), ("o-o-o", "e1c1"), ("0–0–0", "e1c1")]
    {
        assert_eq!(try_play(&mut position(KIWIPETE), text), Ok(uci(expected)));
    }
}

#[test]
fn a_refused_move_says_why() {
    let start = position("4r1k1/P7/8/8/8/8/4B3/1N2KN1R w K - 0 1");
    for (text, why) in [
        ("Nd2", "ambiguous … b1d2 … f1d2"),
        ("Bd3", "e2d3 … check"),
        ("Qd4", "White … no queen … d4"),
        ("O-O", "White … cannot castle"),
        ("e1h1", "king … e1 … h1"),
        ("a8", "pawn … a8 … queen"),
        ("0000", "pass"),
        ("e9", "`e9` … not a chess move … e2e4"),
    ] {
        assert_mentions(&try_play(&mut start.clone(), text).unwrap_err(), why);
    }
}

#[test]
fn san_names_no_more_of_the_start_than_the_legal_moves_need() {
    let queens = "7k/8/8/8/Q1Q5/8/Q7/4K3 w - - 0 1";
    for (fen, played, label) in [
        (queens, "a4b3", "Qa4b3"),
        (queens, "a2b3", "Q2b3"),
        (queens, "c4b3", "Qcb3"),
        (queens, "c4c8", "Qc8+"),
        ("4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"),
        ("r6k/1P4pp/8/8/8/8/8/4K3 w - - 0 1", "b7a8r", "bxa8=R#"),
        ("7k/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", "exd6"),
        (KIWIPETE, "e1c1", "O-O-O"),
    ] {
        assert_eq!(position(fen).move_label(uci(played)), label);
    }
}

#[test]
fn whatever_is_read_from_a_mangled_position_is_playable_and_reads_back() {
    let mut rng = Rng::new(1);
    let mut read = 0;
    let lines = [KIWIPETE, "7k/8/8/3pP3/8/8/8/4K3 w - d6 hmvc 4294967295; id \"é\";"];
    for line in lines.iter().cycle().take(10_000) {
        let source = Source::new("f.epd", mangled(line, "09é♞\n\"#", &mut rng));
        let Ok(game) = Chess::parse(&source) else { continue };
        assert_eq!(position(&game.start_text()).perft(2), game.perft(2));
        assert_eq!(position(&game.start_text()).start_text(), game.start_text());
        read += 1;
    }
    assert!(read > 1_000);
}

#[test]
fn whatever_is_read_from_a_mangled_move_reads_back() {
    let mut rng = Rng::new(2);
    let game = position(KIWIPETE);
    let mut read = 0;
    for text in ["e7e8q", "Qa4xb3+", "bxa8=R", "O-O-O", "Pb2b4", "B1c3"].iter().cycle().take(30_000)
    {
        let text = mangled(text, "bBPKh18-é♞", &mut rng);
        let Ok(action) = game.parse_action(&text) else { continue };
        assert_eq!(game.parse_action(&Chess::action_text(action)), Ok(action), "{text}");
        let mut next = game.clone();
        let is_played = next.play(Seat::WHITE, action).is_ok();
        assert_eq!(is_played, next.to_move() == Seat::BLACK);
        read += 1;
    }
    assert!(read > 3_000);
}
