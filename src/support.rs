//! What any part of the runner may need, and what knows nothing of games.

pub(crate) mod cancel;
pub(crate) mod cpu_features;
pub(crate) mod limits;
pub(crate) mod parallel;
pub(crate) mod rng;
pub(crate) mod scratch;
pub(crate) mod seed;
pub(crate) mod settings;
pub(crate) mod stopwatch;
pub(crate) mod sync;
pub(crate) mod text;
pub(crate) mod write_guard;
