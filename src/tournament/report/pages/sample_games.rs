//! Which games the page shows.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use super::lost_games::LostGame;
use crate::erased::AnyGame;
use crate::record::GameFile;
use crate::report::seekable::SeekableGame;
use crate::report::web::{Presentation, WebGame};
use crate::support::text::Lines;
use crate::tournament::results::{Results, Row};

/// The first pairings of a run that get a board on the page.
const SHOWN_PAIRINGS: usize = 12;
const GAMES_OF_A_PAIRING: usize = 4;

/// A game that is to get a board.
pub(super) struct SampleGame<'a> {
    /// The first row of its pairing.
    pub(super) pairing: &'a Row,
    pub(super) index: u64,
    cause: Option<&'a str>,
}

/// The games to show, those that matter most first: the `lost` ones that are listed, and then one
/// of each result in each of the first pairings, the rarest first, and then a second of each.
pub(super) fn choose<'a>(results: &'a Results, lost: &'a [LostGame]) -> Vec<SampleGame<'a>> {
    let first_row = |row: &Row| &results.rows[row.place - usize::from(!row.is_first)];
    let mut games = Vec::new();
    for lost in lost {
        games.push(SampleGame {
            pairing: first_row(lost.row),
            index: lost.game.index,
            cause: lost.cause.as_deref(),
        });
    }
    let mut pairings = Vec::from_iter(results.rows.iter().filter(|row| row.is_first));
    pairings.sort_by_key(|row| !results.is_unmet(row));
    pairings.truncate(SHOWN_PAIRINGS);
    for place in 0..GAMES_OF_A_PAIRING {
        for &pairing in &pairings {
            if let Some(&index) = samples(pairing).get(place) {
                games.push(SampleGame { pairing, index, cause: None });
            }
        }
    }
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(game.index));
    games
}

/// The indexes of one game of each result, the rarest first, and then of a second of each.
fn samples(row: &Row) -> Vec<u64> {
    let mut kinds = [
        (row.losses, &row.lost),
        (row.draws + row.unfinished, &row.undecided),
        (row.wins, &row.won),
    ];
    kinds.sort_by_key(|&(count, _)| count);
    let mut indexes = Vec::new();
    for turn in 0..GAMES_OF_A_PAIRING {
        indexes
            .extend(kinds.iter().filter_map(|(_, games)| games.get(turn)).map(|game| game.index));
    }
    indexes
}

/// Those games of `record` that are `wanted`, ready for the page and by their indexes.
/// One that would take over `max_bytes`, or too long to draw, is left out.
pub(super) fn load(
    game: &dyn AnyGame,
    record: &Path,
    wanted: &[SampleGame],
    max_bytes: usize,
) -> io::Result<HashMap<u64, WebGame>> {
    let file = Lines::open(record).and_then(GameFile::open).map_err(io::Error::other)?;
    let (header, lines) = file.into_record().ok_or_else(|| io::Error::other("it is no record"))?;
    // A merge has no referee, and must give the same page.
    let decode = game.record_decoder(header);
    let last = wanted.iter().map(|it| it.index).max();
    let mut web_games = HashMap::new();
    for line in lines {
        let line = line.map_err(io::Error::other)?;
        let Some(index) = index_of(line.text()) else { continue };
        if let Some(sample) = wanted.iter().find(|it| it.index == index) {
            let presentation = Presentation { first_step: 0, remark: sample.cause };
            let stored = decode(&line, 1).remove(0);
            let mut game = SeekableGame::new(stored.into(), index).map_err(io::Error::other)?;
            if let Some(web_game) = WebGame::if_light(&mut game, presentation, max_bytes) {
                web_games.insert(index, web_game);
            }
        }
        if Some(index) >= last {
            break;
        }
    }
    Ok(web_games)
}

/// Reads only the beginning of a line as we write it, since there may be millions to pass over.
fn index_of(line: &str) -> Option<u64> {
    line.strip_prefix("{\"index\":")?.split_once(',')?.0.parse().ok()
}
