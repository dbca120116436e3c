//! The palette as the full screen's styles. Text keeps the terminal's own colours, so that it
//! suits a light background as well as a dark one.

use ratatui::style::{Color, Style};

use crate::game::{Grid, Tint};
use crate::report::palette::{self, Colour, PieceColours};
use crate::terminal::Stream;

pub(super) const fn colour(colour: Colour) -> Color {
    Color::Indexed(colour.terminal)
}

/// The colours of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub(super) face: Color,
    pub(super) edge: Color,
    /// For a letter on its face.
    pub(super) ink: Color,
}

impl Paint {
    pub(super) const fn of(tint: Tint) -> Self {
        let PieceColours { face, terminal_edge, .. } = PieceColours::of(tint);
        let ink =
            if matches!(tint, Tint::Black | Tint::Faded) { palette::WHITE } else { palette::BLACK };
        Self { face: colour(face), edge: Color::Indexed(terminal_edge), ink: colour(ink) }
    }
}

/// Whether colour is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Colour,
    /// Letters, brackets and reverse video.
    Plain,
}

impl Theme {
    pub(super) fn of_environment() -> Self {
        if Stream::Stdout.wants_colour() { Self::Colour } else { Self::Plain }
    }

    /// The status of `grid`, which names signs only where they are drawn.
    pub(super) fn status(self, grid: &Grid) -> Vec<String> {
        match self {
            Self::Colour => grid.status_without_signs(),
            Self::Plain => grid.status.clone(),
        }
    }

    pub(super) const fn warning(self) -> Style {
        self.coloured(palette::WARNING)
    }

    pub(super) const fn quiet(self) -> Style {
        self.coloured(palette::QUIET)
    }

    pub(super) const fn accent(self) -> Style {
        self.coloured(palette::ACCENT).bold()
    }

    pub(super) const fn trouble(self) -> Style {
        self.coloured(palette::TROUBLE).bold()
    }

    const fn coloured(self, role: Colour) -> Style {
        match self {
            Self::Colour => Style::new().fg(colour(role)),
            Self::Plain => Style::new(),
        }
    }
}
