//! The one fold over games, in the plan's order, that a run, a resume and a merge all make.

use rustc_hash::FxHashSet;

use super::samples::{Encounter, Repeats, Samples};
use super::{DISTINCT_SAMPLE, EndingCount, GameResult, Lengths, NotableGame, Row, SprtProgress};
use crate::game::{Digest, Outcome, Progress};
use crate::limits::REMEMBERED_ENCOUNTERS;
use crate::plan::{ResolvedPlan, Share, Sides};
use crate::statistics::rating::Meeting;

/// Games that a row keeps of each notable kind.
const NOTABLE_GAMES: usize = 5;
/// Over so many openings, two players who never differ are taken to play alike.
const ALIKE_OPENINGS: usize = 30;
/// An SPRT gives up after so many repeats in a row, once it has been through all its starts.
const REPEATS_BEFORE_GIVING_UP: u64 = 200;

pub(crate) struct Tally<'a> {
    pub(crate) resolved: &'a ResolvedPlan,
    pub(crate) games: u64,
    pub(crate) matchups: Vec<Matchup>,
    pub(crate) endings: Vec<EndingCount>,
    pub(crate) lengths: Lengths,
    pub(crate) sprt: Option<SprtProgress>,
    pub(crate) only_game: Option<NotableGame>,
    /// Equal for starts with equal text, wherever they stand in a book.
    start_digests: Vec<Digest>,
}

/// The games of one pairing on one setup, from its first player's side.
pub(crate) struct Matchup {
    /// Losses, draws or unfinished games, and wins.
    pub(crate) results: [u64; 3],
    samples: Samples,
    /// The half points and the digest of a pair's first game, until its second comes.
    open_pair: Option<(usize, u64)>,
    unfinished: u64,
    plies: u64,
    /// By side, as are `lost`.
    forfeits: [u64; 2],
    lost: [Vec<NotableGame>; 2],
    undecided: Vec<NotableGame>,
    distinct: u64,
    seen: FxHashSet<u64>,
    /// The first few distinct pairs, unless the two games of any pair have differed.
    alike_pairs: Option<FxHashSet<u64>>,
    progress: Progress,
}

impl<'a> Tally<'a> {
    /// `has_chance` says whether the game itself draws on the seed.
    pub(crate) fn new(resolved: &'a ResolvedPlan, has_chance: bool) -> Self {
        let digest = |text: &str| {
            let mut digest = Digest::new();
            digest.bytes(text.as_bytes());
            digest
        };
        let (plan, capacity) = (&resolved.plan, REMEMBERED_ENCOUNTERS / resolved.matchups());
        let matchup = |&Sides { first, second }: &Sides| {
            let players = [Some(first), second].map(|place| place.map(|it| &plan.players[it]));
            Matchup::new(Samples::new(Repeats::between(players, has_chance), capacity))
        };
        Self {
            resolved,
            games: 0,
            matchups: plan.setups.iter().flat_map(|_| &resolved.pairings).map(matchup).collect(),
            endings: Vec::new(),
            lengths: Lengths::default(),
            sprt: plan.gates.sprt.filter(|_| plan.share() == Share::Whole).map(SprtProgress::new),
            only_game: None,
            start_digests: resolved.header.starts.iter().map(|start| digest(&start.text)).collect(),
        }
    }

    /// Whether an SPRT has ended the run, with a decision or for want of new games.
    pub(crate) fn has_stopped(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.accepted.is_some() || sprt.has_given_up)
    }

    pub(crate) fn add(&mut self, game: &GameResult) {
        let (slot, plan) = (&game.slot, &self.resolved.plan);
        self.games += 1;
        self.lengths.add(game.plies);
        self.count_ending(game);
        if plan.only.is_some() {
            self.only_game = Some(notable(game, self.resolved));
        }
        let matchup = &mut self.matchups[slot.matchup];
        matchup.add(game, self.start_digests[slot.start], self.resolved);
        if let Some(sprt) = &mut self.sprt
            && matchup.open_pair.is_none()
        {
            sprt.advance(self.games, &matchup.samples.counted().counts(plan.swap));
            sprt.has_given_up = matchup.samples.repeats_in_a_row() >= REPEATS_BEFORE_GIVING_UP
                && self.games / plan.encounter_games() >= plan.starts();
        }
    }

    fn count_ending(&mut self, game: &GameResult) {
        let (outcome, reason) = (game.outcome, game.reason.as_deref());
        let is_same =
            |own: &&mut EndingCount| (own.outcome, own.reason.as_deref()) == (outcome, reason);
        match self.endings.iter_mut().find(is_same) {
            Some(ending) => ending.games += 1,
            None => {
                self.endings.push(EndingCount { outcome, reason: reason.map(Into::into), games: 1 })
            }
        }
    }

    /// What each pairing on each setup adds to the ratings.
    pub(crate) fn meetings(&self) -> Vec<Meeting> {
        let matchups = self.matchups.iter().zip(self.resolved.pairings.iter().cycle());
        matchups
            .filter_map(|(matchup, sides)| {
                Some(matchup.samples.meeting([sides.first, sides.second?], matchup.results))
            })
            .collect()
    }

    /// A row for each side of each pairing, setup by setup.
    pub(crate) fn rows(&self) -> Vec<Row> {
        let ResolvedPlan { plan, pairings, .. } = self.resolved;
        let places =
            plan.setups.iter().flat_map(|setup| pairings.iter().map(move |sides| (setup, sides)));
        let mut rows = Vec::new();
        for (matchup, (setup, &Sides { first, second })) in self.matchups.iter().zip(places) {
            let games: u64 = matchup.results.iter().sum();
            if games == 0 && plan.only.is_some() {
                continue;
            }
            let samples = matchup.samples.counted();
            let place = rows.len();
            let row = |side: usize, player: usize, opponent: Option<usize>, counts| Row {
                place: place + side,
                setup: setup.clone(),
                player: plan.players[player].name.clone(),
                opponent: opponent.map(|opponent| plan.players[opponent].name.clone()),
                is_first: side == 0,
                wins: matchup.results[2 - 2 * side],
                draws: matchup.results[1] - matchup.unfinished,
                losses: matchup.results[2 * side],
                unfinished: matchup.unfinished,
                forfeits: matchup.forfeits[side],
                plies: matchup.plies,
                distinct: matchup.distinct,
                plays_alike: matchup
                    .alike_pairs
                    .as_ref()
                    .is_some_and(|it| it.len() == ALIKE_OPENINGS),
                progress: Some(matchup.progress).filter(|progress| progress.total > 0),
                is_repetitive: opponent.is_some()
                    && matchup.samples.ignores_repeats()
                    && matchup.distinct * 10 < games.min(DISTINCT_SAMPLE),
                sampled_games: samples.games.iter().sum(),
                sampled_wins: samples.games[2 - 2 * side],
                repeated_games: match matchup.samples.ignores_repeats() {
                    true => games - samples.games.iter().sum::<u64>() - matchup.open_games(),
                    false => 0,
                },
                counts,
                won: matchup.lost[1 - side].clone(),
                lost: matchup.lost[side].clone(),
                undecided: matchup.undecided.clone(),
            };
            let counts = samples.counts(plan.swap);
            rows.push(row(0, first, second, counts));
            rows.extend(second.map(|second| row(1, second, Some(first), counts.reversed())));
        }
        rows
    }
}

