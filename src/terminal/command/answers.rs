//! What the commands that only ask answer: the help, the history and the legal moves.

use super::BUTTON_WORDS;
use crate::game::Button;
use crate::report::diagram::spelt;
use crate::support::text::{list, plural};
use crate::terminal::interactive::{InteractiveGame, PlayedMove, UNDOS};

/// How many columns the rules and a list of moves fill.
const LIST_WIDTH: usize = 72;

/// A command as `help` lists it.
struct Usage {
    name: &'static str,
    argument: &'static str,
    about: String,
}

fn usages(game: &InteractiveGame) -> Vec<Usage> {
    let usage = |name, argument, about: &str| Usage { name, argument, about: about.into() };
    let mut usages = Vec::new();
    if game.has_button(Button::Undo) {
        usages.push(usage("undo", "", "undo, by the game's own rule"));
    } else if game.facts().has_turns() {
        let about = format!("take back your last move and the reply; {UNDOS} a game");
        usages.push(usage("undo", "", &about));
    }
    if game.can_change_seat() {
        usages.push(usage("player", "B", "move that player from now on; alone, the next one"));
    }
    if let levels @ [weakest, ..] = game.difficulties() {
        let about = format!("play on against {}", list(levels, "or"));
        usages.push(usage("difficulty", weakest, &about));
    }
    for command in game.player_commands() {
        usages.push(usage(command.name, command.argument, command.about));
    }
    usages.extend([
        usage("history", "", "list the moves so far"),
        usage("moves", "", "list the legal moves"),
        usage("help", "", "show this list"),
        usage("quit", "", "leave the game"),
    ]);
    usages
}

pub(super) fn command_names(game: &InteractiveGame) -> Vec<&'static str> {
    usages(game).iter().map(|usage| usage.name).collect()
}

struct HelpRow {
    typed: String,
    about: String,
}

/// What can be typed, and what each does.
pub(in crate::terminal) fn help(game: &InteractiveGame) -> Vec<String> {
    let mut rows = Vec::new();
    if let Some(legal) = game.legal_moves().into_iter().next() {
        rows.push(HelpRow {
            typed: legal.label,
            about: "play a move, written like this one".into(),
        });
    }
    if !game.facts().controls.is_pointing() {
        let buttons = BUTTON_WORDS.iter().filter(|(_, button)| game.has_button(*button));
        let words = list(buttons.map(|(word, _)| word), "or");
        rows.push(HelpRow { typed: "left".into(), about: format!("or in words: {words}") });
    }
    for Usage { name, argument, about } in usages(game) {
        rows.push(HelpRow { typed: format!("{name} {argument}"), about });
    }
    let width = rows.iter().map(|row| row.typed.len()).max().unwrap_or(0);
    rows.iter().map(|row| format!("{:width$}  {}", row.typed, row.about)).collect()
}

/// The rules, and what the letters on the board mean. An empty line follows each.
pub(super) fn rules(game: &InteractiveGame) -> Vec<String> {
    let mut lines = Vec::new();
    for rule in game.facts().rules {
        lines.extend(textwrap::wrap(rule, LIST_WIDTH).into_iter().map(String::from));
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    let legend = game.legend();
    for entry in &legend {
        lines.push(format!("{:5}{}", spelt(&entry.cell), entry.meaning));
    }
    if !legend.is_empty() {
        lines.push(String::new());
    }
    lines
}

pub(super) fn history(game: &InteractiveGame) -> Vec<String> {
    if game.history().is_empty() {
        return vec!["No moves yet.".into()];
    }
    let line =
        |ply: &PlayedMove| format!("{}. {} {}", ply.number, game.seat_name(ply.seat), ply.label);
    game.history().iter().map(line).collect()
}

pub(super) fn moves(game: &InteractiveGame) -> Vec<String> {
    let legal_moves = game.legal_moves();
    let mut lines = vec![format!("{}:", plural(legal_moves.len(), "legal move"))];
    let mut line = String::new();
    for legal in legal_moves {
        if !line.is_empty() && line.len() + legal.label.len() > LIST_WIDTH {
            lines.push(line.trim_end().to_owned());
            line.clear();
        }
        line += &legal.label;
        line += ", ";
    }
    if let Some(last) = line.strip_suffix(", ") {
        lines.push(last.to_owned());
    }
    lines
}
