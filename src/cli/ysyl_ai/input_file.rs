//! The input file: telling a new move from an old or half-written one.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::{self, folder_of};
use crate::support::text::{InputError, Source};

pub(super) struct InputFile {
    path: PathBuf,
    /// What the file held when it was last read, so that it is parsed only once.
    last_read: Option<Source>,
    /// The last text that was a whole object. The halves in between do not count as a change.
    last_whole: Option<Source>,
    last_id: Value,
}

impl InputFile {
    /// Takes note of what the file holds now, which is no new move. It need not exist yet.
    pub(super) fn open(path: &Path) -> Result<Self, InputError> {
        let refuse = |cause| Err(InputError::new(cause).in_file(path.display().to_string()));
        if !folder_of(path).is_dir() {
            return refuse("the folder for this file does not exist");
        }
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return refuse("IN must be a regular file");
        }
        let mut input =
            Self { path: path.into(), last_read: None, last_whole: None, last_id: Value::Null };
        input.take_new();
        Ok(input)
    }

    /// The object in the file, if it is new.
    pub(super) fn take_new(&mut self) -> Option<Value> {
        let source = files::read(&self.path).ok();
        if source == self.last_read {
            return None;
        }
        // A file is read in pieces, so a write in between can join an old move to a new id.
        if source != files::read(&self.path).ok() {
            return None;
        }
        self.last_read = source;
        let object = files::parse_object(self.last_read.as_ref()?).ok()?;
        let text_changed = self.last_whole != self.last_read;
        self.last_whole.clone_from(&self.last_read);
        let is_new = match &object["id"] {
            Value::Null => text_changed,
            id => self.note_id(id),
        };
        if is_new { Some(object) } else { None }
    }

    /// Gives whether `id` differs from the last one.
    fn note_id(&mut self, id: &Value) -> bool {
        let is_new = self.last_id != *id;
        self.last_id = id.clone();
        is_new
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Whether each text is new, when they follow `at_start` in turn.
    fn are_new<const N: usize>(at_start: &str, texts: [&str; N]) -> [bool; N] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, at_start).unwrap();
        let mut input = InputFile::open(file.path()).unwrap();
        texts.map(|text| {
            fs::write(&file, text).unwrap();
            let is_new = input.take_new().is_some();
            assert_eq!(input.take_new(), None, "{text}");
            is_new
        })
    }

    #[test]
    fn what_the_file_holds_at_the_start_is_not_new() {
        assert_eq!(are_new("{id: 'a'}", ["{id: 'a'}", "{id: 'b'}"]), [false, true]);
        assert_eq!(are_new("{n: 1}", ["", "{n: 1}", "{n: 2}"]), [false, false, true]);
    }

    #[test]
    fn with_an_id_only_the_id_tells_what_is_new() {
        let texts = ["{id: 'a', n: 1}", "{id: 'a', n: 2}", "{id: 'b', n: 2}", "{id: 'a', n: 2}"];
        assert_eq!(are_new("", texts), [true, false, true, true]);
    }

    #[test]
    fn without_an_id_a_rewrite_of_the_same_text_is_not_new() {
        let texts = ["{n: 1}", "{n:", "[]", "{n: 1}", "{n: 1 }"];
        assert_eq!(are_new("", texts), [true, false, false, false, true]);
    }
}
