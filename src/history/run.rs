//! What `history` reads of a result folder: `win_rates.csv`, and the seed.

use std::path::Path;

use crate::limits::TOURNAMENT_GAMES;
use crate::plan::ResolvedPlan;
use crate::record_format::{GameFile, RECORD_FILE};
use crate::report::tournament::rates::COLUMNS;
use crate::report::tournament::{RATES_FILE, SUMMARY_FILE};
use crate::statistics::{Interval, Wins, games_behind, wilson};
use crate::text::{InputError, Lines, Source};

/// The first of the [`COLUMNS`], which hold text.
pub(crate) const TEXT_COLUMNS: usize = 4;
/// An interval that rests on less than this share of a row's games shows that some were repeats.
const WHOLE_SAMPLE: f64 = 0.95;

pub(crate) struct Run {
    /// The folder's.
    pub(crate) name: String,
    pub(crate) seed: Option<u64>,
    pub(crate) rows: Vec<RateRow>,
}

/// A row of `win_rates.csv`.
pub(crate) struct RateRow {
    /// One for each of the [`COLUMNS`], as the file spells it.
    pub(crate) cells: Vec<String>,
    pub(crate) game: String,
    pub(crate) setup: String,
    pub(crate) player: String,
    /// Empty in a game for one.
    pub(crate) opponent: String,
    pub(crate) games: u64,
    pub(crate) win_rate: f64,
    pub(crate) interval: Option<Interval>,
    /// Its games without the repeats.
    pub(super) evidence: Wins,
}

impl Run {
    pub(crate) fn read(folder: &Path) -> Result<Self, InputError> {
        if !folder.join(RATES_FILE).exists() {
            let cause = match folder.is_dir() {
                true => format!("this folder has no {RATES_FILE}, so it holds no finished run"),
                false => "no such folder".into(),
            };
            return Err(InputError::new(cause).in_file(folder.display().to_string()));
        }
        let whole = folder.canonicalize().unwrap_or_default();
        let name =
            folder.file_name().or(whole.file_name()).unwrap_or_default().display().to_string();
        Ok(Self { name, seed: seed(folder), rows: rows(&Source::read(folder.join(RATES_FILE))?)? })
    }
}

/// The summary ends its facts with the seed. The record has it too, but may not have been kept.
fn seed(folder: &Path) -> Option<u64> {
    let summary = Source::read(folder.join(SUMMARY_FILE)).ok();
    let lines = summary.iter().flat_map(|summary| summary.text().lines());
    let stated = lines.filter_map(|line| line.rsplit_once("· seed ")?.1.trim().parse().ok()).next();
    stated.or_else(|| {
        let record = GameFile::open(Lines::open(folder.join(RECORD_FILE)).ok()?).ok()?;
        Some(ResolvedPlan::read(record.header()?.clone()).ok()?.plan.seed)
    })
}

pub(crate) fn rows(source: &Source) -> Result<Vec<RateRow>, InputError> {
    let unsound = |error: csv::Error| {
        let line = error.position().map_or(1, csv::Position::line);
        source.error(format!("this is no table of win rates: {error}")).on_line(line as usize)
    };
    let mut table =
        csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(source.text().as_bytes());
    let header = table.headers().map_err(unsound)?.clone();
    let place = |name: &&str| {
        let place = header.iter().position(|own| own == *name);
        place.ok_or_else(|| source.error_on_first_line(format!("there is no column `{name}`")))
    };
    let places = COLUMNS.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(unsound)?;
        let line = record.position().map_or(1, csv::Position::line) as usize;
        RateRow::new(places.iter().map(|&place| record[place].into()).collect())
            .map_err(|cause| source.error(cause).on_line(line))
    };
    table.records().map(row).collect()
}

impl RateRow {
    pub(super) fn new(cells: Vec<String>) -> Result<Self, String> {
        let is_number =
            |cell: &str| cell.is_empty() || cell.parse::<f64>().is_ok_and(|it| !it.is_nan());
        if let Some((name, cell)) =
            COLUMNS.iter().zip(&cells).skip(TEXT_COLUMNS).find(|(_, it)| !is_number(it))
        {
            return Err(format!("`{name}` must be a number, not `{cell}`"));
        }
        let cell = |name| {
            COLUMNS.iter().zip(&cells).find(|(own, _)| **own == name).map_or("", |(_, it)| it)
        };
        let count = |name, most: u64| {
            let count = cell(name).parse().ok().filter(|count| *count <= most);
            count.ok_or_else(|| {
                format!("`{name}` must be a whole number up to {most}, not `{}`", cell(name))
            })
        };
        let games = count("games", TOURNAMENT_GAMES)?;
        let all = Wins { wins: count("wins", games)?, games };
        let stated = cell("ci_low").parse().ok().zip(cell("ci_high").parse().ok());
        let stated = stated.map(|(low, high)| Interval { low, high });
        let sampled =
            stated.map(games_behind).filter(|&it| (0.0..WHOLE_SAMPLE * games as f64).contains(&it));
        let evidence = sampled.map_or(all, |games| Wins {
            wins: (all.rate() * games.round()).round() as u64,
            games: games.round() as u64,
        });
        let [game, setup, player, opponent] =
            ["game", "setup", "player", "opponent"].map(|name| cell(name).into());
        let interval = stated.or(wilson(all.wins, games));
        Ok(Self {
            game,
            setup,
            player,
            opponent,
            games,
            win_rate: all.rate(),
            interval,
            evidence,
            cells,
        })
    }
}
