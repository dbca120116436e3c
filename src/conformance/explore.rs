//! Holding `explore`, which merges states, to a brute force that plays every schedule.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::{legal_moves, random_action, require};
use crate::game::{Ending, Game, Outcome, Rules, Seating, StateHash};
use crate::replay::{Budget, Order, Replay, Script};
use crate::support::rng::Rng;

/// The plies of a race with turns: enough for a position to stand three times.
const PLIES_WITH_TURNS: usize = 12;
/// The actions in each of the two files of a race without turns.
const ACTIONS_WITHOUT_TURNS: usize = 4;
/// Probabilities are whole multiples of one in this, since a step chooses among two files at most.
const CERTAIN: u64 = 1 << 32;
/// Sizes of a race above which its files are explored in groups, as their footprints allow.
const NEVER_IN_GROUPS: u64 = u64::MAX;
const ALWAYS_IN_GROUPS: u64 = 0;

/// How often each ending is reached.
type OddsByEnding = BTreeMap<(Outcome, StateHash), EndingOdds>;

#[derive(Default, PartialEq)]
struct EndingOdds {
    schedules: BigUint,
    probability: Ratio<BigUint>,
}

/// Checks one random race from `game`.
pub(super) fn check<G: Game>(game: &G, rng: &mut Rng) -> Result<(), String> {
    let files = match G::SEATING {
        Seating::Turns => files_that_repeat_moves(game, rng),
        Seating::Free => vec![random_file(game, rng), random_file(game, rng)],
    };
    let mut expected = OddsByEnding::new();
    play_every_schedule(game, &files, &mut vec![0; files.len()], CERTAIN, &mut expected);

    let race = Replay::new(game.clone(), files, Order::RoundRobin).map_err(|why| why.summary())?;
    let require_odds = |groups_above, fault: &str| {
        require(explored_odds(&race, groups_above)? == expected, || {
            let files: Vec<String> = race.scripts().iter().map(Script::text).collect();
            format!("{fault}, so explore gives wrong odds for the files {files:?}")
        })
    };
    require_odds(
        NEVER_IN_GROUPS,
        "`identity` and `memory` leave out something that decides the game, or `return_to` does",
    )?;
    require_odds(ALWAYS_IN_GROUPS, "`footprint` leaves out a place or miscounts the progress")
}

fn explored_odds<G: Game>(race: &Replay<G>, groups_above: u64) -> Result<OddsByEnding, String> {
    let endings = race.explore_in_groups_above(groups_above, Budget::new(u64::MAX));
    let mut found = OddsByEnding::new();
    for ending in endings.map_err(|why| why.to_string())? {
        let witness = ending.witness();
        let outcome = witness.ending().outcome();
        let odds = found.entry((outcome, StateHash::of(witness.game()))).or_default();
        odds.schedules += ending.schedules();
        odds.probability += ending.probability();
    }
    Ok(found)
}

fn random_file<G: Game>(game: &G, rng: &mut Rng) -> Script<G> {
    let seat = rng.pick(&game.seats()).copied().unwrap_or(game.to_move());
    let mut game = game.clone();
    let mut actions = Vec::new();
    while actions.len() < ACTIONS_WITHOUT_TURNS
        && let Some(action) = random_action(&game, seat, rng)
    {
        _ = game.play(seat, action);
        actions.push(action);
    }
    Script::new(seat, actions)
}

/// A file for each side in which it moves back and forth where it can, since a game's history
/// matters most when positions repeat. A third file has one other move of the side to move.
fn files_that_repeat_moves<G: Game>(start: &G, rng: &mut Rng) -> Vec<Script<G>> {
    let first = start.to_move();
    let mut game = start.clone();
    let mut actions = [Vec::new(), Vec::new()];
    let mut ways_back = [Vec::new(), Vec::new()];
    for _ in 0..PLIES_WITH_TURNS {
        let seat = game.to_move();
        let side = usize::from(seat != first);
        let legal = legal_moves(&game, seat);
        let Some(&random) = rng.pick(&legal) else { break };
        if game.ending().is_some() {
            break;
        }
        let way_back = &ways_back[side];
        let goes_back = |&next: &G::Move| way_back.len() > 1 && game.path(next) == *way_back;
        let next = legal.into_iter().find(goes_back).unwrap_or(random);
        ways_back[side] = game.path(next).into_iter().rev().collect();
        actions[side].push(next.into());
        game.play_unchecked(seat, next);
    }
    let [own, other] = actions;
    let extra = random_action(start, first, rng);
    let mut files = vec![Script::new(first, own), Script::new(first, Vec::from_iter(extra))];
    if start.seats().contains(&first.opponent()) {
        files.push(Script::new(first.opponent(), other));
    }
    files
}

/// Adds the endings of all schedules from `game`. `done` counts the inputs that each file has given:
/// its actions, and after them its exit.
fn play_every_schedule<G: Rules>(
    game: &G,
    files: &[Script<G>],
    done: &mut [usize],
    weight: u64,
    endings: &mut OddsByEnding,
) {
    let has_exited = |file: usize| done[file] > files[file].actions().len();
    let may_act = |&file: &usize| match G::SEATING {
        Seating::Free => !has_exited(file),
        Seating::Turns => files[file].seat() == game.to_move() && !(0..files.len()).any(has_exited),
    };
    let candidates: Vec<usize> = match game.ending() {
        Some(_) => Vec::new(),
        None => (0..files.len()).filter(may_act).collect(),
    };
    if candidates.is_empty() {
        let outcome = game.ending().unwrap_or(Ending::UNFINISHED).outcome();
        let odds = endings.entry((outcome, StateHash::of(game))).or_default();
        odds.schedules += 1u8;
        odds.probability += Ratio::new(BigUint::from(weight), BigUint::from(CERTAIN));
    }
    for &file in &candidates {
        let mut next = game.clone();
        if let Some(&action) = files[file].actions().get(done[file]) {
            _ = next.play(files[file].seat(), action);
        }
        done[file] += 1;
        play_every_schedule(&next, files, done, weight / candidates.len() as u64, endings);
        done[file] -= 1;
    }
}
