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

mod any;
mod batch;
mod budget;
mod check_frames;
mod error;
mod explore;
mod file_id;
mod graph;
mod groups;
mod inline;
mod input;
mod lane_races;
mod live;
mod load;
mod order;
mod played;
mod race_state;
mod rejections;
mod retrace;
mod schedule;
mod stepper;
mod trail;

pub(crate) use any::{
    AnyFrame, AnyPlayed, AnyRaceEnding, AnyRenderer, AnyReplay, RaceGame, ReplayWorker, ShownStep,
};
pub(crate) use batch::BatchSize;
pub use batch::{Batch, Sink};
pub use budget::TooManyStates;
pub(crate) use budget::{Budget, DEFAULT_MAX_STATES};
pub(crate) use check_frames::{FrameFault, FrameVerdict, Picture, PrintedFrames};
pub use error::ReplayError;
pub use explore::{RaceEnding, TurningPoint};
pub(crate) use file_id::FileId;
pub use inline::Replay;
pub use input::{Input, InputSource, Script};
pub use live::{Frame, Live, Renderer};
pub(crate) use load::{GivenSchedule, ReplayOptions, Speed};
pub use order::Order;
pub(crate) use order::{FilePicker, Mode, schedule_mismatch};
pub use played::Played;
use played::TakenStep;
pub(crate) use retrace::RetracedRace;
pub use schedule::Schedule;
