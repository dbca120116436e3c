//! Where a replay's games are printed.

use std::io::{self, IsTerminal, Write};

use crate::game::Outcome;
use crate::races::Race;
use crate::races::report::{GameRow, Invocation, Screen, Summary};
use crate::replay::{AnyFrame, AnyPlayed, AnyRenderer, BatchSize, Mode, ReplayError};
use crate::report::Format;
use crate::terminal::{PipedFrames, Stream, Tiles};

pub(super) struct Printer {
    pub(super) format: Format,
    pub(super) expect: Option<Outcome>,
    pub(super) has_record: bool,
    pub(super) tiles: Option<Tiles>,
    pub(super) invocation: Invocation,
}

/// What some consecutive games add to the output.
#[derive(Default)]
struct OutputPart {
    json: Vec<u8>,
    csv: Option<csv::Writer<Vec<u8>>>,
    summary: Summary,
    unexpected: u64,
}

impl Printer {
    /// Plays and prints the games, and gives the number that did not end as expected.
    pub(super) fn run(&self, race: &Race, size: BatchSize) -> Result<u64, ReplayError> {
        if self.format == Format::Csv {
            self.print(GameRow::csv_header(false).as_bytes())?;
        }
        let gather = |part: &mut OutputPart, index, played: &dyn AnyPlayed| {
            if self.expect.is_some_and(|expected| expected != played.ending().outcome()) {
                part.unexpected += 1;
            }
            match self.format {
                Format::Text => part.summary.add(index, played),
                Format::Csv | Format::Json => self.add_row(part, index, played),
            }
        };
        let mut whole = OutputPart::default();
        race.play(size, self, gather, |part| self.deliver(part, &mut whole))?;
        if self.format == Format::Text {
            self.print(self.summary_text(&whole.summary).as_bytes())?;
        }
        Ok(whole.unexpected)
    }

    fn summary_text(&self, summary: &Summary) -> String {
        let Some(width) = Stream::Stdout.width() else { return summary.text(&self.invocation) };
        let shows_every_game = self.tiles.as_ref().is_some_and(Tiles::shows_every_game);
        summary.screen_text(&self.invocation, Screen { width, shows_every_game })
    }

    #[inline(never)]
    fn add_row(&self, part: &mut OutputPart, index: u64, played: &dyn AnyPlayed) {
        let is_race = self.invocation.mode == Mode::FreeRace;
        let row = GameRow::of_played(index, played, self.format, is_race);
        let written = match self.format {
            Format::Csv => {
                let table = part.csv.get_or_insert_with(|| csv::Writer::from_writer(Vec::new()));
                row.write_csv(table).map_err(io::Error::from)
            }
            Format::Text | Format::Json => row.write_json(&mut part.json),
        };
        written.expect("a row is plain data, written to memory");
    }

    fn deliver(&self, part: OutputPart, whole: &mut OutputPart) -> io::Result<()> {
        whole.unexpected += part.unexpected;
        whole.summary.absorb(part.summary);
        let rows = match part.csv {
            Some(table) => table.into_inner().map_err(csv::IntoInnerError::into_error)?,
            None => part.json,
        };
        if rows.is_empty() {
            return Ok(());
        }
        match &self.tiles {
            Some(tiles) if io::stdout().is_terminal() => tiles.print_above(|| self.print(&rows)),
            _ => self.print(&rows),
        }
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        self.unless_recording(io::stdout().write_all(bytes))
    }

    /// A reader that has gone away ends a run, unless it has a record to finish.
    fn unless_recording(&self, printed: io::Result<()>) -> io::Result<()> {
        match printed {
            Err(error) if self.has_record && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        }
    }
}

impl AnyRenderer for Printer {
    fn draw(&self, frame: &AnyFrame) -> io::Result<()> {
        self.unless_recording(match (&self.tiles, self.format) {
            (Some(tiles), _) => tiles.draw(frame),
            (None, Format::Text) => PipedFrames.draw(frame),
            (None, Format::Csv | Format::Json) => Ok(()),
        })
    }
}
