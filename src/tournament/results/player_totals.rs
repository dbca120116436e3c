//! What is counted of one player over all its games, whoever it met.

/// At a table of three or more, a game gives a player several results but is one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayerTotals {
    pub(crate) games: u64,
    pub(crate) forfeits: u64,
    /// How often it came first, second and so on, in games with three or more seats.
    pub(crate) places: Vec<u64>,
}

impl PlayerTotals {
    /// Adds a game with these `ranks`, in which the player had this `seat`.
    pub(crate) fn add(&mut self, ranks: &[u8], seat: usize, has_forfeited: bool) {
        self.games += 1;
        self.forfeits += u64::from(has_forfeited);
        if ranks.len() > 2 {
            self.places.resize(self.places.len().max(ranks.len()), 0);
            self.places[usize::from(ranks[seat])] += 1;
        }
    }
}
