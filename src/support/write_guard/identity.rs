//! Telling whether two paths name one file.

use std::env;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

/// Links that are followed in one path. Systems give up on a path that has more.
const MAX_LINKS: u32 = 64;

/// What all the names of one regular file share.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileIdentity {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    #[cfg(not(unix))]
    canonical_path: PathBuf,
}

impl FileIdentity {
    #[cfg(unix)]
    pub(super) fn of(path: &Path) -> Option<Self> {
        Self::of_metadata(&path.metadata().ok()?)
    }

    #[cfg(not(unix))]
    pub(super) fn of(path: &Path) -> Option<Self> {
        let canonical_path = path.canonicalize().ok()?;
        canonical_path.is_file().then_some(Self { canonical_path })
    }

    #[cfg(unix)]
    fn of_metadata(file: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        file.is_file().then(|| Self { device: file.dev(), inode: file.ino() })
    }
}

/// Whether both paths name one file, whether or not it exists yet.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let one = resolved(one);
    let other = resolved(other);
    one == other || FileIdentity::of(&one).is_some_and(|own| Some(own) == FileIdentity::of(&other))
}

/// The absolute path without links or dots. Unlike `canonicalize`, it also follows a link to a
/// file that does not exist yet, and goes through folders that are still to be made.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut place = env::current_dir().unwrap_or_default();
    let mut links_left = MAX_LINKS;
    follow(&mut place, path, &mut links_left);
    place
}

/// Moves `place` along `path`, and through each link on the way.
fn follow(place: &mut PathBuf, path: &Path, links_left: &mut u32) {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = place.pop(),
            _ => place.push(component),
        }
        if *links_left > 0
            && let Ok(link) = fs::read_link(&place)
        {
            *links_left -= 1;
            place.pop();
            follow(place, &link, links_left);
        }
    }
}

/// Whether it is a device, a pipe or a socket, which keeps nothing that could be overwritten.
pub(super) fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|entry| !entry.is_file() && !entry.is_dir())
}

/// Whether it names one of the process's open streams, even if that leads to a regular file.
pub(super) fn is_stream_name(path: &Path) -> bool {
    let names = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    names.iter().any(|name| path.starts_with(name))
}

/// Whether writing there makes or replaces a file, and does not feed a device or a stream.
pub(crate) fn is_plain_file(path: &Path) -> bool {
    !is_device(path) && !is_stream_name(path)
}

/// Standard output or standard error, if it is redirected to the regular file at `path`.
#[cfg(unix)]
pub(super) fn standard_stream_at(path: &Path) -> Option<File> {
    use std::io::{stderr, stdout};
    use std::os::fd::AsFd;

    let wanted = Some(FileIdentity::of(path)?);
    let streams = [stdout().as_fd().try_clone_to_owned(), stderr().as_fd().try_clone_to_owned()];
    streams.into_iter().flatten().map(File::from).find(|stream| {
        stream.metadata().is_ok_and(|file| FileIdentity::of_metadata(&file) == wanted)
    })
}

#[cfg(not(unix))]
pub(super) fn standard_stream_at(_: &Path) -> Option<File> {
    None
}
