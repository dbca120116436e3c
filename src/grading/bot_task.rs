//! A task whose answer is a bot, which plays a tournament.

mod command;
mod demands;
mod referee;
mod run;
mod scoring;
mod second_try;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use self::command::StudentsBot;
use self::referee::Extent;
use super::judgement::{Judgement, NoVerdict};
use super::task::Conditions;
use crate::bots::{bot_files, check_sandbox, check_unreadable};
use crate::erased::AnyGame;
use crate::record::plan::Gates;
use crate::scenario::Fields;
use crate::submissions::{FoundFile, HandIn};
use crate::support::scratch::ScratchFolder;
use crate::support::settings::same_name;
use crate::support::text::InputError;
use crate::tournament::TournamentSpec;
use crate::tournament::prepared::PreparedTournament;

/// What keeps a student's bot from the grader's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotConfinement {
    /// The sandbox that `docs/sandbox.md` describes. A machine without it grades no bots.
    Sandbox,
    /// No sandbox, but the bot has only the rights of this user id, and none of the grader's
    /// variables. Only root can do that.
    User(u32),
    /// Nothing. The bot can read and change whatever the grader can.
    None,
}

/// One student's program, as the tournament is to play it.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) hand_in: &'a HandIn<'a>,
    pub(super) found: &'a [FoundFile<'a>],
    pub(super) is_partial: bool,
    pub(super) conditions: Conditions,
}

pub(super) struct BotTask {
    /// Every file that it names is the grader's. The student's are put in for each run.
    spec: TournamentSpec,
    game: Arc<dyn AnyGame>,
    /// The assignment's folder.
    folder: PathBuf,
    /// Absent if only built-in players take part.
    student: Option<StudentsBot>,
    /// What the student's bot may read, relative to the folder.
    readable: Vec<String>,
}

impl BotTask {
    /// `listed` is the value of the task's key `files`.
    pub(super) fn new(
        mut spec: TournamentSpec,
        game: Arc<dyn AnyGame>,
        folder: &Path,
        listed: Option<Vec<PathBuf>>,
        fields: &Fields,
    ) -> Result<Self, InputError> {
        let folder = std::path::absolute(Path::new(".").join(folder)).map_err(InputError::new)?;
        spec.bot_folder = Some(folder.clone());
        // A note may hold a time, which would make two tries of the same game differ.
        spec.options.notes = None;
        let student = StudentsBot::find(&spec, &folder, listed, fields)?;
        let mut task = Self { spec, game, folder, student, readable: fields.list("readable")? };
        if let Some(more) = task.setting("readable") {
            task.readable.extend(more.split(',').map(|path| path.trim().to_owned()));
        }
        if let Some(missing) = task.readable.iter().find(|it| !task.folder.join(it).exists()) {
            let cause = format!("there is no file or folder `{missing}`");
            return Err(fields.error("readable", cause));
        }
        task.rehearse(BotConfinement::None)?;
        Ok(task)
    }

    pub(super) fn student_files(&self) -> Vec<PathBuf> {
        self.student.as_ref().map(|student| student.files.clone()).unwrap_or_default()
    }

    pub(super) fn grader_files(&self) -> Vec<PathBuf> {
        let of_bots = self.spec.players.iter().flat_map(|player| bot_files(player, &self.folder));
        of_bots.chain(self.game.program_files()).collect()
    }

    pub(super) fn is_demanding(&self) -> bool {
        self.spec.options.gates() != Gates::default()
    }

    /// Refuses a machine without the sandbox, and `private` paths that a bot in it could read.
    pub(super) fn check_sandbox(&self, private: &[&Path]) -> Result<(), InputError> {
        if self.student.is_none() {
            return Ok(());
        }
        let hint = "--no-sandbox runs the students' bots with your own rights";
        if self.game.facts().starts_its_bots() {
            let cause = "the students' bots cannot be confined, since the game starts them itself";
            return Err(InputError::new(cause).with_hint(hint));
        }
        check_sandbox().map_err(|error| error.with_hint(hint))?;
        check_unreadable(private, self.readable.iter().map(|path| self.folder.join(path)))?;
        self.rehearse(BotConfinement::Sandbox)
    }

    /// Checks the tournament's options, with an empty folder for the student's.
    fn rehearse(&self, confinement: BotConfinement) -> Result<(), InputError> {
        let no_scratch = |error| InputError::new(format!("there is no scratch folder: {error}"));
        let home = ScratchFolder::new().map_err(no_scratch)?;
        let spec = self.spec_for(home.path(), confinement).map_err(no_scratch)?;
        PreparedTournament::new(&spec, self.game.clone(), &())?;
        Ok(())
    }

    /// The value that the task gives the student's bot for the setting `key`.
    fn setting(&self, key: &str) -> Option<String> {
        let name = &self.student.as_ref()?.name;
        let last = self.spec.options.with.iter().rfind(|given| {
            let is_own = given.player.as_deref().is_some_and(|player| same_name(player, name));
            is_own && same_name(&given.setting.key, key)
        })?;
        Some(last.setting.value.clone())
    }

    /// The tournament of the student whose files are in `home`.
    fn spec_for(&self, home: &Path, confinement: BotConfinement) -> io::Result<TournamentSpec> {
        let mut spec = self.spec.clone();
        let Some(student) = &self.student else { return Ok(spec) };
        spec.players[student.place] = student.written_for(home);
        if self.game.facts().starts_its_bots() {
            return match confinement {
                BotConfinement::None => Ok(spec),
                _ => {
                    Err(io::Error::other("a game that starts the bots itself cannot confine them"))
                }
            };
        }
        let working_folder = home.join(self.setting("dir").unwrap_or_default());
        if working_folder.starts_with(home) {
            fs::create_dir_all(&working_folder)?;
        }
        let writable = [home.display().to_string(), self.setting("writable").unwrap_or_default()];
        spec = spec
            .with(&student.name, "dir", working_folder.display())
            .with(&student.name, "sandbox", confinement == BotConfinement::Sandbox)
            // An option that one student's engine lacks must not stop the run for everybody.
            .with(&student.name, "unchecked-options", true)
            .with(&student.name, "readable", self.readable.join(","))
            .with(&student.name, "writable", writable.join(","));
        if let BotConfinement::User(user) = confinement {
            spec = spec.with(&student.name, "user", user);
        }
        Ok(spec)
    }

    pub(super) fn judge(&self, entry: Entry) -> Result<Judgement, NoVerdict> {
        let played = self.play(entry, Extent::Whole)?;
        let mut judgement = self.judgement(&played, entry.conditions);
        if let Some(student) = &self.student {
            if played.forfeits.settlement.is_none() {
                self.try_again(entry, &played, &mut judgement)?;
            }
            if let Some(doubt) = student.doubt_about_files(entry.hand_in, &self.folder) {
                judgement.problems.push(doubt);
            }
        }
        Ok(judgement)
    }

    /// If only built-in players take part, each of them counts as the student.
    fn is_student(&self, player: &str) -> bool {
        self.student.as_ref().is_none_or(|student| student.plays_as(player))
    }
}
