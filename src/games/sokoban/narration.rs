//! Sokoban in words.

use super::tile::{Tile, TileContent};
use super::{Action, Rejection, Sokoban};
use crate::game::{Narration, Seat};

pub(super) const RULES: &[&str] = &[
    "Push a box onto every goal. A box cannot be pulled, and only one moves at a time.",
    "Where there are several players, each pushes only the boxes with its own letter, and all win together.",
    "An undo takes back the latest push, whoever made it, while the shared quota lasts.",
];

/// The way of a step, and the label of a push that way.
const fn way(action: Action) -> Option<(&'static str, &'static str)> {
    match action {
        Action::Left => Some(("left", "push left")),
        Action::Down => Some(("down", "push down")),
        Action::Up => Some(("up", "push up")),
        Action::Right => Some(("right", "push right")),
        Action::Undo => None,
    }
}

fn obstacle(tile: Tile, seat: Seat) -> String {
    let letter = |owner: Seat| char::from(b'A' + owner.index() as u8);
    match tile.content() {
        TileContent::Player(other) => format!("player {}", letter(other)),
        TileContent::Box(owner) if owner == seat => "another box".into(),
        TileContent::Box(owner) => format!("{}'s box", letter(owner)),
        TileContent::Void | TileContent::Wall | TileContent::Free => "a wall".into(),
    }
}

pub(super) fn of_move(game: &Sokoban, who: &str, seat: Seat, legal: Action) -> Option<Narration> {
    let Some((way, push)) = way(legal) else {
        let undone = if game.pushes() == 0 { "every step so far" } else { "the latest push" };
        return Some(
            Narration::new(format!("{who} takes back {undone}"))
                .labelled("undo")
                .with_event(Some("undo")),
        );
    };
    let to = game.board.next(game.spot_of(seat)?, legal);
    if game.board[to].is_free() {
        return Some(Narration::new(format!("{who} steps {way}")).labelled(way));
    }
    let (result, event) =
        match [to, game.board.next(to, legal)].map(|spot| game.board[spot].is_goal()) {
            [false, true] => (", onto a goal", Some("box placed")),
            [true, true] => (", onto another goal", None),
            [true, false] => (", off its goal", None),
            [false, false] => ("", None),
        };
    Some(
        Narration::new(format!("{who} pushes a box {way}{result}"))
            .labelled(push)
            .with_event(event),
    )
}

pub(super) fn of_refusal(
    game: &Sokoban,
    who: &str,
    seat: Seat,
    action: Action,
    why: Rejection,
) -> Option<Narration> {
    let Some((way, push)) = way(action) else {
        return Some(
            Narration::new(format!("{who} cannot undo: the quota is used up")).labelled("undo"),
        );
    };
    let to = game.board.next(game.spot_of(seat)?, action);
    let blocker = if why == Rejection::BlockedBox { game.board.next(to, action) } else { to };
    let (verb, label) = if game.board[to].has_box() { ("pushes", push) } else { ("steps", way) };
    let sentence =
        format!("{who} {verb} {way}: blocked by {}", obstacle(game.board[blocker], seat));
    Some(Narration::new(sentence).labelled(label).blocked_by([game.board.point(blocker)]))
}
