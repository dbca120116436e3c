//! Asking a player for the moves that another made in stored games.

use std::path::Path;
use std::sync::Arc;

use super::watched::Reply;
use super::{CHECKED, CheckRow, place};
use crate::bots::PlayerFactory;
use crate::erased::AnyGame;
use crate::game::{AnyState, Seat};
use crate::matches::{AnyPlayer, AnyTurn, PlayerError};
use crate::record::plan::{PlayerRecord, ResolvedPlan, find_player};
use crate::record::{GameFile, Reader, StoredGame, record_in};
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Lines, plural};
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::stored_run::StoredRun;
use crate::tournament::{Observer, TournamentError, TournamentSpec};

const CHECK: &str = "same-moves";
/// Settings that belong to the machine or the program of the stored player.
const OWN_SETTINGS: [&str; 2] = ["dir", "env."];

/// Whether the first player of `spec` plays as `name` did in the games of `file`.
pub(super) fn check(
    spec: &TournamentSpec,
    game: &Arc<dyn AnyGame>,
    file: &Path,
    name: Option<&str>,
    observer: &dyn Observer,
) -> Result<CheckRow, TournamentError> {
    let in_file = |error: InputError| error.in_file(file.display().to_string());
    let stored_games = GameFile::open(Lines::open(record_in(file))?)?;
    let games = Reader::of_file(&**game, stored_games)?;
    // Only a tournament's record has a plan, with the seeds and the settings.
    let plan = StoredRun::open(&record_in(file)).ok().flatten().map(|run| run.resolved);
    let mut run = PreparedTournament::new(spec, game.clone(), observer)?;
    let mut name = name.unwrap_or(run.players[CHECKED].name()).to_owned();
    if let Some(plan) = &plan {
        let names: Vec<&str> = plan.plan.players.iter().map(|it| it.name.as_str()).collect();
        let place = find_player(&names, &name).map_err(|error| in_file(error.within("--as")))?;
        let stored = &plan.plan.players[place];
        name.clone_from(&stored.name);
        let spec = with_stored_settings(spec.clone(), &run.players[CHECKED], stored);
        run = PreparedTournament::new(&spec, game.clone(), observer)?;
    }
    run.start_bots(observer)?;
    let asking = Asking {
        player: run.players[CHECKED].build()?,
        plan: plan.as_ref(),
        cancel: &observer.cancel_token(),
        moves: 0,
    };
    let unknown = || {
        let error = InputError::new(format!("no game has a player called `{name}`"));
        in_file(error.with_hint("--as NAME says whose moves to compare")).into()
    };
    asking.compare(games, &name)?.ok_or_else(unknown)
}

/// Gives the checked player those settings of the `stored` one that it has and is not given.
fn with_stored_settings(
    mut spec: TournamentSpec,
    own: &PlayerFactory,
    stored: &PlayerRecord,
) -> TournamentSpec {
    for (key, value) in &stored.settings {
        let is_personal = OWN_SETTINGS.iter().any(|beginning| key.starts_with(beginning));
        if own.accepts(key) && own.settings().get(key).is_none() && !is_personal {
            spec = spec.with(own.name(), key, value);
        }
    }
    spec
}

/// What the player in `seat` may know of `state`, if that is not all of it.
fn shown_to(seat: Seat, state: &dyn AnyState) -> Option<Box<dyn AnyState>> {
    state.outside().map(|outside| outside.shown_to(seat))
}

struct Asking<'a> {
    player: Box<dyn AnyPlayer>,
    plan: Option<&'a ResolvedPlan>,
    cancel: &'a CancelToken,
    moves: u64,
}

/// What a stored game's plan told its player, beside the position.
#[derive(Default)]
struct Circumstances {
    seed: u64,
    opening_plies: usize,
    max_plies: Option<u32>,
}

