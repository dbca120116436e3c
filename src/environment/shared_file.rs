//! A record that several environments add games to, from one process or from many.
//!
//! Every writer holds a shared lock on the file. That tells a newcomer to join the record and not
//! replace it, and it keeps the commands out, which ask for the whole lock. The writers take turns
//! by a lock on the file's folder, so no other file is needed.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use crate::support::write_guard::{is_plain_file, resolved};

pub(super) struct SharedFile {
    file: File,
    folder: Arc<File>,
    /// How far the file has been read.
    counted_bytes: u64,
    /// How many games end within those bytes.
    counted_games: u64,
}

/// One writer's turn, which lasts until it is dropped.
pub(super) struct Turn {
    folder: Arc<File>,
}

impl Turn {
    /// Waits for a turn at the record at `path`, which need not exist yet.
    pub(super) fn at(path: &Path) -> io::Result<Self> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let place = resolved(path);
        let folder = File::open(place.parent().unwrap_or(&place))?;
        Ok(Self::take(Arc::new(folder)))
    }

    fn take(folder: Arc<File>) -> Self {
        // Some clusters' file systems have no locks, and a record there is better than none.
        let _ = folder.lock();
        Self { folder }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = self.folder.unlock();
    }
}

impl SharedFile {
    /// Whether the file at `path` can be shared. On Windows, a shared lock forbids all writing.
    pub(super) fn is_possible(path: &Path) -> bool {
        cfg!(unix) && is_plain_file(path)
    }

    /// Joins the writers that have the file open, or else replaces its content with `header`.
    pub(super) fn open(path: &Path, header: &str, turn: Turn) -> io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        if !is_blocked(file.try_lock()) {
            file.set_len(0)?;
            (&file).write_all(header.as_bytes())?;
        }
        if is_blocked(file.try_lock_shared()) || !begins_with(&file, header)? {
            return Err(io::Error::other("it is in use by another run"));
        }
        let folder = Arc::clone(&turn.folder);
        Ok(Self { file, folder, counted_bytes: header.len() as u64, counted_games: 0 })
    }

    /// Appends the text that `lines` gives for the index of its first game.
    pub(super) fn append(&mut self, lines: impl FnOnce(u64) -> String) -> io::Result<()> {
        let _turn = Turn::take(Arc::clone(&self.folder));
        let mut reader = BufReader::new(&self.file);
        reader.seek(SeekFrom::Start(self.counted_bytes))?;
        while let bytes @ 1.. = reader.skip_until(b'\n')? {
            self.counted_bytes += bytes as u64;
            self.counted_games += 1;
        }
        (&self.file).write_all(lines(self.counted_games).as_bytes())
    }

    /// Gives up the lock, which would otherwise last as long as any forked process does.
    pub(super) fn close(self) {
        let _ = self.file.unlock();
    }
}

fn is_blocked(attempt: Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

fn begins_with(mut file: &File, header: &str) -> io::Result<bool> {
    let mut beginning = Vec::new();
    file.rewind()?;
    file.take(header.len() as u64).read_to_end(&mut beginning)?;
    Ok(beginning == header.as_bytes())
}
