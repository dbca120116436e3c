//! What the tests share: the binary, ways to run it and to check what it says, and the test data.

mod facts;
mod folder;
mod process;
mod run;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use replay::Rng;
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use self::facts::{assert_lacks, assert_mentions, mentions};
pub use self::folder::Sandbox;
pub use self::process::fresh_command;
#[cfg(unix)]
pub use self::process::send_signal;
pub use self::run::Run;

/// The binary under test.
pub const REPLAY: &str = env!("CARGO_BIN_EXE_replay");

pub const GAMES: [&str; 5] = ["sokoban", "jeson-mor", "chess", "pacman", "ysyl"];

/// The argument for a player that is `replay bot` with these `arguments`. `protocol` is `uci` or
/// `cmd`. It is quoted, and `NAME=` may be put before it.
pub fn served_bot(protocol: &str, arguments: &str) -> String {
    let player = format!("{protocol}:{} bot {arguments}", shell_words::quote(REPLAY));
    shell_words::quote(&player).into_owned()
}

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The content of a file within the repository.
pub fn repository_text(path: &str) -> String {
    fs::read_to_string(repository(path)).expect(path)
}

/// The cases of one `.jsonl` file of expected results.
pub fn vectors(name: &str) -> Vec<Value> {
    let cases = json_lines(&repository_text(&format!("tests/data/vectors/{name}")));
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}

/// A file among other people's level collections and chess games.
pub fn corpus(path: &str) -> PathBuf {
    let folder = env::var_os("REPLAY_CORPUS").expect("REPLAY_CORPUS names the public files");
    fs::canonicalize(Path::new(&folder).join(path)).expect("the corpus holds the file")
}

/// The names of the 26 action files of `alphabet.map`.
pub fn alphabet_files() -> String {
    ('a'..='z').map(|letter| format!("alphabet/{letter}.txt ")).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// What each of the `rows` has under `key`.
pub fn json_column(rows: &[Value], key: &str) -> Vec<Value> {
    rows.iter().map(|row| row[key].clone()).collect()
}

/// `text` as Windows saves it in UTF-16, with a byte order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An action file of random Sokoban steps and undos.
pub fn random_sokoban_actions(player: usize, length: usize, rng: &mut Rng) -> String {
    let actions = (0..length).map(|_| *rng.pick(&["H\n", "J\n", "K\n", "L\n", "U\n"]).unwrap());
    format!("{player}\n{}", actions.collect::<String>())
}

/// A zip archive of these names and contents.
pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Waits for what another process is about to do. The bound only keeps a broken build from
/// hanging the tests.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..300_000 {
        if has_happened() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("never happened: {what}");
}
