//! A task whose answer is action files or printed frames.

mod explain;
mod schedules;

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use self::explain::FailedGame;
use super::mark::{Judgement, NoVerdict, Problem};
use super::task::within_submission;
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::races::report::frame_verdict;
use crate::races::{Race, RaceStart};
use crate::replay::{DEFAULT_MAX_STATES, Mode, ReplayOptions};
use crate::scenario::fields::Fields;
use crate::scenario::race::{Method, ReplayScenario};
use crate::submissions::{FileProblem, FoundFile};
use crate::support::text::{InputError, Source};

pub(super) struct RaceTask {
    race: ReplayScenario,
    game: Arc<dyn AnyGame>,
    start: Box<dyn AnyState>,
    map_name: String,
    actions: Vec<ActionFile>,
    max_states: u64,
}

enum ActionFile {
    Grader(PathBuf, Source),
    Student(PathBuf),
}

/// A judgement, and the game that shows why it is no pass.
struct Finding {
    judgement: Judgement,
    failed: Option<FailedGame>,
}

impl RaceTask {
    /// `listed` is the value of the task's key `files`.
    pub(super) fn new(
        race: ReplayScenario,
        game: Arc<dyn AnyGame>,
        map: &Path,
        folder: &Path,
        listed: Option<Vec<PathBuf>>,
        fields: &Fields,
    ) -> Result<Self, InputError> {
        let mut task = Self {
            start: race.read_start(&*game, &Source::read(map)?)?,
            map_name: map.display().to_string(),
            max_states: fields.number("max-states", 0, u64::MAX)?.unwrap_or(DEFAULT_MAX_STATES),
            actions: Vec::new(),
            race,
            game,
        };
        for name in task.race.actions.clone() {
            let file = match task.students_name(&name, folder, listed.as_deref()) {
                Some(name) => ActionFile::Student(name),
                None => task.read_graders(&name, folder)?,
            };
            task.actions.push(file);
        }
        let used = task.student_files();
        if let Some(unused) = listed.iter().flatten().find(|name| !used.contains(name)) {
            let cause = format!("`{}` is not among its `actions` or `frames`", unused.display());
            return Err(fields.error("files", cause));
        }
        if task.frames().is_some() && task.stands_still()? {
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
            None if self.frames().is_some() && folder.join(name).is_file() => false,
            None => name.components().next() != Some(Component::CurDir),
        };
        is_students.then_some(inner)
    }

    fn read_graders(&self, name: &Path, folder: &Path) -> Result<ActionFile, InputError> {
        let place = folder.join(name);
        let source = Source::read(&place)?;
        let options = &self.race.options;
        let alone = ReplayOptions { schedule: None, mode: Mode::FreeRace, ..options.clone() };
        match self.load(std::slice::from_ref(&source), &alone) {
            Err(error) if error.line().is_some() => Err(error),
            _ => Ok(ActionFile::Grader(place, Source::new(name.to_string_lossy(), source.text()))),
        }
    }

    /// Whether all action files are the grader's, and the rules refuse every action in them.
    fn stands_still(&self) -> Result<bool, InputError> {
        let graders = |file: &ActionFile| match file {
            ActionFile::Grader(_, source) => Some(source.clone()),
            ActionFile::Student(_) => None,
        };
        let Some(sources) = self.actions.iter().map(graders).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let race = self.load(&sources, &self.race.options)?;
        let rejected = race.play_one().map_err(InputError::new)?.rejected();
        Ok(rejected == race.replay().lengths().iter().sum::<usize>() as u64)
    }

    fn load(&self, actions: &[Source], options: &ReplayOptions) -> Result<Race, InputError> {
        let start = RaceStart { game: &*self.game, state: &*self.start, map_name: &self.map_name };
        Race::load(&start, actions, options)
    }

    fn frames(&self) -> Option<&Path> {
        match &self.race.method {
            Method::CheckFrames { frames, .. } => Some(frames),
            Method::Replay { .. } | Method::Explore { .. } => None,
        }
    }

    /// The action files first, and then the frames.
    pub(super) fn student_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for file in &self.actions {
            if let ActionFile::Student(name) = file {
                files.push(name.clone());
            }
        }
        if let Some(frames) = self.frames() {
            let is_name = |part: &Component| matches!(part, Component::Normal(_));
            files.push(frames.components().filter(is_name).collect());
        }
        files
    }

    pub(super) fn grader_files(&self) -> Vec<PathBuf> {
        let graders = |file: &ActionFile| match file {
            ActionFile::Grader(place, _) => Some(place.clone()),
            ActionFile::Student(_) => None,
        };
        self.actions.iter().filter_map(graders).collect()
    }

    pub(super) fn is_demanding(&self) -> bool {
        self.frames().is_some() || !self.race.expectations.is_empty()
    }

    /// `found` holds one file for each of the [`student_files`](Self::student_files).
    pub(super) fn judge(
        &self,
        found: &[FoundFile],
        explains: bool,
    ) -> Result<Judgement, NoVerdict> {
        let mut found = found.iter();
        let mut next_file = || found.next().expect("every file was found").read();
        let sources = self.actions.iter().map(|file| match file {
            ActionFile::Grader(_, source) => Ok(source.clone()),
            ActionFile::Student(_) => next_file(),
        });
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let race = self.load(&sources, &self.race.options);
        let race = &race.map_err(|error| FileProblem::Unreadable(error.summary()))?;
        if self.frames().is_some() {
            return self.judge_frames(race, &next_file()?);
        }
        let is_race = self.race.options.mode == Mode::FreeRace && sources.len() > 1;
        let Finding { mut judgement, failed } =
            if is_race { self.judge_every_schedule(race)? } else { self.judge_only_game(race)? };
        if let Some(failed) = failed.filter(|_| explains) {
            self.explain(&mut judgement, &failed, race, &sources);
        }
        Ok(judgement)
    }

    fn judge_only_game(&self, race: &Race) -> Result<Finding, NoVerdict> {
        let failed = self.failure(&*race.play_one().map_err(NoVerdict::undecided)?);
        let judgement = match &failed {
            None => Judgement::passed("The game ends as the task asks."),
            Some(failed) => Judgement::failed(0.0, format!("The game {}.", failed.unmet)),
        };
        Ok(Finding { judgement, failed })
    }

    fn judge_frames(&self, race: &Race, printed: &Source) -> Result<Judgement, NoVerdict> {
        let verdict =
            race.replay().check_frames(printed, self.max_states).map_err(NoVerdict::undecided)?;
        let sentence = frame_verdict::sentence(&verdict, printed.name());
        Ok(match &verdict.finding {
            Ok(_) if verdict.shows_change => Judgement::passed(sentence),
            Ok(_) => Judgement {
                problems: vec![Problem::Doubtful("its frames all show the start".into())],
                ..Judgement::failed(0.0, "Your frames all show the start, so they show no game.")
            },
            Err(fault) => Judgement {
                boards: Some(frame_verdict::boards(fault)),
                ..Judgement::failed(0.0, sentence)
            },
        })
    }
}
