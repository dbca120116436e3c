//! What one piece proposes.

use std::hint::select_unpredictable;

use super::draws::Draws;
use super::planner::Planner;
use crate::game::Rules;
use crate::games::jeson_mor::archer::between;
use crate::games::jeson_mor::board::{Kind, Piece};
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{MARGIN, Move, Square, bit, step};
use crate::support::rng::Rng;

/// How often a random archer aims at a square of its lines before it lists its moves instead.
const SAMPLE_TRIES: usize = 8;
const SIDES: [i16; 4] = [step(1, 0), step(-1, 0), step(0, 1), step(0, -1)];

/// How a piece chooses the one move that it proposes. Equally good moves are equally likely,
/// except under [`ReferenceGreedy`](Self::ReferenceGreedy).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behaviour {
    /// Any of its legal moves.
    Random,
    /// The move that brings it nearest to the centre, or any move if none brings it nearer.
    Greedy,
    /// A capture, or any move if it has none.
    Capturing,
    /// The move that ends beside the most enemy knights.
    Blocking,
    /// The move that does most to win the race for the centre, searched for where there is danger.
    Planning,
    /// As [`Greedy`](Self::Greedy), but ties go to the first move, as in the course's program.
    ReferenceGreedy,
}

impl Behaviour {
    pub(super) const NAMES: [(&'static str, Self); 6] = [
        ("random", Self::Random),
        ("greedy", Self::Greedy),
        ("capturing", Self::Capturing),
        ("blocking", Self::Blocking),
        ("planning", Self::Planning),
        ("reference-greedy", Self::ReferenceGreedy),
    ];

    /// The proposal of a piece of the side to move, or `None` if it has no legal move.
    pub(super) fn propose(
        self,
        game: &JesonMor,
        piece: Piece,
        draws: Draws,
        planner: &mut Planner,
    ) -> Option<Move> {
        let board = game.position();
        let enemy = game.to_move().opponent();
        let rng = draws.piece(piece);
        let distance = |square: Square| square.distance(game.centre());
        let progress = |to| distance(piece.square).saturating_sub(distance(to));
        let blocked = |to: Square| {
            SIDES.iter().filter(|&&side| board.has_knight(enemy, to.offset(side))).count()
        };
        match self {
            Self::Random => random(game, piece, rng),
            Self::Greedy => any_best(game, piece, rng, progress),
            Self::Capturing => any_best(game, piece, rng, |to| usize::from(!board.is_empty(to))),
            Self::Blocking => any_best(game, piece, rng, blocked),
            Self::Planning => planner.propose(game, piece, rng),
            Self::ReferenceGreedy => first_best(game, piece, progress),
        }
    }
}

/// Any legal move of `piece`, each as likely.
#[inline(always)]
pub(super) fn random(game: &JesonMor, piece: Piece, mut rng: Rng) -> Option<Move> {
    let from = piece.square;
    if piece.kind == Kind::Knight {
        let jumps = game.jumps(game.to_move(), from);
        let to = jumps.target(from, rng.below(jumps.count()));
        return if jumps.count() > 0 { Some(Move { from, to }) } else { None };
    }
    let SampledSquare { to, is_clear } = sample_square(game, from, &mut rng);
    if is_clear { Some(Move { from, to }) } else { sample_again(game, piece, to, rng) }
}

/// A square on an archer's rank or file.
pub(super) struct SampledSquare {
    pub(super) to: Square,
    /// Whether it is empty, with nothing in the way.
    is_clear: bool,
}

impl SampledSquare {
    /// Whether the archer on `from` can slide to it, or capture there.
    #[inline(always)]
    pub(super) fn is_legal(&self, game: &JesonMor, from: Square) -> bool {
        let board = game.position();
        self.is_clear
            || board.holds(game.to_move().opponent(), self.to)
                && !game.is_protected()
                && between(board, from, self.to).is_power_of_two()
    }
}

/// Any other square of the rank and the file of `from`, each as likely. Most are legal moves, so
/// trying squares is far cheaper than counting the moves.
#[inline(always)]
pub(super) fn sample_square(game: &JesonMor, from: Square, rng: &mut Rng) -> SampledSquare {
    let board = game.position();
    let (x, y) = (from.x(), from.y());
    let draw = rng.below(2 * (game.size() - 1));
    let along_rank = draw.is_multiple_of(2);
    let line = select_unpredictable(along_rank, board.row(y), board.column(x));
    let start = select_unpredictable(along_rank, x, y);
    let other = draw / 2 + MARGIN;
    let end = other + usize::from(other >= start);
    let path = (bit(start).abs_diff(bit(end)) | bit(end)) & !bit(start);
    let to = select_unpredictable(along_rank, Square::in_frame(end, y), Square::in_frame(x, end));
    SampledSquare { to, is_clear: line & path == 0 }
}

/// Goes on from a sample that was not clear: it may be a capture, or the next one may do.
#[inline(never)]
fn sample_again(game: &JesonMor, archer: Piece, first: Square, mut rng: Rng) -> Option<Move> {
    let from = archer.square;
    let mut latest = SampledSquare { to: first, is_clear: false };
    for _ in 0..SAMPLE_TRIES {
        if latest.is_legal(game, from) {
            return Some(Move { from, to: latest.to });
        }
        latest = sample_square(game, from, &mut rng);
    }
    any_best(game, archer, rng, |_| 0)
}

/// Any of the moves whose target has the highest merit, each as likely.
fn any_best(
    game: &JesonMor,
    piece: Piece,
    mut rng: Rng,
    merit: impl Fn(Square) -> usize,
) -> Option<Move> {
    let mut best = None;
    let mut highest = 0;
    let mut ties = 0;
    game.moves_of(piece, |legal| {
        let merit = merit(legal.to);
        if merit > highest {
            highest = merit;
            ties = 0;
        }
        if merit == highest {
            ties += 1;
            if rng.below(ties) == 0 {
                best = Some(legal);
            }
        }
    });
    best
}

fn first_best(game: &JesonMor, piece: Piece, merit: impl Fn(Square) -> usize) -> Option<Move> {
    let mut best = None;
    let mut highest = 0;
    game.moves_of(piece, |legal| {
        let merit = merit(legal.to);
        if best.is_none() || merit > highest {
            best = Some(legal);
            highest = merit;
        }
    });
    best
}
