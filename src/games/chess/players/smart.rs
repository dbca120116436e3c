//! The player `smart`, which counts its effort in nodes, so that its games repeat.

use std::cmp::Reverse;

use super::evaluation::Score;
use super::move_order::material_gain;
use super::search::{AlphaBetaSearch, MATE, MATE_DELAY, SURE_MATE, SearchBuffers, has_few_pieces};
use crate::game::player::{Decision, Note, Player, Turn};
use crate::games::chess::{Chess, ChessMove};
use crate::support::settings::Settings;
use crate::support::text::InputError;

const DEFAULT_NODES: u64 = 4_000;
/// A pass that is cut off proves little, so none is begun unless the budget holds so many times the
/// nodes that are spent.
const PASS_GROWTH: u64 = 9;
const MAX_NODES: u64 = 1_000_000_000;
const MAX_DEPTH: i32 = 32;

/// Until this many pieces are left, each move gets a seeded bonus below `JITTER`, to vary the games.
const JITTER_PIECES: u32 = 16;
const JITTER: Score = MATE_DELAY * 5 / 8;

pub(super) struct AlphaBetaPlayer {
    budget: u64,
    depth: i32,
    buffers: SearchBuffers,
    note: Note,
}

impl AlphaBetaPlayer {
    /// A depth that is given alone lifts the default budget.
    pub(super) fn new(settings: &Settings) -> Result<Self, InputError> {
        let depth = settings.number("depth", 1..=MAX_DEPTH as u64)?;
        let nodes = settings.number("nodes", 1..=MAX_NODES)?;
        Ok(Self {
            budget: nodes.unwrap_or(if depth.is_some() { MAX_NODES } else { DEFAULT_NODES }),
            depth: depth.map_or(MAX_DEPTH, |depth| depth as i32),
            buffers: SearchBuffers::default(),
            note: Note::default(),
        })
    }
}

impl Player<Chess> for AlphaBetaPlayer {
    fn choose(&mut self, turn: &Turn<Chess>) -> Decision<ChessMove> {
        let (game, mut rng) = (turn.game, turn.rng());
        let jitter =
            if game.position.board.occupied().count_ones() > JITTER_PIECES { JITTER } else { 0 };
        let with_bonus = |legal| (legal, rng.below(jitter as usize) as Score);
        let mut moves = game.moves().to_vec();
        turn.restrict(&mut moves);
        let mut choices: Vec<_> = moves.into_iter().map(with_bonus).collect();
        rng.shuffle(&mut choices);
        choices.sort_by_key(|&(legal, _)| Reverse(material_gain(&game.position, legal)));

        let mut search =
            AlphaBetaSearch::new(game, self.budget, turn.stop_token(), &mut self.buffers);
        let mut found = None;
        for depth in 1..=self.depth {
            let score = search.search_root(&mut choices, depth);
            // A pass that was cut off within its first move has proved nothing.
            found = choices
                .first()
                .map(|&(_, bonus)| (score - bonus, depth))
                .filter(|_| score > -2 * MATE)
                .or(found);
            let is_next_pass_in_reach = match has_few_pieces(&game.position) {
                true => !search.is_spent(),
                false => (self.budget - search.unspent()) * PASS_GROWTH <= self.budget,
            };
            if !is_next_pass_in_reach || score.abs() >= SURE_MATE || choices.len() < 2 {
                break;
            }
        }
        let spent = Note::of_nodes(self.budget - search.unspent());
        self.note = found.map_or_else(Note::default, |(score, depth)| {
            let note = Note { score: Some(score), depth: Some(depth as u32), ..spent };
            let plies = (MATE - score.abs()) / MATE_DELAY;
            if score.abs() >= SURE_MATE { note.with_end_in(plies, score > 0) } else { note }
        });
        choices.first().map(|&(best, _)| best).into()
    }

    fn note(&self, _: &Turn<Chess>) -> Note {
        self.note.clone()
    }
}
