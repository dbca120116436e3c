//! The players of a league, who are known by their names.

use rustc_hash::FxHashMap;

use crate::record::plan::{PlayerRecord, ResolvedPlan};
use crate::support::limits::RATED_PLAYERS;
use crate::support::text::InputError;

#[derive(Default)]
pub(super) struct Roster {
    places: FxHashMap<String, usize>,
    names: Vec<String>,
    /// What the first record that has a name says of its player.
    descriptions: FxHashMap<String, Description>,
}

struct Description {
    game: String,
    player: PlayerRecord,
    file: String,
}

impl Roster {
    pub(super) fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// The place of a player, who is added if it is new.
    pub(super) fn place(&mut self, name: &str) -> Result<usize, InputError> {
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        }
        if self.names.len() == RATED_PLAYERS {
            let cause = format!("the sources are past the limit of {RATED_PLAYERS} players");
            return Err(InputError::new(cause));
        }
        self.places.insert(name.into(), self.names.len());
        self.names.push(name.into());
        Ok(self.names.len() - 1)
    }

    /// Refuses the record in `file` if it gives a known name to another player.
    pub(super) fn check_names(&mut self, run: &ResolvedPlan, file: &str) -> Result<(), InputError> {
        let game = &run.header.game;
        for player in &run.plan.players {
            let known = self.descriptions.entry(player.name.clone()).or_insert_with(|| {
                Description { game: game.clone(), player: player.clone(), file: file.into() }
            });
            if known.game != *game || !known.player.plays_as(player) {
                let cause = format!(
                    "two players are called `{}`: {} of {} in {}, and {player} of {game} in {file}",
                    player.name, known.player, known.game, known.file
                );
                let hint =
                    "give each version its own name, or add --trust-names to rate them as one";
                return Err(InputError::new(cause).with_hint(hint));
            }
        }
        Ok(())
    }
}
