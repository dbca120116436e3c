//! `mcts`: Monte Carlo tree search for any game.
//!
//! This file adapts a game to the search in [`tree`], which is compiled only once.

#[cfg(test)]
mod tests;
mod tree;

use self::tree::{BestMove, EVEN, Simulation};
use super::{Decision, Note, Player, PlayerOptions, Turn};
use crate::game::{Game, Outcome, Seating};
use crate::support::cancel::CancelToken;
use crate::support::limits::MCTS_NODES;
use crate::support::rng::Rng;
use crate::support::text::InputError;

pub(crate) const NAME: &str = "mcts";
pub(crate) const NODES: &str = "nodes";
const DEFAULT_NODES: u64 = 50_000;
/// How many plies ahead a simulated game is cut off and given the game's own score.
const HORIZON: usize = 100;

/// The score that a note gives a sure win.
const NOTED_WIN: f64 = 100.0;

pub(super) struct Mcts {
    /// How many moves it simulates for one decision.
    nodes: u64,
    note: Note,
}

impl Mcts {
    pub(super) fn new(options: &PlayerOptions) -> Result<Self, InputError> {
        let nodes = options.settings.number(NODES, 1..=MCTS_NODES)?;
        Ok(Self { note: Note::default(), nodes: nodes.unwrap_or(DEFAULT_NODES) })
    }
}

impl<G: Game> Player<G> for Mcts {
    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
        let mut moves = Vec::new();
        turn.game.legal_moves(turn.seat(), &mut moves);
        turn.restrict(&mut moves);
        self.note = Note::default();
        if moves.len() < 2 {
            return moves.first().copied().into();
        }
        let plies_left =
            turn.max_plies.map(|limit| (limit as usize).saturating_sub(turn.moves.len()));
        let mut simulation = GameSimulation {
            root: turn.game,
            root_moves: &moves,
            stop: turn.stop_token(),
            game: turn.game.clone(),
            legal: Vec::new(),
            plies: 0,
            plies_left: plies_left.unwrap_or(usize::MAX),
        };
        let best = tree::best_move(&mut simulation, self.nodes, turn.rng());
        self.note = note_on(&best);
        moves.get(best.index).copied().into()
    }

    fn note(&self, _: &Turn<G>) -> Note {
        self.note.clone()
    }
}

fn note_on(best: &BestMove) -> Note {
    let score = ((best.mean_score - EVEN) * NOTED_WIN * 2.0).round() as i32;
    Note { score: Some(score), depth: Some(best.depth), ..Note::of_nodes(best.nodes) }
}

struct GameSimulation<'a, G: Game> {
    /// The state in which the player has to decide.
    root: &'a G,
    root_moves: &'a [G::Move],
    stop: Option<&'a CancelToken>,
    game: G,
    legal: Vec<G::Move>,
    /// How far `game` has been played from `root`.
    plies: usize,
    /// How far the ply limit is from `root`.
    plies_left: usize,
}

impl<G: Game> GameSimulation<'_, G> {
    #[inline]
    fn goes_on(&self) -> bool {
        self.plies < self.plies_left.min(HORIZON) && self.game.ending().is_none()
    }

    fn any_listed_move(&mut self, rng: &mut Rng) -> Option<G::Move> {
        self.legal.clear();
        self.game.legal_moves(self.game.to_move(), &mut self.legal);
        // Where there is no move, nothing is drawn.
        self.legal.first()?;
        rng.pick(&self.legal).copied()
    }
}

impl<G: Game> Simulation for GameSimulation<'_, G> {
    fn restart(&mut self, seed: u64) {
        self.game.clone_from(self.root);
        self.game.redraw_chance(seed);
        self.plies = 0;
    }

    fn list_moves(&mut self) -> usize {
        self.legal.clear();
        if self.plies == 0 && self.plies_left > 0 {
            self.legal.extend(self.root_moves);
        } else if self.goes_on() {
            self.game.legal_moves(self.game.to_move(), &mut self.legal);
        }
        self.legal.len()
    }

    fn is_stopped(&self) -> bool {
        self.stop.is_some_and(CancelToken::is_cancelled)
    }

    fn is_own_turn(&self) -> bool {
        G::SEATING == Seating::Free || self.game.to_move() == self.root.to_move()
    }

    fn play(&mut self, index: usize) {
        self.game.play_unchecked(self.game.to_move(), self.legal[index]);
        self.plies += 1;
    }

    fn play_at_random(&mut self, rng: &mut Rng) -> u64 {
        let before = self.plies;
        while self.goes_on()
            && let Some(legal) =
                self.game.quick_random_move(rng).or_else(|| self.any_listed_move(rng))
        {
            self.game.play_unchecked(self.game.to_move(), legal);
            self.plies += 1;
        }
        (self.plies - before) as u64
    }

    fn score(&self) -> f64 {
        let outcome = match self.game.ending() {
            Some(ending) => ending.outcome(),
            None if self.plies == self.plies_left => G::AT_PLY_LIMIT,
            None if self.plies == HORIZON => Outcome::Unfinished,
            None => self.game.ending_without_move().outcome(),
        };
        let seat = self.root.to_move();
        outcome.score_for(seat).unwrap_or_else(|| self.game.score(seat))
    }
}
