//! What a worker hands on: some games in a row, with their lines already written.

use std::fmt::Write;

use super::error::TournamentError;
use super::results::GameResult;
use crate::record::plan::{Plan, ResolvedPlan};
use crate::report::cells::quoted_cell;

/// The first line of `games.csv`.
pub(super) fn table_header(plan: &Plan) -> String {
    let of_larger_table = if plan.seats.is_some() { ",players,ranks" } else { "" };
    format!("index,setup,start,white,black,seed,outcome,reason,plies,hash{of_larger_table}\n")
}

pub(super) const PROGRESS_HEADER: &str = "index,setup,start,player,done,left,progress\n";

/// One of a kind for each file that grows game by game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PerFile<T> {
    pub(super) record: T,
    pub(super) table: T,
    pub(super) export: T,
    pub(super) progress: T,
}

pub(super) type Texts = PerFile<String>;

impl Texts {
    pub(super) fn lengths(&self) -> PerFile<usize> {
        PerFile {
            record: self.record.len(),
            table: self.table.len(),
            export: self.export.len(),
            progress: self.progress.len(),
        }
    }

    /// Empty, with room for as much as a batch of these `lengths`, and some more.
    pub(super) fn with_room(lengths: PerFile<usize>) -> Self {
        let roomy = |length: usize| String::with_capacity(length + length / 2);
        let PerFile { record, table, export, progress } = lengths;
        Self {
            record: roomy(record),
            table: roomy(table),
            export: roomy(export),
            progress: roomy(progress),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct GameBatch {
    pub(super) games: Vec<BatchedGame>,
    pub(super) texts: Texts,
    /// Why the game after these has no result.
    pub(super) halt: Option<StopReason>,
}

#[derive(Debug)]
pub(super) struct BatchedGame {
    pub(super) result: GameResult,
    /// Those of the batch's texts after this game, since a run may stop at any.
    pub(super) lengths: PerFile<usize>,
}

/// Why a run ends before its last game.
#[derive(Debug)]
pub(super) enum StopReason {
    /// The SPRT has crossed a bound, or has only repeats left to play.
    Stopped,
    Interrupted,
    Failed(TournamentError),
}

impl GameBatch {
    /// Adds a game whose record and export are in the texts already.
    pub(super) fn push(&mut self, game: GameResult, cells: Option<&CsvCells>) {
        if let Some(cells) = cells {
            cells.write_row(&game, &mut self.texts.table);
            cells.write_progress(&game, &mut self.texts.progress);
        }
        self.games.push(BatchedGame { result: game, lengths: self.texts.lengths() });
    }
}

/// The texts of a plan, made into CSV cells once for all rows of `games.csv`.
pub(super) struct CsvCells {
    setups: Vec<String>,
    starts: Vec<String>,
    players: Vec<String>,
    /// The players' names as they are.
    names: Vec<String>,
    /// Whether reasons are a referee's, and so may be any text.
    has_foreign_reasons: bool,
}

impl CsvCells {
    pub(super) fn new(resolved: &ResolvedPlan) -> Self {
        Self {
            setups: resolved.plan.setups.iter().map(|setup| quoted_cell(setup.label())).collect(),
            starts: resolved.header.starts.iter().map(|start| quoted_cell(&start.name)).collect(),
            players: resolved.plan.players.iter().map(|player| quoted_cell(&player.name)).collect(),
            names: resolved.plan.players.iter().map(|player| player.name.clone()).collect(),
            has_foreign_reasons: resolved.header.outside.is_some(),
        }
    }

    fn write_progress(&self, game: &GameResult, text: &mut String) {
        let Some(progress) = game.progress else { return };
        let index = game.slot.index;
        let setup = &self.setups[game.slot.setup];
        let start = &self.starts[game.slot.start];
        let player = &self.players[game.slot.players[0]];
        let done = progress.done;
        let left = progress.left();
        let share = progress.share();
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{index},{setup},{start},{player},{done},{left},{share:.6}");
    }

    fn write_row(&self, game: &GameResult, text: &mut String) {
        let slot = &game.slot;
        let mut index = itoa::Buffer::new();
        let mut seed = itoa::Buffer::new();
        let mut plies = itoa::Buffer::new();
        let reason = game.reason.as_deref().unwrap_or_default();
        let quoted_reason = self.has_foreign_reasons.then(|| quoted_cell(reason));
        let cells = [
            index.format(slot.index),
            &self.setups[slot.setup],
            &self.starts[slot.start],
            &self.players[slot.players[0]],
            slot.players.get(1).map_or("", |&black| &self.players[black]),
            seed.format(slot.seed),
            game.outcome.name(),
            quoted_reason.as_deref().unwrap_or(reason),
            plies.format(game.plies),
        ];
        text.extend(cells.into_iter().flat_map(|cell| [cell, ","]));
        // Writing to a string cannot fail.
        let _ = write!(text, "{}", game.hash);
        if slot.players.len() > 2 {
            let names: Vec<&str> = slot.players.iter().map(|&it| self.names[it].as_str()).collect();
            let ranks: Vec<String> = game.ranks.iter().map(u8::to_string).collect();
            let _ = write!(text, ",{},{}", quoted_cell(&names.join(";")), ranks.join(";"));
        }
        text.push('\n');
    }
}
