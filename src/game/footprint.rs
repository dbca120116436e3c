//! What an action touches.

/// What one action would read and change. [`Rules::footprint`](super::Rules::footprint) gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    pub(crate) places: Vec<u64>,
    pub(crate) progress: i32,
}

impl Footprint {
    /// An action that reads and changes only these `places`. The game numbers its places as it
    /// likes, and leaves out those that never change, such as walls.
    ///
    /// `progress` is how much nearer the action brings the end: say 1 if it fills a goal, and −1 if
    /// it empties one. The game must end exactly when the progress of all actions so far adds up to
    /// a fixed total, and the sum must never exceed that total.
    pub fn new(places: impl IntoIterator<Item = u64>, progress: i32) -> Self {
        Self { places: places.into_iter().collect(), progress }
    }
}
