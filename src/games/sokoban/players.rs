//! Sokoban's built-in players.

mod floor_graph;
mod frontier;
mod search;
mod search_end;

use std::vec;

use self::floor_graph::FloorGraph;
use super::board::CellIndex;
use super::{Action, Sokoban};
use crate::game::player::{Decision, Note, Player, PlayerKind, Turn};
use crate::game::{Rules, Seat};
use crate::support::cancel::CancelToken;

const NODES: &str = "nodes";
const DEFAULT_NODES: u64 = 1_000_000;

pub(super) fn kinds() -> Vec<PlayerKind<Sokoban>> {
    let smart = PlayerKind::built_in("smart", |options| {
        let nodes = options.settings.number(NODES, 1..=u64::MAX)?.unwrap_or(DEFAULT_NODES);
        Ok(Solver { nodes, plan: None })
    });
    vec![PlayerKind::random(), smart.with_settings(&[NODES]), PlayerKind::mcts()]
}

/// Solves a level for one player, then follows its solution.
struct Solver {
    nodes: u64,
    plan: Option<PlannedSolution>,
}

impl Player<Sokoban> for Solver {
    fn choose(&mut self, turn: &Turn<Sokoban>) -> Decision<Action> {
        if !self.plan.as_ref().is_some_and(|plan| plan.fits(turn.game)) {
            self.plan = PlannedSolution::find(turn.game, self.nodes, turn.stop_token());
        }
        self.plan.as_mut().and_then(|plan| plan.advance(turn.game)).into()
    }

    fn note(&self, _: &Turn<Sokoban>) -> Note {
        let steps = self.plan.as_ref().map(|plan| plan.steps.len() as u32 + 1);
        Note { depth: steps, ..Note::default() }
    }

    fn begin_game(&mut self, _start: &Sokoban, _seat: Seat) {
        self.plan = None;
    }
}

/// The rest of a solution, with the position that it starts from.
struct PlannedSolution {
    steps: vec::IntoIter<Action>,
    player: CellIndex,
    boxes: Vec<CellIndex>,
}

impl PlannedSolution {
    fn find(game: &Sokoban, nodes: u64, stop: Option<&CancelToken>) -> Option<Self> {
        let floor = FloorGraph::of(game)?;
        let pushes = search::solve(&floor, nodes, stop)?;
        let steps = floor.steps(&pushes)?.into_iter();
        let boxes = floor.boxes.iter().map(|&cell| floor.spot(cell)).collect();
        Some(Self { steps, player: floor.spot(floor.player), boxes })
    }

    /// Whether `game` stands as planned. It may not, after an undo.
    fn fits(&self, game: &Sokoban) -> bool {
        game.spot_of(game.to_move()) == Some(self.player)
            && self.boxes.iter().all(|&spot| game.board[spot].has_box())
    }

    fn advance(&mut self, game: &Sokoban) -> Option<Action> {
        let step = self.steps.next()?;
        self.player = game.board.next(self.player, step);
        if let Some(pushed) = self.boxes.iter_mut().find(|spot| **spot == self.player) {
            *pushed = game.board.next(*pushed, step);
        }
        Some(step)
    }
}

#[cfg(test)]
mod tests;
