//! The flags that are made from the table of a tournament's options.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::tournament::TournamentSpec;
use crate::tournament::options::{Arity, Declaration, OPTIONS, Options, Topic};

/// Which of the options a command has.
pub(in crate::cli) trait Scope {
    fn includes(option: &Declaration) -> bool;
}

pub(in crate::cli) struct AllOptions;

impl Scope for AllOptions {
    fn includes(_: &Declaration) -> bool {
        true
    }
}

/// A flag for each option in its scope.
pub(in crate::cli) struct OptionFlags<S>(pub(in crate::cli) TournamentSpec, PhantomData<S>);

impl<S: Scope> OptionFlags<S> {
    fn options() -> impl Iterator<Item = &'static Declaration> {
        OPTIONS.iter().filter(|option| S::includes(option))
    }
}

impl<S: Scope> clap::Args for OptionFlags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Scope> clap::FromArgMatches for OptionFlags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(TournamentSpec::default(), PhantomData);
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
