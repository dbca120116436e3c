//! The rows of a tournament for programs: `win_rates.csv`, and the same as JSON.

use serde_json::{Value, json};

use crate::report::figures::{self, ELO_DECIMALS, Figure, RATE_DECIMALS};
use crate::tournament::results::{Results, Row, SprtProgress};

/// The first columns, which say whose row it is.
const TEXT_COLUMNS: [&str; 4] = ["game", "setup", "player", "opponent"];

/// A column that holds a number.
pub(crate) struct FigureColumn {
    pub(crate) name: &'static str,
    pub(crate) decimals: usize,
    value: fn(&Row) -> Option<f64>,
}

const fn column(
    name: &'static str,
    decimals: usize,
    value: fn(&Row) -> Option<f64>,
) -> FigureColumn {
    FigureColumn { name, decimals, value }
}

/// The other columns. A new one goes last, so that readers of the earlier ones go on working.
pub(crate) const FIGURE_COLUMNS: &[FigureColumn] = &[
    column("games", 0, |row| Some(row.games() as f64)),
    column("wins", 0, |row| Some(row.wins as f64)),
    column("draws", 0, |row| Some(row.draws as f64)),
    column("losses", 0, |row| Some(row.losses as f64)),
    column("unfinished", 0, |row| Some(row.unfinished as f64)),
    column("forfeits", 0, |row| Some(row.forfeits as f64)),
    column("win_rate", RATE_DECIMALS, Row::win_rate),
    column("ci_low", RATE_DECIMALS, |row| Some(row.win_rate_interval()?.low)),
    column("ci_high", RATE_DECIMALS, |row| Some(row.win_rate_interval()?.high)),
    column("score", RATE_DECIMALS, Row::score),
    column("elo", ELO_DECIMALS, |row| Some(row.elo()?.difference)),
    column("elo_low", ELO_DECIMALS, |row| Some(row.elo()?.interval.low)),
    column("elo_high", ELO_DECIMALS, |row| Some(row.elo()?.interval.high)),
    column("mean_plies", 2, Row::mean_plies),
    column("distinct", 0, |row| Some(row.distinct as f64)),
    column("effective_games", 1, |row| Some(row.effective_games())),
];

/// The names of all columns.
pub(crate) fn columns() -> Vec<&'static str> {
    TEXT_COLUMNS.into_iter().chain(FIGURE_COLUMNS.iter().map(|column| column.name)).collect()
}

fn cells<'a>(game: &'a str, row: &'a Row) -> impl Iterator<Item = Figure<'a>> {
    let texts = [Some(game), Some(row.setup()), Some(row.player()), row.opponent()];
    let figure = |column: &FigureColumn| Figure::Measure((column.value)(row), column.decimals);
    texts.map(Figure::Text).into_iter().chain(FIGURE_COLUMNS.iter().map(figure))
}

/// The text of `win_rates.csv`.
pub(crate) fn csv(results: &Results) -> String {
    figures::csv(columns(), results.rows.iter().map(|row| cells(&results.game, row)))
}

/// One object a row: its columns, then the figures that the CSV has no column for.
pub(crate) fn json(results: &Results) -> String {
    let line = |row| figures::json(columns(), cells(&results.game, row), more_keys(results, row));
    results.rows.iter().map(line).collect()
}

fn more_keys(results: &Results, row: &Row) -> Vec<(&'static str, Value)> {
    let elo = row.elo();
    let normalized = elo.and_then(|elo| elo.normalized);
    let mut keys = vec![
        ("pentanomial", json!(row.pentanomial())),
        ("nelo", measure(normalized.map(|it| it.difference), ELO_DECIMALS)),
        ("nelo_error", measure(normalized.map(|it| it.error), ELO_DECIMALS)),
        ("los", measure(elo.map(|elo| elo.superiority), RATE_DECIMALS)),
    ];
    if row.is_first
        && let Some(sprt) = &results.sprt
    {
        keys.push(("sprt", sprt_object(sprt)));
    }
    if row.progress().is_some() {
        keys.push(("progress", measure(row.progress(), RATE_DECIMALS)));
        keys.push(("mean_left", measure(row.mean_left(), 2)));
    }
    keys
}

fn sprt_object(sprt: &SprtProgress) -> Value {
    let ratio = |ratio| measure(Some(ratio), RATE_DECIMALS);
    json!({
        "model": sprt.test.model,
        "llr": ratio(sprt.llr()),
        "lower": ratio(sprt.lower()),
        "upper": ratio(sprt.upper()),
        "accepted": sprt.accepted.map(|hypothesis| format!("{hypothesis:?}")),
    })
}

fn measure(number: Option<f64>, decimals: usize) -> Value {
    Figure::Measure(number, decimals).json()
}
