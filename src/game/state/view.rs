//! How a position and its moves look to people, without their type.

use super::MoveError;
use super::history::AnyMove;
use super::rules::listed;
use super::typed::play_text;
use crate::game::{Game, Gesture, Grid, LegendEntry, Narration, Point, Seat, View};

/// As [`View`], whose methods of the same names say more.
pub(crate) trait AnyView {
    fn grid(&self) -> Grid;

    fn redraw(&self, grid: &mut Grid, stale: &[Point]);

    fn legend(&self) -> Vec<LegendEntry>;

    fn status_phrases(&self) -> Vec<String>;

    fn active_cells(&self) -> Option<Vec<Point>>;

    fn position_text(&self) -> Option<String>;

    fn move_initials(&self) -> String;

    fn move_number(&self) -> Option<u32>;

    /// The moves that the rules list for `seat`, as a person can make them.
    fn describe_legal_moves(&self, seat: Seat) -> Vec<LegalMove>;

    /// How a move that is legal here looks.
    fn describe_move(&self, seat: Seat, legal: AnyMove) -> MoveDescription;

    /// How the action that `text` spells would look. `seat` must be free to act.
    fn describe_action(&self, seat: Seat, text: &str) -> Result<MoveDescription, MoveError>;

    /// Tells a move that is legal here, as made by `who`.
    fn narrate_move(&self, seat: Seat, legal: AnyMove, who: &str) -> Narration;

    /// Tells how the action that `text` spells would turn out, accepted or refused, if the game can.
    fn narrate_action(&self, seat: Seat, text: &str, who: &str) -> Option<Narration>;
}

/// A legal move as a person sees it.
#[derive(Clone, Debug)]
pub(crate) struct MoveDescription {
    /// Such as `Nf3`. It can be played as it is.
    pub(crate) label: String,
    /// The cells that it touches. Only a move of the seat to move has any.
    pub(crate) path: Vec<Point>,
}

/// A move that a person could play, and the ways to make it by pointing.
#[derive(Clone, Debug)]
pub(crate) struct LegalMove {
    /// As in a [`MoveDescription`].
    pub(crate) label: String,
    pub(crate) gestures: Vec<Gesture>,
}

impl<G: Game> AnyView for G {
    fn grid(&self) -> Grid {
        View::grid(self)
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        View::redraw(self, grid, stale);
    }

    fn legend(&self) -> Vec<LegendEntry> {
        View::legend(self)
    }

    fn status_phrases(&self) -> Vec<String> {
        View::status_phrases(self)
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        View::active_cells(self)
    }

    fn position_text(&self) -> Option<String> {
        View::position_text(self)
    }

    fn move_initials(&self) -> String {
        View::move_initials(self)
    }

    fn move_number(&self) -> Option<u32> {
        View::move_number(self)
    }

    fn describe_legal_moves(&self, seat: Seat) -> Vec<LegalMove> {
        let describe =
            |legal| LegalMove { label: self.move_label(legal), gestures: self.gestures(legal) };
        listed(self, seat).into_iter().map(describe).collect()
    }

    fn describe_move(&self, seat: Seat, legal: AnyMove) -> MoveDescription {
        description(self, seat, legal.typed::<G>())
    }

    fn describe_action(&self, seat: Seat, text: &str) -> Result<MoveDescription, MoveError> {
        let legal = play_text(&mut self.clone(), seat, text)?;
        Ok(description(self, seat, legal))
    }

    fn narrate_move(&self, seat: Seat, legal: AnyMove, who: &str) -> Narration {
        let legal = legal.typed::<G>();
        let plainly = || Narration::new(format!("{who} plays {}", self.move_label(legal)));
        self.narrate(who, seat, legal).unwrap_or_else(plainly)
    }

    fn narrate_action(&self, seat: Seat, text: &str, who: &str) -> Option<Narration> {
        let action = self.parse_action(text.trim()).ok()?;
        match self.clone().play(seat, action) {
            Ok(legal) => self.narrate(who, seat, legal),
            Err(why) => self.narrate_refusal(who, seat, action, &why),
        }
    }
}

fn description<G: Game>(game: &G, seat: Seat, legal: G::Move) -> MoveDescription {
    let path = if seat == game.to_move() { game.path(legal) } else { Vec::new() };
    MoveDescription { label: game.move_label(legal), path }
}
