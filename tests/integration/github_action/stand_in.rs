//! As much of GitHub Actions as our action and our recipe use, as its documentation describes it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::folders::{HiddenFiles, copy, empty, names_in, upload};
use super::steps::{Step, steps_of};
use crate::support::{Run, Sandbox, assert_lacks, fresh_command};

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
        copy(&self.files.path("repository"), &self.files.path("work"));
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
        assert!(key.len() <= 512, "{key}");
        assert_lacks(key, ",");
        let exists = self.caches.iter().any(|cache| cache.key == key && cache.path == path);
        if !exists && Path::new(path).exists() {
            let kept = self.files.path(&format!("caches/{}", self.caches.len()));
            copy(Path::new(path), &kept);
            self.caches.push(Cache { key: key.into(), path: path.into(), copy: kept });
        }
    }

    /// Says whether the cache had exactly the first of the `keys`. It removes no file.
    fn restore_cache(&self, keys: &[&str], path: &str) -> bool {
        let newest_first = || self.caches.iter().rev().filter(|cache| cache.path == path);
        let exact = newest_first().find(|cache| cache.key == keys[0]);
        let by_prefix = |key: &&str| newest_first().find(|cache| cache.key.starts_with(key));
        if let Some(cache) = exact.or_else(|| keys.iter().find_map(by_prefix)) {
            copy(&cache.copy, Path::new(path));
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
        let is_reached = !has_failed || condition.contains("!cancelled()");
        is_reached && condition.split(" && ").all(holds)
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
        let mut bash = fresh_command("bash");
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
            let value: Vec<&str> = lines.by_ref().take_while(|line| *line != end).collect();
            self.context.insert(format!("steps.{id}.outputs.{name}"), value.join("\n"));
        }
    }

    fn input(&self, step: &Step, name: &str) -> String {
        self.expand(step.get(&format!("with.{name}")))
    }

    fn use_standard_action(&mut self, step: &Step) {
        match step.get("uses").split('@').next().unwrap() {
            "actions/checkout" => {}
            "actions/cache/save" => {
                let key = self.input(step, "key");
                let path = self.input(step, "path");
                self.github.save_cache(&key, &path);
            }
            "actions/cache/restore" => self.restore_cache(step),
            "actions/upload-artifact" => self.upload_artifact(step),
            "actions/download-artifact" => self.download_artifact(step),
            other => panic!("cannot use {other}"),
        }
    }

    fn restore_cache(&mut self, step: &Step) {
        let key = self.input(step, "key");
        let restore_keys = self.input(step, "restore-keys");
        let keys: Vec<&str> = key.lines().chain(restore_keys.lines()).collect();
        let is_hit = self.github.restore_cache(&keys, &self.input(step, "path"));
        let output = format!("steps.{}.outputs.cache-hit", step.get("id"));
        self.context.insert(output, is_hit.to_string());
    }

    fn upload_artifact(&self, step: &Step) {
        let name = self.input(step, "name");
        let artifact = self.github.files.path("uploads").join(&name);
        assert!(!artifact.exists(), "a second upload is named {name}");
        let hidden = match self.input(step, "include-hidden-files").as_str() {
            "true" => HiddenFiles::Included,
            _ => HiddenFiles::LeftOut,
        };
        let source = self.github.files.path("work").join(self.input(step, "path"));
        upload(&source, &artifact, hidden);
    }

    fn download_artifact(&self, step: &Step) {
        let uploads = self.github.files.path("uploads");
        let folder = self.github.files.path("work").join(self.input(step, "path"));
        let pattern = self.input(step, "pattern");
        if pattern.is_empty() {
            return copy(&uploads.join(self.input(step, "name")), &folder);
        }
        for name in names_in(&uploads) {
            if name.starts_with(pattern.strip_suffix('*').unwrap()) {
                copy(&uploads.join(&name), &folder.join(&name));
            }
        }
    }
}
