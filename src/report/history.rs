//! A history of runs as a table, for people and for programs.

use super::figures::{self, Figure};
use super::table::{Table, TableBuilder};
use super::tournament::numbers::{grouped, percent};
use super::tournament::rates::COLUMNS;
use crate::history::run::{RateRow, Run, TEXT_COLUMNS};
use crate::history::{History, MaxDrop, Point};
use crate::results::{Gate, Verdict};

fn columns() -> impl Iterator<Item = &'static str> {
    ["run", "seed"].into_iter().chain(COLUMNS)
}

fn rows<'a>(history: &History<'a>) -> impl Iterator<Item = impl Iterator<Item = Figure<'a>>> {
    let fields = |run: &'a Run, row: &'a RateRow| {
        let cells = row.cells.iter().enumerate().map(|(place, cell)| match place < TEXT_COLUMNS {
            // Only the opponent is ever missing. A setup may be empty.
            true => Figure::Text(
                Some(cell.as_str()).filter(|it| !it.is_empty() || COLUMNS[place] != "opponent"),
            ),
            false => Figure::Spelt(cell),
        });
        [Figure::Text(Some(&run.name)), run.seed.map_or(Figure::Text(None), Figure::Count)]
            .into_iter()
            .chain(cells)
    };
    history.runs.iter().flat_map(move |run| run.rows.iter().map(move |row| fields(run, row)))
}

pub(crate) fn csv(history: &History) -> String {
    figures::csv(columns(), rows(history))
}

pub(crate) fn json(history: &History) -> String {
    rows(history).map(|row| figures::json(columns(), row, [])).collect()
}

pub(crate) fn text(history: &History) -> String {
    table(history, usize::MAX).text_lines().join("\n") + "\n"
}

/// The followed side of each pairing, run by run, up to the `most` latest rows.
pub(super) fn table(history: &History, most: usize) -> Table {
    let mut points = Vec::from_iter(history.series.iter().flat_map(|series| &series.points));
    points.sort_by_key(|point| point.run);
    let varies = |cell: fn(&RateRow) -> &String| {
        let varies = points.iter().any(|point| cell(point.row) != cell(points[0].row));
        move |point: &&Point| varies.then(|| cell(point.row).clone())
    };
    let note = (points.len() > most).then(|| {
        format!("These are the last {most} rows of {}. `--format csv` prints all.", points.len())
    });
    TableBuilder::new(&points[points.len().saturating_sub(most)..])
        .text("run", |point| history.runs[point.run].name.clone())
        .text("game", varies(|row| &row.game))
        .text("setup", varies(|row| &row.setup))
        .text("player", |point| point.row.player.clone())
        .text("opponent", |point| point.row.opponent.clone())
        .main_number("win rate", |point| percent(point.row.win_rate))
        .text("95% interval", |point| {
            point.row.interval.map(|it| format!("{} to {}", percent(it.low), percent(it.high)))
        })
        .number("games", |point| grouped(point.row.games))
        .number("seed", |point| history.runs[point.run].seed.map(|seed| seed.to_string()))
        .text("note", |point| {
            point.is_drop.then(|| format!("drop from {}", percent(point.baseline.rate())))
        })
        .with_note(note)
}

/// `smart against random`, with the setup if it has one.
pub(super) fn subject(RateRow { player, opponent, setup, .. }: &RateRow) -> String {
    let part = |word: &str, text: &str| {
        if text.is_empty() { String::new() } else { format!(" {word} {text}") }
    };
    format!("{player}{}{}", part("against", opponent), part("on", setup))
}

/// What `--max-drop` says of the last run. Its largest fall decides.
pub(crate) fn gate(history: &History, most: &MaxDrop) -> Gate {
    let falls =
        history.latest().filter_map(|point| Some((most.is_broken_by(point), point.fall()?, point)));
    let worst = falls.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let finding = worst.map_or(
        "the last run has no earlier one to be held against".into(),
        |(is_broken, fall, point)| {
            let judgement = match is_broken {
                true => "; chance does not explain that",
                false if fall > most.rate => "; chance may explain that",
                false => "",
            };
            let [now, before] = [point.row.win_rate, point.baseline.rate()].map(percent);
            format!(
                "{} won {now}, after {before} in the runs before{judgement}",
                subject(point.row)
            )
        },
    );
    let verdict =
        if worst.is_some_and(|worst| worst.0) { Verdict::Failed } else { Verdict::Passed };
    let player = most.player.as_ref().map(|name| format!("{name}=")).unwrap_or_default();
    Gate {
        name: format!("max-drop {player}{}", most.rate),
        verdict,
        sentence: finding.clone(),
        finding,
        unmet_rows: Vec::new(),
    }
}