impl Asking<'_> {
    /// There is no row if `name` has played none of the `games`.
    fn compare(mut self, games: Reader, name: &str) -> Result<Option<CheckRow>, TournamentError> {
        let mut asked_games: u64 = 0;
        for (position, stored) in (0..).zip(games) {
            if let Some(fault) = stored.fault() {
                return Err(fault.clone().into());
            }
            let Some(side) = stored.players().iter().position(|own| *own == name) else { continue };
            asked_games += 1;
            if let Some(difference) = self.first_difference(&stored, position, side)? {
                return Ok(Some(CheckRow::failed(CHECK, difference)));
            }
        }
        if asked_games == 0 {
            return Ok(None);
        }
        if self.moves == 0 {
            return Ok(Some(CheckRow::skipped(CHECK, &format!("`{name}` never had a turn"))));
        }
        let moves = plural(self.moves, "move");
        let games = plural(asked_games, "game");
        Ok(Some(CheckRow::new(CHECK, None, format!("{moves} in {games} are those of `{name}`"))))
    }

    fn circumstances(&self, position: u64, side: usize) -> Circumstances {
        let Some(plan) = self.plan else { return Circumstances::default() };
        let slot = plan.slot_at(position);
        Circumstances {
            seed: slot.player_seeds[side],
            opening_plies: plan.plan.opening_plies(&slot) as usize,
            max_plies: plan.max_plies(&slot),
        }
    }

    /// `stored` is the game at `position` of its file, and `side` is 0 for White.
    fn first_difference(
        &mut self,
        stored: &StoredGame,
        position: u64,
        side: usize,
    ) -> Result<Option<String>, PlayerError> {
        let Some(played) = stored.state() else { return Ok(None) };
        let Circumstances { seed, opening_plies, max_plies } = self.circumstances(position, side);
        let mut state = played.clone_box();
        state.rewind(0);
        let seat = if state.facts().has_turns() { Seat::new(side as u8) } else { state.to_move() };
        // The move that a player forfeited is asked for too, which brings its fault about again.
        let forfeit_ply = match played.placing() {
            Some(placing) => placing.forfeit_of(seat).map(|forfeit| forfeit.ply as usize),
            None => played.forfeit_of(stored.outcome(), stored.reason()).map(|_| played.plies()),
        };
        self.player.begin_game(shown_to(seat, &*state).as_deref().unwrap_or(&*state), seat);
        for ply in 0..played.plies() + usize::from(forfeit_ply.is_some()) {
            let mover = state.to_move();
            if ply >= opening_plies && mover == seat {
                let has_left = forfeit_ply.is_some_and(|forfeited| ply >= forfeited);
                let expected = if has_left { None } else { played.move_text(ply) };
                let shown = shown_to(seat, &*state);
                let shown = shown.as_deref().unwrap_or(&*state);
                let turn = AnyTurn { max_plies, ..AnyTurn::new(shown, seed, self.cancel) };
                if let Some(fault) = self.ask(&turn, expected)? {
                    let place = place(stored.index().unwrap_or(position), ply);
                    return Ok(Some(format!("{place}: {fault}")));
                }
                if has_left {
                    break;
                }
            }
            if ply < played.plies() {
                state.history_mut().push(mover, played.history().move_at(ply));
            }
        }
        self.player.end_game();
        Ok(None)
    }

    /// What is wrong with the player's answer, if it is not the `expected` move.
    fn ask(
        &mut self,
        turn: &AnyTurn,
        expected: Option<String>,
    ) -> Result<Option<String>, PlayerError> {
        let reply = Reply::of(&self.player.choose(turn)?, turn.state.plies());
        if reply.fault.is_some() {
            return Ok(reply.fault);
        }
        let Some(expected) = expected else { return Ok(None) };
        let chosen = reply.chosen.as_ref().and_then(|text| turn.state.rules().listed_text(text));
        if chosen.as_ref() != Some(&expected) {
            let answer = reply.summary();
            return Ok(Some(format!(
                "it answers {answer}, where the stored game has `{expected}`"
            )));
        }
        self.moves += 1;
        Ok(None)
    }
}
