//! A state as the words of its [`identity`](crate::game::Rules::identity), and back.

use super::{Direction, JavaRandom, LIVES, MazeTile, PacMan, Square, VisibleState};
use crate::games::pacman::layout::count_food;

const TILES_PER_WORD: usize = 8;

fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn high_half(word: u64) -> u32 {
    (word >> 32) as u32
}

impl PacMan {
    pub(super) fn write_identity(&self, mut word: impl FnMut(u64)) {
        let VisibleState { layout, network, tiles, ghosts, pacman, lives, .. } = &self.scene;
        word(pair(layout.height() as u32, layout.width() as u32));
        for tiles in tiles.chunks(TILES_PER_WORD) {
            word(tiles.iter().rev().fold(0, |packed, &tile| packed << 8 | tile as u64));
        }
        word(pair((*lives).into(), *pacman));
        word(self.scene.ghosts_every);
        word(self.scene.clock);
        word(self.random.state());
        word(pair(ghosts.len() as u32, network.wormholes().len() as u32));
        for ghost in ghosts {
            word(pair(ghost.home, ghost.square));
            word(pair(ghost.fright.into(), ghost.heading as u32));
        }
        for ends in network.wiring() {
            word(pair(ends.departure as u32, ends.arrival as u32));
        }
    }

    /// The position of this maze that has these words as its identity, if one has.
    pub(in crate::games::pacman) fn with_identity(&self, words: &[u64]) -> Option<Self> {
        let (_size, rest) = words.split_first()?;
        let tile_words = self.scene.tiles.len().div_ceil(TILES_PER_WORD);
        let (tiles, rest) = rest.split_at_checked(tile_words)?;
        let &[pacman, _pace, clock, random, _counts, ref ghosts @ ..] = rest else { return None };

        let mut game = self.clone();
        game.scene.restore_tiles(tiles)?;
        game.scene.restore_ghosts(ghosts)?;
        game.scene.lives = LIVES.min(high_half(pacman) as u8);
        game.scene.pacman = self.scene.square_in(pacman)?;
        game.scene.clock = clock % self.scene.ghosts_every;
        game.random = JavaRandom::in_state(random);

        // This also checks the words that were skipped.
        let mut own = Vec::new();
        game.write_identity(|word| own.push(word));
        if own == words { Some(game) } else { None }
    }
}

impl VisibleState {
    /// It gives up on a letter that is no tile, and on a wall that has moved.
    fn restore_tiles(&mut self, words: &[u64]) -> Option<()> {
        let letters = words.iter().flat_map(|word| word.to_le_bytes());
        for (tile, letter) in self.tiles.iter_mut().zip(letters) {
            let restored = MazeTile::from_letter(letter.into())?;
            if (restored == MazeTile::Wall) != (*tile == MazeTile::Wall) {
                return None;
            }
            *tile = restored;
        }
        self.food_left = count_food(&self.tiles);
        Some(())
    }

    fn restore_ghosts(&mut self, words: &[u64]) -> Option<()> {
        let (pairs, _) = words.as_chunks();
        for (number, &[place, mood]) in pairs.iter().take(self.ghosts.len()).enumerate() {
            let square = self.square_in(place)?;
            let ghost = &mut self.ghosts[number];
            ghost.square = square;
            ghost.fright = high_half(mood) as u8;
            ghost.heading = Direction::ALL[mood as usize % Direction::ALL.len()];
        }
        Some(())
    }

    /// The square in the low half of `word`, if the maze has it.
    fn square_in(&self, word: u64) -> Option<Square> {
        let square = word as Square;
        if (square as usize) < self.tiles.len() { Some(square) } else { None }
    }
}
