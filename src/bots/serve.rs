//! The bot's side of both protocols: a built-in player as an outside bot.

mod json;
mod uci;

use std::io::{self, Write};
use std::sync::Arc;

use super::json::TurnLimits;
use crate::game::player::{Decision, Note, PlayerOptions};
use crate::game::{AnyStarts, AnyState};
use crate::matches::{AnyPlayer, AnyPlayerKind, AnyTurn};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source};

/// Built-in players count nodes, not time. This rate is low enough for a slow, busy machine.
const NODES_PER_MILLISECOND: u64 = 200;
/// Over how many moves a clock is spread, unless it says.
const EXPECTED_MOVES: u64 = 30;

/// Answers a runner's requests with the moves of one kind of player.
pub(crate) struct BotServer {
    game: Arc<dyn AnyStarts>,
    kind: AnyPlayerKind,
    /// From the command line. They outrank the limits that a runner sends.
    fixed: Settings,
    /// The settings that were last asked for, and the player that has them.
    asked: Settings,
    player: Box<dyn AnyPlayer>,
    has_begun_game: bool,
    position: Option<ServedGame>,
}

/// Why a server has stopped before its input ended.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A served player's move, and what it says of it.
struct Choice {
    text: String,
    note: Note,
}

/// The game that the runner has described, in the runner's own spelling.
struct ServedGame {
    start_text: String,
    move_texts: Vec<String>,
    state: Box<dyn AnyState>,
}

impl BotServer {
    pub(crate) fn new(
        game: Arc<dyn AnyStarts>,
        kind: AnyPlayerKind,
        fixed: Settings,
    ) -> Result<Self, InputError> {
        let player = kind.build(&PlayerOptions { settings: fixed.clone(), threaded: false })?;
        Ok(Self {
            game,
            kind,
            asked: fixed.clone(),
            fixed,
            player,
            has_begun_game: false,
            position: None,
        })
    }

    /// Answers until the input ends. Its first line tells which protocol is spoken.
    pub(crate) fn serve(
        mut self,
        mut input: Lines,
        output: &mut (dyn Write + Send),
    ) -> Result<(), ServeError> {
        let mut may_speak_uci = self.game.facts().speaks_uci;
        while let Some(line) = input.next_line()? {
            let line = line.trim();
            if line.is_empty() {
                continue;
            }
            if may_speak_uci && !line.starts_with('{') {
                return uci::serve(self, line.into(), &mut input, output);
            }
            may_speak_uci = false;
            let answer = json::answer(&mut self, line);
            let answer =
                answer.map_err(|error| error.within(format!("line {}", input.number())))?;
            output.write_all(answer.as_bytes())?;
            output.flush()?;
        }
        Ok(())
    }

    fn end_game(&mut self) {
        if self.has_begun_game {
            self.has_begun_game = false;
            self.player.end_game();
        }
    }

    /// Gives a position on the way from `start` through `moves`, and the moves that are still to be
    /// played in it. That is the present position if it is on the way, and otherwise the start.
    fn rewind<'a>(
        &mut self,
        start: &str,
        moves: &'a [&'a str],
    ) -> Result<(&mut ServedGame, &'a [&'a str]), InputError> {
        let leads_there = |position: &ServedGame| {
            let played = moves.get(..position.move_texts.len());
            position.start_text == start
                && played.is_some_and(|played| position.move_texts == played)
        };
        let position = match self.position.take().filter(leads_there) {
            Some(position) => position,
            None => {
                self.end_game();
                let state = self.game.parse(&Source::new("start", start))?;
                ServedGame { start_text: start.into(), move_texts: Vec::new(), state }
            }
        };
        let rest = &moves[position.move_texts.len()..];
        Ok((self.position.insert(position), rest))
    }

    /// The player's move in the position, if it has one. If any of `only` are legal, it is one of
    /// those.
    fn choose(
        &mut self,
        limits: TurnLimits,
        seed: u64,
        only: &[String],
        stop: &CancelToken,
    ) -> Option<Choice> {
        self.apply_limits(limits);
        let state = &*self.position.as_ref()?.state;
        // The game's ending is not asked, since another runner may play on where we call a draw.
        if !state.rules().has_listed_move() {
            return None;
        }
        if !self.has_begun_game {
            self.has_begun_game = true;
            self.player.begin_game(state, state.to_move());
        }
        let only: Vec<String> =
            only.iter().filter_map(|text| state.rules().listed_text(text)).collect();
        let turn = AnyTurn { only: &only, ..AnyTurn::new(state, seed, stop) };
        let answer = self.player.choose(&turn).ok()?;
        match answer.decision {
            Decision::Play(text) if only.is_empty() || only.contains(&text) => {
                Some(Choice { text, note: answer.note })
            }
            // A player that does not search knows nothing of such a list.
            _ => Some(Choice { text: only.into_iter().next()?, note: Note::default() }),
        }
    }

    /// Builds the player anew if `limits` change its settings. Any that it lacks are ignored, and
    /// it stays as it is if they are out of its range.
    fn apply_limits(&mut self, limits: TurnLimits) {
        let nodes = [limits.nodes, nodes_for_time(limits)].into_iter().flatten().min();
        let mut settings = self.fixed.clone();
        for (key, value) in [("nodes", nodes), ("depth", limits.depth)] {
            let is_open = self.kind.accepts(key) && self.fixed.get(key).is_none();
            if is_open && let Some(value) = value {
                settings = settings.with(key, value.max(1));
            }
        }
        if settings != self.asked {
            self.asked = settings.clone();
            if let Ok(player) = self.kind.build(&PlayerOptions { settings, threaded: false }) {
                self.end_game();
                self.player = player;
            }
        }
    }
}

fn nodes_for_time(limits: TurnLimits) -> Option<u64> {
    let share = |clock: u64| {
        let moves = limits.moves_to_go.unwrap_or(EXPECTED_MOVES).max(1);
        let even_share = (clock / moves).saturating_add(limits.increment_ms.unwrap_or(0));
        even_share.min(clock / 2)
    };
    let milliseconds = [limits.movetime_ms, limits.clock_ms.map(share)].into_iter().flatten().min();
    milliseconds.map(|milliseconds| milliseconds.saturating_mul(NODES_PER_MILLISECOND))
}

impl ServedGame {
    fn play(&mut self, text: &str) -> Result<(), InputError> {
        self.state
            .history_mut()
            .play_on(text)
            .map_err(|why| InputError::new(format!("`{text}`: {why}")))?;
        self.move_texts.push(text.to_owned());
        Ok(())
    }
}
