//! The options that an engine lists, and the values that it can be sent.

use crate::support::settings::same_name;
use crate::support::text::{did_you_mean, list};

/// The words that begin a part of an `option` line.
const KEYWORDS: [&str; 5] = ["type", "default", "min", "max", "var"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct ListedOption {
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
        let (name, rest) = rest.split_at(rest.iter().position(|&word| word == "type")?);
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
        let one_of = |choices: &[String]| {
            let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            found.cloned().ok_or_else(|| list(choices, "or"))
        };
        match self.values {
            Values::Check => one_of(&["true".into(), "false".into()]),
            Values::Combo(ref choices) if !choices.is_empty() => one_of(choices),
            Values::Spin { least, most } => {
                let allowed = least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX);
                let range = least.zip(most).map(|(least, most)| format!(" from {least} to {most}"));
                let is_allowed = value.parse().is_ok_and(|number| allowed.contains(&number));
                is_allowed
                    .then(|| value.into())
                    .ok_or(format!("a whole number{}", range.unwrap_or_default()))
            }
            _ => Ok(value.into()),
        }
    }
}

/// The command that sets an option, and what follows the engine's name in a complaint if it is
/// likely to be ignored.
pub(super) fn set_command(
    name: &str,
    value: &str,
    listed: &[ListedOption],
) -> (String, Option<String>) {
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let (name, value, complaint) = match listed.iter().find(|own| own.is_called(&words)) {
        Some(own) => match own.spelt(value) {
            Ok(spelt) => (own.name.as_str(), spelt, None),
            Err(expected) => {
                let complaint = format!("does not take `{name}={value}`: it expects {expected}");
                (own.name.as_str(), value.into(), Some(complaint))
            }
        },
        None => {
            let likely = did_you_mean(name, listed.iter().map(|own| own.name.as_str()));
            let hint =
                likely.map(|likely| format!("; did you mean `{likely}`?")).unwrap_or_default();
            (name, value.into(), Some(format!("has no option `{name}`{hint}")))
        }
    };
    match value.as_str() {
        "" => (format!("setoption name {name}\n"), complaint),
        _ => (format!("setoption name {name} value {value}\n"), complaint),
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
            let (command, complaint) = set_command(name, value, &listed);
            assert_eq!(command, format!("setoption name {sent}\n"));
            assert_eq!(complaint.is_some(), !expected.is_empty(), "{name}={value}");
            assert!(complaint.unwrap_or_default().ends_with(expected), "{name}={value}");
        }
    }
}
