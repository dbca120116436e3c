//! The names of one game's players.

use crate::game::BySeat;

/// They share one text, since a league may have millions of games.
pub(super) struct SeatNames {
    joined: String,
    /// Where each ends.
    ends: BySeat<u32>,
}

impl SeatNames {
    /// There must be no more `names` than a game has seats.
    pub(super) fn new(names: &[String]) -> Self {
        let mut end = 0;
        let mut ends = BySeat::new();
        for name in names {
            end += name.len() as u32;
            ends.push(end);
        }
        Self { joined: names.concat(), ends }
    }

    /// By seat.
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.joined[start as usize..end as usize])
    }
}
