//! How the seats of a game have finished, for any number of seats.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Ending, Outcome, Seat};

/// No match has more players.
pub(crate) const MOST_SEATS: usize = 8;

/// One value for each seat.
pub(crate) type BySeat<T> = ArrayVec<T, MOST_SEATS>;

/// For each seat, how many others have finished ahead of it.
pub(crate) type Ranks = BySeat<u8>;

/// A player's breaking down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatForfeit {
    pub(crate) seat: usize,
    /// How many moves came before the step at which it happened.
    pub(crate) ply: u32,
    pub(crate) reason: String,
}

/// The end of a game that is another program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placing {
    pub(crate) ranks: Ranks,
    /// The earliest first, and those of one step in the order of their seats.
    pub(crate) forfeits: Vec<SeatForfeit>,
    pub(crate) reason: Option<String>,
    pub(crate) is_unfinished: bool,
}

impl Placing {
    /// The game as its referee has ranked it, in any numbers of which lower ones are better. A seat
    /// that has forfeited ranks last, whatever its number, and the earliest lowest.
    pub(crate) fn decided(
        numbers: &[f64],
        forfeits: Vec<SeatForfeit>,
        reason: Option<String>,
    ) -> Self {
        let standing = |seat: usize| match forfeits.iter().find(|forfeit| forfeit.seat == seat) {
            Some(forfeit) => (true, -f64::from(forfeit.ply)),
            None => (false, numbers[seat]),
        };
        let seats = 0..numbers.len();
        let ahead_of = |seat| seats.clone().filter(|&it| standing(it) < standing(seat)).count();
        let ranks = seats.clone().map(|seat| ahead_of(seat) as u8).collect();
        Self { ranks, forfeits, reason, is_unfinished: false }
    }

    /// The game in which the `forfeits` have left at most one of its `seats`.
    pub(crate) fn by_forfeit(seats: usize, forfeits: Vec<SeatForfeit>) -> Self {
        let reason = forfeits.last().map(|forfeit| forfeit.reason.clone());
        Self::decided(&[0.0; MOST_SEATS][..seats], forfeits, reason)
    }

    /// The game that has stopped with this `ending`. The seats that are left are level.
    pub(crate) fn unfinished(seats: usize, forfeits: Vec<SeatForfeit>, ending: Ending) -> Self {
        let reason = ending.reason().map(String::from);
        Self { is_unfinished: true, reason, ..Self::by_forfeit(seats, forfeits) }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.ranks[..] {
            _ if self.is_unfinished => Outcome::Unfinished,
            [0, 0] => Outcome::Draw,
            [0, _] => Outcome::White,
            [_, _] => Outcome::Black,
            _ => Outcome::Ranked,
        }
    }

    pub(crate) fn forfeit_of(&self, seat: Seat) -> Option<&SeatForfeit> {
        self.forfeits.iter().find(|forfeit| forfeit.seat == seat.index())
    }
}

impl Outcome {
    /// The ranks of White and Black. A game for one is played against the game, which is Black.
    pub(crate) fn ranks(self) -> Ranks {
        let ranks = match self {
            Self::White | Self::Won => [0, 1],
            Self::Black | Self::Lost => [1, 0],
            Self::Draw | Self::Unfinished | Self::Ranked => [0, 0],
        };
        ranks.into_iter().collect()
    }
}

/// What a seat with the rank `own` scores against one with the rank `other`.
pub(crate) fn half_points(own: u8, other: u8) -> u8 {
    u8::from(own < other) + u8::from(own <= other)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forfeit(seat: usize, ply: u32) -> SeatForfeit {
        SeatForfeit { seat, ply, reason: "crash".into() }
    }

    #[test]
    fn any_numbers_become_ranks_from_zero_and_equal_ones_share_a_place() {
        let placing = Placing::decided(&[7.5, -1.0, 7.5, 30.0], Vec::new(), None);
        assert_eq!(placing.ranks[..], [1, 0, 1, 3]);
        assert_eq!(placing.outcome(), Outcome::Ranked);
    }

    #[test]
    fn forfeited_seats_rank_last_with_the_earliest_lowest_and_level_within_a_step() {
        let forfeits = vec![forfeit(0, 0), forfeit(1, 8), forfeit(3, 8)];
        let placing = Placing::decided(&[0.0, 1.0, 9.0, 2.0, 5.0], forfeits, None);
        assert_eq!(placing.ranks[..], [4, 2, 1, 2, 0]);
    }

    #[test]
    fn two_seats_that_forfeit_together_have_drawn() {
        let placing = Placing::by_forfeit(2, vec![forfeit(0, 4), forfeit(1, 4)]);
        assert_eq!(placing.outcome(), Outcome::Draw);
    }
}
