//! What a tuning found, and how it is printed.

use std::fmt::{self, Display};

use super::parameters::Parameter;
use super::path::{Path, Trend};
use super::prepared::PreparedTuning;
use crate::report::cells::shell_command;
use crate::report::figures::{self, Figure};
use crate::report::numbers::grouped;
use crate::report::table::{Table, TableBuilder};
use crate::support::settings::Settings;
use crate::support::text::{plural, printable};
use crate::tournament::forfeit_file::ForfeitLine;
use crate::tournament::{Results, Verdict};

const COLUMNS: [&str; 6] = ["name", "start", "tuned", "min", "max", "trend"];
/// So many forfeits are kept whole.
const KEPT_FORFEITS: usize = 20;

/// The results of a tuning, or of as much of it as was played. They display as the text that
/// `replay tune` prints.
#[derive(Clone, Debug)]
pub struct TuningResults {
    pub(super) game: String,
    pub(super) player: String,
    pub(super) seed: u64,
    pub(super) games: u64,
    planned_games: u64,
    values: Vec<TunedValue>,
    settings: Settings,
    parameter_file: String,
    pub(super) forfeits: Forfeits,
    pub(super) check: Option<Results>,
}

/// One parameter, and where it has ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TunedValue {
    /// As its file has it.
    pub name: String,
    /// As the player was given it, and so whole if the parameter is.
    pub start: f64,
    /// The tuned value, in the same form.
    pub value: f64,
    /// The least value that was allowed.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Missing if the tuning was cancelled.
    pub trend: Option<Trend>,
    /// The least and the greatest value with which the player forfeited a game, if it ever did.
    pub forfeited_within: Option<[f64; 2]>,
}

/// A forfeit in the tuning, with the values that the player had.
#[derive(Clone, Debug)]
pub(super) struct TrialForfeit {
    pub(super) line: ForfeitLine,
    pub(super) numbers: Vec<f64>,
    /// The same, with their names.
    pub(super) values: Settings,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forfeits {
    pub(super) count: u64,
    pub(super) first: Vec<TrialForfeit>,
    /// For each parameter, the least and the greatest value in any of them.
    spans: Vec<[f64; 2]>,
}

impl Forfeits {
    pub(super) fn add(&mut self, forfeit: TrialForfeit) {
        self.count += 1;
        self.spans.resize(forfeit.numbers.len(), [f64::INFINITY, f64::NEG_INFINITY]);
        for ([least, greatest], &number) in self.spans.iter_mut().zip(&forfeit.numbers) {
            *least = least.min(number);
            *greatest = greatest.max(number);
        }
        if self.first.len() < KEPT_FORFEITS {
            self.first.push(forfeit);
        }
    }
}

impl TuningResults {
    /// As yet without the check.
    pub(super) fn new(tuning: &PreparedTuning, path: &Path, forfeits: Forfeits) -> Self {
        let latest = &path.latest.values;
        let value = |(place, parameter): (usize, &Parameter)| {
            let as_given =
                |number| parameter.spelt(number).parse().expect("it is spelt as a number");
            TunedValue {
                name: parameter.name.clone(),
                start: as_given(parameter.start),
                value: as_given(latest[place]),
                min: parameter.min,
                max: parameter.max,
                trend: path.trend(place),
                forfeited_within: forfeits.spans.get(place).map(|span| span.map(as_given)),
            }
        };
        Self {
            game: tuning.games.resolved.header.game.clone(),
            player: tuning.player.name().into(),
            seed: tuning.games.resolved.plan.seed,
            games: 2 * path.latest.pairs,
            planned_games: tuning.plan.games,
            values: tuning.plan.parameters.iter().enumerate().map(value).collect(),
            settings: tuning.settings(latest),
            parameter_file: tuning.file.with_starts(latest),
            forfeits,
            check: None,
        }
    }

    /// One for each parameter, in the order of their file.
    pub fn values(&self) -> &[TunedValue] {
        &self.values
    }

