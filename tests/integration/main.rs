//! Tests through the real binary and the public library: a module for each command and game.

mod pacman;
mod support;
