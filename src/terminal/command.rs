//! The lines that a person types, on the console or on the full screen.

use super::interactive::{CommandError, InteractiveGame, Stage, UNDOS};
use crate::game::{Button, LegendEntry, MoveError, Seat};
use crate::report::diagram::spelt;
use crate::support::settings::same_name;
use crate::support::text::{did_you_mean, list, plural};

/// How many columns a list of moves fills.
const LIST_WIDTH: usize = 72;

const BUTTON_WORDS: [(&str, Button); 5] = [
    ("left", Button::Left),
    ("down", Button::Down),
    ("up", Button::Up),
    ("right", Button::Right),
    ("wait", Button::Wait),
];

/// What came of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CommandOutcome {
    /// The line was blank, or only a comment.
    Nothing,
    /// It was a move, and is now the last of the history.
    Played,
    /// The board may have changed, as these words say.
    Changed(String),
    /// It asked for these lines, which have a title.
    Answer(&'static str, Vec<String>),
    Quit,
}

/// A command as `help` lists it.
struct Usage {
    name: &'static str,
    argument: &'static str,
    about: String,
}

/// Carries out one line.
pub(super) fn execute(
    game: &mut InteractiveGame,
    line: &str,
) -> Result<CommandOutcome, CommandError> {
    // As in an action file, so that one can be piped in.
    let line = line.split('#').next().unwrap_or_default().trim();
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, argument) = (word.to_lowercase(), argument.trim());
    let bare = || match argument {
        "" => Ok(()),
        surplus => {
            Err(CommandError::other(format!("`{word}` takes nothing after it, not `{surplus}`")))
        }
    };
    let button = BUTTON_WORDS.iter().find(|(own, button)| *own == word && game.has_button(*button));
    match word.as_str() {
        "" => Ok(CommandOutcome::Nothing),
        "quit" | "exit" => bare().map(|()| CommandOutcome::Quit),
        "e" if argument.is_empty() => Ok(CommandOutcome::Quit),
        "help" | "?" => {
            bare().map(|()| CommandOutcome::Answer("Help", [rules(game), help(game)].concat()))
        }
        "history" => bare().map(|()| CommandOutcome::Answer("History", history(game))),
        "moves" => bare().map(|()| CommandOutcome::Answer("Moves", moves(game))),
        "undo" => bare().and_then(|()| undo(game)),
        "player" if game.can_change_seat() => change_seat(game, argument),
        "difficulty" if !game.difficulties().is_empty() => set_difficulty(game, argument),
        _ if game.player_commands().iter().any(|command| command.name == word) => {
            game.run_player_command(&word, argument).map(CommandOutcome::Changed)
        }
        _ => {
            let played = match button {
                Some(&(_, button)) => bare().and_then(|()| game.press(button)),
                None => game.play(line),
            };
            played
                .map(|()| CommandOutcome::Played)
                .map_err(|refusal| with_hint(game, &word, refusal))
        }
    }
}

fn undo(game: &mut InteractiveGame) -> Result<CommandOutcome, CommandError> {
    if game.has_button(Button::Undo) {
        return game.press(Button::Undo).map(|()| CommandOutcome::Played);
    }
    let left = game.undo()?;
    Ok(CommandOutcome::Changed(format!("Undone; {} left.", plural(left, "undo"))))
}

/// Without an `argument`, the next seat.
fn change_seat(game: &mut InteractiveGame, argument: &str) -> Result<CommandOutcome, CommandError> {
    let seats: Vec<Seat> = game.players().iter().map(|player| player.seat).collect();
    let letter = |&seat: &Seat| game.seat_name(seat).rsplit(' ').next().unwrap_or("").to_owned();
    let chosen = if argument.is_empty() {
        let current = seats.iter().position(|&seat| game.stage() == Stage::Person(seat));
        seats.get(current.map_or(0, |place| (place + 1) % seats.len()))
    } else {
        let id = argument.parse().ok();
        seats.iter().find(|seat| same_name(&letter(seat), argument) || id == Some(seat.index()))
    };
    let &seat = chosen.ok_or_else(|| {
        let known = list(seats.iter().map(letter), "or");
        CommandError::other(format!("there is no player `{argument}`; expected {known}"))
    })?;
    game.control_seat(seat);
    Ok(CommandOutcome::Changed(format!("You are {}.", game.seat_name(seat))))
}

