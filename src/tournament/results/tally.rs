//! The one fold over games, in the plan's order, that a run, a resume and a merge all make.

#[cfg(test)]
mod tests;

use std::mem;
use std::sync::Arc;

use super::matchup::{GameKeys, Matchup};
use super::{
    EndingCount, GameHabits, GameResult, Lengths, NotableGame, PlayerTotals, Row, SprtProgress,
};
use crate::game::{Digest, Ending, Outcome};
use crate::record::plan::{Pairing, Plan, ResolvedPlan, Setup, Share, Sides};
use crate::statistics::Elo;
use crate::statistics::rating::Meeting;
use crate::support::limits::{
    COUNTED_ENDINGS, REMEMBERED_ENCOUNTERS, REMEMBERED_ENCOUNTERS_OF_ROW, REPORT_LOST_GAMES,
};

/// An SPRT gives up after so many repeats in a row, once it has been through all its starts.
const REPEATS_BEFORE_GIVING_UP: u64 = 200;

/// Games that a row keeps of each notable kind, at least.
const NOTABLE_GAMES: usize = 5;
/// Games of each notable kind that all rows keep together, unless the rows are very many.
const NOTABLE_GAMES_OF_RUN: usize = 20_000;

const OTHER_ENDINGS: &str = "other";

pub(crate) struct Tally<'a> {
    pub(crate) resolved: &'a ResolvedPlan,
    habits: GameHabits,
    pub(crate) games: u64,
    matchups: Vec<Matchup>,
    /// By the players' places in the plan.
    pub(super) players: Vec<PlayerTotals>,
    pub(super) endings: Vec<EndingCount>,
    pub(super) lengths: Lengths,
    pub(crate) sprt: Option<SprtProgress>,
    pub(super) only_game: Option<NotableGame>,
    /// Equal for starts with equal text, wherever they stand in a book.
    start_digests: Vec<Digest>,
}

impl<'a> Tally<'a> {
    /// Only a run that `has_report` needs more than its first few notable games.
    pub(crate) fn new(resolved: &'a ResolvedPlan, habits: GameHabits, has_report: bool) -> Self {
        let digest = |text: &str| {
            let mut digest = Digest::new();
            digest.bytes(text.as_bytes());
            digest
        };
        let plan = &resolved.plan;
        let capacity =
            REMEMBERED_ENCOUNTERS_OF_ROW.min(REMEMBERED_ENCOUNTERS / resolved.matchups());
        let most = if has_report { REPORT_LOST_GAMES } else { NOTABLE_GAMES };
        let room = (NOTABLE_GAMES_OF_RUN / resolved.matchups()).clamp(NOTABLE_GAMES, most);
        Self {
            resolved,
            habits,
            games: 0,
            matchups: (0..resolved.matchups()).map(|_| Matchup::new(capacity, room)).collect(),
            players: vec![PlayerTotals::default(); plan.players.len()],
            endings: Vec::new(),
            lengths: Lengths::default(),
            sprt: if plan.share() == Share::Whole {
                plan.gates.sprt.map(SprtProgress::new)
            } else {
                None
            },
            only_game: None,
            start_digests: resolved.header.starts.iter().map(|start| digest(&start.text)).collect(),
        }
    }

