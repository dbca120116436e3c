//! `replay samples DIR`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use include_dir::{Dir, File};

use super::Status;
use super::files::{ACTIONS, MAPS, SCENARIOS};
use super::output::cannot_write;
use crate::support::text::{InputError, plural, printable};

/// Copy the built-in maps, action files and scenarios into a folder, to start your own from
///
/// Example: replay samples my-games
#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder, which is created if it does not exist
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Overwrite files that differ from the samples
    #[arg(long)]
    force: bool,
}

/// A built-in file, and where its copy goes.
struct Sample {
    path: PathBuf,
    bytes: &'static [u8],
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    if !args.force
        && let Some(edited) = samples(&args.folder).iter().find(|sample| sample.is_edited())
    {
        let error = InputError::new("this file differs from the sample, so nothing was written");
        let error = error.in_file(edited.path.display().to_string());
        return Err(error.with_hint("name another folder, or overwrite it with --force").into());
    }
    let files = plural(write_into(&args.folder)?, "file");
    let folder = args.folder.to_string_lossy();
    let folder = printable(&folder);
    writeln!(io::stdout(), "Wrote {files} into `{folder}`. From there, try: replay run scenarios")?;
    Ok(Status::Done)
}

/// Writes every sample, and gives their number.
pub(super) fn write_into(folder: &Path) -> anyhow::Result<usize> {
    let samples = samples(folder);
    for sample in &samples {
        sample.write().with_context(|| cannot_write(&sample.path))?;
    }
    Ok(samples.len())
}

impl Sample {
    fn is_edited(&self) -> bool {
        fs::read(&self.path).is_ok_and(|own| own != self.bytes)
    }

    fn write(&self) -> io::Result<()> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::write(&self.path, self.bytes)
    }
}

fn samples(folder: &Path) -> Vec<Sample> {
    let mut samples = Vec::new();
    for kind in [&MAPS, &ACTIONS, &SCENARIOS] {
        for file in files_under(&kind.samples) {
            let path = folder.join(kind.folder).join(file.path());
            samples.push(Sample { path, bytes: file.contents() });
        }
    }
    samples
}

fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}
