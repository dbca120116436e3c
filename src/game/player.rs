//! Players: whatever chooses moves.

mod checked;
mod kind;
pub(crate) mod mcts;
mod note;
mod uniform;

pub(crate) use self::kind::find_kind;
pub use self::kind::{PlayerKind, PlayerOptions};
pub use self::note::Note;
pub(crate) use self::note::NoteKind;
use super::{Ending, Grid, Outcome, Rules, Seat, Seating};
use crate::support::cancel::CancelToken;
use crate::support::rng::Rng;
use crate::support::text::InputError;

/// Chooses the moves of one seat, for one game after another.
///
/// Results repeat only if the player draws its random numbers from [`Turn::rng`], limits its search
/// by nodes and not by time, and lets nothing from one game change the next.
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

    /// What it thought of the move that it has just chosen at `turn`. A tournament can keep these
    /// notes.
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

    /// Marks the effects of those commands on `grid`, which is the picture of `game`.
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
    /// The moves played since the start. After a person's undo, there can be fewer than at the
    /// previous turn.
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
        if let Some(control) = self.control
            && !control.only.is_empty()
        {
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

    /// The random numbers for this turn. They depend only on the seed and the ply.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
