//! Reading a referee's answer to `start` or `step`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::game::{BySeat, Digest, Seat, StateHash};
use crate::support::limits::{OUTSIDE_MOVE_BYTES, OUTSIDE_NAME_CHARACTERS};

/// The board as somebody may see it.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Picture {
    #[serde(default)]
    pub(super) rows: Option<Vec<String>>,
    #[serde(default)]
    pub(super) state: Option<Box<RawValue>>,
}

/// A seat that is to move.
#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub(super) seat: Seat,
    /// Without a list, it may play any text.
    pub(super) moves: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    /// In the order of their seats. There are none once the game is over.
    pub(super) movers: BySeat<Mover>,
    /// A number for each seat, once the game is over.
    pub(super) ranks: Option<Vec<f64>>,
    pub(super) reason: Option<String>,
    pub(super) whole: Picture,
    /// What each seat may see of a hidden game.
    pub(super) views: BTreeMap<usize, Picture>,
}

pub(super) enum Reply {
    Position(Box<Position>),
    /// Nothing was played, since the moves of these seats are illegal, for these reasons.
    Illegal(BTreeMap<usize, String>),
}

#[derive(Deserialize)]
struct Answer {
    legal: Option<BTreeMap<usize, Option<Vec<String>>>>,
    ranks: Option<Vec<f64>>,
    reason: Option<String>,
    rows: Option<Vec<String>>,
    state: Option<Box<RawValue>>,
    views: Option<BTreeMap<usize, Picture>>,
    illegal: Option<BTreeMap<usize, String>>,
}

/// Reads an answer in a game with so many `seats`. The error says what is wrong, in words that follow
/// "the referee".
pub(super) fn read(line: &str, seats: usize, is_hidden: bool) -> Result<Reply, String> {
    let answer: Answer = serde_json::from_str(line)
        .map_err(|error| format!("gave no valid position: {}", without_place(&error)))?;
    if let Some(illegal) = answer.illegal.filter(|illegal| !illegal.is_empty()) {
        return Ok(Reply::Illegal(illegal));
    }
    let position = Position {
        movers: movers(answer.legal.unwrap_or_default(), seats)?,
        ranks: answer.ranks,
        reason: answer.reason.map(|it| it.chars().take(OUTSIDE_NAME_CHARACTERS).collect()),
        whole: Picture { rows: answer.rows, state: answer.state },
        views: if is_hidden { answer.views.unwrap_or_default() } else { BTreeMap::new() },
    };
    position.check(seats, is_hidden)?;
    Ok(Reply::Position(Box::new(position)))
}

fn movers(
    legal: BTreeMap<usize, Option<Vec<String>>>,
    seats: usize,
) -> Result<BySeat<Mover>, String> {
    let mut movers = BySeat::new();
    for (seat, moves) in legal {
        if seat >= seats {
            return Err(format!("let seat {seat} move, in a game with seats 0 to {}", seats - 1));
        }
        if moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(format!("let seat {seat} move, but listed no move for it"));
        }
        if moves.iter().flatten().any(|text| text.len() > OUTSIDE_MOVE_BYTES) {
            return Err(format!("listed a move of over {OUTSIDE_MOVE_BYTES} bytes"));
        }
        movers.push(Mover { seat: Seat::new(seat as u8), moves });
    }
    Ok(movers)
}

/// serde's message without its line and column, since the answer is shown beside it.
pub(super) fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _place)| cause).into()
}

impl Position {
    fn check(&self, seats: usize, is_hidden: bool) -> Result<(), String> {
        match &self.ranks {
            None if self.movers.is_empty() => {
                return Err("gave neither a seat to move in `legal` nor `ranks`".into());
            }
            Some(_) if !self.movers.is_empty() => {
                return Err("gave both a seat to move in `legal` and `ranks`".into());
            }
            Some(ranks) if ranks.len() != seats => {
                return Err(format!("gave `ranks` for {} of the {seats} seats", ranks.len()));
            }
            _ => {}
        }
        let mut seats_to_move = self.movers.iter().map(|mover| mover.seat.index());
        match seats_to_move.find(|seat| is_hidden && !self.views.contains_key(seat)) {
            Some(seat) => Err(format!("gave seat {seat} no entry in `views`, in a hidden game")),
            None => Ok(()),
        }
    }

