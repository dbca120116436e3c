//! Every way that a race can end.
//!
//! The race is played one step at a time for all schedules at once. Schedules that have brought
//! every file equally far and left the same state have the same future, so they are merged and
//! only counted.

use num_bigint::BigUint;
use num_rational::Ratio;
use rustc_hash::FxHashMap;

use super::{FileId, Picker, Played, Replay};
use crate::game::Rules;
use crate::limits::{ACTION_FILES, EXPLORE_BYTES};

/// The budget of states when none is given: a few seconds' work.
pub(crate) const DEFAULT_MAX_STATES: u64 = 5_000_000;

/// One way that a race can end.
#[derive(Clone, Debug)]
pub struct RaceEnding<G: Rules> {
    witness: Played<G>,
    schedules: BigUint,
    probability: Ratio<BigUint>,
}

impl<G: Rules> RaceEnding<G> {
    /// A game that ends so.
    pub fn witness(&self) -> &Played<G> {
        &self.witness
    }

    /// How many schedules end so.
    pub fn schedules(&self) -> &BigUint {
        &self.schedules
    }

    /// Its probability when each step picks uniformly among the unfinished files.
    pub fn probability(&self) -> &Ratio<BigUint> {
        &self.probability
    }
}

/// A race that was too large to explore whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooManyStates {
    /// It has more states than the budget.
    #[error("the race has more than {0} states, so it was not explored to its end")]
    Budget(u64),
    /// Its states need too much memory.
    #[error("the race's states need more than {} GiB, so it was not explored to its end", EXPLORE_BYTES >> 30)]
    Memory,
}

impl<G: Rules> Replay<G> {
    /// Every distinct ending of a free race of these files, the likeliest first. The replay's
    /// own order plays no part.
    ///
    /// # Errors
    /// If that takes more than `max_states` states. A part is never given as the whole.
    pub fn explore(&self, max_states: u64) -> Result<Vec<RaceEnding<G>>, TooManyStates> {
        let mut explorer = Explorer::new(self, max_states);
        let one = Share { schedules: 1u8.into(), weight: 1u8.into() };
        explorer.arrive(&one, 1)?;
        while !explorer.layer.is_empty() {
            explorer.advance()?;
        }
        Ok(explorer.into_endings())
    }
}

/// The schedules that lead somewhere.
#[derive(Clone)]
struct Share {
    schedules: BigUint,
    /// Their probability, times `base` to the power of the steps taken: a whole number.
    weight: BigUint,
}

impl Share {
    const NONE: Self = Self { schedules: BigUint::ZERO, weight: BigUint::ZERO };

    fn add(&mut self, other: &Self, factor: u64) {
        self.schedules += &other.schedules;
        match factor {
            1 => self.weight += &other.weight,
            _ => self.weight += &other.weight * factor,
        }
    }
}

struct Node<G: Rules> {
    played: Played<G>,
    /// How many inputs each file has given.
    done: Vec<usize>,
    share: Share,
}

struct Found<G: Rules> {
    witness: Played<G>,
    share: Share,
    /// The power of `base` by which the share's weight is scaled.
    steps: u32,
}

struct Explorer<'a, G: Rules> {
    replay: &'a Replay<G>,
    /// A multiple of every number of candidates that a step can have.
    base: u64,
    steps: u32,
    max_states: u64,
    states: u64,
    /// The state being looked at. It is copied only if it is new.
    played: Played<G>,
    done: Vec<usize>,
    key: Vec<u64>,
    layer: Vec<Node<G>>,
    layer_places: FxHashMap<Box<[u64]>, usize>,
    layer_bytes: usize,
    found: Vec<Found<G>>,
    found_places: FxHashMap<Box<[u64]>, usize>,
    found_bytes: usize,
}

impl<'a, G: Rules> Explorer<'a, G> {
    fn new(replay: &'a Replay<G>, max_states: u64) -> Self {
        let files = replay.scripts.len();
        let least_multiple = |base: u64, count: u64| base * Ratio::new(base, count).denom();
        Self {
            replay,
            base: (1..=files as u64).fold(1, least_multiple),
            steps: 0,
            max_states,
            states: 0,
            played: replay.unplayed.clone(),
            done: vec![0; files],
            key: Vec::new(),
            layer: Vec::new(),
            layer_places: FxHashMap::default(),
            layer_bytes: 0,
            found: Vec::new(),
            found_places: FxHashMap::default(),
            found_bytes: 0,
        }
    }

