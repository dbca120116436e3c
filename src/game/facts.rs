//! What is true of every play of a game.

use super::{Button, Controls, Game, Outcome, OutsideFacts, Seating};
use crate::support::settings::Settings;

/// The constants of a [`Game`], as a value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameFacts {
    /// The name on the command line and in records.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// The extensions of its files, without the dot.
    pub extensions: &'static [&'static str],
    /// The keys of the settings of its standard start.
    pub settings: &'static [&'static str],
    /// How the seats share the play.
    pub seating: Seating,
    /// What its progress counts, such as `boxes placed`.
    pub progress: &'static str,
    /// Whether UCI engines can play it.
    pub speaks_uci: bool,
    /// How a person makes moves on the full screen.
    pub controls: Controls,
    /// The players among which a person may switch, weakest first.
    pub difficulties: &'static [&'static str],
    /// The rules in a few sentences.
    pub rules: &'static [&'static str],
    /// Present for a game that is another program.
    pub(crate) outside: Option<&'static OutsideFacts>,
    pub(crate) is_free_of_chance: bool,
    pub(crate) at_ply_limit: Outcome,
    pub(crate) settings_for_people: fn() -> Settings,
    /// The text of the action that a button stands for.
    pub(crate) action_for: fn(Button) -> Option<String>,
    /// As [`View::reason_in_words`](crate::game::View::reason_in_words).
    pub(crate) reason_in_words: fn(&str, &str, &str) -> Option<String>,
}

impl GameFacts {
    pub(crate) fn of<G: Game>() -> &'static Self {
        const {
            &Self {
                name: G::NAME,
                title: G::TITLE,
                extensions: G::EXTENSIONS,
                settings: G::SETTINGS,
                seating: G::SEATING,
                progress: G::PROGRESS,
                speaks_uci: G::SPEAKS_UCI,
                controls: G::CONTROLS,
                difficulties: G::DIFFICULTIES,
                rules: G::RULES,
                outside: None,
                is_free_of_chance: G::IS_FREE_OF_CHANCE,
                at_ply_limit: G::AT_PLY_LIMIT,
                settings_for_people: G::settings_for_people,
                action_for: |button| G::action_for(button).map(G::action_text),
                reason_in_words: G::reason_in_words,
            }
        }
    }

    /// What a command line calls the game.
    pub(crate) fn word(&self) -> &'static str {
        self.outside.map_or(self.name, |outside| &outside.command)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.outside.is_some_and(|outside| outside.hidden)
    }

    /// Whether it is a program that plays whole games, and starts the bots itself.
    pub(crate) fn starts_its_bots(&self) -> bool {
        self.outside.is_some_and(|outside| !outside.has_moves())
    }

    pub(crate) fn has_turns(&self) -> bool {
        self.seating == Seating::Turns
    }
}
