//! Choosing a move within a budget of nodes.
//!
//! With careful defence the game is a draw, so a full minimax search finds all quiet moves alike
//! and stops attacking. This one ranks moves by their [`road_score`] or [`advantage`], and searches
//! only chains of threats: to find a win, and to pass over moves that would give the opponent one.

use std::cmp::Reverse;
use std::ops::Range;

use super::advantage::{advantage, opening_advantage};
use super::candidates::for_each_candidate;
use super::options::{AllowedMoves, Strength};
use super::road_score::{RoadScore, road_score};
use super::threat::{claiming_move, winning_move};
use crate::game::player::{Decision, Note, Player, Turn};
use crate::game::{Outcome, Rules, Seat};
use crate::games::ysyl::moves::Move;
use crate::games::ysyl::rules::{OPENING_PLIES, Ysyl};
use crate::games::ysyl::square::WHOLE_BOARD;
use crate::support::rng::Rng;

const WIN: RoadScore = 1 << 24;
/// The most threats in a row that a forced win may take.
const LONGEST_CHAIN: u32 = 4;
/// From this ply on a draw is likely, so a threat is worth trying even if it can be blocked.
const FIRST_RISKY_PLY: u32 = 40;

/// The player behind `easy`, `medium` and `hard`. A node is one move tried.
pub(super) struct ThreatSearch {
    strength: Strength,
    allowed_moves: AllowedMoves,
    nodes: u64,
    nodes_left: u64,
    seat: Seat,
    /// The moves of each position on the current line, one list after another.
    moves: Vec<Move>,
    ranking: Vec<RankedMove>,
    chosen: Option<Move>,
}

#[derive(Clone, Copy)]
struct RankedMove {
    score: RoadScore,
    candidate: Move,
}

impl Player<Ysyl> for ThreatSearch {
    fn choose(&mut self, turn: &Turn<Ysyl>) -> Decision<Move> {
        self.seat = turn.seat();
        self.nodes_left = self.nodes;
        self.moves.clear();
        self.ranking.clear();
        let win = self.threat(turn.game, self.seat);
        self.chosen = win.or_else(|| self.best_move(turn.game, turn.rng()));
        self.chosen.into()
    }

    fn note(&self, _: &Turn<Ysyl>) -> Note {
        let ranked = self.ranking.iter().find(|ranked| Some(ranked.candidate) == self.chosen);
        let score = ranked.map(|ranked| ranked.score);
        let note = Note { score, depth: Some(1), ..Note::of_nodes(self.nodes - self.nodes_left) };
        // Only a winning move is played without a ranking.
        if self.ranking.is_empty() { note.with_win_in(1) } else { note }
    }
}

impl ThreatSearch {
    pub(super) fn new(strength: Strength, allowed_moves: AllowedMoves, nodes: u64) -> Self {
        Self {
            strength,
            allowed_moves,
            nodes,
            nodes_left: 0,
            seat: Seat::WHITE,
            moves: Vec::new(),
            ranking: Vec::new(),
            chosen: None,
        }
    }

    fn best_move(&mut self, game: &Ysyl, rng: Rng) -> Option<Move> {
        self.rank(game, rng);
        let best_ranked = self.ranking.first()?.candidate;
        if self.strength != Strength::Hard {
            return Some(best_ranked);
        }
        self.forced_win(game).or_else(|| self.best_safe_move(game)).or(Some(best_ranked))
    }

    /// Scores as many moves as the budget allows, drawn at random, and sorts them best first.
    fn rank(&mut self, game: &Ysyl, mut rng: Rng) {
        let threat = match self.strength {
            Strength::Easy => None,
            Strength::Medium | Strength::Hard => self.threat(game, self.seat.opponent()),
        };
        let mut listed = self.list_moves(game, threat);
        if listed.is_empty() {
            listed = self.list_moves(game, None);
        }
        rng.shuffle(&mut self.moves[listed.clone()]);
        self.ranking.clear();
        for index in listed {
            if self.nodes_left == 0 {
                break;
            }
            let candidate = self.moves[index];
            let next = self.try_move(game, candidate);
            let score = self.score_after_block(&next).unwrap_or_else(|| self.score(&next));
            self.ranking.push(RankedMove { score, candidate });
        }
        self.ranking.sort_by_key(|ranked| Reverse(ranked.score));
    }

    /// The score after the opponent's best block, if the last move made a threat. A single threat
    /// is usually bad, since the block lands on the square that the player's roads need most.
    fn score_after_block(&mut self, game: &Ysyl) -> Option<RoadScore> {
        if self.strength == Strength::Easy || game.ply >= FIRST_RISKY_PLY {
            return None;
        }
        let threat = self.threat_to_block(game)?;
        let blocks = self.list_moves(game, Some(threat));
        let mut worst = WIN;
        for index in blocks.clone() {
            let blocked = self.try_move(game, self.moves[index]);
            worst = worst.min(self.score(&blocked));
        }
        self.moves.truncate(blocks.start);
        Some(worst)
    }

