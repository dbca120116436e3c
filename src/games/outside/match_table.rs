//! A table at which a `match:` program plays each game, in a process of its own.

use std::sync::Arc;
use std::time::Duration;

use super::match_command::MatchCommand;
use super::match_result;
use super::position::Position;
use super::state::OutsideState;
use crate::bots::duration;
use crate::game::{AnyState, Ending, SeatForfeit};
use crate::matches::{AnyPlayer, Incident, MatchEnd, MatchLimits, MatchSetup, PlayerError, Table};
use crate::support::text::InputError;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);

pub(super) struct MatchTable {
    pub(super) command: Arc<MatchCommand>,
    pub(super) state: OutsideState,
}

impl Table for MatchTable {
    fn play(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        let bots: Option<Vec<&str>> = players.iter().map(|player| player.command()).collect();
        let bots =
            bots.ok_or_else(|| InputError::new("every player of this game needs a command"))?;
        let command = self.command.filled(setup.chance_seed, &bots);
        let shown = shell_words::join(command.words.iter().map(|word| word.to_string_lossy()));
        let timeout =
            duration(setup.settings, MatchLimits::MATCH_TIMEOUT)?.unwrap_or(DEFAULT_TIMEOUT);
        let read = |output: &str| match_result::read(output, bots.len());
        let (placing, stderr) = command.start(setup.cancel)?.read_to_end(shown, timeout, read)?;

        let incident = |forfeit: &SeatForfeit| {
            let what = "the game reports an error of this bot";
            Incident::told_by_game(setup.names[forfeit.seat], &forfeit.reason, what, &stderr)
        };
        let incidents = placing.forfeits.iter().map(incident).collect();
        let ending = Ending::of_outcome(placing.outcome());
        let ranks = placing.ranks.iter().copied().map(f64::from).collect();
        self.state =
            self.state.begun(bots.len(), Position { ranks: Some(ranks), ..Position::default() });
        self.state.end(placing);
        Ok(MatchEnd { ending, incidents, notes: None })
    }

    fn state(&self) -> &dyn AnyState {
        &self.state
    }
}
