//! Private folders for other people's programs, which are removed however the run ends.

use std::collections::BTreeSet;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, io, mem};

#[cfg(unix)]
const OWNER_ONLY: u32 = 0o700;

static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn folders() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A new folder that only its owner can open. Dropping it removes it.
pub(crate) struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub(crate) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(PermissionsExt::from_mode(OWNER_ONLY));
        // The lock is held throughout, so that a signal cannot fall between making and listing.
        let mut folders = folders();
        let folder = builder.prefix("replay-").tempdir_in(env::temp_dir().canonicalize()?)?;
        let path = folder.keep();
        folders.insert(path.clone());
        Ok(Self(path))
    }

    /// It is absolute, and goes through no link.
    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Lets `work` write into it. A signal waits for that, or the folder would be made anew.
    pub(crate) fn fill<T>(&self, work: impl FnOnce(&Path) -> T) -> T {
        let _folders = folders();
        work(&self.0)
    }

    /// Makes `user`, and the group of the same number, the owner of all that it holds.
    pub(crate) fn give_to(&self, user: u32) -> io::Result<()> {
        give_tree(&self.0, user)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        remove(&self.0);
        folders().remove(&self.0);
    }
}

/// Removes every scratch folder. The caller must then end the process: from here on, a thread
/// that makes or drops one blocks.
pub(crate) fn remove_all_before_exit() {
    let folders = folders();
    for folder in folders.iter() {
        remove(folder);
    }
    mem::forget(folders);
}

/// A failure leaves litter among the system's temporary files, which is no reason to stop a run.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock_folders(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

/// A program may have made folders that even their owner cannot list or empty.
fn unlock_folders(folder: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, PermissionsExt::from_mode(OWNER_ONLY));
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock_folders(&entry.path());
        }
    }
}

#[cfg(unix)]
fn give_tree(path: &Path, user: u32) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        for entry in path.read_dir()? {
            give_tree(&entry?.path(), user)?;
        }
    }
    lchown(path, Some(user), Some(user))
}

#[cfg(not(unix))]
fn give_tree(_: &Path, _: u32) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
