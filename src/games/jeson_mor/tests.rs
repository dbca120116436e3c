use serde_json::Value;

use super::*;
use crate::game::{Notation, Rules};
use crate::text::Source;

pub(super) fn parse(text: &str) -> JesonMor {
    JesonMor::parse(&Source::new("test.jm", text)).unwrap()
}

pub(super) fn legal_moves(game: &JesonMor) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves
}

fn vectors(lines: &str) -> impl Iterator<Item = (Value, JesonMor)> {
    lines.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let start = parse(case["position"].as_str().unwrap());
        (case, start)
    })
}

#[test]
fn moves_and_their_counts_match_the_vectors() {
    for (case, game) in vectors(include_str!("../../../tests/data/vectors/jeson-mor-moves.jsonl")) {
        let mut moves: Vec<String> = legal_moves(&game).iter().map(Move::to_string).collect();
        moves.sort();
        assert_eq!(Value::from(moves), case["moves"], "{}", case["name"]);
        for (depth, count) in (1..).zip(case["perft"].as_array().unwrap()) {
            assert_eq!(game.perft(depth), *count, "{} at depth {depth}", case["name"]);
        }
    }
}
