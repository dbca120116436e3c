//! The `.maze` file: header lines, then rows.

use std::array;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::PacMan;
use super::action::NumberedPortal;
use super::ghost::Ghost;
use super::layout::{Layout, MazeTile, Square, count_food};
use super::notation::numbered;
use super::rules::{LIVES, VisibleState};
use super::wormholes::{ArrivalPortal, DeparturePortal, Network};
use crate::game::Point;
use crate::support::limits::{BOARD_SIDE, PACMAN_GHOSTS, PACMAN_PORTALS, PACMAN_WORMHOLES};
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, Source, did_you_mean};

const SEED: &str = "seed";
const WORMHOLE: &str = "wormhole";
const GHOSTS_EVERY: &str = "ghosts_every";
const COVERED: &str = "covered";
const HEADERS: [&str; 4] = [SEED, WORMHOLE, GHOSTS_EVERY, COVERED];

pub(super) fn read(source: &Source) -> Result<PacMan, InputError> {
    let (header_text, row_text) = split(source.text());
    let mut headers = Headers::default();
    for (key, value) in header_text.lines().filter_map(|line| line.split_once('=')) {
        headers.read(source, key.trim(), value.trim())?;
    }
    let rows = MazeRows::read(source, row_text, &mut headers.covered)?;
    if let Some(unused) = headers.covered.values().next() {
        return Err(source.error_at(unused.text, "neither PacMan nor a ghost stands there"));
    }
    let Some(pacman) = rows.pacman else {
        return Err(source.error_at(row_text, "the maze has no `P` for PacMan"));
    };
    let mut network =
        Network::new(rows.departures, rows.arrivals).map_err(|why| source.error(why))?;
    for ends in headers.wormholes {
        add_wormhole(source, &mut network, ends)?;
    }
    let scene = VisibleState {
        layout: Arc::new(Layout::new(&rows.tiles, rows.width)),
        network: Arc::new(network),
        food_left: count_food(&rows.tiles),
        tiles: rows.tiles,
        ghosts: rows.ghosts,
        pacman,
        lives: LIVES,
        ghosts_every: headers.ghosts_every.unwrap_or(1),
        clock: 0,
    };
    Ok(PacMan::new(scene, headers.seed.unwrap_or(0)))
}

/// Rows keep their full width, since the first sets it and an empty one would be dropped.
pub(super) fn write(game: &PacMan) -> String {
    let scene = &game.scene;
    let mut lines = Vec::new();
    if game.seed() != 0 {
        lines.push(format!("{SEED} = {}", game.seed()));
    }
    if scene.ghosts_every != 1 {
        lines.push(format!("{GHOSTS_EVERY} = {}", scene.ghosts_every));
    }
    for ends in scene.network.wiring() {
        lines.push(format!("{WORMHOLE} = {} {}", ends.departure, ends.arrival));
    }
    for square in BTreeSet::from_iter(scene.figure_squares()) {
        let tile = scene.tile(square);
        if tile != MazeTile::Empty {
            lines.push(format!(
                "{COVERED} = {} {}",
                scene.layout.point(square).place(),
                tile.letter()
            ));
        }
    }
    lines.extend(scene.rows());
    lines.join("\n") + "\n"
}

/// The headers and the rows. A line of spaces is a row, unless a header follows it.
fn split(text: &str) -> (&str, &str) {
    let mut offset = 0;
    let mut headers_end = 0;
    for line in text.split_inclusive('\n') {
        offset += line.len();
        if line.contains('=') {
            headers_end = offset;
        } else if !line.trim().is_empty() {
            break;
        }
    }
    let (headers, rows) = text.split_at(headers_end);
    (headers, rows.trim_start_matches('\n').trim_end_matches('\n'))
}

#[derive(Default)]
struct Headers<'a> {
    seed: Option<i64>,
    ghosts_every: Option<u64>,
    /// The two numbers of each, still as text: only the rows tell what is in range.
    wormholes: Vec<[&'a str; 2]>,
    covered: BTreeMap<Point, CoveredTile<'a>>,
}

/// What lies under PacMan or a ghost.
struct CoveredTile<'a> {
    tile: MazeTile,
    /// The value of its header.
    text: &'a str,
}

/// Reads such a value as `2,5 A`.
fn covered_tile(text: &str) -> Option<(Point, CoveredTile<'_>)> {
    let (place, letter) = text.split_once(char::is_whitespace)?;
    let tile = MazeTile::from_letter(letter.trim().parse().ok()?)?;
    (tile != MazeTile::Wall).then_some((Point::from_place(place)?, CoveredTile { tile, text }))
}

impl<'a> Headers<'a> {
    fn read(&mut self, source: &Source, key: &str, value: &'a str) -> Result<(), InputError> {
        let bad_value =
            |expected: &str| source.error_at(value, format!("{expected}, not `{value}`"));
        let given_twice = || source.error_at(key, format!("{key} is given twice"));
        match HEADERS.into_iter().find(|header| same_name(header, key)) {
            Some(SEED) => match value.parse() {
                Ok(_) if self.seed.is_some() => return Err(given_twice()),
                Ok(seed) => self.seed = Some(seed),
                Err(_) => return Err(bad_value("seed must be a signed 64-bit number")),
            },
            Some(GHOSTS_EVERY) => match value.parse() {
                Ok(0) | Err(_) => {
                    return Err(bad_value("ghosts_every must be a whole number from 1"));
                }
                Ok(_) if self.ghosts_every.is_some() => return Err(given_twice()),
                Ok(every) => self.ghosts_every = Some(every),
            },
            Some(WORMHOLE) => {
                let mut words = value.split_whitespace();
                let [Some(departure), Some(arrival), None] = array::from_fn(|_| words.next())
                else {
                    let expected = "a wormhole is two portal numbers, as in `wormhole = 0 1`";
                    return Err(bad_value(expected));
                };
                check_room(source, key, self.wormholes.len(), PACMAN_WORMHOLES, "wormholes")?;
                self.wormholes.push([departure, arrival]);
            }
            Some(COVERED) => {
                let expected = "expected a row and a column from 1 and a square, as in `2,5 A`";
                let (point, tile) = covered_tile(value).ok_or_else(|| bad_value(expected))?;
                if self.covered.insert(point, tile).is_some() {
                    return Err(source.error_at(value, "this place is given twice"));
                }
            }
            _ => return Err(unknown_header(source, key)),
        }
        Ok(())
    }
}

