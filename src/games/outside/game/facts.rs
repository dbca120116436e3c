//! The constants of a game that is known only at run time.

use std::sync::{Mutex, PoisonError};

use crate::game::{Controls, GameFacts, Outcome, OutsideFacts, Seating};

/// Facts last as long as the process, so each game's are made only once.
static KNOWN: Mutex<Vec<&'static GameFacts>> = Mutex::new(Vec::new());

pub(super) fn of(name: &str, outside: OutsideFacts, settings: &[String]) -> &'static GameFacts {
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |facts: &&&GameFacts| {
        facts.name == name && facts.outside == Some(&outside) && facts.settings == settings
    };
    if let Some(facts) = known.iter().find(is_same) {
        return facts;
    }
    let lasting = |text: &str| -> &'static str { text.to_owned().leak() };
    let name = lasting(name);
    let facts = Box::leak(Box::new(GameFacts {
        name,
        title: name,
        extensions: &[],
        settings: Vec::from_iter(settings.iter().map(|key| lasting(key))).leak(),
        seating: Seating::Turns,
        progress: "progress",
        speaks_uci: false,
        controls: Controls::Buttons,
        difficulties: &[],
        rules: &[],
        is_free_of_chance: !outside.chance,
        outside: Some(Box::leak(Box::new(outside))),
        at_ply_limit: Outcome::Unfinished,
        settings_for_people: Default::default,
        action_for: |_| None,
        reason_in_words: |_, _, _| None,
    }));
    known.push(facts);
    facts
}
