//! A small game in which a test can plant one fault.

use std::cell::Cell;
use std::fmt;

use replay::game::Button;
use replay::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    AcceptsUnlisted,
    Miswrites,
    ForgetsItsStart,
    ChangesOnRejection,
    ListsThirdSeat,
    PassesToThirdSeat,
    ForgetsLastTake,
    ScoresWinAsEven,
    RedrawsTheHeap,
    HasIllegalPlayer,
    PlayAllRunsPastTheEnd,
    PlayAllHidesRejections,
    PlayAllForgetsLastTake,
}

thread_local! {
    /// It is no type parameter, so that the suite is not compiled again for each fault.
    pub static FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
}

fn has(fault: Fault) -> bool {
    FAULT.get() == Some(fault)
}

/// Each move takes 1 to 3 from a heap, but not as many as the move before.
#[derive(Clone, Debug)]
pub struct Heap<const HAS_TURNS: bool> {
    left: u8,
    last: u8,
    to_move: Seat,
}

impl<const HAS_TURNS: bool> Rules for Heap<HAS_TURNS> {
    type Move = u8;
    type Action = u8;
    type Rejection = fmt::Error;

    const SEATING: Seating = if HAS_TURNS { Seating::Turns } else { Seating::Free };

    fn seats(&self) -> Vec<Seat> {
        let count = 1 + u8::from(HAS_TURNS) + u8::from(has(Fault::ListsThirdSeat));
        (0..count).map(Seat::new).collect()
    }

    fn to_move(&self) -> Seat {
        self.to_move
    }

    fn legal_moves(&self, _: Seat, moves: &mut Vec<u8>) {
        moves.extend((1..=self.left.min(3)).filter(|&take| take != self.last));
    }

    fn play(&mut self, seat: Seat, take: u8) -> Result<u8, fmt::Error> {
        if take > self.left || (take == self.last && !has(Fault::AcceptsUnlisted)) {
            self.left += u8::from(has(Fault::ChangesOnRejection));
            return Err(fmt::Error);
        }
        let sides = 1 + u8::from(HAS_TURNS) + u8::from(has(Fault::PassesToThirdSeat));
        let to_move = Seat::new((seat.index() as u8 + 1) % sides);
        *self = Self { left: self.left - take, last: take, to_move };
        Ok(take)
    }

    fn play_all(
        &mut self,
        seat: Seat,
        takes: &[u8],
        mut rejected: impl FnMut(fmt::Error),
    ) -> usize {
        let mut done = 0;
        while done < takes.len() && (self.left > 0 || has(Fault::PlayAllRunsPastTheEnd)) {
            match self.play(seat, takes[done]) {
                Err(rejection) if !has(Fault::PlayAllHidesRejections) => rejected(rejection),
                _ => {}
            }
            done += 1;
        }
        if has(Fault::PlayAllForgetsLastTake) {
            self.last = 0;
        }
        done
    }

    fn ending(&self) -> Option<Ending> {
        let win = if HAS_TURNS { Outcome::win_for(self.to_move.opponent()) } else { Outcome::Won };
        // A game's own reason may be the word for a forfeit.
        (self.left == 0).then_some(Ending::new(win, "crash"))
    }

    fn identity(&self, mut word: impl FnMut(u64)) {
        word(self.left.into());
        word(self.to_move.index() as u64);
    }

    fn memory(&self, _: &[&[u8]], mut word: impl FnMut(u64)) {
        if !has(Fault::ForgetsLastTake) {
            word(self.last.into());
        }
    }

    fn score(&self, seat: Seat) -> f64 {
        const EVEN: f64 = 0.5;
        match self.ending() {
            Some(ending) if !has(Fault::ScoresWinAsEven) => {
                ending.outcome().score_for(seat).unwrap_or(EVEN)
            }
            _ => EVEN,
        }
    }

    fn redraw_chance(&mut self, _: u64) {
        self.left += u8::from(has(Fault::RedrawsTheHeap));
    }
}

impl<const HAS_TURNS: bool> Notation for Heap<HAS_TURNS> {
    fn parse(source: &Source) -> Result<Self, InputError> {
        let left = source.text().parse().map_err(|error| source.error(error))?;
        Ok(Self { left, last: 0, to_move: Seat::WHITE })
    }

    fn start_text(&self) -> String {
        (self.left + u8::from(has(Fault::ForgetsItsStart))).to_string()
    }

    fn parse_action(&self, text: &str) -> Result<u8, NotationError> {
        text.parse().map_err(NotationError::new)
    }

    fn write_action(take: u8, text: &mut String) {
        let written = if has(Fault::Miswrites) { 1 } else { take };
        text.push_str(&written.to_string());
    }

    fn board(&self) -> Vec<String> {
        vec![self.left.to_string()]
    }
}

impl<const HAS_TURNS: bool> View for Heap<HAS_TURNS> {
    fn grid(&self) -> Grid {
        Grid::default()
    }

    fn action_for(button: Button) -> Option<u8> {
        (button == Button::Down).then_some(1)
    }
}

impl<const HAS_TURNS: bool> Game for Heap<HAS_TURNS> {
    const NAME: &'static str = "heap";

    fn standard(_: &Settings) -> Result<Self, InputError> {
        Self::parse(&Source::new("heap", "100"))
    }

    fn players() -> Vec<PlayerKind<Self>> {
        vec![if has(Fault::HasIllegalPlayer) { AlwaysThree::kind() } else { PlayerKind::mcts() }]
    }
}

/// A player that takes 3 whether or not that is legal.
pub struct AlwaysThree;

impl AlwaysThree {
    pub fn kind<G: Rules<Move = u8>>() -> PlayerKind<G> {
        PlayerKind::new("always-three", |_| Ok(Self))
    }
}

impl<G: Rules<Move = u8>> Player<G> for AlwaysThree {
    fn choose(&mut self, _: &Turn<G>) -> Decision<u8> {
        Decision::Play(3)
    }
}
