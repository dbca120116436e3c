//! The web player in real browsers.

use super::THREE_GAMES;
use crate::browser::Page;
use crate::support::{Sandbox, assert_mentions};

pub(super) const STEP: &str = "document.querySelector('.replay-player').dataset.step";
const CELLS: &str = "[...document.querySelectorAll('.cell')].map(cell => cell.dataset.letters)";

/// The letters of each cell on the page, in `height` rows.
fn cells(page: &mut Page, height: usize) -> Vec<Vec<String>> {
    let cells: Vec<String> = serde_json::from_value(page.eval(CELLS)).unwrap();
    cells.chunks(cells.len() / height).map(<[String]>::to_vec).collect()
}

/// The board on the page, spelt as `verify` spells one of this `game`.
fn board(page: &mut Page, game: &str, height: usize) -> Vec<String> {
    let spelt = |row: &Vec<String>| {
        let tops: String = row.iter().filter_map(|cell| cell.chars().last()).collect();
        match game {
            "ysyl" => row.join(" "),
            // The picture points out the empty centre and region; a file spells them as any square.
            "jeson-mor" => tops.trim_end().replace(['*', '-'], "."),
            _ => tops.trim_end().into(),
        }
    };
    cells(page, height).iter().map(spelt).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn stepping_through_each_game_ends_on_the_records_board_and_back_at_the_start() {
    let both = "--white random --black random";
    for (game, players) in [
        ("sokoban", "--white smart"),
        ("pacman", "--white random"),
        ("jeson-mor", both),
        ("chess", both),
        ("ysyl", both),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("play {game} {players} --record game.jsonl")).succeeds();
        sandbox.run("watch game.jsonl --html game.html").succeeds();
        let verified = sandbox.run("verify game.jsonl --format json").succeeds().json().remove(0);
        let expected: Vec<String> = serde_json::from_value(verified["board"].clone()).unwrap();
        let mut page = Page::open(&sandbox.path("game.html"));
        let start = page.eval(CELLS);
        let steps = &verified["actions"];
        page.eval(&format!(
            "for (let step = 0; step < {steps}; step++) document.querySelector('.forward').click()"
        ));
        assert_eq!(page.eval(STEP), steps.to_string(), "{game}");
        assert_eq!(board(&mut page, game, expected.len()), expected, "{game}");
        assert_ne!(page.eval(CELLS), start, "{game}");
        page.press("Home");
        assert_eq!(page.eval(CELLS), start, "{game}");
        page.shrink();
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true, "{game}");
        page.assert_quiet();
    }
}

const LONG_GAME: &str =
    "[White \"ann\"]\n[Black \"bob\"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. d4 c6 0-1\n\n";

