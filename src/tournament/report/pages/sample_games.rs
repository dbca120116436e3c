//! Which games the page shows.

use std::collections::HashSet;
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
    let listed = lost.iter().map(|lost| SampleGame {
        pairing: first_row(lost.row),
        index: lost.game.index,
        cause: lost.cause.as_deref(),
    });
    let mut pairings = Vec::from_iter(results.rows.iter().filter(|row| row.is_first));
    pairings.sort_by_key(|row| !results.is_unmet(row));
    pairings.truncate(SHOWN_PAIRINGS);
    let nth = |row: &'a Row, place: usize| {
        let mut kinds = [
            (row.losses, &row.lost),
            (row.draws + row.unfinished, &row.undecided),
            (row.wins, &row.won),
        ];
        kinds.sort_by_key(|&(games, _)| games);
        let mut games = (0..GAMES_OF_A_PAIRING)
            .flat_map(|turn| kinds.into_iter().filter_map(move |(_, games)| games.get(turn)));
        Some(SampleGame { pairing: row, index: games.nth(place)?.index, cause: None })
    };
    let samples = (0..GAMES_OF_A_PAIRING)
        .flat_map(|place| pairings.iter().filter_map(move |row| nth(row, place)));
    let mut seen = HashSet::new();
    listed.chain(samples).filter(|game| seen.insert(game.index)).collect()
}

/// Those games of `record` that are `wanted`, ready for the page and with their indexes.
/// One that would take over `max_bytes`, or too long to draw, is left out.
pub(super) fn load(
    game: &dyn AnyGame,
    record: &Path,
    wanted: &[SampleGame],
    max_bytes: usize,
) -> io::Result<Vec<(u64, WebGame)>> {
    let file = Lines::open(record).and_then(GameFile::open).map_err(io::Error::other)?;
    let (lines, decode) = game.split(file).map_err(io::Error::other)?;
    let (mut web_games, last) = (Vec::new(), wanted.iter().map(|it| it.index).max());
    for line in lines {
        let line = line.map_err(io::Error::other)?;
        let Some(index) = index_of(line.text()) else { continue };
        if let Some(sample) = wanted.iter().find(|it| it.index == index) {
            let presentation = Presentation { first_step: 0, remark: sample.cause };
            let stored = decode(&line, 1).remove(0);
            let mut game = SeekableGame::new(stored.into(), index).map_err(io::Error::other)?;
            web_games.extend(
                WebGame::if_light(&mut game, presentation, max_bytes)
                    .map(|web_game| (index, web_game)),
            );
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
