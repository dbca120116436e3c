//! A history of runs as a table, for people and for programs.

use super::rate_row::RateRow;
use super::{Fall, History, Measure, Point, Run};
use crate::report::figures;
use crate::report::figures::Figure;
use crate::report::numbers::{grouped, percent};
use crate::report::table::{Table, TableBuilder};
use crate::tournament::report::rates;
use crate::tournament::report::rates::FIGURE_COLUMNS;

fn columns() -> impl Iterator<Item = &'static str> {
    ["run", "seed"].into_iter().chain(rates::columns())
}

fn rows<'a>(history: &History<'a>) -> impl Iterator<Item = Vec<Figure<'a>>> {
    history.runs.iter().flat_map(|run| run.rows.iter().map(move |row| cells(run, row)))
}

fn cells<'a>(run: &'a Run, row: &'a RateRow) -> Vec<Figure<'a>> {
    let mut cells = vec![
        Figure::Text(Some(&run.name)),
        run.facts.seed.map_or(Figure::Text(None), Figure::Count),
        Figure::Text(Some(&row.game)),
        Figure::Text(Some(&row.setup)),
        Figure::Text(Some(&row.player)),
        Figure::Text(Some(row.opponent.as_str()).filter(|name| !name.is_empty())),
    ];
    for (&figure, column) in row.figures.iter().zip(FIGURE_COLUMNS) {
        cells.push(Figure::Measure(figure, column.decimals));
    }
    cells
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
        .main_number("win rate", |point| percent(point.row.win_rate()))
        .text("95% interval", |point| {
            point.row.interval().map(|it| format!("{} to {}", percent(it.low), percent(it.high)))
        })
        .number("games", |point| grouped(point.row.games))
        .number("seed", |point| history.runs[point.run].facts.seed.map(|seed| seed.to_string()))
        .text("note", |point| point.drop().map(drop_note))
        .with_note(note)
}

fn drop_note(drop: &Fall) -> String {
    let [now, before] = [drop.now, drop.before].map(percent);
    match drop.measure {
        Measure::WinRate => format!("drop from {before}"),
        Measure::Score => format!("score {now}, a drop from {before}"),
    }
}
