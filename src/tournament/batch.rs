//! What a worker hands on: some games in a row, with their lines already written.

use std::fmt::Write;

use super::error::TournamentError;
use super::results::GameResult;
use crate::record::plan::ResolvedPlan;
use crate::report::cells::quoted_cell;

pub(super) const TABLE_HEADER: &str =
    "index,setup,start,white,black,seed,outcome,reason,plies,hash\n";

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
    /// Each with the lengths of the texts after it, since a run may stop at any game.
    pub(super) games: Vec<(GameResult, PerFile<usize>)>,
    pub(super) texts: Texts,
    /// Why the game after these has no result.
    pub(super) halt: Option<StopReason>,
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
        self.games.push((game, self.texts.lengths()));
    }
}

/// The texts of a plan, made into CSV cells once for all rows of `games.csv`.
pub(super) struct CsvCells {
    setups: Vec<String>,
    starts: Vec<String>,
    players: Vec<String>,
}

impl CsvCells {
    pub(super) fn new(resolved: &ResolvedPlan) -> Self {
        Self {
            setups: resolved.plan.setups.iter().map(|setup| quoted_cell(setup.label())).collect(),
            starts: resolved.header.starts.iter().map(|start| quoted_cell(&start.name)).collect(),
            players: resolved.plan.players.iter().map(|player| quoted_cell(&player.name)).collect(),
        }
    }

    fn write_progress(&self, game: &GameResult, text: &mut String) {
        let (Some(progress), slot) = (game.progress, &game.slot) else { return };
        let (setup, start, player) =
            (&self.setups[slot.setup], &self.starts[slot.start], &self.players[slot.white]);
        let (index, done, left, share) =
            (slot.index, progress.done, progress.left(), progress.share());
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{index},{setup},{start},{player},{done},{left},{share:.6}");
    }

    fn write_row(&self, game: &GameResult, text: &mut String) {
        let slot = &game.slot;
        let [mut index, mut seed, mut plies] = [itoa::Buffer::new(); 3];
        let cells = [
            index.format(slot.index),
            &self.setups[slot.setup],
            &self.starts[slot.start],
            &self.players[slot.white],
            slot.black.map_or("", |black| &self.players[black]),
            seed.format(slot.seed),
            game.outcome.name(),
            game.reason.as_deref().unwrap_or_default(),
            plies.format(game.plies),
        ];
        text.extend(cells.into_iter().flat_map(|cell| [cell, ","]));
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{}", game.hash);
    }
}
