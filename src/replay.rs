//! Replaying action files, inline or on live threads. Both step the same rules, so the same
//! order of steps gives the same game.
//!
//! ```
//! use replay::games::sokoban::Sokoban;
//! use replay::prelude::*;
//! use replay::replay::{Order, Replay, Script};
//!
//! let start = Sokoban::parse(&Source::new("tiny.map", "0\n#####\n#Aa@#\n#####\n"))?;
//! let script = Script::parse(&start, &Source::new("a.txt", "0\nL\nE\n"))?;
//! let played = Replay::new(start, vec![script], Order::RoundRobin)?.play(0);
//! assert_eq!(played.ending().outcome(), Outcome::Won);
//! # Ok::<(), InputError>(())
//! ```

mod batch;
mod budget;
#[cfg(feature = "cli")]
mod check_frames;
mod error;
mod explore;
mod file_id;
mod graph;
mod groups;
mod inline;
mod input;
#[cfg(feature = "cli")]
mod lane_races;
mod live;
#[cfg(feature = "cli")]
mod load;
mod order;
mod played;
#[cfg(feature = "cli")]
mod rejections;
mod schedule;
mod stepper;

#[cfg(feature = "cli")]
pub(crate) use batch::BatchSize;
pub use batch::{Batch, Sink};
pub(crate) use budget::Budget;
#[cfg(feature = "cli")]
pub(crate) use budget::DEFAULT_MAX_STATES;
pub use budget::TooManyStates;
#[cfg(feature = "cli")]
pub(crate) use check_frames::{FrameFault, FrameVerdict, Picture, PrintedFrames};
pub use error::ReplayError;
pub use explore::{RaceEnding, TurningPoint};
pub(crate) use file_id::FileId;
pub use inline::Replay;
pub use input::{Input, InputSource, Script};
#[cfg(feature = "cli")]
pub(crate) use lane_races::{LaneRaces, LaneSteps, MIN_LANE_RACES};
pub use live::{Frame, Live, Renderer};
#[cfg(feature = "cli")]
pub(crate) use load::{GivenSchedule, ReplayOptions, Speed, pick_level};
pub use order::Order;
pub(crate) use order::{FilePicker, Mode, schedule_mismatch};
pub use played::Played;
pub(crate) use played::TakenStep;
pub use schedule::Schedule;
