//! A played game as files: a record, or a start and action files that replay it.

use super::InteractiveGame;
use crate::game::{Ending, Seat};
use crate::record::{GameSummary, schedule_of};
use crate::support::text::Source;

/// Files that replay a game.
pub(crate) struct ActionFiles {
    pub(crate) start: NamedText,
    pub(crate) scripts: Vec<NamedText>,
    /// The order of the steps, where `ROUND_ROBIN` would not give it.
    pub(crate) schedule: Option<NamedText>,
}

/// The name and the content of a file.
pub(crate) struct NamedText {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl InteractiveGame {
    /// The text of a record of the game so far. `start_name` is what it calls the start.
    pub(crate) fn record(&self, start_name: &str) -> String {
        let players: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let summary = GameSummary {
            state: &*self.state,
            start_name,
            players: &players,
            ending: self.ending().unwrap_or(Ending::UNFINISHED),
            max_plies: self.ply_limit(),
        };
        summary.record()
    }

    /// The game so far, with one action file for each seat.
    pub(crate) fn action_files(&self) -> ActionFiles {
        let schedule =
            |schedule| NamedText { name: "schedule".into(), text: format!("{schedule}\n") };
        ActionFiles {
            start: self.start_file(),
            scripts: self.players.iter().map(|player| self.action_file(player.seat)).collect(),
            schedule: schedule_of(&*self.state).map(schedule),
        }
    }

    /// An extension can rule out some of a game's notations, so the first that reads is taken.
    fn start_file(&self) -> NamedText {
        let text = self.state.start_text();
        let mut names =
            self.facts().extensions.iter().map(|extension| format!("start.{extension}"));
        let name = names.find(|name| self.rules.parse(&Source::new(name, &text)).is_ok());
        NamedText { name: name.unwrap_or_else(|| "start".into()), text }
    }

    fn action_file(&self, seat: Seat) -> NamedText {
        let name = if !self.facts().has_turns() {
            format!("player-{}.txt", seat.index())
        } else if seat == Seat::WHITE {
            "white.txt".into()
        } else {
            "black.txt".into()
        };
        let mut text = format!("{}\n", seat.index());
        for (played, action) in self.history.iter().zip(self.state.moves()) {
            if played.seat == seat {
                text += &format!("{action}\n");
            }
        }
        NamedText { name, text: text + "E\n" }
    }
}
