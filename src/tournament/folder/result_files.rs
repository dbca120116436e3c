//! The files of a run that is under way.

use std::num::NonZeroUsize;

use super::draft_file::DraftFile;
use super::{Folder, PLACES_FILE, PROGRESS_FILE, RATINGS_FILE, TABLE_FILE, remove};
use crate::bots::Secrets;
use crate::erased::AnyGame;
use crate::record::plan::{Pairing, ResolvedPlan};
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::InputError;
use crate::tournament::batch::{PROGRESS_HEADER, PerFile, Texts, table_header};
use crate::tournament::bot_builds::BotBuilds;
use crate::tournament::error::TournamentError;
use crate::tournament::forfeit_file::{FORFEITS_FILE, StoredForfeits};
use crate::tournament::report::{REPORT_FILES, report_texts};
use crate::tournament::results::Results;

/// The files that grow game by game.
pub(in crate::tournament) struct ResultFiles<'a> {
    folder: &'a Folder,
    record: DraftFile,
    table: DraftFile,
    export: Option<DraftFile>,
    progress: Option<DraftFile>,
    /// Begun at the first forfeit.
    forfeits: Option<DraftFile>,
    pub(in crate::tournament) stored_forfeits: StoredForfeits,
    has_taken_over: bool,
}

impl<'a> ResultFiles<'a> {
    /// Begins the files of `resolved`, and leaves the folder's own as they are for now. The
    /// record is a new one, unless the folder's is to be `kept` up to some length.
    pub(in crate::tournament) fn begin(
        folder: &'a Folder,
        resolved: &ResolvedPlan,
        kept: Option<u64>,
    ) -> Result<Self, TournamentError> {
        let export = resolved.plan.export.as_ref();
        Ok(Self {
            folder,
            record: match kept {
                Some(length) => DraftFile::continued(folder.record(), length)?,
                None => DraftFile::new(folder.record(), &readable_header(resolved)?)?,
            },
            table: folder.draft(TABLE_FILE, &table_header(&resolved.plan))?,
            export: export.map(|name| folder.draft(name, "")).transpose()?,
            progress: match resolved.plan.pairing {
                Pairing::Alone => Some(folder.draft(PROGRESS_FILE, PROGRESS_HEADER)?),
                _ => None,
            },
            forfeits: None,
            stored_forfeits: StoredForfeits::default(),
            has_taken_over: false,
        })
    }

    /// Whether the record is a new one, which lacks the games that are read from others.
    pub(in crate::tournament) fn has_new_record(&self) -> bool {
        !self.record.is_published()
    }

    pub(in crate::tournament) fn append(
        &mut self,
        texts: &Texts,
        up_to: PerFile<usize>,
        forfeits: &str,
    ) -> Result<(), TournamentError> {
        // These go first, so that a kill cannot leave a recorded forfeit without its line.
        if !forfeits.is_empty() {
            self.append_forfeits(forfeits)?;
        }
        self.record.write(&texts.record[..up_to.record])?;
        self.table.write(&texts.table[..up_to.table])?;
        if let Some(progress) = &mut self.progress {
            progress.write(&texts.progress[..up_to.progress])?;
        }
        if let Some(export) = &mut self.export {
            export.write(&texts.export[..up_to.export])?;
        }
        Ok(())
    }

    fn append_forfeits(&mut self, lines: &str) -> Result<(), TournamentError> {
        if let Some(file) = &mut self.forfeits {
            return file.write(lines);
        }
        let file = self.forfeits.insert(self.folder.draft(FORFEITS_FILE, lines)?);
        if self.has_taken_over {
            file.publish()?;
        }
        Ok(())
    }

    /// Makes this record the folder's, in place of whatever run it held.
    pub(in crate::tournament) fn take_over(
        &mut self,
        resolved: &ResolvedPlan,
        builds: &BotBuilds,
    ) -> Result<(), TournamentError> {
        if self.has_new_record() && self.folder.record().exists() {
            // A power cut must not swap a record for one that never reached the disk.
            self.record.sync()?;
        }
        self.folder.remove_reports(resolved)?;
        builds.write(&self.folder.path)?;
        self.stored_forfeits.forget();
        self.has_taken_over = true;
        match &mut self.forfeits {
            Some(file) => file.publish()?,
            None => remove(&self.folder.path.join(FORFEITS_FILE))?,
        }
        self.record.publish()
    }

    /// Writes the reports, and only then gives every file its name.
    pub(in crate::tournament) fn finish(
        self,
        results: &Results,
        game: &dyn AnyGame,
        jobs: Option<NonZeroUsize>,
    ) -> Result<(), TournamentError> {
        let mut outputs: Vec<DraftFile> =
            self.export.into_iter().chain(self.progress).chain([self.table]).collect();
        if results.plan.pairing != Pairing::Alone {
            outputs.push(self.folder.draft(RATINGS_FILE, &results.ratings_csv())?);
        }
        if let Some(places) = results.places_csv() {
            outputs.push(self.folder.draft(PLACES_FILE, &places)?);
        }
        let mut forfeits = StoredForfeits::default();
        forfeits.add_folder(&self.folder.path, &Secrets::default());
        let texts = report_texts(results, game, &self.folder.record(), &forfeits, jobs)?;
        for (file_name, text) in REPORT_FILES.into_iter().zip(texts) {
            outputs.push(self.folder.draft(file_name, &text)?);
        }
        for output in &mut outputs {
            output.publish()?;
        }
        Ok(())
    }
}

/// The first line of the record, unless no reader would take it.
fn readable_header(resolved: &ResolvedPlan) -> Result<String, InputError> {
    let line = resolved.header.line();
    if line.len() > RECORD_LINE_BYTES {
        let cause =
            format!("the starts are past a record's limit of {} MiB", RECORD_LINE_BYTES >> 20);
        return Err(InputError::new(cause).with_hint("give a lower --games"));
    }
    Ok(line)
}
