//! Every colour of the tiles, the full screen and the web pages.
//!
//! A terminal gets one of the 256 colours that all terminals share. A page gets a CSS colour, as
//! a variable that its style sheets use.

use crate::game::Tint;

/// One role's colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colour {
    pub(crate) terminal: u8,
    web: WebColour,
}

/// A CSS colour for each scheme of a page, as `#rgb` or `#rrggbb`.
#[derive(Clone, Copy, Debug)]
struct WebColour {
    light: &'static str,
    dark: &'static str,
}

const fn web(light: &'static str, dark: &'static str) -> WebColour {
    WebColour { light, dark }
}

impl Colour {
    /// As on a light page.
    pub(super) fn rgb(self) -> [u8; 3] {
        let digits = &self.web.light[1..];
        let number = u32::from_str_radix(digits, 16).expect("the palette is in hexadecimal");
        if digits.len() == 3 {
            // Each digit stands for two of its kind.
            return [number >> 8, number >> 4, number].map(|digit| (digit & 0xf) as u8 * 0x11);
        }
        let [_, red, green, blue] = number.to_be_bytes();
        [red, green, blue]
    }
}

/// Declares colours, and lists them with the names of their CSS variables.
macro_rules! colours {
    ($($name:ident = $terminal:literal, $light:literal, $dark:literal;)*) => {
        $(pub(crate) const $name: Colour = Colour { terminal: $terminal, web: web($light, $dark) };)*
        const NAMED: &[(&str, Colour)] = &[$((stringify!($name), $name)),*];
    };
}

colours! {
    QUIET = 244, "#6b665c", "#9d9a93";
    ACCENT = 36, "#2f6b5e", "#74c2ae";
    WARNING = 178, "#8f5d00", "#e8b658";
    TROUBLE = 167, "#b3261e", "#ff8a80";

    LIGHT_SQUARE = 144, "#ecdfc6", "#cdbfa5";
    DARK_SQUARE = 101, "#bb9a74", "#97795a";
    LIGHT_ZONE = 109, "#c4d8d0", "#a3bab1";
    DARK_ZONE = 66, "#93b3a8", "#73948a";
    LIGHT_FLOOR = 235, "#22252f", "#22252f";
    DARK_FLOOR = 234, "#1d2029", "#1d2029";
    WALL = 60, "#5d6685", "#4a5272";
    GOAL = 221, "#e6b84a", "#e6b84a";
    CENTRE = 172, "#a87a16", "#a87a16";
    DEPARTURE = 177, "#c792ea", "#c792ea";
    ARRIVAL = 79, "#6fd3c0", "#6fd3c0";
    LAST_MOVE = 179, "#f3d03e", "#f3d03e";
    WINNING = 71, "#3fa34d", "#3fa34d";
    CHECK = 167, "#e0483c", "#e0483c";
    HALTED = 243, "#777", "#777";

    WHITE = 231, "#fff", "#fff";
    BLACK = 16, "#1d2029", "#1d2029";
    OUTLINE = 238, "#24201b", "#24201b";
}

/// The colours that only a page has: a terminal keeps its own background and text.
const PAGE_ONLY: [(&str, WebColour); 11] = [
    ("page", web("#faf8f4", "#17181c")),
    ("surface", web("#fff", "#22242a")),
    ("text", web("#24221e", "#e8e6e1")),
    ("line", web("#e4e0d5", "#363840")),
    ("soft", web("#86bbae", "#3f8273")),
    ("light-ink", web("#cfc8bb", "#cfc8bb")),
    ("series-2", web("#c45a12", "#f0a060")),
    ("series-3", web("#2f66c4", "#82aef5")),
    ("series-4", web("#a83f8e", "#e58fd0")),
    ("series-5", web("#8a8400", "#d6cf58")),
    ("series-6", web("#0b93b0", "#5fd4ee")),
];

