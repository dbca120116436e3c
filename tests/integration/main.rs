//! Tests through the real binary and the public library: a module for each command and game.

#[cfg(unix)]
mod browser;
mod conformance;
mod explore;
mod live;
mod pacman;
mod replay_form;
mod small_commands;
mod sokoban;
mod support;
mod ysyl;
mod ysyl_ai;
mod verify;
