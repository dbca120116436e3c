//! `forfeits.jsonl`: what is known of each forfeit. A run without any has no such file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::results::GameResult;
use crate::bots::Secrets;
use crate::game::Outcome;
use crate::matches::LastOutput;
use crate::record::plan::ResolvedPlan;

pub(super) const FORFEITS_FILE: &str = "forfeits.jsonl";

#[derive(Serialize, Deserialize)]
struct ForfeitLine {
    index: u64,
    player: String,
    reason: Option<String>,
    /// The move that was asked for, from 1.
    ply: u32,
    what: String,
    #[serde(flatten)]
    last_output: LastOutput,
}

/// A file of forfeits, with the secrets that an older release may have left in it.
struct ForfeitFile {
    path: PathBuf,
    secrets: Secrets,
}

/// Where earlier runs or shards have put the lines of their forfeits.
#[derive(Default)]
pub(super) struct StoredForfeits {
    files: Vec<ForfeitFile>,
    /// By the index of the game.
    places: FxHashMap<u64, LinePlace>,
}

#[derive(Clone, Copy)]
struct LinePlace {
    file: usize,
    offset: u64,
}

impl StoredForfeits {
    /// Takes in the file of `folder`. It only explains results, so what cannot be read is left out.
    pub(super) fn add_folder(&mut self, folder: &Path, secrets: &Secrets) {
        #[derive(Deserialize)]
        struct Indexed {
            index: u64,
        }
        let path = folder.join(FORFEITS_FILE);
        let Ok(file) = File::open(&path) else { return };
        let mut offset = 0;
        for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
            if let Ok(Indexed { index }) = serde_json::from_slice(&line) {
                self.places.insert(index, LinePlace { file: self.files.len(), offset });
            }
            offset += line.len() as u64 + 1;
        }
        self.files.push(ForfeitFile { path, secrets: secrets.clone() });
    }

    /// The games from here on are played anew, and the files may be replaced.
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    /// The line of a forfeited game, with its ending.
    pub(super) fn line(&self, game: &GameResult, plan: &ResolvedPlan) -> String {
        let line = self.stored(game.slot.index).unwrap_or_else(|| ForfeitLine::new(game, plan));
        serde_json::to_string(&line).expect("a forfeit is plain data") + "\n"
    }

    /// What happened in a forfeited game, and the last line that the bot wrote to standard error.
    pub(super) fn cause(&self, index: u64) -> Option<String> {
        let ForfeitLine { what, last_output, .. } = self.stored(index)?;
        Some(match last_output.stderr.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            Some(last_words) => format!("{what}; its last words: {last_words}"),
            None => what,
        })
    }

    fn stored(&self, index: u64) -> Option<ForfeitLine> {
        let &LinePlace { file, offset } = self.places.get(&index)?;
        let ForfeitFile { path, secrets } = &self.files[file];
        let mut file = File::open(path).ok()?;
        file.seek(SeekFrom::Start(offset)).ok()?;
        let text = BufReader::new(file).lines().next()?.ok()?;
        let mut line: ForfeitLine = serde_json::from_str(&text).ok()?;
        let LastOutput { sent, received, stdout, stderr } = &mut line.last_output;
        for text in [&mut line.what, sent, received, stdout, stderr] {
            secrets.mask_in_place(text);
        }
        Some(line)
    }
}

impl ForfeitLine {
    fn new(game: &GameResult, plan: &ResolvedPlan) -> Self {
        let (white, black) = plan.names(&game.slot);
        let loser = match black {
            Some(black) if game.outcome == Outcome::White => black,
            _ => white,
        };
        let incident = game.incident.as_deref();
        Self {
            index: game.slot.index,
            player: loser.into(),
            reason: game.reason.as_deref().map(Into::into),
            ply: game.plies + 1,
            what: incident.map_or("nothing more was recorded", |incident| &incident.what).into(),
            last_output: incident.map(|it| it.last_output.clone()).unwrap_or_default(),
        }
    }
}
