//! Sokoban in words.

use super::tile::{Tile, TileContent};
use super::{Action, Rejection, Sokoban};
use crate::game::{Narration, Seat};

pub(super) const RULES: &[&str] = &[
    "Push a box onto every goal. A box cannot be pulled, and only one moves at a time.",
    "Where there are several players, each pushes only the boxes with its own letter, and all win together.",
    "An undo takes back the latest push, whoever made it, while the shared quota lasts.",
];

/// The labels of a step and of a push in one direction.
struct Labels {
    /// The direction itself.
    step: &'static str,
    push: &'static str,
}

/// An undo has no direction.
const fn labels(action: Action) -> Option<Labels> {
    match action {
        Action::Left => Some(Labels { step: "left", push: "push left" }),
        Action::Down => Some(Labels { step: "down", push: "push down" }),
        Action::Up => Some(Labels { step: "up", push: "push up" }),
        Action::Right => Some(Labels { step: "right", push: "push right" }),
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
    let Some(Labels { step: way, push }) = labels(legal) else {
        let undone = if game.pushes() == 0 { "every step so far" } else { "the latest push" };
        let narration = Narration::new(format!("{who} takes back {undone}"));
        return Some(narration.labelled("undo").with_event(Some("undo")));
    };
    let to = game.board.next(game.spot_of(seat)?, legal);
    if game.board[to].is_free() {
        return Some(Narration::new(format!("{who} steps {way}")).labelled(way));
    }
    let leaves_goal = game.board[to].is_goal();
    let reaches_goal = game.board[game.board.next(to, legal)].is_goal();
    let result = if leaves_goal && reaches_goal {
        ", onto another goal"
    } else if reaches_goal {
        ", onto a goal"
    } else if leaves_goal {
        ", off its goal"
    } else {
        ""
    };
    let is_placed = reaches_goal && !leaves_goal;
    let narration = Narration::new(format!("{who} pushes a box {way}{result}"));
    Some(narration.labelled(push).with_event(is_placed.then_some("box placed")))
}

pub(super) fn of_refusal(
    game: &Sokoban,
    who: &str,
    seat: Seat,
    action: Action,
    why: Rejection,
) -> Option<Narration> {
    let Some(Labels { step: way, push }) = labels(action) else {
        let sentence = format!("{who} cannot undo: the quota is used up");
        return Some(Narration::new(sentence).labelled("undo"));
    };
    let to = game.board.next(game.spot_of(seat)?, action);
    let blocker = if why == Rejection::BlockedBox { game.board.next(to, action) } else { to };
    let is_push = game.board[to].has_box();
    let verb = if is_push { "pushes" } else { "steps" };
    let label = if is_push { push } else { way };
    let sentence =
        format!("{who} {verb} {way}: blocked by {}", obstacle(game.board[blocker], seat));
    Some(Narration::new(sentence).labelled(label).blocked_by([game.board.point(blocker)]))
}
