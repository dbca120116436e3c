//! The rules once more, for many plays at a time. A test holds them to the plain ones.
//!
//! A position is a list of rows: the spot of each player, the spot of each box, and last the number
//! of empty goals.

use super::{Action, CellIndex, Sokoban, SokobanBoard, Tile};
use crate::game::lanes::{LANES, LanePlays, LaneResult, Lanes, Mask};
use crate::game::{Ending, Rules, Seat, StateHash};
use crate::support::cpu_features::with_wide_vectors;

const MAX_CELLS: usize = 1 << 10;
const MAX_ACTIONS: usize = 1 << 10;

/// Every step touches every row, so with more than these the plain rules are quicker.
const MAX_PIECES: usize = 16;
const MAX_SAVED_ROWS: usize = 96;

/// The bits that tell the terrain of the two cells ahead of a step.
const TO_FLOOR: u16 = 1;
const TO_GOAL: u16 = 2;
const BEYOND_FLOOR: u16 = 4;
const BEYOND_GOAL: u16 = 8;

/// The code of a seat's action is the seat, above so many bits for the action.
const ACTION_BITS: u16 = 3;
const WAYS: usize = Action::STEPS.len();

#[derive(Clone, Copy)]
struct Piece {
    /// As it stands on plain floor.
    tile: Tile,
    start: u16,
}

impl Piece {
    #[inline(always)]
    fn belongs_to(self, seats: Lanes) -> Mask {
        seats.is(self.tile.owner().index() as u16)
    }
}

pub(in crate::games::sokoban) struct SokobanLanes {
    /// The start, without its pieces.
    bare: Sokoban,
    /// The players, then the boxes.
    pieces: Vec<Piece>,
    players: usize,
    /// By cell, and then by the way of the step.
    terrain: [u16; MAX_CELLS * WAYS],
    /// By an action's place in the list of actions.
    codes: [u16; MAX_ACTIONS],
    /// The quota, or any number that the undos never reach.
    quota: u16,
    position: Vec<Lanes>,
    /// The positions that undos can still go back to, the latest first.
    saved: Vec<Lanes>,
    /// How many pushes can be taken back, how many have been, and how many actions were refused.
    depth: Lanes,
    undone: Lanes,
    rejected: Lanes,
    /// One for each lane, on which its position is laid out to be hashed.
    boards: Vec<Sokoban>,
}

impl SokobanLanes {
    /// `None` if the game is under way, or too large to gain anything.
    pub(in crate::games::sokoban) fn new(
        start: &Sokoban,
        actions: &[(Seat, Action)],
    ) -> Option<Self> {
        let board = &start.board;
        if start.moves > 0 || board.tiles().len() > MAX_CELLS || actions.len() > MAX_ACTIONS {
            return None;
        }
        let spots = board.find(Tile::has_player).chain(board.find(Tile::has_box));
        let piece =
            |spot| Piece { tile: Tile::FLOOR.with_piece_of(board[spot]), start: spot as u16 };
        let pieces: Vec<Piece> = spots.map(piece).collect();
        let undos = actions.iter().filter(|(_, action)| *action == Action::Undo).count();
        let quota = start.undo_quota.map_or(u16::MAX, |quota| quota.try_into().unwrap_or(u16::MAX));
        let saved_rows = (undos.min(quota.into()) + 1) * (pieces.len() + 1);
        if pieces.len() > MAX_PIECES || saved_rows > MAX_SAVED_ROWS {
            return None;
        }

        let mut bare = start.clone();
        for piece in &pieces {
            let tile = &mut bare.board[piece.start.into()];
            *tile = tile.emptied();
        }
        Some(Self {
            players: board.find(Tile::has_player).count(),
            position: vec![Lanes::ZERO; pieces.len() + 1],
            saved: vec![Lanes::ZERO; saved_rows],
            depth: Lanes::ZERO,
            undone: Lanes::ZERO,
            rejected: Lanes::ZERO,
            boards: vec![bare.clone(); LANES],
            bare,
            pieces,
            terrain: terrain_of(board),
            codes: codes_of(actions),
            quota,
        })
    }

    /// Takes the steps of the `stepping` lanes, and gives those that pushed.
    #[inline(always)]
    fn step(&mut self, seats: Lanes, ways: Lanes, stepping: Mask) -> Mask {
        let Some((empty_goals, spots)) = self.position.split_last_mut() else { return Lanes::ZERO };
        let (players, boxes) = self.pieces.split_at(self.players);
        let mut from = Lanes::ZERO;
        for (player, &spot) in players.iter().zip(&*spots) {
            from = from | player.belongs_to(seats) & spot;
        }
        let strides = strides_of(&self.bare.board, ways);
        let to = from + strides;
        let beyond = to + strides;
        let terrain_places = Lanes::from_fn(|lane| from.0[lane] * WAYS as u16 + ways.0[lane]);
        let ahead = terrain_places.look_up(&self.terrain);

        let mut walks = stepping & ahead.has(TO_FLOOR);
        let mut pushes = stepping & ahead.has(BEYOND_FLOOR);
        for &spot in &*spots {
            walks = walks & !spot.equals(to);
            pushes = pushes & !spot.equals(beyond);
        }
        let (player_spots, box_spots) = spots.split_at_mut(self.players);
        let mut pushed = Lanes::ZERO;
        for (piece, spot) in boxes.iter().zip(box_spots) {
            let is_pushed = pushes & spot.equals(to) & piece.belongs_to(seats);
            *spot = is_pushed.choose(beyond, *spot);
            pushed = pushed | is_pushed;
        }
        for (player, spot) in players.iter().zip(player_spots) {
            let has_moved = (walks | pushed) & player.belongs_to(seats);
            *spot = has_moved.choose(to, *spot);
        }
        *empty_goals =
            *empty_goals - (pushed & ahead.has(TO_GOAL)) + (pushed & ahead.has(BEYOND_GOAL));
        self.rejected = self.rejected - (stepping & !(walks | pushed));
        pushed
    }

