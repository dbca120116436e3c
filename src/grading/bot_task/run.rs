//! One run of a task's tournament for one student, and whose fault it is if that breaks off.

use std::path::Path;
use std::{fs, io};

use super::referee::{Extent, Forfeits, Referee};
use super::{BotConfinement, BotTask, Entry};
use crate::grading::judgement::{FailedStart, NoVerdict, Problem};
use crate::record::RECORD_FILE;
use crate::submissions::{FileProblem, FoundFile, UnpackError};
use crate::support::scratch::ScratchFolder;
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::{Results, TournamentError, TournamentSpec};

/// A run in which no bot but the student's did anything wrong.
pub(super) struct Played {
    pub(super) results: Results,
    pub(super) forfeits: Forfeits,
    pub(super) record: String,
}

impl BotTask {
    /// Plays the tournament from a new copy of the student's files.
    pub(super) fn play(&self, entry: Entry, extent: Extent) -> Result<Played, NoVerdict> {
        let home = ScratchFolder::new().map_err(no_scratch)?;
        let out = ScratchFolder::new().map_err(no_scratch)?;
        let spec = self.install(entry, &home)?.jobs(entry.conditions.jobs).out(out.path());
        let prepared = PreparedTournament::new(&spec, self.game.clone(), &());
        let prepared = prepared.map_err(NoVerdict::set_up)?;
        let referee = Referee::new(self, &prepared.resolved, entry.is_partial, extent);
        let results = prepared.run(&referee);
        let mut forfeits = referee.into_forfeits();
        if let Some(account) = &forfeits.opponents {
            return Err(NoVerdict::set_up(account));
        }
        if let Some(first) = &mut forfeits.first {
            first.account = self.without_folders(&first.account, home.path());
        }
        let results = results.map_err(|error| self.blame(&error, entry, home.path()))?;
        let record = fs::read_to_string(out.path().join(RECORD_FILE)).map_err(no_scratch)?;
        Ok(Played { results, forfeits, record })
    }

    /// Puts the student's files into `home`, and gives the tournament that plays them from there.
    fn install(&self, entry: Entry, home: &ScratchFolder) -> Result<TournamentSpec, NoVerdict> {
        match home.fill(|folder| entry.hand_in.unpack(entry.found, folder)) {
            Ok(()) => {}
            Err(UnpackError::Student(problem)) => return Err(problem.into()),
            Err(UnpackError::Machine(error)) => return Err(no_scratch(error)),
        }
        let confinement = entry.conditions.confinement;
        let spec = home.fill(|folder| self.spec_for(folder, confinement));
        let spec =
            spec.map_err(|error| FileProblem::Unreadable(format!("working folder: {error}")))?;
        if let BotConfinement::User(user) = confinement
            && let Err(error) = home.give_to(user)
        {
            let cause = format!("only root can run a bot as another user: {error}");
            return Err(NoVerdict::SetUp(cause));
        }
        Ok(spec)
    }

    /// Whatever is not known to be the student's fault is the set-up's.
    fn blame(&self, error: &TournamentError, entry: Entry, home: &Path) -> NoVerdict {
        let account = self.without_folders(&error.to_string(), home);
        let Some(student) = &self.student else { return NoVerdict::set_up(error) };
        if student.has_failed_to_start(&account) {
            let checksum = checksum(entry.found);
            return NoVerdict::Answer(Problem::NoStart(FailedStart { account, checksum }));
        }
        match error {
            TournamentError::Input(error) if student.cannot_take_start(error.cause()) => {
                NoVerdict::undecided(error.cause())
            }
            _ => NoVerdict::set_up(error),
        }
    }

    /// `text` without the scratch folder, which differs from run to run, and without the grader's
    /// folder, which is private.
    fn without_folders(&self, text: &str, home: &Path) -> String {
        let mut text = text.to_owned();
        for folder in [home, &self.folder].into_iter().filter(|folder| folder.parent().is_some()) {
            text = text.replace(&folder.join("").display().to_string(), "");
        }
        text.replace(&home.display().to_string(), ".")
    }
}

fn no_scratch(error: io::Error) -> NoVerdict {
    NoVerdict::set_up(format!("cannot use a scratch folder: {error}"))
}

fn checksum(files: &[FoundFile]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for file in files {
        checksum.update(&file.bytes().unwrap_or_default());
    }
    checksum.finalize()
}
