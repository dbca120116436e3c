//! Running a tournament on this machine, from its beginning or from where it stopped.

use super::bot_builds::BotBuilds;
use super::error::TournamentError;
use super::folder::{Existing, Folder, ResultFiles};
use super::observer::Observer;
use super::prepared::PreparedTournament;
use super::results::Results;
use super::resume::{self, DAMAGE_HINT};
use super::stored_run;
use super::writer::ResultWriter;
use crate::matches::PlayerError;
use crate::support::text::plural;

impl PreparedTournament {
    pub(crate) fn run(&self, observer: &dyn Observer) -> Result<Results, TournamentError> {
        let (resolved, jobs) = (&self.resolved, self.spec.jobs);
        let Some(out) = &self.spec.output() else {
            self.start_bots(observer)?;
            return self.play(ResultWriter::new(&*self.game, resolved, None, observer, jobs));
        };
        let folder = Folder::claim(out)?;
        let stored = resume::run_to_continue(
            &folder,
            resolved,
            out.existing,
            self.spec.bot_folder.is_some(),
        )?;
        let is_same =
            stored.is_some() && stored_run::begins_with(&folder.record(), &resolved.header.line());
        let kept = stored.as_ref().filter(|_| is_same).map(|stored| stored.end.length);
        let mut files = ResultFiles::begin(&folder, resolved, kept)?;
        if let Some(stored) = &stored {
            files.stored_forfeits.add_folder(&folder.path, &stored.lines.secrets);
        }
        let mut writer = ResultWriter::new(&*self.game, resolved, Some(files), observer, jobs);
        let product = stored.as_ref().map(|stored| stored.resolved.header.product.clone());
        if let Some(mut stored) = stored {
            observer.note(&format!("resuming after {}", plural(stored.games(), "game")));
            writer.read(&mut stored.lines, &*self.game).map_err(|error| match error {
                TournamentError::Input(damage) => damage.with_hint(DAMAGE_HINT).into(),
                other => other,
            })?;
        }
        // A bot that cannot start must not cost the results that the folder holds.
        if writer.is_open() {
            self.start_bots(observer)?;
        }
        let current = BotBuilds::current(&self.players);
        let mut builds = BotBuilds::default();
        if let Some(product) = product {
            builds = BotBuilds::read(&folder.path)?;
            if !self.spec.options.allow_rebuilt {
                builds.check_played_by(&current)?;
                let goes_on = writer.is_open() || product != resolved.header.product;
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
        self.play(writer)
    }

    pub(crate) fn start_bots(&self, observer: &dyn Observer) -> Result<(), TournamentError> {
        match self.players.iter().try_for_each(|player| player.start(&observer.cancel_token())) {
            Ok(()) => {}
            // The first game finds that out too, and ends the run in the ordinary way.
            Err(PlayerError::Cancelled) => {}
            Err(error) => return Err(error.into()),
        }
        for player in &self.players {
            for warning in player.vet()? {
                observer.warning(&warning);
            }
        }
        for start in &self.resolved.header.starts {
            self.players
                .iter()
                .try_for_each(|player| player.check_start(&start.name, &start.text))?;
        }
        Ok(())
    }

    fn play(&self, mut writer: ResultWriter) -> Result<Results, TournamentError> {
        if writer.is_open() {
            writer.play(self)?;
        }
        writer.close(&*self.game)
    }
}
