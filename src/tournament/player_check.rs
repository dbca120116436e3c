//! Finding out, before a run goes on, whether its players still play as they did.
//!
//! A version number cannot tell, so each player that runs in this process plays some of its
//! stored games again, against the stored moves of its opponent.

use std::path::Path;

use super::error::TournamentError;
use super::observer::Observer;
use super::prepared::PreparedTournament;
use super::stored_run::StoredRun;
use crate::bots::PlayerFactory;
use crate::game::player::Decision;
use crate::game::{AnyState, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, PlayerError};
use crate::record::plan::Slot;
use crate::support::text::InputError;

/// The games that each player repeats, for a record of this product version and of another.
const GAMES_OF_SAME_VERSION: u64 = 2;
const GAMES_OF_OTHER_VERSION: u64 = 16;

impl PreparedTournament {
    /// Refuses the `record` if a player would now play one of its first games differently. The
    /// record has been checked against the plan. Built-in players are not under test, so they matter
    /// only if the run `goes_on` with them.
    pub(super) fn check_players_unchanged(
        &self,
        record: &Path,
        goes_on: bool,
        observer: &dyn Observer,
    ) -> Result<(), TournamentError> {
        let Some(stored) = StoredRun::open(record)? else { return Ok(()) };
        let product = &stored.resolved.header.product;
        let is_same_version = *product == self.resolved.header.product;
        let games = if is_same_version { GAMES_OF_SAME_VERSION } else { GAMES_OF_OTHER_VERSION };
        let is_checked = |it: &PlayerFactory| !it.is_outside() && (goes_on || !it.is_built_in());
        let mut games_left: Vec<u64> =
            self.players.iter().map(|it| if is_checked(it) { games } else { 0 }).collect();
        let (decode, cancel) =
            (self.game.record_decoder(self.resolved.header.clone()), observer.cancel_token());

        let first_rounds = 0..(games * self.resolved.matchups() as u64).min(self.resolved.games());
        for (position, line) in first_rounds.zip(stored.lines) {
            let (slot, line) = (self.resolved.slot_at(position), line?);
            for (side, place) in [slot.white].into_iter().chain(slot.black).enumerate() {
                if games_left[place] == 0 {
                    continue;
                }
                games_left[place] -= 1;
                let Some(game) = decode(&line, 1).remove(0).state else { continue };
                let mut players =
                    [0, 1].map(|_| Box::new(StoredMoves(game.clone())) as Box<dyn AnyPlayer>);
                players[side] = self.players[place].build()?;
                let mut again = self.game.table(&*game);
                let [white, black] = &mut players;
                let seated = &mut [&mut **white as &mut dyn AnyPlayer, &mut **black]
                    [..1 + usize::from(slot.black.is_some())];
                match self.play_slot(&slot, &mut *again, seated, &cancel) {
                    Err(PlayerError::Cancelled) => return Ok(()),
                    played => played?,
                };
                if self.is_same_game(&slot, &*game, again.state()) {
                    continue;
                }
                let (player, index) = (&self.players[place], slot.index);
                let change = format!("`{}` no longer plays game {index} as it did", player.name());
                let hint = format!(
                    "finish it with the program that began it (version {product}), use --force to start afresh, or add --allow-rebuilt"
                );
                let error = InputError::new(format!("cannot resume this run: the player {change}"));
                return Err(error.in_file(record.display().to_string()).with_hint(hint).into());
            }
        }
        Ok(())
    }

    fn is_same_game(&self, slot: &Slot, stored: &dyn AnyState, again: &dyn AnyState) -> bool {
        // A bot's scores are not stored, so the adjudication that ended the game does not repeat.
        let has_bot =
            [slot.white].into_iter().chain(slot.black).any(|it| self.players[it].is_outside());
        let (stored, again) = (stored.moves(), again.moves());
        if has_bot { again.starts_with(&stored) } else { again == stored }
    }
}

/// Plays the moves of a stored game, and gives none once they have run out.
struct StoredMoves(Box<dyn AnyState>);

impl AnyPlayer for StoredMoves {
    fn begin_game(&mut self, _: &dyn AnyState, _: Seat) {}

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        Ok(self.0.move_text(turn.state.plies()).map_or(Decision::NoMove, Decision::Play).into())
    }
}