/// By name or by number from 1. Without an `argument`, the next one.
fn set_difficulty(
    game: &mut InteractiveGame,
    argument: &str,
) -> Result<CommandOutcome, CommandError> {
    let levels = game.difficulties();
    let place = |name: &str| levels.iter().position(|level| same_name(level, name));
    let chosen = if argument.is_empty() {
        let computer = game.players().iter().find(|player| !player.is_person());
        let current = computer.and_then(|player| place(&player.name));
        Some(current.map_or(0, |place| (place + 1) % levels.len()))
    } else {
        place(argument).or_else(|| argument.parse::<usize>().ok()?.checked_sub(1))
    };
    let level = chosen.and_then(|place| levels.get(place)).ok_or_else(|| {
        let (known, count) = (list(levels, "or"), levels.len());
        CommandError::other(format!(
            "unknown difficulty `{argument}`; expected {known}, or 1 to {count}"
        ))
    })?;
    game.set_difficulty(level)?;
    Ok(CommandOutcome::Changed(format!("The difficulty is now {level}.")))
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
        usages.push(usage(
            "difficulty",
            weakest,
            &format!("play on against {}", list(levels, "or")),
        ));
    }
    let own = game.player_commands().iter();
    usages.extend(own.map(|command| usage(command.name, command.argument, command.about)));
    usages.extend([
        usage("history", "", "list the moves so far"),
        usage("moves", "", "list the legal moves"),
        usage("help", "", "show this list"),
        usage("quit", "", "leave the game"),
    ]);
    usages
}

pub(super) fn help(game: &InteractiveGame) -> Vec<String> {
    let mut rows = Vec::new();
    if let Some(legal) = game.legal_moves().into_iter().next() {
        rows.push((legal.label, "play a move, written like this one".to_owned()));
    }
    if !game.facts().controls.is_pointing() {
        let words = BUTTON_WORDS.iter().filter(|(_, button)| game.has_button(*button));
        rows.push((
            "left".into(),
            format!("or in words: {}", list(words.map(|(word, _)| word), "or")),
        ));
    }
    let row = |usage: Usage| (format!("{} {}", usage.name, usage.argument), usage.about);
    rows.extend(usages(game).into_iter().map(row));
    let width = rows.iter().map(|(typed, _)| typed.len()).max().unwrap_or(0);
    rows.iter().map(|(typed, about)| format!("{typed:width$}  {about}")).collect()
}

/// The rules, and what the letters on the board mean.
fn rules(game: &InteractiveGame) -> Vec<String> {
    let rules = game
        .facts()
        .rules
        .iter()
        .flat_map(|rule| textwrap::wrap(rule, LIST_WIDTH))
        .map(String::from);
    let entry = |entry: &LegendEntry| format!("{:5}{}", spelt(&entry.cell), entry.meaning);
    let sections = [rules.collect(), Vec::from_iter(game.legend().iter().map(entry))];
    sections
        .into_iter()
        .filter(|lines| !lines.is_empty())
        .flat_map(|lines| [lines, vec![String::new()]])
        .flatten()
        .collect()
}

fn history(game: &InteractiveGame) -> Vec<String> {
    if game.history().is_empty() {
        return vec!["No moves yet.".into()];
    }
    game.history()
        .iter()
        .map(|ply| format!("{}. {} {}", ply.number, game.seat_name(ply.seat), ply.label))
        .collect()
}

fn moves(game: &InteractiveGame) -> Vec<String> {
    let legal_moves = game.legal_moves();
    let mut lines = vec![format!("{}:", plural(legal_moves.len(), "legal move"))];
    let mut line = String::new();
    for legal in legal_moves {
        if !line.is_empty() && line.len() + legal.label.len() > LIST_WIDTH {
            lines.push(std::mem::take(&mut line).trim_end().to_owned());
        }
        line.extend([&legal.label, ", "]);
    }
    lines.extend(line.strip_suffix(", ").map(str::to_owned));
    lines
}

/// Adds what is allowed to the reason why a move was not played.
fn with_hint(game: &InteractiveGame, word: &str, refusal: CommandError) -> CommandError {
    let CommandError::Move(MoveError::Unreadable(error)) = &refusal else { return refusal };
    let names: Vec<&str> = usages(game).iter().map(|usage| usage.name).collect();
    let advice = match did_you_mean(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the commands are {}", list(names, "and")),
    };
    CommandError::other(format!("{error}\nhint: {advice}"))
}
