//! One stored game, played again: what `verify` reports and `watch` shows.

use std::borrow::Cow;

use super::LineHeading;
use super::rejections::Refusal;
use crate::game::{Annotations, Outcome, Rules, Seat, Seating, Transcript};
use crate::replay::FileId;
use crate::support::limits::MESSAGES;
use crate::support::text::InputError;

/// A game from a record or an archive, as far as it could be played.
pub(super) struct Playback<G: Rules> {
    /// Only the games of a record have one.
    pub(crate) heading: Option<LineHeading>,
    pub(crate) title: Option<String>,
    /// The players that an archive names.
    pub(crate) archive_players: Vec<String>,
    pub(crate) annotations: Annotations,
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

/// How much is kept of a game that is played again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// All that it takes to show each step.
    Steps,
    /// Only the schedule, the first rejections and the end, which is a byte for each step.
    Totals,
}

/// A game's steps, with the moves and the rejections among them.
pub(super) struct StepLog<G: Rules> {
    detail: Detail,
    /// The file of each step. The methods that add a step leave this to their caller.
    pub(crate) schedule: Vec<FileId>,
    pub(crate) rejected: usize,
    pub(crate) steps: Vec<Step>,
    pub(crate) moves: Vec<G::Move>,
    pub(super) rejections: Vec<Refusal<G>>,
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
        Self {
            detail,
            schedule: Vec::new(),
            rejected: 0,
            steps: Vec::new(),
            moves: Vec::new(),
            rejections: Vec::new(),
        }
    }

    /// Forgets all steps.
    pub(super) fn clear(&mut self) {
        *self = Self::new(self.detail);
    }

    #[inline]
    pub(super) fn add_move(&mut self, file: FileId, seat: Seat, legal: G::Move) {
        if self.detail == Detail::Steps {
            self.moves.push(legal);
            self.steps.push(Step { file, seat, kind: StepKind::Moved });
        }
    }

    #[inline]
    pub(super) fn add_rejection(&mut self, file: FileId, seat: Seat, refusal: Refusal<G>) {
        if self.detail == Detail::Steps {
            self.rejections.push(refusal);
            self.steps.push(Step { file, seat, kind: StepKind::Rejected });
        } else if self.rejected < MESSAGES {
            self.rejections.push(refusal);
        }
        self.rejected += 1;
    }

    #[inline]
    pub(super) fn add_exit(&mut self, file: FileId, seat: Seat) {
        if self.detail == Detail::Steps {
            self.steps.push(Step { file, seat, kind: StepKind::Exited });
        }
    }

    /// The log of legal `moves`, of which `first` made the first.
    fn of_moves(first: Seat, moves: Vec<G::Move>, detail: Detail) -> Self {
        let second = if G::SEATING == Seating::Turns { first.opponent() } else { first };
        let in_turn = [Step::of_seat::<G>(first), Step::of_seat::<G>(second)];
        let steps = (0..moves.len()).map(|ply| in_turn[ply % 2]);
        let mut log = Self::new(detail);
        log.schedule = steps.clone().map(|step| step.file).collect();
        if detail == Detail::Steps {
            log.steps = steps.collect();
            log.moves = moves;
        }
        log
    }
}

impl<G: Rules> Playback<G> {
    pub(super) fn unreadable(fault: InputError) -> Self {
        Self::of_transcript(Transcript::unreadable(fault), Detail::Steps)
    }

    pub(super) fn of_transcript(transcript: Transcript<G>, detail: Detail) -> Self {
        let Transcript { title, players, level, start, moves, end, ending, fault, .. } = transcript;
        let first = start.as_ref().map_or(Seat::WHITE, G::to_move);
        Self {
            heading: None,
            title,
            archive_players: players,
            annotations: transcript.annotations,
            level,
            start,
            log: StepLog::of_moves(first, moves, detail),
            end,
            outcome: ending.outcome(),
            reason: ending.reason().map(Cow::Borrowed),
            fault,
        }
    }
}
