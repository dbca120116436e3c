//! Moves as the JSON objects of the original's file protocol.

use serde_json::{Value, json};

use super::moves::{Move, MovePath, Orientation};
use super::rules::Ysyl;
use super::square::Square;
use crate::game::Rules;
use crate::support::text::NotationError;

impl Ysyl {
    /// Reads a move of the player to move from its JSON object. Unknown fields are ignored, and
    /// [`play`](Rules::play) may still reject the move.
    ///
    /// ```
    /// use replay::games::ysyl::Ysyl;
    /// use replay::prelude::*;
    ///
    /// let game = Ysyl::default();
    /// let opening = game.parse_action("S c2")?;
    /// let object = game.move_to_json(opening);
    /// assert_eq!(object["des"].to_string(), r#"{"orientation":1,"pos_x":2,"pos_y":1}"#);
    /// assert_eq!(game.move_from_json(&object)?, opening);
    /// # Ok::<(), NotationError>(())
    /// ```
    ///
    /// # Errors
    /// If the object is not a well-formed move on the board, or, after the opening, if its
    /// `color` or `first_turn` does not fit this position.
    pub fn move_from_json(&self, object: &Value) -> Result<Move, NotationError> {
        // The original's programs disagree on both fields in the opening.
        if !self.in_opening() {
            require(object["color"] == self.to_move().index(), "color must be the player to move")?;
            require(object["first_turn"] == false, "first_turn must be false after the opening")?;
        }
        let path = path(object)?;
        let orientation = match object["des"]["orientation"].as_u64() {
            Some(0) => Orientation::Flat,
            Some(1) => Orientation::Standing,
            _ => return Err(NotationError::new("des.orientation must be 0 or 1")),
        };
        let Some(pieces) = object["pieces"].as_u64() else {
            return Err(NotationError::new("pieces must be a whole number"));
        };
        let pieces = pieces.try_into().unwrap_or(u8::MAX);
        match object["src"]["pile"].as_bool() {
            Some(false) => Ok(Move::along(pieces, square(&object["src"])?, path, orientation)),
            Some(true) => {
                let is_single = pieces == 1 && path.length() == 1;
                require(is_single, "a placement is one piece on one square")?;
                Ok(Move::place(path.first(), orientation))
            }
            None => Err(NotationError::new("src.pile must be true or false")),
        }
    }

    /// The JSON object for a move of the player to move, without an id.
    pub fn move_to_json(&self, action: Move) -> Value {
        let position = |square: Square| json!({"pos_x": square.x(), "pos_y": square.y()});
        let path = action.path();
        let mut object = json!({
            "src": action.source().map_or_else(|| json!({"pos_x": -1, "pos_y": -1}), position),
            "des": position(path.last()),
            "pieces": action.pieces(),
            "color": self.to_move().index(),
            "first_turn": self.in_opening(),
        });
        object["src"]["pile"] = action.source().is_none().into();
        object["des"]["orientation"] =
            u8::from(action.orientation() == Orientation::Standing).into();
        if path.length() > 1 {
            object["via"] = path.squares().take(path.length() - 1).map(position).collect();
        }
        object
    }
}

fn require(holds: bool, rule: &str) -> Result<(), NotationError> {
    if holds { Ok(()) } else { Err(NotationError::new(rule)) }
}

fn square(position: &Value) -> Result<Square, NotationError> {
    let coordinate = |key| usize::try_from(position[key].as_u64()?).ok();
    let square = match (coordinate("pos_x"), coordinate("pos_y")) {
        (Some(x), Some(y)) => Square::new(x, y),
        _ => None,
    };
    square.ok_or_else(|| NotationError::new("pos_x and pos_y must be whole numbers from 0 to 4"))
}

