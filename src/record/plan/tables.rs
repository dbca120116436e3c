//! Who sits at which table, in a game with three or more seats.
//!
//! Each table takes the players who have had the fewest rotations, and of those the ones who have
//! met least. A longer run begins with the tables of a shorter one. Records depend on every draw
//! here, so none of it may change.

use crate::game::BySeat;
use crate::support::rng::Rng;

/// The tables that are drawn one by one, for each guest at least. Later ones repeat them with the
/// guests in another order.
const TABLES_OF_A_GUEST: usize = 64;
const DRAW_STREAM: u64 = 0;
const CYCLE_STREAM: u64 = 1;
const ORDER_STREAM: u64 = 2;

/// How the players are divided among the seats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableShape {
    pub(super) seats: usize,
    /// In a gauntlet, the first players. Each of them sits down with the guests of every round.
    pub(super) hosts: usize,
    /// All the other players.
    pub(super) guests: usize,
}

impl TableShape {
    /// How many guests a table takes.
    pub(super) fn guest_seats(self) -> usize {
        self.seats - usize::from(self.hosts > 0)
    }

    pub(super) fn tables_a_round(self) -> usize {
        self.hosts.max(1)
    }

    /// The rounds that give every guest so many `games`, in whole rotations.
    pub(super) fn rounds(self, games: u64) -> u64 {
        let rotations = games.div_ceil(self.seats as u64);
        rotations.saturating_mul(self.guests as u64).div_ceil(self.guest_seats() as u64)
    }

    /// The fewest games for each guest that take whole rotations and reach this `round`.
    pub(super) fn games_to_reach(self, round: u64) -> u64 {
        let earlier_rotations =
            round.saturating_mul(self.guest_seats() as u64) / self.guests as u64;
        (earlier_rotations + 1).saturating_mul(self.seats as u64)
    }

    fn cycle(self) -> u64 {
        (self.guests * self.guests.max(TABLES_OF_A_GUEST)) as u64
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    shape: TableShape,
    stream: Rng,
    /// The guests of each round in the first cycle, counted from 0.
    drawn: Vec<BySeat<usize>>,
}

impl Tables {
    pub(super) fn draw(shape: TableShape, rounds: u64, stream: Rng) -> Self {
        let mut history = GuestHistory::new(shape.guests);
        let mut draws = stream.keyed(DRAW_STREAM);
        let next_table = |_| history.next_table(shape.guest_seats(), &mut draws);
        let drawn = (0..rounds.min(shape.cycle())).map(next_table).collect();
        Self { shape, stream, drawn }
    }

    /// The players of a `round` and its `table`, in the order of their seats in the first game.
    pub(super) fn players(&self, round: u64, table: usize) -> BySeat<usize> {
        let TableShape { hosts, guests, .. } = self.shape;
        let cycle = round / self.shape.cycle();
        let mut everybody: Vec<usize> = (hosts..hosts + guests).collect();
        if cycle > 0 {
            self.stream.keyed(CYCLE_STREAM).keyed(cycle).shuffle(&mut everybody);
        }
        let drawn = &self.drawn[(round % self.shape.cycle()) as usize];
        let mut players: BySeat<usize> = drawn.iter().map(|&guest| everybody[guest]).collect();
        if hosts > 0 {
            players.push(table);
        }
        self.stream.keyed(ORDER_STREAM).keyed(round).shuffle(&mut players);
        players
    }
}

struct GuestHistory {
    rotations: Vec<u64>,
    /// How often each two have shared a table.
    meetings: Vec<Vec<u64>>,
}

impl GuestHistory {
    fn new(guests: usize) -> Self {
        Self { rotations: vec![0; guests], meetings: vec![vec![0; guests]; guests] }
    }

    fn next_table(&mut self, seats: usize, draws: &mut Rng) -> BySeat<usize> {
        let mut waiting: Vec<usize> = (0..self.rotations.len()).collect();
        draws.shuffle(&mut waiting);
        let mut table = BySeat::new();
        while table.len() < seats {
            let claim = |&place: &usize| self.claim(waiting[place], &table);
            let first = (0..waiting.len()).min_by_key(claim).expect("there are enough guests");
            let guest = waiting.swap_remove(first);
            self.rotations[guest] += 1;
            for &other in &table {
                self.meetings[guest][other] += 1;
                self.meetings[other][guest] += 1;
            }
            table.push(guest);
        }
        table
    }

    /// The guest with the lowest joins the `table`.
    fn claim(&self, guest: usize, table: &[usize]) -> (u64, u64) {
        let meetings = table.iter().map(|&other| self.meetings[guest][other]).sum();
        (self.rotations[guest], meetings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tables(shape: TableShape, games: u64) -> Vec<BySeat<usize>> {
        let rounds = shape.rounds(games);
        let tables = Tables::draw(shape, rounds, Rng::new(games % 7));
        (0..rounds).map(|round| tables.players(round, 0)).collect()
    }

    #[test]
    fn everybody_gets_the_games_and_nobody_more_than_one_rotation_beyond_them() {
        for (seats, guests, games) in
            [(3, 3, 10), (3, 7, 20), (4, 9, 4), (8, 11, 50), (3, 4, 5_000)]
        {
            let all = tables(TableShape { seats, hosts: 0, guests }, games);
            for player in 0..guests {
                let rotations = all.iter().filter(|table| table.contains(&player)).count() as u64;
                let least = games.div_ceil(seats as u64);
                assert!((least..=least + 1).contains(&rotations), "{seats} {guests} {games}");
            }
        }
    }

    #[test]
    fn players_meet_about_equally_often() {
        let all = tables(TableShape { seats: 4, hosts: 0, guests: 13 }, 400);
        for first in 0..13 {
            for second in 0..first {
                let is_shared =
                    |table: &&BySeat<_>| table.contains(&first) && table.contains(&second);
                let meetings = all.iter().filter(is_shared).count();
                assert!(meetings.abs_diff(25) <= 3, "{first} and {second} meet {meetings} times");
            }
        }
    }

    #[test]
    fn a_longer_run_begins_with_the_same_tables_and_a_host_sits_at_all() {
        let shape = TableShape { seats: 3, hosts: 1, guests: 5 };
        let long = tables(shape, 7_000);
        assert!(long.starts_with(&tables(shape, 14)));
        assert!(long.iter().all(|table| table.contains(&0)));
    }
}
