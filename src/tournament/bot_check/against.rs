//! Asking a player for the moves that another made in stored games.

use std::path::Path;
use std::sync::Arc;

use super::watched::Reply;
use super::{CHECKED, CheckRow, place};
use crate::erased::AnyGame;
use crate::game::Seat;
use crate::game::player::Decision;
use crate::games::Registry;
use crate::matches::{AnyPlayer, AnyTurn, PlayerError};
use crate::record::plan::{ResolvedPlan, find_player};
use crate::record::{Reader, StoredGame, record_in};
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, plural};
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::stored_run::StoredRun;
use crate::tournament::{Observer, TournamentError, TournamentSpec};

/// Settings that belong to the machine or the program of the stored player.
const OWN_SETTINGS: [&str; 2] = ["dir", "env."];

/// Whether the first player of `spec` plays as `name` did in the games of `file`. It takes over
/// those of that player's settings that it has and is not given.
pub(crate) fn check_against(
    spec: &TournamentSpec,
    game: &Arc<dyn AnyGame>,
    file: &Path,
    name: Option<&str>,
    registry: &Registry,
    observer: &dyn Observer,
) -> Result<CheckRow, TournamentError> {
    let in_file = |error: InputError| error.in_file(file.display().to_string());
    let games = Reader::open(file, registry)?;
    if games.facts().name != game.name() {
        let cause = format!("its games are {}, not {}", games.facts().name, game.name());
        return Err(in_file(InputError::new(cause)).into());
    }
    // Only a tournament's record has a plan, with the seeds and the settings.
    let plan = StoredRun::open(&record_in(file)).ok().flatten().map(|run| run.resolved);
    let mut run = PreparedTournament::new(spec, game.clone(), observer)?;
    let mut name = name.unwrap_or(run.players[CHECKED].name()).to_owned();
    if let Some(plan) = &plan {
        let names: Vec<&str> = plan.plan.players.iter().map(|it| it.name.as_str()).collect();
        let stored = find_player(&names, &name).map_err(|error| in_file(error.within("--as")))?;
        let (stored, own) = (&plan.plan.players[stored], &run.players[CHECKED]);
        let inherited = stored.settings.iter().filter(|(key, _)| {
            own.accepts(key)
                && own.settings().get(key).is_none()
                && !OWN_SETTINGS.iter().any(|own| key.starts_with(own))
        });
        let spec =
            inherited.fold(spec.clone(), |spec, (key, value)| spec.with(own.name(), key, value));
        name.clone_from(&stored.name);
        run = PreparedTournament::new(&spec, game.clone(), observer)?;
    }
    run.start_bots(observer)?;
    let mut asking = Asking {
        player: run.players[CHECKED].build()?,
        plan: plan.as_ref(),
        cancel: &observer.cancel_token(),
        moves: 0,
    };
    let mut asked_games = 0;
    for (position, stored) in (0..).zip(games) {
        stored.fault().cloned().map_or(Ok(()), Err)?;
        let Some(side) = stored.players().iter().position(|own| *own == name) else { continue };
        asked_games += 1;
        if let Some(difference) = asking.first_difference(&stored, position, side)? {
            return Ok(CheckRow::new("same-moves", Some(difference), ""));
        }
    }
    if asked_games == 0 {
        let error = InputError::new(format!("no game has a player called `{name}`"));
        return Err(in_file(error.with_hint("--as NAME says whose moves to compare")).into());
    }
    if asking.moves == 0 {
        return Ok(CheckRow::skipped("same-moves", &format!("`{name}` never had a turn")));
    }
    let (moves, games) = (plural(asking.moves, "move"), plural(asked_games, "game"));
    Ok(CheckRow::new("same-moves", None, format!("{moves} in {games} are those of `{name}`")))
}

struct Asking<'a> {
    player: Box<dyn AnyPlayer>,
    plan: Option<&'a ResolvedPlan>,
    cancel: &'a CancelToken,
    moves: u64,
}

impl Asking<'_> {
    /// `stored` is the game at `position` of its file, and `side` is 0 for White.
    fn first_difference(
        &mut self,
        stored: &StoredGame,
        position: u64,
        side: usize,
    ) -> Result<Option<String>, PlayerError> {
        let Some(played) = stored.state() else { return Ok(None) };
        let slot = self.plan.map(|plan| (plan, plan.slot_at(position)));
        let seed = slot.as_ref().map_or(0, |(_, slot)| slot.player_seeds[side]);
        let opening = slot.as_ref().map_or(0, |(plan, slot)| plan.plan.opening_plies(slot));
        let max_plies = slot.as_ref().and_then(|(plan, slot)| plan.max_plies(slot));
        let mut state = played.clone_box();
        state.rewind(0);
        let seat = if state.facts().has_turns() { Seat::new(side as u8) } else { state.to_move() };
        // The move that a player forfeited is asked for too, which brings its fault about again.
        let was_forfeited = played.forfeit_of(stored.outcome(), stored.reason()).is_some();
        self.player.begin_game(&*state, seat);
        for ply in 0..played.plies() + usize::from(was_forfeited) {
            let expected = played.move_text(ply);
            if ply >= opening as usize && state.to_move() == seat {
                let turn = AnyTurn { max_plies, ..AnyTurn::new(&*state, seed, self.cancel) };
                let answer = self.player.choose(&turn)?;
                let is_same = |expected: &String| matches!(&answer.decision, Decision::Play(own) if state.rules().listed_text(own).as_ref() == Some(expected));
                let reply = Reply::of(&answer, ply);
                let change =
                    expected.as_ref().filter(|expected| !is_same(expected)).map(|expected| {
                        format!(
                            "it answers {}, where the stored game has `{expected}`",
                            reply.summary()
                        )
                    });
                if let Some(fault) = reply.fault.or(change) {
                    return Ok(Some(format!(
                        "{}: {fault}",
                        place(stored.index().unwrap_or(position), ply)
                    )));
                }
                self.moves += u64::from(expected.is_some());
            }
            if expected.is_some() {
                let mover = state.to_move();
                state.history_mut().push(mover, played.history().move_at(ply));
            }
        }
        self.player.end_game();
        Ok(None)
    }
}
