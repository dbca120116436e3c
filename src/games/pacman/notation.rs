//! PacMan as text.

use std::array;

use serde_json::json;

use super::action::NumberedPortal;
use super::rules::VisibleState;
use super::{Action, Direction, PacMan, start_file};
use crate::game::{Figures, Notation, Point};
use crate::support::text::{InputError, NotationError, Source};

/// The letter of each direction.
const LETTERS: [char; 4] = ['L', 'J', 'H', 'K'];

/// The number that `word` spells, and the one of `items` that has it.
pub(super) fn numbered<T: Copy>(
    kind: NumberedPortal,
    items: &[T],
    word: &str,
) -> Result<(usize, T), NotationError> {
    let number = word.parse().map_err(|_| {
        NotationError::new(format!("`{word}` is no {kind}'s number; they count from 0"))
    })?;
    Ok((number, kind.pick(items, number).map_err(NotationError::new)?))
}

/// The number that `word`, a slice of the action `text`, gives to one of `items`.
fn operand<T: Copy>(
    kind: NumberedPortal,
    items: &[T],
    text: &str,
    word: &str,
) -> Result<u16, NotationError> {
    let offset = word.as_ptr().addr() - text.as_ptr().addr();
    let (number, _) = numbered(kind, items, word).map_err(|error| error.at(offset))?;
    u16::try_from(number)
        .map_err(|_| NotationError::new(format!("`W` takes numbers up to {}", u16::MAX)).at(offset))
}

impl PacMan {
    fn parse_rewiring(&self, text: &str) -> Result<Action, NotationError> {
        let mut words = text.split_whitespace().skip(1);
        let [Some(wormhole), Some(departure), Some(arrival), None] =
            array::from_fn(|_| words.next())
        else {
            return Err(NotationError::new(
                "`W` takes the numbers of a wormhole, a departure portal and an arrival portal, \
                 as in `W 0 1 0`",
            ));
        };
        let wormholes = self.network().wormholes();
        let departures = self.network().departure_portals();
        let arrivals = self.network().arrival_portals();
        Ok(Action::Rewire {
            wormhole: operand(NumberedPortal::Wormhole, wormholes, text, wormhole)?,
            departure: operand(NumberedPortal::Departure, departures, text, departure)?,
            arrival: operand(NumberedPortal::Arrival, arrivals, text, arrival)?,
        })
    }
}

impl VisibleState {
    /// The rows at their full width. PacMan hides a ghost, and a ghost hides its square.
    pub(super) fn rows(&self) -> Vec<String> {
        let mut letters: Vec<u8> = self.tiles.iter().map(|&tile| tile as u8).collect();
        for ghost in &self.ghosts {
            letters[ghost.square as usize] = b'G';
        }
        letters[self.pacman as usize] = b'P';
        letters.chunks(self.layout.width()).map(|row| String::from_utf8_lossy(row).into()).collect()
    }
}

impl Notation for PacMan {
    fn parse(source: &Source) -> Result<Self, InputError> {
        start_file::read(source)
    }

    fn start_text(&self) -> String {
        start_file::write(self)
    }

    fn parse_action(&self, text: &str) -> Result<Action, NotationError> {
        match text.as_bytes() {
            b"H" | b"h" => Ok(Action::Go(Direction::Left)),
            b"J" | b"j" => Ok(Action::Go(Direction::Down)),
            b"K" | b"k" => Ok(Action::Go(Direction::Up)),
            b"L" | b"l" => Ok(Action::Go(Direction::Right)),
            b"." => Ok(Action::Wait),
            _ if matches!(text.split_whitespace().next(), Some("W" | "w")) => {
                self.parse_rewiring(text)
            }
            _ => Err(NotationError::new(format!(
                "unknown action `{text}`; expected H (left), J (down), K (up), L (right), \
                 . (wait), W with three numbers (rewire) or E (exit)"
            ))),
        }
    }

    #[inline]
    fn write_action(action: Action, text: &mut String) {
        match action {
            Action::Go(direction) => text.push(LETTERS[direction as usize]),
            Action::Wait => text.push('.'),
            Action::Rewire { wormhole, departure, arrival } => {
                text.push('W');
                for number in [wormhole, departure, arrival] {
                    text.push(' ');
                    text.push_str(itoa::Buffer::new().format(number));
                }
            }
        }
    }

    fn board(&self) -> Vec<String> {
        let mut rows = self.scene.rows();
        for row in &mut rows {
            row.truncate(row.trim_end().len());
        }
        rows
    }

    fn figures(&self) -> Figures {
        let VisibleState { layout, ghosts, pacman, .. } = &self.scene;
        let ghosts = ghosts.iter().map(|ghost| {
            let Point { row, column } = layout.point(ghost.square);
            json!([row, column, ghost.is_vulnerable()])
        });
        let Point { row, column } = layout.point(*pacman);
        Figures::new()
            .with("lives", self.lives())
            .with("food_left", self.food_left())
            .with("pacman", [row, column])
            .with("ghosts", ghosts.collect::<Vec<_>>())
    }
}
