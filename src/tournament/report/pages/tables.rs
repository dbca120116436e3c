//! The tables that the summary and the page share, as plain text.

use std::collections::HashMap;

use super::measure::Measure;
use super::sweep_axes::SweepAxes;
use super::words;
use crate::record::plan::Pairing;
use crate::report::labels::{self, name};
use crate::report::numbers::{fixed, grouped, percent};
use crate::report::table::{Table, TableBuilder};
use crate::support::text::capitalised;
use crate::tournament::report::ranking;
use crate::tournament::results::{Results, Row, Standing};

const RATING_NOTE: &str =
    "A rating is in Elo points above the mean of all players, and is fitted to all games.";
const LEAD_NOTE: &str = "A lead is in Elo points over that row's opponent alone. \
                         A lead of +100 is a score of 64%, and inf means that one side won every game.";

fn first<T>(items: &[T], most: usize) -> TableBuilder<'_, T> {
    TableBuilder::new(&items[..items.len().min(most)])
}

pub(super) fn left_out(shown: usize, all: usize) -> Option<String> {
    labels::part(
        shown,
        all as u64,
        "rows",
        "Those that miss a gate come first, and win_rates.csv has all.",
    )
}

/// At most `most` rows. If some must go, those that miss a gate or have forfeits come first.
pub(super) fn chosen_rows(results: &Results, most: usize) -> Vec<&Row> {
    let mut rows = Vec::from_iter(&results.rows);
    if rows.len() > most {
        rows.sort_by_key(|row| (!results.is_unmet(row), row.forfeits == 0));
        rows.truncate(most);
    }
    rows
}

fn unless_zero(number: u64) -> Option<String> {
    (number > 0).then(|| grouped(number))
}

/// The heading for the games that were neither won nor lost.
pub(super) fn undecided(results: &Results) -> &'static str {
    if results.rows.iter().all(|row| row.unfinished == 0) {
        "Drawn"
    } else if results.rows.iter().all(|row| row.draws == 0) {
        "Unfinished"
    } else {
        "Drawn or unfinished"
    }
}

/// Two players have only a lead, which their ratings would split between them.
pub(super) fn ranking(results: &Results) -> Option<Table> {
    if results.ranking.len() <= 2 {
        return None;
    }
    let mut worth = HashMap::<&str, Worth>::new();
    for row in &results.rows {
        let own = worth.entry(row.player()).or_default();
        own.results += row.games();
        own.effective += row.effective_games();
    }
    let widening = |standing: &Standing| {
        let Worth { results, effective } = worth[standing.player.as_str()];
        let share = effective / results as f64;
        standing.rating.and(labels::widening(standing.games, share * standing.games as f64))
    };
    let note = (results.plan.pairing != Pairing::Alone).then(|| RATING_NOTE.into());
    let table = standings(&results.ranking, undecided(results)).remark("Remark", widening);
    Some(table.with_notes([note, ranking::note(&results.ranking)]))
}

/// A player's results against all others, and how many independent ones they are worth.
#[derive(Clone, Copy, Default)]
struct Worth {
    results: u64,
    effective: f64,
}

/// The columns of a ranking. `undecided` is the heading for games that were neither won nor lost.
pub(crate) fn standings<'a>(
    ranking: &'a [Standing],
    undecided: &str,
) -> TableBuilder<'a, Standing> {
    let has_forfeits = ranking.iter().any(|standing| standing.forfeits > 0);
    // At larger tables, results against each of the others would not add up to the games.
    let has_places = ranking.iter().any(|standing| !standing.places.is_empty());
    let unless_places = |count: u64| (!has_places).then(|| grouped(count));
    TableBuilder::new(ranking)
        .number("Rank", |it| it.rank.to_string())
        .text("Player", |it| name(&it.player))
        .number("Games", |it| grouped(it.games))
        .number("Won", |it| unless_places(it.wins))
        .number(undecided, |it| unless_places(it.draws))
        .number("Lost", |it| unless_places(it.losses))
        .number("Mean place", |it| it.mean_place().map(|place| fixed(place, 2)))
        .number("Forfeits", |it| has_forfeits.then(|| grouped(it.forfeits)))
        .main_number("Score", |it| percent(it.score))
        .number("Rating", |it| it.rating.map(ranking::figure))
        .number("95% interval", |it| it.rating.map(ranking::interval))
}

