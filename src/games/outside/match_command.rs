//! The command of a `match:` program, with its places for the seed and the bots.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::bots::{GameCommand, fill_places};
use crate::game::MOST_SEATS;
use crate::support::text::InputError;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Seed,
    Players,
    /// The bot in this seat.
    Player(usize),
}

impl Place {
    /// What stands between the braces, in either letter case.
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_bytes() {
            b"seed" => Some(Self::Seed),
            b"players" => Some(Self::Players),
            &[b'p', digit @ b'1'..=b'8'] => Some(Self::Player(usize::from(digit - b'1'))),
            _ => None,
        }
    }
}

pub(super) struct MatchCommand(GameCommand);

impl MatchCommand {
    pub(super) fn new(command: GameCommand) -> Result<Self, InputError> {
        let command = Self(command);
        let named_seats = (0..MOST_SEATS).filter(|&seat| command.has(Place::Player(seat)));
        let last_seat = named_seats.clone().next_back();
        let has_no_gap = last_seat.is_some_and(|last| last > 0 && named_seats.count() == last + 1);
        if has_no_gap || command.has(Place::Players) {
            return Ok(command);
        }
        let error = InputError::new("the command has no place for the bots");
        Err(error.with_hint("add `{players}`, or `{p1} {p2}` and so on for each seat"))
    }

    fn has(&self, wanted: Place) -> bool {
        let is_found = Cell::new(false);
        for word in &self.0.words {
            fill_places(word, |name| {
                is_found.set(is_found.get() || Place::named(name) == Some(wanted));
                None
            });
        }
        is_found.get()
    }

    pub(super) fn takes_seed(&self) -> bool {
        self.has(Place::Seed)
    }

    /// The least and the most for which it has places.
    pub(super) fn seats(&self) -> [usize; 2] {
        let last_seat = (0..MOST_SEATS).rfind(|&seat| self.has(Place::Player(seat)));
        let least = last_seat.map_or(2, |last| (last + 1).max(2));
        [least, if self.has(Place::Players) { MOST_SEATS } else { least }]
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.0.files()
    }

    /// The command for one game, between the `bots` with these commands.
    pub(super) fn filled(&self, seed: u64, bots: &[&str]) -> GameCommand {
        let value_of = |name: &str| match Place::named(name)? {
            Place::Seed => Some(seed.to_string()),
            Place::Player(seat) => bots.get(seat).map(|&bot| bot.into()),
            // Within a longer word, a shell is to read them.
            Place::Players => Some(shell_words::join(bots)),
        };
        let mut words = Vec::new();
        for word in &self.0.words {
            if word.eq_ignore_ascii_case("{players}") {
                words.extend(bots.iter().map(OsString::from));
            } else {
                words.push(fill_places(word, value_of));
            }
        }
        GameCommand { words }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(text: &str) -> Result<MatchCommand, InputError> {
        MatchCommand::new(GameCommand::parse(text, None)?)
    }

    #[test]
    fn each_bot_is_one_argument_and_its_own_braces_stay() {
        let command = command("play -s{SEED} {Players} --first={p1} {other}").unwrap();
        let words = command.filled(7, &["sh a {seed}", "./b"]).words;
        assert_eq!(words, ["play", "-s7", "sh a {seed}", "./b", "--first=sh a {seed}", "{other}"]);
    }

    #[test]
    fn the_places_decide_the_seats() {
        assert_eq!(command("play {players}").unwrap().seats(), [2, 8]);
        assert_eq!(command("play {p3} {p1} {p2}").unwrap().seats(), [3, 3]);
        assert!(command("play {p1} {p3}").is_err());
        assert!(command("play {p1} {seed}").is_err());
    }
}
