//! The web player in Chromium.

use serde_json::{Value, json};

use super::THREE_GAMES;
use crate::browser::Page;
use crate::support::Sandbox;

const STEP: &str = "document.querySelector('.replay-player').dataset.step";
const CELLS: &str = "[...document.querySelectorAll('.cell')].map(cell => cell.dataset.letters)";

fn press(page: &mut Page, key: &str) {
    page.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
}

fn text(page: &mut Page, selector: &str) -> Value {
    page.eval(&format!("document.querySelector('{selector}').textContent"))
}

/// The board on the page, spelt as `verify` spells one of `height` rows.
fn board(page: &mut Page, height: usize, has_stacks: bool) -> Vec<String> {
    let cells: Vec<String> = serde_json::from_value(page.eval(CELLS)).unwrap();
    let spelt = |row: &[String]| match has_stacks {
        true => row.join(" "),
        false => {
            row.iter().filter_map(|cell| cell.chars().last()).collect::<String>().trim_end().into()
        }
    };
    cells.chunks(cells.len() / height).map(spelt).collect()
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
        let (start, steps) = (page.eval(CELLS), &verified["actions"]);
        page.eval(&format!(
            "for (let step = 0; step < {steps}; step++) document.querySelector('.forward').click()"
        ));
        assert_eq!(page.eval(STEP), steps.to_string(), "{game}");
        let mut shown = board(&mut page, expected.len(), game == "ysyl");
        if game == "jeson-mor" {
            // The picture points out the empty centre and region; a file spells them as any square.
            shown.iter_mut().for_each(|row| *row = row.replace(['*', '-'], "."));
        }
        assert_eq!(shown, expected, "{game}");
        assert_ne!(page.eval(CELLS), start, "{game}");
        press(&mut page, "Home");
        assert_eq!(page.eval(CELLS), start, "{game}");
        page.resize(360);
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true, "{game}");
        page.assert_quiet();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_keys_step_play_and_change_game() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", THREE_GAMES).run("watch g.pgn --html g.html").succeeds();
    let mut page = Page::open(&sandbox.path("g.html"));
    for (key, caption) in
        [("ArrowRight", "White: f3"), ("End", "Black: Qh4#"), ("ArrowLeft", "White: g4")]
    {
        press(&mut page, key);
        assert_eq!(text(&mut page, ".caption"), caption);
    }
    ["Home", "+", "+", "+", " "].into_iter().for_each(|key| press(&mut page, key));
    page.eval(&format!("new Promise(done => setInterval(() => {STEP} === '4' && done(), 10))"));
    assert_eq!(text(&mut page, ".verdict.reached"), "Result: Black wins (checkmate)");
    press(&mut page, "n");
    assert_eq!(text(&mut page, ".counter"), "Step 0 of 1");
    page.assert_quiet();
}
