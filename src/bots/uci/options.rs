//! The options that an engine lists, and the values that it can be sent.

use crate::support::settings::same_name;
use crate::support::text::{did_you_mean, list};

/// The words that begin a part of an `option` line.
const KEYWORDS: [&str; 5] = ["type", "default", "min", "max", "var"];

#[derive(Debug, PartialEq, Eq)]
pub(in crate::bots) struct ListedOption {
    name: String,
    values: Values,
}

#[derive(Debug, PartialEq, Eq)]
enum Values {
    Check,
    Spin { least: Option<i64>, most: Option<i64> },
    Combo(Vec<String>),
    Any,
}

impl ListedOption {
    pub(super) fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let rest = words.strip_prefix(&["option", "name"])?;
        let name_length = rest.iter().position(|&word| word == "type")?;
        let (name, rest) = rest.split_at(name_length);
        // What follows each `key`, up to the next keyword.
        let parts = |key: &'static str| {
            let all = rest.chunk_by(|_, next| !KEYWORDS.contains(next));
            all.filter(move |part| part[0] == key).map(|part| part[1..].join(" "))
        };
        let bound = |key| parts(key).next()?.parse().ok();
        let values = match parts("type").next()?.as_str() {
            "check" => Values::Check,
            "spin" => Values::Spin { least: bound("min"), most: bound("max") },
            "combo" => Values::Combo(parts("var").collect()),
            _ => Values::Any,
        };
        Some(Self { name: name.join(" "), values })
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    /// `value` as the engine spells it, or else what the engine expects.
    fn spelt(&self, value: &str) -> Result<String, String> {
        match &self.values {
            Values::Check => one_of(&["true".into(), "false".into()], value),
            Values::Combo(choices) if !choices.is_empty() => one_of(choices, value),
            Values::Spin { least, most } => number_within(*least, *most, value),
            _ => Ok(value.into()),
        }
    }
}

fn one_of(choices: &[String], value: &str) -> Result<String, String> {
    let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
    found.cloned().ok_or_else(|| list(choices, "or"))
}

fn number_within(least: Option<i64>, most: Option<i64>, value: &str) -> Result<String, String> {
    let allowed = least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX);
    if value.parse().is_ok_and(|number| allowed.contains(&number)) {
        return Ok(value.into());
    }
    match (least, most) {
        (Some(least), Some(most)) => Err(format!("a whole number from {least} to {most}")),
        _ => Err("a whole number".into()),
    }
}

/// The setting of one option.
pub(super) struct SetOption {
    pub(super) command: String,
    /// Why the engine is likely to ignore it, as a phrase that follows the engine's name.
    pub(super) complaint: Option<String>,
}

impl SetOption {
    /// The name and the value are spelt as the engine has `listed` them, if it has.
    pub(super) fn new(name: &str, value: &str, listed: &[ListedOption]) -> Self {
        let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(option) = listed.iter().find(|option| option.is_called(&words)) else {
            return Self { command: command(name, value), complaint: Some(unlisted(name, listed)) };
        };
        match option.spelt(value) {
            Ok(spelt) => Self { command: command(&option.name, &spelt), complaint: None },
            Err(expected) => Self {
                command: command(&option.name, value),
                complaint: Some(format!("does not take `{name}={value}`: it expects {expected}")),
            },
        }
    }
}

fn command(name: &str, value: &str) -> String {
    match value {
        "" => format!("setoption name {name}\n"),
        _ => format!("setoption name {name} value {value}\n"),
    }
}

fn unlisted(name: &str, listed: &[ListedOption]) -> String {
    match did_you_mean(name, listed.iter().map(|option| option.name.as_str())) {
        Some(likely) => format!("has no option `{name}`; did you mean `{likely}`?"),
        None => format!("has no option `{name}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_spelt_as_the_engine_lists_it_or_else_complained_of() {
        let lines = "option name UCI_LimitStrength type check default false\n\
                     option\tname  Skill   Level type spin default 20 min 0\tmax 20\n\
                     option name Style type combo default Very Solid var Very Solid var Risky";
        let listed: Vec<_> = lines.lines().filter_map(ListedOption::read).collect();
        let cases = [
            ("uci-limitstrength", "True", "UCI_LimitStrength value true", ""),
            ("UCI_LimitStrength", "yes", "UCI_LimitStrength value yes", "true or false"),
            ("Skill Level", "20", "Skill Level value 20", ""),
            ("Skill Level", "-1", "Skill Level value -1", "from 0 to 20"),
            ("Style", "very solid", "Style value Very Solid", ""),
            ("Style", "Wild", "Style value Wild", "Very Solid or Risky"),
        ];
        for (name, value, sent, expected) in cases {
            let SetOption { command, complaint } = SetOption::new(name, value, &listed);
            assert_eq!(command, format!("setoption name {sent}\n"));
            assert_eq!(complaint.is_some(), !expected.is_empty(), "{name}={value}");
            assert!(complaint.unwrap_or_default().ends_with(expected), "{name}={value}");
        }
    }
}
