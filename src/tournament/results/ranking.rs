//! The players in order of their strength.

use std::num::NonZeroUsize;

use super::{PlayerTotals, Row};
use crate::record::plan::Plan;
use crate::statistics::Rating;
use crate::statistics::rating::{self, Anchor, Meeting};

/// Ratings that differ by less are level.
const LEVEL_ELO: f64 = 1e-6;

/// One player's place in a ranking.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1 within its [group](Rating::group). Players that are level share a rank.
    pub rank: usize,
    /// The player's name.
    pub player: String,
    /// The games that it played.
    pub games: u64,
    /// The games that it won. At a table of three or more, this and the next two count its results
    /// against each of the others.
    pub wins: u64,
    /// Its drawn and unfinished games.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// Points a game, from 0 to 1, as in [`Row::score`].
    pub score: f64,
    /// Fitted to all games of all players. Missing in a game for one.
    pub rating: Option<Rating>,
    /// The games in which it crashed, ran out of time, wrote too much or made an illegal move.
    pub forfeits: u64,
    /// How often it came first, second and so on, at tables of three or more. Players that are level
    /// share the better place.
    pub places: Vec<u64>,
}

/// A tournament's players over all its setups.
pub(super) fn of_tournament(
    plan: &Plan,
    rows: &[Row],
    meetings: &[Meeting],
    totals: &[PlayerTotals],
) -> Vec<Standing> {
    let names = Vec::from_iter(plan.players.iter().map(|player| player.name.as_str()));
    if !meetings.is_empty() {
        return of_league(&names, meetings, totals, None, NonZeroUsize::MIN);
    }
    let alone = names.iter().zip(totals).filter_map(|(&name, totals)| {
        let total = |figure: fn(&Row) -> u64| -> u64 {
            rows.iter().filter(|row| row.player == name).map(figure).sum()
        };
        let wins = total(Row::wins);
        let losses = total(Row::losses);
        let games = total(Row::games);
        let standing = Standing::new(name, [losses, games - wins - losses, wins], totals, None)?;
        Some(Standing { score: wins as f64 / games as f64, ..standing })
    });
    ranked(alone.collect())
}

/// The players who took part in `meetings`, which know them by their place in `names`.
pub(crate) fn of_league(
    names: &[&str],
    meetings: &[Meeting],
    totals: &[PlayerTotals],
    anchor: Option<Anchor>,
    jobs: NonZeroUsize,
) -> Vec<Standing> {
    let mut games = vec![[0; 3]; names.len()];
    for meeting in meetings {
        for (cell, count) in meeting.games.into_iter().enumerate() {
            games[meeting.players[0]][cell] += count;
            games[meeting.players[1]][2 - cell] += count;
        }
    }
    let ratings = rating::fit(names.len(), meetings, anchor, jobs);
    let standing = |at: usize| Standing::new(names[at], games[at], &totals[at], ratings[at]);
    ranked((0..names.len()).filter_map(standing).collect())
}

fn ranked(mut standings: Vec<Standing>) -> Vec<Standing> {
    let merit = |standing: &Standing| {
        standing.rating.map_or(standing.score, |rating| (rating.elo / LEVEL_ELO).round() + 0.0)
    };
    let order =
        |a: &Standing, b: &Standing| a.group().cmp(&b.group()).then(merit(b).total_cmp(&merit(a)));
    standings.sort_by(order);
    for place in 0..standings.len() {
        let own = &standings[place];
        let group_start = standings.partition_point(|other| other.group() < own.group());
        standings[place].rank =
            1 + standings.partition_point(|other| order(other, own).is_lt()) - group_start;
    }
    standings
}

impl Standing {
    fn new(
        player: &str,
        [losses, draws, wins]: [u64; 3],
        totals: &PlayerTotals,
        rating: Option<Rating>,
    ) -> Option<Self> {
        let results = losses + draws + wins;
        if results == 0 {
            return None;
        }
        Some(Self {
            rank: 0,
            player: player.into(),
            games: totals.games,
            wins,
            draws,
            losses,
            score: (wins as f64 + draws as f64 / 2.0) / results as f64,
            rating,
            forfeits: totals.forfeits,
            places: totals.places.clone(),
        })
    }

    /// The mean of its [`places`](Self::places), from 1, if it has any.
    pub fn mean_place(&self) -> Option<f64> {
        let games: u64 = self.places.iter().sum();
        let total: u64 = (1..).zip(&self.places).map(|(place, count)| place * count).sum();
        (games > 0).then(|| total as f64 / games as f64)
    }

    pub(crate) fn group(&self) -> usize {
        self.rating.map_or(0, |rating| rating.group)
    }
}
