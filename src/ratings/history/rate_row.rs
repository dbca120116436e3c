//! Reading `win_rates.csv`, as any release wrote it and as a spreadsheet may have saved it.

use std::collections::HashMap;

use crate::report::cells::text_cell;
use crate::statistics::{Counts, Interval, wilson};
use crate::support::limits::TOURNAMENT_GAMES;
use crate::support::text::{InputError, Sheet, SheetRow, Source};
use crate::tournament::report::rates::{FIGURE_COLUMNS, columns};
use crate::tournament::results::{DISTINCT_SAMPLE, RunFacts};

/// What spreadsheets make of `-inf`, which they take for a formula.
const MINUS_INFINITY_AS_FORMULA: [&str; 2] = ["#NAME?", "=-inf"];

/// One side of a pairing.
pub(crate) struct RateRow {
    pub(crate) game: String,
    pub(crate) setup: String,
    pub(crate) player: String,
    /// Empty in a game for one.
    pub(crate) opponent: String,
    pub(crate) games: u64,
    pub(super) wins: u64,
    pub(super) losses: u64,
    /// One for each of the [`FIGURE_COLUMNS`].
    pub(crate) figures: Vec<Option<f64>>,
    /// Its effective games, and fewer still if the two games of a pair tend to go one way.
    pub(super) independent_games: f64,
}

/// The counts of each pairing's encounters, by its setup and its two players in either order.
type Encounters = HashMap<[String; 3], Counts>;

/// The rows that name a game and a player. Others, such as one of totals, are passed over.
pub(crate) fn read(source: &Source, facts: &RunFacts) -> Result<Vec<RateRow>, InputError> {
    let sheet = Sheet::read(source, &columns())?;
    let names = [sheet.column("game")?, sheet.column("player")?];
    let encounters = encounters(facts);
    let pairings = sheet.rows().filter(|row| names.iter().all(|&name| !row.text(name).is_empty()));
    pairings.map(|row| RateRow::read(&sheet, row, &encounters)).collect()
}

fn encounters(facts: &RunFacts) -> Encounters {
    let mut all = Encounters::new();
    for pairing in &facts.pairings {
        let [setup, player, opponent] = [&pairing.setup, &pairing.player, &pairing.opponent]
            .map(|text| text_cell(text).into_owned());
        let Some(counts) = Counts::of(&pairing.encounters) else { continue };
        all.insert([setup.clone(), opponent.clone(), player.clone()], counts.reversed());
        all.insert([setup, player, opponent], counts);
    }
    all
}

impl RateRow {
    fn read(sheet: &Sheet, row: &SheetRow, encounters: &Encounters) -> Result<Self, InputError> {
        // A spreadsheet may have dropped the mark that keeps a name from being a formula.
        let text =
            |name| Ok::<_, InputError>(text_cell(row.text(sheet.column(name)?)).into_owned());
        let games = sheet.count(row, sheet.column("games")?, TOURNAMENT_GAMES)?;
        let wins = sheet.count(row, sheet.column("wins")?, games)?;
        let figures = FIGURE_COLUMNS.iter().map(|column| figure(sheet, row, column.name));
        let read = Self {
            game: text("game")?,
            setup: text("setup")?,
            player: text("player")?,
            opponent: text("opponent")?,
            games,
            wins,
            losses: sheet.count(row, sheet.column("losses")?, games - wins)?,
            figures: figures.collect::<Result<_, _>>()?,
            independent_games: 0.0,
        };
        let key = [&read.setup, &read.player, &read.opponent].map(String::clone);
        Ok(read.weighed(encounters.get(&key)))
    }

    /// With its independent games filled in, from its `pairs` if they are known.
    pub(super) fn weighed(self, pairs: Option<&Counts>) -> Self {
        let inflation = pairs.map_or(1.0, |pairs| self.inflation_by(pairs));
        Self { independent_games: self.effective_games() / inflation, ..self }
    }

    fn figure(&self, name: &str) -> Option<f64> {
        self.figures[FIGURE_COLUMNS.iter().position(|column| column.name == name)?]
    }

    /// A table without that column has only its distinct games to go by.
    fn effective_games(&self) -> f64 {
        let games = self.games as f64;
        let of_distinct = |distinct| distinct * (games / DISTINCT_SAMPLE as f64).max(1.0);
        let stated = self.figure("effective_games").or(self.figure("distinct").map(of_distinct));
        stated.filter(|&stated| stated > 0.0).map_or(games, |stated| stated.min(games))
    }

    /// How many times more the `pairs` vary than they would if their games were independent.
    fn inflation_by(&self, pairs: &Counts) -> f64 {
        let singles = Counts::of(&[self.losses, self.games - self.wins - self.losses, self.wins]);
        let ratio = singles.map(|singles| pairs.variance_per_game() / singles.variance_per_game());
        ratio.filter(|ratio| ratio.is_finite()).map_or(1.0, |ratio| ratio.max(1.0))
    }

    pub(crate) fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The 95% interval of the win rate, unless there are no games.
    pub(crate) fn interval(&self) -> Option<Interval> {
        (self.games > 0).then(|| wilson(self.win_rate(), self.effective_games()))
    }

    /// `smart against random`, with the setup if it has one.
    pub(crate) fn subject(&self) -> String {
        let mut subject = self.player.clone();
        for (word, text) in [("against", &self.opponent), ("on", &self.setup)] {
            if !text.is_empty() {
                subject += &format!(" {word} {text}");
            }
        }
        subject
    }
}

fn figure(sheet: &Sheet, row: &SheetRow, name: &str) -> Result<Option<f64>, InputError> {
    let Some(column) = sheet.find_column(name) else { return Ok(None) };
    if name.starts_with("elo") && MINUS_INFINITY_AS_FORMULA.contains(&row.text(column)) {
        return Ok(Some(f64::NEG_INFINITY));
    }
    sheet.number(row, column)
}