/// The colours that only the full screen has: its pointer, and its chequered highlights.
pub(crate) mod screen_only {
    pub(crate) const DARK_LAST_MOVE: u8 = 137;
    pub(crate) const TARGET: [u8; 2] = [71, 65];
    pub(crate) const TARGET_DOT: u8 = 22;
    pub(crate) const PICKED: u8 = 29;
    pub(crate) const CURSOR: u8 = 26;
}

/// The colours of a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceColours {
    /// As a page's class has it, after `tint-`.
    pub(crate) name: &'static str,
    pub(crate) face: Colour,
    /// A darker shade, which also shows on a light terminal.
    pub(crate) terminal_edge: u8,
}

const fn piece(
    name: &'static str,
    terminal: u8,
    terminal_edge: u8,
    face: &'static str,
) -> PieceColours {
    PieceColours { name, face: Colour { terminal, web: web(face, face) }, terminal_edge }
}

const PIECES: [PieceColours; 5] = [
    piece("white", 231, 251, "#fffdf7"),
    piece("black", 16, 238, "#38342f"),
    piece("neutral", 187, 144, "#d9cdb4"),
    piece("gold", 220, 178, "#ffd23f"),
    piece("faded", 27, 26, "#5a78e0"),
];

const OWNERS: [PieceColours; 6] = [
    piece("owner-0", 210, 167, "#ef7a67"),
    piece("owner-1", 117, 74, "#63c1e8"),
    piece("owner-2", 218, 175, "#eb9bd3"),
    piece("owner-3", 215, 172, "#f2ad55"),
    piece("owner-4", 114, 71, "#8fce80"),
    piece("owner-5", 147, 104, "#b4a2f5"),
];

impl PieceColours {
    pub(crate) const fn of(tint: Tint) -> Self {
        let [white, black, neutral, gold, faded] = PIECES;
        match tint {
            Tint::White => white,
            Tint::Black => black,
            Tint::Neutral => neutral,
            Tint::Gold => gold,
            Tint::Faded => faded,
            Tint::Owner(owner) => OWNERS[owner as usize % OWNERS.len()],
        }
    }
}

/// The style that gives a page its colours.
pub(crate) fn css() -> String {
    let mut light = Vec::new();
    let mut dark = Vec::new();
    let shared = NAMED.iter().map(|&(name, colour)| (name, colour.web));
    for (name, colour) in shared.chain(PAGE_ONLY) {
        let variable = name.to_lowercase().replace('_', "-");
        light.push(format!("--{variable}:{}", colour.light));
        if colour.dark != colour.light {
            dark.push(format!("--{variable}:{}", colour.dark));
        }
    }
    let mut text = format!(":root{{color-scheme:light dark;{}}}", light.join(";"));
    text += &format!("@media(prefers-color-scheme:dark){{:root{{{}}}}}", dark.join(";"));
    for PieceColours { name, face, .. } in PIECES.iter().chain(&OWNERS) {
        text += &format!(".tint-{name}{{--tint:{}}}", face.web.light);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::web::SCRIPT;

    #[test]
    fn both_spellings_of_a_colour_give_its_parts() {
        assert_eq!(WALL.rgb(), [0x5d, 0x66, 0x85]);
        assert_eq!(HALTED.rgb(), [0x77; 3]);
    }

    #[test]
    fn every_variable_that_a_style_sheet_uses_is_set_somewhere() {
        let sheets = [include_str!("page.css"), include_str!("web/player.css")];
        let setters = [
            include_str!("../tournament/report/pages/page.html"),
            include_str!("parts.html"),
            SCRIPT,
        ];
        let set = css() + &sheets.concat() + &setters.concat();
        for usage in sheets.concat().split("var(").skip(1) {
            let name = usage.split([')', ',']).next().unwrap();
            assert!(
                set.contains(&format!("{name}:")) || set.contains(&format!("\"{name}\"")),
                "{name}"
            );
        }
    }
}
