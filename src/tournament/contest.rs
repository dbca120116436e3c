//! The entries of a contest: other people's bots, each unpacked into a folder of its own.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::observer::Observer;
use super::spec::TournamentSpec;
use crate::bots::{PlayerFactory, PlayerSpec, check_sandbox, check_unreadable};
use crate::game::GameFacts;
use crate::matches::PlayerError;
use crate::record::plan::{Disqualified, Plan};
use crate::submissions::{
    Class, Clues, HandIn, Layout, Student, UnpackError, files_in_command, within_submission,
};
use crate::support::parallel;
use crate::support::scratch::ScratchFolder;
use crate::support::settings::Settings;
use crate::support::text::{InputError, plural, printable};

/// A tournament without `--entries` has an empty one.
#[derive(Default)]
pub(super) struct Contest {
    homes: Vec<ScratchFolder>,
    pub(super) disqualified: Vec<Disqualified>,
}

/// What `--entry` says of every entry.
struct EntryCommand {
    spec: PlayerSpec,
    /// Those of its files that each entry must have. The others are the organiser's.
    files: Vec<PathBuf>,
    is_confined: bool,
    /// Whether the game starts the bots, in a working folder that is not ours to choose.
    is_started_by_game: bool,
}

impl Contest {
    /// Adds a player to `specs` for each submission that has its files.
    pub(super) fn open(
        tournament: &TournamentSpec,
        game: &GameFacts,
        specs: &mut Vec<PlayerSpec>,
    ) -> Result<Self, InputError> {
        let options = &tournament.options;
        let mut contest = Self::default();
        let (Some(download), Some(written)) = (&options.entries, &options.entry) else {
            return Ok(contest);
        };
        let folder = tournament.bot_folder.clone().unwrap_or_default();
        let download = folder.join(download);
        let command = EntryCommand::new(written, &folder, game, !options.no_sandbox)?;
        if command.is_confined {
            let private = [download.as_path()].into_iter().chain(tournament.out.as_deref());
            check_unreadable(&Vec::from_iter(private), [])?;
        }
        let class = read_class(&download, &command.files, options.layout)?;
        for stray in &class.strays {
            log::warn!("{} belongs to no entry", printable(stray));
        }
        let named = specs.len();
        specs.extend(class.students.iter().map(|it| command.spec.clone().named(player_name(it))));
        PlayerSpec::number_namesakes(specs);
        for (student, spec) in class.students.iter().zip(specs.split_off(named)) {
            let home = ScratchFolder::new().map_err(no_scratch)?;
            match home.fill(|folder| command.unpack(student, folder)) {
                Ok(()) => specs.push(command.placed_in(home.path(), spec, &folder)),
                Err(UnpackError::Student(problem)) => {
                    let name = spec.name().into();
                    contest.disqualified.push(Disqualified { name, cause: problem.to_string() });
                }
                Err(UnpackError::Machine(error)) => return Err(no_scratch(error)),
            }
            contest.homes.push(home);
        }
        Ok(contest)
    }

    /// The entries among `players` that cannot start, or that could not when the `stored` run began.
    pub(super) fn failed_starts(
        &self,
        players: &[PlayerFactory],
        stored: Option<&Plan>,
        jobs: Option<NonZeroUsize>,
        observer: &dyn Observer,
    ) -> Result<Vec<Disqualified>, InputError> {
        if self.homes.is_empty() {
            return Ok(Vec::new());
        }
        let entries = players.iter().filter(|player| player.is_entry());
        if let Some(stored) = stored {
            let as_stored = |entry: &PlayerFactory| {
                stored.disqualified.iter().find(|it| it.name == entry.name()).cloned()
            };
            return Ok(entries.filter_map(as_stored).collect());
        }
        let jobs = jobs.unwrap_or_else(parallel::cores);
        let cancel = observer.cancel_token();
        let start = |(): &mut (), entry| (entry, PlayerFactory::start(entry, &cancel));
        let mut failures = Vec::new();
        let keep = |(entry, started): (&PlayerFactory, _)| {
            match started {
                Ok(()) => {}
                Err(PlayerError::CannotStart(incident)) => {
                    let cause =
                        format!("it cannot start: {}", self.without_homes(&incident.cause()));
                    failures.push(Disqualified { name: entry.name().into(), cause });
                }
                Err(error) => return ControlFlow::Break(error),
            }
            ControlFlow::Continue(())
        };
        match parallel::ordered(jobs, entries, || (), start, keep).map_err(InputError::new)? {
            // The first game finds a cancellation too, and ends the run in the ordinary way.
            ControlFlow::Continue(()) | ControlFlow::Break(PlayerError::Cancelled) => Ok(failures),
            ControlFlow::Break(error) => Err(InputError::new(error)),
        }
    }

