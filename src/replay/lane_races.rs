//! Seeded races that are played many at a time, where the game can do that.

use std::ops::Range;

use super::{FileId, Replay, Schedule};
use crate::game::lanes::{LANES, LanePlays, LaneResult, Lanes, Mask};
use crate::game::{Game, Seating};
use crate::support::cpu_features::with_wide_vectors;
use crate::support::rng::Rng;

/// Fewer races than these are quicker one by one, since all lanes take every step.
pub(super) const MIN_LANE_RACES: u64 = LANES as u64 / 4;

/// Stands for the file of a step after a race's end.
const NO_FILE: u16 = u16::MAX;

/// One action file in every race. Its actions are a part of one list of all files' actions.
struct LaneFile {
    actions: Range<u16>,
    /// The place of its next action. The end of its actions stands for its exit.
    next: Lanes,
    is_open: Mask,
}

pub(super) struct LaneRaces {
    plays: Box<dyn LanePlays>,
    /// Each race's draws are keyed from this by its index.
    root: Rng,
    files: Vec<LaneFile>,
    /// The file that acted at each step.
    steps: Vec<Lanes>,
    results: Vec<LaneResult>,
}

impl<G: Game> Replay<G> {
    /// `None` unless it is a race from the start, of a game that has lanes.
    pub(super) fn in_lanes(&self) -> Option<LaneRaces> {
        let is_race = G::SEATING == Seating::Free && self.scripts.len() > 1;
        if !is_race || !self.beginning.is_empty() {
            return None;
        }
        let root = self.order.root_rng()?;
        let mut actions = Vec::new();
        let mut files = Vec::new();
        for script in &self.scripts {
            let first = actions.len() as u16;
            let length = u16::try_from(script.actions().len()).ok()?;
            let end = first.checked_add(length)?;
            actions.extend(script.actions().iter().map(|&action| (script.seat(), action)));
            files.push(LaneFile { actions: first..end, next: Lanes::ZERO, is_open: Lanes::ZERO });
        }
        let plays = self.start().in_lanes(&actions)?;
        Some(LaneRaces { plays, root, files, steps: Vec::new(), results: Vec::new() })
    }
}

impl LaneRaces {
    /// Plays the races from index `first` on, one in each lane.
    pub(super) fn play(&mut self, first: u64) {
        self.plays.restart();
        self.steps.clear();
        for file in &mut self.files {
            file.next = Lanes::all(file.actions.start);
            file.is_open = !Lanes::ZERO;
        }
        with_wide_vectors(
            #[inline(always)]
            || {
                let mut draws: [Rng; LANES] =
                    std::array::from_fn(|lane| self.root.keyed(first.wrapping_add(lane as u64)));
                while self.step(&mut draws) {}
            },
        );
        self.plays.results(&mut self.results);
    }

    /// Takes one step in every race that goes on. False once all are over.
    ///
    /// A mask is −1 in the lanes where it holds, so subtracting it counts up there, and adding it
    /// counts down.
    #[inline(always)]
    fn step(&mut self, draws: &mut [Rng; LANES]) -> bool {
        let goes_on = !self.plays.ended();
        let mut open_files = Lanes::ZERO;
        for file in &mut self.files {
            file.is_open = file.is_open & goes_on;
            open_files = open_files - file.is_open;
        }
        if !open_files.any() {
            return false;
        }
        let mut to_skip = self.draw_below(open_files, draws);
        let mut chosen = Lanes::all(NO_FILE);
        let mut places = Lanes::ZERO;
        let mut acting = Lanes::ZERO;
        for (id, file) in (0..).zip(&mut self.files) {
            let is_chosen = file.is_open & to_skip.is(0);
            let exits = is_chosen & file.next.is(file.actions.end);
            to_skip = to_skip + file.is_open;
            chosen = is_chosen.choose(Lanes::all(id), chosen);
            places = places | (is_chosen & file.next);
            acting = acting | (is_chosen & !exits);
            file.next = file.next - is_chosen;
            file.is_open = file.is_open & !exits;
        }
        self.steps.push(chosen);
        self.plays.play(&places, &acting);
        true
    }

