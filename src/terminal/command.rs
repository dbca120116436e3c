//! The lines that a person types, on the console or on the full screen.

mod answers;

pub(super) use self::answers::help;
use super::interactive::{CommandError, InteractiveGame, Stage};
use crate::game::{Button, MoveError, Seat};
use crate::support::settings::same_name;
use crate::support::text::{did_you_mean, list, plural};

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
    /// It asked for these lines.
    Answer {
        title: &'static str,
        lines: Vec<String>,
    },
    Quit,
}

/// A line, cut after its first word.
struct Typed<'a> {
    /// All of it but a comment.
    line: &'a str,
    /// In lower case.
    word: String,
    argument: &'a str,
}

impl<'a> Typed<'a> {
    fn new(line: &'a str) -> Self {
        // As in an action file, so that one can be piped in.
        let line = line.split('#').next().unwrap_or_default().trim();
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Self { line, word: word.to_lowercase(), argument: argument.trim() }
    }

    fn refuse_argument(&self) -> Result<(), CommandError> {
        let Self { word, argument, .. } = self;
        if argument.is_empty() {
            return Ok(());
        }
        Err(CommandError::other(format!("`{word}` takes nothing after it, not `{argument}`")))
    }

    /// The outcome of a command that only asks for `lines`.
    fn answer(
        &self,
        title: &'static str,
        lines: Vec<String>,
    ) -> Result<CommandOutcome, CommandError> {
        self.refuse_argument()?;
        Ok(CommandOutcome::Answer { title, lines })
    }
}

/// Carries out one line.
pub(super) fn execute(
    game: &mut InteractiveGame,
    line: &str,
) -> Result<CommandOutcome, CommandError> {
    let typed = Typed::new(line);
    let argument = typed.argument;
    match typed.word.as_str() {
        "" => Ok(CommandOutcome::Nothing),
        "quit" | "exit" => {
            typed.refuse_argument()?;
            Ok(CommandOutcome::Quit)
        }
        "e" if argument.is_empty() => Ok(CommandOutcome::Quit),
        "help" | "?" => typed.answer("Help", [answers::rules(game), help(game)].concat()),
        "history" => typed.answer("History", answers::history(game)),
        "moves" => typed.answer("Moves", answers::moves(game)),
        "undo" => {
            typed.refuse_argument()?;
            undo(game)
        }
        "player" if game.can_change_seat() => change_seat(game, argument),
        "difficulty" if !game.difficulties().is_empty() => set_difficulty(game, argument),
        word if game.player_commands().iter().any(|command| command.name == word) => {
            game.run_player_command(word, argument).map(CommandOutcome::Changed)
        }
        word => match play(game, &typed) {
            Ok(()) => Ok(CommandOutcome::Played),
            Err(refusal) => Err(with_hint(game, word, refusal)),
        },
    }
}

/// Plays a move that is given by a button's name or in the game's notation.
fn play(game: &mut InteractiveGame, typed: &Typed) -> Result<(), CommandError> {
    for (word, button) in BUTTON_WORDS {
        if word == typed.word && game.has_button(button) {
            typed.refuse_argument()?;
            return game.press(button);
        }
    }
    game.play(typed.line)
}

fn undo(game: &mut InteractiveGame) -> Result<CommandOutcome, CommandError> {
    if game.has_button(Button::Undo) {
        game.press(Button::Undo)?;
        return Ok(CommandOutcome::Played);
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
    let Some(level) = chosen.and_then(|place| levels.get(place)) else {
        let expected = format!("{}, or 1 to {}", list(levels, "or"), levels.len());
        let cause = format!("unknown difficulty `{argument}`; expected {expected}");
        return Err(CommandError::other(cause));
    };
    game.set_difficulty(level)?;
    Ok(CommandOutcome::Changed(format!("The difficulty is now {level}.")))
}

/// Adds what is allowed to the reason why a move was not played.
fn with_hint(game: &InteractiveGame, word: &str, refusal: CommandError) -> CommandError {
    let CommandError::Move(MoveError::Unreadable(error)) = &refusal else { return refusal };
    let names = answers::command_names(game);
    let advice = match did_you_mean(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the commands are {}", list(names, "and")),
    };
    CommandError::other(format!("{error}\nhint: {advice}"))
}