    #[inline(always)]
    fn save(&mut self, pushed: Mask) {
        let rows = self.position.len();
        for row in (0..self.saved.len()).rev() {
            let later = if row < rows { &self.position[row] } else { &self.saved[row - rows] };
            self.saved[row] = pushed.choose(*later, self.saved[row]);
        }
        self.depth = self.depth - pushed;
    }

    #[inline(always)]
    fn undo(&mut self, undoing: Mask) {
        let rows = self.position.len();
        let is_refused = self.undone.is(self.quota);
        let restoring = undoing & !is_refused;
        let popping = restoring & !self.depth.is(0);
        if popping.any() {
            for row in rows..self.saved.len() {
                self.saved[row - rows] = popping.choose(self.saved[row], self.saved[row - rows]);
            }
        }
        for (now, &saved) in self.position.iter_mut().zip(&self.saved) {
            *now = restoring.choose(saved, *now);
        }
        self.depth = self.depth + popping;
        self.undone = self.undone - popping;
        self.rejected = self.rejected - (undoing & is_refused);
    }

    fn lay_out(&mut self, lane: usize) {
        let game = &mut self.boards[lane];
        game.board.clone_from(&self.bare.board);
        for (piece, spots) in self.pieces.iter().zip(&self.position) {
            let tile = &mut game.board[CellIndex::from(spots.0[lane])];
            *tile = tile.with_piece_of(piece.tile);
        }
        game.undo_quota = self.bare.undo_quota.map(|quota| quota - u32::from(self.undone.0[lane]));
        game.empty_goals = self.position[self.pieces.len()].0[lane].into();
    }
}

/// What a step in each lane's way adds to a spot.
#[inline(always)]
fn strides_of(board: &SokobanBoard, ways: Lanes) -> Lanes {
    let mut strides = Lanes::ZERO;
    for (way, stride) in (0..WAYS as u16).zip(board.strides()) {
        strides = strides | ways.is(way) & Lanes::all(stride as u16);
    }
    strides
}

fn codes_of(actions: &[(Seat, Action)]) -> [u16; MAX_ACTIONS] {
    let mut codes = [0; MAX_ACTIONS];
    for (code, &(seat, action)) in codes.iter_mut().zip(actions) {
        *code = (seat.index() as u16) << ACTION_BITS | action as u16;
    }
    codes
}

fn terrain_of(board: &SokobanBoard) -> [u16; MAX_CELLS * WAYS] {
    let mut terrain = [0; MAX_CELLS * WAYS];
    let (cells, _) = terrain.as_chunks_mut();
    for (spot, ways) in (0..).zip(cells) {
        *ways = Action::STEPS.map(|step| terrain_ahead(board, spot, step));
    }
    terrain
}

fn terrain_ahead(board: &SokobanBoard, spot: CellIndex, step: Action) -> u16 {
    let bits = |spot: CellIndex, floor, goal| {
        let tile = board.tiles().get(spot as usize).unwrap_or(&Tile::VOID);
        u16::from(tile.is_floor()) * floor + u16::from(tile.is_goal()) * goal
    };
    let to = board.next(spot, step);
    bits(to, TO_FLOOR, TO_GOAL) | bits(board.next(to, step), BEYOND_FLOOR, BEYOND_GOAL)
}

impl LanePlays for SokobanLanes {
    fn restart(&mut self) {
        let start =
            self.pieces.iter().map(|piece| piece.start).chain([self.bare.empty_goals as u16]);
        for (row, value) in self.position.iter_mut().zip(start) {
            *row = Lanes::all(value);
        }
        for saved in self.saved.chunks_mut(self.position.len()) {
            saved.copy_from_slice(&self.position);
        }
        self.depth = Lanes::ZERO;
        self.undone = Lanes::ZERO;
        self.rejected = Lanes::ZERO;
    }

    fn ended(&self) -> Mask {
        self.position[self.pieces.len()].is(0)
    }

    fn play(&mut self, places: &Lanes, acting: &Mask) {
        with_wide_vectors(
            #[inline(always)]
            || {
                let codes = places.look_up(&self.codes);
                let seats = Lanes::from_fn(|lane| codes.0[lane] >> ACTION_BITS);
                let actions = codes & Lanes::all((1 << ACTION_BITS) - 1);
                let undoing = *acting & actions.is(Action::Undo as u16);
                let pushed = self.step(seats, actions, *acting & !undoing);
                if pushed.any() {
                    self.save(pushed);
                }
                if undoing.any() {
                    self.undo(undoing);
                }
            },
        );
    }

    fn results(&mut self, results: &mut Vec<LaneResult>) {
        // Hashing a board right after writing its bytes would wait for each of them.
        for lane in 0..LANES {
            self.lay_out(lane);
        }
        results.clear();
        results.extend(self.boards.iter().zip(self.rejected.0).map(|(game, rejected)| {
            LaneResult {
                ending: game.ending().unwrap_or(Ending::UNFINISHED),
                rejected,
                hash: StateHash::of(game),
            }
        }));
    }
}
