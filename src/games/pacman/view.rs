//! PacMan as a picture.

use std::time::Duration;

use super::layout::{MazeTile, Square};
use super::rules::VisibleState;
use super::wormholes::{Ends, Network};
use super::{Action, Direction, PacMan, Rejection, narration};
use crate::game::{
    Button, Cell, Controls, Grid, Ground, LegendEntry, Narration, Notation, Piece, Point, Seat,
    Shape, Tint, View,
};
use crate::support::text::plural;

/// More lines than these would hide the maze.
const DRAWN_WORMHOLES: usize = 64;
const PACMAN: Piece = Piece::new('P', Shape::Eater, Tint::Gold);
const HARMLESS_GHOST: Piece = Piece::new('g', Shape::Ghost, Tint::Faded);

const fn dangerous_ghost(number: usize) -> Piece {
    Piece::new('G', Shape::Ghost, Tint::Owner(number as u8))
}

fn cell(tile: MazeTile) -> Cell {
    let bare = |ground| Cell::new(ground, tile.letter());
    let food = |shape| {
        Cell::new(Ground::Floor, ' ').holding([Piece::new(tile.letter(), shape, Tint::Neutral)])
    };
    match tile {
        MazeTile::Wall => bare(Ground::Wall),
        MazeTile::Empty => bare(Ground::Floor),
        MazeTile::Departure => bare(Ground::Departure),
        MazeTile::Arrival => bare(Ground::Arrival),
        MazeTile::Dot => food(Shape::Dot),
        MazeTile::Pellet => food(Shape::Pellet),
    }
}

fn drawn_links(network: &Network) -> Vec<[Point; 2]> {
    let link = |ends: &Ends| {
        let departure = network.departure_portals()[ends.departure];
        let arrival = network.arrival_portals()[ends.arrival];
        [departure.square(), arrival.square()]
    };
    network.wiring().iter().take(DRAWN_WORMHOLES).map(link).collect()
}

impl VisibleState {
    /// Where the ghosts and PacMan are.
    pub(super) fn figure_squares(&self) -> impl Iterator<Item = Square> {
        self.ghosts.iter().map(|ghost| ghost.square).chain([self.pacman])
    }
}

impl View for PacMan {
    const CONTROLS: Controls = Controls::RealTime(Duration::from_millis(150));
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let layout = &self.scene.layout;
        let bare_cell = |point| cell(self.scene.tile(layout.square(point)));
        let mut grid = Grid::new(layout.height(), layout.width(), bare_cell);
        self.redraw(&mut grid, &[]);
        grid
    }

    fn status_phrases(&self) -> Vec<String> {
        let scene = &self.scene;
        let mut phrases =
            vec![format!("Lives: {}", scene.lives), format!("Food left: {}", scene.food_left)];
        let power = scene.ghosts.iter().map(|ghost| ghost.fright).max().unwrap_or(0);
        if power > 0 {
            phrases.push(format!("Power: {}", plural(power, "turn")));
        }
        phrases
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        let scene = &self.scene;
        let squares = scene.figure_squares().chain(scene.neighbours(scene.pacman));
        Some(squares.map(|square| scene.layout.point(square)).collect())
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        let scene = &self.scene;
        let layout = &scene.layout;
        // A figure that has not moved is in the grid already, so its cell is cleared too.
        let figure_points = scene.figure_squares().map(|square| layout.point(square));
        for point in stale.iter().copied().chain(figure_points) {
            grid.rows[point.row][point.column] = cell(scene.tile(layout.square(point)));
        }
        let mut draw = |square, piece| {
            let Point { row, column } = layout.point(square);
            grid.rows[row][column].pieces.push(piece);
        };
        for (number, ghost) in scene.ghosts.iter().enumerate() {
            let piece =
                if ghost.is_vulnerable() { HARMLESS_GHOST } else { dangerous_ghost(number) };
            draw(ghost.square, piece);
        }
        draw(scene.pacman, PACMAN);
        grid.links = drawn_links(&scene.network);
        grid.status = self.status_phrases();
    }

    fn path(&self, legal: Action) -> Vec<Point> {
        let layout = &self.scene.layout;
        let from = self.scene.pacman;
        let Action::Go(direction) = legal else { return Vec::new() };
        match layout.step(from, direction) {
            to if self.scene.tile(to) == MazeTile::Wall => vec![layout.point(from)],
            to => vec![layout.point(from), layout.point(to)],
        }
    }

    fn action_for(button: Button) -> Option<Action> {
        match button {
            Button::Left => Some(Action::Go(Direction::Left)),
            Button::Down => Some(Action::Go(Direction::Down)),
            Button::Up => Some(Action::Go(Direction::Up)),
            Button::Right => Some(Action::Go(Direction::Right)),
            Button::Wait => Some(Action::Wait),
            Button::Undo => None,
        }
    }

    fn position_text(&self) -> Option<String> {
        Some(self.start_text())
    }

    fn move_initials(&self) -> String {
        "W".into()
    }

    fn legend(&self) -> Vec<LegendEntry> {
        let figure = |piece| cell(MazeTile::Empty).holding([piece]);
        let mut entries = vec![
            LegendEntry::new(figure(PACMAN), "PacMan"),
            LegendEntry::new(figure(dangerous_ghost(0)), "a ghost"),
            LegendEntry::new(figure(HARMLESS_GHOST), "a ghost that is harmless for now"),
            LegendEntry::new(cell(MazeTile::Dot), "a dot"),
            LegendEntry::new(cell(MazeTile::Pellet), "a power pellet"),
        ];
        if !self.network().departure_portals().is_empty() {
            entries.push(LegendEntry::new(cell(MazeTile::Departure), "a departure portal"));
            entries.push(LegendEntry::new(cell(MazeTile::Arrival), "an arrival portal"));
        }
        entries
    }

    fn narrate(&self, _who: &str, _seat: Seat, legal: Action) -> Option<Narration> {
        Some(narration::of_move(self, legal))
    }

    fn narrate_refusal(
        &self,
        _who: &str,
        _seat: Seat,
        _action: Action,
        why: &Rejection,
    ) -> Option<Narration> {
        Some(Narration::new(format!("A rewiring is refused: {why}")).labelled("rewire"))
    }

    fn reason_in_words(reason: &str, _winner: &str, _loser: &str) -> Option<String> {
        narration::of_reason(reason).map(String::from)
    }
}
