//! The rows of a tournament for programs: `win_rates.csv`, and the same as JSON.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::numbers::fixed;
use crate::report::cells::text_cell;
use crate::results::{Results, Row};
use crate::statistics::Counts;
use crate::text::json_line;

const RATE_DECIMALS: usize = 6;
const ELO_DECIMALS: usize = 2;

const COLUMNS: [&str; 19] = [
    "game",
    "setup",
    "player",
    "opponent",
    "games",
    "wins",
    "draws",
    "losses",
    "unfinished",
    "forfeits",
    "win_rate",
    "ci_low",
    "ci_high",
    "score",
    "elo",
    "elo_low",
    "elo_high",
    "mean_plies",
    "distinct",
];

enum Figure<'a> {
    Text(Option<&'a str>),
    Count(u64),
    /// With its decimals. It may be undefined or unbounded.
    Measure(Option<f64>, usize),
}

impl Figure<'_> {
    fn csv(&self) -> String {
        match *self {
            Self::Text(text) => text_cell(text.unwrap_or_default()).into(),
            Self::Count(count) => count.to_string(),
            Self::Measure(number, decimals) => {
                number.map(|number| fixed(number, decimals)).unwrap_or_default()
            }
        }
    }

    fn json(&self) -> Value {
        match *self {
            Self::Text(text) => text.into(),
            Self::Count(count) => count.into(),
            Self::Measure(None, _) => Value::Null,
            // JSON has no number for `inf`, which stays a string.
            Self::Measure(Some(_), _) => self.csv().parse().unwrap_or_else(|_| self.csv().into()),
        }
    }
}

fn fields<'a>(game: &'a str, row: &'a Row) -> [Figure<'a>; COLUMNS.len()] {
    let (rate, points) =
        (|of| Figure::Measure(of, RATE_DECIMALS), |of| Figure::Measure(of, ELO_DECIMALS));
    let (interval, elo) = (row.win_rate_interval(), row.elo());
    let spread = elo.and_then(|elo| elo.spread);
    [
        Figure::Text(Some(game)),
        Figure::Text(Some(row.setup())),
        Figure::Text(Some(&row.player)),
        Figure::Text(row.opponent()),
        Figure::Count(row.games()),
        Figure::Count(row.wins),
        Figure::Count(row.draws),
        Figure::Count(row.losses),
        Figure::Count(row.unfinished),
        Figure::Count(row.forfeits),
        rate(row.win_rate()),
        rate(interval.map(|interval| interval.low)),
        rate(interval.map(|interval| interval.high)),
        rate(row.score()),
        points(elo.map(|elo| elo.difference)),
        points(spread.map(|spread| spread.interval.low)),
        points(spread.map(|spread| spread.interval.high)),
        points(row.mean_plies()),
        Figure::Count(row.distinct),
    ]
}

/// The text of `win_rates.csv`.
pub(crate) fn csv(results: &Results) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    for row in &results.rows {
        writer.write_record(fields(&results.game, row).iter().map(Figure::csv))?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// An object whose keys keep their order.
struct OrderedObject(Vec<(&'static str, Value)>);

impl Serialize for OrderedObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// One object a row: its columns, then the figures that the CSV has no column for.
pub(crate) fn json(results: &Results) -> io::Result<String> {
    let mut text = String::new();
    for row in &results.rows {
        let columns = COLUMNS.into_iter().zip(fields(&results.game, row).map(|field| field.json()));
        let spread = row.elo().and_then(|elo| elo.spread);
        let measure = |number, decimals| Figure::Measure(number, decimals).json();
        let pairs = matches!(row.counts, Counts::Pairs(_)).then(|| row.counts.cells());
        let more = [
            ("pentanomial", pairs.into()),
            ("nelo", measure(spread.map(|spread| spread.normalized), ELO_DECIMALS)),
            ("nelo_error", measure(spread.map(|spread| spread.normalized_error), ELO_DECIMALS)),
            ("los", measure(spread.map(|spread| spread.superiority), RATE_DECIMALS)),
        ];
        let sprt = results.sprt.as_ref().filter(|_| row.is_first).map(|sprt| {
            let [llr, lower, upper] = [sprt.latest.llr, sprt.test.lower(), sprt.test.upper()]
                .map(|ratio| measure(Some(ratio), RATE_DECIMALS));
            let accepted = sprt.accepted.map(|hypothesis| format!("{hypothesis:?}"));
            let model = sprt.test.model;
            ("sprt", json!({"model": model, "llr": llr, "lower": lower, "upper": upper, "accepted": accepted}))
        });
        text += &json_line(&OrderedObject(columns.chain(more).chain(sprt).collect()));
    }
    Ok(text)
}
