//! A tournament's gates as JUnit checks.

use crate::report::junit::{Case, CaseStatus, Suite};
use crate::support::text::plural;
use crate::tournament::results::{Results, Verdict};

/// A case for the run itself, so that the file is never empty, and one for each gate.
pub(crate) fn suite(results: &Results) -> Suite {
    let played = Case {
        name: "games".into(),
        status: if results.is_interrupted { CaseStatus::Error } else { CaseStatus::Passed },
        details: format!("played {} of {}", results.games, plural(results.planned_games, "game")),
    };
    let gates = results.gates.iter().map(|gate| Case {
        name: gate.name.clone(),
        status: match gate.verdict {
            Verdict::Passed => CaseStatus::Passed,
            Verdict::Undecided => CaseStatus::Error,
            Verdict::Failed => CaseStatus::Failed,
        },
        details: gate.finding.clone(),
    });
    let cases = [played].into_iter().chain(gates).collect();
    Suite { name: format!("{} tournament", results.game), cases }
}
