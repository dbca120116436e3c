//! Which games the page shows.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use super::lost_games::LostGame;
use crate::erased::AnyGame;
use crate::game::Excerpts;
use crate::record::GameFile;
use crate::report::seekable::SeekableGame;
use crate::report::web::{Presentation, WebGame};
use crate::support::limits::REPORT_BYTES;
use crate::support::text::{Lines, Source};
use crate::tournament::results::{Results, Row};

/// The first pairings of a run that get a board on the page.
const SHOWN_PAIRINGS: usize = 12;
const GAMES_OF_A_PAIRING: usize = 4;
/// The lost games that get a board before the samples do.
const FIRST_LOST_GAMES: usize = 5;
/// More than a page has room for, unless the games are very short.
const MOST_GAMES: usize = 500;
/// Each pairing has a player of its own, and a browser draws them all as the page opens.
const MOST_PAIRINGS: usize = 40;
/// No one game may crowd out all others.
const GAME_BYTES: usize = REPORT_BYTES / 4;
/// After so many games that were too large, no more are drawn.
const MOST_MISFITS: usize = 20;

/// A game that is to get a board.
pub(super) struct SampleGame<'a> {
    /// The first row of its pairing.
    pub(super) pairing: &'a Row,
    pub(super) index: u64,
    cause: Option<String>,
}

/// The games to show, those that matter most first: the first of the `lost` ones, some of each of
/// the first pairings, and then the other lost ones.
pub(super) fn choose<'a>(results: &'a Results, lost: &[LostGame]) -> Vec<SampleGame<'a>> {
    if results.facts.starts_its_bots() {
        return Vec::new();
    }
    let of_lost = |lost: &LostGame| SampleGame {
        pairing: &results.rows[lost.row.place - usize::from(!lost.row.is_first)],
        index: lost.game.index,
        cause: lost.cause(),
    };
    // Nobody looks into the hundreds of games that `random` loses, and they take time to draw.
    let is_by_design = |lost: &LostGame| {
        let mut players = results.plan.players.iter();
        players.any(|player| player.name == lost.row.player && player.kind == "random")
    };
    let (first, later) = lost.split_at(lost.len().min(FIRST_LOST_GAMES));
    let mut games = Vec::from_iter(first.iter().map(of_lost));
    games.extend(samples_of_pairings(results));
    games.extend(later.iter().filter(|lost| !is_by_design(lost)).map(of_lost));
    without_excess(games)
}

fn without_excess(mut games: Vec<SampleGame>) -> Vec<SampleGame> {
    let mut seen = HashSet::new();
    let mut pairings = HashSet::new();
    games.retain(|game| {
        if pairings.len() < MOST_PAIRINGS {
            pairings.insert(game.pairing.place);
        }
        pairings.contains(&game.pairing.place) && seen.insert(game.index)
    });
    games.truncate(MOST_GAMES);
    games
}

/// One game of each result in each of the first pairings, and then a second of each.
fn samples_of_pairings(results: &Results) -> Vec<SampleGame<'_>> {
    let mut games = Vec::new();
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

/// Those of the `wanted` games of `record` that fit into `room` bytes, by their indexes. They are
/// tried in their order, and one that would take too long to draw is left out.
pub(super) fn load(
    game: &dyn AnyGame,
    record: &Path,
    wanted: &[SampleGame],
    mut room: usize,
) -> io::Result<HashMap<u64, WebGame>> {
    let file = Lines::open(record).and_then(GameFile::open).map_err(io::Error::other)?;
    let (header, lines) = file.into_record().ok_or_else(|| io::Error::other("it is no record"))?;
    // A merge has no referee, and must give the same page.
    let decode = game.record_decoder(header);
    let lines = wanted_lines(lines, wanted)?;
    let mut web_games = HashMap::new();
    let mut misfits = 0;
    for SampleGame { index, cause, .. } in wanted {
        let Some(line) = lines.get(index) else { continue };
        let stored = decode(line, 1).remove(0);
        let mut game = SeekableGame::new(stored.into(), *index).map_err(io::Error::other)?;
        let presentation = Presentation { first_step: 0, remark: cause.as_deref() };
        match WebGame::if_light(&mut game, presentation, room.min(GAME_BYTES)) {
            Some(web_game) => {
                room -= web_game.bytes();
                web_games.insert(*index, web_game);
            }
            None if misfits == MOST_MISFITS => break,
            None => misfits += 1,
        }
    }
    Ok(web_games)
}

/// The lines of the `wanted` games, by their indexes.
fn wanted_lines(lines: Excerpts, wanted: &[SampleGame]) -> io::Result<HashMap<u64, Source>> {
    let indexes: HashSet<u64> = wanted.iter().map(|game| game.index).collect();
    let mut found = HashMap::new();
    for line in lines {
        if found.len() == indexes.len() {
            break;
        }
        let line = line.map_err(io::Error::other)?;
        if let Some(index) = index_of(line.text()).filter(|index| indexes.contains(index)) {
            found.insert(index, line);
        }
    }
    Ok(found)
}

/// Reads only the beginning of a line as we write it, since there may be millions to pass over.
fn index_of(line: &str) -> Option<u64> {
    line.strip_prefix("{\"index\":")?.split_once(',')?.0.parse().ok()
}
