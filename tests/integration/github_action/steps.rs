//! The steps of an action or a job, from YAML that has each value on one line.

use std::collections::BTreeMap;

/// Its keys, where one under `with` or `env` is spelt like `with.path`.
#[derive(Default)]
pub struct Step {
    values: BTreeMap<String, String>,
}

impl Step {
    /// Empty if the key is missing.
    pub fn get(&self, key: &str) -> &str {
        self.values.get(key).map_or("", String::as_str)
    }

    pub fn environment(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values
            .iter()
            .filter_map(|(key, value)| Some((key.strip_prefix("env.")?, value.as_str())))
    }
}

/// The first list of `steps` in `yaml`.
pub fn steps_of(yaml: &str) -> Vec<Step> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let has_content = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let mut lines = yaml.lines().filter(has_content);
    let list_indent = indent(lines.find(|line| line.trim() == "steps:").unwrap());
    let key_indent = list_indent + "  - ".len();
    let mut steps: Vec<Step> = Vec::new();
    let mut section = "";
    for line in lines.take_while(|line| indent(line) > list_indent) {
        if indent(line) < key_indent {
            steps.push(Step::default());
        }
        let (key, value) = line[key_indent..].trim().split_once(':').unwrap();
        let key = if indent(line) > key_indent {
            format!("{section}.{key}")
        } else {
            section = key;
            key.to_owned()
        };
        steps.last_mut().unwrap().values.insert(key, unquoted(value.trim()).into());
    }
    steps
}

fn unquoted(value: &str) -> &str {
    value.strip_prefix('\'').and_then(|value| value.strip_suffix('\'')).unwrap_or(value)
}
