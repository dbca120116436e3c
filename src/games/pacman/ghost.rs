//! How a ghost wanders, and how it takes fright.

use super::Direction;
use super::java_random::JavaRandom;
use super::layout::{Directions, Layout, Square};

/// Ghost turns for which a pellet lasts.
pub(super) const FRIGHT_TURNS: u8 = 12;
/// The extra lots that straight ahead gets in a ghost's draw.
const STRAIGHT_LOTS: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ghost {
    pub(super) square: Square,
    pub(super) home: Square,
    pub(super) heading: Direction,
    /// Turns until it is normal again.
    pub(super) fright: u8,
}

impl Ghost {
    pub(super) const fn new(home: Square) -> Self {
        Self { square: home, home, heading: Direction::Right, fright: 0 }
    }

    #[inline]
    pub(super) const fn is_vulnerable(self) -> bool {
        self.fright > 0
    }

    pub(super) const fn frighten(&mut self) {
        self.heading = self.heading.reversed();
        self.fright = FRIGHT_TURNS;
    }

    pub(super) const fn send_home(&mut self) {
        self.square = self.home;
        self.fright = 0;
    }

    /// Counts one turn off its fright, and tells whether it steps in that turn.
    #[inline]
    pub(super) const fn begin_turn(&mut self) -> bool {
        self.fright = self.fright.saturating_sub(1);
        self.fright.is_multiple_of(2)
    }

    #[inline]
    pub(super) fn take_turn(&mut self, layout: &Layout, random: &mut JavaRandom) {
        if self.begin_turn() {
            self.heading = GhostChoices::new(layout.exits(self.square), self.heading).draw(random);
            self.square = layout.step(self.square, self.heading);
        }
    }
}

/// The ways on for a ghost. Each option has one lot, and straight ahead some more.
#[derive(Clone, Copy, Debug)]
pub(super) struct GhostChoices {
    heading: Direction,
    options: Directions,
    straight_lots: u32,
}

impl GhostChoices {
    #[inline]
    pub(super) const fn new(exits: Directions, heading: Direction) -> Self {
        let straight_lots = if exits.has(heading) { STRAIGHT_LOTS } else { 0 };
        Self { heading, options: exits.without(heading.reversed()), straight_lots }
    }

    /// Gives `outcome` each direction that a draw can give, with its probability.
    #[inline]
    pub(super) fn for_each_outcome(self, mut outcome: impl FnMut(Direction, f32)) {
        if self.options.size() == 0 {
            return outcome(self.heading.reversed(), 1.0);
        }
        let all_lots = (self.straight_lots + self.options.size()) as f32;
        for option in self.options {
            let lots = if option == self.heading { 1 + self.straight_lots } else { 1 };
            outcome(option, lots as f32 / all_lots);
        }
    }

    #[inline]
    fn draw(mut self, random: &mut JavaRandom) -> Direction {
        if self.options.size() == 0 {
            return self.heading.reversed();
        }
        let lot = random.below(self.straight_lots + self.options.size());
        match lot.checked_sub(self.straight_lots) {
            Some(option) => self.options.nth(option as usize).unwrap_or(self.heading),
            None => self.heading,
        }
    }
}
