//! The tiles in which a terminal shows live races.

use super::terminal::Terminal;
use crate::support::{Sandbox, assert_mentions, repository_text};

#[test]
fn the_headline_run_fits_the_window_and_explains_itself() {
    let sandbox = Sandbox::new();
    let command = sandbox.command("3 map02.map FREE_RACE 60 a0.txt a1.txt --seed 1");
    let mut terminal = Terminal::start(command);
    terminal.shows("replay explore map02.map a0.txt a1.txt");
    terminal.shows("note … built-in").shows("game 2: unfinished");
    terminal.shows("B .").shows(": You hit").shows("ran out").shows("--pace 4");
    // Two lines are left for the command and the next prompt.
    let (cursors_row, _) = terminal.screen().cursor_position();
    assert!(cursors_row <= 22);
    assert_eq!(terminal.screen().contents().matches("Undo Quota").count(), 3);
}

#[test]
fn the_readmes_first_picture_is_what_its_command_draws_and_shows_a_win() {
    let readme = repository_text("README.md");
    let picture = readme.split("```text\n$ replay ").nth(1).unwrap().split("```").next().unwrap();
    let (arguments, picture) = picture.split_once('\n').unwrap();
    let tiles = picture.split("\n\n").next().unwrap();
    assert_mentions(tiles, ": won");
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(arguments));
    terminal.shows("replay explore");
    let screen = terminal.screen().contents();
    for line in tiles.lines() {
        assert!(screen.contains(line), "{line}\n{screen}");
    }
}
