//! Who may do what, and when it is over.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use super::{Ending, Footprint};
use crate::support::text::InputError;

/// A player's place in a game, numbered from 0: the player id of an action file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Seat 0: White, or the only player.
    pub const WHITE: Self = Self(0);
    /// Seat 1.
    pub const BLACK: Self = Self(1);

    /// The seat with this id.
    #[inline]
    pub const fn new(id: u8) -> Self {
        Self(id)
    }

    /// The id, as an index.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The other side, in a game with turns.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// How the seats of a game share the play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seating {
    /// White and Black play against each other, and only the side to move may act. There is no
    /// third seat.
    Turns,
    /// Any seat may act at any time, and all win or lose together. A tournament plays such a
    /// game alone, from starts with one seat.
    Free,
}

/// The state of one game and the moves that change it. It knows nothing of threads or files.
///
/// Runners stop at an [`ending`](Self::ending), so a finished game need not refuse moves.
pub trait Rules: Clone + Send + Sync + 'static {
    /// A move, as [`legal_moves`](Self::legal_moves) lists it.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + Into<Self::Action>;
    /// What a line of an action file asks for. It is `Move`, unless the notation needs the
    /// position to tell which move is meant, as chess's `Nf3` does.
    type Action: Copy + Eq + Debug + Send + Sync;
    /// Why an action is refused. Its message is shown to people.
    type Rejection: Error + Clone + Send + Sync;

    /// How the seats share the play.
    const SEATING: Seating;

    /// The seats in this game, in rising order.
    fn seats(&self) -> Vec<Seat> {
        match Self::SEATING {
            Seating::Turns => vec![Seat::WHITE, Seat::BLACK],
            Seating::Free => vec![self.to_move()],
        }
    }

    /// The side to move. In a game without turns, it is the first seat.
    fn to_move(&self) -> Seat;

    /// Appends the moves that a player in `seat` may choose from, always in the same order.
    ///
    /// There are none after a win or a loss. With turns, `seat` is the side to move. Actions
    /// that only a person or a file may take, such as an undo, are left out.
    fn legal_moves(&self, seat: Seat, moves: &mut Vec<Self::Move>);

    /// Checks an action and plays it, and gives the move that it stood for. `seat` is one of
    /// [`seats`](Self::seats); with turns, it is the side to move.
    ///
    /// # Errors
    /// If the rules refuse the action. The state is then unchanged.
    fn play(&mut self, seat: Seat, action: Self::Action) -> Result<Self::Move, Self::Rejection>;

    /// How the game has ended, or `None` while it goes on.
    fn ending(&self) -> Option<Ending>;

    /// Describes the state as numbers, by calling `word` with each in turn.
    ///
    /// The [`StateHash`](super::StateHash) is made from these numbers, so they must be the same in
    /// every release. Leave out figures that only tell how the state was reached, such as a count
    /// of moves.
    fn identity(&self, word: impl FnMut(u64));

    /// Calls `word` with anything beyond the [`identity`](Self::identity) that could change how the
    /// `upcoming` actions turn out, such as the part of an undo stack that they can reach.
    /// `upcoming` holds the remaining actions of each file in a race.
    ///
    /// Exploring a race treats two states as one if they agree in both identity and memory.
    fn memory(&self, _upcoming: &[&[Self::Action]], _word: impl FnMut(u64)) {}

    /// Sets this state to the one that gave these words as its [`identity`](Self::identity) and its
    /// [`memory`](Self::memory), and returns `true`. Both states come from the same start. The result
    /// may differ from the original in ways that the upcoming actions cannot notice. A game that
    /// cannot do this changes nothing and returns `false`.
    ///
    /// With it, exploring a race keeps the words in place of whole states, and uses every core.
    fn return_to(&mut self, _identity: &[u64], _memory: &[u64]) -> bool {
        false
    }

    /// What `action` would read and change if `seat` took it now, whether or not the rules accept
    /// it. `None` means that it may touch anything. Only a game without turns is asked.
    ///
    /// Files whose footprints never meet are explored separately, which makes a race of many files
    /// quick. A game that implements this must go on taking actions after it has ended.
    fn footprint(&self, _seat: Seat, _action: Self::Action) -> Option<Footprint> {
        None
    }

    /// Plays a move that is known to be legal. Override it where skipping the check pays.
    #[inline]
    fn play_unchecked(&mut self, seat: Seat, legal: Self::Move) {
        let played = self.play(seat, legal.into());
        debug_assert!(played.is_ok(), "{legal:?} is not legal");
    }

    /// Plays `actions` for one seat of a game without turns, until they run out or the game ends.
    /// It calls `rejected` for each action that the rules refuse, and returns how many actions it
    /// used, refused ones included. Override it where a tight loop pays.
    fn play_all(
        &mut self,
        seat: Seat,
        actions: &[Self::Action],
        mut rejected: impl FnMut(Self::Rejection),
    ) -> usize {
        for (done, &action) in actions.iter().enumerate() {
            match self.play(seat, action) {
                Ok(_) if self.ending().is_some() => return done + 1,
                Ok(_) => {}
                Err(rejection) => rejected(rejection),
            }
        }
        actions.len()
    }

    /// How the game ends if the player to move offers no move although the rules give it one.
    fn ending_without_move(&self) -> Ending {
        Ending::UNFINISHED
    }

    /// How well `seat` stands, from 0 for a loss to 1 for a win. With turns, the two seats' scores
    /// add up to 1.
    ///
    /// By default a draw and every undecided state score ½. Override it with an estimate to guide
    /// searching players, such as `mcts`, through a game that is too long to play to its end.
    fn score(&self, seat: Seat) -> f64 {
        self.ending().and_then(|ending| ending.outcome().score_for(seat)).unwrap_or(0.5)
    }

    /// Makes all chance that is still to come depend on `seed` alone, and changes nothing that a
    /// player can see.
    ///
    /// A searching player calls it on its own copy of the state. A game with chance must
    /// implement it, or that player will foresee the real game's draws.
    fn redraw_chance(&mut self, _seed: u64) {}

    /// The number of legal sequences of exactly `depth` plies, in a game with turns.
    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let seat = self.to_move();
        let mut moves = Vec::new();
        self.legal_moves(seat, &mut moves);
        if depth == 1 {
            return moves.len() as u64;
        }
        let mut sequences = 0;
        for legal in moves {
            let mut next = self.clone();
            next.play_unchecked(seat, legal);
            sequences += next.perft(depth - 1);
        }
        sequences
    }
}

/// Refuses a game with turns that has a seat beyond White and Black, since an [`Ending`] and a
/// match know only those two.
pub(crate) fn check_two_sides<G: Rules>(game: &G) -> Result<(), InputError> {
    let highest = game.seats().into_iter().fold(game.to_move(), Seat::max);
    if G::SEATING == Seating::Turns && highest > Seat::BLACK {
        let seat = highest.index();
        let cause =
            format!("a game with turns has only the seats 0 and 1, but this one has a seat {seat}");
        return Err(InputError::new(cause));
    }
    Ok(())
}