fn unknown_header(source: &Source, key: &str) -> InputError {
    let error = source.error_at(key, unknown_name("header", key, &HEADERS).cause());
    match did_you_mean(key, HEADERS) {
        Some(header) => error.with_hint(format!("did you mean `{header}`?")),
        None => error,
    }
}

fn add_wormhole(
    source: &Source,
    network: &mut Network,
    [from, to]: [&str; 2],
) -> Result<(), InputError> {
    let (_, departure) = numbered(NumberedPortal::Departure, network.departure_portals(), from)
        .map_err(|error| source.locate(from, &error))?;
    let (_, arrival) = numbered(NumberedPortal::Arrival, network.arrival_portals(), to)
        .map_err(|error| source.locate(to, &error))?;
    network.add_wormhole(departure, arrival).map_err(|why| source.error_at(from, why))?;
    Ok(())
}

/// Refuses the one more thing at `place`, if the `count` so far has reached the `limit`.
fn check_room(
    source: &Source,
    place: &str,
    count: usize,
    limit: usize,
    things: &str,
) -> Result<(), InputError> {
    if count < limit {
        return Ok(());
    }
    Err(source.error_at(place, format!("the maze has more than the limit of {limit} {things}")))
}

#[derive(Default)]
struct MazeRows {
    width: usize,
    tiles: Vec<MazeTile>,
    pacman: Option<Square>,
    ghosts: Vec<Ghost>,
    departures: Vec<DeparturePortal>,
    arrivals: Vec<ArrivalPortal>,
}

impl MazeRows {
    /// It takes out of `covered` the tiles on which somebody stands.
    fn read(
        source: &Source,
        text: &str,
        covered: &mut BTreeMap<Point, CoveredTile>,
    ) -> Result<Self, InputError> {
        let width = text.lines().next().map_or(0, |first| first.chars().count());
        let mut rows = Self { width, ..Self::default() };
        for (row, line) in text.lines().enumerate() {
            check_room(source, line, row, BOARD_SIDE, "rows")?;
            if line.contains('=') {
                return Err(source.error_at(line, "a header must come before the rows"));
            }
            for (column, (offset, letter)) in line.char_indices().enumerate() {
                let place = &line[offset..];
                check_room(source, place, column, BOARD_SIDE, "columns")?;
                let point = Point { row, column };
                let mut ground = letter;
                if matches!(letter, 'P' | 'G') {
                    rows.add_figure(source, place, letter)?;
                    ground = covered.remove(&point).map_or(' ', |under| under.tile.letter());
                }
                rows.add_tile(source, place, ground, point)?;
                if column == width {
                    return Err(too_long(source, place, width));
                }
            }
            rows.tiles.resize((row + 1) * width, MazeTile::Empty);
        }
        Ok(rows)
    }

    /// Puts PacMan or a ghost on the square that comes next.
    fn add_figure(&mut self, source: &Source, place: &str, letter: char) -> Result<(), InputError> {
        let square = self.tiles.len() as Square;
        if letter == 'G' {
            check_room(source, place, self.ghosts.len(), PACMAN_GHOSTS, "ghosts")?;
            self.ghosts.push(Ghost::new(square));
        } else if self.pacman.replace(square).is_some() {
            let error = source.error_at(place, "a second `P`; a maze has exactly one PacMan");
            return Err(error.with_hint("a power pellet is a small `p`"));
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
        source: &Source,
        place: &str,
        letter: char,
        point: Point,
    ) -> Result<(), InputError> {
        let Some(tile) = MazeTile::from_letter(letter) else {
            let error = source.error_at(place, format!("unknown character `{letter}`"));
            let hint = "a row holds `#`, spaces, `.`, `p`, `G`, `P`, `D` and `A`";
            return Err(error.with_hint(hint));
        };
        let room = |count, things| check_room(source, place, count, PACMAN_PORTALS, things);
        match tile {
            MazeTile::Departure => {
                room(self.departures.len(), "departure portals")?;
                self.departures.push(DeparturePortal::new(point));
            }
            MazeTile::Arrival => {
                room(self.arrivals.len(), "arrival portals")?;
                self.arrivals.push(ArrivalPortal::new(point));
            }
            _ => {}
        }
        self.tiles.push(tile);
        Ok(())
    }
}

fn too_long(source: &Source, excess: &str, width: usize) -> InputError {
    let cause = format!("this row is longer than the first, which sets the width to {width}");
    let hint = if excess.trim().is_empty() {
        "spaces are squares too; remove those at the end of this row"
    } else {
        "spaces are squares too: a line of spaces is a row, and spaces can widen the first row"
    };
    source.error_at(excess, cause).with_hint(hint)
}
