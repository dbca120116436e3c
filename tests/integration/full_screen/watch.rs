//! `replay watch` on the full screen.

use super::terminal::{END, HOME, LEFT, RIGHT, Terminal};
use crate::support::Sandbox;

#[test]
fn watch_steps_both_ways_jumps_plays_and_changes_game() {
    let sandbox = Sandbox::new();
    sandbox.write("two.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n\n[Event \"Second\"]\n\n1. d4 *\n");
    let mut terminal = Terminal::open(sandbox.command("watch two.pgn"));
    terminal.shows("Step 0 of 4").press(&[RIGHT, RIGHT].concat()).shows("e7 to e5");
    terminal
        .press(LEFT)
        .shows("f2 to f3")
        .press(END)
        .shows("check … (Qh4#)")
        .press("3\r")
        .shows("g2 to g4");
    terminal
        .press(HOME)
        .shows("Step 0 of 4")
        .press("++++")
        .shows("32 a second")
        .press(" ")
        .shows("Step 4 of 4");
    terminal
        .press("n")
        .shows("Step 0 of 1")
        .press("n")
        .shows("the last game")
        .press("p")
        .shows("Step 0 of 4");
    terminal.press("q").exits(0);
}

#[test]
fn going_back_in_a_long_game_shows_the_same_as_going_forward() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", format!("0\n{}H\n", "L\nH\n".repeat(100)))
        .write("m.map", "0\n######\n#A.a@#\n######\n");
    sandbox.run("1 m.map ROUND_ROBIN 0 a.txt --record game.jsonl").succeeds();
    let mut terminal = Terminal::open(sandbox.command("watch game.jsonl"));
    terminal.press("201\r").shows("left … blocked … wall");
    for step in [129, 64, 63, 200] {
        terminal
            .press(&format!("{step}\r"))
            .shows(&format!("Step {step} of"))
            .shows(&format!("Moves: {step} "));
    }
}

#[test]
fn watch_begins_at_a_step_and_has_a_list_to_click_and_a_legend() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", "1. e4 d5 2. exd5 Qxd5 3. Nc3 *\n");
    let mut terminal = Terminal::open(sandbox.command("watch g.pgn --step 4"));
    terminal.shows("Step 4 of 5").shows("2•White exd5").click_on("Black d5").shows("Step 2 of 5");
    terminal.click_on("•─").shows("Step 3 of 5");
    terminal.press("?").shows("checkmate").shows("king in check").press("x").shows("Step 3 of 5");
    terminal.press("q").exits(0);
}
