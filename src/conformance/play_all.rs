//! Holding a game's own `play_all` to `play`.

use super::{alike, random_action, require};
use crate::game::{Game, Seat};
use crate::support::rng::Rng;

const RUNS: usize = 4;
const LONGEST_RUN: usize = 100;

/// Gives one copy of `start` runs of random actions through `play_all`, and another the same
/// actions one by one. A later run shows what an earlier one left wrong out of sight, such as an
/// undo stack.
pub(super) fn check<G: Game>(start: &G, rng: &mut Rng) -> Result<(), String> {
    let mut at_once = start.clone();
    let mut one_by_one = start.clone();
    let mut runs = Vec::new();
    while runs.len() < RUNS && one_by_one.ending().is_none() {
        let seat = rng.pick(&start.seats()).copied().unwrap_or(Seat::WHITE);
        let expected = play_random_run(&mut one_by_one, seat, rng);
        let mut actions = expected.actions.clone();
        if one_by_one.ending().is_some() {
            // It must stop at the ending although actions are left.
            actions.extend_from_within(..);
        }
        let mut rejections = Vec::new();
        let count = at_once.play_all(seat, &actions, |why| rejections.push(why.to_string()));
        let texts: Vec<String> = actions.into_iter().map(G::action_text).collect();
        runs.push(format!("seat {}: {}", seat.index(), texts.join(" ")));
        let agrees = count == expected.actions.len()
            && rejections == expected.rejections
            && alike(&at_once, &one_by_one);
        require(agrees, || format!("`play_all` differs from `play` in the runs {runs:?}"))?;
    }
    Ok(())
}

/// The actions that one seat took in a row, and why some of them were refused.
struct Run<G: Game> {
    actions: Vec<G::Action>,
    rejections: Vec<String>,
}

fn play_random_run<G: Game>(game: &mut G, seat: Seat, rng: &mut Rng) -> Run<G> {
    let length = 1 + rng.below(LONGEST_RUN);
    let mut run = Run { actions: Vec::new(), rejections: Vec::new() };
    while run.actions.len() < length
        && let Some(action) = random_action(game, seat, rng)
    {
        run.actions.push(action);
        if let Err(why) = game.play(seat, action) {
            run.rejections.push(why.to_string());
        }
    }
    run
}
