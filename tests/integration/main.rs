//! Tests through the real binary and the public library: a module for each command and game.

#[cfg(unix)]
mod action;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod browser;
mod check_frames;
mod chess;
mod compressed;
mod conformance;
mod console;
mod explore;
mod grade;
mod history;
mod imports;
mod jeson_mor;
mod live;
mod manual;
mod merge;
mod pacman;
mod pacman_wormholes;
mod rate;
mod records;
mod replay_form;
mod reports;
mod resume;
#[cfg(target_os = "linux")]
mod sandbox;
mod scenarios;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod slurm;
mod small_commands;
mod sokoban;
mod support;
mod tournament;
mod transcripts;
mod verify;
mod watch;
mod write_guard;
mod ysyl;
mod ysyl_ai;
