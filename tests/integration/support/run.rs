//! What a process did, and assertions on it. Facts are written as [`super::facts`] describes.

use std::process::{Child, Command, Output};

use serde_json::Value;

use super::facts::mentions;
use super::json_lines;

/// The exit status for bad input.
const REFUSED: i32 = 2;

#[derive(Debug)]
pub struct Run {
    /// What was run, for the message of a failure.
    label: String,
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(label: &str, output: Output) -> Self {
        Self {
            label: label.to_owned(),
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs `command` to its end.
    pub fn of_command(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self::of(&format!("{command:?}"), output)
    }

    /// Waits for a process whose output is on pipes.
    pub fn ending(process: Child) -> Self {
        Self::of("a process that was started earlier", process.wait_with_output().unwrap())
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.account());
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Asserts that standard output mentions these `facts`.
    #[track_caller]
    pub fn prints(self, facts: &str) -> Self {
        assert!(mentions(&self.stdout, facts), "no `{facts}` on stdout {}", self.account());
        self
    }

    /// Asserts that standard error mentions these `facts`.
    #[track_caller]
    pub fn warns(self, facts: &str) -> Self {
        assert!(mentions(&self.stderr, facts), "no `{facts}` on stderr {}", self.account());
        self
    }

    /// Asserts the status for bad input, and these `facts` in the message.
    #[track_caller]
    pub fn refuses(self, facts: &str) -> Self {
        self.exits(REFUSED).warns(facts)
    }

    /// Standard output, one JSON object a line.
    pub fn json(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    fn account(&self) -> String {
        let Self { label, stdout, stderr, .. } = self;
        format!("of `{label}`\n--- stdout\n{stdout}\n--- stderr\n{stderr}")
    }
}
