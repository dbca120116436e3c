//! Following a game from the outside, as a bot must, without knowing its seed.

use serde::Deserialize;
use serde_json::Value;

use super::Direction;
use super::layout::{Layout, MazeTile, Square, count_food};
use super::rules::VisibleState;
use crate::game::Point;

/// The figures that chance has a say in.
#[derive(Deserialize)]
struct ObservedFigures {
    lives: u8,
    /// His row and his column.
    pacman: (usize, usize),
    /// The row and the column of each, and whether it is harmless.
    ghosts: Vec<(usize, usize, bool)>,
}

impl VisibleState {
    /// Takes over what is seen. Headings, fright and food under a ghost are not shown, so they
    /// come from this scene and the `earlier` one. It gives up on what does not fit the maze.
    pub(super) fn observe(
        &mut self,
        earlier: &Self,
        board: &[String],
        state: &Value,
    ) -> Option<()> {
        let seen = ObservedFigures::deserialize(state).ok()?;
        let layout = &earlier.layout;
        let (row, column) = seen.pacman;
        self.pacman = square_within(layout, Point { row, column })?;
        self.lives = seen.lives;
        let pairs = self.ghosts.iter_mut().zip(&earlier.ghosts);
        for ((ghost, before), (row, column, is_vulnerable)) in pairs.zip(seen.ghosts) {
            ghost.square = square_within(layout, Point { row, column })?;
            let leads_there = |way: &Direction| layout.step(before.square, *way) == ghost.square;
            ghost.heading = Direction::ALL.into_iter().find(leads_there).unwrap_or(ghost.heading);
            if !is_vulnerable {
                ghost.fright = 0;
            } else if ghost.fright == 0 {
                ghost.fright = before.fright.saturating_sub(1).max(1);
            }
        }
        self.observe_food(board);
        Some(())
    }

    fn observe_food(&mut self, board: &[String]) {
        for (square, tile) in self.tiles.iter_mut().enumerate() {
            let Point { row, column } = self.layout.point(square as Square);
            match board.get(row).and_then(|row| row.as_bytes().get(column)) {
                Some(b'.') => *tile = MazeTile::Dot,
                Some(b'p') => *tile = MazeTile::Pellet,
                Some(b'G') => {}
                _ if tile.is_food() => *tile = MazeTile::Empty,
                _ => {}
            }
        }
        self.food_left = count_food(&self.tiles);
    }
}

fn square_within(layout: &Layout, point: Point) -> Option<Square> {
    let is_inside = point.row < layout.height() && point.column < layout.width();
    is_inside.then(|| layout.square(point))
}

#[cfg(test)]
mod tests {
    use crate::games::pacman::PacMan;
    use crate::prelude::*;

    #[test]
    fn a_copy_with_another_seed_keeps_up_with_the_game() {
        for seed in 1..20 {
            let mut copy = PacMan::standard(&Settings::new()).unwrap();
            let mut game = copy.clone();
            let mut rng = Rng::new(seed);
            let mut moves = Vec::new();
            game.reseed(seed);
            game.legal_moves(game.to_move(), &mut moves);
            while game.ending().is_none() {
                let earlier = copy.clone();
                let chosen = *rng.pick(&moves).unwrap();
                game.play_unchecked(game.to_move(), chosen);
                copy.play_unchecked(game.to_move(), chosen);
                copy.observe(&earlier, &game.board(), &serde_json::json!(game.figures()));
                assert_eq!((copy.board(), copy.figures()), (game.board(), game.figures()));
            }
        }
    }
}
