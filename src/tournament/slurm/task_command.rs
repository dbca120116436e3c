//! The command that every task runs. A secret reaches the task through the environment that
//! `sbatch` passes on, so that the script does not hold it.

use std::path::Path;

use crate::bots::{PlayerSetting, is_variable};
use crate::tournament::map_starts::MapInput;
use crate::tournament::options::{Arity, Declaration, OPTIONS};
use crate::tournament::prepared::PreparedTournament;

/// Each task has a folder and a shard of its own, and its script gives these.
const OPTIONS_OF_A_TASK: [&str; 3] = ["force", "resume", "shard"];

/// A program with every argument that makes the plan, a drawn seed included.
pub(super) struct TaskCommand {
    words: Vec<Word>,
}

struct Word {
    text: String,
    /// What follows the text, and must not be written down.
    secret: Option<String>,
}

impl TaskCommand {
    pub(super) fn new(program: &Path, run: &PreparedTournament) -> Self {
        let spec = &run.spec;
        let mut texts = vec![
            program.display().to_string(),
            "tournament".into(),
            run.game.facts().word().into(),
        ];
        texts.extend(spec.players.iter().cloned());
        match &spec.map {
            Some(MapInput::File(path)) => texts.push(format!("--map={}", path.display())),
            // A built-in sample, which every task has too.
            Some(MapInput::Text(sample)) => texts.push(format!("--map={}", sample.name())),
            None => {}
        }
        let mut words: Vec<Word> = texts.into_iter().map(Word::plain).collect();
        for option in OPTIONS.iter().filter(|option| !OPTIONS_OF_A_TASK.contains(&option.name)) {
            for value in (option.values)(&spec.options) {
                words.push(Word::of_flag(option, &value));
            }
        }
        Self { words }
    }

    /// The name and the value of a variable for each secret.
    pub(super) fn variables(&self) -> impl Iterator<Item = (String, &str)> {
        let secrets = self.words.iter().map(|word| word.secret.as_deref()).enumerate();
        secrets.filter_map(|(place, secret)| Some((variable_name(place), secret?)))
    }

    /// The words for a shell, which stops if one of the [`variables`](Self::variables) has not come.
    pub(super) fn script(&self) -> String {
        let mut spelt = Vec::new();
        for (place, word) in self.words.iter().enumerate() {
            let text = shell_words::quote(&word.text);
            spelt.push(match word.secret {
                Some(_) => format!("{text}\"${{{}?sbatch must export it}}\"", variable_name(place)),
                None => text.into_owned(),
            });
        }
        spelt.join(" ")
    }
}

impl Word {
    fn plain(text: String) -> Self {
        Self { text, secret: None }
    }

    fn of_flag(option: &Declaration, value: &str) -> Self {
        let name = option.name;
        if option.arity == Arity::Switch {
            return Self::plain(format!("--{name}"));
        }
        if ["with", "each"].contains(&name)
            && let Ok(PlayerSetting { setting, .. }) = value.parse()
            && is_variable(&setting.key)
            && let Some(shown) = value.strip_suffix(&setting.value)
        {
            return Self { text: format!("--{name}={shown}"), secret: Some(setting.value) };
        }
        Self::plain(format!("--{name}={value}"))
    }
}

fn variable_name(place: usize) -> String {
    format!("REPLAY_SECRET_{place}")
}
