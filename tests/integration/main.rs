//! Tests through the real binary and the public library: a module for each command and game.

#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod browser;
mod check_frames;
mod chess;
mod compressed_files;
mod conformance;
mod explore;
#[cfg(unix)]
mod full_screen;
#[cfg(unix)]
mod github_action;
mod grade;
mod help;
mod history;
mod imports;
mod jeson_mor;
mod live_threads;
mod manual;
mod merge;
mod misleading_input;
#[cfg(unix)]
mod outside_games;
mod pacman;
mod perft;
mod play_console;
mod rate;
mod replay_command;
mod reports;
mod resume;
mod samples;
#[cfg(target_os = "linux")]
mod sandbox;
mod scenarios;
#[cfg(unix)]
mod slurm;
mod sokoban;
mod support;
mod tournament;
mod transcripts;
mod tuning;
mod verify;
mod watch;
mod write_guard;
mod ysyl;
mod ysyl_ai;
