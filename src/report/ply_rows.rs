//! A stored game as one row for each move.

use std::io::{self, Write};

use serde::Serialize;

use super::cells::quoted_cell;
use super::phrases::{is_name, seat_name};
use crate::game::player::Note;
use crate::game::{Figures, Outcome};
use crate::record::{StepKind, StoredGame};
use crate::support::text::json_line;

pub(crate) const COLUMNS: &str = "index,ply,player,board,state,move,note,outcome,seat,file";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PlyFormat {
    #[default]
    Csv,
    Json,
}

#[derive(Serialize)]
struct PlyRow<'a> {
    index: u64,
    ply: usize,
    player: String,
    board: Vec<String>,
    state: Figures,
    r#move: String,
    note: Option<&'a Note>,
    outcome: Outcome,
    seat: usize,
    file: &'a str,
}

pub(crate) fn write(
    game: &StoredGame,
    index: u64,
    file: &str,
    format: PlyFormat,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(played) = game.state() else { return Ok(()) };
    let names = game.players();
    let mut position = played.clone_box();
    position.rewind(0);
    let seats = game.steps.iter().filter(|step| step.kind == StepKind::Moved).map(|step| step.seat);
    for (ply, seat) in seats.enumerate() {
        let name = names.get(if played.facts().has_turns() { seat.index() } else { 0 });
        let name = name.filter(|name| is_name(name));
        let row = PlyRow {
            index,
            ply: ply + 1,
            player: name.map_or_else(|| seat_name(played, seat), |&name| name.into()),
            board: position.board(),
            state: position.figures(),
            r#move: played.move_text(ply).unwrap_or_default(),
            note: game.notes().get(ply),
            outcome: game.outcome(),
            seat: seat.index(),
            file,
        };
        let line = match format {
            PlyFormat::Json => json_line(&row),
            PlyFormat::Csv => row.csv()? + "\n",
        };
        out.write_all(line.as_bytes())?;
        position.history_mut().push(seat, played.history().move_at(ply));
    }
    Ok(())
}

impl PlyRow<'_> {
    fn csv(&self) -> serde_json::Result<String> {
        let Self { index, ply, outcome, seat, .. } = self;
        let note = self.note.map(serde_json::to_string).transpose()?.unwrap_or_default();
        let board = self.board.join("/");
        let state = serde_json::to_string(&self.state)?;
        let texts =
            [&self.player, &board, &state, &self.r#move, &note].map(|text| quoted_cell(text));
        Ok(format!("{index},{ply},{},{outcome},{seat},{}", texts.join(","), quoted_cell(self.file)))
    }
}
