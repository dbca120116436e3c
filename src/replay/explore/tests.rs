//! Exploring groups apart against exploring the whole race.

use std::collections::BTreeMap;

use super::*;
use crate::game::{Notation, Outcome, Seat, StateHash};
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
    let (files, shared) = (3 + rng.below(2), rng.below(3) as u8);
    let script = |seat: u8| {
        let length = if seat == 3 || seat == shared { 1 + rng.below(2) } else { 1 + rng.below(4) };
        let actions = (0..length).map(|_| *rng.pick(&choices).unwrap()).collect();
        Script::new(Seat::new(if seat == 3 { shared } else { seat }), actions)
    };
    Replay::new(start, (0..files as u8).map(script).collect(), Order::FreeRace).unwrap()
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

#[test]
fn groups_apart_give_the_odds_and_the_switches_of_the_whole() {
    let (mut rng, mut mixed) = (Rng::new(1), 0);
    for round in 0..400 {
        let beginning: Schedule = (0..round % 3 / 2).map(|_| FileId::new(rng.below(3))).collect();
        let race = random_race(&mut rng).beginning_with(beginning.clone()).unwrap();
        let [apart, whole] = [0, u64::MAX].map(|small| {
            race.explore_in_groups_above(small, super::Budget::new(u64::MAX)).unwrap()
        });
        let odds = |ending: &RaceEnding<Sokoban>| ending.odds.clone();
        assert_eq!(apart.len(), whole.len(), "{race:?}");
        assert_eq!(by_ending(&apart, odds), by_ending(&whole, odds), "{race:?}");
        if beginning.is_empty() {
            let switches = |ending: &RaceEnding<Sokoban>| ending.witness().schedule().switches();
            assert_eq!(by_ending(&apart, switches), by_ending(&whole, switches), "{race:?}");
        }
        for ending in apart.iter().filter(|_| apart.len() > 1) {
            let point = ending.turning_point().unwrap();
            let other = key(apart[point.other_ending()].witness());
            assert_eq!(key(&race.play_from(point.schedule().steps())), key(ending.witness()));
            assert_eq!(key(&race.play_from(point.swapped().steps())), other);
            assert_ne!(other, key(ending.witness()));
        }
        let outcomes = by_ending(&whole, |_| ()).into_keys().map(|(outcome, _)| outcome);
        mixed += usize::from(outcomes.collect::<std::collections::BTreeSet<_>>().len() > 1);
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

    fn ending(&self) -> Option<crate::game::Ending> {
        self.0.ending()
    }

    fn identity(&self, word: impl FnMut(u64)) {
        self.0.identity(word);
    }

    fn memory(&self, upcoming: &[&[Action]], word: impl FnMut(u64)) {
        self.0.memory(upcoming, word);
    }
}

fn findings<G: Rules<Action = Action>>(
    start: G,
    files: &[Vec<Action>],
) -> Vec<(Schedule, Odds, Option<TurningPoint>)> {
    let scripts = (0..).zip(files).map(|(id, actions)| Script::new(Seat::new(id), actions.clone()));
    let race = Replay::new(start, scripts.collect(), Order::FreeRace).unwrap();
    let endings = race.explore_in_groups_above(u64::MAX, Budget::new(u64::MAX)).unwrap();
    Vec::from_iter(
        endings.into_iter().map(|it| (it.witness.schedule().clone(), it.odds, it.turning_point)),
    )
}

#[test]
fn states_that_are_kept_as_keys_give_what_whole_states_give() {
    let choices = [Action::Left, Action::Down, Action::Up, Action::Right, Action::Undo];
    let (mut rng, mut most_endings) = (Rng::new(2), 0);
    // The longest files give layers that are wide enough for threads.
    for (quota, length) in
        [-1, 0, 1, 2].repeat(8).into_iter().map(|quota| (quota, 4)).chain([(2, 12)])
    {
        let map = format!("{quota}\n#######\n#Aa@.B#\n#.@cb.#\n#.C.@.#\n#######\n");
        let start = Sokoban::parse(&Source::new("room.map", map)).unwrap();
        let files =
            [(); 3].map(|()| Vec::from_iter((0..length).map(|_| *rng.pick(&choices).unwrap())));
        let found = findings(start.clone(), &files);
        assert_eq!(found, findings(Unreturning(start), &files), "{quota}, {files:?}");
        most_endings = most_endings.max(found.len());
    }
    assert!(most_endings > 100, "{most_endings}");
}
