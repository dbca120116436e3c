//! Checking a game's players, and what a searching player relies on.

use super::{alike, legal_moves, require};
use crate::game::player::{Decision, Player, PlayerKind, PlayerOptions, Turn, mcts};
use crate::game::{Game, Seat};
use crate::support::settings::Settings;

const PLIES: usize = 8;
const PLAYER_SEED: u64 = 1;
/// Enough to run `mcts` on the game without making its tests slow.
const MCTS_NODES: u64 = 200;

pub(super) fn check_score<G: Game>(game: &G, seat: Seat) -> Result<(), String> {
    let score = game.score(seat);
    let result = game.ending().and_then(|ending| ending.outcome().score_for(seat));
    let fits_result = result.is_none_or(|result| result == score);
    require((0.0..=1.0).contains(&score) && fits_result, || {
        format!("the score {score} is not from 0 to 1, or is not the result of the game")
    })
}

pub(super) fn check_redraw<G: Game>(game: &G, seat: Seat) -> Result<(), String> {
    let mut once = game.clone();
    once.redraw_chance(1);
    let mut twice = game.clone();
    twice.redraw_chance(2);
    twice.redraw_chance(1);
    let looks_the_same = once.board() == game.board()
        && once.figures() == game.figures()
        && once.ending() == game.ending()
        && legal_moves(&once, seat) == legal_moves(game, seat);
    require(looks_the_same, || "`redraw_chance` changes what is visible".into())?;
    require(alike(&once, &twice), || "`redraw_chance` keeps some of the earlier chance".into())
}

/// Lets players of one kind play the same game twice.
pub(super) fn check_kind<G: Game>(
    start: &G,
    kind: &PlayerKind<G>,
    played: &mut Vec<G::Move>,
) -> Result<(), String> {
    let name = kind.name();
    let mut options = PlayerOptions::default();
    if kind.is_built_in() && name == mcts::NAME {
        options.settings = Settings::new().with(mcts::NODES, MCTS_NODES);
    }
    let mut players = Vec::new();
    for _ in start.seats() {
        players.push(kind.build_unchecked(&options).map_err(|why| format!("{name}: {why}"))?);
    }
    play_opening(start, name, &mut players, played)?;
    let first_time = played.clone();
    play_opening(start, name, &mut players, played)?;
    require(*played == first_time, || format!("{name} played the same seed in two ways"))
}

/// Replaces `played` with the first moves of a game between `players`, one for each seat.
fn play_opening<G: Game>(
    start: &G,
    name: &str,
    players: &mut [Box<dyn Player<G>>],
    played: &mut Vec<G::Move>,
) -> Result<(), String> {
    played.clear();
    let seats = start.seats();
    for (player, &seat) in players.iter_mut().zip(&seats) {
        player.begin_game(start, seat);
    }
    let mut game = start.clone();
    while game.ending().is_none() && played.len() < PLIES {
        let seat = game.to_move();
        let place = seats.iter().position(|&own| own == seat).ok_or("no such seat")?;
        let turn = Turn::new(&game, start, played, PLAYER_SEED);
        let Decision::Play(chosen) = players[place].choose(&turn) else { break };
        require(legal_moves(&game, seat).contains(&chosen), || {
            format!("{name} chose the illegal {chosen:?}")
        })?;
        game.play_unchecked(seat, chosen);
        played.push(chosen);
    }
    for player in players {
        player.end_game();
    }
    Ok(())
}
