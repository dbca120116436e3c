//! Moves, boards and figures as text.

use super::rules::JesonMor;
use super::square::Move;
use super::start_file;
use crate::game::{Figures, Notation};
use crate::support::text::{InputError, NotationError, Source};

const ARROW: &str = "->";

impl Notation for JesonMor {
    fn parse(source: &Source) -> Result<Self, InputError> {
        start_file::parse(source)
    }

    fn start_text(&self) -> String {
        start_file::write(self)
    }

    fn parse_action(&self, text: &str) -> Result<Move, NotationError> {
        let Some((from, to)) = text.split_once(ARROW) else {
            let cause =
                format!("`{text}` is not a move; write two squares with an arrow, such as a1->b3");
            return Err(NotationError::new(cause));
        };
        let to = to.trim_start();
        let from = from.trim_end().parse()?;
        let placed = |error: NotationError| error.at(text.len() - to.len());
        Ok(Move { from, to: to.parse().map_err(placed)? })
    }

    #[inline(always)]
    fn write_action(action: Move, text: &mut String) {
        action.from.write(text);
        text.push_str(ARROW);
        action.to.write(text);
    }

    fn board(&self) -> Vec<String> {
        start_file::write_rows(self).lines().map(String::from).collect()
    }

    fn figures(&self) -> Figures {
        Figures::new().with("scores", self.scores().to_vec())
    }
}
