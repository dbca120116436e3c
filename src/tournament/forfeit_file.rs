//! `forfeits.jsonl`: what is known of each forfeit. A run without any has no such file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::results::GameResult;
use crate::bots::Secrets;
use crate::game::player::Forfeit;
use crate::matches::LastOutput;
use crate::record::plan::ResolvedPlan;
use crate::report::labels;
use crate::support::text::json_line;

pub(super) const FORFEITS_FILE: &str = "forfeits.jsonl";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ForfeitLine {
    pub(crate) index: u64,
    player: String,
    reason: Option<String>,
    /// The move that was asked for, from 1.
    pub(super) ply: u32,
    what: String,
    #[serde(flatten)]
    pub(super) last_output: LastOutput,
}

/// A file of forfeits, with the secrets that an older release may have left in it.
struct ForfeitFile {
    path: PathBuf,
    secrets: Secrets,
}

/// Where earlier runs or shards have put the lines of their forfeits.
#[derive(Default)]
pub(crate) struct StoredForfeits {
    files: Vec<ForfeitFile>,
    /// By the index of the game. At a larger table, a game may have several.
    places: FxHashMap<u64, Vec<LinePlace>>,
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
                let place = LinePlace { file: self.files.len(), offset };
                self.places.entry(index).or_default().push(place);
            }
            offset += line.len() as u64 + 1;
        }
        self.files.push(ForfeitFile { path, secrets: secrets.clone() });
    }

    /// The games from here on are played anew, and the files may be replaced.
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    /// A line for each forfeit in a game, with its ending.
    pub(super) fn lines(&self, game: &GameResult, plan: &ResolvedPlan) -> String {
        let line = |number: usize| {
            let stored = self.stored(game.slot.index, number);
            json_line(&stored.unwrap_or_else(|| ForfeitLine::new(game, number, plan)))
        };
        (0..game.forfeits.len()).map(line).collect()
    }

    /// What is known of the forfeit of `player` in the game with this `index`.
    pub(super) fn of_player(&self, index: u64, player: &str) -> Option<ForfeitLine> {
        (0..).map_while(|number| self.stored(index, number)).find(|line| line.player == player)
    }

    pub(super) fn count(&self) -> u64 {
        self.places.values().map(|places| places.len() as u64).sum()
    }

    /// The forfeit of a game that has `number` others before it.
    fn stored(&self, index: u64, number: usize) -> Option<ForfeitLine> {
        let &LinePlace { file, offset } = self.places.get(&index)?.get(number)?;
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
    /// What happened, and the bot's last words, which are shortened if they are very long.
    pub(crate) fn cause(&self) -> String {
        match self.last_words() {
            Some(last_words) => {
                format!("{}; its last words: {}", self.what, labels::name(last_words))
            }
            None => self.what.clone(),
        }
    }

    /// It is equal for forfeits with one cause. Words with a digit name a move, a line or a value,
    /// which differ from game to game.
    pub(super) fn cause_key(&self) -> String {
        let general = |text: &str| {
            let words =
                text.split(' ').filter(|word| !word.contains(|it: char| it.is_ascii_digit()));
            Vec::from_iter(words).join(" ")
        };
        let cause = if self.reason.as_deref() == Some(Forfeit::Crash.reason()) {
            format!("{}\n{}", self.what, general(self.last_words().unwrap_or_default()))
        } else {
            general(&self.what)
        };
        format!("{}\n{cause}", self.player)
    }

    /// The last line of standard error that says something by itself. Many languages follow an
    /// error with indented frames, or with a note on how to see them.
    fn last_words(&self) -> Option<&str> {
        let lines = || self.last_output.stderr.lines().filter(|line| !line.trim().is_empty());
        let is_sequel = |line: &str| line.starts_with([' ', '\t']) || line.starts_with("note: ");
        lines().rfind(|line| !is_sequel(line)).or_else(|| lines().next_back()).map(str::trim)
    }

    pub(super) fn new(game: &GameResult, number: usize, plan: &ResolvedPlan) -> Self {
        let forfeit = &game.forfeits[number];
        let incident = game.incidents.get(number);
        Self {
            index: game.slot.index,
            player: plan.names(&game.slot)[forfeit.seat].into(),
            reason: Some(forfeit.reason.clone()),
            ply: forfeit.ply + 1,
            what: incident.map_or("nothing more was recorded", |incident| &incident.what).into(),
            last_output: incident.map(|it| it.last_output.clone()).unwrap_or_default(),
        }
    }
}