    /// Takes every possible step from every state of the current layer.
    fn advance(&mut self) -> Result<(), TooManyStates> {
        self.layer_places.clear();
        (self.layer_bytes, self.steps) = (0, self.steps + 1);
        for node in std::mem::take(&mut self.layer) {
            let candidates = node.played.candidates();
            for file in candidates.iter() {
                self.step_from(&node, file);
                self.arrive(&node.share, self.base / candidates.len() as u64)?;
            }
        }
        Ok(())
    }

    fn step_from(&mut self, node: &Node<G>, file: FileId) {
        self.played.reset_to(&node.played);
        self.done.clone_from(&node.done);
        let done = &mut self.done[file.index()];
        self.played.step(file, self.replay.scripts[file.index()].input(*done));
        *done += 1;
    }

    /// Files the state being looked at, which the schedules of `share` have just reached.
    fn arrive(&mut self, share: &Share, factor: u64) -> Result<(), TooManyStates> {
        if self.played.may_race() {
            self.merge(share, factor);
        } else {
            self.finish(share, factor);
        }
        if self.states > self.max_states {
            Err(TooManyStates::Budget(self.max_states))
        } else if self.layer_bytes * 2 + self.found_bytes > EXPLORE_BYTES {
            Err(TooManyStates::Memory)
        } else {
            Ok(())
        }
    }

    fn merge(&mut self, share: &Share, factor: u64) {
        let mut upcoming: [&[G::Action]; ACTION_FILES] = [&[]; ACTION_FILES];
        for ((rest, script), &done) in upcoming.iter_mut().zip(&self.replay.scripts).zip(&self.done)
        {
            *rest = script.actions().get(done..).unwrap_or_default();
        }
        self.key.clear();
        self.key.extend(self.done.iter().map(|&done| done as u64));
        self.played.game().identity(|word| self.key.push(word));
        self.key.push(self.key.len() as u64);
        self.played.game().memory(&upcoming[..self.done.len()], |word| self.key.push(word));
        let place = self.layer_places.get(&self.key[..]).copied().unwrap_or_else(|| {
            self.states += 1;
            self.layer_bytes += self.bytes(share);
            self.layer_places.insert(self.key[..].into(), self.layer.len());
            self.layer.push(Node {
                played: self.played.clone(),
                done: self.done.clone(),
                share: Share::NONE,
            });
            self.layer.len() - 1
        });
        self.layer[place].share.add(share, factor);
    }

    /// Only one schedule is left from here, so it is simply played.
    fn finish(&mut self, share: &Share, factor: u64) {
        self.replay.play_on(&mut self.played, Picker::InTurn, &mut self.done);
        self.key.clear();
        self.key.push(self.played.ending().outcome() as u64);
        self.played.game().identity(|word| self.key.push(word));
        let place = self.found_places.get(&self.key[..]).copied().unwrap_or_else(|| {
            self.states += 1;
            self.found_bytes += self.bytes(share);
            self.found_places.insert(self.key[..].into(), self.found.len());
            self.found.push(Found {
                witness: self.played.clone(),
                share: Share::NONE,
                steps: self.steps,
            });
            self.found.len() - 1
        });
        let found = &mut self.found[place];
        if found.steps < self.steps {
            found.share.weight *= BigUint::from(self.base).pow(self.steps - found.steps);
            found.steps = self.steps;
        }
        found.share.add(share, factor);
    }

    /// About how much memory it takes to keep the state being looked at.
    fn bytes(&self, share: &Share) -> usize {
        let numbers = (share.schedules.bits() + share.weight.bits()) as usize / 8;
        size_of::<Node<G>>() * 2
            + size_of_val(&self.key[..]) * 2
            + self.played.schedule().len()
            + numbers
    }

    fn into_endings(self) -> Vec<RaceEnding<G>> {
        let ending = |Found { witness, share, steps }| RaceEnding {
            witness,
            schedules: share.schedules,
            probability: Ratio::new(share.weight, BigUint::from(self.base).pow(steps)),
        };
        let mut endings: Vec<_> = self.found.into_iter().map(ending).collect();
        let crosswise = |a: &Ratio<BigUint>, b: &Ratio<BigUint>| a.numer() * b.denom();
        endings.sort_by(|a, b| {
            crosswise(&b.probability, &a.probability)
                .cmp(&crosswise(&a.probability, &b.probability))
        });
        endings
    }
}
