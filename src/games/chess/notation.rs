//! Chess as text.

use super::action::ChessAction;
use super::moves::ChessMove;
use super::rules::Chess;
use super::{fen, pgn};
use crate::game::{Figures, Notation, Start};
use crate::support::text::{InputError, NotationError, Source};

impl Notation for Chess {
    fn parse(source: &Source) -> Result<Self, InputError> {
        let first = pgn::book(source).next().unwrap_or_else(|| Err(no_position(source)));
        first.map(|start| start.game)
    }

    fn parse_all(source: &Source) -> Vec<Result<Start<Self>, InputError>> {
        let all: Vec<_> = pgn::book(source).collect();
        if all.is_empty() { vec![Err(no_position(source))] } else { all }
    }

    fn start_text(&self) -> String {
        fen::write(self)
    }

    fn parse_action(&self, text: &str) -> Result<ChessAction, NotationError> {
        ChessAction::parse(text)
    }

    #[inline]
    fn write_action(action: ChessAction, text: &mut String) {
        action.write(text);
    }

    fn move_label(&self, legal: ChessMove) -> String {
        let mut label = String::new();
        self.position.write_san(legal, &mut label);
        label
    }

    fn board(&self) -> Vec<String> {
        self.position.board.rows().collect()
    }

    fn figures(&self) -> Figures {
        Figures::new().with("fen", fen::write(self))
    }
}

fn no_position(source: &Source) -> InputError {
    source.error("the file holds no chess position").with_hint("expected FEN, EPD or PGN")
}
