//! Exploring groups apart against exploring the whole race.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::game::{Ending, Notation, Outcome, Seat, StateHash};
use crate::games::sokoban::{Action, Sokoban};
use crate::replay::{Order, Schedule, Script};
use crate::{Rng, Source};

/// Lanes in which a box can reach a goal, pass it, or start on it. The letters stand for a player.
const LANES: [&str; 4] = ["#Xx@..#", "#.Xx@.#", "#Xx.@##", "#.Xx@##"];

/// A lane for each of three players, and for a fourth who shares the last lane.
fn random_race(rng: &mut Rng) -> Replay<Sokoban> {
    let mut rows = vec!["0".to_owned(), "#######".into()];
    for [player, own_box] in [["A", "a"], ["B", "b"], ["C", "c"]] {
        let lane = rng.pick(&LANES).unwrap().replace('X', player).replace('x', own_box);
        rows.extend([lane, "#######".into()]);
    }
    let start = Sokoban::parse(&Source::new("lanes.map", rows.join("\n"))).unwrap();
    let choices = [Action::Right, Action::Right, Action::Right, Action::Left, Action::Undo];
    let files = 3 + rng.below(2) as u8;
    let shared = rng.below(3) as u8;
    let script = |file: u8| {
        let seat = if file == 3 { shared } else { file };
        let length = 1 + rng.below(if seat == shared { 2 } else { 4 });
        let actions = (0..length).map(|_| *rng.pick(&choices).unwrap()).collect();
        Script::new(Seat::new(seat), actions)
    };
    Replay::new(start, (0..files).map(script).collect(), Order::FreeRace).unwrap()
}

fn key(played: &Played<Sokoban>) -> (Outcome, StateHash) {
    (played.ending().outcome(), StateHash::of(played.game()))
}

fn by_ending<T>(
    endings: &[RaceEnding<Sokoban>],
    figure: impl Fn(&RaceEnding<Sokoban>) -> T,
) -> BTreeMap<(Outcome, StateHash), T> {
    endings.iter().map(|ending| (key(ending.witness()), figure(ending))).collect()
}

fn assert_turning_points_hold(race: &Replay<Sokoban>, endings: &[RaceEnding<Sokoban>]) {
    for ending in endings {
        let point = ending.turning_point().unwrap();
        let other = key(endings[point.other_ending()].witness());
        assert_eq!(key(&race.play_from(point.schedule().steps())), key(ending.witness()));
        assert_eq!(key(&race.play_from(point.swapped().steps())), other);
        assert_ne!(other, key(ending.witness()));
    }
}

#[test]
fn groups_apart_give_the_odds_and_the_switches_of_the_whole() {
    let mut rng = Rng::new(1);
    let mut mixed = 0;
    for round in 0..400 {
        let begun = usize::from(round % 3 == 2);
        let beginning: Schedule = (0..begun).map(|_| FileId::new(rng.below(3))).collect();
        let race = random_race(&mut rng).beginning_with(beginning.clone()).unwrap();
        let apart = race.explore_in_groups_above(0, Budget::new(u64::MAX)).unwrap();
        let whole = race.explore_in_groups_above(u64::MAX, Budget::new(u64::MAX)).unwrap();
        let odds = |ending: &RaceEnding<Sokoban>| ending.odds.clone();
        assert_eq!(apart.len(), whole.len(), "{race:?}");
        assert_eq!(by_ending(&apart, odds), by_ending(&whole, odds), "{race:?}");
        if beginning.is_empty() {
            let switches = |ending: &RaceEnding<Sokoban>| ending.witness().schedule().switches();
            assert_eq!(by_ending(&apart, switches), by_ending(&whole, switches), "{race:?}");
        }
        if apart.len() > 1 {
            assert_turning_points_hold(&race, &apart);
        }
        let outcomes: BTreeSet<Outcome> =
            whole.iter().map(|ending| ending.witness().ending().outcome()).collect();
        mixed += usize::from(outcomes.len() > 1);
    }
    assert!(mixed > 20, "only {mixed} races could be both won and not");
}

/// Sokoban that cannot return to a state, so that exploring it keeps whole states on one thread.
#[derive(Clone)]
struct Unreturning(Sokoban);

impl Rules for Unreturning {
    type Move = Action;
    type Action = Action;
    type Rejection = <Sokoban as Rules>::Rejection;
    const SEATING: Seating = Seating::Free;

    fn seats(&self) -> Vec<Seat> {
        self.0.seats()
    }

    fn to_move(&self) -> Seat {
        self.0.to_move()
    }

    fn legal_moves(&self, seat: Seat, moves: &mut Vec<Action>) {
        self.0.legal_moves(seat, moves);
    }

    fn play(&mut self, seat: Seat, action: Action) -> Result<Action, Self::Rejection> {
        self.0.play(seat, action)
    }

    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }

    fn identity(&self, word: impl FnMut(u64)) {
        self.0.identity(word);
    }

    fn memory(&self, upcoming: &[&[Action]], word: impl FnMut(u64)) {
        self.0.memory(upcoming, word);
    }
}

/// An ending without its game.
#[derive(Debug, PartialEq)]
struct Finding {
    schedule: Schedule,
    odds: Odds,
    turning_point: Option<TurningPoint>,
}

fn findings<G: Rules<Action = Action>>(start: G, files: &[Vec<Action>]) -> Vec<Finding> {
    let scripts = (0..).zip(files).map(|(id, actions)| Script::new(Seat::new(id), actions.clone()));
    let race = Replay::new(start, scripts.collect(), Order::FreeRace).unwrap();
    let endings = race.explore_in_groups_above(u64::MAX, Budget::new(u64::MAX)).unwrap();
    let finding = |ending: RaceEnding<G>| Finding {
        schedule: ending.witness.schedule().clone(),
        odds: ending.odds,
        turning_point: ending.turning_point,
    };
    endings.into_iter().map(finding).collect()
}

#[test]
fn states_that_are_kept_as_keys_give_what_whole_states_give() {
    let choices = [Action::Left, Action::Down, Action::Up, Action::Right, Action::Undo];
    let mut rng = Rng::new(2);
    let mut compare = |quota: i32, length: usize| {
        let map = format!("{quota}\n#######\n#Aa@.B#\n#.@cb.#\n#.C.@.#\n#######\n");
        let start = Sokoban::parse(&Source::new("room.map", map)).unwrap();
        let mut random_file = || (0..length).map(|_| *rng.pick(&choices).unwrap()).collect();
        let files = [random_file(), random_file(), random_file()];
        let found = findings(start.clone(), &files);
        assert_eq!(found, findings(Unreturning(start), &files), "{quota}, {files:?}");
        found.len()
    };
    for quota in [-1, 0, 1, 2].repeat(8) {
        compare(quota, 4);
    }
    // Files this long give layers that are wide enough for threads.
    let endings = compare(2, 12);
    assert!(endings > 100, "{endings}");
}
