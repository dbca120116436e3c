//! Tests through the real binary and the public library: a module for each command and game.

mod pacman;
#[cfg(unix)]
mod browser;
mod support;
mod ysyl;
mod ysyl_ai;
