//! PacMan in numbers.

use super::layout::MazeTile;
use super::rules::LIVES;
use super::{Action, Direction, PacMan};
use crate::game::{Encoding, Point, Seat, Spaces, TileBoard};

const HARMLESS_GHOST: u8 = 1;
const GHOST: u8 = 2;
/// PacMan's cell holds this plus the number of his lives.
const PACMAN: u8 = 3;
/// A life is worth so many dots.
const LIFE_WORTH: f64 = 10.0;

const WALL: u8 = 1;
const GROUNDS: [(MazeTile, u8); 5] = [
    (MazeTile::Wall, WALL),
    (MazeTile::Dot, 2),
    (MazeTile::Pellet, 3),
    (MazeTile::Departure, 4),
    (MazeTile::Arrival, 5),
];

#[inline(always)]
fn ground_of(tile: MazeTile) -> u8 {
    GROUNDS.iter().map(|&(own, ground)| ground * u8::from(tile == own)).sum()
}

pub(super) struct MazePlanes;

impl Encoding<PacMan> for MazePlanes {
    fn spaces(&self, start: &PacMan) -> Spaces {
        let layout = &start.scene.layout;
        Spaces::new([layout.height(), layout.width(), 2], PACMAN + LIVES, Action::TIMED.len())
    }

    fn action_id(&self, _game: &PacMan, legal: Action) -> usize {
        match legal {
            Action::Go(Direction::Up) => 0,
            Action::Go(Direction::Right) => 1,
            Action::Go(Direction::Down) => 2,
            Action::Go(Direction::Left) => 3,
            Action::Wait => 4,
            Action::Rewire { .. } => unreachable!("a rewiring is never listed"),
        }
    }

    fn observe(&self, game: &PacMan, _seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        let scene = &game.scene;
        let (cells, _) = observation.as_chunks_mut();
        let board = TileBoard { tiles: &scene.tiles, width: scene.layout.width() };
        board.observe(spaces, cells, [0, WALL], |tile| [0, ground_of(tile)]);
        let mut show = |square, figure: u8| {
            let Point { row, column } = scene.layout.point(square);
            let [shown, _] = &mut cells[row * spaces.width + column];
            *shown = figure.max(*shown);
        };
        for ghost in &scene.ghosts {
            show(ghost.square, if ghost.is_vulnerable() { HARMLESS_GHOST } else { GHOST });
        }
        show(scene.pacman, PACMAN + scene.lives);
    }

    fn worth(&self, game: &PacMan, _seat: Seat) -> f64 {
        LIFE_WORTH * f64::from(game.lives()) - f64::from(game.food_left())
    }
}
