//! What a player can ask for, and why it may be refused.

/// A step, which pushes a box that is in the way, or an undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `H` in an action file.
    Left,
    /// `J`.
    Down,
    /// `K`.
    Up,
    /// `L`.
    Right,
    /// `U`: takes back the latest push, whoever made it, and every step since the push before.
    Undo,
}

impl Action {
    pub(super) const STEPS: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];
}

/// Why an [`Action`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// A wall is in the way.
    #[error("You hit a wall.")]
    Wall,
    /// Another player is in the way.
    #[error("You hit another player.")]
    Player,
    /// The box in the way is another player's.
    #[error("You cannot move other players' boxes.")]
    ForeignBox,
    /// There is no free floor behind the box.
    #[error("Failed to push the box.")]
    BlockedBox,
    /// The shared undo quota is 0.
    #[error("You have run out of your undo quota.")]
    NoUndoLeft,
    /// The seat has no player on this map.
    #[error("Player not found.")]
    NoSuchPlayer,
}
