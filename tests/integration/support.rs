//! What the tests share: a scratch folder to run the binary in, and the test data.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The binary under test.
pub const REPLAY: &str = env!("CARGO_BIN_EXE_replay");

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The cases of one `.jsonl` file of expected results.
pub fn vectors(name: &str) -> Vec<Value> {
    let cases =
        json_lines(&fs::read_to_string(repository("tests/data/vectors").join(name)).unwrap());
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}

/// A file among other people's level collections and chess games.
pub fn corpus(path: &str) -> PathBuf {
    let folder = std::env::var_os("REPLAY_CORPUS").expect("REPLAY_CORPUS names the public files");
    fs::canonicalize(Path::new(&folder).join(path)).expect("the corpus holds the file")
}

/// The names of the 26 action files of `alphabet.map`.
pub fn alphabet_files() -> String {
    ('a'..='z').map(|letter| format!("alphabet/{letter}.txt ")).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// An action file of random Sokoban steps and undos.
pub fn random_sokoban_actions(player: usize, length: usize, rng: &mut replay::Rng) -> String {
    let actions = (0..length).map(|_| *rng.pick(&["H\n", "J\n", "K\n", "L\n", "U\n"]).unwrap());
    format!("{player}\n{}", actions.collect::<String>())
}

/// A zip archive of these names and contents.
pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An empty folder in which the binary runs.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes a Sokoban vector's map as `case.map`, and gives the names of its action files.
    pub fn write_sokoban_case(&self, case: &Value) -> String {
        self.write("case.map", case["map"].as_str().unwrap());
        let files = case["actions"].as_array().unwrap().iter().enumerate().map(|(place, text)| {
            let name = format!("{place}.txt");
            self.write(&name, text.as_str().unwrap());
            name
        });
        files.collect::<Vec<_>>().join(" ")
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The binary with these arguments, split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(REPLAY);
        command.current_dir(self.0.path()).args(shell_words::split(arguments).unwrap());
        command
    }

    /// As [`command`](Self::command), but started by a shell after `setup`, such as a `ulimit`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" {arguments}"), REPLAY]);
        shell.current_dir(self.0.path());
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

/// What one run of the binary did.
#[derive(Debug)]
pub struct Run {
    arguments: String,
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(arguments: &str, output: Output) -> Self {
        Self {
            arguments: arguments.to_owned(),
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Waits for a process whose output is on pipes.
    pub fn ending(process: Child) -> Self {
        Self::of("…", process.wait_with_output().unwrap())
    }
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        let Self { arguments, stdout, stderr, .. } = &self;
        assert_eq!(self.status, Some(status), "replay {arguments}\n{stdout}\n{stderr}");
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no `{words}` on stdout:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn warns(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no `{words}` on stderr:\n{}", self.stderr);
        self
    }

    /// Asserts the status for bad input, and these words in the message.
    #[track_caller]
    pub fn refuses(self, words: &str) -> Self {
        self.exits(2).warns(words)
    }

    /// Standard output, one JSON object a line.
    pub fn json(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }
}

/// Waits for what another process is about to do. The bound only keeps a broken build from
/// hanging the tests.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..300_000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("never happened: {what}");
}
