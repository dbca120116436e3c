//! The conformance suite over every registered game, and proof that it can fail.

use replay::prelude::*;
use replay::{Registry, conformance};

#[test]
fn every_registered_game_conforms() {
    Registry::built_in().check_conformance().unwrap();
}

const SOUND: u8 = 0;
const ACCEPTS_UNLISTED: u8 = 1;
const MISWRITES: u8 = 2;
const FORGETS_ITS_START: u8 = 3;
const CHANGES_ON_REJECTION: u8 = 4;

/// Each side in turn takes 1 to 3 from a heap, but not what the other has just taken.
#[derive(Clone, Debug)]
struct Heap<const FAULT: u8> {
    left: u8,
    last: u8,
    to_move: Seat,
}

impl<const FAULT: u8> Rules for Heap<FAULT> {
    type Move = u8;
    type Action = u8;
    type Rejection = std::fmt::Error;

    const SEATING: Seating = Seating::Turns;

    fn to_move(&self) -> Seat {
        self.to_move
    }

    fn legal_moves(&self, _: Seat, moves: &mut Vec<u8>) {
        moves.extend((1..=self.left.min(3)).filter(|&take| take != self.last));
    }

    fn play(&mut self, seat: Seat, take: u8) -> Result<u8, std::fmt::Error> {
        if take > self.left || take == self.last && FAULT != ACCEPTS_UNLISTED {
            self.left += u8::from(FAULT == CHANGES_ON_REJECTION);
            return Err(std::fmt::Error);
        }
        *self = Self { left: self.left - take, last: take, to_move: seat.opponent() };
        Ok(take)
    }

    fn ending(&self) -> Option<Ending> {
        (self.left == 0).then_some(Ending::new(Outcome::win_for(self.to_move.opponent()), "empty"))
    }

    fn identity(&self, word: impl FnMut(u64)) {
        [self.left, self.last].map(u64::from).into_iter().for_each(word);
    }
}

impl<const FAULT: u8> Notation for Heap<FAULT> {
    fn parse(source: &Source) -> Result<Self, InputError> {
        let left = source.text().parse().map_err(|error| source.error(error))?;
        Ok(Self { left, last: 0, to_move: Seat::WHITE })
    }

    fn start_text(&self) -> String {
        (self.left + u8::from(FAULT == FORGETS_ITS_START)).to_string()
    }

    fn parse_action(&self, text: &str) -> Result<u8, NotationError> {
        text.parse().map_err(NotationError::new)
    }

    fn write_action(take: u8, text: &mut String) {
        text.push_str(&if FAULT == MISWRITES { 1 } else { take }.to_string());
    }

    fn board(&self) -> Vec<String> {
        vec![self.left.to_string()]
    }
}

impl<const FAULT: u8> View for Heap<FAULT> {
    fn grid(&self) -> Grid {
        Grid::default()
    }
}

impl<const FAULT: u8> Game for Heap<FAULT> {
    const NAME: &'static str = "heap";

    fn standard(_: &Settings) -> Result<Self, InputError> {
        Self::parse(&Source::new("heap", "20"))
    }
}

fn violation<const FAULT: u8>() -> Option<String> {
    conformance::check_standard::<Heap<FAULT>>().err().map(|violation| violation.to_string())
}

#[test]
fn each_planted_fault_is_found() {
    assert_eq!(violation::<SOUND>(), None);
    assert!(violation::<ACCEPTS_UNLISTED>().unwrap().contains("accepted but not listed"));
    assert!(violation::<MISWRITES>().unwrap().contains("does not play as that move"));
    assert!(violation::<FORGETS_ITS_START>().unwrap().contains("gives another game"));
    assert!(violation::<CHANGES_ON_REJECTION>().unwrap().contains("changed the state"));
}
