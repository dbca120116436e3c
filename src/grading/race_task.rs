//! A task whose answer is action files or printed frames.

mod explain;
mod schedules;

use std::path::{Component, Path, PathBuf};
use std::slice;
use std::sync::Arc;

use self::explain::FailedGame;
use super::judgement::{Judgement, NoVerdict};
use super::task::Conditions;
use crate::erased::AnyGame;
use crate::races::Race;
use crate::races::report::frame_verdict;
use crate::replay::{Mode, ReplayOptions};
use crate::scenario::{Fields, LoadedStart, RaceScenario};
use crate::submissions::{FileProblem, FoundFile, within_submission};
use crate::support::text::{InputError, Source, list};

const FRAMES_ADVICE: &str = "Check that your program never draws the board while a step is half \
                             done, and that it draws the last position. `replay check-frames` \
                             makes the same check on your own computer.";

pub(super) struct RaceTask {
    scenario: RaceScenario,
    start: LoadedStart,
    actions: Vec<ActionFile>,
}

enum ActionFile {
    Grader { path: PathBuf, source: Source },
    Student { name: PathBuf },
}

/// A judgement, and the game that shows why it is no pass.
struct Finding {
    judgement: Judgement,
    failed: Option<FailedGame>,
}

impl RaceTask {
    /// `listed` is the value of the task's key `files`.
    pub(super) fn new(
        scenario: RaceScenario,
        game: Arc<dyn AnyGame>,
        folder: &Path,
        listed: Option<Vec<PathBuf>>,
        fields: &Fields,
    ) -> Result<Self, InputError> {
        let start = scenario.read_start(game)?;
        let mut task = Self { scenario, start, actions: Vec::new() };
        for name in task.scenario.actions().to_vec() {
            let file = match task.students_name(&name, folder, listed.as_deref()) {
                Some(name) => ActionFile::Student { name },
                None => task.read_graders(&name, folder)?,
            };
            task.actions.push(file);
        }
        let used = task.student_files();
        if let Some(unused) = listed.iter().flatten().find(|name| !used.contains(name)) {
            let cause = format!("`{}` is not among its `actions` or `frames`", unused.display());
            return Err(fields.error("files", cause));
        }
        if task.scenario.frames().is_some() && task.stands_still()? {
            let cause = "its actions never change the board, so one still frame would answer it";
            return Err(fields.error("actions", cause));
        }
        Ok(task)
    }

    /// What the action file `name` is called in a submission, if it is the student's.
    fn students_name(
        &self,
        name: &Path,
        folder: &Path,
        listed: Option<&[PathBuf]>,
    ) -> Option<PathBuf> {
        let inner = within_submission(name)?;
        let is_students = match listed {
            Some(listed) => listed.contains(&inner),
            None if self.scenario.frames().is_some() && folder.join(name).is_file() => false,
            None => name.components().next() != Some(Component::CurDir),
        };
        if is_students { Some(inner) } else { None }
    }

    /// Refuses a mistake on one of its lines now. Any other fault may depend on the student's files.
    fn read_graders(&self, name: &Path, folder: &Path) -> Result<ActionFile, InputError> {
        let path = folder.join(name);
        let source = Source::read(&path)?;
        let options = self.scenario.options().clone();
        let alone = ReplayOptions { schedule: None, mode: Mode::FreeRace, ..options };
        if let Err(error) = self.start.race(slice::from_ref(&source), &alone)
            && error.line().is_some()
        {
            return Err(error);
        }
        // Feedback names the file, and must not tell where the grader keeps it.
        let source = Source::new(name.to_string_lossy(), source.text());
        Ok(ActionFile::Grader { path, source })
    }

    /// Whether all action files are the grader's, and the rules refuse every action in them.
    fn stands_still(&self) -> Result<bool, InputError> {
        let mut sources = Vec::new();
        for file in &self.actions {
            let ActionFile::Grader { source, .. } = file else { return Ok(false) };
            sources.push(source.clone());
        }
        let race = self.start.race(&sources, self.scenario.options())?;
        let actions: usize = race.replay().lengths().iter().sum();
        let played = race.play_one().map_err(InputError::new)?;
        Ok(played.rejected() == actions as u64)
    }

