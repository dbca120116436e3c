//! Running a tournament on this machine, from its beginning or from where it stopped.

use super::bot_builds::BotBuilds;
use super::crew::Crew;
use super::error::TournamentError;
use super::folder::{Existing, Folder, OutputFolder, ResultFiles};
use super::observer::Observer;
use super::prepared::PreparedTournament;
use super::results::Results;
use super::resume::{self, DAMAGE_HINT};
use super::stored_run::{self, StoredRun};
use super::writer::ResultWriter;
use crate::matches::PlayerError;
use crate::support::text::{InputError, plural};

impl PreparedTournament {
    pub(crate) fn run(&self, observer: &dyn Observer) -> Result<Results, TournamentError> {
        let crew = Crew::of(self, observer)?;
        match &self.spec.output() {
            Some(out) => self.run_into(out, &crew, observer),
            None => {
                self.start_bots(observer)?;
                self.play(self.writer(None, observer), &crew)
            }
        }
    }

    fn run_into(
        &self,
        out: &OutputFolder,
        crew: &Crew,
        observer: &dyn Observer,
    ) -> Result<Results, TournamentError> {
        let folder = Folder::claim(out)?;
        let is_scenario = self.spec.bot_folder.is_some();
        let mut stored =
            resume::run_to_continue(&folder, &self.resolved, out.existing, is_scenario)?;
        let mut writer = match &mut stored {
            Some(stored) => self.writer_after(stored, &folder, observer)?,
            None => self.writer(Some(ResultFiles::begin(&folder, &self.resolved, None)?), observer),
        };
        // A bot that cannot start must not cost the results that the folder holds.
        if writer.is_open() {
            self.start_bots(observer)?;
        }
        let current = self.builds();
        let mut builds = BotBuilds::default();
        if let Some(stored) = &stored {
            builds = BotBuilds::read(&folder.path)?;
            if !self.spec.options.allow_rebuilt {
                builds.check_played_by(&current)?;
                let is_other_release =
                    stored.resolved.header.product != self.resolved.header.product;
                let goes_on = writer.is_open() || is_other_release;
                self.check_players_unchanged(&folder.record(), goes_on, observer)?;
            }
        }
        if writer.is_open() {
            builds.join(current);
        }
        if out.existing == Existing::Replace {
            folder.remove_shards()?;
        }
        writer.take_over(&builds)?;
        self.play(writer, crew)
    }

    /// The files of its players and of its game, as they are now.
    pub(crate) fn builds(&self) -> BotBuilds {
        BotBuilds::current(&self.players, &*self.game)
    }

    fn writer<'a>(
        &'a self,
        files: Option<ResultFiles<'a>>,
        observer: &'a dyn Observer,
    ) -> ResultWriter<'a> {
        ResultWriter::new(&*self.game, &self.resolved, files, observer, self.spec.jobs)
    }

    /// A writer that has counted the `stored` games.
    fn writer_after<'a>(
        &'a self,
        stored: &mut StoredRun,
        folder: &'a Folder,
        observer: &'a dyn Observer,
    ) -> Result<ResultWriter<'a>, TournamentError> {
        let has_same_header =
            stored_run::begins_with(&folder.record(), &self.resolved.header.line());
        let kept = has_same_header.then_some(stored.end.length);
        let mut files = ResultFiles::begin(folder, &self.resolved, kept)?;
        files.stored_forfeits.add_folder(&folder.path, &stored.lines.secrets);
        let mut writer = self.writer(Some(files), observer);
        observer.note(&format!("resuming after {}", plural(stored.games(), "game")));
        writer.read(&mut stored.lines).map_err(|error| match error {
            TournamentError::Input(damage) => damage.with_hint(DAMAGE_HINT).into(),
            other => other,
        })?;
        Ok(writer)
    }

    pub(crate) fn start_bots(&self, observer: &dyn Observer) -> Result<(), TournamentError> {
        self.rehearse(observer)?;
        for player in self.players.iter().filter(|player| !player.is_entry()) {
            match player.start(&observer.cancel_token()) {
                Ok(()) => {}
                // The first game finds that out too, and ends the run in the ordinary way.
                Err(PlayerError::Cancelled) => break,
                Err(error) => return Err(error.into()),
            }
        }
        for player in &self.players {
            for warning in player.vet()? {
                observer.warning(&warning);
            }
        }
        for start in &self.resolved.header.starts {
            for player in &self.players {
                player.check_start(&start.name, &start.text)?;
            }
        }
        Ok(())
    }

    /// Has a game that is another program show that it repeats itself.
    fn rehearse(&self, observer: &dyn Observer) -> Result<(), InputError> {
        let slot = self.resolved.slot_of(0);
        let cancel = observer.cancel_token();
        let names = self.resolved.names(&slot);
        match self.game.rehearse(&self.match_setup(&slot, &names, &cancel)) {
            // As with a bot, the first game ends the run in the ordinary way.
            Err(_) if cancel.is_cancelled() => Ok(()),
            rehearsed => rehearsed,
        }
    }

    fn play(&self, mut writer: ResultWriter, crew: &Crew) -> Result<Results, TournamentError> {
        if writer.is_open() {
            writer.play(self, crew)?;
        }
        writer.close()
    }
}
