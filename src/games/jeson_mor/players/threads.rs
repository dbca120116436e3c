//! A thread for each piece, and what a person may order one to do.

use std::io;

use super::Behaviours;
use super::draws::Draws;
use super::piece_pool::{ElapsedTime, PiecePool, PieceStatus, Question};
use super::planner::Planner;
use crate::game::player::PlayerCommand;
use crate::game::{Grid, Mark, Seat};
use crate::games::jeson_mor::board::Piece;
use crate::games::jeson_mor::rejection::{Rejection, check_on_board};
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{Move, Square};
use crate::support::settings::{same_name, unknown_name};
use crate::support::sync::Native;
use crate::support::text::{InputError, list};

pub(super) const COMMANDS: [PlayerCommand; 3] = [
    PlayerCommand::new("pause", "a5", "keep a computer's piece from proposing moves"),
    PlayerCommand::new("resume", "a5", "let a paused piece propose again"),
    PlayerCommand::new("terminate", "a5", "end a piece's thread for the rest of the game"),
];
/// What each of the commands leads to.
const STATUSES: [PieceStatus; 3] =
    [PieceStatus::Paused, PieceStatus::Running, PieceStatus::Terminated];

struct MoveQuestion {
    game: JesonMor,
    draws: Draws,
}

impl Question for MoveQuestion {
    type Answer = Move;
}

/// The pieces of one side in one game. A captured piece's thread sleeps on, since an undo may
/// bring the piece back.
pub(super) struct PieceThreads {
    side: Seat,
    /// The piece of each member of the pool.
    homes: Vec<Square>,
    pool: PiecePool<Native, MoveQuestion>,
}

/// What the thread of each running piece answered in one turn.
pub(super) struct Proposals {
    answers: Vec<PieceAnswer>,
}

struct PieceAnswer {
    home: Square,
    proposal: Option<Move>,
}

impl Proposals {
    /// The proposal of `piece`, if it is running. Where its thread gave none, `propose` is asked.
    /// A piece's work is bounded, so a thread is late only if the machine held it up, and that
    /// must not change the game.
    // Out of line, like `ask`, so that a turn without threads stays short.
    #[inline(never)]
    pub(super) fn of(&self, piece: Piece, propose: impl FnOnce() -> Option<Move>) -> Option<Move> {
        let answer = self.answers.iter().find(|answer| answer.home == piece.home)?;
        answer.proposal.or_else(propose)
    }
}

impl PieceThreads {
    pub(super) fn start(
        start: &JesonMor,
        side: Seat,
        behaviours: &Behaviours,
        nodes: u32,
        clock: ElapsedTime,
    ) -> io::Result<Self> {
        let pieces = start.position().pieces(side);
        let mut pool = PiecePool::new(clock);
        for &piece in pieces {
            let behaviour = behaviours.behaviour(piece);
            let mut planner = Planner::new(nodes);
            pool.spawn(format!("piece {}", piece.home), move |MoveQuestion { game, draws }| {
                planner.begin_turn();
                behaviour.propose(game, find(game, side, piece.home)?, *draws, &mut planner)
            })?;
        }
        Ok(Self { side, homes: pieces.iter().map(|piece| piece.home).collect(), pool })
    }

    #[inline(never)]
    pub(super) fn ask(&mut self, game: &JesonMor, draws: Draws) -> Proposals {
        let in_play = |member: usize| find(game, self.side, self.homes[member]).is_some();
        let by_member = self.pool.ask(MoveQuestion { game: game.clone(), draws }, in_play);
        let mut answers = Vec::with_capacity(by_member.len());
        for (member, proposal) in by_member.into_iter().enumerate() {
            if self.pool.status(member) == PieceStatus::Running {
                answers.push(PieceAnswer { home: self.homes[member], proposal });
            }
        }
        Proposals { answers }
    }

    pub(super) fn obey(
        &mut self,
        game: &JesonMor,
        command: &str,
        argument: &str,
    ) -> Result<String, InputError> {
        let wanted = status_after(command)?;
        let square: Square = argument.trim().parse().map_err(InputError::new)?;
        let member = self.member_on(game, square)?;
        let kind =
            game.position().piece(self.side, square).map_or("piece", |piece| piece.kind.name());
        match self.pool.set_status(member, wanted) {
            earlier if earlier == wanted => {
                Ok(format!("The {kind} on {square} is already {}.", adjective(wanted)))
            }
            PieceStatus::Terminated => Err(InputError::new(format!(
                "the {kind} on {square} is terminated, and stays so for the rest of the game"
            ))),
            _ => Ok(format!("The {kind} on {square} is now {}.", adjective(wanted))),
        }
    }

    fn member_on(&self, game: &JesonMor, square: Square) -> Result<usize, InputError> {
        check_on_board(game, square).map_err(InputError::new)?;
        let own = game.position().piece(self.side, square);
        let member = own.and_then(|piece| self.homes.iter().position(|&home| home == piece.home));
        member.ok_or_else(|| self.no_own_piece(game, square))
    }

    fn no_own_piece(&self, game: &JesonMor, square: Square) -> InputError {
        let board = game.position();
        let cause = if board.is_empty(square) {
            Rejection::NoPiece(square).to_string()
        } else {
            format!("the piece on {square} is not the computer's")
        };
        let mut squares: Vec<Square> =
            board.pieces(self.side).iter().map(|piece| piece.square).collect();
        squares.sort();
        InputError::new(format!("{cause}; name {}", list(squares, "or")))
    }

    pub(super) fn annotate(&self, game: &JesonMor, grid: &mut Grid) {
        for (member, &home) in self.homes.iter().enumerate() {
            let piece = find(game, self.side, home);
            if let Some(cell) = piece.and_then(|piece| grid.cell_mut(game.point(piece.square))) {
                cell.mark = match self.pool.status(member) {
                    PieceStatus::Running => continue,
                    PieceStatus::Paused => Some(Mark::Paused),
                    PieceStatus::Terminated => Some(Mark::Terminated),
                };
            }
        }
    }
}

fn status_after(command: &str) -> Result<PieceStatus, InputError> {
    match COMMANDS.iter().position(|known| same_name(known.name, command)) {
        Some(place) => Ok(STATUSES[place]),
        None => Err(unknown_name("command", command, &COMMANDS.map(|known| known.name))),
    }
}

fn find(game: &JesonMor, side: Seat, home: Square) -> Option<Piece> {
    game.position().pieces(side).iter().copied().find(|piece| piece.home == home)
}

const fn adjective(status: PieceStatus) -> &'static str {
    match status {
        PieceStatus::Running => "running",
        PieceStatus::Paused => "paused",
        PieceStatus::Terminated => "terminated",
    }
}
