//! The five games that ship with the runner, each with its rules, notation, view and players.

pub mod chess;
pub mod jeson_mor;
pub mod pacman;
pub mod sokoban;
pub mod ysyl;