    /// Which of its `open_files` acts in each race, counted from 0.
    #[inline(always)]
    fn draw_below(&self, open_files: Lanes, draws: &mut [Rng; LANES]) -> Lanes {
        // A race with one file left needs no draw, and none that it gets matters.
        let has_several = open_files & !Lanes::all(1);
        if !has_several.any() {
            Lanes::ZERO
        } else if self.files.len() == 2 {
            // A bound that is known here needs no wide multiplication.
            Lanes::from_fn(|lane| draws[lane].below(2) as u16) & open_files.is(2)
        } else {
            Lanes::from_fn(|lane| draws[lane].below(open_files.0[lane].into()) as u16)
        }
    }

    /// One for each lane.
    pub(super) fn results(&self) -> &[LaneResult] {
        &self.results
    }

    /// The file that acted at each step, for every lane.
    pub(super) fn steps(&self) -> LaneSteps<'_> {
        LaneSteps(&self.steps)
    }
}

#[derive(Clone, Copy)]
pub(super) struct LaneSteps<'a>(&'a [Lanes]);

impl LaneSteps<'_> {
    pub(super) fn schedule(self, lane: usize) -> Schedule {
        let files = self.0.iter().map(|step| step.0[lane]).take_while(|&file| file != NO_FILE);
        let mut steps = Vec::with_capacity(self.0.len());
        steps.extend(files.map(|file| FileId::new(file.into())));
        Schedule(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;
    use crate::game::{Notation, Outcome, Rules, StateHash};
    use crate::games::sokoban::{Action, Sokoban};
    use crate::replay::{Order, Script};

    const BOARDS: [&str; 4] = [
        "#######\n#Aa@..#\n#.@bB.#\n#######",
        "######\n#Aa.@#\n#.ab@#\n#B@.C#\n#.c@.#\n######",
        "  ####\n###.@#\n#Cc..#\n#.@zZ#\n######",
        "#####\n#Aa@#\n#####",
    ];
    const ACTIONS: [Action; 6] =
        [Action::Left, Action::Down, Action::Up, Action::Right, Action::Right, Action::Undo];

    fn random_race(rng: &mut Rng) -> Replay<Sokoban> {
        let quota = rng.pick(&[-1, 0, 1, 2, 70_000]).unwrap();
        let board = rng.pick(&BOARDS).unwrap();
        let start =
            Sokoban::parse(&Source::new("race.map", format!("{quota}\n{board}\n"))).unwrap();
        let scripts = (0..2 + rng.below(3)).map(|_| {
            let seat = *rng.pick(&start.seats()).unwrap();
            Script::new(seat, (0..rng.below(14)).map(|_| *rng.pick(&ACTIONS).unwrap()).collect())
        });
        let scripts = scripts.collect();
        Replay::new(start, scripts, Order::Seeded(rng.next_u64())).unwrap()
    }

    #[test]
    fn every_lane_plays_the_game_that_its_index_plays_alone() {
        let mut rng = Rng::new(1);
        let mut compared = 0;
        let mut won = 0;
        for _ in 0..300 {
            let race = random_race(&mut rng);
            let Some(mut lanes) = race.in_lanes() else { continue };
            for first in [0, 1_000] {
                lanes.play(first);
                for (lane, &result) in lanes.results().iter().enumerate() {
                    let alone = race.play(first + lane as u64);
                    let ending = alone.ending();
                    let hash = StateHash::of(alone.game());
                    let expected = LaneResult { ending, rejected: alone.rejected() as u16, hash };
                    assert_eq!(result, expected, "{race:?}");
                    assert_eq!(&lanes.steps().schedule(lane), alone.schedule(), "{race:?}");
                    compared += 1;
                    won += usize::from(ending.outcome() == Outcome::Won);
                }
            }
        }
        assert!(compared > 30_000 && (1_000..compared / 2).contains(&won), "{won} of {compared}");
    }

    #[test]
    fn a_race_with_a_beginning_or_in_turn_has_no_lanes() {
        let mut race = random_race(&mut Rng::new(0));
        assert!(race.in_lanes().is_some());
        assert!(race.clone().beginning_with("B".parse().unwrap()).unwrap().in_lanes().is_none());
        race.order = Order::RoundRobin;
        assert!(race.in_lanes().is_none());
    }
}
