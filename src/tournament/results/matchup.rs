//! What is kept of the games of one pairing on one setup.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::{DISTINCT_SAMPLE, GameResult, NotableGame};
use crate::game::{Outcome, Progress};
use crate::record::plan::{Pairing, ResolvedPlan};
use crate::statistics::{Encounter, Evidence, SeatedGame};

/// Games that a row keeps of each notable kind.
const NOTABLE_GAMES: usize = 5;
/// Over so many openings, two players who never differ are said to play alike.
const ALIKE_OPENINGS: usize = 30;

/// How a game stands to the others of its run.
#[derive(Clone, Copy)]
pub(super) struct GameKeys {
    /// Equal for equal starts and random first moves.
    pub(super) opening: u64,
    /// Equal for equal starts and moves.
    pub(super) moves: u64,
    /// The game's seed, if the game has chance of its own.
    pub(super) chance: u64,
}

/// The games of one pairing on one setup, from its first player's side.
pub(super) struct Matchup {
    /// Losses, draws or unfinished games, and wins.
    pub(super) results: [u64; 3],
    pub(super) evidence: Evidence,
    /// The games of the encounter that is under way.
    open_encounter: ArrayVec<SeatedGame, 2>,
    pub(super) unfinished: u64,
    pub(super) cut_short: u64,
    pub(super) plies: u64,
    /// By side, as are `lost`.
    pub(super) forfeits: [u64; 2],
    pub(super) lost: [Vec<NotableGame>; 2],
    pub(super) undecided: Vec<NotableGame>,
    pub(super) distinct: u64,
    seen: FxHashSet<u64>,
    /// The first few different pairs, unless the two games of any pair have differed.
    alike_pairs: Option<FxHashSet<u64>>,
    pub(super) progress: Progress,
}

impl Matchup {
    /// It remembers up to `capacity` different encounters.
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            results: [0; 3],
            evidence: Evidence::new(capacity),
            open_encounter: ArrayVec::new(),
            unfinished: 0,
            cut_short: 0,
            plies: 0,
            forfeits: [0; 2],
            lost: Default::default(),
            undecided: Vec::new(),
            distinct: 0,
            seen: FxHashSet::default(),
            alike_pairs: Some(FxHashSet::default()),
            progress: Progress::default(),
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    pub(super) fn is_between_encounters(&self) -> bool {
        self.open_encounter.is_empty()
    }

    pub(super) fn plays_alike(&self) -> bool {
        self.alike_pairs.as_ref().is_some_and(|pairs| pairs.len() == ALIKE_OPENINGS)
    }

    pub(super) fn add(&mut self, game: &GameResult, keys: GameKeys, resolved: &ResolvedPlan) {
        let for_white = match game.outcome {
            Outcome::White | Outcome::Won => 2,
            Outcome::Draw | Outcome::Unfinished => 1,
            Outcome::Black | Outcome::Lost => 0,
        };
        let half_points = if game.slot.is_swapped { 2 - for_white } else { for_white };
        self.results[usize::from(half_points)] += 1;
        self.unfinished += u64::from(game.outcome == Outcome::Unfinished);
        self.plies += u64::from(game.plies);
        if let Some(progress) = game.progress {
            self.progress += progress;
        }
        self.count_if_new(keys.moves);
        self.keep_if_notable(game, half_points, resolved);

        let plan = &resolved.plan;
        // In a game for one, only a win scores.
        let scores = plan.pairing != Pairing::Alone || half_points == 2;
        self.open_encounter.push(SeatedGame {
            seat: game.slot.is_swapped.into(),
            half_points: if scores { half_points } else { 0 },
            moves: keys.moves ^ keys.chance,
        });
        if self.open_encounter.len() as u64 == plan.encounter_games() || plan.only.is_some() {
            self.close_encounter(keys.opening);
        }
    }

    fn close_encounter(&mut self, opening: u64) {
        let games = self.open_encounter.take();
        self.evidence.add(Encounter::new(opening, &games));
        match (&games[..], &mut self.alike_pairs) {
            ([first, second], Some(pairs)) if first.moves == second.moves => {
                if pairs.len() < ALIKE_OPENINGS {
                    pairs.insert(first.moves);
                }
            }
            _ => self.alike_pairs = None,
        }
    }

    fn count_if_new(&mut self, moves: u64) {
        if self.games() > DISTINCT_SAMPLE {
            self.seen = FxHashSet::default();
        } else {
            self.distinct += u64::from(self.seen.insert(moves));
        }
    }

    fn keep_if_notable(&mut self, game: &GameResult, half_points: u8, resolved: &ResolvedPlan) {
        let loser = usize::from(half_points / 2);
        let kept = if half_points == 1 { &mut self.undecided } else { &mut self.lost[loser] };
        // The first forfeits are kept even after the first losses: they point to a fault.
        let is_early_forfeit = game.is_forfeit && self.forfeits[loser] < NOTABLE_GAMES as u64;
        if kept.len() < NOTABLE_GAMES || is_early_forfeit {
            kept.push(NotableGame::of(game, resolved));
        }
        self.forfeits[loser] += u64::from(game.is_forfeit);
    }
}
