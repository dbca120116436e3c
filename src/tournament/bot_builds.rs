//! Keeping a bot that was rebuilt from passing on the games of its earlier build.
//!
//! The checksums depend on the machine, so they have a file of their own, and the result files
//! stay the same bytes wherever they are made.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::TournamentError;
use super::folder::{DraftFile, remove};
use crate::bots::PlayerFactory;
use crate::erased::AnyGame;
use crate::support::text::{InputError, Source, json_line};

pub(crate) const BUILDS_FILE: &str = ".replay-bots.json";

/// Stands for the player, in a build of the game itself. No player's name is empty.
const REFEREE: &str = "";

/// Every build of a bot's file that has played in a run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct BotBuilds {
    builds: BTreeSet<BotBuild>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct BotBuild {
    player: String,
    /// Without its folder, which may differ from one machine to the next.
    file: String,
    bytes: u64,
    crc32: u32,
}

impl BotBuilds {
    /// Those of the run in `folder`. A run without outside bots has none.
    pub(crate) fn read(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(BUILDS_FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        serde_json::from_str(source.text()).map_err(|error| {
            let error = source.error(format!("the checksums of the bots are damaged: {error}"));
            error.with_hint("delete the file, if no bot has been rebuilt")
        })
    }

    /// The files of these `players` and of their `game` as they are now.
    pub(super) fn current(players: &[PlayerFactory], game: &dyn AnyGame) -> Self {
        let mut builds = Self::default();
        for player in players {
            if let Some(fingerprint) = player.fingerprint() {
                builds.builds.insert(BotBuild::of_function(player.name(), fingerprint));
            }
            builds.add(player.name(), &player.program_files());
        }
        builds.add(REFEREE, &game.program_files());
        builds
    }

    fn add(&mut self, player: &str, files: &[PathBuf]) {
        // A command may name two files that differ only in their folders.
        let mut namesakes = BTreeMap::<String, usize>::new();
        for path in files {
            let Ok(mut build) = BotBuild::of(player, path) else { continue };
            let count = namesakes.entry(build.file.clone()).or_default();
            *count += 1;
            if *count > 1 {
                build.file += &format!(" ({count})");
            }
            self.builds.insert(build);
        }
    }

    pub(crate) fn join(&mut self, other: Self) {
        self.builds.extend(other.builds);
    }

    /// Refuses stored games that any but the `current` builds have played.
    pub(crate) fn check_played_by(&self, current: &Self) -> Result<(), InputError> {
        let Some(BotBuild { player, file, .. }) = self.builds.difference(&current.builds).next()
        else {
            return Ok(());
        };
        let cause = format!(
            "{} was rebuilt: its stored games were played by another build of {file}",
            who(player)
        );
        let hint = "use --force to start afresh, or --allow-rebuilt if it plays as it did";
        Err(InputError::new(cause).with_hint(hint))
    }

    /// Refuses shards that different builds of one file have played.
    pub(super) fn check_one_build_each(&self) -> Result<(), InputError> {
        let mut neighbours = self.builds.iter().zip(self.builds.iter().skip(1));
        let twins = neighbours.find(|(a, b)| a.player == b.player && a.file == b.file);
        let Some((BotBuild { player, file, .. }, _)) = twins else { return Ok(()) };
        let cause = format!(
            "{} was rebuilt: its games were played by different builds of {file}",
            who(player)
        );
        let hint = "build it once for all shards, or add --allow-rebuilt if all builds play alike";
        Err(InputError::new(cause).with_hint(hint))
    }

    /// Puts them into `folder`. A run without outside bots has no such file.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), TournamentError> {
        let path = folder.join(BUILDS_FILE);
        if self.builds.is_empty() {
            return remove(&path);
        }
        DraftFile::new(path, &json_line(self))?.publish()
    }
}

fn who(player: &str) -> String {
    if player == REFEREE { "the referee".into() } else { format!("the bot `{player}`") }
}

impl BotBuild {
    fn of_function(player: &str, fingerprint: &str) -> Self {
        Self {
            player: player.into(),
            file: "its function".into(),
            bytes: fingerprint.len() as u64,
            crc32: crc32fast::hash(fingerprint.as_bytes()),
        }
    }

    fn of(player: &str, path: &Path) -> io::Result<Self> {
        let mut reader = BufReader::new(File::open(path)?);
        let mut hasher = crc32fast::Hasher::new();
        let mut bytes = 0;
        while let chunk @ [_, ..] = reader.fill_buf()? {
            let length = chunk.len();
            hasher.update(chunk);
            bytes += length as u64;
            reader.consume(length);
        }
        let file = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { player: player.into(), file, bytes, crc32: hasher.finalize() })
    }
}
