//! A game under way as text, to be copied to another process.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::typed::{OtherSeats, TypedState};
use crate::game::{Game, Seat, Seating};
use crate::support::text::{InputError, Source};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    start: String,
    max_plies: u32,
    moves: Vec<String>,
    /// As in [`OtherSeats`], with the id of each seat.
    other_seats: Vec<(usize, u8)>,
    identity: Vec<u64>,
}

fn identity<G: Game>(game: &G) -> Vec<u64> {
    let mut words = Vec::new();
    game.identity(|word| words.push(word));
    words
}

impl<G: Game> TypedState<'_, G> {
    pub(super) fn to_snapshot(&self) -> String {
        let OtherSeats(other_seats) = &self.other_seats;
        let snapshot = Snapshot {
            start: self.start.start_text(),
            max_plies: self.start.max_plies(),
            moves: self.moves.iter().copied().map(G::action_text).collect(),
            other_seats: other_seats.iter().map(|&(ply, seat)| (ply, seat.index() as u8)).collect(),
            identity: identity(&*self.game),
        };
        serde_json::to_string(&snapshot).expect("a snapshot is plain data")
    }

    pub(in crate::game) fn from_snapshot(text: &str) -> Result<Self, InputError> {
        let snapshot: Snapshot = serde_json::from_str(text).map_err(damaged::<G>)?;
        let mut start = G::parse(&Source::new("snapshot", snapshot.start))?;
        start.set_max_plies(snapshot.max_plies);
        let mut state = Self::new(Cow::Owned(start));
        let mut other_seats = snapshot.other_seats.into_iter().peekable();
        for (ply, text) in snapshot.moves.iter().enumerate() {
            let entry = other_seats.next_if(|&(own, _)| own == ply);
            let other = entry.map(|(_, id)| Seat::new(id));
            if !may_act(&*state.game, other) {
                return Err(damaged::<G>("a move is by a player who may not act"));
            }
            let seat = other.unwrap_or(state.game.to_move());
            state.play_unasked(seat, text).map_err(damaged::<G>)?;
        }
        let has_arrived = identity(&*state.game) == snapshot.identity;
        if !has_arrived && !state.game.to_mut().restore(&snapshot.identity) {
            return Err(damaged::<G>("its moves lead to another position"));
        }
        Ok(state)
    }
}

/// Whether the `other` seat may act, or else the seat to move. Under another seed a game with
/// chance may end sooner, so only a game with turns must still go on.
fn may_act<G: Game>(game: &G, other: Option<Seat>) -> bool {
    match G::SEATING {
        Seating::Turns => other.is_none() && game.ending().is_none(),
        Seating::Free => other.is_none_or(|seat| game.seats().contains(&seat)),
    }
}

fn damaged<G: Game>(cause: impl Display) -> InputError {
    InputError::new(format!("this is no snapshot of {}: {cause}", G::NAME))
}
