//! As much of GitHub Actions as our action and our recipe use, as its documentation describes it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::steps::{Step, steps_of};
use crate::support::{Run, Sandbox};

/// What outlives a job: a repository's caches, and the uploads of its latest run.
pub struct GitHub {
    pub files: Sandbox,
    /// The oldest first.
    caches: Vec<Cache>,
    run_id: u32,
}

struct Cache {
    key: String,
    /// A cache is found only under the path from which it was saved.
    path: String,
    copy: PathBuf,
}

/// A fresh runner, with the repository checked out in `work`.
pub struct Job<'a> {
    github: &'a mut GitHub,
    pub environment: BTreeMap<String, String>,
    /// The values of expressions, such as `inputs.scenario`.
    pub context: BTreeMap<String, String>,
}

impl GitHub {
    pub fn new() -> Self {
        Self { files: Sandbox::new(), caches: Vec::new(), run_id: 0 }
    }

    /// The first job of a new run.
    pub fn next_run(&mut self) -> Job<'_> {
        self.run_id += 1;
        empty(&self.files.path("uploads"));
        self.next_job()
    }

    pub fn next_job(&mut self) -> Job<'_> {
        empty(&self.files.path("temp"));
        empty(&self.files.path("work"));
        copy(&self.files.path("repository"), &self.files.path("work"), true);
        self.files.write("summary", "");
        let path = |name| self.files.path(name).display().to_string();
        let environment = [
            ("PATH", format!("{}:{}", path("tools"), std::env::var("PATH").unwrap())),
            ("RUNNER_TEMP", path("temp")),
            ("RUNNER_OS", "Linux".into()),
            ("RUNNER_ARCH", "X64".into()),
            ("GITHUB_PATH", path("temp/path")),
            ("GITHUB_OUTPUT", path("temp/output")),
            ("GITHUB_STEP_SUMMARY", path("summary")),
            ("GITHUB_SERVER_URL", format!("file://{}", path("server"))),
            ("GITHUB_RUN_ID", self.run_id.to_string()),
            ("GITHUB_RUN_ATTEMPT", "1".into()),
        ];
        let environment = environment.map(|(name, value)| (name.to_owned(), value)).into();
        let context = [("runner.temp".to_owned(), path("temp"))].into();
        Job { github: self, environment, context }
    }

    /// Saves the folder at `path`, unless it is missing or the cache exists already.
    pub fn save_cache(&mut self, key: &str, path: &str) {
        assert!(key.len() <= 512 && !key.contains(','), "{key}");
        let exists = self.caches.iter().any(|cache| cache.key == key && cache.path == path);
        if !exists && Path::new(path).exists() {
            let kept = self.files.path(&format!("caches/{}", self.caches.len()));
            copy(Path::new(path), &kept, true);
            self.caches.push(Cache { key: key.into(), path: path.into(), copy: kept });
        }
    }

    /// Says whether the cache had exactly the first of the `keys`. It removes no file.
    fn restore_cache(&self, keys: &[&str], path: &str) -> bool {
        let newest_first = || self.caches.iter().rev().filter(|cache| cache.path == path);
        let exact = newest_first().find(|cache| cache.key == keys[0]);
        let by_prefix = |key: &&str| newest_first().find(|cache| cache.key.starts_with(key));
        if let Some(cache) = exact.or_else(|| keys.iter().find_map(by_prefix)) {
            copy(&cache.copy, Path::new(path), true);
        }
        exact.is_some()
    }
}

