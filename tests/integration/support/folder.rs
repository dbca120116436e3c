//! A scratch folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::REPLAY;
use super::process::fresh_command;
use super::run::Run;

/// An empty folder in which the binary runs.
pub struct Sandbox {
    folder: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes a Sokoban vector's map as `case.map`, and gives the names of its action files.
    pub fn write_sokoban_case(&self, case: &Value) -> String {
        self.write("case.map", case["map"].as_str().unwrap());
        let mut names = Vec::new();
        for (place, text) in case["actions"].as_array().unwrap().iter().enumerate() {
            let name = format!("{place}.txt");
            self.write(&name, text.as_str().unwrap());
            names.push(name);
        }
        names.join(" ")
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The binary with these arguments, split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = fresh_command(REPLAY);
        command.current_dir(self.folder.path()).args(shell_words::split(arguments).unwrap());
        command
    }

    /// As [`command`](Self::command), but started by a shell after `setup`, such as a `ulimit`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = fresh_command("/bin/sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" {arguments}"), REPLAY]);
        shell.current_dir(self.folder.path());
        shell
    }

    /// Starts the binary with its output on pipes.
    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        Run::of(arguments, command.write_stdin(input).output().unwrap())
    }
}
