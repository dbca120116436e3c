//! Steps, pushes and the shared undo.

mod exploring;
mod lanes;
mod walk;

use std::hint::select_unpredictable;

pub(super) use lanes::SokobanLanes;

use super::board::{CellIndex, SokobanBoard};
use super::dialect::Dialect;
use super::tile::{MAX_PLAYERS, Tile};
use super::undo_stack::{SavedPush, UndoStack};
use super::{Action, Rejection};
use crate::game::{Ending, Footprint, Outcome, Rules, Seat, Seating};

/// The spot of a seat without a player. No player can stand in the top left corner.
const ABSENT: CellIndex = 0;

/// A game of Sokoban. [`Notation::parse`](crate::game::Notation::parse) reads its start.
#[derive(Debug)]
pub struct Sokoban {
    /// Walls enclose every cell that a player or a box can get to.
    pub(super) board: SokobanBoard,
    pub(super) dialect: Dialect,
    spots: [CellIndex; MAX_PLAYERS],
    first_seat: Seat,
    undo_stack: UndoStack,
    goals: u32,
    empty_goals: u32,
    undo_quota: Option<u32>,
    moves: u64,
    pushes: u64,
}

impl Clone for Sokoban {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), undo_stack: self.undo_stack.clone(), ..*self }
    }

    /// Reuses the buffers, so that starting a game again allocates nothing.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        self.undo_stack.clone_from(&source.undo_stack);
        self.dialect = source.dialect;
        self.spots = source.spots;
        self.first_seat = source.first_seat;
        self.goals = source.goals;
        self.empty_goals = source.empty_goals;
        self.undo_quota = source.undo_quota;
        self.moves = source.moves;
        self.pushes = source.pushes;
    }
}

impl Sokoban {
    /// The start on a board that has been checked. It is won once `empty_goals` more are filled.
    pub(super) fn new(
        board: SokobanBoard,
        dialect: Dialect,
        undo_quota: Option<u32>,
        empty_goals: usize,
    ) -> Self {
        let mut spots = [ABSENT; MAX_PLAYERS];
        for spot in board.find(Tile::has_player) {
            spots[board[spot].owner().index()] = spot;
        }
        let first = spots.iter().position(|&spot| spot != ABSENT).unwrap_or(0);
        let last = spots.iter().rposition(|&spot| spot != ABSENT).unwrap_or(0);
        Self {
            dialect,
            spots,
            first_seat: Seat::new(first as u8),
            undo_stack: UndoStack::new(&spots[..=last]),
            goals: board.find(Tile::is_goal).count() as u32,
            empty_goals: empty_goals as u32,
            undo_quota,
            moves: 0,
            pushes: 0,
            board,
        }
    }

    /// How many more pushes may be taken back, or `None` if there is no limit.
    pub fn undo_quota(&self) -> Option<u32> {
        self.undo_quota
    }

    /// The steps of all players that led here, pushes included. Undone ones do not count.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The pushes among those [`moves`](Self::moves).
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    pub(super) fn goals(&self) -> u32 {
        self.goals
    }

    /// How many goals still lack a box.
    pub(super) fn empty_goals(&self) -> u32 {
        self.empty_goals
    }

    /// Frees the undo stack. No undo can then take back a push that has been made.
    pub(super) fn forget_pushes(&mut self) {
        self.undo_stack.keep_latest(0);
    }

    /// Where the box of the latest push came from and went to. Before the first, both are a corner.
    pub(super) fn latest_push(&self) -> [CellIndex; 2] {
        let SavedPush { from, to, .. } = self.undo_stack.top_push();
        [from, to]
    }

    /// Where the player in `seat` stands.
    #[inline]
    pub(super) fn spot_of(&self, seat: Seat) -> Option<CellIndex> {
        self.spots.get(seat.index()).copied().filter(|&spot| spot != ABSENT)
    }

    /// Whether a `step` onto `to` would push a box.
    #[inline]
    fn can_push(&self, seat: Seat, to: CellIndex, step: Action) -> bool {
        self.board[to].has_box_of(seat) && self.board[self.board.next(to, step)].is_free()
    }

    #[inline]
    fn step(&mut self, seat: Seat, step: Action) -> Result<(), Rejection> {
        let from = self.spot_of(seat).ok_or(Rejection::NoSuchPlayer)?;
        let to = self.board.next(from, step);
        if self.board[to].is_free() {
            self.walk(seat, from, to);
        } else if self.can_push(seat, to, step) {
            self.push(seat, from, to, self.board.next(to, step));
        } else {
            return Err(rejection_for(seat, self.board[to]));
        }
        Ok(())
    }

    #[inline]
    fn walk(&mut self, seat: Seat, from: CellIndex, to: CellIndex) {
        self.board[from] = self.board[from].emptied();
        self.board[to] = self.board[to].with_player(seat);
        self.spots[seat.index()] = to;
        self.moves += 1;
    }