impl Job<'_> {
    /// Uses the composite action in `folder`, and gives what its last script did.
    pub fn use_action(&mut self, folder: &Path, inputs: &[(&str, &str)]) -> Run {
        let definition = fs::read_to_string(folder.join("action.yml")).unwrap();
        self.context.retain(|name, _| !name.starts_with("steps.") && !name.starts_with("inputs."));
        let mut input = "";
        for line in definition.lines() {
            if let Some(default) = line.strip_prefix("    default: ") {
                self.context.insert(format!("inputs.{input}"), default.trim_matches('"').into());
            }
            input = line.trim().strip_suffix(':').unwrap_or(input);
        }
        for (name, value) in inputs {
            self.context.insert(format!("inputs.{name}"), value.to_string());
        }
        self.environment.insert("GITHUB_ACTION_PATH".into(), folder.display().to_string());
        self.run_steps(&definition)
    }

    /// Runs the first list of steps in `yaml`, and gives what its last script did.
    pub fn run_steps(&mut self, yaml: &str) -> Run {
        let mut last_script = None;
        let mut has_failed = false;
        for step in steps_of(yaml) {
            let mut outcome = "success";
            if !self.is_due(step.get("if"), has_failed) {
                outcome = "skipped";
            } else if step.get("uses").is_empty() {
                let output = self.script(&step).output().unwrap();
                if !output.status.success() {
                    outcome = "failure";
                    has_failed = true;
                }
                self.take_outputs(step.get("id"));
                last_script = Some(Run::of(step.get("run"), output));
            } else {
                self.use_standard_action(&step);
            }
            self.context.insert(format!("steps.{}.outcome", step.get("id")), outcome.into());
        }
        last_script.unwrap()
    }

    fn is_due(&self, condition: &str, has_failed: bool) -> bool {
        let condition = condition.trim_start_matches("${{").trim_end_matches("}}").trim();
        let holds = |test: &str| match test.split_once(" != ") {
            Some((name, value)) => self.value(name) != value.trim_matches('\''),
            None if ["", "!cancelled()"].contains(&test) => true,
            None => panic!("cannot judge `{test}`"),
        };
        (!has_failed || condition.contains("!cancelled()")) && condition.split(" && ").all(holds)
    }

    fn value(&self, name: &str) -> &str {
        self.context.get(name.trim()).map_or("", String::as_str)
    }

    fn expand(&self, text: &str) -> String {
        let Some((before, rest)) = text.split_once("${{") else { return text.into() };
        let (name, after) = rest.split_once("}}").unwrap();
        format!("{before}{}{}", self.value(name), self.expand(after))
    }

    fn script(&self, step: &Step) -> Command {
        let mut bash = Command::new("bash");
        bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c"]);
        bash.arg(self.expand(step.get("run")));
        bash.current_dir(self.github.files.path("work")).env_clear().envs(&self.environment);
        bash.envs(step.environment().map(|(name, value)| (name, self.expand(value))));
        self.github.files.write("temp/output", "");
        bash
    }

    fn take_outputs(&mut self, id: &str) {
        let written = self.github.files.read("temp/output");
        let mut lines = written.lines();
        while let Some(line) = lines.next() {
            let (name, end) = line.split_once("<<").unwrap();
            let value = Vec::from_iter(lines.by_ref().take_while(|line| *line != end));
            self.context.insert(format!("steps.{id}.outputs.{name}"), value.join("\n"));
        }
    }

    fn use_standard_action(&mut self, step: &Step) {
        let [path, key, restore_keys, name, pattern, hidden] =
            ["path", "key", "restore-keys", "name", "pattern", "include-hidden-files"]
                .map(|input| self.expand(step.get(&format!("with.{input}"))));
        let folder = self.github.files.path("work").join(&path);
        let uploads = self.github.files.path("uploads");
        match step.get("uses").split('@').next().unwrap() {
            "actions/checkout" => {}
            "actions/cache/save" => self.github.save_cache(&key, &path),
            "actions/cache/restore" => {
                let keys = Vec::from_iter(key.lines().chain(restore_keys.lines()));
                let is_hit = self.github.restore_cache(&keys, &path);
                let output = format!("steps.{}.outputs.cache-hit", step.get("id"));
                self.context.insert(output, is_hit.to_string());
            }
            "actions/upload-artifact" => {
                assert!(!uploads.join(&name).exists(), "a second upload is named {name}");
                upload(&folder, &uploads.join(name), hidden == "true");
            }
            "actions/download-artifact" if pattern.is_empty() => {
                copy(&uploads.join(name), &folder, true)
            }
            "actions/download-artifact" => {
                for name in names_in(&uploads) {
                    if name.starts_with(pattern.strip_suffix('*').unwrap()) {
                        copy(&uploads.join(&name), &folder.join(&name), true);
                    }
                }
            }
            other => panic!("cannot use {other}"),
        }
    }
}

/// An upload keeps no permissions, which does not matter while only a tar is run from one.
fn upload(from: &Path, to: &Path, with_hidden: bool) {
    if from.is_file() {
        fs::create_dir_all(to).unwrap();
        fs::write(to.join(from.file_name().unwrap()), fs::read(from).unwrap()).unwrap();
    } else {
        copy(from, to, with_hidden);
    }
}

fn empty(folder: &Path) {
    if folder.exists() {
        fs::remove_dir_all(folder).unwrap();
    }
    fs::create_dir_all(folder).unwrap();
}

/// In alphabetical order. A missing folder has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.unwrap().file_name().display().to_string()));
    names.sort();
    names
}

/// Copies a folder, if it exists, into another.
pub fn copy(from: &Path, to: &Path, with_hidden: bool) {
    if from.exists() {
        fs::create_dir_all(to).unwrap();
    }
    for name in names_in(from).iter().filter(|name| with_hidden || !name.starts_with('.')) {
        if from.join(name).is_dir() {
            copy(&from.join(name), &to.join(name), with_hidden);
        } else {
            fs::copy(from.join(name), to.join(name)).unwrap();
        }
    }
}
