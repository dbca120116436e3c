//! Players: whatever chooses moves.

mod checked;
pub(crate) mod mcts;
mod note;

use std::sync::Arc;

use self::checked::CheckedPlayer;
use self::mcts::Mcts;
pub use self::note::Note;
pub(crate) use self::note::NoteKind;
use super::{Ending, Game, Grid, Outcome, Rules, Seat, Seating};
use crate::support::cancel::CancelToken;
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// Chooses the moves of one seat, for one game after another.
///
/// For results that repeat, a player takes its chance from [`Turn::rng`], counts its effort in
/// nodes and not in time, and lets nothing from one game change the next.
///
/// ```
/// use replay::prelude::*;
///
/// struct FirstMove;
///
/// impl<G: Rules> Player<G> for FirstMove {
///     fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
///         let mut moves = Vec::new();
///         turn.game.legal_moves(turn.seat(), &mut moves);
///         moves.first().copied().into()
///     }
/// }
/// ```
pub trait Player<G: Rules>: Send {
    /// Chooses a move. It is asked only while the game goes on. A move that is not one of the
    /// [`legal_moves`](Rules::legal_moves) forfeits the game.
    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move>;

    /// What it thought of its latest choice, which it made at `turn`, for a tournament's notes.
    fn note(&self, _turn: &Turn<G>) -> Note {
        Note::default()
    }

    /// Gets ready to play `seat` from `start`.
    fn begin_game(&mut self, _start: &G, _seat: Seat) {}

    /// Lets go of whatever it held for the game, threads included.
    fn end_game(&mut self) {}

    /// The commands that a person may give this player during a game.
    fn commands(&self) -> &'static [PlayerCommand] {
        &[]
    }

    /// Carries out one of its [`commands`](Self::commands) and says what it did.
    ///
    /// # Errors
    /// If the `argument` does not fit.
    fn obey(&mut self, _game: &G, command: &str, _argument: &str) -> Result<String, InputError> {
        Err(InputError::new(format!("this player does not take `{command}`")))
    }

    /// Marks on the picture of `game` what those commands have done.
    fn annotate(&self, _game: &G, _grid: &mut Grid) {}
}

/// A command that a person may give a [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerCommand {
    /// The first word of the line, in lower case.
    pub name: &'static str,
    /// An example of what follows it.
    pub argument: &'static str,
    /// What it does, for `help`.
    pub about: &'static str,
}

impl PlayerCommand {
    /// A command.
    pub const fn new(name: &'static str, argument: &'static str, about: &'static str) -> Self {
        Self { name, argument, about }
    }
}

/// What a player is shown when it is to move.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn<'a, G: Rules> {
    /// The game as it stands.
    pub game: &'a G,
    /// The game before its first move.
    pub start: &'a G,
    /// The moves since. After a person's undo there are fewer than at the turn before.
    pub moves: &'a [G::Move],
    /// The player's own seed for this game. It tells nothing of the game's chance.
    pub seed: u64,
    /// The ply at which the game is cut off, if there is a limit.
    pub max_plies: Option<u32>,
    /// What a UCI interface has asked of a built-in player.
    pub(crate) control: Option<&'a SearchControl<'a, G::Move>>,
}

#[derive(Debug)]
pub(crate) struct SearchControl<'a, M> {
    /// The moves to choose from. If there are none, all are.
    pub(crate) only: Vec<M>,
    pub(crate) stop: &'a CancelToken,
}

impl<'a, G: Rules> Turn<'a, G> {
    /// The turn in `game`, which `moves` led to from `start`.
    #[inline]
    pub fn new(game: &'a G, start: &'a G, moves: &'a [G::Move], seed: u64) -> Self {
        Self { game, start, moves, seed, max_plies: None, control: None }
    }

    /// Drops from `moves` those that the search is to leave out.
    pub(crate) fn restrict(&self, moves: &mut Vec<G::Move>) {
        if let Some(control) = self.control.filter(|control| !control.only.is_empty()) {
            moves.retain(|legal| control.only.contains(legal));
        }
    }

    /// Ends a long search early, when it is cancelled.
    pub(crate) fn stop_token(&self) -> Option<&'a CancelToken> {
        self.control.map(|control| control.stop)
    }

    /// Sets the ply limit.
    #[inline]
    #[must_use]
    pub fn with_max_plies(self, max_plies: Option<u32>) -> Self {
        Self { max_plies, ..self }
    }

    /// The seat to move.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.game.to_move()
    }

    /// The draws for this turn: a function of the seed and the ply alone.
    #[inline]
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed).keyed(self.moves.len() as u64)
    }
}

/// A player's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision<M> {
    /// It plays this legal move.
    Play(M),
    /// It offers none, and [`Rules::ending_without_move`] ends the game.
    NoMove,
    /// It broke down, and loses.
    Forfeit(Forfeit),
}

impl<M> From<Option<M>> for Decision<M> {
    #[inline]
    fn from(choice: Option<M>) -> Self {
        choice.map_or(Self::NoMove, Self::Play)
    }
}