    /// The action files first, and then the frames.
    pub(super) fn student_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for file in &self.actions {
            if let ActionFile::Student { name } = file {
                files.push(name.clone());
            }
        }
        if let Some(frames) = self.scenario.frames() {
            let is_name = |part: &Component| matches!(part, Component::Normal(_));
            files.push(frames.components().filter(is_name).collect());
        }
        files
    }

    pub(super) fn grader_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for file in &self.actions {
            if let ActionFile::Grader { path, .. } = file {
                files.push(path.clone());
            }
        }
        files
    }

    pub(super) fn is_demanding(&self) -> bool {
        self.scenario.frames().is_some() || !self.scenario.expectations().is_empty()
    }

    /// What it asks for, in sentences for the student.
    pub(super) fn demands(&self) -> Vec<String> {
        if self.scenario.frames().is_some() {
            return vec!["The frames must show a game that the task's actions can give.".into()];
        }
        let demands = self.scenario.expectations().in_words();
        if demands.is_empty() {
            return vec!["The actions must be readable.".into()];
        }
        let when =
            if self.is_race() { ", in whatever order the files take their steps" } else { "" };
        vec![format!("The game must {}{when}.", list(demands, "and"))]
    }

    /// Whether the order of the steps is left to chance.
    fn is_race(&self) -> bool {
        self.scenario.options().mode == Mode::FreeRace && self.actions.len() > 1
    }

    /// `found` holds one file for each of the [`student_files`](Self::student_files).
    pub(super) fn judge(
        &self,
        found: &[FoundFile],
        conditions: Conditions,
    ) -> Result<Judgement, NoVerdict> {
        let mut found = found.iter();
        let mut read_next = || found.next().expect("every file was found").read();
        let mut sources = Vec::new();
        for file in &self.actions {
            sources.push(match file {
                ActionFile::Grader { source, .. } => source.clone(),
                ActionFile::Student { .. } => read_next()?,
            });
        }
        let options = self.scenario.options();
        let loaded = self.start.race(&sources, options);
        let race = loaded.map_err(|error| FileProblem::Unreadable(error.summary()))?;
        if self.scenario.frames().is_some() {
            return self.judge_frames(&race, &read_next()?);
        }
        let Finding { mut judgement, failed } = if self.is_race() {
            self.judge_every_schedule(&race)?
        } else {
            self.judge_only_game(&race)?
        };
        if conditions.explains
            && let Some(failed) = failed
        {
            self.explain(&mut judgement, &failed, &race, &sources);
        }
        Ok(judgement)
    }

    fn judge_only_game(&self, race: &Race) -> Result<Finding, NoVerdict> {
        let played = race.play_one().map_err(NoVerdict::undecided)?;
        let failed = self.failure(&*played);
        let judgement = match &failed {
            None => Judgement::passed("The game ends as the task asks."),
            Some(failed) => Judgement::failed(format!("The game {}.", failed.unmet)),
        };
        Ok(Finding { judgement, failed })
    }

    fn judge_frames(&self, race: &Race, printed: &Source) -> Result<Judgement, NoVerdict> {
        let checked = race.replay().check_frames(printed, self.scenario.max_states());
        let verdict = checked.map_err(NoVerdict::undecided)?;
        let sentence = frame_verdict::sentence(&verdict, printed.name());
        Ok(match &verdict.finding {
            Ok(_) if verdict.shows_change => Judgement::passed(sentence),
            Ok(_) => Judgement::doubtful(
                "Your frames all show the start, so they show no game.",
                "its frames all show the start",
            )
            .advising(
                "Go on printing frames while the game runs, and print one after it has ended.",
            ),
            Err(fault) => Judgement {
                boards: Some(frame_verdict::boards(fault)),
                ..Judgement::failed(sentence).advising(FRAMES_ADVICE)
            },
        })
    }
}
