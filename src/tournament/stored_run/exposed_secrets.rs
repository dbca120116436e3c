//! Masking the values of `env.` settings in the notes of an older record, which kept them.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::bots::Secrets;
use crate::game::player::Note;

/// The new text of `line`, if it has notes. A damaged one has none, and is refused as it stands.
pub(super) fn masked(line: &str, secrets: &Secrets) -> Option<String> {
    #[derive(Deserialize)]
    struct Line<'a> {
        #[serde(borrow)]
        notes: &'a RawValue,
    }
    let stored = serde_json::from_str::<Line>(line).ok()?.notes.get();
    let mut notes: Vec<Note> = serde_json::from_str(stored).ok()?;
    for comment in notes.iter_mut().filter_map(|note| note.comment.as_mut()) {
        secrets.mask_in_place(comment);
    }
    Some(line.replacen(stored, &serde_json::to_string(&notes).ok()?, 1))
}
