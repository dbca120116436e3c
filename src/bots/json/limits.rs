//! The `limits` of a turn, which the runner writes and a served player reads.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::bots::clock::Clock;
use crate::bots::request::MoveRequest;

/// Only those that apply are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::bots) struct TurnLimits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) movetime_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) clock_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) increment_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) moves_to_go: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::bots) timeout_ms: Option<u64>,
}

impl TurnLimits {
    pub(super) fn of(request: &MoveRequest) -> Self {
        let MoveRequest { search, clock, timeout, .. } = *request;
        let milliseconds = |time: Duration| time.as_millis() as u64;
        Self {
            nodes: search.nodes,
            depth: search.depth,
            movetime_ms: search.movetime.map(milliseconds),
            clock_ms: clock.map(Clock::left).map(milliseconds),
            increment_ms: clock.map(Clock::increment).map(milliseconds),
            moves_to_go: clock.and_then(Clock::moves_to_go).map(u64::from),
            timeout_ms: Some(milliseconds(timeout)),
        }
    }
}
