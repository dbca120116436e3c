//! Checking a player by a few games against `random`, each of which it plays three times.

use super::watched::{Reply, WatchedPlayer};
use super::{CHECKED, CheckRow, place};
use crate::bots::PlayerFactory;
use crate::game::player::Forfeit;
use crate::matches::AnyPlayer;
use crate::support::cancel::CancelToken;
use crate::support::text::plural;
use crate::tournament::error::TournamentError;
use crate::tournament::prepared::PreparedTournament;

const CHECKS: [&str; 4] = ["protocol", "limit", "repeats", "independent-games"];

/// What the player answered in one game.
struct WatchedGame {
    index: u64,
    replies: Vec<Reply>,
}

struct Checker<'a> {
    run: &'a PreparedTournament,
    cancel: &'a CancelToken,
}

pub(super) fn check(
    run: &PreparedTournament,
    cancel: &CancelToken,
) -> Result<Vec<CheckRow>, TournamentError> {
    let checker = Checker { run, cancel };
    let first = checker.in_new_processes(true)?;
    if first.iter().all(|game| game.replies.is_empty()) {
        return Ok(CHECKS.map(|check| CheckRow::skipped(check, "it never had a turn")).into());
    }
    let protocol = protocol(&first);
    let obstacle = if has_forfeit(&first) || protocol.has_failed() {
        Some("it does not play its games through")
    } else if run.players[CHECKED].is_timed() {
        Some("a limit of time does not repeat")
    } else {
        None
    };
    let repeats = match obstacle {
        Some(why) => CheckRow::skipped("repeats", why),
        None => checker.repeats(&first)?,
    };
    let independent = match obstacle {
        Some(why) => CheckRow::skipped("independent-games", why),
        None if repeats.has_failed() => {
            CheckRow::skipped("independent-games", "it does not repeat itself")
        }
        None => checker.independent_games(&first)?,
    };
    Ok(vec![protocol, checker.limit(&first), repeats, independent])
}

fn protocol(games: &[WatchedGame]) -> CheckRow {
    let breach =
        first_fault(games, |reply| if is_late(reply) { None } else { reply.fault.clone() });
    let moves: usize = games.iter().map(|game| game.replies.len()).sum();
    CheckRow::new(
        "protocol",
        breach,
        format!("{} in {}", plural(moves, "move"), plural(games.len(), "game")),
    )
}

impl Checker<'_> {
    fn limit(&self, games: &[WatchedGame]) -> CheckRow {
        let limits = self.run.players[CHECKED].search_limits();
        let excess = first_fault(games, |reply| {
            if is_late(reply) {
                reply.fault.clone()
            } else {
                limits?.excess(&reply.note, reply.time)
            }
        });
        CheckRow::new("limit", excess, "no answer was late, or reported too long a search")
    }

    fn repeats(&self, first: &[WatchedGame]) -> Result<CheckRow, TournamentError> {
        let change = first_change(first, &self.in_new_processes(false)?, "in a new process");
        Ok(CheckRow::new("repeats", change, "a new process gives the same answers"))
    }

    fn independent_games(&self, first: &[WatchedGame]) -> Result<CheckRow, TournamentError> {
        // The first game comes again at the end, where it finds the most left over.
        let indexes = (0..self.run.resolved.games()).chain([0]);
        let change =
            first_change(first, &self.in_one_process(indexes, false)?, "after other games");
        Ok(CheckRow::new("independent-games", change, "earlier games do not change its answers"))
    }

    fn in_new_processes(&self, listens: bool) -> Result<Vec<WatchedGame>, TournamentError> {
        let mut games = Vec::new();
        for index in 0..self.run.resolved.games() {
            games.extend(self.in_one_process([index], listens)?);
            // A bot that times out would make each further game a long wait.
            if has_forfeit(&games) {
                break;
            }
        }
        Ok(games)
    }

    /// If it `listens`, it waits after each answer for a second one.
    fn in_one_process(
        &self,
        indexes: impl IntoIterator<Item = u64>,
        listens: bool,
    ) -> Result<Vec<WatchedGame>, TournamentError> {
        let run = self.run;
        let mut watched = WatchedPlayer::new(run.players[CHECKED].build()?, listens);
        let opponents = run.players[CHECKED + 1..].iter().map(PlayerFactory::build);
        let mut opponents = opponents.collect::<Result<Vec<_>, _>>()?;
        let mut table = run.game.table(&*run.openings[0]);
        let mut games = Vec::new();
        for index in indexes {
            let slot = run.resolved.slot_at(index);
            // The opponents are all `random`, so their order does not matter.
            let mut seated: Vec<&mut dyn AnyPlayer> =
                opponents.iter_mut().map(|opponent| &mut **opponent as _).collect();
            let seat = slot.players.iter().position(|&player| player == CHECKED);
            seated.insert(seat.expect("every player sits at the only table"), &mut watched);
            run.play_slot(&slot, &mut *table, &mut seated, None, self.cancel)?;
            games.push(WatchedGame { index, replies: watched.take_replies() });
        }
        Ok(games)
    }
}

fn is_late(reply: &Reply) -> bool {
    reply.forfeit == Some(Forfeit::Timeout)
}

fn has_forfeit(games: &[WatchedGame]) -> bool {
    games.iter().flat_map(|game| &game.replies).any(|reply| reply.forfeit.is_some())
}

fn first_fault(games: &[WatchedGame], fault: impl Fn(&Reply) -> Option<String>) -> Option<String> {
    for game in games {
        for reply in &game.replies {
            if let Some(fault) = fault(reply) {
                return Some(format!("{}: {fault}", place(game.index, reply.ply)));
            }
        }
    }
    None
}

/// `first` has every game, in order.
fn first_change(first: &[WatchedGame], later: &[WatchedGame], when: &str) -> Option<String> {
    for game in later {
        for (earlier, reply) in first[game.index as usize].replies.iter().zip(&game.replies) {
            let at_first = earlier.summary();
            let now = reply.summary();
            if at_first != now {
                let place = place(game.index, earlier.ply);
                return Some(format!("{place}: it answered {at_first} at first, but {now} {when}"));
            }
        }
    }
    None
}
