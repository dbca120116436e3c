//! Reading what a `match:` program prints.

use serde::Deserialize;
use serde_json::Value;

use super::position::without_place;
use crate::game::{Placing, SeatForfeit};

/// The reason of a forfeit that the program reports.
pub(super) const ERROR: &str = "error";

#[derive(Deserialize)]
struct MatchResult {
    ranks: Vec<f64>,
    errors: Option<Vec<Value>>,
}

/// The end of a game with so many `seats`. The error says what is wrong, in words that follow
/// "the referee".
pub(super) fn read(output: &str, seats: usize) -> Result<Placing, String> {
    let output = output.trim_start_matches('\u{feff}');
    let not_one_object =
        |error| format!("did not print one JSON object with `ranks`: {}", without_place(&error));
    let result: MatchResult = match serde_json::from_str(output).map_err(not_one_object)? {
        Value::Array(_) => return Err("printed a list of results; let it print one".into()),
        other => serde_json::from_value(other).map_err(not_one_object)?,
    };
    if result.ranks.len() != seats {
        return Err(format!("printed `ranks` for {} of the {seats} seats", result.ranks.len()));
    }
    let errors = result.errors.unwrap_or_default();
    if !errors.is_empty() && errors.len() != seats {
        return Err(format!("printed `errors` for {} of the {seats} seats", errors.len()));
    }
    let mut forfeits = Vec::new();
    for (seat, error) in errors.iter().enumerate() {
        let has_failed = error.as_bool().or(error.as_f64().map(|number| number != 0.0));
        if has_failed.ok_or("printed `errors` that are not numbers")? {
            forfeits.push(SeatForfeit { seat, ply: 0, reason: ERROR.into() });
        }
    }
    let reason = (!forfeits.is_empty()).then(|| ERROR.into());
    Ok(Placing::decided(&result.ranks, forfeits, reason))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_may_have_gaps_and_a_seat_with_an_error_is_last() {
        let output =
            "{\n \"ranks\": [1, 10, 3],\n \"errors\": [2, 0, false],\n \"test_data\": {}\n}\n";
        assert_eq!(read(output, 3).unwrap().ranks[..], [2, 1, 0]);
    }

    #[test]
    fn anything_but_one_result_is_refused() {
        for (output, word) in [
            (r#"[{"ranks":[0,1]}]"#, "print one"),
            ("starting\n{\"ranks\":[0,1]}", "one JSON object"),
            (r#"{"ranks":[0,1]} {"ranks":[0,1]}"#, "trailing"),
            (r#"{"ranks":[0,1,2]}"#, "3 of the 2"),
            (r#"{"ranks":[0,1],"errors":[0]}"#, "`errors`"),
            ("", "one JSON object"),
        ] {
            let complaint = read(output, 2).unwrap_err();
            assert!(complaint.contains(word), "{output}: {complaint}");
        }
    }
}
