//! What a scenario expects of every game of a replay, or of every ending of a race.

use super::fields::Fields;
use crate::game::Outcome;
use crate::replay::AnyPlayed;
use crate::support::settings::same_name;
use crate::support::text::InputError;

const KEYS: [&str; 4] = ["outcome", "reason", "board", "hash"];
/// Merged schedules differ in their rejections, so an exploration cannot bound them.
const REPLAY_KEY: &str = "max-rejected";

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Expectations {
    pub(crate) outcome: Option<Outcome>,
    reason: Option<String>,
    board: Option<Vec<String>>,
    hash: Option<String>,
    pub(crate) max_rejected: Option<u64>,
}

impl Expectations {
    /// Reads `expect = "won"`, as the flag has it, or the table `[expect]`.
    pub(crate) fn parse(scenario: &Fields, is_exploration: bool) -> Result<Self, InputError> {
        let Some(fields) = scenario.table("expect") else {
            return Ok(Self { outcome: scenario.value("expect")?, ..Self::default() });
        };
        fields.allow_only(&Vec::from_iter(
            KEYS.into_iter().chain((!is_exploration).then_some(REPLAY_KEY)),
        ))?;
        let rows: Vec<String> = fields.list("board")?;
        Ok(Self {
            outcome: fields.value("outcome")?,
            reason: fields.value("reason")?,
            board: fields.has("board").then(|| tidied(rows.join("\n").lines())),
            hash: fields.value("hash")?,
            max_rejected: fields.number(REPLAY_KEY, 0, u64::MAX)?,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The first of them that `played` does not meet.
    pub(crate) fn unmet(&self, played: &dyn AnyPlayed) -> Option<String> {
        let ending = played.ending();
        let wrong_outcome =
            self.outcome.filter(|&outcome| outcome != ending.outcome()).map(Outcome::name);
        let wrong_reason = self
            .reason
            .as_deref()
            .filter(|reason| !ending.reason().is_some_and(|own| same_name(own, reason)));
        if let Some(expected) = wrong_outcome.or(wrong_reason) {
            return Some(format!("ended {ending}, not {expected}"));
        }
        if let Some(most) = self.max_rejected.filter(|&most| played.rejected() > most) {
            return Some(format!(
                "had {} rejected, where at most {most} may be",
                played.rejected()
            ));
        }
        let wrong_board = self.board.as_ref().and_then(|expected| {
            let board = tidied(played.position().board().iter().map(String::as_str));
            let row = (0..board.len().max(expected.len()))
                .find(|&row| board.get(row) != expected.get(row))?;
            let [found, expected] = [&board, expected]
                .map(|rows| rows.get(row).map_or("nothing".into(), |row| format!("`{row}`")));
            Some(format!("has {found} in row {} of its board, not {expected}", row + 1))
        });
        wrong_board.or_else(|| {
            let (expected, hash) = (self.hash.as_ref()?, played.hash().to_string());
            (!hash.eq_ignore_ascii_case(expected))
                .then(|| format!("has the hash {hash}, not {expected}"))
        })
    }
}

/// Rows without trailing spaces, and without empty ones before the first and after the last.
fn tidied<'a>(rows: impl Iterator<Item = &'a str>) -> Vec<String> {
    let text = rows.map(str::trim_end).collect::<Vec<_>>().join("\n");
    text.trim_matches('\n').lines().map(String::from).collect()
}
