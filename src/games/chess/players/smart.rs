//! A small alpha-beta search that counts its effort in nodes, so that its games repeat.

use super::evaluation::{Score, evaluate, piece_value};
use crate::cancel::CancelToken;
use crate::games::chess::position::Position;
use crate::games::chess::repetition::RepetitionHistory;
use crate::games::chess::rules::FIFTY_MOVES;
use crate::games::chess::square::{BACK_RANKS, EVERYWHERE};
use crate::games::chess::{Chess, ChessMove, PieceType};
use crate::player::{Decision, Note, Player, Turn};
use crate::settings::Settings;
use crate::text::InputError;

const DEFAULT_NODES: u64 = 4_000;
const MAX_NODES: u64 = 1_000_000_000;
const MAX_DEPTH: i32 = 32;
/// Checks lengthen a line, but never past this.
const MAX_PLIES: usize = 64;
/// How far past the nominal depth captures are followed.
const CAPTURE_PLIES: i32 = 6;
/// How many of a node's moves are picked by their ordering score.
const ORDERED_MOVES: usize = 4;

/// A request to stop is looked for once in so many nodes, so a short search is never cut.
const NODES_BETWEEN_LOOKS: u64 = 1 << 14;

const MATE: Score = 1_000_000;
/// Until this many pieces are left, each move gets a seeded bonus below `JITTER`, to vary the games.
const JITTER_PIECES: u32 = 16;
const JITTER: Score = 16;
/// What each ply of delay takes from a mate: more than any jitter.
const MATE_DELAY: Score = 2 * JITTER;
const SURE_MATE: Score = MATE - MATE_DELAY * (MAX_PLIES as Score + 1);

pub(super) struct AlphaBetaPlayer {
    budget: u64,
    depth: i32,
    moves: Vec<ChessMove>,
    line: Vec<Position>,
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
            moves: Vec::new(),
            line: Vec::new(),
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

        let mut search = AlphaBetaSearch {
            nodes_left: self.budget.min(NODES_BETWEEN_LOOKS),
            reserve: self.budget.saturating_sub(NODES_BETWEEN_LOOKS),
            stop: turn.stop_token(),
            history: &game.history,
            moves: &mut self.moves,
            line: &mut self.line,
            killer_moves: [ChessMove::NULL; MAX_PLIES],
        };
        let mut found = None;
        for depth in 1..=self.depth {
            let score = search.search_root(game, &mut choices, depth);
            // A pass that was cut off within its first move has proved nothing.
            found = choices
                .first()
                .map(|&(_, bonus)| (score - bonus, depth))
                .filter(|_| score > -2 * MATE)
                .or(found);
            if search.nodes_left == 0 || score.abs() >= SURE_MATE || choices.len() < 2 {
                break;
            }
        }
        let spent = Note::of_nodes(self.budget - search.nodes_left - search.reserve);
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

/// The search for one move.
struct AlphaBetaSearch<'a> {
    nodes_left: u64,
    /// The rest of the budget, which goes into `nodes_left` a part at a time.
    reserve: u64,
    stop: Option<&'a CancelToken>,
    history: &'a RepetitionHistory,
    /// The moves of every position on the line, as one stack.
    moves: &'a mut Vec<ChessMove>,
    /// The positions from the root to the parent of the one being searched.
    line: &'a mut Vec<Position>,
    /// By ply: the quiet move that last caused a cut-off, which is tried early.
    killer_moves: [ChessMove; MAX_PLIES],
}

/// A position to search, with its fifty-move clock and the depth that is left.
struct SearchPosition {
    position: Position,
    quiet_plies: u32,
    depth: i32,
}

impl SearchPosition {
    fn after(&self, legal: ChessMove) -> Self {
        let is_progress = self.position.is_progress(legal);
        Self {
            position: self.position.after(legal),
            quiet_plies: if is_progress { 0 } else { self.quiet_plies.saturating_add(1) },
            depth: self.depth - 1,
        }
    }
}

impl AlphaBetaSearch<'_> {
    /// Moves the best of `choices` to the front, and gives its score. Depth 1 is always finished;
    /// a deeper pass stops with the budget, and keeps what it has proved.
    fn search_root(
        &mut self,
        game: &Chess,
        choices: &mut [(ChessMove, Score)],
        depth: i32,
    ) -> Score {
        let root = SearchPosition {
            position: game.position,
            quiet_plies: game.counters.quiet_plies,
            depth,
        };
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

    /// The value of `node` to its side to move, exact between `alpha` and `beta`.
    fn score(&mut self, mut node: SearchPosition, mut alpha: Score, beta: Score) -> Score {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.nodes_left == 0 && !self.stop.is_some_and(CancelToken::is_cancelled) {
            self.nodes_left = self.reserve.min(NODES_BETWEEN_LOOKS);
            self.reserve -= self.nodes_left;
        }
        let (position, ply) = (node.position, self.line.len());
        let legal = position.moves();
        if legal.is_empty() {
            return if legal.in_check() { MATE_DELAY * ply as Score - MATE } else { 0 };
        }
        if self.is_drawn(&node) {
            return 0;
        }
        if self.nodes_left == 0 || ply >= MAX_PLIES || node.depth <= -CAPTURE_PLIES {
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
            ends = position.board.side(position.turn.opponent()) | promotions & BACK_RANKS;
        }

        let first = self.moves.len();
        legal.ending_on(ends).append_to(self.moves);
        let killer_move = self.killer_moves[ply];
        self.line.push(position);
        for index in first..self.moves.len() {
            // Most nodes are cut off after a move or two, so sorting all would be wasted.
            if index < first + ORDERED_MOVES {
                let untried = index..self.moves.len();
                let best = untried
                    .max_by_key(|&place| ordering_score(&position, self.moves[place], killer_move));
                self.moves.swap(index, best.unwrap_or(index));
            }
            let next = self.moves[index];
            alpha = alpha.max(-self.score(node.after(next), -beta, -alpha));
            if alpha >= beta && !position.is_capture(next) {
                self.killer_moves[ply] = next;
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
    fn is_drawn(&self, node: &SearchPosition) -> bool {
        let mut recent = self.line.iter().rev().take(node.quiet_plies as usize);
        node.quiet_plies >= FIFTY_MOVES
            || node.position.board.lacks_mating_material()
            || recent.any(|earlier| *earlier == node.position)
            || self.history.count(&node.position) > 0
    }
}

/// How early to try a move: large captures by small pieces first, then the killer move.
#[inline]
fn ordering_score(position: &Position, next: ChessMove, killer_move: ChessMove) -> Score {
    let gain = position.board.kind_on(next.end).map_or(0, piece_value)
        + next.promotion.map_or(0, piece_value);
    match gain {
        0 => Score::from(next == killer_move),
        _ => gain - position.board.kind_on(next.start).map_or(0, |kind| kind as Score),
    }
}
