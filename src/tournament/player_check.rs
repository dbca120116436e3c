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
use crate::game::player::{Decision, Forfeit};
use crate::game::{AnyState, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, PlayerError};
use crate::record::plan::Slot;
use crate::support::cancel::CancelToken;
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
        let decode = self.game.record_decoder(self.resolved.header.clone());
        let cancel = observer.cancel_token();
        let first_rounds =
            0..(games * self.resolved.encounters_a_round()).min(self.resolved.games());
        for (position, line) in first_rounds.zip(stored.lines) {
            let line = line?;
            let slot = self.resolved.slot_at(position);
            for (side, &place) in slot.players.iter().enumerate() {
                if games_left[place] == 0 {
                    continue;
                }
                games_left[place] -= 1;
                let Some(game) = decode(&line, 1).remove(0).state else { continue };
                let player = self.players[place].build()?;
                match self.repeats(&slot, &*game, side, player, &cancel) {
                    Ok(true) => {}
                    Ok(false) => {
                        let error = changed_player(self.players[place].name(), slot.index, product);
                        return Err(error.in_file(record.display().to_string()).into());
                    }
                    Err(PlayerError::Cancelled) => return Ok(()),
                    Err(error) => return Err(error.into()),
                }
            }
        }
        Ok(())
    }

    /// Whether `player` plays its `side` of the `stored` game as it stands there.
    fn repeats(
        &self,
        slot: &Slot,
        stored: &dyn AnyState,
        side: usize,
        player: Box<dyn AnyPlayer>,
        cancel: &CancelToken,
    ) -> Result<bool, PlayerError> {
        let stored_moves = |_| Box::new(StoredMoves(stored.clone_box())) as Box<dyn AnyPlayer>;
        let mut players: Vec<_> = slot.players.iter().map(stored_moves).collect();
        players[side] = player;
        let mut seated: Vec<_> = players.iter_mut().map(|player| &mut **player as _).collect();
        let mut table = self.game.table(stored);
        self.play_slot(slot, &mut *table, &mut seated, None, cancel)?;
        Ok(self.is_same_game(slot, stored, table.state()))
    }

    fn is_same_game(&self, slot: &Slot, stored: &dyn AnyState, again: &dyn AnyState) -> bool {
        // A bot's scores are not stored, so the adjudication that ended the game does not repeat.
        let has_bot = slot.players.iter().any(|&place| self.players[place].is_outside());
        if has_bot {
            again.moves().starts_with(&stored.moves())
        } else {
            again.moves() == stored.moves()
        }
    }
}

fn changed_player(name: &str, index: u64, product: &str) -> InputError {
    let cause = format!(
        "cannot resume this run: the player `{name}` no longer plays game {index} as it did"
    );
    InputError::new(cause).with_hint(format!(
        "finish it with the program that began it (version {product}), use --force to start afresh, or add --allow-rebuilt"
    ))
}

/// Plays the moves of a stored game, and gives none once they have run out.
struct StoredMoves(Box<dyn AnyState>);

impl AnyPlayer for StoredMoves {
    fn begin_game(&mut self, _: &dyn AnyState, _: Seat) {}

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let stored = &*self.0;
        let mut ply = turn.state.plies();
        if let Some(placing) = stored.placing() {
            let seat = turn.state.to_move();
            if placing.forfeit_of(seat).is_some_and(|forfeit| forfeit.ply as usize == ply) {
                return Ok(Decision::Forfeit(Forfeit::Crash).into());
            }
            // Several seats may move in one step.
            while ply < stored.plies() && stored.history().mover(ply) != seat {
                ply += 1;
            }
        }
        Ok(stored.move_text(ply).map_or(Decision::NoMove, Decision::Play).into())
    }
}
