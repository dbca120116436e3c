//! The rows of a tournament for programs: `win_rates.csv`, and the same as JSON.

use serde_json::json;

use crate::report::figures::{self, ELO_DECIMALS, Figure, RATE_DECIMALS};
use crate::results::{Results, Row};
use crate::statistics::Counts;

pub(crate) const COLUMNS: [&str; 19] = [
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
pub(crate) fn csv(results: &Results) -> String {
    figures::csv(COLUMNS, results.rows.iter().map(|row| fields(&results.game, row)))
}

/// One object a row: its columns, then the figures that the CSV has no column for.
pub(crate) fn json(results: &Results) -> String {
    let mut text = String::new();
    for row in &results.rows {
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
        let progress = [
            ("progress", row.progress(), RATE_DECIMALS),
            ("mean_left", row.mean_left(), ELO_DECIMALS),
        ];
        let progress = progress
            .into_iter()
            .filter_map(|(key, figure, decimals)| Some((key, measure(Some(figure?), decimals))));
        text += &figures::json(
            COLUMNS,
            fields(&results.game, row),
            more.into_iter().chain(sprt).chain(progress),
        );
    }
    text
}
