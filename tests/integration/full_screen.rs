//! `replay play` in a pseudo-terminal. The modules have the other commands that draw there.

mod races;
mod terminal;
mod watch;

use rustix::process::Signal;
use vt100::Color;

use self::terminal::{DOWN, Place, RIGHT, Terminal, UP};
use crate::play_console::assert_kept;
use crate::support::{Sandbox, assert_lacks, assert_mentions, served_bot};

fn play(sandbox: &Sandbox, arguments: &str) -> Terminal {
    Terminal::open(
        sandbox.command(&format!("play {arguments} --record game.jsonl --save-actions k")),
    )
}

/// Leaves a game that has ended with `verdict`, and checks what was kept of it.
#[track_caller]
fn finish(terminal: &mut Terminal, sandbox: &Sandbox, verdict: &str, outcome: &str) {
    let left_behind = terminal.shows(verdict).press("q").exits(0);
    assert_mentions(&left_behind, verdict);
    assert_kept(sandbox, &left_behind, outcome);
}

fn ground(terminal: &mut Terminal, square: &str) -> Color {
    let Place { row, column } = terminal.square(square);
    terminal.screen().cell(row, column).unwrap().bgcolor()
}

#[test]
fn chess_is_played_to_mate_with_the_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --black human");
    terminal.click("e5").shows("No legal move");
    terminal.click("g1 g3").shows("cannot go");
    terminal.click("f2 f3 e7 e5 g2 g4 d8 h4");
    finish(&mut terminal, &sandbox, "Black wins (checkmate)", "black");
}

#[test]
fn a_typed_chess_move_is_played_and_is_never_a_command() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --black human");
    terminal.press("Qh5\r").shows("no queen").press("qh5\r").shows("no queen");
    for (typed, shown) in [("e4", "White  e4"), ("f6", "Black  f6"), ("Nf3", "White  Nf3")] {
        terminal.press(&format!("{typed}\r")).shows(shown);
        assert!(terminal.square("a8") < terminal.square("a1"), "{typed} turned the board");
    }
    terminal.press("h6\r").shows("Black  h6").press("?").shows("Help").press("Nd4\r");
    terminal.shows("White  Nd4").press("g5\rQh5#\r");
    finish(&mut terminal, &sandbox, "White wins (checkmate)", "white");
}

#[test]
fn a_key_that_begins_a_move_does_its_own_work_after_enter() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --black human");
    terminal.shows("f⏎ flip").press("f").shows(": f").press("\re4\r").shows("White  e4");
    assert!(terminal.square("a1") < terminal.square("a8"));
    terminal.press("Q\r").exits(0);
}

#[test]
fn moves_are_typed_in_every_game_and_while_the_computer_thinks() {
    let sandbox = Sandbox::new();
    for (arguments, typed, shown) in [
        ("chess --black random", "e4\rQe2\rqd1\r", "White  Qd1"),
        ("jeson-mor 21 --black human", "u1->t3\rq21->p19\r", "Black  q21->p19"),
        ("ysyl --black random", "f d3\r", "White  F d3"),
        ("ysyl --black human", "F a1\rF b1\r5s d3\r", "White  S d3"),
        ("pacman", "W 9 9 9\r", "wormhole"),
    ] {
        let mut terminal = Terminal::open(sandbox.command(&format!("play {arguments}")));
        terminal.press(typed).shows(shown).press(":quit\r").exits(0);
    }
}

#[test]
fn targets_the_last_move_and_check_are_marked() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --black human");
    let plain_h5 = ground(&mut terminal, "h5");
    let plain_e8 = ground(&mut terminal, "e8");
    terminal.click("e2").shows("Where to?");
    assert_eq!(terminal.find("●"), terminal.square("e4"));
    terminal.click("e4 f7 f6 d1 h5").shows("Qh5+").shows("Your move … Black");
    let last_move = ground(&mut terminal, "h5");
    let check = ground(&mut terminal, "e8");
    assert_ne!(last_move, plain_h5);
    assert_ne!(check, plain_e8);
    assert_ne!(last_move, check);
}

#[test]
fn a_promotion_is_chosen_by_mouse_or_by_letter() {
    let sandbox = Sandbox::new();
    sandbox.write("pawn.fen", "7k/P7/6K1/8/8/8/8/8 w - - 0 1");
    let mut terminal = play(&sandbox, "chess pawn.fen");
    terminal.click("a7 a8").click_on("a8=R#").shows("White wins");
    terminal.press("u").shows("Undone").click("a7 a8").shows("Which?").press("q");
    finish(&mut terminal, &sandbox, "White wins (checkmate)", "white");
    assert_eq!(sandbox.read("k/white.txt"), "0\na7a8q\nE\n");
}

#[test]
fn black_sees_the_board_from_its_own_side() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --white random --black human");
    terminal.shows("Your move … Black");
    assert!(terminal.square("h1") < terminal.square("a1"));
    assert!(terminal.square("a1") < terminal.square("a8"));
    terminal.click("g8 f6").shows("Black  Nf6");
}

#[test]
fn jeson_mor_is_won_with_the_keys_and_takes_typed_commands() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "near.jm",
        "size = 5\nprotection = 0\nregion = 1\ncapacity = 1\nk...a\n.....\n.....\n.....\n.K...\n",
    );
    let mut terminal = play(&sandbox, "jeson-mor near.jm");
    terminal.press(":pause a5\r").shows("~ paused").press(":histroy\r").shows("mean … `history`");
    terminal.press(&format!("\r\r{UP}{UP}{RIGHT}\r")).shows("b1->c3").shows("2  Black");
    terminal.press(":history\r").shows("1. White b1->c3").press(" ").press(" jjh ");
    finish(&mut terminal, &sandbox, "White wins … centre", "white");
}

