//! How far a bot is asked to search for one move, and whether it has kept to that.

use std::time::Duration;

use crate::game::player::Note;

/// Engines look at their limits only now and then, so they pass them by about this much.
const SPARE_NODES: u64 = 4_096;
const SPARE_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchLimits {
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u64>,
    pub(super) movetime: Option<Duration>,
}

impl SearchLimits {
    /// How an answer with this `note`, which took `time`, shows that the limits were ignored.
    pub(crate) fn excess(self, note: &Note, time: Duration) -> Option<String> {
        if let (Some(nodes), Some(limit)) = (note.nodes, self.nodes)
            && nodes > 2 * limit + SPARE_NODES
        {
            return Some(format!("it searched {nodes} nodes, with a limit of {limit}"));
        }
        if let (Some(depth), Some(limit)) = (note.depth, self.depth)
            && u64::from(depth) > limit
        {
            return Some(format!("it searched to depth {depth}, with a limit of {limit}"));
        }
        if let Some(limit) = self.movetime
            && time > 2 * limit + SPARE_TIME
        {
            let time_ms = time.as_millis();
            return Some(format!("it took {time_ms} ms, with a limit of {}", limit.as_millis()));
        }
        None
    }
}
