//! The words of a task's command. A secret reaches the task through the environment that `sbatch`
//! passes on, so that the script does not hold it.

/// One word of the command.
#[derive(Clone, Debug)]
pub(crate) struct TaskWord {
    pub(crate) text: String,
    /// What follows the text, and must not be written down.
    pub(crate) secret: Option<String>,
}

impl From<String> for TaskWord {
    fn from(text: String) -> Self {
        Self { text, secret: None }
    }
}

fn variable_name(place: usize) -> String {
    format!("REPLAY_SECRET_{place}")
}

/// The name and the value of a variable for each secret.
pub(super) fn variables(words: &[TaskWord]) -> impl Iterator<Item = (String, &str)> {
    let secrets = words.iter().map(|word| word.secret.as_deref()).enumerate();
    secrets.filter_map(|(place, secret)| Some((variable_name(place), secret?)))
}

/// The words for a shell, which stops if one of the [`variables`] has not come.
pub(super) fn script(words: &[TaskWord]) -> String {
    let spelt = |(place, word): (usize, &TaskWord)| {
        let text = shell_words::quote(&word.text);
        match word.secret {
            Some(_) => format!("{text}\"${{{}?sbatch must export it}}\"", variable_name(place)),
            None => text.into_owned(),
        }
    };
    words.iter().enumerate().map(spelt).collect::<Vec<_>>().join(" ")
}
