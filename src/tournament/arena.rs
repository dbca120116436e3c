//! Playing the games of a programme: the part of a tournament that knows the game's type.

use std::borrow::Cow;

use super::batch::{GameResult, Moves, Texts};
use super::bot::BotError;
use super::entrant::{Contestant, Entrant};
use super::error::TournamentError;
use super::programme::{Programme, Slot};
use super::referee::{Finished, Fixture, Referee, Terms};
use super::setups::{Opening, Setup};
use crate::game::{Game, Scoresheet, StateHash};
use crate::record::MatchLine;

/// Two outside bots may have no chance of their own, and would then repeat one game.
const OPENING_PLIES_BETWEEN_BOTS: u32 = 4;

/// What the workers of a run share.
pub(super) trait Arena: Send + Sync {
    /// Finds a bot that cannot start, before the first game. Gives warnings about the others.
    fn start_bots(&self) -> Result<Vec<String>, BotError>;

    /// A table for one worker.
    fn table<'a>(&'a self, programme: &'a Programme) -> Box<dyn Table + 'a>;
}

/// One worker's board and players.
pub(super) trait Table {
    /// Plays a game and adds it to the record and the export in `texts`, if there are any. There
    /// is no result if a signal has ended the bots.
    fn play(
        &mut self,
        slot: Slot,
        texts: Option<&mut Texts>,
    ) -> Result<Option<GameResult>, TournamentError>;
}

pub(super) struct GameArena<G: Game> {
    pub(super) entrants: Vec<Entrant<G>>,
    pub(super) setups: Vec<Setup>,
    /// One for each of the header's starts.
    pub(super) openings: Vec<Opening<G>>,
}

impl<G: Game> Arena for GameArena<G> {
    fn start_bots(&self) -> Result<Vec<String>, BotError> {
        self.entrants.iter().try_for_each(Entrant::start)?;
        Ok(self.entrants.iter().flat_map(Entrant::warnings).cloned().collect())
    }

    fn table<'a>(&'a self, programme: &'a Programme) -> Box<dyn Table + 'a> {
        let start = self.openings[0].game.clone();
        Box::new(GameTable {
            arena: self,
            programme,
            contestants: self.entrants.iter().map(|_| None).collect(),
            referee: Referee::new(&start),
            start,
        })
    }
}

struct GameTable<'a, G: Game> {
    arena: &'a GameArena<G>,
    programme: &'a Programme,
    /// Each is built for its first game at this table.
    contestants: Vec<Option<Contestant<G>>>,
    referee: Referee<G>,
    start: G,
}

impl<G: Game> GameTable<'_, G> {
    fn terms(&self, slot: &Slot) -> Terms {
        let (arena, plan) = (self.arena, &self.programme.plan);
        let is_outside = |player: usize| plan.players[player].outside;
        let needs_variety =
            plan.map.is_none() && is_outside(slot.white) && slot.black.is_some_and(is_outside);
        let default = if needs_variety { OPENING_PLIES_BETWEEN_BOTS } else { 0 };
        Terms {
            max_plies: arena.openings[slot.start].max_plies,
            opening_plies: arena.setups[slot.setup].opening_plies.unwrap_or(default),
            adjudication: arena.setups[slot.setup].adjudication,
        }
    }
}

impl<G: Game> Table for GameTable<'_, G> {
    fn play(
        &mut self,
        slot: Slot,
        texts: Option<&mut Texts>,
    ) -> Result<Option<GameResult>, TournamentError> {
        for player in [Some(slot.white), slot.black].into_iter().flatten() {
            if self.contestants[player].is_none() {
                self.contestants[player] = Some(self.arena.entrants[player].contestant()?);
            }
        }
        self.start.clone_from(&self.arena.openings[slot.start].game);
        self.start.reseed(slot.seed);
        let (terms, start) = (self.terms(&slot), &self.start);
        let Slot { index, opening_seed, player_seeds, .. } = slot;
        let fixture = Fixture { start, terms, opening_seed, player_seeds };
        let (white, black) = seated(&mut self.contestants, &slot);
        let Finished { end, moves, ending, incident } =
            match self.referee.play(&fixture, white, black) {
                Ok(finished) => finished,
                Err(BotError::Interrupted) => return Ok(None),
                Err(error) => return Err(error.into()),
            };
        let (hash, outcome, reason) = (StateHash::of(end), ending.outcome(), ending.reason());
        if let Some(texts) = texts {
            let (white, black) = self.programme.names(&slot);
            let seed = Some(slot.seed);
            MatchLine::<G> { index, start: slot.start, seed, white, black, moves, ending, hash }
                .write(&mut texts.record);
            if let Some(export) = G::EXPORT {
                let black = black.unwrap_or_default();
                let sheet = Scoresheet { index, white, black, start, moves, outcome, reason };
                export.write(&sheet, &mut texts.export);
            }
        }
        let (reason, moves) = (reason.map(Cow::Borrowed), Moves::of(moves));
        Ok(Some(GameResult { slot, outcome, reason, moves, hash, incident }))
    }
}

fn seated<'a, G: Game>(
    contestants: &'a mut [Option<Contestant<G>>],
    slot: &Slot,
) -> (&'a mut Contestant<G>, Option<&'a mut Contestant<G>>) {
    let (white, black) = match slot.black {
        None => (&mut contestants[slot.white], None),
        Some(black) => {
            let both = contestants.get_disjoint_mut([slot.white, black]);
            let [white, black] = both.expect("nobody is paired with themselves");
            (white, black.as_mut())
        }
    };
    (white.as_mut().expect("the contestants have been built"), black)
}
