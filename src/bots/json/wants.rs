//! The parts of the protocol that a bot has asked for.

use serde_json::Value;

use crate::support::text::list;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Seat,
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
}

const NAMES: [(&str, Part); 11] = [
    ("seat", Part::Seat),
    ("seed", Part::Seed),
    ("limits", Part::Limits),
    ("legal", Part::Legal),
    ("board", Part::Board),
    ("rows", Part::Rows),
    ("state", Part::State),
    ("start", Part::Start),
    ("moves", Part::Moves),
    ("new_moves", Part::NewMoves),
    ("game-over", Part::GameOver),
];

#[derive(Clone, Debug, Default)]
pub(in crate::bots) struct Wants(Option<Vec<String>>);

impl Wants {
    /// Those of a bot that names none.
    pub(in crate::bots) const UNSTATED: Self = Self(None);
    /// From a bot's answer to `hello`.
    pub(super) fn read(answer: &Value) -> Self {
        let names = answer["wants"].as_array();
        Self(names.map(|names| names.iter().filter_map(Value::as_str).map(String::from).collect()))
    }

    pub(super) fn has(&self, part: Part) -> bool {
        match &self.0 {
            Some(names) => names.iter().any(|name| name == NAMES[part as usize].0),
            None => !matches!(part, Part::NewMoves | Part::GameOver),
        }
    }

    pub(in crate::bots) fn has_game_over(&self) -> bool {
        self.has(Part::GameOver)
    }

    /// What follows the bot's name in a warning, for each name that means nothing.
    pub(super) fn warnings(&self) -> Vec<String> {
        let known = NAMES.map(|(name, _)| name);
        let is_unknown = |name: &&String| *name != "type" && !known.contains(&name.as_str());
        let warning = |name| format!("wants `{name}`, which is not {}", list(known, "or"));
        self.0.iter().flatten().filter(is_unknown).map(warning).collect()
    }
}
