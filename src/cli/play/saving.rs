//! Keeping the game of `replay play`: `--record` and `--save-actions`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::cli::output::{cannot_write, write_file};
use crate::erased::AnyGame;
use crate::support::text::{InputError, Source};
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};
use crate::terminal::{ActionFiles, InteractiveGame, notice};

#[derive(clap::Args)]
pub(super) struct SaveFlags {
    /// Keep the game in a record, which `watch` and `verify` read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep the game as a start and the action files that replay it
    #[arg(long, value_name = "DIR")]
    save_actions: Option<PathBuf>,
}

/// The places in which a game can be kept.
pub(super) struct Outputs<'a> {
    record: Option<OpenRecord<'a>>,
    actions_folder: Option<&'a Path>,
}

/// No other run can write the file until this is dropped.
pub(super) struct OpenRecord<'a> {
    path: &'a Path,
    file: OutputFile,
}

/// What is kept of a game, ready to be written once the game and its bots have gone.
pub(super) struct KeptGame<'a> {
    record: Option<(OpenRecord<'a>, String)>,
    actions: Option<(&'a Path, ActionFiles)>,
}

impl SaveFlags {
    /// Finds out before the `game`, and without emptying anything, that it can be kept.
    pub(super) fn claim(
        &self,
        game: &InteractiveGame,
        rules: &dyn AnyGame,
        guard: &mut WriteGuard,
    ) -> anyhow::Result<Outputs<'_>> {
        if let Some(path) = &self.record {
            guard.claim("--record", path, FileKind::RECORD)?;
        }
        if let Some(folder) = &self.save_actions {
            claim_action_files(folder, &game.action_files(), rules, guard)?;
        }
        let record = self.record.as_deref().map(OpenRecord::open).transpose()?;
        Ok(Outputs { record, actions_folder: self.save_actions.as_deref() })
    }

    /// The same for a game that action files cannot play.
    pub(super) fn claim_record_only(
        &self,
        guard: &mut WriteGuard,
    ) -> anyhow::Result<Option<OpenRecord<'_>>> {
        if self.save_actions.is_some() {
            let error = InputError::new("action files cannot play a game that is another program");
            return Err(error.with_hint("--record FILE keeps the game").into());
        }
        let Some(path) = &self.record else { return Ok(None) };
        guard.claim("--record", path, FileKind::RECORD)?;
        OpenRecord::open(path).map(Some)
    }
}

impl<'a> OpenRecord<'a> {
    fn open(path: &'a Path) -> anyhow::Result<Self> {
        Ok(Self { path, file: OutputFile::open(path).with_context(|| cannot_write(path))? })
    }

    pub(super) fn write(self, text: &str) -> anyhow::Result<()> {
        self.file.replace(text).with_context(|| cannot_write(self.path))?;
        Ok(())
    }
}

impl<'a> Outputs<'a> {
    pub(super) fn fill_from(self, game: &InteractiveGame, start_name: &str) -> KeptGame<'a> {
        KeptGame {
            record: self.record.map(|record| (record, game.record(start_name))),
            actions: self.actions_folder.map(|folder| (folder, game.action_files())),
        }
    }
}

impl KeptGame<'_> {
    pub(super) fn write(self) -> anyhow::Result<()> {
        if let Some((record, text)) = self.record {
            record.write(&text)?;
        }
        if let Some((folder, files)) = self.actions {
            for file in [&files.start].into_iter().chain(&files.scripts).chain(&files.schedule) {
                write_file(&folder.join(&file.name), &file.text)?;
            }
            let command = replay_command(folder, &files);
            notice(format_args!("note: to replay the game: {command} --pace 4"));
        }
        Ok(())
    }
}

fn claim_action_files(
    folder: &Path,
    files: &ActionFiles,
    rules: &dyn AnyGame,
    guard: &mut WriteGuard,
) -> anyhow::Result<()> {
    const FLAG: &str = "--save-actions";
    for script in &files.scripts {
        guard.claim(FLAG, &folder.join(&script.name), FileKind::ACTIONS)?;
    }
    if let Some(schedule) = &files.schedule {
        guard.claim(FLAG, &folder.join(&schedule.name), FileKind::SCHEDULE)?;
    }
    let is_at = &|path: &Path| is_saved_start(path, rules);
    let start_kind = FileKind { name: "a start that `play` wrote", is_at };
    guard.claim(FLAG, &folder.join(&files.start.name), start_kind)?;
    let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    probe.with_context(|| format!("cannot write into {}", folder.display()))?;
    Ok(())
}

/// Whether the file holds one start, spelt just as the game itself spells it.
fn is_saved_start(path: &Path, rules: &dyn AnyGame) -> bool {
    let Ok(map) = Source::read(path) else { return false };
    matches!(&rules.parse_all(&map)[..], [Ok(only)] if only.game.start_text() == map.text())
}

fn replay_command(folder: &Path, files: &ActionFiles) -> String {
    let path = |name: &str| folder.join(name).display().to_string();
    let mode = if files.schedule.is_some() { "FREE_RACE" } else { "ROUND_ROBIN" };
    let start = path(&files.start.name);
    let mut words = vec!["replay".into(), "1".into(), start, mode.into(), "60".into()];
    words.extend(files.scripts.iter().map(|file| path(&file.name)));
    if let Some(file) = &files.schedule {
        words.extend(["--schedule".into(), format!("@{}", path(&file.name))]);
    }
    shell_words::join(words)
}
