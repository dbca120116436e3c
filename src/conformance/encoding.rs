//! The promises of a game's action ids and planes.

use std::collections::HashSet;

use super::require;
use crate::game::{Encoding, Game};

pub(super) fn check<G: Game>(start: &G, game: &G, moves: &[G::Move]) -> Result<(), String> {
    let Some(encoding) = G::ENCODING else { return Ok(()) };
    let spaces = encoding.spaces(start);
    require(encoding.spaces(game) == spaces, || "the spaces have changed since the start".into())?;
    check_action_ids(encoding, game, moves)?;
    check_observations(encoding, game)
}

fn check_action_ids<G: Game>(
    encoding: &dyn Encoding<G>,
    game: &G,
    moves: &[G::Move],
) -> Result<(), String> {
    let spaces = encoding.spaces(game);
    let mut ids = HashSet::new();
    for &legal in moves {
        let id = encoding.action_id(game, legal);
        require(id < spaces.actions && ids.insert(id), || {
            format!("the id {id} of `{}` is out of range or taken", G::action_text(legal))
        })?;
    }
    Ok(())
}

fn check_observations<G: Game>(encoding: &dyn Encoding<G>, game: &G) -> Result<(), String> {
    let spaces = encoding.spaces(game);
    let observe = |game: &G, seat| {
        let mut observation = vec![0; spaces.bytes()];
        encoding.observe(game, seat, &spaces, &mut observation);
        observation
    };
    let mut redrawn = game.clone();
    redrawn.redraw_chance(1);
    for seat in game.seats() {
        let seen = observe(game, seat);
        require(seen.iter().all(|&byte| byte <= spaces.highest), || {
            format!("an observation has a byte above {}", spaces.highest)
        })?;
        require(seen == observe(&redrawn, seat), || {
            "an observation shows the chance to come".into()
        })?;
        require(encoding.worth(game, seat).is_finite(), || {
            "the worth of a position is no number".into()
        })?;
    }
    Ok(())
}
