//! What is kept of the games of one pairing on one setup.

use rustc_hash::FxHashSet;

use super::{DISTINCT_SAMPLE, GameResult, NotableGame};
use crate::game::{BySeat, Outcome, Progress, half_points};
use crate::record::plan::{Pairing, ResolvedPlan};
use crate::statistics::{Encounter, Evidence, SeatedGame};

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
    /// Whether these keys cannot tell it from a repeat, since neither moves nor seed are known.
    pub(super) shows_only_results: bool,
    /// Whether it got no result only because the run did not let it be played out.
    pub(super) is_cut_short: bool,
}

/// The games of one pairing on one setup, from its first player's side.
pub(super) struct Matchup {
    /// Losses, draws or unfinished games, and wins.
    pub(super) results: [u64; 3],
    pub(super) evidence: Evidence,
    /// The games of the encounter that is under way.
    open_encounter: BySeat<SeatedGame>,
    pub(super) unfinished: u64,
    pub(super) cut_short: u64,
    pub(super) plies: u64,
    /// By side, as are `lost`.
    pub(super) forfeits: [u64; 2],
    pub(super) lost: [Vec<NotableGame>; 2],
    pub(super) undecided: Vec<NotableGame>,
    /// How many it keeps of each of those.
    room: usize,
    pub(super) distinct: u64,
    seen: FxHashSet<u64>,
    /// The first few different pairs, unless the two games of any pair have differed.
    alike_pairs: Option<FxHashSet<u64>>,
    pub(super) progress: Progress,
}

impl Matchup {
    /// It remembers up to `capacity` different encounters, and has `room` for games of each notable kind.
    pub(super) fn new(capacity: usize, room: usize) -> Self {
        Self {
            results: [0; 3],
            evidence: Evidence::new(capacity),
            open_encounter: BySeat::new(),
            unfinished: 0,
            cut_short: 0,
            plies: 0,
            forfeits: [0; 2],
            lost: Default::default(),
            undecided: Vec::new(),
            room,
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

    /// The pairing's first player and its second have these `seats` in the `game`.
    pub(super) fn add(
        &mut self,
        game: &GameResult,
        seats: [usize; 2],
        keys: GameKeys,
        resolved: &ResolvedPlan,
    ) {
        let [own_seat, other_seat] = seats;
        let half_points = half_points(game.ranks[own_seat], game.ranks[other_seat]);
        let has_forfeited = seats.map(|seat| game.has_forfeited(seat));
        self.results[usize::from(half_points)] += 1;
        // At a larger table, a forfeit has decided a pairing even if the others never finish.
        if half_points == 1 || has_forfeited == [false; 2] {
            self.unfinished += u64::from(game.outcome == Outcome::Unfinished);
            self.cut_short += u64::from(keys.is_cut_short);
        }
        self.plies += u64::from(game.plies);
        if let Some(progress) = game.progress {
            self.progress += progress;
        }
        self.count_if_new(keys.moves);
        self.keep_if_notable(game, half_points, has_forfeited, resolved);
        for (count, has_forfeited) in self.forfeits.iter_mut().zip(has_forfeited) {
            *count += u64::from(has_forfeited);
        }

        let plan = &resolved.plan;
        // In a game for one, only a win scores.
        let scores = plan.pairing != Pairing::Alone || half_points == 2;
        self.open_encounter.push(SeatedGame {
            seat: own_seat as u8,
            half_points: if scores { half_points } else { 0 },
            moves: keys.moves ^ keys.chance,
        });
        if self.open_encounter.len() as u64 == plan.encounter_games() || plan.only.is_some() {
            self.close_encounter(keys);
        }
    }

    fn close_encounter(&mut self, keys: GameKeys) {
        let games = self.open_encounter.take();
        self.evidence.add(if keys.shows_only_results {
            Encounter::of_bare_results(keys.opening, &games)
        } else {
            Encounter::new(keys.opening, &games)
        });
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

    fn keep_if_notable(
        &mut self,
        game: &GameResult,
        half_points: u8,
        has_forfeited: [bool; 2],
        resolved: &ResolvedPlan,
    ) {
        let loser = usize::from(half_points / 2);
        let kept = if half_points == 1 { &mut self.undecided } else { &mut self.lost[loser] };
        // The first forfeits are kept even after the first losses: they point to a fault.
        let room = self.room;
        let is_early_forfeit = has_forfeited[loser] && self.forfeits[loser] < room as u64;
        if kept.len() < room || is_early_forfeit {
            let is_forfeit = has_forfeited.contains(&true);
            kept.push(NotableGame { is_forfeit, ..NotableGame::of(game, resolved) });
        }
    }
}
