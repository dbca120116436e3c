//! `forfeits.jsonl`: what is known of each forfeit. A run without any has no such file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::erased::LastOutput;
use crate::game::Outcome;
use crate::plan::ResolvedPlan;
use crate::results::GameResult;

pub(super) const FORFEITS_FILE: &str = "forfeits.jsonl";

#[derive(Serialize)]
struct ForfeitLine<'a> {
    index: u64,
    player: &'a str,
    reason: Option<&'a str>,
    /// The move that was asked for, from 1.
    ply: u32,
    what: &'a str,
    #[serde(flatten)]
    last_output: &'a LastOutput,
}

/// Where earlier runs or shards have put the lines of their forfeits.
#[derive(Default)]
pub(super) struct StoredForfeits {
    files: Vec<PathBuf>,
    /// For each game, the place of its file and of its line in that file.
    places: FxHashMap<u64, (usize, u64)>,
}

impl StoredForfeits {
    /// Takes in the file of `folder`. It only explains results, so what cannot be read is left out.
    pub(super) fn add_folder(&mut self, folder: &Path) {
        #[derive(Deserialize)]
        struct Indexed {
            index: u64,
        }
        let path = folder.join(FORFEITS_FILE);
        let Ok(file) = File::open(&path) else { return };
        let mut offset = 0;
        for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
            if let Ok(Indexed { index }) = serde_json::from_slice(&line) {
                self.places.insert(index, (self.files.len(), offset));
            }
            offset += line.len() as u64 + 1;
        }
        self.files.push(path);
    }

    /// The games from here on are played anew, and the files may be replaced.
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    /// The line of a forfeited game, with its ending.
    pub(super) fn line(&self, game: &GameResult, plan: &ResolvedPlan) -> String {
        self.stored_line(game.slot.index).unwrap_or_else(|| new_line(game, plan)) + "\n"
    }

    /// What happened in a forfeited game, and the last line that the bot wrote to standard error.
    pub(super) fn cause(&self, index: u64) -> Option<String> {
        #[derive(Deserialize)]
        struct Cause {
            what: String,
            #[serde(default)]
            stderr: String,
        }
        let Cause { what, stderr } = serde_json::from_str(&self.stored_line(index)?).ok()?;
        let last_words = stderr.lines().map(str::trim).rfind(|line| !line.is_empty());
        Some(
            last_words
                .map_or_else(|| what.clone(), |line| format!("{what}; its last words: {line}")),
        )
    }

    fn stored_line(&self, index: u64) -> Option<String> {
        let &(file, offset) = self.places.get(&index)?;
        let mut file = File::open(&self.files[file]).ok()?;
        file.seek(SeekFrom::Start(offset)).ok()?;
        BufReader::new(file).lines().next()?.ok()
    }
}

fn new_line(game: &GameResult, plan: &ResolvedPlan) -> String {
    let (white, black) = plan.names(&game.slot);
    let (incident, nothing) = (game.incident.as_deref(), LastOutput::default());
    let line = ForfeitLine {
        index: game.slot.index,
        player: black.filter(|_| game.outcome == Outcome::White).unwrap_or(white),
        reason: game.reason.as_deref(),
        ply: game.plies + 1,
        what: incident.map_or("nothing more was recorded", |incident| &incident.what),
        last_output: incident.map_or(&nothing, |incident| &incident.last_output),
    };
    serde_json::to_string(&line).expect("a forfeit is plain data")
}
