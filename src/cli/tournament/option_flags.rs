//! The flags that are made from the table of a tournament's options.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::tournament::TournamentSpec;
use crate::tournament::options::{Arity, Declaration, OPTIONS, Options, Topic};

/// A flag for each option; for `merge`, only for the gates.
pub(in crate::cli) struct OptionFlags<const ONLY_GATES: bool>(pub(in crate::cli) TournamentSpec);

impl<const ONLY_GATES: bool> OptionFlags<ONLY_GATES> {
    fn options() -> impl Iterator<Item = &'static Declaration> {
        OPTIONS.iter().filter(|option| !ONLY_GATES || option.help.topic == Topic::Gates)
    }
}

impl<const ONLY_GATES: bool> clap::Args for OptionFlags<ONLY_GATES> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ONLY_GATES: bool> clap::FromArgMatches for OptionFlags<ONLY_GATES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(TournamentSpec::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in Self::options() {
            for text in matches.get_raw(option.name).into_iter().flatten() {
                self.0 = std::mem::take(&mut self.0).option(option.name, text.display());
            }
        }
        Ok(())
    }
}

fn flag(option: &'static Declaration) -> Arg {
    let heading = match option.help.topic {
        Topic::Running => None,
        Topic::Plan => Some("Plan"),
        Topic::Gates => Some("Gates (exit status 1 if one fails, 4 if one is undecided)"),
        Topic::Output => Some("Output"),
        Topic::LongRuns => Some("Long runs"),
    };
    let flag =
        Arg::new(option.name).long(option.name).help(option.help.text.trim()).help_heading(heading);
    let mut flag = flag.conflicts_with_all(option.conflicts_with);
    if let Some(needed) = option.requires {
        flag = flag.requires(needed);
    }
    let flag = match option.arity {
        Arity::Switch => return flag.action(ArgAction::SetTrue),
        Arity::SwitchOrOne => {
            flag.num_args(0..=1).require_equals(true).default_missing_value("true")
        }
        Arity::One => flag.action(ArgAction::Set),
        Arity::Many => flag.action(ArgAction::Append),
    };
    flag.value_name(option.help.value_name)
        .value_parser(move |text: &str| (option.add)(&mut Options::default(), text))
        .allow_negative_numbers(true)
        // `-5,0` is no number.
        .allow_hyphen_values(option.name == "sprt")
}