/// Five games, of which the last has no readable start.
pub(super) fn five_games() -> Sandbox {
    let sandbox = Sandbox::new();
    let first = "[White \"bob\"]\n[Black \"cy\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    let rest = &THREE_GAMES[THREE_GAMES.find("[Event").unwrap()..];
    sandbox.write("g.pgn", [first, LONG_GAME, rest, "\n[FEN \"8/8\"]\n\n*\n"].concat());
    sandbox.run("watch g.pgn --html g.html").succeeds();
    sandbox
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_link_opens_its_moment_which_can_be_turned_and_copied() {
    let sandbox = five_games();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("g.html"), "#game=1&step=7");
        assert_eq!(page.text(".heading small"), "game 1");
        assert_eq!(page.eval(STEP), "7");
        assert_eq!(board(page, "chess", 8)[3..5], ["q.......", "...P...."]);
        let spoken = page.each(".board", "it.getAttribute('aria-label')").remove(0);
        assert!(
            spoken.as_str().unwrap().contains("a5: black, a queen; d4: white, a pawn"),
            "{spoken}"
        );
        assert_eq!(
            page.copy_with(".copy-position"),
            "rnb1kbnr/ppp1pppp/8/q7/3P4/2N5/PPP2PPP/R1BQKBNR b KQkq - 0 4"
        );
        page.click(".back");
        page.wait_for("location.hash === '#game=1&step=6'");
        assert_eq!(page.copy_with(".copy-link"), page.eval("location.href"));
        let is_a8_left_of_h1 = "(cells => cells[0].getCTM().e < cells[63].getCTM().e)\
            (document.querySelectorAll('.cell'))";
        assert_eq!(page.eval(is_a8_left_of_h1), true);
        page.click(".flip");
        assert_eq!(page.eval(is_a8_left_of_h1), false);
        assert_eq!(page.eval(STEP), "6");
        page.eval("location.hash = '#game=99'");
        page.wait_for("document.querySelector('.missing')?.textContent.includes('game 99')");
    });
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn the_keys_keep_their_meaning_after_every_button_and_menu() {
    let sandbox = five_games();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("g.html"), "");
        for (button, step) in
            [(".last", "4"), (".back", "3"), (".first", "0"), (".slider", "2"), (".forward", "3")]
        {
            page.click(button);
            assert_eq!(page.eval(STEP), step, "{button}");
        }
        page.choose(".speed", "64");
        page.press("Home");
        page.press(" ");
        page.wait_for(&format!("{STEP} === '4'"));
        assert_mentions(&page.text(".verdict.reached"), "Black wins … checkmate");
        assert_mentions(&page.text(".caption"), "Black … queen … d8 … h4 … check");
        page.choose(".games", "Game 1 · ann against bob · bob wins");
        page.press("ArrowRight");
        assert_eq!(page.text(".counter"), "Step 1 of 8");
        page.click(".play");
        page.wait_for(&format!("{STEP} === '8'"));
        page.press("n");
        assert_eq!(page.text(".counter"), "Step 0 of 1");
        page.press("n");
        assert_mentions(&page.text(".verdict.fault"), "fault");
        assert_mentions(&page.text(".verdict small"), "game 3, move 2");
        assert_mentions(&page.text(".heading"), "game 3");
        assert_mentions(&page.text(".notices"), "game 4");
    });
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn games_can_be_filtered_and_the_list_of_moves_and_the_marks_lead_to_their_steps() {
    let sandbox = five_games();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("g.html"), "");
        page.choose(".player-filter", "bob");
        assert_mentions(&page.seen(".found"), "2 of 4 games … cannot see 1 game");
        assert_eq!(page.each(".games option", "it.value"), ["0", "1"]);
        page.choose(".result-filter", "Won");
        assert_eq!(page.each(".games option", "it.value"), ["1"]);
        assert_eq!(page.text(".heading small"), "game 1");
        assert_eq!(page.each(".moves tbody th", "it.textContent"), ["1", "2", "3", "4"]);
        page.click(".move[data-step=\"5\"]");
        assert_eq!(page.text("[aria-current]"), "Nc3");
        page.click(".marks .event");
        assert_eq!(page.text("[aria-current]"), "exd5capture");
        page.click(".guide summary");
        assert_mentions(page.each(".guide", "it.innerText")[0].as_str().unwrap(), "king in check");
    });
}

fn with_pages_of_a_race_a_maze_and_notes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("m.map", "0\n######\n#Ba.@#\n#Ab.@#\n######\n")
        .write("a", format!("0\n{}", "J\n".repeat(900)))
        .write("b", "1\nL\n");
    sandbox.write("m.maze", "wormhole = 0 0\n#PD#A.A.#\n").write("p", "0\nW 0 0 1\nL\n");
    for (run, page) in [
        ("1 m.map ROUND_ROBIN 0 a b --record race.jsonl", "race.jsonl --html race.html --step 2"),
        ("1 m.maze ROUND_ROBIN 0 p --record maze.jsonl", "maze.jsonl --html maze.html"),
        (
            "tournament chess a=smart b=smart --games 2 --each nodes=50 \
             --set max-plies=10 --notes --out out",
            "out --html notes.html",
        ),
    ] {
        sandbox.run(run).succeeds();
        sandbox.run(&format!("watch {page}")).succeeds();
    }
    sandbox
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn races_notes_portals_and_long_games_are_shown_and_fit_a_phone() {
    let sandbox = with_pages_of_a_race_a_maze_and_notes();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("race.html"), "");
        assert_mentions(&page.text(".caption.rejected"), "Player B … right … A's box");
        assert_eq!(page.each(".cell:has(.mark-blocker)", "it.dataset.letters"), ["a"]);
        assert_eq!(page.each(".moves thead th", "it.textContent"), ["", "Player A", "Player B"]);
        page.click(".more");
        assert!(page.text("[aria-current]").starts_with("down"));
        assert_eq!(page.eval(&format!("{STEP} > 400")), true);

        page.load(&sandbox.path("notes.html"), "");
        page.click(".scores svg");
        assert_eq!(page.eval(STEP), "5");
        assert!(page.text(".detail").starts_with("Note: "));

        page.load(&sandbox.path("maze.html"), "");
        page.shrink();
        let arrow = page.each(".links .shaft", "it.getAttribute('d')");
        let buttons = page.each(".buttons", "it.getBoundingClientRect().top");
        page.click(".forward");
        assert_mentions(&page.text(".caption"), "Wormhole 0 … rewired");
        assert_ne!(page.each(".links .shaft", "it.getAttribute('d')"), arrow);
        assert_eq!(page.each(".buttons", "it.getBoundingClientRect().top"), buttons);
        assert_eq!(
            page.each(
                ".status, .verdict, .board, .buttons",
                "it.getBoundingClientRect().bottom <= innerHeight"
            ),
            [true; 4]
        );
    });
}
