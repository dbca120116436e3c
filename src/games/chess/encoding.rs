//! Chess in numbers, with AlphaZero's action ids as PettingZoo numbers them.

use super::moves::ChessMove;
use super::piece::{PieceType, TeamColor};
use super::rules::{Chess, FIFTY_MOVES};
use super::square::{Square, Squares};
use crate::game::{Encoding, Seat, Spaces};

/// The ids from one square: 7 distances in 8 directions, 8 jumps and 9 lesser promotions.
const MOVES_FROM_A_SQUARE: usize = 73;
const FIRST_JUMP: usize = 56;
const FIRST_PROMOTION: usize = 64;
/// As files and ranks.
const JUMPS: [(i8, i8); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
/// The planes after those of the six own and the six other pieces.
const CASTLING_ROOK: usize = 12;
const EN_PASSANT: usize = 13;
const IS_BLACK: usize = 14;
const QUIET_PLIES: usize = 15;
const PLANES: usize = QUIET_PLIES + 1;

pub(super) struct AlphaZero;

impl Encoding<Chess> for AlphaZero {
    fn spaces(&self, _start: &Chess) -> Spaces {
        Spaces::new([8, 8, PLANES], FIFTY_MOVES as u8, 64 * MOVES_FROM_A_SQUARE)
    }

    /// Black's moves are mirrored, so that both sides play up the board.
    fn action_id(&self, game: &Chess, ChessMove { start, end, promotion }: ChessMove) -> usize {
        let start_rank = game.position.turn.rank(start.rank());
        let end_rank = game.position.turn.rank(end.rank());
        let files = end.file() as i8 - start.file() as i8;
        let ranks = end_rank as i8 - start_rank as i8;
        let square = usize::from(8 * start.file() + start_rank);
        square * MOVES_FROM_A_SQUARE + id_from_square(files, ranks, promotion)
    }

    fn observe(&self, game: &Chess, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        let quiet_plies = game.counters.quiet_plies.min(FIFTY_MOVES) as u8;
        for cell in observation.chunks_exact_mut(spaces.planes) {
            cell[IS_BLACK] = u8::from(seat == Seat::BLACK);
            cell[QUIET_PLIES] = quiet_plies;
        }

        let position = &game.position;
        let own = if seat == Seat::WHITE { TeamColor::White } else { TeamColor::Black };
        let mut mark = |square: Square, plane: usize| {
            let row = usize::from(7 - own.rank(square.rank()));
            spaces.cell(observation, row, square.file().into())[plane] = 1;
        };
        let mut plane = 0;
        for side in [own, own.opponent()] {
            for kind in PieceType::ALL {
                for square in Squares(position.board.pieces(side, kind)) {
                    mark(square, plane);
                }
                plane += 1;
            }
        }
        for castle in position.rights.castles() {
            mark(position.rights.rook(castle), CASTLING_ROOK);
        }
        if let Some(skipped) = position.en_passant {
            mark(skipped, EN_PASSANT);
        }
    }
}

/// Which of the moves from its square it is that goes so many `files` right and `ranks` up.
#[inline]
fn id_from_square(files: i8, ranks: i8, promotion: Option<PieceType>) -> usize {
    if let Some(jump) = JUMPS.iter().position(|&jump| jump == (files, ranks)) {
        return FIRST_JUMP + jump;
    }
    if let Some(piece) = promotion
        && piece != PieceType::Queen
    {
        let direction = (files + 1) as usize;
        return FIRST_PROMOTION + 3 * direction + (piece as usize - PieceType::Knight as usize);
    }
    // Of the nine ways to step or to stay, the fifth stays, and is left out.
    let way = (3 * (files.signum() + 1) + ranks.signum() + 1) as usize;
    let direction = way - usize::from(way > 4);
    let distance = files.abs().max(ranks.abs()) as usize;
    8 * (distance - 1) + direction
}
