//! PacMan in numbers.

use super::layout::MazeTile;
use super::rules::LIVES;
use super::{Action, Direction, PacMan};
use crate::game::{Encoding, Point, Seat, Spaces};

const HARMLESS_GHOST: u8 = 1;
const GHOST: u8 = 2;
/// His lives are added to it.
const PACMAN: u8 = 3;
/// In dots.
const LIFE_WORTH: f64 = 10.0;

const WALL: u8 = 1;
/// By the letter of each tile.
static GROUNDS: [u8; 256] = {
    let mut table = [0; 256];
    table[MazeTile::Wall as usize] = WALL;
    table[MazeTile::Dot as usize] = 2;
    table[MazeTile::Pellet as usize] = 3;
    table[MazeTile::Departure as usize] = 4;
    table[MazeTile::Arrival as usize] = 5;
    table
};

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
        let (scene, cells) = (&game.scene, observation.as_chunks_mut().0);
        if cells.len() > scene.tiles.len() {
            cells.fill([0, WALL]);
        }
        for (cells, tiles) in
            cells.chunks_exact_mut(spaces.width).zip(scene.tiles.chunks_exact(scene.layout.width()))
        {
            cells
                .iter_mut()
                .zip(tiles)
                .for_each(|(cell, &tile)| *cell = [0, GROUNDS[tile as usize]]);
        }
        let ghosts = scene.ghosts.iter().map(|ghost| {
            (ghost.square, if ghost.is_vulnerable() { HARMLESS_GHOST } else { GHOST })
        });
        for (square, figure) in ghosts.chain([(scene.pacman, PACMAN + scene.lives)]) {
            let Point { row, column } = scene.layout.point(square);
            let shown = &mut cells[row * spaces.width + column][0];
            *shown = figure.max(*shown);
        }
    }

    fn worth(&self, game: &PacMan, _seat: Seat) -> f64 {
        LIFE_WORTH * f64::from(game.lives()) - f64::from(game.food_left())
    }
}