impl Matchup {
    fn new(samples: Samples) -> Self {
        let (results, forfeits, lost, undecided, seen) = Default::default();
        let (open_pair, unfinished, plies, distinct) = Default::default();
        Self {
            results,
            samples,
            open_pair,
            unfinished,
            plies,
            forfeits,
            lost,
            undecided,
            distinct,
            seen,
            alike_pairs: Some(FxHashSet::default()),
            progress: Progress::default(),
        }
    }

    fn open_games(&self) -> u64 {
        self.open_pair.is_some().into()
    }

    fn add(&mut self, game: &GameResult, start: Digest, resolved: &ResolvedPlan) {
        let for_white = match game.outcome {
            Outcome::White | Outcome::Won => 2,
            Outcome::Draw | Outcome::Unfinished => 1,
            Outcome::Black | Outcome::Lost => 0,
        };
        let half_points = if game.slot.is_swapped { 2 - for_white } else { for_white };
        self.results[half_points] += 1;
        self.unfinished += u64::from(game.outcome == Outcome::Unfinished);
        self.plies += u64::from(game.plies);
        game.progress.inspect(|&progress| self.progress += progress);

        let digest = |words: &[u64]| {
            let mut digest = start;
            words.iter().for_each(|&word| digest.word(word));
            u64::from(digest.finish())
        };
        let moves = digest(&[game.hash.into(), game.fingerprint]);
        self.count_if_new(moves);
        let plan = &resolved.plan;
        if plan.swap && !game.slot.is_swapped && plan.only.is_none() {
            self.open_pair = Some((half_points, moves));
        } else {
            let (first_points, first_moves) = self.open_pair.take().unzip();
            self.alike_pairs.take_if(|_| first_moves != Some(moves));
            if let Some(pairs) = self.alike_pairs.as_mut().filter(|it| it.len() < ALIKE_OPENINGS) {
                pairs.insert(moves);
            }
            self.samples.add(&Encounter {
                half_points: [first_points, Some(half_points)],
                opening: digest(&[game.opening_fingerprint]),
                moves: digest(&[first_moves.unwrap_or(0), moves]),
            });
        }

        let loser = half_points / 2;
        let kept = if half_points == 1 { &mut self.undecided } else { &mut self.lost[loser] };
        // The first forfeits are kept even after the first losses: they point to a fault.
        if kept.len() < NOTABLE_GAMES
            || game.is_forfeit && self.forfeits[loser] < NOTABLE_GAMES as u64
        {
            kept.push(notable(game, resolved));
        }
        self.forfeits[loser] += u64::from(game.is_forfeit);
    }

    fn count_if_new(&mut self, digest: u64) {
        if self.results.iter().sum::<u64>() > DISTINCT_SAMPLE {
            self.seen = FxHashSet::default();
        } else {
            self.distinct += u64::from(self.seen.insert(digest));
        }
    }
}

fn notable(game: &GameResult, resolved: &ResolvedPlan) -> NotableGame {
    let (white, black) = resolved.names(&game.slot);
    NotableGame {
        index: game.slot.index,
        start: resolved.header.starts[game.slot.start].name.clone(),
        white: white.into(),
        black: black.map(Into::into),
        outcome: game.outcome,
        reason: game.reason.as_deref().map(Into::into),
        is_forfeit: game.is_forfeit,
        plies: game.plies,
    }
}

#[cfg(test)]
mod tests;
