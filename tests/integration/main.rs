//! Tests through the real binary and the public library: a module for each command and game.

#[cfg(unix)]
mod browser;
mod conformance;
mod explore;
mod live;
mod pacman;
mod replay_form;
mod scenarios;
mod small_commands;
mod sokoban;
mod pacman_wormholes;
mod support;
mod verify;
mod ysyl;
mod ysyl_ai;
