//! How the value of an option is read from text and written back.

use std::fmt::Display;
use std::str::FromStr;

use crate::bots::affinity::CoreList;
use crate::bots::{Assignment, PlayerSetting};
use crate::game::player::NoteKind;
use crate::record::plan::{BookOrder, MinRate, PlayerElo, Shard};
use crate::statistics::{Hypotheses, SprtModel};
use crate::submissions::Layout;
use crate::support::seed::Seed;
use crate::support::settings::Settings;
use crate::support::text::InputError;
use crate::tournament::sweep::Sweep;

/// How many values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    Switch,
    /// A switch that may have a value, after `=`.
    SwitchOrOne,
    One,
    Many,
}

/// What holds the values of one option.
pub(super) trait OptionField {
    const ARITY: Arity;

    fn add(&mut self, text: &str) -> Result<(), InputError>;

    fn values(&self) -> Vec<String>;
}

impl OptionField for bool {
    const ARITY: Arity = Arity::Switch;

    fn add(&mut self, text: &str) -> Result<(), InputError> {
        *self = text.parse().map_err(|_| InputError::new("expected `true` or `false`"))?;
        Ok(())
    }

    fn values(&self) -> Vec<String> {
        if *self { vec![self.to_string()] } else { Vec::new() }
    }
}

impl<T: OptionValue> OptionField for Option<T> {
    const ARITY: Arity = Arity::One;

    fn add(&mut self, text: &str) -> Result<(), InputError> {
        *self = Some(T::read(text)?);
        Ok(())
    }

    fn values(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

impl OptionField for Option<NoteKind> {
    const ARITY: Arity = Arity::SwitchOrOne;

    fn add(&mut self, text: &str) -> Result<(), InputError> {
        let plain = Some(NoteKind::Plain);
        let kinds =
            [("true", plain), ("plain", plain), ("timed", Some(NoteKind::Timed)), ("false", None)];
        *self = Settings::new().with("notes", text).choice("notes", &kinds)?.flatten();
        Ok(())
    }

    fn values(&self) -> Vec<String> {
        self.iter().map(NoteKind::to_string).collect()
    }
}

impl OptionField for Option<CoreList> {
    const ARITY: Arity = Arity::SwitchOrOne;

    fn add(&mut self, text: &str) -> Result<(), InputError> {
        *self = if text == "false" { None } else { Some(text.parse()?) };
        Ok(())
    }

    fn values(&self) -> Vec<String> {
        self.iter().map(CoreList::to_string).collect()
    }
}

impl<T: OptionValue> OptionField for Vec<T> {
    const ARITY: Arity = Arity::Many;

    fn add(&mut self, text: &str) -> Result<(), InputError> {
        self.push(T::read(text)?);
        Ok(())
    }

    fn values(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

/// A value whose text reads back as itself.
trait OptionValue: FromStr<Err: Display> + Display {
    fn read(text: &str) -> Result<Self, InputError> {
        text.trim()
            .parse()
            .map_err(|error: Self::Err| InputError::new(error.to_string().replace("\nhint:", ";")))
    }
}

impl OptionValue for u64 {
    fn read(text: &str) -> Result<Self, InputError> {
        let expected = format!("expected a whole number from 0 to {}, not `{text}`", Self::MAX);
        text.trim().parse().map_err(|_| InputError::new(expected))
    }
}

impl OptionValue for Assignment {}
impl OptionValue for BookOrder {}
impl OptionValue for Hypotheses {}
impl OptionValue for Layout {}
impl OptionValue for MinRate {}
impl OptionValue for PlayerElo {}
impl OptionValue for PlayerSetting {}
impl OptionValue for Seed {}
impl OptionValue for Shard {}
impl OptionValue for SprtModel {}
impl OptionValue for String {}
impl OptionValue for Sweep {}
