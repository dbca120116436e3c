//! The one check between a command and the files that it writes.
//!
//! A command tells its [`WriteGuard`] what it reads, and then claims each target, before it
//! writes anything. `docs/files.md` gives the rule as users see it.

mod identity;
mod kind;
mod output_file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::identity::FileIdentity;
pub(crate) use self::identity::{is_plain_file, is_same_file, resolved};
pub(crate) use self::kind::FileKind;
pub(crate) use self::output_file::OutputFile;
use super::text::InputError;

/// The files that one command reads and writes.
#[derive(Clone, Default)]
pub(crate) struct WriteGuard {
    /// By resolved path, which a file has even before it exists.
    by_path: BTreeMap<PathBuf, FileUse>,
    /// The files that exist. Hard links have one identity and several paths.
    by_identity: BTreeMap<FileIdentity, FileUse>,
}

#[derive(Clone)]
struct FileUse {
    /// As the user spelt it.
    path: PathBuf,
    /// The flag that writes it, or `None` for an input.
    writer: Option<&'static str>,
}

impl WriteGuard {
    /// A guard for a command that reads `inputs`.
    pub(crate) fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut guard = Self::default();
        guard.add_inputs(inputs);
        guard
    }

    /// Protects more inputs from the claims that follow.
    pub(crate) fn add_inputs(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        for input in inputs {
            let path = input.as_ref();
            self.add(path, resolved(path), None);
        }
    }

    /// Lets `flag` write a file of this `kind` at `target`. Nothing on disk is changed.
    ///
    /// It refuses a file that the command reads or has claimed already, and an existing file that
    /// is neither empty nor of that kind. Any number of flags may write to a device or a pipe.
    pub(crate) fn claim(
        &mut self,
        flag: &'static str,
        target: &Path,
        kind: FileKind,
    ) -> Result<(), InputError> {
        if identity::is_device(target) {
            return Ok(());
        }
        let place = resolved(target);
        if let Some(victim) = self.what_is_lost(target, &place, kind) {
            let error = InputError::new(format!("{flag} would overwrite {victim}"));
            let hint = format!("give {flag} a name that is not in use");
            return Err(error.in_file(target.display().to_string()).with_hint(hint));
        }
        self.add(target, place, Some(flag));
        Ok(())
    }

    /// Describes what writing a file of this `kind` at `target` would wrongly replace, if anything.
    /// `place` is the target, resolved.
    fn what_is_lost(&self, target: &Path, place: &Path, kind: FileKind) -> Option<String> {
        if let Some(FileUse { path, writer }) = self.conflict(target, place) {
            return Some(match writer {
                Some(flag) => format!("{}, which {flag} writes", path.display()),
                None => format!("{}, which the command reads", path.display()),
            });
        }
        if identity::is_stream_name(target) {
            None
        } else if identity::standard_stream_at(place).is_some() {
            Some("the file that the command's output is redirected to".into())
        } else if !kind.may_replace(place) {
            Some(format!("a file that is not {}", kind.name))
        } else {
            None
        }
    }

    fn add(&mut self, path: &Path, place: PathBuf, writer: Option<&'static str>) {
        let file_use = FileUse { path: path.into(), writer };
        if let Some(identity) = FileIdentity::of(&place) {
            self.by_identity.entry(identity).or_insert_with(|| file_use.clone());
        }
        self.by_path.entry(place).or_insert(file_use);
    }

    /// The use of the same file, of a file within `target`, or of a target that holds it.
    fn conflict(&self, target: &Path, place: &Path) -> Option<&FileUse> {
        let identity = FileIdentity::of(target).or_else(|| FileIdentity::of(place));
        if let Some(same_file) = identity.and_then(|identity| self.by_identity.get(&identity)) {
            return Some(same_file);
        }
        if let Some((path, within)) = self.by_path.range(place.to_owned()..).next()
            && path.starts_with(place)
        {
            return Some(within);
        }
        let mut around = place.ancestors().filter_map(|folder| self.by_path.get(folder));
        around.find(|found| found.writer.is_some())
    }
}
