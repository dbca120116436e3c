//! `replay samples DIR`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use include_dir::{Dir, File};

use super::Status;
use super::files::{ACTIONS, MAPS, SCENARIOS};
use crate::support::text::{InputError, plural, printable};

/// Write the built-in maps, action files and scenarios into a folder, as a start for your own
///
/// Example: replay samples my-games
#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder; it is created if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Overwrite files that differ from the samples
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let is_edited =
        |(path, bytes): &(PathBuf, &[u8])| fs::read(path).is_ok_and(|own| own != *bytes);
    if let Some((edited, _)) = samples(&args.folder).find(is_edited).filter(|_| !args.force) {
        let error = InputError::new("this file differs from the sample, so nothing was written");
        let error = error.in_file(edited.display().to_string());
        return Err(error.with_hint("name another folder, or overwrite it with --force").into());
    }
    let count = write_into(&args.folder)?;
    let folder = args.folder.display().to_string();
    writeln!(
        io::stdout(),
        "Wrote {} into {}. From there, try: replay run scenarios",
        plural(count, "file"),
        printable(&folder)
    )?;
    Ok(Status::Done)
}

/// Writes every sample, and gives their number.
pub(super) fn write_into(folder: &Path) -> anyhow::Result<usize> {
    samples(folder).try_fold(0, |count, (path, bytes)| {
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map(|()| count + 1).with_context(|| format!("cannot write {}", path.display()))
    })
}

fn samples(folder: &Path) -> impl Iterator<Item = (PathBuf, &'static [u8])> {
    [&MAPS, &ACTIONS, &SCENARIOS].into_iter().flat_map(move |shelf| {
        let place = move |file: &File| folder.join(shelf.folder).join(file.path());
        files_under(&shelf.samples).into_iter().map(move |file| (place(file), file.contents()))
    })
}

fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}
