//! The runner's side of UCI.

pub(super) mod chess960;
mod options;
mod search_lines;

pub(super) use self::options::ListedOption;
use self::options::SetOption;
use self::search_lines::BestMove;
use super::fault::{Awaited, BotFault};
use super::greeting::Greeting;
use super::move_list::MoveList;
use super::process::Process;
use super::request::MoveRequest;
use super::settings::BotSettings;
use crate::game::Seat;
use crate::game::player::Note;
use crate::matches::Answer;
use crate::support::settings::Settings;

/// The most that engines allow a side.
const MAX_PIECES: usize = 16;
const MAX_PAWNS: usize = 8;

/// Shakes hands and sets the options.
pub(super) fn handshake(
    process: &mut Process,
    settings: &BotSettings,
) -> Result<Greeting, BotFault> {
    let mut listed = Vec::new();
    let mut greeting = Greeting::default();
    process.exchange("uci\n", Awaited::UciOk, settings.startup_timeout, &mut |line| {
        if let Some(option) = ListedOption::read(line) {
            listed.push(option);
        }
        greeting.is_ours |= line.starts_with("id name replay ");
        line == "uciok"
    })?;
    greeting.plays_chess960 = listed.iter().any(|option| option.is_called(chess960::OPTION));
    let commands = setting_commands(&settings.options, &listed);
    wait_until_ready(process, &(commands + "isready\n"), settings)?;
    Ok(Greeting { listed_options: listed, ..greeting })
}

/// The commands that give an engine these `options`.
pub(super) fn setting_commands(options: &Settings, listed: &[ListedOption]) -> String {
    options.iter().map(|(name, value)| SetOption::new(name, value, listed).command).collect()
}

/// Why an engine would ignore one of these `options`, as a phrase that follows its name.
pub(super) fn complaint(options: &Settings, listed: &[ListedOption]) -> Option<String> {
    options.iter().find_map(|(name, value)| SetOption::new(name, value, listed).complaint)
}

pub(super) fn is_answer(line: &str) -> bool {
    BestMove::read(line).is_some()
}

/// Why engines cannot be given the position `fen`, if they cannot. Their tables are sized for the
/// pieces that a game can have, and they crash on more.
pub(super) fn excess_in(fen: &str) -> Option<String> {
    let board = fen.split_whitespace().next()?;
    let white = board.matches(|letter: char| letter.is_ascii_uppercase()).count();
    let black = board.matches(|letter: char| letter.is_ascii_lowercase()).count();
    let most_pawns = board.matches('P').count().max(board.matches('p').count());
    if white.max(black) <= MAX_PIECES && most_pawns <= MAX_PAWNS {
        return None;
    }
    let all = white + black;
    Some(format!(
        "it has {all} pieces, and engines allow a side {MAX_PIECES}, with {MAX_PAWNS} pawns"
    ))
}

/// Reads `text` as all that an engine might say, and gives whether it holds an answer.
#[cfg(any(test, feature = "_fuzzing"))]
pub(super) fn read_anything(text: &str) -> bool {
    let listed: Vec<_> = text.lines().filter_map(ListedOption::read).collect();
    let mut note = Note::default();
    for line in text.lines() {
        search_lines::add_info(line, &mut note);
        let (name, value) = line.split_once('=').unwrap_or(("Hash", line));
        assert!(SetOption::new(name, value, &listed).command.ends_with('\n'));
        excess_in(line);
    }
    assert!(!note.to_string().contains('\n'));
    text.lines().any(is_answer)
}

/// `commands` set the options that have changed. `chess960` says whether the game is one of those, if
/// the engine may believe otherwise.
pub(super) fn begin_game(
    process: &mut Process,
    settings: &BotSettings,
    commands: String,
    chess960: Option<bool>,
) -> Result<(), BotFault> {
    let option = chess960.map(chess960::command).unwrap_or_default();
    wait_until_ready(process, &(commands + &option + "ucinewgame\nisready\n"), settings)
}

fn wait_until_ready(
    process: &mut Process,
    commands: &str,
    settings: &BotSettings,
) -> Result<(), BotFault> {
    let timeout = settings.startup_timeout;
    process.exchange(commands, Awaited::ReadyOk, timeout, &mut |line| line == "readyok")
}

/// Spells the request in `text`, sends it, and waits for the move.
pub(super) fn ask(
    process: &mut Process,
    request: &MoveRequest,
    text: &mut String,
) -> Result<Answer, BotFault> {
    write_position(request.history, text);
    write_go(request, text);
    let mut note = Note::default();
    let mut answer = None;
    process.exchange(text, Awaited::BestMove, request.timeout, &mut |line| {
        search_lines::add_info(line, &mut note);
        if let Some(best) = BestMove::read(line) {
            answer = Some(request.check_answer(best.chosen, std::mem::take(&mut note)));
        }
        answer.is_some()
    })?;
    answer.expect("only an answer ends the exchange")
}

fn write_position(history: &MoveList, text: &mut String) {
    if history.has_standard_start() {
        text.push_str("position startpos");
    } else {
        text.extend(["position fen ", history.start().trim()]);
    }
    if !history.moves().is_empty() {
        text.extend([" moves", history.moves()]);
    }
    text.push('\n');
}

fn write_go(request: &MoveRequest, text: &mut String) {
    text.push_str("go");
    let mut add = |key: &str, value: Option<u128>| {
        if let Some(value) = value {
            text.extend([" ", key, " ", itoa::Buffer::new().format(value as u64)]);
        }
    };
    if let Some(own) = request.clock {
        // Engines expect both clocks, even against a player that has none.
        let other = request.turn.opponents_time.unwrap_or(own.reading());
        let is_white = request.turn.state.to_move() == Seat::WHITE;
        let (white, black) = if is_white { (own.reading(), other) } else { (other, own.reading()) };
        // To some engines a time of 0 means that there is no limit.
        add("wtime", Some(white.left.as_millis().max(1)));
        add("btime", Some(black.left.as_millis().max(1)));
        add("winc", Some(white.increment.as_millis()));
        add("binc", Some(black.increment.as_millis()));
        add("movestogo", own.moves_to_go().map(u128::from));
    }
    add("nodes", request.search.nodes.map(u128::from));
    add("depth", request.search.depth.map(u128::from));
    add("movetime", request.search.movetime.map(|time| time.as_millis()));
    text.push('\n');
}