    pub(super) fn mover(&self, seat: Seat) -> Option<&Mover> {
        self.movers.iter().find(|mover| mover.seat == seat)
    }

    /// Whether every seat that is to move has a list of its moves.
    pub(super) fn lists_all_moves(&self) -> bool {
        self.movers.iter().all(|mover| mover.moves.is_some())
    }

    /// All that the player in `seat` may know of a hidden game.
    pub(super) fn as_seen_from(&self, seat: Seat) -> Self {
        Self {
            movers: self.mover(seat).cloned().into_iter().collect(),
            whole: self.views.get(&seat.index()).cloned().unwrap_or_default(),
            ..Self::default()
        }
    }

    /// It follows what the answer means, so the order of its keys, its spaces and any keys that are
    /// not ours play no part. Records keep it, so it never changes.
    pub(super) fn hash(&self) -> StateHash {
        let mut digest = Digest::new();
        digest.word(self.movers.len() as u64);
        for mover in &self.movers {
            digest.word(mover.seat.index() as u64);
            add_texts(&mut digest, mover.moves.as_deref());
        }
        for rank in self.ranks.iter().flatten() {
            // Adding zero makes -0 into 0.
            digest.word((rank + 0.0).to_bits());
        }
        digest.bytes(self.reason.as_deref().unwrap_or_default().as_bytes());
        self.whole.add_to(&mut digest);
        for (&seat, view) in &self.views {
            digest.word(seat as u64);
            view.add_to(&mut digest);
        }
        digest.finish()
    }
}

impl Picture {
    pub(super) fn rows(&self) -> &[String] {
        self.rows.as_deref().unwrap_or_default()
    }

    fn add_to(&self, digest: &mut Digest) {
        add_texts(digest, self.rows.as_deref());
        let Some(state) = &self.state else { return digest.word(0) };
        let canonical = serde_json::from_str::<Value>(state.get()).map(|mut value| {
            value.sort_all_objects();
            value.to_string()
        });
        // JSON that is nested too deeply to be read counts as it is spelt.
        digest.bytes(canonical.as_deref().unwrap_or(state.get()).as_bytes());
    }
}

fn add_texts(digest: &mut Digest, texts: Option<&[String]>) {
    let texts = texts.unwrap_or_default();
    digest.word(texts.len() as u64);
    for text in texts {
        digest.bytes(text.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(line: &str) -> StateHash {
        let Ok(Reply::Position(position)) = read(line, 2, false) else { panic!("{line}") };
        position.hash()
    }

    #[test]
    fn the_hash_follows_the_meaning_and_not_the_spelling() {
        let plain = hash(r#"{"ranks":[0,1],"state":{"a":1,"b":[2]}}"#);
        assert_eq!(plain, hash(r#"{"state": {"b": [2], "a": 1}, "ms": 7, "ranks": [0.0, 1]}"#));
        assert_ne!(plain, hash(r#"{"ranks":[0,1],"state":{"a":1,"b":[3]}}"#));
        assert_ne!(plain, hash(r#"{"ranks":[1,0],"state":{"a":1,"b":[2]}}"#));
    }

    #[test]
    fn an_answer_that_breaks_the_contract_names_the_key() {
        for (line, key) in [
            (r#"{}"#, "`legal`"),
            (r#"{"legal":{"0":[]}}"#, "no move"),
            (r#"{"legal":{"2":["a"]}}"#, "seat 2"),
            (r#"{"legal":{"0":[1]}}"#, "expected a string"),
            (r#"{"legal":{"0":["a"]},"ranks":[0,1]}"#, "both"),
            (r#"{"ranks":[0]}"#, "1 of the 2"),
            (r#"{"legal":{"1":null},"views":{"0":{}}}"#, "`views`"),
        ] {
            let complaint = read(line, 2, true).err().expect(line);
            assert!(complaint.contains(key), "{line}: {complaint}");
        }
    }
}
