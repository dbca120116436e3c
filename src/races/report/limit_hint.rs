//! What to try when a race is too large to explore.

use super::Invocation;
use crate::replay::{AnyReplay, TooManyStates};

/// With more states than this, a higher budget would only run into the limit on memory.
const STATES_WITHIN_REACH: f64 = 5e7;

pub(crate) fn limit_hint(
    error: &TooManyStates,
    replay: &dyn AnyReplay,
    invocation: &Invocation,
) -> String {
    let mut hints = Vec::new();
    // Files that race can get equally far in this many ways, and each way is a state at least.
    let least_states: f64 = replay.lengths().iter().map(|&actions| actions as f64 + 1.0).product();
    if matches!(error, TooManyStates::Budget(_)) && least_states <= STATES_WITHIN_REACH {
        hints.push("raise --max-states".into());
    }
    if let Some(step) = replay.unbounded_action() {
        hints.push(format!(
            "files that never meet are explored apart, but {}'s `{}` can affect all the others",
            step.file, step.action
        ));
    }
    hints.push("fix the first steps with --schedule ABBA... to get the odds from there".into());
    hints.push(format!("or sample the race: {}", invocation.sample()));
    hints.iter().map(|hint: &String| format!("\nhint: {hint}")).collect()
}
