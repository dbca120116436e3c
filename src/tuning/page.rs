//! A tuning's `report.html`.

use askama::Template;

use super::path::{Path, Trend};
use super::prepared::PreparedTuning;
use super::results::{TunedValue, TuningResults};
use crate::report::labels;
use crate::report::numbers::{grouped, signed};
use crate::report::plot::{Plot, Scale, Series};
use crate::report::table::{ColumnKind, Table};
use crate::support::text::{capitalised, list, plural};
use crate::tournament::report::pages::{Account, Headline, headlines};
use crate::tournament::{Results, Verdict};

/// More of these would take the page past the size of a report.
const PLOTS: usize = 200;
const ROWS: usize = 1_000;
const HEADLINES: usize = 20;
/// The parameters that a headline names.
const NAMES: usize = 5;

#[derive(Template)]
#[template(path = "tuning/page.html")]
struct TuningPage {
    title: String,
    facts: Vec<String>,
    product: String,
    verdict: Option<Verdict>,
    headlines: Vec<Headline>,
    has_own_starts: bool,
    values: Table,
    flags: String,
    plots: Vec<PathPlot>,
    plots_note: Option<String>,
    forfeits: Vec<ShownForfeit>,
    forfeits_note: Option<String>,
}

struct PathPlot {
    name: String,
    summary: String,
    plot: Plot,
}

struct ShownForfeit {
    values: String,
    account: Account,
}

/// The page of a tuning that has had its check.
pub(super) fn page(tuning: &PreparedTuning, results: &TuningResults, path: &Path) -> String {
    let check = results.check().expect("the page is written after the check");
    let values = results.values();
    let all = values.len() as u64;
    let mut table =
        results.table(["Parameter", "Start", "Tuned", "Min", "Max", "Trend", "In forfeits"]);
    table.truncate(ROWS);
    table.note = labels::part(ROWS, all, "parameters", "tuned.txt has all.");
    let forfeits = &results.forfeits;
    let shown_forfeits = forfeits.first.iter().map(|forfeit| ShownForfeit {
        values: labels::text(&forfeit.values.to_string().replace(';', ", ")),
        account: Account::without_board(&forfeit.line),
    });
    let page = TuningPage {
        title: format!("Tuning: {}", labels::name(&results.player)),
        facts: vec![
            labels::name(&results.game),
            plural(grouped(all), "parameter"),
            plural(grouped(results.games), "game"),
            format!("seed {}", results.seed),
        ],
        product: labels::name(&check.product),
        verdict: (!check.gates().is_empty()).then(|| check.verdict()),
        headlines: all_headlines(results, check),
        has_own_starts: tuning.plan.spared_starts > 0,
        values: table,
        flags: results.flags(),
        plots: values
            .iter()
            .enumerate()
            .take(PLOTS)
            .map(|(place, value)| plot(value, place, path))
            .collect(),
        plots_note: labels::part(PLOTS, all, "parameters", "path.csv has all."),
        forfeits: shown_forfeits.collect(),
        forfeits_note: labels::part(
            forfeits.first.len(),
            forfeits.count,
            "forfeits",
            "forfeits.csv has all.",
        ),
    };
    page.to_string() + "\n"
}

fn all_headlines(results: &TuningResults, check: &Results) -> Vec<Headline> {
    let warning = |text: String| Headline::new(Verdict::Undecided, &text);
    let with_trends = |trends: [Trend; 2], advice: &str| {
        let has_trend = |value: &&TunedValue| value.trend.is_some_and(|it| trends.contains(&it));
        let found: Vec<&TunedValue> = results.values().iter().filter(has_trend).collect();
        (!found.is_empty()).then(|| warning(format!("{advice}: {}", names(&found))))
    };
    let mut lines = Vec::from_iter(gain(check));
    lines.extend(headlines(check, HEADLINES).0);
    lines.extend(results.forfeits_in_words().map(|text| warning(capitalised(&text))));
    lines.extend(with_trends(
        [Trend::Rising, Trend::Falling],
        "Still drifting, so tune again from tuned.txt",
    ));
    lines.extend(with_trends(
        [Trend::AtMin, Trend::AtMax],
        "At a bound, so a wider range may gain more",
    ));
    lines
}

fn names(values: &[&TunedValue]) -> String {
    let named = values.iter().take(NAMES).map(|value| labels::name(&value.name));
    let rest = values.len().saturating_sub(NAMES);
    list(named.chain((rest > 0).then(|| format!("{rest} more"))), "and")
}

/// What the check says of the tuned values, whether or not a gate asks.
fn gain(check: &Results) -> Option<Headline> {
    let elo = check.rows().first()?.elo()?;
    let (tone, sentence) = if elo.interval.low > 0.0 {
        (Verdict::Passed, "The tuned values are stronger than the start")
    } else if elo.interval.high < 0.0 {
        (Verdict::Failed, "The tuned values are weaker than the start")
    } else {
        (Verdict::Undecided, "The check cannot tell the tuned values from the start")
    };
    let [lead, low, high] = [elo.difference, elo.interval.low, elo.interval.high].map(signed);
    let games = plural(grouped(check.games()), "game");
    let evidence = format!(
        "In a check of {games}, their lead is {lead} Elo, with a 95% interval of {low} to {high}"
    );
    Some(Headline { evidence: Some(evidence), ..Headline::new(tone, sentence) })
}

fn plot(value: &TunedValue, place: usize, path: &Path) -> PathPlot {
    let across = Scale { from: 0.0, to: 2.0 * path.latest.pairs as f64 };
    let up = Scale { from: value.max, to: value.min };
    let line =
        path.points().map(|it| (across.place(2.0 * it.pairs as f64), up.place(it.values[place])));
    let name = labels::name(&value.name);
    let trend = value.trend.map_or("", Trend::words);
    PathPlot {
        summary: format!("{} → {}, {trend}", value.start, value.value),
        plot: Plot {
            description: format!("The value of {name} after each game, from its min to its max"),
            x_title: "games".into(),
            x_ticks: across.counts(),
            y_ticks: [value.min, value.max].map(|bound| up.tick(bound, bound.to_string())).into(),
            series: vec![Series { name: String::new(), line: line.collect(), marks: Vec::new() }],
            ..Plot::default()
        },
        name,
    }
}
