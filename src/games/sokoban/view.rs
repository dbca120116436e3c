//! Sokoban as a picture.

use super::tile::{Tile, TileContent};
use super::{Action, Rejection, Sokoban, narration};
use crate::game::{
    Button, Cell, Controls, Grid, Ground, LegendEntry, Narration, Notation, Piece, Point, Rules,
    Seat, Shape, Tint, View,
};

impl Sokoban {
    fn cell_at(&self, Point { row, column }: Point) -> Cell {
        self.cell(self.board.tiles()[row * self.board.width() + column])
    }

    fn cell(&self, tile: Tile) -> Cell {
        let letter = self.dialect.letter(tile);
        let shape = match tile.content() {
            TileContent::Void => return Cell::new(Ground::Void, letter),
            TileContent::Wall => return Cell::new(Ground::Wall, letter),
            TileContent::Free => None,
            TileContent::Player(_) => Some(Shape::Token),
            TileContent::Box(_) => Some(Shape::Crate),
        };
        let ground = if tile.is_goal() { Ground::Goal } else { Ground::Floor };
        let tint = Tint::Owner(tile.owner().index() as u8);
        Cell::new(ground, self.dialect.letter(tile.emptied()))
            .holding(shape.map(|shape| Piece::new(letter, shape, tint)))
    }
}

impl View for Sokoban {
    const CONTROLS: Controls = Controls::Buttons;
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let grid = Grid::new(self.board.height(), self.board.width(), |point| self.cell_at(point));
        Grid { status: self.status_phrases(), ..grid }
    }

    fn status_phrases(&self) -> Vec<String> {
        let quota = self.undo_quota().map_or("Unlimited".to_owned(), |quota| quota.to_string());
        vec![
            format!("Undo Quota: {quota}"),
            format!("Placed: {}/{}", self.goals() - self.empty_goals(), self.goals()),
            format!("Moves: {}", self.moves()),
            format!("Pushes: {}", self.pushes()),
        ]
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        let players = self.seats().into_iter().filter_map(|seat| self.spot_of(seat));
        Some(players.chain(self.latest_push()).map(|spot| self.board.point(spot)).collect())
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        for &point in stale {
            grid.rows[point.row][point.column] = self.cell_at(point);
        }
        grid.status = self.status_phrases();
    }

    fn path(&self, legal: Action) -> Vec<Point> {
        match self.spot_of(self.to_move()) {
            Some(from) if legal != Action::Undo => {
                [from, self.board.next(from, legal)].map(|spot| self.board.point(spot)).into()
            }
            _ => Vec::new(),
        }
    }

    fn action_for(button: Button) -> Option<Action> {
        match button {
            Button::Left => Some(Action::Left),
            Button::Down => Some(Action::Down),
            Button::Up => Some(Action::Up),
            Button::Right => Some(Action::Right),
            Button::Undo => Some(Action::Undo),
            Button::Wait => None,
        }
    }

    fn position_text(&self) -> Option<String> {
        Some(self.start_text())
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let seat = self.to_move();
        let entries = [
            (Tile::FLOOR.with_player(seat), "a player"),
            (Tile::FLOOR.with_box(seat), "a box, in its owner's colour"),
            (Tile::GOAL, "a goal"),
            (Tile::GOAL.with_box(seat), "a box on a goal"),
            (Tile::GOAL.with_player(seat), "a player on a goal"),
            (Tile::WALL, "a wall"),
        ];
        entries.map(|(tile, meaning)| LegendEntry::new(self.cell(tile), meaning)).into()
    }

    fn narrate(&self, who: &str, seat: Seat, legal: Action) -> Option<Narration> {
        narration::of_move(self, who, seat, legal)
    }

    fn narrate_refusal(
        &self,
        who: &str,
        seat: Seat,
        action: Action,
        why: &Rejection,
    ) -> Option<Narration> {
        narration::of_refusal(self, who, seat, action, *why)
    }
}
