//! The keys of a game, as the line of hints and the help list them.

use super::{Overlay, Playing};
use crate::game::{Button, Controls};
use crate::terminal::command;
use crate::terminal::screen::page::{Hint, hint};
use crate::terminal::screen::sheet::Sheet;

const PROMPT_HINTS: [Hint; 3] =
    [hint("Enter", "do it"), hint("Esc", "cancel"), hint("help", "lists the commands")];
const TOOL_HINTS: [Hint; 3] = [
    hint("1-9 Tab", "take a tool"),
    hint("+ - 1-9", "how many pieces of a stack"),
    hint("s", "the tool's switch"),
];

impl Playing<'_> {
    pub(super) fn hints(&self) -> Vec<Hint> {
        if let Some(Overlay::Prompt(_)) = self.overlay {
            return PROMPT_HINTS.into();
        }
        let mut hints = vec![self.letter_hint("q⏎", "quit"), hint("?", "help")];
        hints.extend(self.own_keys());
        hints
    }

    pub(super) fn help(&self) -> Sheet {
        let mut keys = self.own_keys();
        if !self.picker.tools.is_empty() {
            keys.extend(TOOL_HINTS);
        }
        let heading = if self.is_pointed_at() {
            "After a colon, which a move does not need:"
        } else {
            "After a colon:"
        };
        Sheet::help(self.game.facts(), &self.game.legend(), &keys, self.window_width, self.theme)
            .with_lines([String::new(), heading.into()])
            .with_lines(command::help(self.game))
    }

    /// The hint for a letter and the Enter after it, which is needed only if it begins a move.
    fn letter_hint(&self, keys: &'static str, about: &'static str) -> Hint {
        let initials = self.game.move_initials();
        let begins_move = keys.starts_with(|letter| initials.contains(letter));
        let needs_enter = self.game.has_person() && begins_move;
        hint(if needs_enter { keys } else { keys.trim_end_matches('⏎') }, about)
    }

    /// The keys that this game and these players give a meaning.
    fn own_keys(&self) -> Vec<Hint> {
        let game = &*self.game;
        let has_person = game.has_person();
        let is_real_time = matches!(game.facts().controls, Controls::RealTime(_));
        let can_undo =
            game.has_button(Button::Undo) || (game.facts().has_turns() && game.has_computer());
        let mut keys = Vec::new();
        let mut add_if = |applies: bool, hint: Hint| {
            if applies {
                keys.push(hint);
            }
        };
        add_if(has_person, hint("←↓↑→", "move"));
        add_if(has_person && self.is_pointed_at(), hint("Enter", "pick"));
        add_if(is_real_time || !has_person, hint("Space", "pause"));
        add_if(has_person && game.has_button(Button::Wait), hint(".", "wait"));
        add_if(has_person && can_undo, self.letter_hint("u⏎", "undo"));
        add_if(game.can_change_seat(), hint("Tab", "next player"));
        add_if(!game.difficulties().is_empty(), hint("d", "difficulty"));
        add_if(true, hint(":", "command"));
        add_if(self.is_pointed_at(), self.letter_hint("f⏎", "flip"));
        add_if(has_person && self.is_pointed_at(), hint("Esc", "put back"));
        keys
    }
}
