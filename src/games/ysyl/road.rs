//! Roads: the lines from the left edge to the right that win the game.

use super::square::{AREA, SIDE, SquareSet, set_bits};

pub(super) const LEFT_COLUMN: SquareSet = 0b00001_00001_00001_00001_00001;
pub(super) const TOP_ROW: SquareSet = 0b11111;
const ROAD_COUNT: usize = 29;

/// The squares of each road.
const ROADS: [SquareSet; ROAD_COUNT] = {
    let mut roads = [0; ROAD_COUNT];
    let mut count = 0;
    let mut row_start = 0;
    while row_start < AREA {
        roads[count] = TOP_ROW << row_start;
        count += 1;
        let mut turn = 1;
        while row_start + SIDE < AREA && turn < SIDE - 1 {
            let left = TOP_ROW >> (SIDE - 1 - turn);
            let right = TOP_ROW << turn & TOP_ROW;
            roads[count] = (left | right << SIDE) << row_start;
            roads[count + 1] = (right | left << SIDE) << row_start;
            count += 2;
            turn += 1;
        }
        row_start += SIDE;
    }
    roads
};

/// For each row and each set of its squares, a bit for each of the [`ROADS`] that avoids them.
static AVOIDING: [[u32; 1 << SIDE]; SIDE] = {
    let mut table = [[0; 1 << SIDE]; SIDE];
    let mut entry = 0;
    while entry < SIDE << SIDE {
        let row = entry >> SIDE;
        let pattern = entry % (1 << SIDE);
        let mut road = 0;
        while road < ROAD_COUNT {
            let avoids = ROADS[road] & (pattern as SquareSet) << (row * SIDE) == 0;
            table[row][pattern] |= (avoids as u32) << road;
            road += 1;
        }
        entry += 1;
    }
    table
};

/// The roads that have no square in `set`.
#[inline]
pub(super) fn roads_avoiding(set: SquareSet) -> impl Iterator<Item = SquareSet> {
    let in_row = |row: usize| AVOIDING[row][(set >> (row * SIDE) & TOP_ROW) as usize];
    let avoiding = (0..SIDE).fold(u32::MAX, |roads, row| roads & in_row(row));
    set_bits(avoiding).map(|road| ROADS[road])
}

/// Whether `set` holds a whole row, or two runs in neighbouring rows that share one inner column
/// and reach the two edges.
#[inline]
pub(super) const fn holds_road(set: SquareSet) -> bool {
    // The squares at which a run of that length starts. All rows are tested at once.
    let two = set & set >> 1;
    let three = two & set >> 2;
    let four = three & set >> 3;
    let straight = four & set >> 4;
    let turning = two & beside(four >> 1) | three & beside(three >> 2) | four & beside(two >> 3);
    (straight | turning) & LEFT_COLUMN != 0
}

/// The squares just above and below those of `set`.
#[inline]
const fn beside(set: SquareSet) -> SquareSet {
    set << SIDE | set >> SIDE
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::ysyl::square::WHOLE_BOARD;
    use crate::support::rng::Rng;

    #[test]
    fn there_are_five_straight_roads_and_twenty_four_with_a_turn() {
        let roads: HashSet<SquareSet> = roads_avoiding(0).collect();
        let of_length = |length| roads.iter().filter(|road| road.count_ones() == length).count();
        assert_eq!((roads.len(), of_length(5), of_length(6)), (29, 5, 24));
    }

    #[test]
    fn the_shifts_and_the_list_agree_on_what_a_road_is() {
        let mut rng = Rng::new(0);
        let random = (0..20_000).map(|_| rng.next_u64() as SquareSet & WHOLE_BOARD);
        for set in random.chain(ROADS) {
            let listed = roads_avoiding(!set).next().is_some();
            assert_eq!(holds_road(set), listed, "{set:025b}");
        }
    }
}
