//! Many plays of one game, stepped together.
//!
//! A processor cannot predict which way a step of a race goes, so a single play spends most of its
//! time on mispredicted branches. Here each value is an array with a lane for each play, and a choice
//! is a mask, so nothing branches and the compiler uses vector instructions.

use std::ops::{Add, BitAnd, BitOr, Not, Sub};

use super::{Ending, StateHash};

pub(crate) const LANES: usize = 64;

/// A small number for each play. Arithmetic wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes(pub(crate) [u16; LANES]);

/// Lanes that have all bits set for yes, and none for no. All bits set is −1, so subtracting a mask
/// adds 1 in each lane that says yes.
pub(crate) type Mask = Lanes;

/// The plays that [`Game::in_lanes`](super::Game::in_lanes) gives.
pub trait LanePlays {
    /// Puts every play back to the start.
    fn restart(&mut self);

    /// The plays that the rules have ended.
    fn ended(&self) -> Mask;

    /// Lets each of the `acting` plays try the action at its place in the list of actions.
    fn play(&mut self, places: &Lanes, acting: &Mask);

    /// Replaces `results` with how each play stands.
    fn results(&mut self, results: &mut Vec<LaneResult>);
}

/// What a summary needs of one play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneResult {
    pub(crate) ending: Ending,
    pub(crate) rejected: u16,
    pub(crate) hash: StateHash,
}

impl Lanes {
    pub(crate) const ZERO: Self = Self::all(0);

    #[inline(always)]
    pub(crate) const fn all(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(usize) -> u16) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..LANES {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> Mask {
        Self::from_fn(|lane| u16::from(self.0[lane] == other.0[lane]).wrapping_neg())
    }

    #[inline(always)]
    pub(crate) fn is(self, value: u16) -> Mask {
        self.equals(Self::all(value))
    }

    /// The lanes in which all of `bits` are set.
    #[inline(always)]
    pub(crate) fn has(self, bits: u16) -> Mask {
        (self & Self::all(bits)).is(bits)
    }

    /// For a mask: `yes` where it is set, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn choose(self, yes: Self, no: Self) -> Self {
        self & yes | !self & no
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) != 0
    }

    /// The entry of `table` that each lane names. The remainder spares a bounds check.
    #[inline(always)]
    pub(crate) fn look_up<const LENGTH: usize>(self, table: &[u16; LENGTH]) -> Self {
        Self::from_fn(|lane| table[usize::from(self.0[lane]) % LENGTH])
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident, $name:ident, $scalar:path;)+) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self::from_fn(|lane| $scalar(self.0[lane], other.0[lane]))
            }
        }
    )+};
}

lane_by_lane! {
    Add, add, u16::wrapping_add;
    Sub, sub, u16::wrapping_sub;
    BitAnd, bitand, u16::bitand;
    BitOr, bitor, u16::bitor;
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|lane| !self.0[lane])
    }
}
