//! Building and inspecting moves and boards through the library.

use replay::games::ysyl::{Move, Orientation, Rejection, Square, Ysyl};
use replay::prelude::*;

use crate::support::{assert_mentions, vectors};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn with_stack_on_a1(stack: &str) -> Ysyl {
    let text = format!("ply = 50\n{stack} . . . .\n{}", ". . . . .\n".repeat(4));
    Ysyl::parse(&Source::new("position", text)).unwrap()
}

#[test]
fn a_square_is_made_from_its_coordinates_or_its_name() {
    let d2 = Square::new(3, 1).unwrap();
    assert_eq!(d2, square("D2"));
    assert_eq!(d2.x(), 3);
    assert_eq!(d2.y(), 1);
    assert_eq!(d2.to_string(), "d2");
    assert_eq!(Square::new(5, 0), None);
    assert_eq!(Square::new(0, 5), None);
    for name in ["", "f1", "a6", "a0", "a11", "é"] {
        assert_mentions(&name.parse::<Square>().unwrap_err().to_string(), "a1 to e5");
    }
}

#[test]
fn each_kind_of_move_is_built_as_its_text_is_read() {
    let [a1, b2, c2] = ["a1", "b2", "c2"].map(square);
    for (built, text) in [
        (Move::place(b2, Orientation::Flat), "F b2"),
        (Move::place(b2, Orientation::Standing), "S b2"),
        (Move::rotate(a1), "R a1"),
        (Move::carry(2, a1, c2, Orientation::Flat), "M 2 a1 c2 F"),
        (Move::spread(3, a1, &[b2, c2], Orientation::Standing).unwrap(), "M 3 a1 b2 c2 S"),
    ] {
        assert_eq!(Ysyl::default().parse_action(text), Ok(built));
        assert_eq!(built.to_string(), text);
    }
}

#[test]
fn every_legal_move_is_rebuilt_from_its_parts() {
    let mut moves = Vec::new();
    with_stack_on_a1("wwwwww").legal_moves(Seat::WHITE, &mut moves);
    assert!(moves.iter().any(|legal| legal.squares().count() == 5));
    for legal in moves {
        let squares: Vec<Square> = legal.squares().collect();
        assert_eq!(squares.last(), Some(&legal.destination()));
        let rebuilt = match legal.source() {
            None => Some(Move::place(legal.destination(), legal.orientation())),
            Some(source) if legal.is_rotation() => Some(Move::rotate(source)),
            Some(source) => Move::spread(legal.pieces(), source, &squares, legal.orientation()),
        };
        assert_eq!(rebuilt, Some(legal));
    }
}

#[test]
fn a_spread_takes_one_to_five_squares_and_the_rules_judge_the_rest() {
    let [a1, b2, c3] = ["a1", "b2", "c3"].map(square);
    let spread = |squares: &[Square]| Move::spread(2, a1, squares, Orientation::Flat);
    assert_eq!(spread(&[]), None);
    assert_eq!(spread(&[b2; 6]), None);
    let diagonal = spread(&[b2, c3]).unwrap();
    assert_eq!(with_stack_on_a1("www").play(Seat::WHITE, diagonal), Err(Rejection::CrookedPath));
}

#[test]
fn the_array_has_room_for_every_piece_on_one_square() {
    let game = with_stack_on_a1(&format!("{}wB", "wb".repeat(20)));
    assert_eq!(game.board_array()[0][0][..], [[1, 3].repeat(20), vec![1, 4]].concat());
    let top = game.stack(square("a1")).last().unwrap();
    assert_eq!(top.colour(), Seat::BLACK);
    assert_eq!(top.orientation(), Orientation::Standing);
    assert_eq!(game.ply(), 50);
    assert_eq!(game.pile(Seat::WHITE), 0);
    assert_eq!(game.pile(Seat::new(7)), 0);
    assert_eq!(with_stack_on_a1("ww").pile(Seat::WHITE), 19);
}

#[test]
fn the_array_holds_the_stacks_of_every_vector() {
    for case in vectors("ysyl.jsonl") {
        let mut game = Ysyl::default();
        for text in case["notation"].as_array().unwrap() {
            let _ = game.play(game.to_move(), game.parse_action(text.as_str().unwrap()).unwrap());
        }
        let mut expected = [[[0; 42]; 5]; 5];
        for (name, letters) in case["expect"]["stacks"].as_object().unwrap() {
            let x = name.as_bytes()[0] - b'a';
            let y = name.as_bytes()[1] - b'1';
            for (z, letter) in letters.as_str().unwrap().chars().enumerate() {
                expected[usize::from(x)][usize::from(y)][z] = ".wWbB".find(letter).unwrap() as u8;
            }
        }
        assert_eq!(game.board_array(), expected, "{}", case["name"]);
    }
}
