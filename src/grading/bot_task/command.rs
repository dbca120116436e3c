//! Telling which bot of a task is the student's, and which words of its command are the student's
//! files. Every other file that any command names is the grader's.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, slice};

use crate::bots::PlayerSpec;
use crate::grading::judgement::Problem;
use crate::scenario::Fields;
use crate::submissions::{HandIn, files_in_command, within_submission};
use crate::support::settings::same_name;
use crate::support::text::{InputError, ends_in, list};
use crate::tournament::TournamentSpec;

/// Files that are no program. Beside a program of the grader's, one of them may be the answer, or
/// else that program is a model answer.
const DATA_EXTENSIONS: [&str; 17] = [
    "bin", "cfg", "conf", "csv", "dat", "ini", "json", "log", "npy", "npz", "pkl", "pt", "toml",
    "txt", "xml", "yaml", "yml",
];

pub(super) struct StudentsBot {
    /// Its place among the players.
    pub(super) place: usize,
    pub(super) name: String,
    /// The first is the one around which its folder is unpacked.
    pub(super) files: Vec<PathBuf>,
    /// The files in its command that were guessed to be the grader's, for want of a key `files`.
    presumed_graders: Vec<PathBuf>,
    protocol: String,
    words: Vec<String>,
}

impl StudentsBot {
    /// The outside bot that a gate names. If gates name none or several, it is the first whose
    /// command has a student's file. `listed` is the value of the task's key `files`.
    pub(super) fn find(
        spec: &TournamentSpec,
        folder: &Path,
        listed: Option<Vec<PathBuf>>,
        fields: &Fields,
    ) -> Result<Option<Self>, InputError> {
        let is_students = |file: &PathBuf| match &listed {
            Some(listed) => listed.contains(file),
            None => !folder.join(file).is_file(),
        };
        let Some(mut bot) = Self::likeliest(spec, is_students)? else {
            if listed.is_some() {
                return Err(fields.error("files", "none of its players is an outside bot"));
            }
            return Ok(None);
        };
        if let Some(listed) = listed {
            bot.files = listed;
        } else if let Err(cause) = bot.guess_files(folder) {
            let hint = "list the student's files in the task, as in `files = [\"bot.py\"]`";
            return Err(fields.error("players", cause).with_hint(hint));
        }
        Ok(Some(bot))
    }

    fn likeliest(
        spec: &TournamentSpec,
        is_students: impl Fn(&PathBuf) -> bool,
    ) -> Result<Option<Self>, InputError> {
        let players = PlayerSpec::parse_all(&spec.players)?;
        let mut gates = spec.options.gates();
        let gated: Vec<String> = gates.players_mut().map(|(_, name)| name.clone()).collect();
        let bots = players.iter().enumerate().filter_map(|(place, it)| Self::new(place, it));
        Ok(bots.min_by_key(|bot| {
            let is_gated = gated.iter().any(|name| same_name(name, &bot.name));
            let has_students_file = bot.named_files().iter().any(&is_students);
            Reverse((is_gated, has_students_file))
        }))
    }

    fn new(place: usize, player: &PlayerSpec) -> Option<Self> {
        let (_, words) = player.program.as_ref()?;
        Some(Self {
            place,
            name: player.name().into(),
            files: Vec::new(),
            presumed_graders: Vec::new(),
            protocol: player.kind().split(':').next()?.into(),
            words: words.iter().map(|word| word.to_string_lossy().into()).collect(),
        })
    }

    /// The words of its command that look like a file within a submission.
    fn named_files(&self) -> Vec<PathBuf> {
        files_in_command(self.words.iter().map(String::as_str))
    }

    /// A command's only file is the student's. Of several, the student's are those that the grader
    /// does not have.
    fn guess_files(&mut self, folder: &Path) -> Result<(), String> {
        let named = self.named_files();
        if named.is_empty() {
            return Err(format!("the command of `{}` names no file of a student's", self.name));
        }
        let is_graders = |file: &PathBuf| named.len() > 1 && folder.join(file).is_file();
        (self.presumed_graders, self.files) = named.iter().cloned().partition(is_graders);
        let is_data = |file: &PathBuf| {
            DATA_EXTENSIONS.iter().any(|extension| ends_in(&file.to_string_lossy(), extension))
        };
        if !self.presumed_graders.is_empty() && self.files.iter().all(is_data) {
            let names = list(named.iter().map(|file| format!("`{}`", file.display())), "or");
            return Err(format!("the student's bot could be {names}"));
        }
        Ok(())
    }

    /// The player as it is written, with the student's files in `home`.
    pub(super) fn written_for(&self, home: &Path) -> String {
        let placed = self.words.iter().map(|word| match self.own_file(word) {
            Some(file) => home.join(file).display().to_string(),
            None => word.clone(),
        });
        format!("{}={}:{}", self.name, self.protocol, shell_words::join(placed))
    }

    fn own_file(&self, word: &str) -> Option<PathBuf> {
        within_submission(Path::new(word)).filter(|file| self.files.contains(file))
    }

    /// Whether `player` is this bot, or one of the players that a sweep makes of it.
    pub(super) fn plays_as(&self, player: &str) -> bool {
        player.strip_prefix(&self.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
    }

    /// Whether `account` says that it did not start, for a reason in the student's files. An
    /// interpreter that cannot be run at all is the grader's.
    pub(super) fn has_failed_to_start(&self, account: &str) -> bool {
        let Some(rest) = account.strip_prefix("bot `") else { return false };
        let Some((player, cause)) = rest.split_once("` cannot start: ") else { return false };
        let has_run = cause.starts_with("it ");
        self.plays_as(player) && (has_run || self.own_file(&self.words[0]).is_some())
    }

    /// Whether `cause` says that it is an engine which cannot play from one of the task's starts.
    pub(super) fn cannot_take_start(&self, cause: &str) -> bool {
        let Some((_, rest)) = cause.split_once("cannot be sent to `") else { return false };
        rest.split_once("`: ").is_some_and(|(player, _)| self.plays_as(player))
    }

    /// The grader's file may be a model answer, if the student has written one of its name.
    pub(super) fn doubt_about_files(&self, hand_in: &HandIn, folder: &Path) -> Option<Problem> {
        let is_rewritten = |name: &&PathBuf| {
            let Ok(found) = hand_in.find(slice::from_ref(name)) else { return false };
            found[0].bytes().ok() != fs::read(folder.join(name)).ok()
        };
        let name = self.presumed_graders.iter().find(is_rewritten)?.display();
        Some(Problem::Doubtful(format!(
            "your {name} was run in place of the student's; list the student's files as `files`"
        )))
    }
}
