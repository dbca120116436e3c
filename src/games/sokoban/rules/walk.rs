//! One player's long run of actions. Most of them neither push nor undo, so only that player's
//! place changes, and that can stay in a register.

use std::hint::{cold_path, select_unpredictable};

use super::{Action, CellIndex, Rejection, Sokoban, Tile, rejection_for};
use crate::game::{Rules, Seat};

/// How many actions are taken in one way before the way is chosen again.
pub(super) const CHUNK: usize = 256;

/// With more refusals in a chunk than this, the processor guesses wrong too often to branch on them.
const FEW_REFUSALS: usize = CHUNK / 6;

/// What a run of steps without a push or an undo came to.
struct Walk {
    spot: CellIndex,
    done: usize,
    refused: usize,
}

/// What stopped each refused action of a walk. No player is ever beside void, so void stands for a
/// refused undo.
type Obstacles = [Tile; CHUNK];

#[inline]
fn rejection_at(seat: Seat, obstacle: Tile) -> Rejection {
    let of_step = rejection_for(seat, obstacle);
    select_unpredictable(obstacle == Tile::VOID, Rejection::NoUndoLeft, of_step)
}

impl Sokoban {
    /// As [`Rules::play_all`].
    #[inline]
    pub(super) fn play_long_run(
        &mut self,
        seat: Seat,
        actions: &[Action],
        mut rejected: impl FnMut(Rejection),
    ) -> usize {
        let mut done = 0;
        let mut is_cramped = false;
        let mut obstacles = [Tile::VOID; CHUNK];
        for chunk in actions.chunks(CHUNK) {
            let mut left = chunk;
            let mut refused = 0;
            while !left.is_empty() {
                if self.ending().is_some() {
                    return done + chunk.len() - left.len();
                }
                if let Some(spot) = self.spot_of(seat) {
                    self.board[spot] = self.board[spot].emptied();
                    let walk = if is_cramped {
                        self.walk_cramped(seat, spot, left, &mut obstacles)
                    } else {
                        self.walk_in_the_open(seat, spot, left, &mut obstacles)
                    };
                    self.end_walk(seat, &walk);
                    for &obstacle in &obstacles[..walk.refused] {
                        rejected(rejection_at(seat, obstacle));
                    }
                    left = &left[walk.done..];
                    refused += walk.refused;
                }
                if let Some(&action) = left.split_off_first()
                    && let Err(rejection) = self.play(seat, action)
                {
                    rejected(rejection);
                }
            }
            done += chunk.len();
            is_cramped = refused > FEW_REFUSALS;
        }
        done
    }

    /// Puts the player, who was off the board during `walk`, back on it.
    #[inline]
    fn end_walk(&mut self, seat: Seat, walk: &Walk) {
        self.board[walk.spot] = self.board[walk.spot].with_player(seat);
        self.spots[seat.index()] = walk.spot;
        self.moves += (walk.done - walk.refused) as u64;
    }

    /// Walks up to the first undo or push that would succeed. It bets that each step is free.
    #[inline(never)]
    fn walk_in_the_open(
        &self,
        seat: Seat,
        mut spot: CellIndex,
        actions: &[Action],
        obstacles: &mut Obstacles,
    ) -> Walk {
        let tiles = self.board.tiles();
        let mut strides = self.board.strides();
        let mut refused = 0;
        // An undo leads off the board, so that it needs no test of its own.
        strides[Action::Undo as usize] = i32::MAX;
        for (done, &action) in actions.iter().enumerate() {
            let to = spot.wrapping_add_signed(strides[action as usize]);
            let target = tiles.get(to as usize).copied().unwrap_or(Tile::VOID);
            if target.is_free() {
                spot = to;
                continue;
            }
            cold_path();
            let is_accepted = match action {
                Action::Undo => self.undo_quota != Some(0),
                step => self.can_push(seat, to, step),
            };
            if is_accepted {
                return Walk { spot, done, refused };
            }
            obstacles[refused % CHUNK] = target;
            refused += 1;
        }
        Walk { spot, done: actions.len(), refused }
    }

    /// The same, without a branch on whether a step is free.
    #[inline(never)]
    fn walk_cramped(
        &self,
        seat: Seat,
        mut spot: CellIndex,
        actions: &[Action],
        obstacles: &mut Obstacles,
    ) -> Walk {
        let tiles = self.board.tiles();
        let strides = self.board.strides();
        let mut refused = 0;
        let may_undo = self.undo_quota != Some(0);
        for (done, &action) in actions.iter().enumerate() {
            let to = spot.wrapping_add_signed(strides[action as usize]);
            let target = tiles[to as usize];
            let beyond = || tiles[to.wrapping_add_signed(strides[action as usize]) as usize];
            if (may_undo && action == Action::Undo)
                || (target.has_box_of(seat) && beyond().is_free())
            {
                return Walk { spot, done, refused };
            }
            let target = select_unpredictable(action == Action::Undo, Tile::VOID, target);
            obstacles[refused % CHUNK] = target;
            refused += usize::from(!target.is_free());
            spot = select_unpredictable(target.is_free(), to, spot);
        }
        Walk { spot, done: actions.len(), refused }
    }
}
