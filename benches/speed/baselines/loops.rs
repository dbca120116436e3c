//! The least that the machine must do for a replay, without the runner.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};
use std::thread;

/// Plays one player's `moves` on a course map `repeat` times, with no undo and no messages, and
/// gives the steps taken.
pub fn bare_sokoban(map: &str, moves: &str, repeat: u64) -> u64 {
    const WALL: u8 = 1;
    const CRATE: u8 = 2;
    const GOAL: u8 = 4;
    let rows: Vec<&str> = map.lines().skip(1).collect();
    let (width, letters) = (rows[0].len() as i16, rows.concat());
    let flags = |letter| match letter {
        b'#' => WALL,
        b'a' => CRATE,
        b'@' => GOAL,
        _ => 0,
    };
    let start: Vec<u8> = letters.bytes().map(flags).collect();
    let stride = |letter| "HLKJ".find(letter).map(|direction| [-1, 1, -width, width][direction]);
    let strides: Vec<i16> = moves.chars().filter_map(stride).collect();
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
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let group = || thread::scope(|three| (0..3).for_each(|_| drop(three.spawn(|| black_box(())))));
    thread::scope(|workers| {
        for _ in 0..cores {
            workers.spawn(|| (0..groups / cores).for_each(|_| group()));
        }
    });
    groups / cores * cores
}

/// Two threads take `turns` turns between them, on a condition variable.
pub fn condition_variable(turns: u64) -> u64 {
    let (taken, bell) = (Mutex::new(0), Condvar::new());
    let take_turns = |side: u64| {
        for _ in 0..turns / 2 {
            let held = taken.lock().expect("no thread panics");
            *bell.wait_while(held, |taken| *taken % 2 != side).expect("no thread panics") += 1;
            bell.notify_one();
        }
    };
    thread::scope(|both| [0, 1].map(|side| drop(both.spawn(move || take_turns(side)))));
    turns
}

/// Does `work` while a busy thread for each core competes with it.
pub fn under_load<T>(work: impl FnOnce() -> T) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|load| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            load.spawn(|| while !black_box(&is_done).load(Ordering::Relaxed) {});
        }
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    })
}
