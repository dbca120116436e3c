//! The lines of a record, as they are read.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::game::player::Note;
use crate::game::{GameFacts, MOST_SEATS, Outcome, OutsideFacts, Placing, SeatForfeit, StateHash};
use crate::replay::Mode;
use crate::support::text::{InputError, Source, json_line, push_string};

const FORMAT: &str = "replay-record";
const VERSION: u64 = 1;
/// That of a game that is another program, and of no other.
const OUTSIDE_VERSION: u64 = 2;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u64,
    /// The version of the program that wrote it.
    pub(crate) product: String,
    pub(crate) game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) outside: Option<OutsideFacts>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) replay: Option<ReplayPlan>,
    /// A tournament's plan, which only the tournament reads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tournament: Option<Box<RawValue>>,
    pub(crate) starts: Vec<StartText>,
}

/// What the games of a replay have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReplayPlan {
    pub(crate) games: u64,
    pub(crate) mode: Mode,
    /// The player id of each action file.
    pub(crate) players: Vec<u8>,
}

/// A start, as its game's file spells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StartText {
    /// For people; never a path.
    pub(crate) name: String,
    pub(crate) text: String,
    /// The ply at which games from it are cut off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max_plies: Option<u32>,
}

impl Header {
    /// A header with no plan.
    pub(crate) fn new(game: &GameFacts, starts: Vec<StartText>) -> Self {
        Self {
            format: FORMAT.into(),
            version: if game.outside.is_some() { OUTSIDE_VERSION } else { VERSION },
            product: env!("CARGO_PKG_VERSION").into(),
            game: game.name.into(),
            outside: game.outside.cloned(),
            replay: None,
            tournament: None,
            starts,
        }
    }

    /// Reads the header of any format version up to this release's.
    pub(crate) fn parse(line: &Source) -> Result<Self, InputError> {
        /// The part that every version keeps.
        #[derive(Deserialize)]
        struct Label {
            format: Option<String>,
            version: Option<u64>,
        }
        let label: Label = parse_json(line)?;
        match (label.format.as_deref(), label.version) {
            (Some(FORMAT), Some(VERSION | OUTSIDE_VERSION)) => {
                let header: Self = parse_json(line)?;
                if header.outside.is_some() != (header.version == OUTSIDE_VERSION) {
                    let cause =
                        "a header has the key `outside` in format version 2, and only there";
                    return Err(line.error_on_first_line(cause));
                }
                Ok(header)
            }
            (Some(FORMAT), Some(newer)) if newer > OUTSIDE_VERSION => {
                let cause = format!(
                    "the record has format version {newer}, which is newer than version \
                     {OUTSIDE_VERSION}, the last that this program reads"
                );
                Err(line.error(cause).with_hint("install a newer replay"))
            }
            _ => {
                let error = line.error_at(line.text(), "this is not the header of a record");
                Err(error.with_hint("--record FILE and a tournament's --out write records"))
            }
        }
    }

    /// The line, with its ending.
    pub(crate) fn line(&self) -> String {
        json_line(self)
    }
}

/// The line of one game. A replay's has a schedule; a match's has none.
#[derive(Debug, Deserialize)]
pub(crate) struct GameLine<'a> {
    pub(crate) index: u64,
    /// Which of the header's starts it began from.
    pub(crate) start: usize,
    /// Its ply limit, if that is not its start's.
    pub(crate) max_plies: Option<u32>,
    /// The seed of the game's own chance, if that is not its start's.
    pub(crate) seed: Option<u64>,
    pub(crate) white: Option<String>,
    pub(crate) black: Option<String>,
    /// A game that is another program has these by seat, in place of White and Black.
    pub(crate) players: Option<Vec<String>>,
    /// Its seats' ranks, from 0.
    pub(crate) ranks: Option<Vec<u8>>,
    #[serde(default)]
    pub(crate) forfeits: Vec<SeatForfeit>,
    /// The seat of each of its moves, as a digit.
    pub(crate) movers: Option<String>,
    /// Its last board.
    pub(crate) rows: Option<Vec<String>>,
    /// An array of strings, left unread for those who need only the result.
    #[serde(borrow)]
    pub(crate) moves: &'a RawValue,
    pub(crate) moves_crc: Option<u32>,
    pub(crate) notes: Option<Vec<Note>>,
    #[serde(borrow)]
    pub(crate) schedule: Option<Cow<'a, str>>,
    /// The steps that were rejected, from 1.
    #[serde(default)]
    pub(crate) rejected: Vec<u32>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
    pub(crate) hash: StateHash,
}

