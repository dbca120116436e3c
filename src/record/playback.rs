//! One stored game, played again: what `verify` reports and `watch` shows.

use std::borrow::Cow;

use super::LineHeading;
use crate::game::{Outcome, Rules, Seat, Seating, Transcript};
use crate::replay::FileId;
use crate::support::limits::MESSAGES;
use crate::support::text::InputError;

/// A game from a record or an archive, as far as it could be played.
pub(crate) struct Playback<G: Rules> {
    /// Only the games of a record have one.
    pub(crate) heading: Option<LineHeading>,
    pub(crate) title: Option<String>,
    /// The players that an archive names.
    pub(crate) archive_players: Vec<String>,
    pub(crate) level: Option<usize>,
    /// The state before the first step, unless that could not be read.
    pub(crate) start: Option<G>,
    pub(crate) log: StepLog<G>,
    /// The state after the steps.
    pub(crate) end: Option<G>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    /// The first thing that is wrong with it.
    pub(crate) fault: Option<InputError>,
}

/// An action, and why it was rejected.
type Refusal<G> = (<G as Rules>::Action, <G as Rules>::Rejection);

/// How much is kept of a game that is played again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// All that it takes to show each step.
    Steps,
    /// Only the schedule, the first rejections and the end, which is a byte for each step.
    Totals,
}

/// A game's steps, with the moves and the rejections among them.
pub(crate) struct StepLog<G: Rules> {
    detail: Detail,
    /// The file of each step.
    pub(crate) schedule: Vec<FileId>,
    pub(crate) rejected: usize,
    pub(crate) steps: Vec<Step>,
    pub(crate) moves: Vec<G::Move>,
    pub(crate) rejections: Vec<Refusal<G>>,
}

/// One processed action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// Its letter in the schedule. Where there were no files, each seat counts as one.
    pub(crate) file: FileId,
    pub(crate) seat: Seat,
    pub(crate) kind: StepKind,
}

/// What came of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// It is the game's next move.
    Moved,
    /// It is the game's next rejection.
    Rejected,
    Exited,
}

impl Step {
    /// A move by a seat that has no action file.
    #[inline]
    pub(super) fn of_seat<G: Rules>(seat: Seat) -> Self {
        let file = if G::SEATING == Seating::Turns { seat.index() } else { 0 };
        Self { file: FileId::new(file), seat, kind: StepKind::Moved }
    }
}

impl<G: Rules> StepLog<G> {
    pub(super) fn new(detail: Detail) -> Self {
        let (schedule, steps, moves, rejections) = Default::default();
        Self { detail, schedule, rejected: 0, steps, moves, rejections }
    }

    /// Forgets all steps.
    pub(super) fn clear(&mut self) {
        *self = Self::new(self.detail);
    }

    /// Adds a step, but not to the schedule. As [`Played::step`](crate::replay::Played::step) has it,
    /// an exit has no result.
    #[inline]
    pub(super) fn add(
        &mut self,
        file: FileId,
        seat: Seat,
        result: Option<Result<G::Move, Refusal<G>>>,
    ) {
        let is_kept = self.detail == Detail::Steps;
        let kind = match result {
            Some(Ok(legal)) => {
                self.moves.extend(is_kept.then_some(legal));
                StepKind::Moved
            }
            Some(Err(rejection)) => {
                self.rejections.extend((is_kept || self.rejected < MESSAGES).then_some(rejection));
                self.rejected += 1;
                StepKind::Rejected
            }
            None => StepKind::Exited,
        };
        self.steps.extend(is_kept.then_some(Step { file, seat, kind }));
    }
}

impl<G: Rules> Playback<G> {
    pub(crate) fn unreadable(fault: InputError) -> Self {
        Self::of_transcript(Transcript::unreadable(fault), Detail::Steps)
    }

    pub(super) fn of_transcript(transcript: Transcript<G>, detail: Detail) -> Self {
        let Transcript { title, players, level, start, moves, end, ending, fault, .. } = transcript;
        let first = start.as_ref().map_or(Seat::WHITE, G::to_move);
        let second = if G::SEATING == Seating::Turns { first.opponent() } else { first };
        let in_turn = [first, second].map(Step::of_seat::<G>);
        let (steps, mut log) = ((0..moves.len()).map(|ply| in_turn[ply % 2]), StepLog::new(detail));
        log.schedule = steps.clone().map(|step| step.file).collect();
        if detail == Detail::Steps {
            (log.steps, log.moves) = (steps.collect(), moves);
        }
        let (outcome, reason) = (ending.outcome(), ending.reason().map(Cow::Borrowed));
        Self {
            heading: None,
            title,
            archive_players: players,
            level,
            start,
            log,
            end,
            outcome,
            reason,
            fault,
        }
    }
}
