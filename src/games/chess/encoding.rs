//! Chess in numbers, with AlphaZero's action ids as PettingZoo numbers them.

use super::moves::ChessMove;
use super::piece::{PieceType, TeamColor};
use super::rules::Chess;
use super::square::Squares;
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
const FIFTY_MOVES: u8 = super::rules::FIFTY_MOVES as u8;

pub(super) struct AlphaZero;

impl Encoding<Chess> for AlphaZero {
    fn spaces(&self, _start: &Chess) -> Spaces {
        Spaces::new([8, 8, QUIET_PLIES + 1], FIFTY_MOVES, 64 * MOVES_FROM_A_SQUARE)
    }

    /// Black's moves are mirrored, so that both sides play up the board.
    fn action_id(&self, game: &Chess, ChessMove { start, end, promotion }: ChessMove) -> usize {
        let [from, to] = [start, end].map(|square| game.position.turn.rank(square.rank()));
        let (files, ranks) = (end.file() as i8 - start.file() as i8, to as i8 - from as i8);
        let kind = match (promotion, JUMPS.iter().position(|&jump| jump == (files, ranks))) {
            (_, Some(jump)) => FIRST_JUMP + jump,
            (Some(piece), _) if piece != PieceType::Queen => {
                FIRST_PROMOTION
                    + 3 * (files + 1) as usize
                    + (piece as usize - PieceType::Knight as usize)
            }
            _ => {
                // The nine ways to step or to stay, of which the fifth is left out.
                let way = (3 * (files.signum() + 1) + ranks.signum() + 1) as usize;
                8 * (files.abs().max(ranks.abs()) - 1) as usize + way - usize::from(way > 4)
            }
        };
        usize::from(8 * start.file() + from) * MOVES_FROM_A_SQUARE + kind
    }

    fn observe(&self, game: &Chess, seat: Seat, spaces: &Spaces, observation: &mut [u8]) {
        let (position, own) =
            (&game.position, if seat == Seat::WHITE { TeamColor::White } else { TeamColor::Black });
        let quiet_plies = game.counters.quiet_plies.min(FIFTY_MOVES.into()) as u8;
        for cell in observation.chunks_exact_mut(spaces.planes) {
            (cell[IS_BLACK], cell[QUIET_PLIES]) = (u8::from(seat == Seat::BLACK), quiet_plies);
        }
        let pieces = [own, own.opponent()]
            .into_iter()
            .flat_map(|side| PieceType::ALL.map(|kind| position.board.pieces(side, kind)));
        let pieces = pieces
            .enumerate()
            .flat_map(|(plane, set)| Squares(set).map(move |square| (square, plane)));
        let rooks =
            position.rights.castles().map(|castle| (position.rights.rook(castle), CASTLING_ROOK));
        for (square, plane) in
            pieces.chain(rooks).chain(position.en_passant.map(|square| (square, EN_PASSANT)))
        {
            spaces.cell(
                observation,
                usize::from(7 - own.rank(square.rank())),
                square.file().into(),
            )[plane] = 1;
        }
    }
}
