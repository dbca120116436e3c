//! The parts of the protocol that a bot has asked for.

use serde_json::Value;

use crate::support::text::list;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Seat,
    Seats,
    Seed,
    Limits,
    Legal,
    Board,
    Rows,
    State,
    Start,
    Moves,
    NewMoves,
    GameOver,
    Options,
}

/// The name of each [`Part`], in their order.
const NAMES: [&str; 13] = [
    "seat",
    "seats",
    "seed",
    "limits",
    "legal",
    "board",
    "rows",
    "state",
    "start",
    "moves",
    "new_moves",
    "game-over",
    "options",
];

#[derive(Clone, Debug, Default)]
pub(in crate::bots) struct Wants {
    /// `None` if the bot has not said what it wants.
    names: Option<Vec<String>>,
}

impl Wants {
    pub(in crate::bots) const UNSTATED: Self = Self { names: None };

    /// From a bot's answer to `hello`.
    pub(super) fn read(answer: &Value) -> Self {
        let Some(listed) = answer["wants"].as_array() else { return Self::UNSTATED };
        let names = listed.iter().filter_map(Value::as_str).map(String::from).collect();
        Self { names: Some(names) }
    }

    pub(super) fn has(&self, part: Part) -> bool {
        match &self.names {
            Some(names) => names.iter().any(|name| name == NAMES[part as usize]),
            None => !matches!(part, Part::NewMoves | Part::GameOver | Part::Options),
        }
    }

    pub(in crate::bots) fn has_game_over(&self) -> bool {
        self.has(Part::GameOver)
    }

    pub(in crate::bots) fn has_options(&self) -> bool {
        self.has(Part::Options)
    }

    /// What follows the bot's name in a warning, for each name that means nothing.
    pub(super) fn warnings(&self) -> Vec<String> {
        let is_unknown = |name: &&String| *name != "type" && !NAMES.contains(&name.as_str());
        let warning = |name| format!("wants `{name}`, which is not {}", list(NAMES, "or"));
        self.names.iter().flatten().filter(is_unknown).map(warning).collect()
    }
}
