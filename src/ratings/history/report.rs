//! A history of runs as a table, for people and for programs.

use std::fmt::{self, Display};

use super::drops::{Fall, Measure};
use super::rate_row::RateRow;
use super::{History, Run, SeriesPoint};
use crate::report::figures::{self, Figure};
use crate::report::numbers::{grouped, percent};
use crate::report::table::{Table, TableBuilder};
use crate::support::text::printable;
use crate::tournament::report::rates::{self, FIGURE_COLUMNS};

impl History {
    /// What `--format csv` prints: every row of every run, whether or not its player is followed.
    pub fn csv(&self) -> String {
        figures::csv(columns(), self.rows())
    }

    /// What `--format json` prints: an object for each row of the [CSV](Self::csv), one a line.
    pub fn json(&self) -> String {
        self.rows().map(|row| figures::json(columns(), row, [])).collect()
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Figure<'_>>> {
        self.runs.iter().flat_map(|run| run.rows.iter().map(move |row| cells(run, row)))
    }

    /// What the gate says, safe to print.
    pub(crate) fn gate_line(&self) -> Option<String> {
        let gate = self.gate()?;
        Some(printable(&format!("{}  {}: {}", gate.verdict, gate.name, gate.finding)).into())
    }

    /// The followed side of each pairing, run by run, up to the `most` latest rows.
    pub(super) fn table(&self, most: usize) -> Table {
        let mut points = Vec::from_iter(self.series.iter().flat_map(|series| &series.points));
        points.sort_by_key(|point| point.run);
        let games_differ = self.series.iter().any(|it| it.game() != self.series[0].game());
        let setups_differ = self.series.iter().any(|it| it.setup() != self.series[0].setup());
        let note = (points.len() > most).then(|| {
            let all = points.len();
            format!("These are the last {most} rows of {all}. `--format csv` prints all.")
        });
        TableBuilder::new(&points[points.len().saturating_sub(most)..])
            .text("run", |point| self.runs[point.run].name.clone())
            .text("game", |point| games_differ.then(|| point.row.game.clone()))
            .text("setup", |point| setups_differ.then(|| point.row.setup.clone()))
            .text("player", |point| point.row.player.clone())
            .text("opponent", |point| point.row.opponent.clone())
            .main_number("win rate", |point| percent(point.win_rate()))
            .text("95% interval", |point| interval_cell(point))
            .remark("remark", |point| point.row.widening())
            .number("games", |point| grouped(point.games()))
            .number("seed", |point| self.runs[point.run].facts.seed.map(|seed| seed.to_string()))
            .text("note", |point| point.first_drop().map(drop_note))
            .with_note(note)
    }
}

impl Display for History {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.table(usize::MAX).text_lines().join("\n"))?;
        if let Some(line) = self.gate_line() {
            writeln!(out, "\n{line}")?;
        }
        Ok(())
    }
}

fn columns() -> impl Iterator<Item = &'static str> {
    ["run", "seed"].into_iter().chain(rates::columns())
}

fn cells<'a>(run: &'a Run, row: &'a RateRow) -> Vec<Figure<'a>> {
    let mut cells = vec![
        Figure::Text(Some(&run.name)),
        run.facts.seed.map_or(Figure::Text(None), Figure::Count),
        Figure::Text(Some(&row.game)),
        Figure::Text(Some(&row.setup)),
        Figure::Text(Some(&row.player)),
        Figure::Text(row.opponent()),
    ];
    for (&figure, column) in row.figures.iter().zip(FIGURE_COLUMNS) {
        cells.push(Figure::Measure(figure, column.decimals));
    }
    cells
}

fn interval_cell(point: &SeriesPoint) -> Option<String> {
    let interval = point.win_rate_interval()?;
    Some(format!("{} to {}", percent(interval.low), percent(interval.high)))
}

fn drop_note(drop: &Fall) -> String {
    let before = percent(drop.before);
    match drop.measure {
        Measure::WinRate => format!("drop from {before}"),
        Measure::Score => format!("score {}, a drop from {before}", percent(drop.now)),
    }
}
