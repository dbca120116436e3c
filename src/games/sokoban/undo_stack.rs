//! The shared undo stack. It holds what each push changed, never a whole board.

use super::board::CellIndex;

/// Pushes that the quota can no longer undo are dropped in bulk, once there are more than this.
const SPARE_PUSHES: usize = 64;

/// One push: where the box went, and how many moves had been made once it was there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SavedPush {
    pub(super) from: CellIndex,
    pub(super) to: CellIndex,
    pub(super) moves: u64,
}

/// The saved positions, oldest first. The oldest is never taken back.
#[derive(Debug)]
pub(super) struct UndoStack {
    /// The push that led to each position.
    pushes: Vec<SavedPush>,
    /// Where the players stood in each position: `seats` spots for each.
    spots: Vec<CellIndex>,
    seats: usize,
}

impl Clone for UndoStack {
    fn clone(&self) -> Self {
        Self { pushes: self.pushes.clone(), spots: self.spots.clone(), seats: self.seats }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pushes.clone_from(&source.pushes);
        self.spots.clone_from(&source.spots);
        self.seats = source.seats;
    }
}

impl UndoStack {
    /// A stack that holds the start, where the players stand on `spots`.
    pub(super) fn new(spots: &[CellIndex]) -> Self {
        Self { pushes: vec![SavedPush::default()], spots: spots.to_vec(), seats: spots.len() }
    }

    /// How many pushes can be taken back.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.pushes.len() - 1
    }

    /// Saves the position after `push`, and forgets those that `quota` undos cannot reach.
    #[inline]
    pub(super) fn save(&mut self, push: SavedPush, spots: &[CellIndex], quota: Option<u32>) {
        self.pushes.push(push);
        self.spots.extend_from_slice(&spots[..self.seats]);
        if let Some(quota) = quota.map(|quota| quota as usize)
            && self.depth() / 2 > quota + SPARE_PUSHES
        {
            self.keep_latest(quota);
        }
    }

    /// Forgets all but the latest `pushes`. It must hold at least so many.
    pub(super) fn keep_latest(&mut self, pushes: usize) {
        let forgotten = self.depth() - pushes;
        self.pushes.drain(..forgotten);
        self.spots.drain(..forgotten * self.seats);
    }

    /// Drops the top position, unless it is the only one, and gives the push that led to it.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<SavedPush> {
        if self.depth() == 0 {
            return None;
        }
        self.spots.truncate(self.spots.len() - self.seats);
        self.pushes.pop()
    }

    /// Where the players stand in the top position.
    #[inline]
    pub(super) fn top_spots(&self) -> &[CellIndex] {
        &self.spots[self.spots.len() - self.seats..]
    }

    /// How many moves led to the top position.
    #[inline]
    pub(super) fn top_moves(&self) -> u64 {
        self.top_push().moves
    }

    /// The latest push that has not been taken back.
    #[inline]
    pub(super) fn top_push(&self) -> SavedPush {
        self.pushes[self.depth()]
    }

    /// Becomes the stack for which [`memory_words`](Self::memory_words) gave these `words`. If there
    /// are none, no undo is to come.
    pub(super) fn return_to(&mut self, words: &[u64]) {
        self.pushes.truncate(1);
        self.spots.truncate(self.seats);
        let Some((&reach, words)) = words.split_first() else { return };
        let (pushes, pairs) = words.split_at(reach as usize);
        let halves = |word: u64| [(word >> 32) as CellIndex, word as CellIndex];
        let push_in = |&word: &u64| {
            let [from, to] = halves(word);
            SavedPush { from, to, moves: 0 }
        };
        self.pushes.extend(pushes.iter().map(push_in));
        self.spots.clear();
        self.spots.extend(pairs.iter().flat_map(|&word| halves(word)));
        // A spot that is alone in the last word is in its lower half.
        if self.spots.len() > self.pushes.len() * self.seats {
            self.spots.swap_remove(self.spots.len() - 2);
        }
    }

    /// Gives `word` all that `undos` more undos could restore, whatever is pushed in between.
    #[inline]
    pub(super) fn memory_words(&self, undos: usize, mut word: impl FnMut(u64)) {
        let reach = undos.min(self.depth());
        word(reach as u64);
        for push in &self.pushes[self.pushes.len() - reach..] {
            word(u64::from(push.from) << 32 | u64::from(push.to));
        }
        for pair in self.spots[(self.depth() - reach) * self.seats..].chunks(2) {
            word(pair.iter().fold(0, |packed, &spot| packed << 32 | u64::from(spot)));
        }
    }
}
