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
pub(crate) use self::identity::{is_same_file, resolved};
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
        inputs.into_iter().for_each(|input| self.add(input.as_ref(), None));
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
        let (place, is_stream) = (resolved(target), identity::is_stream_name(target));
        let cause = if let Some(FileUse { path, writer }) = self.conflict(target, &place) {
            let by = writer.map_or("the command reads".into(), |other| format!("{other} writes"));
            format!("{flag} would overwrite {}, which {by}", path.display())
        } else if !is_stream && identity::standard_stream_at(&place).is_some() {
            format!("{flag} would overwrite the file that the command's output is redirected to")
        } else if !is_stream && !kind.may_replace(&place) {
            format!("{flag} would overwrite a file that is not {}", kind.name)
        } else {
            self.add(target, Some(flag));
            return Ok(());
        };
        let error = InputError::new(cause).in_file(target.display().to_string());
        Err(error.with_hint(format!("give {flag} a name that is not in use")))
    }

    fn add(&mut self, path: &Path, writer: Option<&'static str>) {
        let (file_use, place) = (FileUse { path: path.into(), writer }, resolved(path));
        if let Some(identity) = FileIdentity::of(&place) {
            self.by_identity.entry(identity).or_insert_with(|| file_use.clone());
        }
        self.by_path.entry(place).or_insert(file_use);
    }

    /// The use of the same file, of a file within `target`, or of a target that holds it.
    fn conflict(&self, target: &Path, place: &Path) -> Option<&FileUse> {
        let same_file = FileIdentity::of(target).or_else(|| FileIdentity::of(place));
        let same_file = same_file.and_then(|identity| self.by_identity.get(&identity));
        let within = self.by_path.range(place.to_owned()..).next();
        let within = within.filter(|(path, _)| path.starts_with(place)).map(|(_, found)| found);
        let mut around = place.ancestors().filter_map(|folder| self.by_path.get(folder));
        same_file.or(within).or_else(|| around.find(|found| found.writer.is_some()))
    }
}