    /// How good a position is for this player, whoever is to move.
    fn score(&self, game: &Ysyl) -> RoadScore {
        let own = self.seat;
        let next = game.to_move();
        let board = &game.board;
        let allowed = self.moves_allowed_to(game, own);
        match game.ending().map(|ending| ending.outcome()) {
            Some(Outcome::Draw) => 0,
            Some(outcome) if outcome == Outcome::win_for(own) => WIN,
            Some(_) => -WIN,
            None if self.strength == Strength::Easy => road_score(board, own, allowed),
            None if self.threat(game, next).is_some() => {
                if next == own {
                    WIN - 1
                } else {
                    1 - WIN
                }
            }
            None if self.strength == Strength::Medium => road_score(board, own, allowed),
            None if game.ply <= OPENING_PLIES => opening_advantage(board, own),
            None => advantage(board, own, next, allowed),
        }
    }

    /// The first move in the ranking that leaves the opponent no forced win.
    fn best_safe_move(&mut self, game: &Ysyl) -> Option<Move> {
        for index in 0..self.ranking.len() {
            let RankedMove { score, candidate } = self.ranking[index];
            if score < -WIN / 2 {
                break;
            }
            let next = self.try_move(game, candidate);
            if next.ending().is_some() || self.forced_win(&next).is_none() {
                return Some(candidate);
            }
        }
        None
    }

    /// The start of the shortest winning chain of threats for the player to move. It spends at
    /// most half of the nodes that are left.
    fn forced_win(&mut self, game: &Ysyl) -> Option<Move> {
        let reserve = self.nodes_left / 2;
        self.nodes_left -= reserve;
        let first = (1..=LONGEST_CHAIN).find_map(|threats| self.winning_chain(game, threats));
        self.nodes_left += reserve;
        first
    }

    fn winning_chain(&mut self, game: &Ysyl, threats: u32) -> Option<Move> {
        let attacks = self.list_moves(game, self.threat(game, game.to_move().opponent()));
        let mut first = None;
        for index in attacks.clone() {
            if self.nodes_left == 0 {
                break;
            }
            let attack = self.moves[index];
            let next = self.try_move(game, attack);
            if self.is_lost(&next, threats) {
                first = Some(attack);
                break;
            }
        }
        self.moves.truncate(attacks.start);
        first
    }

    /// Whether the player to move faces a threat that begins a winning chain of at most `threats`.
    fn is_lost(&mut self, game: &Ysyl, threats: u32) -> bool {
        let Some(threat) = self.threat_to_block(game) else { return false };
        let blocks = self.list_moves(game, Some(threat));
        let all_fail = blocks.clone().all(|index| {
            let blocked = self.try_move(game, self.moves[index]);
            self.wins_after_block(&blocked, threats - 1)
        });
        self.moves.truncate(blocks.start);
        all_fail
    }

    /// Whether the player to move wins at once, or by a chain of at most `threats`.
    fn wins_after_block(&mut self, game: &Ysyl, threats: u32) -> bool {
        if game.ending().is_some() {
            return false;
        }
        self.threat(game, game.to_move()).is_some()
            || (threats > 0 && self.winning_chain(game, threats).is_some())
    }

    /// A threat that the player to move must block, because it has no winning move of its own.
    fn threat_to_block(&self, game: &Ysyl) -> Option<Move> {
        let threat = self.threat(game, game.to_move().opponent())?;
        let must_block = game.ending().is_none() && self.threat(game, game.to_move()).is_none();
        must_block.then_some(threat)
    }

    /// A move that would win for `colour`. `hard` also counts a move with which the opponent would
    /// claim a road, but not its own claim, which a quicker road may overtake.
    fn threat(&self, game: &Ysyl, colour: Seat) -> Option<Move> {
        let counts_claim = self.strength == Strength::Hard && colour != self.seat;
        match winning_move(&game.board, colour, self.moves_allowed_to(game, colour)) {
            None if counts_claim => claiming_move(&game.board, colour),
            win => win,
        }
    }

    /// The player's own restriction binds neither its opponent, nor itself once its pile is empty.
    fn moves_allowed_to(&self, game: &Ysyl, colour: Seat) -> AllowedMoves {
        let only_places = self.allowed_moves == AllowedMoves::Place
            && colour == self.seat
            && game.board.pile(colour) > 0;
        if only_places { AllowedMoves::Place } else { AllowedMoves::All }
    }

    /// Appends the candidates to `moves`; under a `threat`, only those that get in its way.
    fn list_moves(&mut self, game: &Ysyl, threat: Option<Move>) -> Range<usize> {
        let wanted = threat.map_or(WHOLE_BOARD, |threat| threat.path().set());
        let start = self.moves.len();
        for_each_candidate(game, self.moves_allowed_to(game, game.to_move()), |candidate| {
            if candidate.path().set() & wanted != 0 {
                self.moves.push(candidate);
            }
        });
        start..self.moves.len()
    }

    fn try_move(&mut self, game: &Ysyl, legal: Move) -> Ysyl {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let mut next = game.clone();
        next.play_unchecked(game.to_move(), legal);
        next
    }
}
