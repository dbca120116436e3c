//! The player `smart`, which counts its effort in nodes, so that its games repeat.

use std::cmp::Reverse;

use super::evaluation::Score;
use super::move_order::material_gain;
use super::node::has_few_pieces;
use super::search::{AlphaBetaSearch, Choice, MATE, MATE_DELAY, SURE_MATE, SearchBuffers};
use crate::game::player::{Decision, Note, Player, Turn};
use crate::games::chess::{Chess, ChessMove};
use crate::support::settings::Settings;
use crate::support::text::InputError;

const DEFAULT_NODES: u64 = 4_000;
/// A pass that is cut off proves little. So another begins only while the budget is at least this
/// many times the nodes spent so far.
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
        let mut choices = ordered_choices(turn);
        let mut search =
            AlphaBetaSearch::new(turn.game, self.budget, turn.stop_token(), &mut self.buffers);
        let mut found = None;
        for depth in 1..=self.depth {
            let Some(score) = search.search_root(&mut choices, depth) else { break };
            found = Some(Finding { score: score - choices[0].bonus, depth });
            let is_next_pass_in_reach = if has_few_pieces(&turn.game.position) {
                !search.is_spent()
            } else {
                (self.budget - search.unspent()) * PASS_GROWTH <= self.budget
            };
            if !is_next_pass_in_reach || score.abs() >= SURE_MATE || choices.len() < 2 {
                break;
            }
        }
        let nodes = self.budget - search.unspent();
        self.note = found.map(|found| found.note(nodes)).unwrap_or_default();
        choices.first().map(|best| best.legal).into()
    }

    fn note(&self, _: &Turn<Chess>) -> Note {
        self.note.clone()
    }
}

/// The moves to choose from: those that gain most first, and otherwise in a seeded order.
fn ordered_choices(turn: &Turn<Chess>) -> Vec<Choice> {
    let position = &turn.game.position;
    let mut moves = turn.game.moves().to_vec();
    turn.restrict(&mut moves);

    let mut rng = turn.rng();
    let jitter = if position.board.occupied().count_ones() > JITTER_PIECES { JITTER } else { 0 };
    let with_bonus = |legal| Choice { legal, bonus: rng.below(jitter as usize) as Score };
    let mut choices: Vec<Choice> = moves.into_iter().map(with_bonus).collect();
    rng.shuffle(&mut choices);
    choices.sort_by_key(|choice| Reverse(material_gain(position, choice.legal)));
    choices
}

/// The score of the best move, as a pass to this depth found it.
struct Finding {
    score: Score,
    depth: i32,
}

impl Finding {
    fn note(self, nodes: u64) -> Note {
        let Self { score, depth } = self;
        let note = Note { score: Some(score), depth: Some(depth as u32), ..Note::of_nodes(nodes) };
        if score.abs() < SURE_MATE {
            return note;
        }
        let plies = (MATE - score.abs()) / MATE_DELAY;
        if score > 0 { note.with_win_in(plies) } else { note.with_loss_in(plies) }
    }
}
