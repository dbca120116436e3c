//! Removing the JUnit file of an earlier run, so that CI cannot show its verdict for a run that has
//! none. That must work for a command line with a usage error too.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};

use super::Junit;
use crate::support::write_guard::{FileKind, OutputFile, is_same_file, resolved};

/// What clap calls the field of [`Junit`].
const JUNIT_ID: &str = "junit";

/// Where a command line may find the verdict of an earlier run.
#[derive(Default)]
pub(in crate::cli) struct EarlierVerdicts {
    targets: Vec<PathBuf>,
    /// The values of all other arguments, any of which may name a file that the command reads.
    others: Vec<PathBuf>,
}

impl EarlierVerdicts {
    pub(super) fn in_file(target: PathBuf) -> Self {
        Self { targets: vec![target], others: Vec::new() }
    }

    /// For a command line that `definition` has parsed into `matches`.
    pub(in crate::cli) fn of_matches(definition: &Command, matches: &ArgMatches) -> Self {
        let mut found = Self::default();
        found.add(definition, matches);
        found
    }

    /// For the `words` of a command line that `definition` has refused.
    ///
    /// Clap's partial parse ends at the first mistake, and `--junit` or an input may come after it.
    /// So every value is let through, and each argument that clap does not know is left out.
    pub(in crate::cli) fn of_refused(definition: Command, mut words: Vec<OsString>) -> Self {
        let lenient = lenient(definition);
        while let Err(error) = lenient.clone().try_get_matches_from(&words)
            && let Some(place) = place_of_unknown_argument(&error, &words)
        {
            words.remove(place);
        }
        match lenient.clone().ignore_errors(true).try_get_matches_from(words) {
            Ok(matches) => Self::of_matches(&lenient, &matches),
            Err(_) => Self::default(),
        }
    }

    fn add(&mut self, definition: &Command, matches: &ArgMatches) {
        for id in definition.get_arguments().map(|argument| argument.get_id().as_str()) {
            let Ok(Some(values)) = matches.try_get_raw(id) else { continue };
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let paths = if id == JUNIT_ID { &mut self.targets } else { &mut self.others };
                paths.extend(values.map(PathBuf::from));
            }
        }
        if let Some((name, matches)) = matches.subcommand()
            && let Some(definition) = definition.find_subcommand(name)
        {
            self.add(definition, matches);
        }
    }

    /// Only JUnit XML of this program's is removed, and only if no other argument names it.
    pub(in crate::cli) fn remove(&self) {
        for target in &self.targets {
            let is_input = || self.others.iter().any(|other| is_same_file(other, target));
            if FileKind::JUNIT.is_stored_at(target) && !is_input() {
                // A file that can be neither removed nor emptied could not be written either.
                let _ =
                    fs::remove_file(resolved(target)).or_else(|_| OutputFile::write(target, ""));
            }
        }
    }
}

/// `definition` without checks of values and without help. It takes `--junit` anywhere, since the
/// mistake may be in the command's name.
fn lenient(definition: Command) -> Command {
    Junit::augment_args(definition)
        .mut_arg(JUNIT_ID, |junit| junit.global(true))
        .mut_args(taking_any_value)
        .mut_subcommands(|command| command.mut_args(taking_any_value))
        .disable_help_flag(true)
        .disable_version_flag(true)
}

fn taking_any_value(argument: Arg) -> Arg {
    let argument = argument.value_parser(value_parser!(OsString));
    if argument.is_positional() {
        return argument;
    }
    argument.action(ArgAction::Append).num_args(0..=1).allow_hyphen_values(false)
}

/// The error names `--flag=value` without its value, and `-abc` by its first letter.
fn place_of_unknown_argument(error: &clap::Error, words: &[OsString]) -> Option<usize> {
    if error.kind() != ErrorKind::UnknownArgument {
        return None;
    }
    let unknown = error.get(ContextKind::InvalidArg)?.to_string();
    let is_short = unknown.starts_with('-') && !unknown.starts_with("--");
    words.iter().position(|word| match word.to_string_lossy().strip_prefix(&unknown) {
        Some(rest) => is_short || rest.is_empty() || rest.starts_with('='),
        None => false,
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    /// Whether a file of ours at `J` is gone after a `line` that is refused.
    fn is_removed(line: &str) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("j.xml");
        fs::write(&file, crate::report::junit::xml(&[])).unwrap();
        let typed = format!("replay {line}");
        let spell = |word: &str| word.replace('J', &file.to_string_lossy()).into();
        let words: Vec<OsString> = typed.split(' ').map(spell).collect();
        assert!(Cli::command().try_get_matches_from(&words).is_err(), "{line}");
        EarlierVerdicts::of_refused(Cli::command(), words).remove();
        !file.exists()
    }

    #[test]
    fn no_mistake_before_the_flag_hides_an_earlier_verdict() {
        for mistake in [
            "--games x",
            "--games",
            "--games 2 --games 4",
            "--no-such-flag",
            "--ju=1 --other value",
            "-xyz",
            "--force=yes",
            "--sprt",
            "--sprt -5,0 --jobs 0",
            "--bad --help",
            "--junit other.xml",
        ] {
            assert!(is_removed(&format!("tournament {mistake} --junit J")), "{mistake}");
            assert!(is_removed(&format!("tournament {mistake} --junit=J")), "{mistake}");
        }
        for line in
            ["run --junit J", "tornament --junit J", "--junit J run s.toml", "man x --junit J"]
        {
            assert!(is_removed(line), "{line}");
        }
    }

    #[test]
    fn no_mistake_lets_an_input_be_taken_for_an_earlier_verdict() {
        for line in [
            "run --junit J --no-such-flag J",
            "run --junit J --format x J",
            "run --junit J --bad -- J",
            "run --bad -- --junit J",
            "tournament --junit J --games x --map=J",
            "tournament --junit J --map J --map other.epd",
        ] {
            assert!(!is_removed(line), "{line}");
        }
    }
}
