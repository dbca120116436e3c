//! Telling which bot of a task is the student's, and which words of its command are the student's
//! files. Every other file that any command names is the grader's.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use crate::bots::PlayerSpec;
use crate::grading::mark::Problem;
use crate::grading::task::within_submission;
use crate::scenario::fields::Fields;
use crate::submissions::HandIn;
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
    /// Among the players.
    pub(super) place: usize,
    pub(super) name: String,
    /// The first is the one around which its folder is unpacked.
    pub(super) files: Vec<PathBuf>,
    /// Those of the grader's files in its command that were taken for such without a key `files`.
    presumed_graders: Vec<PathBuf>,
    protocol: String,
    words: Vec<String>,
}

impl StudentsBot {
    /// The outside bot that a gate names. If none or several are, it is the first that names a
    /// file which only a student can have.
    pub(super) fn find(
        spec: &TournamentSpec,
        folder: &Path,
        listed: Option<Vec<PathBuf>>,
        fields: &Fields,
    ) -> Result<Option<Self>, InputError> {
        let players = PlayerSpec::parse_all(&spec.players)?;
        let mut gates = spec.options.gates();
        let gated: Vec<String> = gates.players_mut().map(|(_, name)| name.clone()).collect();
        let is_students = |file: &PathBuf| match &listed {
            Some(listed) => listed.contains(file),
            None => !folder.join(file).is_file(),
        };
        let bots = players.iter().enumerate().filter_map(|(place, it)| Self::new(place, it));
        let likeliest = bots.min_by_key(|bot| {
            let is_gated = gated.iter().any(|name| same_name(name, &bot.name));
            (!is_gated, !bot.named_files().iter().any(is_students))
        });
        let Some(mut bot) = likeliest else {
            return match listed {
                Some(_) => Err(fields.error("files", "none of its players is an outside bot")),
                None => Ok(None),
            };
        };
        match listed {
            Some(listed) => bot.files = listed,
            None => bot.guess_files(folder).map_err(|cause| {
                let hint = "list the student's files in the task, as in `files = [\"bot.py\"]`";
                fields.error("players", cause).with_hint(hint)
            })?,
        }
        Ok(Some(bot))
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
        let looks_like_file = |word: &&String| {
            let extension = Path::new(word).extension().unwrap_or_default().to_string_lossy();
            !word.starts_with('-')
                && !word.contains(['=', ' '])
                && (extension.starts_with(char::is_alphabetic) || word.contains('/'))
        };
        let words = self.words.iter().filter(looks_like_file);
        words.filter_map(|word| within_submission(Path::new(word))).collect()
    }

    /// A command's only file is the student's. Of several, those are that the grader lacks.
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

    /// A sweep makes several players of it.
    pub(super) fn plays_as(&self, player: &str) -> bool {
        player.strip_prefix(&self.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
    }

    /// Whether `account` says that it did not start, for a reason in the student's files. An
    /// interpreter that cannot be run at all is the grader's.
    pub(super) fn has_failed_to_start(&self, account: &str) -> bool {
        let parts = account.strip_prefix("bot `").and_then(|it| it.split_once("` cannot start: "));
        let Some((player, cause)) = parts else { return false };
        let has_run = cause.starts_with("it ");
        self.plays_as(player) && (has_run || self.own_file(&self.words[0]).is_some())
    }

    /// Whether `cause` says that it is an engine which cannot play from one of the task's starts.
    pub(super) fn cannot_take_start(&self, cause: &str) -> bool {
        let player = cause.split_once("cannot be sent to `").and_then(|it| it.1.split_once("`: "));
        player.is_some_and(|(player, _)| self.plays_as(player))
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
