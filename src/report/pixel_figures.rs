//! The figures of chess and Jeson Mor as pixels, for cells in which one character would look lost.

/// A pixel that belongs to the figure.
pub(crate) const INK: u8 = b'#';
/// How many rows of a terminal a cell is high, for each size of picture.
pub(super) const SMALL_CELL_ROWS: u16 = 4;
const LARGE_CELL_ROWS: u16 = 5;

const FIGURES: [char; 7] = ['♟', '♞', '♝', '♜', '♛', '♚', '➶'];

/// The figures stand side by side, with a space between them.
const SMALL: [&str; 7] = [
    "....... ...#.#. ...#... ....... #..#..# ...#... .##....",
    "....... ..####. ..#.#.. .#.#.#. #..#..# ..###.. .#.#...",
    "..###.. .#.#### .##.##. .#####. .#.#.#. ...#... .#..##.",
    "..###.. ####### .#####. ..###.. .#####. ###.### #######",
    "...#... ##..### ..###.. ..###.. ..###.. ####### .#..##.",
    "..###.. ...#### ...#... ..###.. ..###.. .#####. .#.#...",
    ".#####. .###### .#####. .#####. .#####. .#####. .##....",
];

const LARGE: [&str; 8] = [
    "......... ....#.#.. ....#.... ......... ..#.#.#.. ....#.... .##......",
    "......... ...####.. ...##.... .##.#.##. #.#.#.#.# ...###... .#.##....",
    "...###... ..#.####. ..###.#.. .#######. #.#####.# ....#.... .#...#.#.",
    "...###... .#######. ..#####.. ..#####.. .#######. .###.###. #########",
    "....#.... .##..###. ...###... ..#####.. ..#####.. ######### .#...#.#.",
    "...###... ....####. ....#.... ..#####.. ...###... .#######. .#...#...",
    "...###... ...#####. ...###... ..#####.. ..#####.. ..#####.. .#.##....",
    "..#####.. ..######. .#######. .#######. .#######. .#######. .##......",
];

/// The rows of `figure` for a cell that is `rows` high, if it has a picture of that size.
pub(crate) fn picture(figure: char, rows: u16) -> Option<Vec<&'static [u8]>> {
    let place = FIGURES.iter().position(|&known| known == figure)?;
    let sheet: &[&str] = match rows {
        SMALL_CELL_ROWS => &SMALL,
        LARGE_CELL_ROWS => &LARGE,
        _ => return None,
    };
    sheet.iter().map(|row| row.split(' ').nth(place).map(str::as_bytes)).collect()
}
