//! What a scenario expects of every game of a replay, or of every ending of a race.

use super::Fields;
use super::race::RaceCommand;
use crate::game::Outcome;
use crate::replay::AnyPlayed;
use crate::report::phrases;
use crate::support::settings::same_name;
use crate::support::text::{InputError, plural};

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Expectations {
    outcome: Option<Outcome>,
    reason: Option<String>,
    board: Option<Vec<String>>,
    hash: Option<String>,
    max_rejected: Option<u64>,
}

impl Expectations {
    /// Reads `expect = "won"`, as the flag has it, or the table `[expect]`.
    pub(super) fn parse(scenario: &Fields, command: RaceCommand) -> Result<Self, InputError> {
        let Some(fields) = scenario.table("expect") else {
            return Ok(Self { outcome: scenario.value("expect")?, ..Self::default() });
        };
        let mut keys = vec!["outcome", "reason", "board", "hash"];
        // The schedules of one ending differ in their rejections, so `explore` cannot bound them.
        if command != RaceCommand::Explore {
            keys.push("max-rejected");
        }
        fields.allow_only(&keys)?;
        let rows: Vec<String> = fields.list("board")?;
        Ok(Self {
            outcome: fields.value("outcome")?,
            reason: fields.value("reason")?,
            board: fields.has("board").then(|| tidied(rows.join("\n").lines())),
            hash: fields.value("hash")?,
            max_rejected: fields.number("max-rejected", 0..=u64::MAX)?,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn max_rejected(&self) -> Option<u64> {
        self.max_rejected
    }

    /// Each of them, in words that can follow `the game must`. A board or a hash is not given away.
    pub(crate) fn in_words(&self) -> Vec<String> {
        let mut demands = Vec::new();
        if let Some(outcome) = self.outcome {
            demands.push(phrases::demanded(outcome));
        }
        if let Some(reason) = &self.reason {
            demands.push(format!("end for the reason \"{reason}\""));
        }
        match self.max_rejected {
            Some(0) => demands.push("have no rejected step".into()),
            Some(most) => demands.push(format!("have at most {}", plural(most, "rejected step"))),
            None => {}
        }
        if self.board.is_some() || self.hash.is_some() {
            demands.push("end in the position that the task sets".into());
        }
        demands
    }

    /// The first of them that `played` does not meet, in words that can follow `the game`.
    pub(crate) fn unmet(&self, played: &dyn AnyPlayed) -> Option<String> {
        self.wrong_ending(played)
            .or_else(|| self.too_many_rejected(played))
            .or_else(|| self.wrong_board(played))
            .or_else(|| self.wrong_hash(played))
    }

    fn wrong_ending(&self, played: &dyn AnyPlayed) -> Option<String> {
        let ending = played.ending();
        if let Some(outcome) = self.outcome
            && outcome != ending.outcome()
        {
            return Some(format!("ended {ending}, not {}", outcome.name()));
        }
        let reason = self.reason.as_deref()?;
        if ending.reason().is_some_and(|own| same_name(own, reason)) {
            return None;
        }
        Some(format!("ended {ending}, not {reason}"))
    }

    fn too_many_rejected(&self, played: &dyn AnyPlayed) -> Option<String> {
        let most = self.max_rejected?;
        let rejected = played.rejected();
        (rejected > most).then(|| format!("had {rejected} rejected, where at most {most} may be"))
    }

    fn wrong_board(&self, played: &dyn AnyPlayed) -> Option<String> {
        let expected = self.board.as_ref()?;
        let found = tidied(played.position().board().iter().map(String::as_str));
        let height = found.len().max(expected.len());
        let row = (0..height).find(|&row| found.get(row) != expected.get(row))?;
        let quoted = |board: &[String]| match board.get(row) {
            Some(text) => format!("`{text}`"),
            None => "nothing".into(),
        };
        let number = row + 1;
        Some(format!(
            "has {} in row {number} of its board, not {}",
            quoted(&found),
            quoted(expected)
        ))
    }

    fn wrong_hash(&self, played: &dyn AnyPlayed) -> Option<String> {
        let expected = self.hash.as_ref()?;
        let hash = played.hash().to_string();
        if hash.eq_ignore_ascii_case(expected) {
            return None;
        }
        Some(format!("has the hash {hash}, not {expected}"))
    }
}

/// Rows without trailing spaces, and without empty ones before the first and after the last.
fn tidied<'a>(rows: impl Iterator<Item = &'a str>) -> Vec<String> {
    let text = rows.map(str::trim_end).collect::<Vec<_>>().join("\n");
    text.trim_matches('\n').lines().map(String::from).collect()
}
