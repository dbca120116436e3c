//! PacMan as a picture.

use std::time::Duration;

use super::layout::MazeTile;
use super::{Action, Direction, PacMan, Rejection, narration};
use crate::game::{
    Button, Cell, Controls, Grid, Ground, LegendEntry, Narration, Piece, Point, Seat, Shape, Tint,
    View,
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

impl View for PacMan {
    const CONTROLS: Controls = Controls::RealTime(Duration::from_millis(150));
    const RULES: &'static [&'static str] = narration::RULES;

    fn grid(&self) -> Grid {
        let (scene, layout) = (&self.scene, &self.scene.layout);
        let mut grid = Grid::new(layout.height(), layout.width(), |point| {
            cell(scene.tile(layout.square(point)))
        });
        self.redraw(&mut grid, &[]);
        grid
    }

    fn status_phrases(&self) -> Vec<String> {
        let scene = &self.scene;
        let power = scene.ghosts.iter().map(|ghost| ghost.fright).max().filter(|&turns| turns > 0);
        let power = power.map(|turns| format!("Power: {}", plural(turns, "turn")));
        [format!("Lives: {}", scene.lives), format!("Food left: {}", scene.food_left)]
            .into_iter()
            .chain(power)
            .collect()
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        let (scene, layout) = (&self.scene, &self.scene.layout);
        // PacMan can eat beside him and be sent back to his start in one move.
        let around =
            layout.exits(scene.pacman).map(|direction| layout.step(scene.pacman, direction));
        let squares =
            scene.ghosts.iter().map(|ghost| ghost.square).chain([scene.pacman]).chain(around);
        Some(squares.map(|square| layout.point(square)).collect())
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        let (scene, layout, network) = (&self.scene, &self.scene.layout, &self.scene.network);
        for &point in stale {
            grid.rows[point.row][point.column] = cell(scene.tile(layout.square(point)));
        }
        let ghosts = scene.ghosts.iter().enumerate().map(|(number, ghost)| {
            (
                ghost.square,
                if ghost.is_vulnerable() { HARMLESS_GHOST } else { dangerous_ghost(number) },
            )
        });
        let figures: Vec<_> = ghosts.chain([(scene.pacman, PACMAN)]).collect();
        // A figure that has not moved is in the grid already.
        for &(square, _) in &figures {
            let Point { row, column } = layout.point(square);
            grid.rows[row][column] = cell(scene.tile(square));
        }
        for (square, piece) in figures {
            let Point { row, column } = layout.point(square);
            grid.rows[row][column].pieces.push(piece);
        }
        let links = network.wiring().iter().take(DRAWN_WORMHOLES).map(|ends| {
            [
                network.departure_portals()[ends.departure].square(),
                network.arrival_portals()[ends.arrival].square(),
            ]
        });
        grid.links = links.collect();
        grid.status = self.status_phrases();
    }

    fn path(&self, legal: Action) -> Vec<Point> {
        let (layout, from) = (&self.scene.layout, self.scene.pacman);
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