/// What a line says beside its moves and its result.
#[derive(Clone, Debug)]
pub(crate) struct LineHeading {
    pub(crate) index: u64,
    pub(crate) start: usize,
    pub(crate) max_plies: Option<u32>,
    pub(crate) seed: Option<u64>,
    /// By seat.
    pub(crate) players: Vec<String>,
    pub(crate) notes: Option<Vec<Note>>,
}

/// A move's text, borrowed from its line unless it has escapes.
#[derive(Deserialize)]
struct MoveText<'a>(#[serde(borrow)] Cow<'a, str>);

/// Hands on the strings of an array, and counts them.
struct MoveVisitor<F>(F);

impl<'de, F: FnMut(&str)> Visitor<'de> for MoveVisitor<F> {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an array of strings")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut moves: A) -> Result<usize, A::Error> {
        let mut count = 0;
        while let Some(MoveText(text)) = moves.next_element()? {
            self.0(&text);
            count += 1;
        }
        Ok(count)
    }
}

impl<'a> GameLine<'a> {
    pub(crate) fn parse(line: &'a Source) -> Result<Self, InputError> {
        parse_json(line)
    }

    /// How a game that is another program has ended, unless its keys contradict one another.
    pub(crate) fn placing(&self, seats: usize) -> Result<Placing, InputError> {
        let ranks = self.ranks.as_deref().unwrap_or_default();
        let is_seated = |forfeit: &SeatForfeit| forfeit.seat < seats;
        let forfeited: BTreeSet<usize> = self.forfeits.iter().map(|it| it.seat).collect();
        if !(2..=MOST_SEATS).contains(&seats)
            || ranks.len() != seats
            || !self.forfeits.iter().all(is_seated)
            || forfeited.len() != self.forfeits.len()
        {
            return Err(InputError::new("`ranks` or `forfeits` do not fit its seats"));
        }
        let numbers: Vec<f64> = ranks.iter().copied().map(f64::from).collect();
        let placing = Placing {
            is_unfinished: self.outcome == Outcome::Unfinished,
            ..Placing::decided(&numbers, self.forfeits.clone(), self.reason.clone())
        };
        if placing.ranks[..] != *ranks || placing.outcome() != self.outcome {
            return Err(InputError::new(
                "`ranks`, `forfeits` and `outcome` contradict one another",
            ));
        }
        Ok(placing)
    }

    /// Takes the players' names, by seat.
    pub(crate) fn take_players(&mut self) -> Vec<String> {
        let by_colour = self.white.take().into_iter().chain(self.black.take());
        self.players.take().unwrap_or_else(|| by_colour.collect())
    }

    pub(crate) fn into_heading(mut self) -> LineHeading {
        let players = self.take_players();
        let Self { index, start, max_plies, seed, notes, .. } = self;
        LineHeading { index, start, max_plies, seed, players, notes }
    }

    /// Shows `visit` the moves one by one, since a list of them would be larger than the line, and
    /// gives their number.
    pub(crate) fn for_each_move(&self, visit: &mut dyn FnMut(&str)) -> Result<usize, InputError> {
        let count = serde_json::Deserializer::from_str(self.moves.get())
            .deserialize_seq(MoveVisitor(visit));
        count.map_err(|_| InputError::new("`moves` is not an array of strings"))
    }

    /// Whether `moves_crc`, if there is one, is that of the moves as a record spells them.
    pub(crate) fn has_sound_crc(&self) -> bool {
        let Some(crc) = self.moves_crc else { return true };
        // Another program may have put spaces or escapes into the array.
        crc == crc32fast::hash(self.moves.get().as_bytes()) || Some(crc) == self.respelt_crc()
    }

    fn respelt_crc(&self) -> Option<u32> {
        let mut crc = crc32fast::Hasher::new();
        let mut separator = "";
        crc.update(b"[");
        let mut add_move = |text: &str| {
            let mut spelt = String::from(separator);
            push_string(&mut spelt, text);
            crc.update(spelt.as_bytes());
            separator = ",";
        };
        self.for_each_move(&mut add_move).ok()?;
        crc.update(b"]");
        Some(crc.finalize())
    }
}

fn parse_json<'a, T: Deserialize<'a>>(line: &'a Source) -> Result<T, InputError> {
    serde_json::from_str(line.text()).map_err(|error| {
        let place = line.text().floor_char_boundary(error.column().saturating_sub(1));
        let message = error.to_string();
        let cause = if error.is_eof() {
            "the line is cut short"
        } else {
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _place)| cause)
        };
        line.error_at(&line.text()[place..], format!("not a line of a record: {cause}"))
    })
}