    #[inline(never)]
    fn push(&mut self, seat: Seat, from: CellIndex, to: CellIndex, beyond: CellIndex) {
        self.move_box(to, beyond);
        self.walk(seat, from, to);
        self.pushes += 1;
        let push = SavedPush { from: to, to: beyond, moves: self.moves };
        self.undo_stack.save(push, &self.spots, self.undo_quota);
    }

    #[inline]
    fn move_box(&mut self, from: CellIndex, to: CellIndex) {
        let source = self.board[from];
        let target = self.board[to];
        self.board[from] = source.emptied();
        self.board[to] = target.with_box(source.owner());
        self.empty_goals += u32::from(source.is_goal());
        self.empty_goals -= u32::from(target.is_goal());
    }

    #[inline(never)]
    fn undo(&mut self) -> Result<(), Rejection> {
        if self.undo_quota == Some(0) {
            return Err(Rejection::NoUndoLeft);
        }
        // All leave the board first: one may stand where the box or another player belongs.
        let seats = self.undo_stack.top_spots().len();
        for &spot in self.spots[..seats].iter().filter(|&&spot| spot != ABSENT) {
            self.board[spot] = self.board[spot].emptied();
        }
        if let Some(push) = self.undo_stack.pop() {
            self.move_box(push.to, push.from);
            self.pushes -= 1;
            self.undo_quota = self.undo_quota.map(|quota| quota - 1);
        }
        for (id, &spot) in (0..).zip(self.undo_stack.top_spots()) {
            if spot != ABSENT {
                self.spots[usize::from(id)] = spot;
                self.board[spot] = self.board[spot].with_player(Seat::new(id));
            }
        }
        self.moves = self.undo_stack.top_moves();
        Ok(())
    }
}

/// The rejection for a step of the player in `seat` that the occupied `target` blocks.
#[inline]
fn rejection_for(seat: Seat, target: Tile) -> Rejection {
    let of_box =
        select_unpredictable(target.owner() == seat, Rejection::BlockedBox, Rejection::ForeignBox);
    let of_other = select_unpredictable(target.has_player(), Rejection::Player, Rejection::Wall);
    select_unpredictable(target.has_box(), of_box, of_other)
}

impl Rules for Sokoban {
    type Move = Action;
    type Action = Action;
    type Rejection = Rejection;

    const SEATING: Seating = Seating::Free;

    fn seats(&self) -> Vec<Seat> {
        (0..MAX_PLAYERS as u8).map(Seat::new).filter(|&seat| self.spot_of(seat).is_some()).collect()
    }

    #[inline]
    fn to_move(&self) -> Seat {
        self.first_seat
    }

    fn legal_moves(&self, seat: Seat, moves: &mut Vec<Action>) {
        let Some(spot) = self.spot_of(seat) else { return };
        if self.ending().is_some() {
            return;
        }
        let succeeds = |&step: &Action| {
            let to = self.board.next(spot, step);
            self.board[to].is_free() || self.can_push(seat, to, step)
        };
        moves.extend(Action::STEPS.into_iter().filter(succeeds));
    }

    #[inline]
    fn play(&mut self, seat: Seat, action: Action) -> Result<Action, Rejection> {
        match action {
            Action::Undo => self.undo()?,
            step => self.step(seat, step)?,
        }
        Ok(action)
    }

    #[inline]
    fn ending(&self) -> Option<Ending> {
        if self.empty_goals == 0 { Some(Ending::new(Outcome::Won, "solved")) } else { None }
    }

    #[inline]
    fn identity(&self, mut word: impl FnMut(u64)) {
        let quota = self.undo_quota.unwrap_or(u32::MAX);
        word(u64::from(quota) << 32 | self.board.width() as u64);
        self.board.for_each_word(word);
    }

    #[inline]
    fn memory(&self, upcoming: &[&[Action]], word: impl FnMut(u64)) {
        let undos = self.undos_that_matter(upcoming);
        if undos > 0 {
            self.undo_stack.memory_words(undos, word);
        }
    }

    fn return_to(&mut self, identity: &[u64], memory: &[u64]) -> bool {
        let Some((&quota_and_width, tiles)) = identity.split_first() else { return false };
        if let Some(quota) = &mut self.undo_quota {
            *quota = (quota_and_width >> 32) as u32;
        }
        self.return_to_tiles(tiles);
        self.undo_stack.return_to(memory);
        self.moves = 0;
        self.pushes = self.undo_stack.depth() as u64;
        true
    }

    fn footprint(&self, seat: Seat, action: Action) -> Option<Footprint> {
        match action {
            Action::Undo if self.undo_quota == Some(0) => Some(Footprint::default()),
            // While the quota lasts, it moves everybody.
            Action::Undo => None,
            step => Some(self.step_footprint(seat, step)),
        }
    }

    fn play_all(
        &mut self,
        seat: Seat,
        actions: &[Action],
        rejected: impl FnMut(Rejection),
    ) -> usize {
        self.play_long_run(seat, actions, rejected)
    }
}

#[cfg(test)]
mod tests;
