//! The judgement behind the planning behaviour and the smart strategy.

use crate::game::Rules;
use crate::games::jeson_mor::board::{Kind, Piece};
use crate::games::jeson_mor::knight::JUMPS;
use crate::games::jeson_mor::rules::JesonMor;
use crate::games::jeson_mor::square::{Move, Square, step};
use crate::rng::Rng;

pub(super) struct Planner {
    nodes: u32,
    size: usize,
    distances: Vec<i32>,
}

impl Planner {
    pub fn new(nodes: u32) -> Self {
        Self { nodes, size: 0, distances: Vec::new() }
    }

    pub fn begin_turn(&mut self) {}

    pub fn propose(&mut self, game: &JesonMor, piece: Piece, rng: Rng) -> Option<Move> {
        let mut moves = Vec::new();
        game.moves_of(piece, |legal| moves.push(legal));
        self.pick(game, &moves, rng)
    }

    pub fn pick(&mut self, game: &JesonMor, moves: &[Move], mut rng: Rng) -> Option<Move> {
        if self.size != game.size() {
            self.measure(game);
        }
        let considered = moves.iter().take(self.nodes as usize);
        considered.copied().max_by_key(|&legal| (self.merit(game, legal), rng.next_u64()))
    }

    fn measure(&mut self, game: &JesonMor) {
        (self.size, self.distances) = (game.size(), vec![99; 1024]);
        let mut queue = std::collections::VecDeque::from([game.centre()]);
        self.distances[game.centre().index()] = 0;
        while let Some(from) = queue.pop_front() {
            for to in JUMPS.map(|(files, ranks)| from.offset(step(files, ranks))) {
                let floor = game.position().floor();
                if floor >> to.x() & floor >> to.y() & 1 == 1 && self.distances[to.index()] == 99 {
                    self.distances[to.index()] = self.distances[from.index()] + 1;
                    queue.push_back(to);
                }
            }
        }
    }

    fn merit(&self, game: &JesonMor, Move { from, to }: Move) -> i32 {
        let (board, side) = (game.position(), game.to_move());
        let worth = |square: Square| 1_024 >> self.distances[square.index()].min(10);
        let taken = board.piece(side.opponent(), to);
        let gain =
            taken.map_or(0, |piece| 10 + 2 * worth(to) * i32::from(piece.kind == Kind::Knight));
        match board.has_knight(side, from) {
            true if from == game.centre() && !game.is_protected() => i32::MAX,
            true => gain + worth(to) - worth(from),
            false if to == game.centre() => gain - 1,
            false => gain + i32::from(from == game.centre()),
        }
    }
}
