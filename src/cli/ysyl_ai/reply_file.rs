//! The output file.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

use super::ai_game::Reply;
use super::files::folder_of;
use crate::cli::output::cannot_write;

/// Older text up to this length is overwritten with spaces; longer text is cut off.
const PADDED_BYTES: u64 = 4_096;

pub(super) struct ReplyFile {
    path: PathBuf,
}

#[derive(Serialize)]
struct ReplyWithId<'a> {
    id: String,
    #[serde(flatten)]
    reply: &'a Reply,
}

impl ReplyFile {
    /// Checks that the file can be written, without creating or changing it.
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let probe = if path.exists() {
            File::options().write(true).open(path)
        } else {
            tempfile::tempfile_in(folder_of(path))
        };
        probe.with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into() })
    }

    pub(super) fn send(&self, reply: &Reply) -> anyhow::Result<()> {
        let text = serde_json::to_vec(&ReplyWithId { id: fresh_id(), reply })?;
        self.overwrite(text).with_context(|| cannot_write(&self.path))
    }

    /// The original client reads at every *modified* event. It would miss a file renamed into
    /// place, and find a truncated one empty, so the old text is covered by a single write.
    fn overwrite(&self, mut text: Vec<u8>) -> io::Result<()> {
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        let old_length = file.metadata()?.len();
        if old_length > PADDED_BYTES {
            file.set_len(0)?;
        } else {
            // The line break covers the last byte.
            let padded_length = (old_length as usize).saturating_sub(1);
            text.resize(text.len().max(padded_length), b' ');
        }
        text.push(b'\n');
        file.write_all(&text)
    }
}

/// A random UUID. It ignores `--seed`, since a client would miss a reply that had the id of one
/// from an earlier run.
fn fresh_id() -> String {
    let random = || u128::from(RandomState::new().hash_one(()));
    let bytes = (random() << u64::BITS | random()).to_be_bytes();
    uuid::Builder::from_random_bytes(bytes).into_uuid().to_string()
}
