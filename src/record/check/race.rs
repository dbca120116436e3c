//! Playing the line of a race again, by its schedule.

use std::iter::Peekable;
use std::slice;

use super::moves::{PlayedMoves, WrittenMove, play_each};
use crate::game::{Ending, Game, Seat};
use crate::record::playback::StepLog;
use crate::record::rejections::Refusal;
use crate::record::{GameLine, ReplayPlan};
use crate::replay::{FileId, FilePicker, Input, Mode, Played, Schedule, schedule_mismatch};
use crate::support::text::{InputError, plural};

/// Plays the moves of `line` on `game`, up to the first fault, and gives their ending. If they cannot
/// be this schedule's at all, none is played.
pub(super) fn retrace<G: Game>(
    line: &GameLine,
    schedule: Schedule,
    plan: &ReplayPlan,
    game: &mut G,
    log: &mut StepLog<G>,
) -> Result<Ending, InputError> {
    let seats = plan.players.iter().copied().map(Seat::new).collect();
    let mut follower = Follower {
        played: Played::new(game, seats)?,
        schedule: &schedule,
        mode: plan.mode,
        listed_rejections: line.rejected.iter().peekable(),
        done: 0,
        log,
    };
    let moves = match follower.follow(line) {
        Ok(moves) => moves,
        Err(fault) => {
            log.clear();
            return Err(fault);
        }
    };
    let result = moves.result.and_then(|()| follower.check_end());
    let Follower { played, done, .. } = follower;
    game.clone_from(played.game());
    log.schedule = schedule.into_first_steps(done);
    result?;
    Ok(played.ending())
}

struct Follower<'a, G: Game> {
    played: Played<G>,
    schedule: &'a Schedule,
    mode: Mode,
    /// The steps to come that the line has as rejected.
    listed_rejections: Peekable<slice::Iter<'a, u32>>,
    /// How many steps have been played.
    done: usize,
    log: &'a mut StepLog<G>,
}

impl<G: Game> Follower<'_, G> {
    /// The error is for a line that does not have one move for each step of the schedule.
    fn follow(&mut self, line: &GameLine) -> Result<PlayedMoves, InputError> {
        let moves = play_each(line, |written| self.play(written))?;
        if moves.count != self.schedule.len() {
            let count = plural(moves.count, "move");
            let steps = plural(self.schedule.len(), "step");
            return Err(InputError::new(format!("it has {count}, but its schedule has {steps}")));
        }
        Ok(moves)
    }

    #[inline]
    fn play(&mut self, written: WrittenMove) -> Result<(), InputError> {
        // Once the game leaves the schedule, the moves are only counted, and `check_end` says why.
        let Some(file) = self.file_of(written) else { return Ok(()) };
        if self.mode == Mode::RoundRobin && self.file_in_turn() != Some(file) {
            return Err(written.fault(format!("is {file}'s, out of turn for ROUND_ROBIN")));
        }
        let input = Input::parse(self.played.game(), written.text)
            .map_err(|why| written.not_a_move(why))?;
        let is_listed =
            self.listed_rejections.next_if(|&&step| step as usize == written.step).is_some();
        match self.step(file, input) {
            Some(why) if !is_listed => Err(written.illegal(why)),
            None if is_listed => Err(written.fault("is legal, but the record has it as rejected")),
            _ => Ok(()),
        }
    }

    /// The file that the schedule has for a move, if the game has got that far and the file may act.
    #[inline]
    fn file_of(&self, written: WrittenMove) -> Option<FileId> {
        let &file = self.schedule.steps().get(self.done)?;
        let is_next = written.step == self.done + 1;
        (is_next && self.played.candidates().contains(file)).then_some(file)
    }

    fn file_in_turn(&self) -> Option<FileId> {
        FilePicker::InTurn.pick(self.played.candidates(), &self.schedule.steps()[..self.done])
    }

    /// Plays and logs one step, and says why it was rejected, if it was.
    #[inline]
    fn step(&mut self, file: FileId, input: Input<G::Action>) -> Option<G::Rejection> {
        let seat = self.played.seat_of(file);
        let result = self.played.step(file, input);
        self.played.forget_steps();
        self.done += 1;
        match (input, result) {
            (_, Some(Ok(legal))) => self.log.add_move(file, seat, legal),
            (Input::Act(action), Some(Err(why))) => {
                self.log.add_rejection(file, seat, Refusal { action, why: why.clone() });
                return Some(why);
            }
            _ => self.log.add_exit(file, seat),
        }
        None
    }

    /// Whether the game, the schedule and the list of rejections have all come to their end.
    fn check_end(&mut self) -> Result<(), InputError> {
        if let Some(cause) = schedule_mismatch(self.schedule, self.done, self.played.candidates()) {
            return Err(InputError::new(cause));
        }
        match self.listed_rejections.next() {
            Some(step) => Err(InputError::new(format!("`rejected` has {step} out of place"))),
            None => Ok(()),
        }
    }
}
