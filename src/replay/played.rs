//! One game of action files and what has been done to it. Every race is stepped through this, but
//! for those that are played in lanes.

use super::file_id::FileSet;
use super::input::no_such_player;
use super::{FileId, Input, Schedule};
use crate::game::{Ending, Rules, Seat, Seating, check_two_sides};
use crate::support::limits::{ACTION_FILES, MESSAGES};
use crate::support::text::InputError;

/// A replayed game.
#[derive(Clone, Debug)]
pub struct Played<G: Rules> {
    game: G,
    ending: Option<Ending>,
    seats: Vec<Seat>,
    /// The files that have not exited.
    open: FileSet,
    schedule: Schedule,
    rejections: RejectionLog<G::Rejection>,
}

#[derive(Clone, Debug)]
struct RejectionLog<R> {
    count: u64,
    first: Vec<R>,
    /// The latest, once there are too many to keep.
    latest: Option<R>,
}

impl<R> RejectionLog<R> {
    #[inline]
    fn add(&mut self, rejection: R) {
        self.count += 1;
        if self.first.len() < MESSAGES {
            self.first.push(rejection);
        } else {
            self.latest = Some(rejection);
        }
    }
}

impl<G: Rules> Played<G> {
    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// How it ended: by the rules, or else unfinished.
    pub fn ending(&self) -> Ending {
        self.ending.unwrap_or(Ending::UNFINISHED)
    }

    /// Which file acted at each step, exits and rejected actions included.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// How many actions were rejected.
    pub fn rejected(&self) -> u64 {
        self.rejections.count
    }

    /// Why the first 1,000 of those were, in order.
    pub fn rejections(&self) -> &[G::Rejection] {
        &self.rejections.first
    }

    pub(super) fn last_rejection(&self) -> Option<&G::Rejection> {
        self.rejections.latest.as_ref().or(self.rejections.first.last())
    }

    /// A game not yet begun, whose files play the given `seats`.
    pub(crate) fn new(start: &G, seats: Vec<Seat>) -> Result<Self, InputError> {
        check_two_sides(start)?;
        if !(1..=ACTION_FILES).contains(&seats.len()) {
            let count = seats.len();
            let cause = format!("a replay takes 1 to {ACTION_FILES} action files, not {count}");
            return Err(InputError::new(cause));
        }
        let known = start.seats();
        if let Some(unknown) = seats.iter().find(|seat| !known.contains(seat)) {
            return Err(InputError::new(no_such_player(unknown.index(), &known)));
        }
        Ok(Self {
            game: start.clone(),
            ending: start.ending(),
            open: FileSet::first_n(seats.len()),
            seats,
            schedule: Schedule::default(),
            rejections: RejectionLog { count: 0, first: Vec::new(), latest: None },
        })
    }

    /// Becomes a copy of `other`, a game of the same files, keeping its own buffers.
    #[inline]
    pub(super) fn reset_to(&mut self, other: &Self) {
        self.reset_position_to(other);
        self.schedule.0.clone_from(&other.schedule.0);
        self.rejections.count = other.rejections.count;
        self.rejections.first.clone_from(&other.rejections.first);
        self.rejections.latest.clone_from(&other.rejections.latest);
    }

    /// The same, without the steps that led there.
    #[inline]
    pub(super) fn reset_position_to(&mut self, other: &Self) {
        self.game.clone_from(&other.game);
        self.ending = other.ending;
        self.open = other.open;
        self.forget_steps();
    }

    /// Drops the schedule and the rejections, which a search does not need.
    #[inline]
    pub(crate) fn forget_steps(&mut self) {
        self.schedule.0.clear();
        self.rejections.first.clear();
    }

    /// As [`Rules::return_to`], for a game that goes on with the `open` files.
    pub(super) fn return_to(&mut self, identity: &[u64], memory: &[u64], open: FileSet) -> bool {
        self.ending = None;
        self.open = open;
        self.game.return_to(identity, memory)
    }

    /// Lets only `files` act from now on, even if the game has ended.
    pub(super) fn go_on_with(&mut self, files: FileSet) {
        self.ending = None;
        self.open = self.open.and(files);
    }

    /// Whether two files may yet be candidates at once, so that the order is still open.
    pub(super) fn may_race(&self) -> bool {
        let has_rival = |file: FileId| {
            self.open.without(file).iter().any(|other| {
                G::SEATING == Seating::Free || self.seat_of(other) == self.seat_of(file)
            })
        };
        !self.candidates().is_empty() && self.open.iter().any(has_rival)
    }

    pub(crate) fn seat_of(&self, file: FileId) -> Seat {
        self.seats[file.index()]
    }

    /// The files that may act now. There are none when the game is over.
    #[inline]
    pub(crate) fn candidates(&self) -> FileSet {
        if self.ending.is_some() {
            return FileSet::NONE;
        }
        match G::SEATING {
            Seating::Free => self.open,
            Seating::Turns => {
                let is_to_move = |&file: &FileId| self.seat_of(file) == self.game.to_move();
                self.open.iter().filter(is_to_move).fold(FileSet::NONE, FileSet::with)
            }
        }
    }

    /// Processes one input of `file`, a candidate. An exit gives `None`.
    #[inline]
    pub(crate) fn step(
        &mut self,
        file: FileId,
        input: Input<G::Action>,
    ) -> Option<Result<G::Move, G::Rejection>> {
        self.schedule.0.push(file);
        let Input::Act(action) = input else {
            self.open = match G::SEATING {
                Seating::Free => self.open.without(file),
                // Nobody can go on without the side to move.
                Seating::Turns => FileSet::NONE,
            };
            return None;
        };
        let played = self.game.play(self.seats[file.index()], action);
        match &played {
            Ok(_) => self.ending = self.game.ending(),
            Err(rejection) => self.rejections.add(rejection.clone()),
        }
        Some(played)
    }

    /// As [`step`](Self::step), for a caller that shows it.
    #[inline]
    pub(super) fn take_step(&mut self, file: FileId, input: Input<G::Action>) -> TakenStep<G> {
        let rejection = self.step(file, input).and_then(Result::err);
        TakenStep { file, input, rejection }
    }

    /// Processes `actions` of the only file that is left, until they or the game end.
    pub(super) fn step_all(&mut self, file: FileId, actions: &[G::Action]) {
        let seat = self.seat_of(file);
        let done = self.game.play_all(seat, actions, |rejection| self.rejections.add(rejection));
        self.schedule.0.resize(self.schedule.len() + done, file);
        self.ending = self.game.ending();
    }
}

/// One step of a game, and what came of it.
#[derive(Clone, Debug)]
pub(super) struct TakenStep<G: Rules> {
    pub(super) file: FileId,
    pub(super) input: Input<G::Action>,
    pub(super) rejection: Option<G::Rejection>,
}