/// The squares of `via`, then that of `des`.
fn path(object: &Value) -> Result<MovePath, NotationError> {
    let via = match &object["via"] {
        Value::Null => Vec::new(),
        Value::Array(positions) => positions.iter().map(square).collect::<Result<_, _>>()?,
        _ => return Err(NotationError::new("via must be a list of positions")),
    };
    let last = square(&object["des"])?;
    Ok(match MovePath::through(via) {
        Some(path) => path.then(last),
        None => MovePath::new(last),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::ysyl::testing::{action, legal_moves, position, random_position};
    use crate::support::rng::Rng;

    fn spread() -> Value {
        json!({"src": {"pile": false, "pos_x": 0, "pos_y": 0},
               "des": {"pos_x": 3, "pos_y": 1, "orientation": 1},
               "via": [{"pos_x": 1, "pos_y": 1}, {"pos_x": 2, "pos_y": 1}],
               "pieces": 4, "color": 0, "first_turn": false})
    }

    fn changed(mut object: Value, pointer: &str, value: Value) -> Value {
        *object.pointer_mut(pointer).unwrap() = value;
        object
    }

    #[test]
    fn via_lists_the_squares_before_the_last() {
        let game = position(10, "wwwww");
        let text = "M 4 a1 b2 c2 d2 S";
        assert_eq!(game.move_to_json(action(text)), spread());
        assert_eq!(game.move_from_json(&spread()), Ok(action(text)));
        assert_eq!(game.move_to_json(action("M 4 a1 b2 S")).get("via"), None);
    }

    #[test]
    fn the_opening_is_written_with_the_movers_colour_and_read_with_any() {
        let game = position(1, "b");
        let written = json!({"src": {"pile": true, "pos_x": -1, "pos_y": -1}, "pieces": 1,
            "des": {"pos_x": 2, "pos_y": 0, "orientation": 0}, "color": 1, "first_turn": true});
        assert_eq!(game.move_to_json(action("F c1")), written);
        let other = changed(changed(written, "/color", json!(0)), "/first_turn", json!(false));
        assert_eq!(game.move_from_json(&other), Ok(action("F c1")));
    }

    #[test]
    fn a_field_that_does_not_fit_is_named() {
        let game = position(10, "wwwww");
        for (pointer, value, words) in [
            ("/color", json!(1), "color"),
            ("/first_turn", json!(true), "first_turn"),
            ("/first_turn", Value::Null, "first_turn"),
            ("/pieces", json!(-1), "pieces"),
            ("/pieces", json!("4"), "pieces"),
            ("/des/orientation", json!(2), "orientation"),
            ("/des/pos_x", json!(5), "pos_x"),
            ("/src/pos_y", json!(-1), "pos_y"),
            ("/via/0", json!([1, 1]), "pos_x"),
            ("/via", json!(3), "via"),
            ("/src", json!([]), "pile"),
            ("/src/pile", json!(true), "one piece on one square"),
        ] {
            let error = game.move_from_json(&changed(spread(), pointer, value)).unwrap_err();
            assert!(error.to_string().contains(words), "{pointer}: {error}");
        }
    }

    #[test]
    fn a_placement_of_several_pieces_is_refused() {
        let game = position(10, "w");
        let object = changed(game.move_to_json(action("F c3")), "/pieces", json!(2));
        assert!(game.move_from_json(&object).is_err());
    }

    #[test]
    fn moves_read_back_and_a_changed_one_plays_only_if_it_is_legal() {
        let values = json!([0, 1, 4, 5, 257, -1, u64::MAX, 0.5, true, null, "", [], [{}], {}]);
        let pointers = ["/src", "/src/pile", "/src/pos_x", "/des", "/des/pos_y", "/pieces", ""];
        let mut rng = Rng::new(3);
        for _ in 0..2_000 {
            let mut game = random_position(&mut rng);
            let moves = legal_moves(&game);
            let Some(&legal) = rng.pick(&moves) else { continue };
            let object = game.move_to_json(legal);
            assert_eq!(game.move_from_json(&object), Ok(legal));
            let value = rng.pick(values.as_array().unwrap()).unwrap().clone();
            let object = changed(object, rng.pick(&pointers).unwrap(), value);
            if let Ok(other) = game.move_from_json(&object) {
                assert_eq!(game.play(game.to_move(), other).is_ok(), moves.contains(&other));
            }
        }
    }
}