/// How a player broke down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// Its process ended.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// Its answer was not a legal move.
    IllegalMove,
    /// It wrote without end.
    Flood,
}

impl Forfeit {
    pub(crate) const ALL: [Self; 4] = [Self::Crash, Self::Timeout, Self::IllegalMove, Self::Flood];

    /// How `game` ends when the player to move forfeits it so.
    #[cold]
    pub(crate) fn ending<G: Rules>(self, game: &G) -> Ending {
        let outcome = match G::SEATING {
            Seating::Turns => Outcome::win_for(game.to_move().opponent()),
            Seating::Free => Outcome::Lost,
        };
        Ending::new(outcome, self.reason())
    }

    /// The reason that the game's ending gives.
    pub const fn reason(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::IllegalMove => "illegal-move",
            Self::Flood => "flood",
        }
    }
}

/// What a player is built from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayerOptions {
    /// Its settings, from `--with` and `--each`.
    pub settings: Settings,
    /// Whether to use its threaded form, if it has one. It plays the same games either way.
    pub threaded: bool,
}

type Builder<G> = dyn Fn(&PlayerOptions) -> Result<Box<dyn Player<G>>, InputError> + Send + Sync;

/// A kind of player that can be named on the command line, and built once for each worker.
#[derive(Clone)]
pub struct PlayerKind<G: Rules> {
    name: &'static str,
    settings: &'static [&'static str],
    /// Whether it also reads this key, of a family that is too large to list.
    is_unlisted_key: fn(&str) -> bool,
    builder: Arc<Builder<G>>,
    is_built_in: bool,
}

impl<G: Rules> PlayerKind<G> {
    /// A kind whose players come from `build`, which refuses settings that it cannot use.
    pub fn new<P: Player<G> + 'static>(
        name: &'static str,
        build: impl Fn(&PlayerOptions) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { is_built_in: false, ..Self::built_in(name, build) }
    }

    /// A kind of this crate's own, whose moves are played without a check.
    pub(crate) fn built_in<P: Player<G> + 'static>(
        name: &'static str,
        build: impl Fn(&PlayerOptions) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        let boxed = move |options: &PlayerOptions| Ok(Box::new(build(options)?) as Box<_>);
        Self {
            name,
            settings: &[],
            is_unlisted_key: |_| false,
            builder: Arc::new(boxed),
            is_built_in: true,
        }
    }

    /// `random`, to which every legal move is as likely.
    pub fn random() -> Self {
        Self::built_in("random", |_| Ok(Uniform { moves: Vec::new() }))
    }

    /// `mcts`, which plays any game by Monte Carlo tree search. Its setting `nodes` is the number
    /// of moves that it simulates for each decision, 50,000 by default.
    pub fn mcts() -> Self
    where
        G: Game,
    {
        Self::built_in(mcts::NAME, Mcts::new).with_settings(&[mcts::NODES])
    }

    /// Declares the keys of the settings that it reads.
    #[must_use]
    pub fn with_settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// Lets it read every key for which `is_unlisted_key` holds, such as the squares of a board.
    pub(crate) fn also_accepting(self, is_unlisted_key: fn(&str) -> bool) -> Self {
        Self { is_unlisted_key, ..self }
    }

    pub(crate) fn unlisted_key_test(&self) -> fn(&str) -> bool {
        self.is_unlisted_key
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The keys of the settings that it reads.
    pub fn settings(&self) -> &'static [&'static str] {
        self.settings
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// A new player.
    ///
    /// # Errors
    /// If a setting is unknown or has a value that is not allowed.
    pub fn build(&self, options: &PlayerOptions) -> Result<Box<dyn Player<G>>, InputError> {
        let player = self.build_unchecked(options)?;
        Ok(if self.is_built_in { player } else { Box::new(CheckedPlayer::new(player)) })
    }

    /// A new player whose illegal move is handed on as it is, and does not forfeit.
    pub(crate) fn build_unchecked(
        &self,
        options: &PlayerOptions,
    ) -> Result<Box<dyn Player<G>>, InputError> {
        options.settings.check_keys(self.settings, self.is_unlisted_key)?;
        (self.builder)(options)
    }
}

/// The one of `kinds` that is called `name`.
pub(crate) fn find_kind<'a, G: Rules>(
    kinds: &'a [PlayerKind<G>],
    name: &str,
) -> Result<&'a PlayerKind<G>, InputError> {
    kinds.iter().find(|kind| crate::support::settings::same_name(kind.name, name)).ok_or_else(
        || {
            let names: Vec<&str> = kinds.iter().map(PlayerKind::name).collect();
            crate::support::settings::unknown_name("player", name, &names)
        },
    )
}

struct Uniform<G: Rules> {
    moves: Vec<G::Move>,
}

impl<G: Rules> Player<G> for Uniform<G> {
    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
        self.moves.clear();
        turn.game.legal_moves(turn.seat(), &mut self.moves);
        turn.restrict(&mut self.moves);
        turn.rng().pick(&self.moves).copied().into()
    }
}