#[test]
fn ysyl_is_played_to_a_road_with_the_menu_and_the_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "ysyl --black human");
    terminal.click("a5 a1 a1 b5 a1").click_on("Place standing").click("e4");
    terminal.click_on("Place lying").click("a1").click_on("Rotate").click("a5");
    terminal.click_on("Place lying").click("a1").click_on("Move a piece").click("b5 c4");
    terminal.click_on("Move a stack").click("a1").shows("4 in hand").click("b1 c1 d1 e1");
    finish(&mut terminal, &sandbox, "White wins … road", "white");
    assert_eq!(sandbox.read("k/black.txt"), "1\nF a1\nF b5\nS e4\nR a5\nM 1 b5 c4 F\nE\n");
}

#[test]
fn a_key_sets_how_many_of_a_stack_move_and_the_last_square_takes_the_rest() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "ysyl ysyl-stack.ysyl");
    terminal.press("d").shows("now easy").press("5").click("a3").shows("4 in hand");
    terminal.press("2").shows("2 in hand").press("+s").shows("[x] stand");
    terminal
        .click("c2 d2")
        .shows("1 in hand")
        .click("d2")
        .shows("M 3 a3 c2 d2 S")
        .shows("2  Black");
}

#[test]
fn sokoban_is_solved_with_arrows_undo_and_a_change_of_player() {
    let sandbox = Sandbox::new();
    sandbox.write("two.map", "1\n######\n#Aa.@#\n#Bb@.#\n######\n");
    let mut terminal = play(&sandbox, "sokoban two.map");
    terminal.press(DOWN).shows("another player").press("lu").shows("Undo Quota: 0");
    terminal.press("\t").shows("You are … B").press(&format!("{RIGHT}\tLl"));
    finish(&mut terminal, &sandbox, "Game over: Won", "won");
}

#[test]
fn pacman_runs_on_by_himself_and_turns_when_told() {
    let sandbox = Sandbox::new();
    sandbox.write("bend.maze", "######\n#P...#\n####.#\n######\n");
    let mut terminal = play(&sandbox, "pacman bend.maze");
    terminal.shows("arrow key … start").press(RIGHT).shows("Food left: 1");
    terminal.press(" ").shows("Paused.").press(DOWN);
    finish(&mut terminal, &sandbox, "Game over: Won", "won");
}

#[test]
fn a_big_map_scrolls_with_its_player() {
    let sandbox = Sandbox::new();
    let wall = "#".repeat(65);
    let floor = ".".repeat(60);
    sandbox.write("long.map", format!("0\n{wall}\n#A{floor}a@#\n{wall}\n"));
    let mut terminal = play(&sandbox, "sokoban long.map");
    assert_lacks(&terminal.screen().contents(), "◆");
    terminal.press(&"l".repeat(60)).shows("A a ◆").shows("◂");
}

#[test]
fn a_resize_or_a_tiny_window_does_no_harm() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "chess --black human");
    terminal.resize(3, 30).shows("too small").resize(14, 40).shows("Move 1 … White");
    terminal.resize(50, 130).shows("▸ White").shows("q quit").click("e2 e4").shows("White  e4");
    terminal.press("q").exits(0);
}

#[test]
fn no_color_gives_letters_and_brackets() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play chess");
    command.env("NO_COLOR", "1");
    let mut terminal = Terminal::open(command);
    terminal.click("g1").shows("[N]").shows("(.)").shows("Where to?");
    let (rows, columns) = terminal.screen().size();
    for row in 0..rows {
        for column in 0..columns {
            let cell = terminal.screen().cell(row, column).unwrap();
            assert_eq!(cell.fgcolor(), Color::Default);
            assert_eq!(cell.bgcolor(), Color::Default);
        }
    }
}

#[test]
fn an_interruption_restores_the_terminal_and_keeps_the_game() {
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let sandbox = Sandbox::new();
        let mut terminal = play(&sandbox, "chess --black human");
        terminal.click("e2 e4").shows("White  e4");
        match signal {
            None => terminal.press("\x03"),
            Some(signal) => terminal.signal(signal),
        };
        assert_kept(&sandbox, &terminal.exits(130), "unfinished");
        assert_eq!(sandbox.read("k/white.txt"), "0\ne2e4\nE\n");
    }
}

#[test]
fn the_screen_stays_alive_while_the_computer_thinks() {
    let sandbox = Sandbox::new();
    let bot = served_bot("cmd", "chess smart --with nodes=1000000000");
    let mut terminal = play(
        &sandbox,
        &format!("chess --black slow={bot} --with slow:nodes=1000000000 --with slow:timeout=1h"),
    );
    terminal.click("e2 e4").shows("Black is thinking").resize(3, 30).shows("too small");
    terminal.resize(24, 80).shows("Black is thinking").press("Qh5").shows(": Qh5");
    terminal.press("\x1b").shows("Black is thinking").press("q").exits(0);
}

#[test]
fn a_maze_that_does_not_fit_has_an_overview_and_quitting_is_no_ending() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(sandbox.command("play pacman"));
    terminal.shows("arrow key … start").shows("┃").shows("│");
    terminal
        .press("?")
        .shows("every dot")
        .shows("a power pellet")
        .press("x")
        .shows("arrow key … start");
    assert_mentions(&terminal.press("q").exits(0), "You left");
}
