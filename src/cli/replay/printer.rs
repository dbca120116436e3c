//! Where a replay's games go: standard output, and the record.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::game::{Game, Outcome};
use crate::limits::RECORD_LINE_BYTES;
use crate::output::Format;
use crate::output::replay::{Invocation, Row, Summary, Tiles};
use crate::record::{Header, ReplayLine, ReplayPlan, StartText};
use crate::replay::{Mode, Played, Replay, ReplayFiles, Sink};
use crate::text::InputError;

pub(super) struct Printer<'a, G: Game> {
    replay: &'a Replay<G>,
    format: Format,
    is_race: bool,
    expect: Option<Outcome>,
    record: Option<RecordFile>,
    /// Tiles on the terminal to which the rows go too.
    tiles: Option<&'a Tiles>,
    whole: Mutex<Part<G>>,
}

/// What some consecutive games add to the output.
pub(super) struct Part<G: Game> {
    json: Vec<u8>,
    csv: Option<csv::Writer<Vec<u8>>>,
    record: String,
    summary: Summary<G>,
    unexpected: u64,
}

impl<G: Game> Default for Part<G> {
    fn default() -> Self {
        Self {
            json: Vec::new(),
            csv: None,
            record: String::new(),
            summary: Summary::default(),
            unexpected: 0,
        }
    }
}

impl<'a, G: Game> Printer<'a, G> {
    pub(super) fn begin(
        replay: &'a Replay<G>,
        format: Format,
        is_race: bool,
        expect: Option<Outcome>,
        record: Option<RecordFile>,
        tiles: Option<&'a Tiles>,
    ) -> io::Result<Self> {
        if format == Format::Csv {
            io::stdout().write_all(Row::csv_header(false).as_bytes())?;
        }
        let tiles = tiles.filter(|_| io::stdout().is_terminal());
        Ok(Self { replay, format, is_race, expect, record, tiles, whole: Mutex::default() })
    }

    /// Prints the summary, and gives the number of games that did not end as expected.
    pub(super) fn finish(self, invocation: &Invocation) -> io::Result<u64> {
        let whole = self.whole.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.format == Format::Text {
            io::stdout().write_all(whole.summary.text(invocation).as_bytes())?;
        }
        Ok(whole.unexpected)
    }

    #[inline(never)]
    fn add_row(&self, part: &mut Part<G>, index: u64, played: &Played<G>) {
        let row = Row::of_played(index, played, self.format, self.is_race);
        let written = match self.format {
            Format::Csv => {
                let table = part.csv.get_or_insert_with(|| csv::Writer::from_writer(Vec::new()));
                row.write_csv(table).map_err(io::Error::from)
            }
            _ => row.write_json(&mut part.json),
        };
        written.expect("a row is plain data, written to memory");
    }
}

impl<G: Game> Sink<G> for Printer<'_, G> {
    type Part = Part<G>;

    #[inline]
    fn gather(&self, part: &mut Part<G>, index: u64, played: &Played<G>) {
        part.unexpected +=
            u64::from(self.expect.is_some_and(|outcome| outcome != played.ending().outcome()));
        match self.format {
            Format::Text => part.summary.add(index, played),
            Format::Csv | Format::Json => self.add_row(part, index, played),
        }
        if self.record.is_some() {
            let (start, scripts) = (self.replay.start(), self.replay.scripts());
            ReplayLine { index, start, scripts, schedule: played.schedule() }
                .write(&mut part.record);
        }
    }

    fn deliver(&self, part: Part<G>) -> io::Result<()> {
        self.record.as_ref().map_or(Ok(()), |record| record.append(&part.record))?;
        let mut whole = self.whole.lock().unwrap_or_else(PoisonError::into_inner);
        whole.unexpected += part.unexpected;
        whole.summary.absorb(part.summary);
        let rows = match part.csv {
            Some(table) => table.into_inner().map_err(csv::IntoInnerError::into_error)?,
            None => part.json,
        };
        match self.tiles {
            _ if rows.is_empty() => Ok(()),
            Some(tiles) => tiles.print_above(|| io::stdout().write_all(&rows)),
            None => io::stdout().write_all(&rows),
        }
    }
}

/// The file of `--record`.
pub(super) struct RecordFile {
    path: PathBuf,
    file: File,
}

impl RecordFile {
    /// Creates the file, and its folder, and writes the header.
    pub(super) fn create<G: Game>(
        path: &Path,
        replay: &Replay<G>,
        files: &ReplayFiles,
        games: u64,
        mode: Mode,
    ) -> anyhow::Result<Self> {
        let mut inputs = files
            .actions
            .iter()
            .chain([&files.map])
            .flat_map(|input| fs::canonicalize(input.name()));
        if fs::canonicalize(path).is_ok_and(|target| inputs.any(|input| input == target)) {
            let cause =
                format!("--record would overwrite {}, which the replay reads", path.display());
            return Err(InputError::new(cause).into());
        }
        let name =
            Path::new(files.map.name()).file_name().unwrap_or_default().to_string_lossy().into();
        let mut header = Header::new::<G>(vec![StartText {
            name,
            text: replay.start().start_text(),
            max_plies: None,
        }]);
        let players = replay.scripts().iter().map(|script| script.seat().index() as u8).collect();
        header.replay = Some(ReplayPlan { games, mode, players });
        let created =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
        let record =
            Self { path: path.into(), file: created.map_err(|error| unwritable(path, error))? };
        record.append(&header.line())?;
        Ok(record)
    }

    fn append(&self, lines: &str) -> io::Result<()> {
        if lines.len() > RECORD_LINE_BYTES
            && lines.lines().any(|line| line.len() > RECORD_LINE_BYTES)
        {
            let cause = format!(
                "a game needs more than the {} MiB that a line may have",
                RECORD_LINE_BYTES >> 20
            );
            return Err(unwritable(&self.path, cause));
        }
        (&self.file).write_all(lines.as_bytes()).map_err(|error| unwritable(&self.path, error))
    }
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot write the record {}: {cause}", path.display()))
}
