//! A game under way as text, to be copied to another process.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::typed_state::TypedState;
use crate::game::{Game, Seat, Seating};
use crate::text::{InputError, Source};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    start: String,
    max_plies: u32,
    moves: Vec<String>,
    other_seats: Vec<(usize, u8)>,
    identity: Vec<u64>,
}

fn identity<G: Game>(game: &G) -> Vec<u64> {
    let mut words = Vec::new();
    game.identity(|word| words.push(word));
    words
}

pub(super) fn write<G: Game>(state: &TypedState<G>) -> String {
    let snapshot = Snapshot {
        start: state.start.start_text(),
        max_plies: state.start.max_plies(),
        moves: state.moves.iter().copied().map(G::action_text).collect(),
        other_seats: state
            .other_seats
            .iter()
            .map(|&(ply, seat)| (ply, seat.index() as u8))
            .collect(),
        identity: identity(&*state.game),
    };
    serde_json::to_string(&snapshot).expect("a snapshot is plain data")
}

pub(super) fn read<G: Game>(text: &str) -> Result<TypedState<'static, G>, InputError> {
    let damaged = |cause: &dyn ToString| {
        InputError::new(format!("this is no snapshot of {}: {}", G::NAME, cause.to_string()))
    };
    let snapshot: Snapshot = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    let mut start = G::parse(&Source::new("snapshot", snapshot.start))?;
    start.set_max_plies(snapshot.max_plies);
    let mut state = TypedState::new(Cow::<G>::Owned(start));
    let mut other_seats = snapshot.other_seats.into_iter().peekable();
    for (ply, text) in snapshot.moves.iter().enumerate() {
        let other = other_seats.next_if(|&(own, _)| own == ply).map(|(_, id)| Seat::new(id));
        let game = state.game.to_mut();
        // Under another seed a game with chance may end sooner, so only a game with turns must still go on.
        let is_refused = match G::SEATING {
            Seating::Turns => other.is_some() || game.ending().is_some(),
            _ => other.is_some_and(|seat| !game.seats().contains(&seat)),
        };
        if is_refused {
            return Err(damaged(&"a move is by a player who may not act"));
        }
        let action = game.parse_action(text).map_err(|error| damaged(&error))?;
        state.moves.push(
            game.play(other.unwrap_or(game.to_move()), action).map_err(|error| damaged(&error))?,
        );
        state.other_seats.extend(other.map(|seat| (ply, seat)));
    }
    let is_there = identity(&*state.game) == snapshot.identity
        || state.game.to_mut().restore(&snapshot.identity);
    if is_there { Ok(state) } else { Err(damaged(&"its moves lead to another position")) }
}