    /// Whether an SPRT has ended the run, with a decision or for want of new games.
    pub(crate) fn has_stopped(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some() || sprt.has_given_up)
    }

    /// The first player's losses, draws and wins, if there is just one pairing and setup.
    pub(crate) fn standing(&self) -> Option<[u64; 3]> {
        match &self.matchups[..] {
            [only] => Some(only.results),
            _ => None,
        }
    }

    /// The first player's lead, if there is just one pairing and setup.
    pub(crate) fn lead(&self) -> Option<Elo> {
        match &self.matchups[..] {
            [only] if self.resolved.plan.pairing != Pairing::Alone => {
                Elo::of(&only.evidence.sample())
            }
            _ => None,
        }
    }

    pub(crate) fn add(&mut self, game: &GameResult) {
        let plan = &self.resolved.plan;
        self.games += 1;
        self.lengths.add(game.plies);
        self.count_ending(game);
        if plan.only.is_some() {
            self.only_game = Some(NotableGame::of(game, self.resolved));
        }
        let keys = self.keys(game);
        self.resolved.for_each_pairing(&game.slot, |pairing| {
            self.matchups[pairing.matchup].add(game, pairing.seats, keys, self.resolved);
        });
        for (seat, &player) in game.slot.players.iter().enumerate() {
            self.players[player].add(&game.ranks, seat, game.has_forfeited(seat));
        }
        if let Some(sprt) = &mut self.sprt
            && let [matchup] = &self.matchups[..]
            && matchup.is_between_encounters()
        {
            sprt.advance(self.games, &matchup.evidence.sample());
            let later_rounds = (self.games / plan.encounter_games()).saturating_sub(plan.starts());
            sprt.has_given_up =
                matchup.evidence.repeats_in_a_row().min(later_rounds) >= REPEATS_BEFORE_GIVING_UP;
        }
    }

    fn keys(&self, game: &GameResult) -> GameKeys {
        let after_start = |fingerprint: u64| {
            let mut digest = self.start_digests[game.slot.start];
            digest.word(fingerprint);
            u64::from(digest.finish())
        };
        GameKeys {
            opening: after_start(game.opening_fingerprint),
            moves: after_start(game.fingerprint ^ u64::from(game.hash)),
            chance: self.habits.chance(game.slot.seed),
            shows_only_results: self.habits.shows_only_results,
            is_cut_short: self.is_cut_short(game),
        }
    }

    /// Whether a game got its half point only because the run did not let it be played out.
    fn is_cut_short(&self, game: &GameResult) -> bool {
        let is_at_limit = game.reason.as_deref() == Ending::ply_limit(game.outcome).reason();
        game.outcome == Outcome::Unfinished
            || is_at_limit && game.plies < self.habits.usual_max_plies
    }

    fn count_ending(&mut self, game: &GameResult) {
        let place_of = |reason: Option<&str>| {
            let is_same =
                |own: &EndingCount| own.outcome == game.outcome && own.reason.as_deref() == reason;
            self.endings.iter().position(is_same)
        };
        let mut reason = game.reason.as_deref();
        let mut place = place_of(reason);
        // A referee may give every game a reason of its own.
        if place.is_none() && self.endings.len() >= COUNTED_ENDINGS {
            reason = Some(OTHER_ENDINGS);
            place = place_of(reason);
        }
        match place {
            Some(place) => self.endings[place].games += 1,
            None => self.endings.push(EndingCount {
                outcome: game.outcome,
                reason: reason.map(Into::into),
                games: 1,
            }),
        }
    }

    /// What each pairing on each setup adds to the ratings.
    pub(super) fn meetings(&self) -> Vec<Meeting<'_>> {
        let matchups = self.matchups.iter().zip(self.resolved.pairings.iter().cycle());
        let meetings = matchups.filter_map(|(matchup, sides)| {
            let players = [sides.first, sides.second?];
            Some(Meeting { players, games: matchup.results, evidence: &matchup.evidence })
        });
        meetings.collect()
    }

    /// A row for each side of each pairing, setup by setup. The notable games move into them.
    pub(super) fn take_rows(&mut self) -> Vec<Row> {
        let ResolvedPlan { plan, pairings, .. } = self.resolved;
        let mut rows = Vec::new();
        for (setup, matchups) in plan.setups.iter().zip(self.matchups.chunks_mut(pairings.len())) {
            for (&sides, matchup) in pairings.iter().zip(matchups) {
                if matchup.games() == 0 && (plan.only.is_some() || plan.seats.is_some()) {
                    continue;
                }
                let first = Self::first_row(plan, rows.len(), setup, sides, matchup);
                let second = first.of_opponent();
                rows.push(first);
                rows.extend(second);
            }
        }
        rows
    }

    fn first_row(
        plan: &Plan,
        place: usize,
        setup: &Setup,
        sides: Sides,
        matchup: &mut Matchup,
    ) -> Row {
        let name = |player: usize| plan.players[player].name.clone();
        let [losses, level, wins] = matchup.results;
        let [lost, won] = mem::take(&mut matchup.lost).map(Arc::new);
        let sample = matchup.evidence.sample();
        Row {
            place,
            setup: setup.clone(),
            player: name(sides.first),
            opponent: sides.second.map(name),
            is_first: true,
            wins,
            draws: level - matchup.unfinished,
            losses,
            unfinished: matchup.unfinished,
            cut_short: matchup.cut_short,
            forfeits: matchup.forfeits[0],
            opponents_forfeits: matchup.forfeits[1],
            plies: matchup.plies,
            distinct: matchup.distinct,
            plays_alike: matchup.plays_alike(),
            progress: Some(matchup.progress).filter(|progress| progress.total > 0),
            encounter_games: plan.encounter_games() as u8,
            elo: sides.second.and_then(|_| Elo::of(&sample)),
            sample,
            won,
            lost,
            undecided: Arc::new(mem::take(&mut matchup.undecided)),
        }
    }
}
