//! The least that the machine must do for a replay, without the runner.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};
use std::thread;

const WALL: u8 = 1;
const CRATE: u8 = 2;
const GOAL: u8 = 4;

fn cell_flags(letter: u8) -> u8 {
    match letter {
        b'#' => WALL,
        b'a' => CRATE,
        b'@' => GOAL,
        _ => 0,
    }
}

/// How far each of the `moves` goes among the cells of a board of this `width`.
fn strides(moves: &str, width: i16) -> Vec<i16> {
    let stride = |letter| match letter {
        'H' => Some(-1),
        'L' => Some(1),
        'K' => Some(-width),
        'J' => Some(width),
        _ => None,
    };
    moves.chars().filter_map(stride).collect()
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Plays one player's `moves` on a course map `repeat` times, with no undo and no messages, and
/// gives the steps taken.
pub fn bare_sokoban(map: &str, moves: &str, repeat: u64) -> u64 {
    let rows: Vec<&str> = map.lines().skip(1).collect();
    let letters = rows.concat();
    let start: Vec<u8> = letters.bytes().map(cell_flags).collect();
    let strides = strides(moves, rows[0].len() as i16);
    let mut steps = 0;
    for _ in 0..repeat {
        let mut board = black_box(start.clone());
        let mut player = letters.find('A').unwrap_or_default();
        let mut goals_left = letters.matches('@').count();
        for &stride in &strides {
            steps += 1;
            let ahead = player.wrapping_add_signed(stride.into());
            if board[ahead] & CRATE == 0 {
                player = if board[ahead] & WALL == 0 { ahead } else { player };
                continue;
            }
            let behind = ahead.wrapping_add_signed(stride.into());
            if board[behind] & (WALL | CRATE) == 0 {
                board[ahead] &= !CRATE;
                board[behind] |= CRATE;
                goals_left += usize::from(board[ahead] == GOAL);
                goals_left -= usize::from(board[behind] & GOAL != 0);
                player = ahead;
                if goals_left == 0 {
                    break;
                }
            }
        }
        black_box((board, player));
    }
    steps
}

/// Starts and joins three threads that do nothing, `groups` times, shared among the cores.
pub fn empty_threads(groups: u64) -> u64 {
    let cores = cores() as u64;
    let groups_per_core = groups / cores;
    thread::scope(|workers| {
        for _ in 0..cores {
            workers.spawn(|| {
                for _ in 0..groups_per_core {
                    three_empty_threads();
                }
            });
        }
    });
    groups_per_core * cores
}

fn three_empty_threads() {
    thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| black_box(()));
        }
    });
}

/// Two threads take `turns` turns between them, on a condition variable.
pub fn condition_variable(turns: u64) -> u64 {
    let taken = Mutex::new(0);
    let bell = Condvar::new();
    let take_turns = |side: u64| {
        for _ in 0..turns / 2 {
            let held = taken.lock().expect("no thread panics");
            *bell.wait_while(held, |taken| *taken % 2 != side).expect("no thread panics") += 1;
            bell.notify_one();
        }
    };
    thread::scope(|threads| {
        threads.spawn(|| take_turns(0));
        threads.spawn(|| take_turns(1));
    });
    turns
}

/// Does `work` while a busy thread for each core competes with it.
pub fn under_load<T>(work: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|load| {
        for _ in 0..cores() {
            load.spawn(|| while !black_box(&is_done).load(Ordering::Relaxed) {});
        }
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    })
}