    /// The settings that give the player these values, as `--with` takes them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The text of `tuned.txt`: the file of parameters, with these values as its starts.
    pub fn parameter_file(&self) -> &str {
        &self.parameter_file
    }

    /// The games of the tuning, without those of its check.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How often the player forfeited one of those games.
    pub fn forfeits(&self) -> u64 {
        self.forfeits.count
    }

    /// The tournament of `tuned` against `start`, unless the run was cancelled before it.
    pub fn check(&self) -> Option<&Results> {
        self.check.as_ref()
    }

    /// Whether the run was cancelled before its end. With a folder, it can be resumed.
    pub fn is_interrupted(&self) -> bool {
        self.check().is_none_or(Results::is_interrupted)
    }

    /// That of the check. A run that was cancelled is undecided.
    pub fn verdict(&self) -> Verdict {
        self.check().map_or(Verdict::Undecided, Results::verdict)
    }

    /// What `--format csv` prints: a row for each parameter.
    pub fn csv(&self) -> String {
        figures::csv(COLUMNS, self.values.iter().map(TunedValue::figures))
    }

    /// The same rows as JSON objects, a line each.
    pub fn json(&self) -> String {
        self.values.iter().map(|it| figures::json(COLUMNS, it.figures(), [])).collect()
    }

    /// The flags that give the player these values, for a shell.
    pub(super) fn flags(&self) -> String {
        let flag = |(key, value)| ["--with".into(), format!("{}:{key}={value}", self.player)];
        shell_command(self.settings.iter().flat_map(flag))
    }

    pub(super) fn forfeits_in_words(&self) -> Option<String> {
        let forfeits = plural(grouped(self.forfeits.count), "forfeit");
        let games = plural(grouped(self.games), "game");
        (self.forfeits.count > 0).then(|| {
            format!("the tuning had {forfeits} in {games}, each of which counted as a loss")
        })
    }

    /// Its columns have these `titles`.
    pub(super) fn table(&self, titles: [&str; 7]) -> Table {
        let [name, start, tuned, min, max, trend, forfeited] = titles;
        TableBuilder::new(&self.values)
            .text(name, |it| it.name.clone())
            .number(start, |it| it.start.to_string())
            .main_number(tuned, |it| it.value.to_string())
            .number(min, |it| it.min.to_string())
            .number(max, |it| it.max.to_string())
            .text(trend, |it| it.trend.map(|trend| trend.to_string()))
            .text(forfeited, |it| {
                it.forfeited_within.map(|[least, most]| format!("{least} to {most}"))
            })
            .build()
    }

    /// What is printed before the check's own text.
    pub(crate) fn text_of_tuning(&self) -> String {
        let mut games = plural(grouped(self.planned_games), "game");
        if self.games < self.planned_games {
            games = format!("{} of {games} so far", grouped(self.games));
        }
        let heading =
            format!("{}: {} tuned in {games}, seed {}", self.game, self.player, self.seed);
        let table =
            self.table(["parameter", "start", "tuned", "min", "max", "trend", "in forfeits"]);
        let mut paragraphs = vec![printable(&heading).into_owned(), table.text_lines().join("\n")];
        paragraphs.extend(self.forfeits_in_words());
        paragraphs.push(self.flags());
        if self.check.is_some() {
            paragraphs.push("the check, on seeds that the tuning did not use:".into());
        }
        paragraphs.join("\n\n") + "\n"
    }
}

impl TunedValue {
    fn figures(&self) -> [Figure<'_>; COLUMNS.len()] {
        [
            Figure::Text(Some(&self.name)),
            Figure::Exact(self.start),
            Figure::Exact(self.value),
            Figure::Exact(self.min),
            Figure::Exact(self.max),
            Figure::Text(self.trend.map(Trend::words)),
        ]
    }
}

impl Display for TuningResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text_of_tuning())?;
        self.check().map_or(Ok(()), |check| check.fmt(out))
    }
}
