//! The five games that ship with the runner, each with its rules, notation, view and players,
//! and the [`Registry`] in which games are looked up by name.

pub mod chess;
pub mod jeson_mor;
pub mod outside;
pub mod pacman;
mod registry;
pub mod sokoban;
pub mod ysyl;

pub use self::registry::Registry;
