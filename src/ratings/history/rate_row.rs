//! Reading `win_rates.csv`, as any release wrote it and as a spreadsheet may have saved it.

use std::collections::HashMap;

use crate::report::cells::text_cell;
use crate::report::labels;
use crate::statistics::{Counts, Interval, wilson};
use crate::support::limits::TOURNAMENT_GAMES;
use crate::support::text::{InputError, Sheet, SheetRow, Source};
use crate::tournament::report::rates::{FIGURE_COLUMNS, columns};
use crate::tournament::results::{DISTINCT_SAMPLE, RunFacts};

/// What spreadsheets make of `-inf`, which they take for a formula.
const MINUS_INFINITY_AS_FORMULA: [&str; 2] = ["#NAME?", "=-inf"];

/// One side of a pairing.
#[derive(Clone, Debug)]
pub(super) struct RateRow {
    pub(super) game: String,
    pub(super) setup: String,
    pub(super) player: String,
    /// Empty in a game for one.
    pub(super) opponent: String,
    pub(super) games: u64,
    pub(super) wins: u64,
    pub(super) losses: u64,
    /// One for each of the [`FIGURE_COLUMNS`].
    pub(super) figures: Vec<Option<f64>>,
    /// Its effective games, and fewer still if the two games of a pair tend to go one way.
    pub(super) independent_games: f64,
}

/// One side of a pairing, as `win_rates.csv` spells it.
#[derive(PartialEq, Eq, Hash)]
struct Side {
    setup: String,
    player: String,
    opponent: String,
}

impl Side {
    fn new(setup: &str, player: &str, opponent: &str) -> Self {
        Self { setup: cell(setup), player: cell(player), opponent: cell(opponent) }
    }
}

/// How the encounters of each side came out.
type Encounters = HashMap<Side, Counts>;

/// The rows that name a game and a player. Others, such as one of totals, are passed over.
pub(super) fn read(source: &Source, facts: &RunFacts) -> Result<Vec<RateRow>, InputError> {
    let sheet = Sheet::read(source, &columns())?;
    let names = [sheet.column("game")?, sheet.column("player")?];
    let encounters = encounters(facts);
    let pairings = sheet.rows().filter(|row| names.iter().all(|&name| !row.text(name).is_empty()));
    pairings.map(|row| RateRow::read(&sheet, row, &encounters)).collect()
}

fn encounters(facts: &RunFacts) -> Encounters {
    let mut all = Encounters::new();
    for pairing in &facts.pairings {
        let Some(counts) = Counts::of(&pairing.encounters) else { continue };
        all.insert(
            Side::new(&pairing.setup, &pairing.opponent, &pairing.player),
            counts.reversed(),
        );
        all.insert(Side::new(&pairing.setup, &pairing.player, &pairing.opponent), counts);
    }
    all
}

impl RateRow {
    fn read(sheet: &Sheet, row: &SheetRow, encounters: &Encounters) -> Result<Self, InputError> {
        let text = |heading| sheet.column(heading).map(|column| cell(row.text(column)));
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
        let side = Side {
            setup: read.setup.clone(),
            player: read.player.clone(),
            opponent: read.opponent.clone(),
        };
        Ok(read.weighed(encounters.get(&side)))
    }

    /// With its independent games filled in, from its `pairs` if they are known.
    pub(super) fn weighed(self, pairs: Option<&Counts>) -> Self {
        let inflation = pairs.map_or(1.0, |pairs| self.inflation_by(pairs));
        Self { independent_games: self.effective_games() / inflation, ..self }
    }

    fn figure(&self, name: &str) -> Option<f64> {
        let place = FIGURE_COLUMNS.iter().position(|column| column.name == name)?;
        self.figures[place]
    }

    /// A table without the column `effective_games` has only its distinct games to go by.
    fn effective_games(&self) -> f64 {
        let games = self.games as f64;
        let of_distinct = |distinct| distinct * (games / DISTINCT_SAMPLE as f64).max(1.0);
        let stated = self.figure("effective_games").or(self.figure("distinct").map(of_distinct));
        match stated {
            Some(stated) if stated > 0.0 => stated.min(games),
            _ => games,
        }
    }

    /// How many times more the `pairs` vary than they would if their games were independent.
    fn inflation_by(&self, pairs: &Counts) -> f64 {
        let draws = self.games - self.wins - self.losses;
        let Some(singles) = Counts::of(&[self.losses, draws, self.wins]) else { return 1.0 };
        let ratio = pairs.variance_per_game() / singles.variance_per_game();
        if ratio.is_finite() { ratio.max(1.0) } else { 1.0 }
    }

    pub(super) fn opponent(&self) -> Option<&str> {
        if self.opponent.is_empty() { None } else { Some(&self.opponent) }
    }

    pub(super) fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The 95% interval of the win rate, unless there are no games.
    pub(super) fn interval(&self) -> Option<Interval> {
        (self.games > 0).then(|| wilson(self.win_rate(), self.effective_games()))
    }

    /// Says so if repeats have widened that interval.
    pub(super) fn widening(&self) -> Option<String> {
        labels::widening(self.games, self.effective_games())
    }

    /// `smart against random`, with the setup if it has one.
    pub(super) fn subject(&self) -> String {
        let mut subject = self.player.clone();
        if let Some(opponent) = self.opponent() {
            subject += &format!(" against {opponent}");
        }
        if !self.setup.is_empty() {
            subject += &format!(" on {}", self.setup);
        }
        subject
    }
}

/// `text` with the mark that keeps a name from being a formula, which a spreadsheet may have dropped.
fn cell(text: &str) -> String {
    text_cell(text).into_owned()
}

fn figure(sheet: &Sheet, row: &SheetRow, name: &str) -> Result<Option<f64>, InputError> {
    let Some(column) = sheet.find_column(name) else { return Ok(None) };
    if name.starts_with("elo") && MINUS_INFINITY_AS_FORMULA.contains(&row.text(column)) {
        return Ok(Some(f64::NEG_INFINITY));
    }
    sheet.number(row, column)
}
