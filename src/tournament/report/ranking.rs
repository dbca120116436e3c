//! A rating list, for people and for programs.

use crate::report::figures;
use crate::report::figures::{ELO_DECIMALS, Figure, RATE_DECIMALS};
use crate::report::numbers::{fixed, grouped, percent, signed};
use crate::report::table::{Table, TableBuilder};
use crate::statistics::{Interval, Rating};
use crate::tournament::results::Standing;

const COLUMNS: [&str; 8] =
    ["rank", "player", "elo", "elo_low", "elo_high", "games", "score", "forfeits"];
const BOUND_NOTE: &str =
    "≥, ≤ and ~ mark a bound: a clean sweep is rated as if it had dropped half a point.";

fn fields(standing: &Standing) -> [Figure<'_>; COLUMNS.len()] {
    let elo = |part: fn(Rating) -> f64| Figure::Measure(standing.rating.map(part), ELO_DECIMALS);
    [
        Figure::Count(standing.rank as u64),
        Figure::Text(Some(&standing.player)),
        elo(|rating| rating.elo),
        elo(|rating| rating.interval.low),
        elo(|rating| rating.interval.high),
        Figure::Count(standing.games),
        Figure::Measure(Some(standing.score), RATE_DECIMALS),
        Figure::Count(standing.forfeits),
    ]
}

pub(crate) fn csv(ranking: &[Standing]) -> String {
    figures::csv(COLUMNS, ranking.iter().map(fields))
}

/// What a rating is where its interval has an open end.
#[derive(Clone, Copy)]
struct Bound {
    word: &'static str,
    sign: &'static str,
}

fn bound(rating: Rating) -> Option<Bound> {
    let Interval { low, high } = rating.interval;
    if low.is_finite() && high.is_finite() {
        None
    } else if low.is_finite() {
        Some(Bound { word: "lower", sign: "≥ " })
    } else if high.is_finite() {
        Some(Bound { word: "upper", sign: "≤ " })
    } else {
        Some(Bound { word: "neither", sign: "~ " })
    }
}

/// Such as `+35.2`, or `≥ +510.0` after a clean sweep.
pub(super) fn figure(rating: Rating) -> String {
    format!("{}{}", bound(rating).map_or("", |bound| bound.sign), signed(rating.elo))
}

pub(super) fn interval(rating: Rating) -> String {
    format!("{} to {}", signed(rating.interval.low), signed(rating.interval.high))
}

/// Explains the signs of bounds, if there are any.
pub(crate) fn note(ranking: &[Standing]) -> Option<String> {
    ranking.iter().any(|it| it.rating.and_then(bound).is_some()).then(|| BOUND_NOTE.into())
}

/// As a terminal shows it.
pub(super) fn table(ranking: &[Standing]) -> Table {
    let has_forfeits = ranking.iter().any(|standing| standing.forfeits > 0);
    // Beside places, wins and losses against each of the others would only confuse.
    let has_places = ranking.iter().any(|standing| !standing.places.is_empty());
    TableBuilder::new(ranking)
        .number("rank", |standing| standing.rank.to_string())
        .text("player", |standing| standing.player.clone())
        .number("games", |standing| grouped(standing.games))
        .number("wins", |standing| (!has_places).then(|| grouped(standing.wins)))
        .number("losses", |standing| (!has_places).then(|| grouped(standing.losses)))
        .number("first places", |standing| standing.places.first().copied().map(grouped))
        .number("mean place", |standing| standing.mean_place().map(|place| fixed(place, 2)))
        .number("forfeits", |standing| has_forfeits.then(|| grouped(standing.forfeits)))
        .number("score", |standing| percent(standing.score))
        .number("Elo", |standing| standing.rating.map(figure))
        .text("95% interval", |standing| standing.rating.map(interval))
        .with_note(note(ranking))
}

pub(crate) fn json(ranking: &[Standing]) -> String {
    let has_groups = groups(ranking).count() > 1;
    let line = |standing: &Standing| {
        let bound = standing.rating.and_then(bound).map(|bound| ("bound", bound.word.into()));
        let group = has_groups.then(|| ("group", (standing.group() + 1).into()));
        figures::json(COLUMNS, fields(standing), bound.into_iter().chain(group))
    };
    ranking.iter().map(line).collect()
}

pub(crate) fn groups(ranking: &[Standing]) -> impl Iterator<Item = &[Standing]> {
    ranking.chunk_by(|one, other| one.group() == other.group())
}

/// A table for each group.
pub(crate) fn text(ranking: &[Standing]) -> String {
    let has_groups = groups(ranking).count() > 1;
    let mut paragraphs = Vec::new();
    for (number, group) in (1..).zip(groups(ranking)) {
        let heading = if has_groups { format!("group {number}\n") } else { String::new() };
        paragraphs.push(heading + &table(group).text_lines().join("\n") + "\n");
    }
    paragraphs.join("\n")
}