/// There are none with two seats.
pub(super) fn places(results: &Results) -> Option<Table> {
    let mut table = TableBuilder::new(&results.ranking).text("Player", |it| name(&it.player));
    for place in 0..results.plan.seats? {
        let title = format!("Place {}", place + 1);
        table = table.number(&title, |it| it.places.get(place).copied().map(grouped));
    }
    Some(table.build())
}

pub(super) fn disqualified(results: &Results, most: usize) -> Table {
    let all = results.disqualified();
    first(all, most)
        .text("Entry", |entry| name(&entry.name))
        .text("Cause", |entry| labels::text(&entry.cause))
        .with_note(labels::part(most, all.len() as u64, "entries", "The command prints them all."))
}

pub(super) fn results(results: &Results, most: usize) -> Table {
    let axes = SweepAxes::new(&results.plan.setups);
    let has_opponents = results.plan.pairing != Pairing::Alone;
    let rows = chosen_rows(results, most);
    let mut table = TableBuilder::new(&rows)
        .text("Setup", |row| axes.label(row))
        .text("Player", |row| name(&row.player))
        .text("Opponent", |row| row.opponent().map(name))
        .number("Won", |row| grouped(row.wins))
        .number("Drawn", |row| has_opponents.then(|| grouped(row.draws)))
        .number("Lost", |row| grouped(row.losses))
        .number("Unfinished", |row| unless_zero(row.unfinished))
        .number("Forfeits", |row| unless_zero(row.forfeits));
    for measure in Measure::shown(&results.plan) {
        table = table
            .main_number(measure.name(), |row| Some(percent(measure.of(row)?.rate)))
            .number("95% interval", |row| Some(labels::rate_interval(measure.of(row)?.interval)));
    }
    table
        .number("Lead (95%)", |row| row.elo().map(words::elo))
        .remark("Remark", |row| row.widening())
        .number(&capitalised(results.facts.progress), |row| row.progress().map(percent))
        .number("Left, on average", |row| row.mean_left().map(|left| format!("{left:.1}")))
        .with_notes([has_opponents.then(|| LEAD_NOTE.into()), left_out(most, results.rows.len())])
}

/// What is the same for both sides of a pairing, or the one's figure mirrors the other's.
pub(super) fn pairings(results: &Results, most: usize) -> Table {
    let axes = SweepAxes::new(&results.plan.setups);
    let has_moves = !results.facts.starts_its_bots();
    let firsts: Vec<&Row> = results.rows.iter().filter(|row| row.is_first).collect();
    first(&firsts, most)
        .text("Setup", |row| axes.label(row))
        .text("Players", |row| words::pairing(row))
        .number("Games", |row| grouped(row.games()))
        .number("Distinct", |row| grouped(row.distinct))
        .number("Effective games", |row| format!("{:.1}", row.effective_games()))
        .number("Mean plies", |row| {
            row.mean_plies().filter(|_| has_moves).map(|mean| format!("{mean:.1}"))
        })
        .number("Pairs scoring 0 / ½ / 1 / 1½ / 2", |row| {
            row.pentanomial().map(|pairs| pairs.map(grouped).join(" / "))
        })
        .number("Chance of being better", |row| Some(percent(row.elo()?.superiority)))
        .with_note(labels::part(most, firsts.len() as u64, "pairings", "win_rates.csv has all."))
}

pub(super) fn players(results: &Results) -> Table {
    TableBuilder::new(&results.plan.players)
        .text("Player", |player| name(&player.name))
        .text("Kind", |player| labels::text(&player.kind))
        .text("Settings", |player| {
            let settings = player.settings.iter().map(|(key, value)| format!("{key}={value}"));
            labels::text(&settings.collect::<Vec<_>>().join(", "))
        })
        .build()
}
