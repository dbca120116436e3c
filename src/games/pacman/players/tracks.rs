//! Where one ghost may be after each of its next steps, by the odds of the rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::games::pacman::Direction;
use crate::games::pacman::ghost::{Fork, Ghost};
use crate::games::pacman::layout::{Layout, Square};

/// A ghost's course is followed no further once it is less likely than this.
const NEGLIGIBLE: f32 = 2e-4;
/// The stops that are remembered, at eight bytes each, before all are forgotten.
const REMEMBERED_STOPS: usize = 1 << 21;

/// The odds that the ghost is on a square.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) square: Square,
    pub(super) odds: f32,
}

/// The odds that the ghost is on a square with a heading.
#[derive(Clone, Copy)]
struct Course {
    square: Square,
    heading: Direction,
    odds: f32,
}

/// The future of a ghost from one square and heading.
pub(super) struct Track {
    stops: Vec<Stop>,
    /// Where the stops after each number of steps begin, and where the last end.
    bounds: Vec<usize>,
    /// The courses after the last step, by square and heading.
    courses: Vec<Course>,
}

impl Track {
    fn new(square: Square, heading: Option<Direction>) -> Self {
        let courses = match heading {
            Some(heading) => vec![Course { square, heading, odds: 1.0 }],
            None => Direction::ALL.map(|heading| Course { square, heading, odds: 0.25 }).into(),
        };
        Self { stops: vec![Stop { square, odds: 1.0 }], bounds: vec![0, 1], courses }
    }

    #[inline]
    pub(super) fn after(&self, steps: usize) -> &[Stop] {
        &self.stops[self.bounds[steps]..self.bounds[steps + 1]]
    }

    fn steps(&self) -> usize {
        self.bounds.len() - 2
    }

    fn add_step(&mut self, layout: &Layout, branches: &mut Vec<Course>) {
        branches.clear();
        for Course { square, heading, odds } in self.courses.drain(..) {
            Fork::new(layout.exits(square), heading).for_each_outcome(|heading, share| {
                let square = layout.step(square, heading);
                branches.push(Course { square, heading, odds: odds * share });
            });
        }
        // A stable sort fixes the order of the sums, and with it their last bits.
        let place = |course: &Course| (course.square, course.heading as u8);
        branches.sort_by_key(place);
        let total = |alike: &[Course]| alike.iter().map(|course| course.odds).sum();
        let merged = branches.chunk_by(|a, b| place(a) == place(b));
        let merged = merged.map(|alike| Course { odds: total(alike), ..alike[0] });
        self.courses.extend(merged.filter(|course| course.odds >= NEGLIGIBLE));
        let by_square = self.courses.chunk_by(|a, b| a.square == b.square);
        self.stops
            .extend(by_square.map(|alike| Stop { square: alike[0].square, odds: total(alike) }));
        self.bounds.push(self.stops.len());
    }
}

/// The tracks worked out so far. They follow from the walls alone, so keeping them from one game
/// to the next saves time and changes no move.
#[derive(Default)]
pub(super) struct Tracks {
    layout: Option<Arc<Layout>>,
    known: FxHashMap<(Square, Option<Direction>), Track>,
    stops: usize,
    branches: Vec<Course>,
}

impl Tracks {
    /// The track of `ghost`, for at least so many `steps`.
    pub(super) fn of(&mut self, layout: &Arc<Layout>, ghost: Ghost, steps: usize) -> &Track {
        let same_maze = self.layout.as_ref().is_some_and(|own| Arc::ptr_eq(own, layout));
        if !same_maze || self.stops > REMEMBERED_STOPS {
            *self = Self { layout: Some(Arc::clone(layout)), ..Self::default() };
        }
        // A heading shows in a ghost's last step. One at home may not have taken any, and then
        // its heading is a draw that nobody has seen.
        let heading = (ghost.square != ghost.home).then_some(ghost.heading);
        let track = self.known.entry((ghost.square, heading));
        let track = track.or_insert_with(|| Track::new(ghost.square, heading));
        while track.steps() < steps {
            track.add_step(layout, &mut self.branches);
            self.stops += track.after(track.steps()).len();
        }
        track
    }
}
