//! Tests through the real binary and the public library: a module for each command and game.

#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod browser;
mod conformance;
mod console;
mod explore;
mod live;
mod merge;
mod pacman;
mod replay_form;
mod resume;
mod scenarios;
#[cfg(unix)]
mod screen;
mod small_commands;
mod sokoban;
mod pacman_wormholes;
mod reports;
mod slurm;
mod small_commands;
mod small_commands;
mod sokoban;
mod sokoban;
mod support;
mod support;
mod tournament;
mod verify;
mod watch;
mod ysyl;
mod ysyl_ai;
