//! Where one ghost may be after each of its next steps, by the odds of the rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::games::pacman::Direction;
use crate::games::pacman::ghost::{Ghost, GhostChoices};
use crate::games::pacman::layout::{Layout, Square};

/// A ghost's course is followed no further once it is less likely than this.
const NEGLIGIBLE: f32 = 2e-4;
/// The entries that are remembered, at eight bytes each, before all are forgotten.
const CACHED_ENTRIES: usize = 1 << 21;

/// The odds that the ghost is on a square.
#[derive(Clone, Copy)]
pub(super) struct SquareOdds {
    pub(super) square: Square,
    pub(super) odds: f32,
}

/// The odds that the ghost is on a square with a heading.
#[derive(Clone, Copy)]
struct HeadingOdds {
    square: Square,
    heading: Direction,
    odds: f32,
}

/// The future of a ghost from one square and heading.
pub(super) struct GhostOdds {
    squares: Vec<SquareOdds>,
    /// Where the entries after each number of steps begin, and where the last end.
    bounds: Vec<usize>,
    /// The headings after the last step, by square and heading.
    headings: Vec<HeadingOdds>,
}

impl GhostOdds {
    fn new(square: Square, heading: Option<Direction>) -> Self {
        let headings = match heading {
            Some(heading) => vec![HeadingOdds { square, heading, odds: 1.0 }],
            None => {
                Direction::ALL.map(|heading| HeadingOdds { square, heading, odds: 0.25 }).into()
            }
        };
        Self { squares: vec![SquareOdds { square, odds: 1.0 }], bounds: vec![0, 1], headings }
    }

    #[inline]
    pub(super) fn after(&self, steps: usize) -> &[SquareOdds] {
        &self.squares[self.bounds[steps]..self.bounds[steps + 1]]
    }

    fn steps(&self) -> usize {
        self.bounds.len() - 2
    }

    fn add_step(&mut self, layout: &Layout, branches: &mut Vec<HeadingOdds>) {
        branches.clear();
        for HeadingOdds { square, heading, odds } in self.headings.drain(..) {
            GhostChoices::new(layout.exits(square), heading).for_each_outcome(|heading, share| {
                let square = layout.step(square, heading);
                branches.push(HeadingOdds { square, heading, odds: odds * share });
            });
        }
        // A stable sort fixes the order of the sums, and with it their last bits.
        let place = |course: &HeadingOdds| (course.square, course.heading as u8);
        branches.sort_by_key(place);
        let total = |alike: &[HeadingOdds]| alike.iter().map(|course| course.odds).sum();
        let merged = branches.chunk_by(|a, b| place(a) == place(b));
        let merged = merged.map(|alike| HeadingOdds { odds: total(alike), ..alike[0] });
        self.headings.extend(merged.filter(|course| course.odds >= NEGLIGIBLE));
        let by_square = self.headings.chunk_by(|a, b| a.square == b.square);
        self.squares.extend(
            by_square.map(|alike| SquareOdds { square: alike[0].square, odds: total(alike) }),
        );
        self.bounds.push(self.squares.len());
    }
}

/// The odds worked out so far. They follow from the walls alone, so keeping them from one game
/// to the next saves time and changes no move.
#[derive(Default)]
pub(super) struct GhostOddsCache {
    layout: Option<Arc<Layout>>,
    known: FxHashMap<(Square, Option<Direction>), GhostOdds>,
    /// How many [`SquareOdds`] it holds.
    entries: usize,
    branches: Vec<HeadingOdds>,
}

impl GhostOddsCache {
    /// The odds of `ghost`, for at least so many `steps`.
    pub(super) fn of(&mut self, layout: &Arc<Layout>, ghost: Ghost, steps: usize) -> &GhostOdds {
        let same_maze = self.layout.as_ref().is_some_and(|own| Arc::ptr_eq(own, layout));
        if !same_maze || self.entries > CACHED_ENTRIES {
            *self = Self { layout: Some(Arc::clone(layout)), ..Self::default() };
        }
        // A heading shows in a ghost's last step. One at home may not have taken any, and then
        // its heading is a draw that nobody has seen.
        let heading = if ghost.square == ghost.home { None } else { Some(ghost.heading) };
        let ghost_odds = self.known.entry((ghost.square, heading));
        let ghost_odds = ghost_odds.or_insert_with(|| GhostOdds::new(ghost.square, heading));
        while ghost_odds.steps() < steps {
            ghost_odds.add_step(layout, &mut self.branches);
            self.entries += ghost_odds.after(ghost_odds.steps()).len();
        }
        ghost_odds
    }
}
