//! Refusing a plan that cannot be played.

use super::{Pairing, Plan, find_player};
use crate::game::MOST_SEATS;
use crate::support::limits::{TOURNAMENT_GAMES, TOURNAMENT_MATCHUPS, TOURNAMENT_PLAYERS};
use crate::support::text::{InputError, plural};

impl Plan {
    /// Refuses what cannot be played, and spells the gates' players as the plan does. Plans from
    /// files pass through here too, so all arithmetic on a checked plan is safe.
    pub(crate) fn check(&mut self) -> Result<(), InputError> {
        self.check_players()?;
        if !self.is_consistent() {
            return Err(InputError::new("the plan contradicts itself"));
        }
        let matchups = self.checked_matchups()?;
        self.check_games(matchups)?;
        let encounters = self.rounds() * (self.encounters_of_a_setup() * self.setups.len()) as u64;
        self.check_share(encounters * self.encounter_games())?;
        self.respell_gated_players()?;
        self.check_gates()
    }

    /// Refuses players who cannot fill the seats.
    pub(crate) fn check_players(&self) -> Result<(), InputError> {
        self.check_player_count()?;
        let Some(shape) = self.table_shape() else { return Ok(()) };
        if !(3..=MOST_SEATS).contains(&shape.seats) || self.pairing == Pairing::Alone {
            return Err(InputError::new("the plan contradicts itself"));
        }
        if !self.swap {
            return Err(InputError::new(
                "--no-swap needs two seats: a larger table always rotates",
            ));
        }
        if shape.guests < shape.guest_seats() {
            let others = plural(shape.guest_seats(), "other player");
            return Err(InputError::new(format!("--gauntlet needs {others} to fill a table")));
        }
        match self.players.iter().find(|player| player.name.contains(';')) {
            Some(player) => Err(InputError::new(format!(
                "the name `{}` has a `;`, which stands between the players of a table",
                player.name
            ))),
            None => Ok(()),
        }
    }

    fn check_player_count(&self) -> Result<(), InputError> {
        let least = self.seats_of_a_game();
        let count = self.players.len();
        if (least..=TOURNAMENT_PLAYERS).contains(&count) {
            return Ok(());
        }
        let error = InputError::new(format!(
            "a tournament of this game takes {least} to {TOURNAMENT_PLAYERS} players, not {count}"
        ));
        Err(if count < least {
            error.with_hint("add an opponent, such as `random`")
        } else {
            error
        })
    }

    /// Only a plan from a damaged file is not.
    fn is_consistent(&self) -> bool {
        let is_plain_file_name = |name: &String| {
            name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\', ':'])
        };
        self.export.as_ref().is_none_or(is_plain_file_name)
            && self.map.as_ref().is_none_or(|map| map.starts > 0)
            && !self.setups.is_empty()
            && !(self.swap && self.pairing == Pairing::Alone)
    }

    fn checked_matchups(&self) -> Result<u64, InputError> {
        let pairings = self.pairings().len();
        let matchups = pairings * self.setups.len();
        if matchups > TOURNAMENT_MATCHUPS {
            let pairings = plural(pairings, "pairing");
            let setups = plural(self.setups.len(), "setup");
            let cause =
                format!("{pairings} on {setups} are past the limit of {TOURNAMENT_MATCHUPS}");
            return Err(InputError::new(cause));
        }
        Ok(matchups as u64)
    }

    fn check_games(&self, matchups: u64) -> Result<(), InputError> {
        let games = self.games;
        let most = TOURNAMENT_GAMES / matchups;
        if !(1..=most).contains(&games) {
            return Err(InputError::new(format!("--games must be from 1 to {most}, not {games}")));
        }
        if self.swap && self.seats.is_none() && games % 2 == 1 {
            let cause =
                format!("--games {games} is odd, but each start is played with both colours");
            let hint = format!("use --games {}, or --no-swap", games + 1);
            return Err(InputError::new(cause).with_hint(hint));
        }
        Ok(())
    }

    fn check_share(&self, all_games: u64) -> Result<(), InputError> {
        let Some(only) = self.only else { return Ok(()) };
        if self.shard.is_some() {
            return Err(InputError::new("--only and --shard do not go together"));
        }
        let last = all_games - 1;
        if only > last {
            let cause = format!("--only {only} is past the plan, whose games are 0 to {last}");
            return Err(
                InputError::new(cause).with_hint("give the --games of the run it came from")
            );
        }
        Ok(())
    }

    fn respell_gated_players(&mut self) -> Result<(), InputError> {
        let mut names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        names.extend(self.players.iter().filter_map(|player| player.swept_from.as_deref()));
        names.dedup();
        for (flag, player) in self.gates.players_mut() {
            let place = find_player(&names, player).map_err(|error| error.within(flag))?;
            *player = names[place].into();
        }
        Ok(())
    }

    fn check_gates(&self) -> Result<(), InputError> {
        const IS_FOR_ONE: &str = "compares two opponents, and this is a game for one";
        let is_for_one = self.pairing == Pairing::Alone;
        if is_for_one && !self.gates.min_elo.is_empty() {
            return Err(InputError::new(format!("--min-elo {IS_FOR_ONE}")));
        }
        if self.gates.sprt.is_none() {
            return Ok(());
        }
        let obstacle = if is_for_one {
            IS_FOR_ONE.into()
        } else if let Some(seats) = self.seats {
            format!("needs two seats, not {seats}")
        } else if self.players.len() != 2 {
            format!("needs exactly two players, not {}", self.players.len())
        } else if self.setups.len() != 1 {
            format!("needs one setup, and the sweep has {}", self.setups.len())
        } else {
            return Ok(());
        };
        Err(InputError::new(format!("--sprt {obstacle}")))
    }
}
