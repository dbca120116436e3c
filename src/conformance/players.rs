//! Checking a game's players, and what a searching player relies on.

use super::{alike, legal_moves, require};
use crate::game::player::{Decision, PlayerKind, PlayerOptions, Turn, mcts};
use crate::game::{Game, Seat};
use crate::support::settings::Settings;

const PLIES: usize = 8;
/// Enough to run `mcts` on the game without making its tests slow.
const MCTS_NODES: u64 = 200;

pub(super) fn check_score<G: Game>(game: &G, seat: Seat) -> Result<(), String> {
    let score = game.score(seat);
    let result = game.ending().and_then(|ending| ending.outcome().score_for(seat));
    require((0.0..=1.0).contains(&score) && result.is_none_or(|result| result == score), || {
        format!("the score {score} is not from 0 to 1, or is not the result of the game")
    })
}

pub(super) fn check_redraw<G: Game>(game: &G, seat: Seat) -> Result<(), String> {
    let (mut once, mut twice) = (game.clone(), game.clone());
    once.redraw_chance(1);
    twice.redraw_chance(2);
    twice.redraw_chance(1);
    let visible = |game: &G| (game.board(), game.figures(), game.ending(), legal_moves(game, seat));
    require(visible(&once) == visible(game), || "`redraw_chance` changes what is visible".into())?;
    require(alike(&once, &twice), || "`redraw_chance` keeps some of the earlier chance".into())
}

/// Lets players of one kind play the same game twice.
pub(super) fn check_kind<G: Game>(
    start: &G,
    kind: &PlayerKind<G>,
    played: &mut Vec<G::Move>,
) -> Result<(), String> {
    let (name, mut options) = (kind.name(), PlayerOptions::default());
    if kind.is_built_in() && name == mcts::NAME {
        options.settings = Settings::new().with(mcts::NODES, MCTS_NODES);
    }
    let build = |_| kind.build_unchecked(&options).map_err(|why| format!("{name}: {why}"));
    let seats = start.seats();
    let mut players = seats.iter().map(build).collect::<Result<Vec<_>, _>>()?;
    let mut earlier = None;
    for _ in 0..2 {
        played.clear();
        let mut game = start.clone();
        players.iter_mut().zip(&seats).for_each(|(player, &seat)| player.begin_game(start, seat));
        while game.ending().is_none() && played.len() < PLIES {
            let seat = game.to_move();
            let place = seats.iter().position(|&own| own == seat).ok_or("no such seat")?;
            let turn = Turn::new(&game, start, played, 1);
            let Decision::Play(chosen) = players[place].choose(&turn) else { break };
            require(legal_moves(&game, seat).contains(&chosen), || {
                format!("{name} chose the illegal {chosen:?}")
            })?;
            game.play_unchecked(seat, chosen);
            played.push(chosen);
        }
        players.iter_mut().for_each(|player| player.end_game());
        require(*earlier.get_or_insert_with(|| played.clone()) == *played, || {
            format!("{name} played the same seed in two ways")
        })?;
    }
    Ok(())
}
