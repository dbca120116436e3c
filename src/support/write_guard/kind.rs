//! Telling what an existing file is, by how it begins.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use super::identity::is_stream_name;
use crate::support::text::Source;

/// Enough to get past the styles of a page.
const BEGINNING_BYTES: u64 = 1 << 17;
/// What the head of each of our pages has.
const OUR_HEAD: &str =
    "<meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">";
/// The keys of a test in the results for Gradescope.
const TEST_KEYS: [&str; 7] =
    ["max_score", "name", "output", "output_format", "score", "status", "visibility"];
/// The keys of what `ysyl-ai` answers.
const REPLY_KEYS: [&str; 3] = ["id", "outcome", "move"];

/// What this program writes for one flag, and that flag may therefore replace.
#[derive(Clone, Copy)]
pub(crate) struct FileKind<'a> {
    /// With its article, such as `a schedule`.
    pub(crate) name: &'static str,
    /// Whether the regular file at a path is one.
    pub(crate) is_at: &'a dyn Fn(&Path) -> bool,
}

impl FileKind<'_> {
    /// For a file whose fate a flag of its own decides, such as `--force`.
    pub(crate) const ANY: Self = Self { name: "any file", is_at: &|_| true };

    /// What `--record` writes. A tournament's record is another kind: it may have taken days.
    pub(crate) const RECORD: Self =
        Self { name: "the record of a replay or of a played game", is_at: &is_record };

    pub(crate) const JUNIT: Self = Self { name: "JUnit XML of this program's", is_at: &is_junit };

    pub(crate) const WATCH_PAGE: Self =
        Self { name: "a web page that `watch` wrote", is_at: &is_watch_page };

    pub(crate) const HISTORY_PAGE: Self =
        Self { name: "a web page that `history` wrote", is_at: &is_history_page };

    pub(crate) const RATING_PAGE: Self =
        Self { name: "a web page that `rate` wrote", is_at: &is_rating_page };

    pub(crate) const FEEDBACK_PAGE: Self =
        Self { name: "a page of feedback", is_at: &is_feedback_page };

    pub(crate) const GRADESCOPE: Self =
        Self { name: "the results that `grade` wrote", is_at: &is_gradescope_results };

    pub(crate) const ACTIONS: Self =
        Self { name: "an action file that `play` wrote", is_at: &is_saved_actions };

    pub(crate) const SCHEDULE: Self = Self { name: "a schedule", is_at: &is_schedule };

    pub(crate) const JSON_MESSAGE: Self =
        Self { name: "a JSON message with an answer", is_at: &is_reply };

    /// Whether `path` names a regular file of this kind.
    pub(crate) fn is_stored_at(self, path: &Path) -> bool {
        path.is_file() && !is_stream_name(path) && (self.is_at)(path)
    }

    /// Whether nothing of another kind is lost by writing at `path`.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let has_content =
            path.metadata().is_ok_and(|file| file.is_file() && !is_blank(path, file.len()));
        !has_content || (self.is_at)(path)
    }
}

fn is_blank(path: &Path, length: u64) -> bool {
    length <= BEGINNING_BYTES && Source::read(path).is_ok_and(|file| file.text().trim().is_empty())
}

fn is_record(path: &Path) -> bool {
    let text = beginning(path);
    let header = text.lines().next().unwrap_or_default();
    header.starts_with('{')
        && header.contains("\"replay-record\"")
        && !header.contains("\"tournament\":")
}

fn is_junit(path: &Path) -> bool {
    let text = beginning(path);
    let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    text.starts_with('<') && root.is_some_and(|tag| tag.starts_with("testsuites name=\"replay\" "))
}

fn is_watch_page(path: &Path) -> bool {
    our_page(path).is_some_and(|page| page.contains("<body class=\"replay-page\">"))
}

/// Its table of runs comes last, after any number of plots.
fn is_history_page(path: &Path) -> bool {
    let has_runs = |page: Source| page.text().contains("<section id=\"runs\">");
    our_page(path).is_some() && Source::read(path).is_ok_and(has_runs)
}

fn is_rating_page(path: &Path) -> bool {
    our_page(path).is_some_and(|page| page.contains("<title>Ranking</title>"))
}

fn is_feedback_page(path: &Path) -> bool {
    our_page(path).is_some_and(|page| page.contains("<section class=\"task "))
}

fn is_gradescope_results(path: &Path) -> bool {
    let Ok(source) = Source::read(path) else { return false };
    let Ok(results) = source.text().parse::<Value>() else { return false };
    let Some(test) = results["tests"][0].as_object() else { return false };
    test.len() == TEST_KEYS.len() && TEST_KEYS.iter().all(|key| test.contains_key(*key))
}

/// A player's number, a bare action on each line, and `E`. A person's has comments or gaps.
fn is_saved_actions(path: &Path) -> bool {
    let Ok(source) = Source::read(path) else { return false };
    let is_bare = |line: &str| {
        !line.is_empty() && line == line.trim() && !line.starts_with('#') && !line.contains(" #")
    };
    let text = source.text();
    let has_id = text.lines().next().is_some_and(|id| id.parse::<u8>().is_ok());
    has_id && text.lines().all(is_bare) && text.ends_with("\nE\n")
}

/// One word of capitals and counts. Reading is more lenient, and would accept most prose.
fn is_schedule(path: &Path) -> bool {
    let is_step = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let text = beginning(path);
    !text.is_empty() && text.trim_end().chars().all(is_step)
}

fn is_reply(path: &Path) -> bool {
    let Ok(source) = Source::read(path) else { return false };
    let text = source.text().trim_start();
    if let Ok(whole) = text.parse::<Value>() {
        let is_reply_key = |key: &String| REPLY_KEYS.contains(&key.as_str());
        return whole.as_object().is_some_and(|object| object.keys().all(is_reply_key));
    }
    // A reply is rewritten in place, so one that was cut short may hold anything.
    let is_json = text.starts_with('{') || path.extension().is_some_and(|own| own == "json");
    is_json && !text.contains("\"replay-record\"")
}

/// The beginning of a page that this program wrote.
fn our_page(path: &Path) -> Option<String> {
    let text = beginning(path);
    let is_ours = text.starts_with("<!DOCTYPE html>") && text.contains(OUR_HEAD);
    is_ours.then_some(text)
}

/// The file's first text, without leading space. There is none if it cannot be read as text.
fn beginning(path: &Path) -> String {
    let Ok(file) = File::open(path) else { return String::new() };
    match Source::from_reader("", file.take(BEGINNING_BYTES)) {
        Ok(source) => source.text().trim_start().to_owned(),
        Err(_) => String::new(),
    }
}
