//! What positions and moves are worth without a search, in the race for the centre.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::game::{Rules, Seat};
use crate::games::jeson_mor::archer::between;
use crate::games::jeson_mor::board::{Kind, Piece};
use crate::games::jeson_mor::knight::JUMPS;
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{FRAME, MARGIN, Move, Square, step};
use crate::support::limits::JESON_MOR_SIZE;

pub(super) type Evaluation = i32;

/// A knight's worth beyond its material, by its number of jumps from the centre.
const NEARNESS: [Evaluation; 12] = [900, 320, 180, 115, 75, 50, 33, 21, 13, 7, 3, 0];
/// The distance of a square from which the centre cannot be reached.
pub(super) const UNREACHABLE: u8 = NEARNESS.len() as u8 - 1;
/// What being shut out of the critical region adds to a knight's distance.
const SHUT_OUT_JUMPS: usize = 2;
const KNIGHT: Evaluation = 200;
/// Without a knight a side can hardly win, so its last ones count for more.
const FIRST_KNIGHTS: [Evaluation; 3] = [0, 800, 1_000];
const ARCHER: Evaluation = 150;
/// What any capture gains at a glance. It is little, because the race comes before material.
const CAPTURE_GAIN: Evaluation = 5;
/// An archer on the centre keeps enemy knights off it for as long as protection lasts.
const ARCHER_ON_CENTRE: Evaluation = 60;
/// An archer that could shoot at the centre.
const ARCHER_IN_LINE: Evaluation = 120;
/// A knight on the centre whose side has the first move after protection.
const FIRST_TO_LEAVE: Evaluation = 2_000;

type Distances = [u8; FRAME * FRAME];

/// Evaluates the games of one board size.
#[derive(Clone, Copy)]
pub(super) struct Evaluator {
    /// For each square, the fewest jumps to the centre of an empty board.
    distances: &'static Distances,
}

impl Evaluator {
    pub(super) fn of(game: &JesonMor) -> Self {
        static BY_SIZE: [OnceLock<Box<Distances>>; JESON_MOR_SIZE + 1] =
            [const { OnceLock::new() }; _];
        Self { distances: BY_SIZE[game.size()].get_or_init(|| centre_distances(game)) }
    }

    #[inline]
    pub(super) fn jumps_from(self, square: Square) -> usize {
        self.distances[square.index()].into()
    }

    /// What a legal move gains, whatever the reply.
    #[inline(always)]
    pub(super) fn gain(self, game: &JesonMor, kind: Kind, Move { from, to }: Move) -> Evaluation {
        let board = game.position();
        let centre = game.centre();
        let taken = if board.is_empty(to) {
            0
        } else if board.has_knight(game.to_move().opponent(), to) {
            CAPTURE_GAIN + self.nearness(to) / 2
        } else {
            CAPTURE_GAIN
        };
        // An archer on the centre, or beside it, stands in the way of its own knights.
        let obstruction = |square: Square| match square.distance(centre) {
            0 => ARCHER,
            1 | 2 => CAPTURE_GAIN,
            _ => 0,
        };
        match kind {
            Kind::Knight if from == centre && !game.is_protected() => Evaluation::MAX,
            Kind::Knight => taken + self.nearness(to) - self.nearness(from),
            Kind::Archer => taken + obstruction(from) - obstruction(to),
        }
    }

    #[inline]
    fn nearness(self, square: Square) -> Evaluation {
        NEARNESS[self.jumps_from(square)]
    }

    /// How well the side to move stands.
    pub(super) fn value(self, game: &JesonMor) -> Evaluation {
        let side = game.to_move();
        self.side_value(game, side) - self.side_value(game, side.opponent())
    }

    fn side_value(self, game: &JesonMor, side: Seat) -> Evaluation {
        let knights = game.position().knights(side);
        let archers = game.position().archers(side);
        let archer = |archer: &Piece| ARCHER + archer_prospects(game, archer.square);
        FIRST_KNIGHTS[knights.len().min(FIRST_KNIGHTS.len() - 1)]
            + KNIGHT * knights.len() as Evaluation
            + self.knight_prospects(game, side)
            + archers.iter().map(archer).sum::<Evaluation>()
    }

    /// How near the knights of `side` are to the centre. Of those outside the critical region
    /// only the nearest count in full, or else filling the region would look like a setback.
    #[inline]
    fn knight_prospects(self, game: &JesonMor, side: Seat) -> Evaluation {
        let board = game.position();
        let centre = game.centre();
        let holds_centre = board.has_knight(side, centre);
        // If the knight on the centre is captured, its place in the region is free again.
        let room = game.room_in_region(side) + usize::from(holds_centre);
        let mut total = 0;
        let mut best_entries = [0; 2];
        for &Piece { square, .. } in board.knights(side) {
            let mut jumps = self.jumps_from(square);
            let is_blocked = jumps == 1 && !board.is_empty(blocking_square(centre, square));
            jumps += usize::from(is_blocked);
            if game.in_region(square) || (jumps == 1 && room > 0) {
                total += NEARNESS[jumps];
            } else {
                let shut_out = NEARNESS[(jumps + SHUT_OUT_JUMPS).min(UNREACHABLE.into())];
                let entry = NEARNESS[jumps] - shut_out;
                let [best, second] = best_entries;
                best_entries = [best.max(entry), second.max(entry.min(best))];
                total += shut_out;
            }
        }
        let first_unprotected = game.to_move().index() as u64 + game.protection_left();
        let leaves_first = holds_centre && first_unprotected % 2 == side.index() as u64;
        total
            + best_entries.iter().take(room).sum::<Evaluation>()
            + FIRST_TO_LEAVE * Evaluation::from(leaves_first)
    }
}

#[inline]
fn archer_prospects(game: &JesonMor, square: Square) -> Evaluation {
    let centre = game.centre();
    if square == centre {
        return ARCHER_ON_CENTRE * Evaluation::from(game.is_protected());
    }
    let in_line = square.x() == centre.x() || square.y() == centre.y();
    let has_screen = in_line && between(game.position(), square, centre).is_power_of_two();
    ARCHER_IN_LINE * Evaluation::from(has_screen)
}

/// The square that blocks the jump from `square` to the centre: one of its diagonal neighbours.
#[inline]
fn blocking_square(centre: Square, square: Square) -> Square {
    let toward = |own: usize, middle: usize| own.cmp(&middle) as i16;
    centre.offset(step(toward(square.x(), centre.x()), toward(square.y(), centre.y())))
}

fn centre_distances(game: &JesonMor) -> Box<Distances> {
    let on_board = |place: usize| (MARGIN..MARGIN + game.size()).contains(&place);
    let mut distances = Box::new([UNREACHABLE; FRAME * FRAME]);
    distances[game.centre().index()] = 0;
    let mut queue = VecDeque::from([game.centre()]);
    while let Some(from) = queue.pop_front() {
        let further = distances[from.index()] + 1;
        for to in JUMPS.map(|(files, ranks)| from.offset(step(files, ranks))) {
            if on_board(to.x()) && on_board(to.y()) && further < distances[to.index()] {
                distances[to.index()] = further;
                queue.push_back(to);
            }
        }
    }
    distances
}
