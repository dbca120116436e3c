//! The `.jm` file: four settings, perhaps a ply count, perhaps a board.

use std::iter::Peekable;

use super::board::{Kind, Placement};
use super::rules::JesonMor;
use super::setup::BoardSetup;
use super::square::Square;
use crate::game::Seat;
use crate::support::limits::JESON_MOR_PLIES;
use crate::support::settings::{Settings, same_name};
use crate::support::text::{InputError, Source, did_you_mean, list, plural};

const USUAL_HEADER_BYTES: usize = 80;
const MOVES_PLAYED: &str = "moves_played";
const KEYS: [&str; 5] = {
    let [size, protection, region, capacity] = BoardSetup::KEYS;
    [size, protection, region, capacity, MOVES_PLAYED]
};

pub(super) fn parse(source: &Source) -> Result<JesonMor, InputError> {
    let uncommented = source.text().lines().filter_map(|line| line.split('#').next());
    let mut lines = uncommented.map(str::trim).filter(|line| !line.is_empty()).peekable();
    let header = StartHeader::read(source, &mut lines)?;
    let settings = header.settings();
    let setup = BoardSetup::read(&settings).map_err(|bad| header.locate(bad.key, &bad.error))?;
    let moves_played = settings.number(MOVES_PLAYED, 0..=JESON_MOR_PLIES);
    let moves_played = moves_played.map_err(|error| header.locate(MOVES_PLAYED, &error))?;
    let placements = match lines.peek() {
        None => setup.standard_pieces().collect(),
        Some(_) => read_rows(source, setup.size, lines)?,
    };
    Ok(JesonMor::new(setup, moves_played.unwrap_or(0), placements))
}

/// A page spells every position of its games, so this builds nothing but the text.
pub(super) fn write(game: &JesonMor) -> String {
    let rows = write_rows(game);
    let mut text = String::with_capacity(USUAL_HEADER_BYTES + rows.len());
    let mut write_line = |key: &str, value: u64| {
        text.extend([key, " = ", itoa::Buffer::new().format(value), "\n"]);
    };
    for (key, value) in BoardSetup::KEYS.into_iter().zip(game.setup().values()) {
        write_line(key, value);
    }
    if game.moves_played() > 0 {
        write_line(MOVES_PLAYED, game.moves_played());
    }
    text + &rows
}

/// The board from its highest rank down, each line with its ending.
pub(super) fn write_rows(game: &JesonMor) -> String {
    let size = game.size();
    let line_length = size + 1;
    let mut letters = vec![b'.'; size * line_length];
    for line in letters.chunks_mut(line_length) {
        line[size] = b'\n';
    }
    game.position().for_each_placement(|placement: Placement| {
        let row = size - 1 - placement.square.rank();
        letters[row * line_length + placement.square.file()] = placement.letter() as u8;
    });
    String::from_utf8(letters).expect("its letters are ASCII")
}

/// The `key = value` lines. The values are slices of the source, so errors can point at them.
struct StartHeader<'a> {
    source: &'a Source,
    values: Vec<(&'static str, &'a str)>,
}

impl<'a> StartHeader<'a> {
    fn read(
        source: &'a Source,
        lines: &mut Peekable<impl Iterator<Item = &'a str>>,
    ) -> Result<Self, InputError> {
        let mut header = Self { source, values: Vec::new() };
        while let Some((name, value)) = lines.peek().and_then(|line| line.split_once('=')) {
            lines.next();
            let key = known_key(source, name.trim_end())?;
            if header.value(key).is_some() {
                return Err(source.error_at(name, format!("`{key}` is set twice")));
            }
            header.values.push((key, value.trim_start()));
        }
        let Some(missing) = BoardSetup::KEYS.into_iter().find(|key| header.value(key).is_none())
        else {
            return Ok(header);
        };
        let error = match lines.peek() {
            Some(line) => source.error_at(line, format!("expected `{missing} = NUMBER`")),
            None => source.error(format!("`{missing} = NUMBER` is missing")),
        };
        let keys = list(BoardSetup::KEYS, "and");
        Err(error.with_hint(format!("a Jeson Mor file begins with a line each for {keys}")))
    }

    fn value(&self, key: &str) -> Option<&'a str> {
        let &(_, value) = self.values.iter().find(|(own, _)| *own == key)?;
        Some(value)
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::new();
        for (key, value) in &self.values {
            settings = settings.with(key, value);
        }
        settings
    }

    fn locate(&self, key: &str, error: &InputError) -> InputError {
        self.source.error_at(self.value(key).unwrap_or_default(), error.cause())
    }
}

fn known_key(source: &Source, name: &str) -> Result<&'static str, InputError> {
    if let Some(key) = KEYS.into_iter().find(|key| same_name(key, name)) {
        return Ok(key);
    }
    let cause = format!("unknown setting `{name}`; expected {}", list(KEYS, "or"));
    let error = source.error_at(name, cause);
    Err(match did_you_mean(name, KEYS) {
        Some(key) => error.with_hint(format!("did you mean `{key}`?")),
        None => error,
    })
}

fn read_rows<'a>(
    source: &Source,
    size: usize,
    mut lines: impl Iterator<Item = &'a str>,
) -> Result<Vec<Placement>, InputError> {
    let mut placements = Vec::new();
    let mut previous = "";
    for (done, rank) in (0..size).rev().enumerate() {
        let row = lines.next().ok_or_else(|| {
            let cause = format!("the board ends after {}, but size is {size}", plural(done, "row"));
            source.error_at(previous, cause)
        })?;
        read_row(source, size, rank, row, &mut placements)?;
        previous = row;
    }
    if let Some(surplus) = lines.next() {
        return Err(source.error_at(surplus, format!("the board already has its {size} rows")));
    }
    for (side, name, letters) in
        [(Seat::WHITE, "White", "K or A"), (Seat::BLACK, "Black", "k or a")]
    {
        if !placements.iter().any(|placement| placement.side == side) {
            return Err(source.error(format!("{name} has no piece; the board needs a {letters}")));
        }
    }
    Ok(placements)
}

fn read_row(
    source: &Source,
    size: usize,
    rank: usize,
    row: &str,
    placements: &mut Vec<Placement>,
) -> Result<(), InputError> {
    if row.contains('=') {
        return Err(source.error_at(row, "settings must come before the board"));
    }
    let mut squares = row.char_indices().filter(|(_, letter)| !letter.is_whitespace());
    for file in 0..size {
        let (offset, letter) = squares.next().ok_or_else(|| {
            let cause = format!("the row has {}, but size is {size}", plural(file, "square"));
            source.error_at(&row[row.len()..], cause)
        })?;
        let kind = match letter {
            'K' | 'k' => Kind::Knight,
            'A' | 'a' => Kind::Archer,
            '.' => continue,
            _ => {
                let cause = format!("unknown square `{letter}`; expected K, A, k, a or a dot");
                return Err(source.error_at(&row[offset..], cause));
            }
        };
        let side = if letter.is_ascii_uppercase() { Seat::WHITE } else { Seat::BLACK };
        placements.push(Placement { side, kind, square: Square::new(file, rank) });
    }
    if let Some((offset, _)) = squares.next() {
        let cause = format!("the row already has its {size} squares");
        return Err(source.error_at(&row[offset..], cause));
    }
    Ok(())
}
