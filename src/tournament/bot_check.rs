//! Checking one player: that it keeps to the protocol and to its limit, and repeats itself.
//!
//! It plays a few games against `random`, each in a new process. Those games are then played twice
//! more: again in new processes, and all in one.

mod against;
mod watched;

pub(crate) use against::check_against;
use serde::Serialize;
use watched::{Reply, WatchedPlayer};

use super::error::TournamentError;
use super::prepared::PreparedTournament;
use super::results::Verdict;
use crate::game::player::Forfeit;
use crate::matches::AnyPlayer;
use crate::support::cancel::CancelToken;
use crate::support::text::plural;

/// The place of the player that is checked, in the plan.
const CHECKED: usize = 0;

const CHECKS: [&str; 4] = ["protocol", "limit", "repeats", "independent-games"];

#[derive(Serialize)]
pub(crate) struct CheckRow {
    pub(crate) check: &'static str,
    /// `None` if the check could not be made.
    pub(crate) ok: Option<bool>,
    pub(crate) detail: String,
}

impl CheckRow {
    /// A bot fails by any fault, and is undecided if not one check could be made.
    pub(crate) fn verdict(rows: &[Self]) -> Verdict {
        if rows.iter().any(|row| row.ok == Some(false)) {
            Verdict::Failed
        } else if rows.iter().all(|row| row.ok.is_none()) {
            Verdict::Undecided
        } else {
            Verdict::Passed
        }
    }

    fn new(check: &'static str, fault: Option<String>, passed: impl Into<String>) -> Self {
        Self { check, ok: Some(fault.is_none()), detail: fault.unwrap_or_else(|| passed.into()) }
    }

    fn skipped(check: &'static str, why: &str) -> Self {
        Self { check, ok: None, detail: format!("not checked, since {why}") }
    }
}

/// The player's replies in each of some games.
type Games = Vec<(u64, Vec<Reply>)>;

impl PreparedTournament {
    /// Checks the first player of the plan.
    pub(crate) fn check_bot(&self, cancel: &CancelToken) -> Result<Vec<CheckRow>, TournamentError> {
        let all = 0..self.resolved.games();
        let in_new_processes = |listens| {
            let mut games = Games::new();
            // A bot that times out would make each further game a long wait.
            for index in all.clone() {
                if !has_forfeit(&games) {
                    games.extend(self.replies([index], listens, cancel)?);
                }
            }
            Ok::<_, TournamentError>(games)
        };
        let first = in_new_processes(true)?;
        if first.iter().all(|(_, replies)| replies.is_empty()) {
            return Ok(CHECKS.map(|check| CheckRow::skipped(check, "it never had a turn")).into());
        }
        let moves = plural(first.iter().map(|(_, replies)| replies.len()).sum::<usize>(), "move");
        let limit = self.players[CHECKED].search_limits();
        let is_late = |reply: &Reply| reply.forfeit == Some(Forfeit::Timeout);
        let breach = first_fault(&first, |reply| reply.fault.clone().filter(|_| !is_late(reply)));
        let excess = first_fault(&first, |reply| {
            reply
                .fault
                .clone()
                .filter(|_| is_late(reply))
                .or_else(|| limit?.excess(&reply.note, reply.time))
        });

        let obstacle = if has_forfeit(&first) || breach.is_some() {
            Some("it does not play its games through")
        } else if self.players[CHECKED].is_timed() {
            Some("a limit of time does not repeat")
        } else {
            None
        };
        let mut rows = vec![
            CheckRow::new(
                "protocol",
                breach,
                format!("{moves} in {}", plural(first.len(), "game")),
            ),
            CheckRow::new("limit", excess, "no answer was late, or reported too long a search"),
        ];
        let repeats = match obstacle {
            Some(why) => CheckRow::skipped("repeats", why),
            None => {
                let change = first_change(&first, &in_new_processes(false)?, "in a new process");
                CheckRow::new("repeats", change, "a new process gives the same answers")
            }
        };
        let unrepeatable = (repeats.ok == Some(false)).then_some("it does not repeat itself");
        let independent = match obstacle.or(unrepeatable) {
            Some(why) => CheckRow::skipped("independent-games", why),
            None => {
                // The first game comes again at the end, where it finds the most left over.
                let in_one = self.replies(all.clone().chain([0]), false, cancel)?;
                let change = first_change(&first, &in_one, "after other games");
                CheckRow::new(
                    "independent-games",
                    change,
                    "earlier games do not change its answers",
                )
            }
        };
        rows.extend([repeats, independent]);
        Ok(rows)
    }

    /// Plays the games at `indexes` with one copy of the player. If it `listens`, it waits a moment
    /// after each answer for a second one.
    fn replies(
        &self,
        indexes: impl IntoIterator<Item = u64>,
        listens: bool,
        cancel: &CancelToken,
    ) -> Result<Games, TournamentError> {
        let mut watched = WatchedPlayer::new(self.players[CHECKED].build()?, listens);
        let mut opponent =
            self.players.get(CHECKED + 1).map(|player| player.build()).transpose()?;
        let mut table = self.game.table(&*self.openings[0]);
        let play = |index| {
            let slot = self.resolved.slot_at(index);
            let mut seated: Vec<&mut dyn AnyPlayer> = vec![&mut watched];
            seated.extend(opponent.as_deref_mut().map(|player| player as &mut dyn AnyPlayer));
            if slot.white != CHECKED {
                seated.reverse();
            }
            self.play_slot(&slot, &mut *table, &mut seated, cancel)?;
            Ok((index, watched.take_replies()))
        };
        indexes.into_iter().map(play).collect()
    }
}

fn has_forfeit(games: &Games) -> bool {
    games.iter().flat_map(|(_, replies)| replies).any(|reply| reply.forfeit.is_some())
}

fn place(index: u64, ply: usize) -> String {
    format!("game {index}, ply {}", ply + 1)
}

fn first_fault(games: &Games, fault: impl Fn(&Reply) -> Option<String>) -> Option<String> {
    games.iter().find_map(|(index, replies)| {
        replies
            .iter()
            .find_map(|reply| Some(format!("{}: {}", place(*index, reply.ply), fault(reply)?)))
    })
}

/// `first` has every game, in order.
fn first_change(first: &Games, later: &Games, when: &str) -> Option<String> {
    later.iter().find_map(|(index, replies)| {
        let mut pairs = first[*index as usize].1.iter().zip(replies);
        let (one, other) = pairs.find(|(one, other)| one.summary() != other.summary())?;
        let (place, one, other) = (place(*index, one.ply), one.summary(), other.summary());
        Some(format!("{place}: it answered {one} at first, but {other} {when}"))
    })
}