    /// `text` without the entries' folders, which differ from run to run.
    fn without_homes(&self, text: &str) -> String {
        let homes = self.homes.iter().map(|home| home.path().join("").display().to_string());
        homes.fold(text.into(), |text, home| text.replace(&home, ""))
    }

    /// Adds to an `error` about too few players why the entries are missing.
    pub(super) fn explain(&self, error: InputError) -> InputError {
        let Some(Disqualified { name, cause }) = self.disqualified.first() else { return error };
        let count = plural(self.disqualified.len(), "submission");
        error.with_hint(format!("{count} could not take part, such as `{name}`: {cause}"))
    }
}

impl EntryCommand {
    /// The organiser's own files are looked for in `folder`.
    fn new(
        written: &str,
        folder: &Path,
        game: &GameFacts,
        is_confined: bool,
    ) -> Result<Self, InputError> {
        let spec: PlayerSpec =
            written.parse().map_err(|error: InputError| error.within("--entry"))?;
        let words = spec.program.iter().flat_map(|(_, words)| words);
        let mut files = files_in_command(words.filter_map(|word| word.to_str()));
        // A command's only file is the entry's, even if the organiser has a model of that name.
        if files.len() > 1 {
            files.retain(|file| !folder.join(file).is_file());
        }
        if files.is_empty() {
            let error = InputError::new("--entry names no file that is each entry's own");
            return Err(error.with_hint("write it as in `--entry 'cmd:python3 bot.py'`"));
        }
        let hint = "--no-sandbox runs the entries with your own rights";
        if is_confined && game.starts_its_bots() {
            let cause = "entries cannot be confined, since this game starts the bots itself";
            return Err(InputError::new(cause).with_hint(hint));
        }
        if is_confined {
            check_sandbox().map_err(|error| error.with_hint(hint))?;
        }
        Ok(Self { spec, files, is_confined, is_started_by_game: game.starts_its_bots() })
    }

    fn unpack(&self, student: &Student, folder: &Path) -> Result<(), UnpackError> {
        let wanted: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        let hand_in = HandIn::open(student, &wanted);
        let found = hand_in.find(&self.files).map_err(UnpackError::Student)?;
        hand_in.unpack(&found, folder)
    }

    /// `spec` with its own files in `home`, and the organiser's in `folder`.
    fn placed_in(&self, home: &Path, mut spec: PlayerSpec, folder: &Path) -> PlayerSpec {
        for word in spec.program.iter_mut().flat_map(|(_, words)| words) {
            *word = self.placed_word(word, home, folder);
        }
        spec.role.is_entry = true;
        if !self.is_started_by_game {
            // Its own files are only for reading, so that no game can change how the next is played.
            spec.local_settings = Settings::new()
                .with("dir", home.display())
                .with("sandbox", self.is_confined)
                // An option that one engine lacks must not stop the run for everybody.
                .with("unchecked-options", true);
        }
        spec
    }

    fn placed_word(&self, word: &OsString, home: &Path, folder: &Path) -> OsString {
        let own = within_submission(Path::new(word)).filter(|file| self.files.contains(file));
        if let Some(file) = own {
            return home.join(file).into();
        }
        // An entry's file of the same name must not replace the organiser's.
        match std::path::absolute(folder.join(word)) {
            Ok(file) if file.is_file() => file.into(),
            _ => word.clone(),
        }
    }
}

fn read_class(
    download: &Path,
    files: &[PathBuf],
    layout: Option<Layout>,
) -> Result<Class, InputError> {
    let clues = Clues {
        wanted: &Vec::from_iter(files.iter().map(PathBuf::as_path)),
        layout,
        canvas_ids: &BTreeSet::new(),
    };
    Class::read(download, clues)
}

/// A `;` stands between the players of a table.
fn player_name(student: &Student) -> String {
    let name = printable(student.name.trim()).replace(';', ",");
    if name.is_empty() { student.id.clone().unwrap_or("entry".into()) } else { name }
}

fn no_scratch(error: std::io::Error) -> InputError {
    InputError::new(format!("cannot unpack an entry into a scratch folder: {error}"))
}
