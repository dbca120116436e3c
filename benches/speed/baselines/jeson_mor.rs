//! Jeson Mor at 15/20/5/2 as one would first write it: a plain array for a board, and a list of
//! every move of every piece on each ply. It shares no code with the product.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

const SIZE: i32 = 15;
const PROTECTION: u64 = 20;
const REGION: i32 = 5;
const CAPACITY: usize = 2;
const MAX_PLIES: u64 = 10_000;

const SQUARES: usize = (SIZE * SIZE) as usize;
const CENTRE: usize = SQUARES / 2;
const JUMPS: [(i32, i32); 8] =
    [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];
const LINES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// A square holds one of these times its owner's sign: 1 for White, -1 for Black.
const EMPTY: i8 = 0;
const KNIGHT: i8 = 1;
const ARCHER: i8 = 2;

/// Plays `games` games of Random against Random, and gives the plies played.
pub fn random_against_random(games: u64) -> u64 {
    play(games, |_, moves, draws| moves.random(draws))
}

/// Plays `games` games of Random against a search of every move one ply deep, which takes each
/// colour in turn, and gives the plies played.
pub fn random_against_one_ply(games: u64) -> u64 {
    let distances = jump_distances();
    play(games, |board, moves, _| {
        let value = |&legal: &Move| board.value_after(legal, &distances);
        moves.all.iter().copied().max_by_key(value).expect("the side to move is not stuck")
    })
}

fn play(games: u64, mut opponent: impl FnMut(&PlainBoard, &Moves, &mut Draws) -> Move) -> u64 {
    let mut moves = Moves::default();
    let one_game = |game: u64| {
        let mut board = PlainBoard::standard();
        let mut draws = Draws(game);
        while board.plies < MAX_PLIES {
            board.list(&mut moves);
            if moves.all.is_empty() {
                break;
            }
            let chosen = if board.plies % 2 == game % 2 {
                moves.random(&mut draws)
            } else {
                opponent(&board, &moves, &mut draws)
            };
            if board.play(chosen) {
                break;
            }
        }
        board.plies
    };
    (0..games).map(one_game).sum()
}

#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: usize,
}

#[derive(Default)]
struct Moves {
    all: Vec<Move>,
    /// The part of `all` that belongs to each piece that can move.
    by_piece: Vec<Range<usize>>,
}

impl Moves {
    fn random(&self, draws: &mut Draws) -> Move {
        let piece = &self.by_piece[draws.below(self.by_piece.len())];
        self.all[piece.start + draws.below(piece.len())]
    }
}

/// SplitMix64.
struct Draws(u64);

impl Draws {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(word ^ (word >> 31)) * bound as u128) >> 64) as usize
    }
}

#[derive(Clone)]
struct PlainBoard {
    squares: [i8; SQUARES],
    plies: u64,
}

fn at(file: i32, rank: i32) -> Option<usize> {
    let is_on_board = (0..SIZE).contains(&file) && (0..SIZE).contains(&rank);
    is_on_board.then_some((rank * SIZE + file) as usize)
}

fn file_and_rank(square: usize) -> (i32, i32) {
    (square as i32 % SIZE, square as i32 / SIZE)
}

fn in_region(square: usize) -> bool {
    let (_, rank) = file_and_rank(square);
    (rank - SIZE / 2).abs() <= REGION / 2
}

fn jump_distances() -> [u32; SQUARES] {
    let mut distances = [u32::MAX; SQUARES];
    distances[CENTRE] = 0;
    let mut queue = VecDeque::from([CENTRE]);
    while let Some(from) = queue.pop_front() {
        let (file, rank) = file_and_rank(from);
        for to in JUMPS.iter().filter_map(|(files, ranks)| at(file + files, rank + ranks)) {
            if distances[to] == u32::MAX {
                distances[to] = distances[from] + 1;
                queue.push_back(to);
            }
        }
    }
    distances
}

impl PlainBoard {
    fn standard() -> Self {
        let mut squares = [EMPTY; SQUARES];
        for file in 0..SIZE as usize {
            let kind = if file % 2 == 0 { KNIGHT } else { ARCHER };
            squares[file] = kind;
            squares[SQUARES - 1 - file] = -kind;
        }
        Self { squares, plies: 0 }
    }

    fn sign(&self) -> i8 {
        if self.plies.is_multiple_of(2) { 1 } else { -1 }
    }

    fn can_capture(&self, square: usize) -> bool {
        self.plies >= PROTECTION && self.squares[square] * self.sign() < 0
    }

    fn list(&self, moves: &mut Moves) {
        moves.all.clear();
        moves.by_piece.clear();
        let own_knight = KNIGHT * self.sign();
        let region = ((SIZE - REGION) / 2 * SIZE) as usize..((SIZE + REGION) / 2 * SIZE) as usize;
        let inside = self.squares[region].iter().filter(|&&piece| piece == own_knight).count();
        for (from, piece) in self.squares.iter().enumerate() {
            let first = moves.all.len();
            match piece * self.sign() {
                KNIGHT => self.list_jumps(from, inside >= CAPACITY, &mut moves.all),
                ARCHER => self.list_lines(from, &mut moves.all),
                _ => continue,
            }
            if moves.all.len() > first {
                moves.by_piece.push(first..moves.all.len());
            }
        }
    }

    fn list_jumps(&self, from: usize, region_is_full: bool, moves: &mut Vec<Move>) {
        let (file, rank) = file_and_rank(from);
        for (files, ranks) in JUMPS {
            let Some(to) = at(file + files, rank + ranks) else { continue };
            let leg = ((rank + ranks / 2) * SIZE + file + files / 2) as usize;
            if self.squares[leg] == EMPTY
                && (self.squares[to] == EMPTY || self.can_capture(to))
                && !(region_is_full && in_region(to) && !in_region(from))
            {
                moves.push(Move { from, to });
            }
        }
    }

    fn list_lines(&self, from: usize, moves: &mut Vec<Move>) {
        let (file, rank) = file_and_rank(from);
        for (files, ranks) in LINES {
            let mut screened = false;
            for to in (1..).map_while(|far| at(file + far * files, rank + far * ranks)) {
                if self.squares[to] == EMPTY {
                    if !screened {
                        moves.push(Move { from, to });
                    }
                } else if !screened {
                    screened = true;
                } else {
                    if self.can_capture(to) {
                        moves.push(Move { from, to });
                    }
                    break;
                }
            }
        }
    }

    /// Plays a move, and tells whether it wins.
    fn play(&mut self, Move { from, to }: Move) -> bool {
        let sign = self.sign();
        let piece = mem::replace(&mut self.squares[from], EMPTY);
        let taken = mem::replace(&mut self.squares[to], piece);
        let left_centre = from == CENTRE && piece == KNIGHT * sign && self.plies >= PROTECTION;
        self.plies += 1;
        left_centre || (taken != EMPTY && self.squares.iter().all(|piece| piece * sign >= 0))
    }

    /// Material plus the nearness of knights to the centre, for the side that plays `legal`.
    fn value_after(&self, legal: Move, distances: &[u32; SQUARES]) -> i32 {
        let mut after = self.clone();
        if after.play(legal) {
            return i32::MAX;
        }
        let worth = |(&piece, &distance): (&i8, &u32)| {
            let nearness = if piece.abs() == KNIGHT { 1_024 >> distance } else { 0 };
            i32::from(piece.signum() * self.sign()) * (100 + nearness)
        };
        after.squares.iter().zip(distances).filter(|(piece, _)| **piece != EMPTY).map(worth).sum()
    }
}
