//! A small alpha-beta search that counts its effort in nodes, so that its games repeat.

use super::evaluation::{Score, evaluate, worth};
use crate::games::chess::history::History;
use crate::games::chess::position::Position;
use crate::games::chess::rules::FIFTY_MOVES;
use crate::games::chess::square::{BACK_RANKS, EVERYWHERE};
use crate::games::chess::{Chess, ChessMove, PieceType};
use crate::player::{Decision, Player, Turn};
use crate::settings::Settings;
use crate::text::InputError;

const DEFAULT_NODES: u64 = 4_000;
const MOST_NODES: u64 = 1_000_000_000;
const MOST_DEPTH: i32 = 32;
/// Checks lengthen a line, but never past this.
const MOST_PLIES: usize = 64;
/// How far past the nominal depth captures are followed.
const CAPTURE_PLIES: i32 = 6;
/// How many of a node's moves are picked by their promise.
const ORDERED_MOVES: usize = 4;

const MATE: Score = 1_000_000;
/// Until this many pieces are left, each move gets a seeded bonus below `WHIM`, to vary the games.
const WHIM_PIECES: u32 = 16;
const WHIM: Score = 16;
/// What each ply of delay takes from a mate: more than any whim.
const MATE_DELAY: Score = 2 * WHIM;
const SURE_MATE: Score = MATE - MATE_DELAY * (MOST_PLIES as Score + 1);

pub(super) struct Smart {
    budget: u64,
    depth: i32,
    moves: Vec<ChessMove>,
    line: Vec<Position>,
}

impl Smart {
    /// A depth that is given alone lifts the default budget.
    pub(super) fn new(settings: &Settings) -> Result<Self, InputError> {
        let depth = settings.number("depth", 1..=MOST_DEPTH as u64)?;
        let nodes = settings.number("nodes", 1..=MOST_NODES)?;
        Ok(Self {
            budget: nodes.unwrap_or(if depth.is_some() { MOST_NODES } else { DEFAULT_NODES }),
            depth: depth.map_or(MOST_DEPTH, |depth| depth as i32),
            moves: Vec::new(),
            line: Vec::new(),
        })
    }
}

impl Player<Chess> for Smart {
    fn choose(&mut self, turn: &Turn<Chess>) -> Decision<ChessMove> {
        let (game, mut rng) = (turn.game, turn.rng());
        let whim = if game.position.board.occupied().count_ones() > WHIM_PIECES { WHIM } else { 0 };
        let with_bonus = |legal| (legal, rng.below(whim as usize) as Score);
        let mut choices: Vec<_> = game.moves().to_vec().into_iter().map(with_bonus).collect();
        rng.shuffle(&mut choices);

        let mut search = Search {
            nodes_left: self.budget,
            history: &game.history,
            moves: &mut self.moves,
            line: &mut self.line,
            refutations: [ChessMove::NULL; MOST_PLIES],
        };
        for depth in 1..=self.depth {
            let score = search.bring_best_forward(game, &mut choices, depth);
            if search.nodes_left == 0 || score.abs() >= SURE_MATE || choices.len() < 2 {
                break;
            }
        }
        choices.first().map(|&(best, _)| best).into()
    }
}

/// The search for one move.
struct Search<'a> {
    nodes_left: u64,
    history: &'a History,
    /// The moves of every position on the line, as one stack.
    moves: &'a mut Vec<ChessMove>,
    /// The positions from the root to the parent of the one being searched.
    line: &'a mut Vec<Position>,
    /// By ply: the quiet move that last caused a cut-off, which is tried early.
    refutations: [ChessMove; MOST_PLIES],
}

/// A position to search, with what the way to it adds.
struct Node {
    position: Position,
    quiet_plies: u32,
    depth: i32,
}

impl Node {
    fn after(&self, legal: ChessMove) -> Self {
        let is_progress = self.position.is_progress(legal);
        Self {
            position: self.position.after(legal),
            quiet_plies: if is_progress { 0 } else { self.quiet_plies.saturating_add(1) },
            depth: self.depth - 1,
        }
    }
}

impl Search<'_> {
    /// Moves the best of `choices` to the front, and gives its score. Depth 1 is always finished;
    /// a deeper pass stops with the budget, and keeps what it has proved.
    fn bring_best_forward(
        &mut self,
        game: &Chess,
        choices: &mut [(ChessMove, Score)],
        depth: i32,
    ) -> Score {
        let root = Node { position: game.position, quiet_plies: game.counters.quiet_plies, depth };
        self.line.clear();
        self.line.push(root.position);
        let mut best = -2 * MATE;
        for place in 0..choices.len() {
            let (legal, bonus) = choices[place];
            let score = bonus - self.score(root.after(legal), -2 * MATE, bonus - best);
            if self.nodes_left == 0 && depth > 1 {
                break;
            }
            if score > best {
                best = score;
                choices[..=place].rotate_right(1);
            }
        }
        best
    }

    /// The worth of `node` to its side to move, exact between `alpha` and `beta`.
    fn score(&mut self, mut node: Node, mut alpha: Score, beta: Score) -> Score {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let (position, ply) = (node.position, self.line.len());
        let legal = position.moves();
        if legal.is_empty() {
            return if legal.in_check() { MATE_DELAY * ply as Score - MATE } else { 0 };
        }
        if self.is_drawn(&node) {
            return 0;
        }
        if self.nodes_left == 0 || ply >= MOST_PLIES || node.depth <= -CAPTURE_PLIES {
            return evaluate(&position);
        }
        let mut ends = EVERYWHERE;
        if legal.in_check() {
            node.depth += i32::from(node.depth > 0);
        } else if node.depth <= 0 {
            alpha = alpha.max(evaluate(&position));
            if alpha >= beta {
                return alpha;
            }
            let promotions =
                position.turn.ahead(position.board.pieces(position.turn, PieceType::Pawn));
            ends = position.board.occupied() | promotions & BACK_RANKS;
        }

        let first = self.moves.len();
        legal.ending_on(ends).append_to(self.moves);
        let refutation = self.refutations[ply];
        self.line.push(position);
        for index in first..self.moves.len() {
            // Most nodes are cut off after a move or two, so sorting all would be wasted.
            if index < first + ORDERED_MOVES {
                let untried = index..self.moves.len();
                let best =
                    untried.max_by_key(|&place| promise(&position, self.moves[place], refutation));
                self.moves.swap(index, best.unwrap_or(index));
            }
            let next = self.moves[index];
            alpha = alpha.max(-self.score(node.after(next), -beta, -alpha));
            if alpha >= beta && !position.is_capture(next) {
                self.refutations[ply] = next;
            }
            if alpha >= beta || self.nodes_left == 0 {
                break;
            }
        }
        self.line.pop();
        self.moves.truncate(first);
        alpha
    }

    /// A first repetition counts as a draw: the side that wants one could repeat again.
    fn is_drawn(&self, node: &Node) -> bool {
        let mut recent = self.line.iter().rev().take(node.quiet_plies as usize);
        node.quiet_plies >= FIFTY_MOVES
            || node.position.board.lacks_mating_material()
            || recent.any(|earlier| *earlier == node.position)
            || self.history.count(&node.position) > 0
    }
}

/// How early to try a move: large captures by small pieces first, then the last refutation.
#[inline]
fn promise(position: &Position, next: ChessMove, refutation: ChessMove) -> Score {
    let gain = position.board.kind_on(next.end).map_or(0, worth) + next.promotion.map_or(0, worth);
    match gain {
        0 => Score::from(next == refutation),
        _ => gain - position.board.kind_on(next.start).map_or(0, |kind| kind as Score),
    }
}
