use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::{Action, PacMan};
use crate::conformance;
use crate::game::{Game, Notation, Rules, Seat, StateHash, View};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::Source;

pub(super) const PLAYER: Seat = Seat::new(0);

pub(super) fn maze(text: &str) -> PacMan {
    PacMan::parse(&Source::new("test.maze", text)).unwrap()
}

fn after(text: &str, actions: &[&str]) -> PacMan {
    let mut game = maze(text);
    for action in actions {
        game.play(PLAYER, game.parse_action(action).unwrap()).unwrap();
    }
    game
}

fn refusal(text: &str) -> String {
    PacMan::parse(&Source::new("f", text)).unwrap_err().summary()
}

#[test]
fn every_sample_maze_conforms() {
    for folder in ["maps", "tests/data/mazes"] {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "maze") {
                conformance::check(&PacMan::parse(&Source::read(path).unwrap()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn the_hash_is_the_same_in_every_release() {
    let game =
        after("seed = -5\nghosts_every = 2\nwormhole = 0 0\nPpD#.\nA G .\n", &["L", ".", "L"]);
    assert_eq!(StateHash::of(&game).to_string(), "d2e045f791fcb5c9");
}

#[test]
fn the_hash_tells_apart_states_that_look_alike() {
    let text = "ghosts_every = 3\nwormhole = 0 0\n#P.DAA#\n";
    let games = [
        maze(text),
        after(text, &["."]),
        after(text, &["W 0 0 1"]),
        maze(&text.replace('3', "4")),
        maze(&format!("seed = 1\n{text}")),
    ];
    let hashes: HashSet<_> = games.iter().map(StateHash::of).collect();
    assert!(games.iter().all(|game| game.board() == games[0].board()));
    assert_eq!(hashes.len(), games.len());
}

#[test]
fn reseeding_gives_the_game_of_a_file_with_that_seed() {
    let mut game = PacMan::standard(&Settings::new()).unwrap();
    game.reseed(0);
    let unseeded = game.start_text();
    assert!(!unseeded.contains("seed"));
    game.reseed(u64::MAX);
    assert_eq!(StateHash::of(&game), StateHash::of(&maze(&format!("seed = -1\n{unseeded}"))));
}

#[test]
fn spaces_and_blank_rows_are_part_of_the_maze() {
    let game = maze("\n\n    \n P.\n\n#\n \n\n");
    assert_eq!(game.board(), ["", " P.", "", "#", ""]);
    assert_eq!(game.start_text(), "    \n P. \n    \n#   \n    \n");
}

#[test]
fn headers_may_be_spelt_loosely() {
    let loose = maze(" SEED=+7 \n \t\nGhosts-Every\t=\t2\n\nwormhole =  0\t0 \n\nPDA.G");
    assert_eq!(loose.start_text(), "seed = 7\nghosts_every = 2\nwormhole = 0 0\nPDA.G\n");
}

#[test]
fn a_maze_past_a_limit_is_refused() {
    let full_row = |letter: &str| letter.repeat(4_096) + "\n";
    for (text, place, limit) in [
        (".".repeat(4_097), "f:1:4097:", "4096 columns"),
        (".\n".repeat(4_097), "f:4097:1:", "4096 rows"),
        (full_row("G"), "f:1:1025:", "1024 ghosts"),
        (full_row("D").repeat(17), "f:17:1:", "65536 departure portals"),
        (full_row("A").repeat(17), "f:17:1:", "65536 arrival portals"),
        ("wormhole=0 0\n".repeat(65_537), "f:65537:1:", "65536 wormholes"),
    ] {
        let error = refusal(&text);
        assert!(error.starts_with(place) && error.contains(limit), "{error}");
    }
}

#[test]
fn a_rewiring_out_of_range_is_rejected_and_changes_nothing() {
    let mut game = maze("wormhole = 0 0\nPDDA.\n");
    let before = StateHash::of(&game);
    let rejection = game.play(PLAYER, Action::Rewire { wormhole: 0, departure: 1, arrival: 1 });
    let why = rejection.unwrap_err().to_string();
    assert!(why.contains("arrival portal 1") && why.contains("one, numbered 0"), "{why}");
    assert_eq!(StateHash::of(&game), before);
}

#[test]
fn rewiring_a_clone_leaves_the_original_alone() {
    let start = maze("wormhole = 0 0\nPDDA.\n");
    let mut clone = start.clone();
    clone.play(PLAYER, Action::Rewire { wormhole: 0, departure: 1, arrival: 0 }).unwrap();
    assert!(start.start_text().starts_with("wormhole = 0 0"));
    assert!(clone.start_text().starts_with("wormhole = 1 0"));
}

#[test]
fn the_picture_shows_fright_and_the_board_keeps_to_the_letters_of_a_file() {
    let game = after("#Pp.G#\n######\n", &["L"]);
    let grid = game.grid();
    assert_eq!(grid.rows[0].iter().map(|cell| cell.top_letter()).collect::<String>(), "# P.g#");
    assert_eq!(grid.status, ["Lives: 3", "Food left: 1", "Power: 11 turns"]);
    assert_eq!(game.board()[0], "# P.G#");
}

fn random_text(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.below(most + 1)).map(|_| *rng.pick(pieces).unwrap()).collect()
}

#[test]
fn any_text_is_refused_at_a_place_or_reads_back_as_written() {
    let headers = [
        "seed = -3\n",
        "wormhole = 0 0\n",
        "wormhole=1 0\n",
        "ghosts_every=2\n",
        "\n",
        " \n",
        "é=\n",
    ];
    let squares = ["#", " ", "  ", ".", ".", "p", "G", "D", "A", "DA", "\n", "\n", "\n", "P", "é"];
    let mut rng = Rng::new(6);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let text = random_text(&mut rng, &headers, 2) + &random_text(&mut rng, &squares, 12);
        match PacMan::parse(&Source::new("f", &text)) {
            Ok(game) => {
                assert_eq!(
                    StateHash::of(&maze(&game.start_text())),
                    StateHash::of(&game),
                    "{text:?}"
                );
                accepted += 1;
            }
            Err(error) => assert!(error.column().is_some(), "{text:?}: {error}"),
        }
    }
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn any_action_is_refused_within_its_text_or_reads_back_and_plays() {
    let mut game = maze("wormhole = 0 0\nwormhole = 1 1\nPDDAA#.\n");
    let pieces = [
        "W",
        "w 1",
        "W 0 1",
        " 0",
        "\t1",
        " 2",
        " -1",
        " 99999999999999999999",
        "h",
        "L",
        ".",
        "é",
    ];
    let mut rng = Rng::new(6);
    let mut rewirings = 0;
    for _ in 0..20_000 {
        let text = random_text(&mut rng, &pieces, 4);
        match game.parse_action(text.trim()) {
            Ok(action) => {
                assert_eq!(game.parse_action(&PacMan::action_text(action)), Ok(action));
                assert_eq!(game.play(PLAYER, action), Ok(action));
                rewirings += usize::from(matches!(action, Action::Rewire { .. }));
            }
            Err(error) => assert!(text.trim().is_char_boundary(error.offset()), "{text:?}"),
        }
    }
    assert!(rewirings > 30, "{rewirings}");
}

#[test]
fn what_lies_under_pacman_and_the_ghosts_is_read_and_written_back() {
    let parse = |headers: &str| PacMan::parse(&Source::new("m.maze", format!("{headers}#P.GD#\n")));
    let headers = "wormhole = 0 0\ncovered = 1,2 A\ncovered = 1,4 p\n";
    let game = parse(headers).unwrap();
    assert_eq!(game.food_left(), 2);
    assert!(game.start_text().starts_with(headers));
    for bad in ["1,3 A", "1,2 #", "1,2", "0,2 A", "1,2 A\ncovered = 1,2 D"] {
        let error = parse(&format!("covered = {bad}\n")).unwrap_err();
        assert_eq!(error.line(), Some(bad.lines().count()), "{error}");
    }
}
