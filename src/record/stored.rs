//! A game from a record or an archive, played again, without its type.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::playback::{Playback, StepLog};
use super::{LineHeading, Step, StepKind};
use crate::game::player::Note;
use crate::game::{
    AnyState, Game, Narration, OtherSeats, Outcome, Seat, Seating, TypedState, downcast,
};
use crate::replay::FileId;
use crate::support::text::InputError;

/// A game from a file, played again as far as it could be.
pub struct StoredGame {
    /// Only the games of a record have one.
    pub(crate) heading: Option<LineHeading>,
    pub(crate) title: Option<String>,
    archive_players: Vec<String>,
    pub(crate) level: Option<usize>,
    /// Its start and its legal moves, unless the start could not be read.
    pub(crate) state: Option<Box<dyn AnyState>>,
    /// The file of each step, and how many steps were rejected, whatever the detail.
    pub(crate) schedule: Vec<FileId>,
    pub(crate) rejected: usize,
    pub(crate) steps: Vec<Step>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    /// The first thing that is wrong with it.
    pub(crate) fault: Option<InputError>,
    /// Spells a rejection only when asked, since most readers only count them.
    rejection: Box<dyn Fn(usize) -> Rejection + Send + Sync>,
    narrate_rejection: RejectionNarrator,
}

/// Tells a rejection, given how many came before it, the position, the seat and its name.
type RejectionNarrator =
    Box<dyn Fn(usize, &dyn AnyState, Seat, &str) -> Option<Narration> + Send + Sync>;

/// An action that the rules refused.
pub(crate) struct Rejection {
    pub(crate) action: String,
    pub(crate) why: String,
}

impl StoredGame {
    /// The index that a record gives it, from 0. The games of other files have none.
    pub fn index(&self) -> Option<u64> {
        self.heading.as_ref().map(|heading| heading.index)
    }

    /// The name of its start, or its title in a PGN file or a collection.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The players' names, White's first, as the record or the PGN file has them.
    pub fn players(&self) -> Vec<&str> {
        let of_record = self.heading.iter().flat_map(|heading| [&heading.white, &heading.black]);
        of_record.flatten().chain(&self.archive_players).map(String::as_str).collect()
    }

    /// What the players said of each move, or nothing if the record has no notes.
    pub fn notes(&self) -> &[Note] {
        self.heading.as_ref().and_then(|heading| heading.notes.as_deref()).unwrap_or_default()
    }

    /// Its start, its legal moves and where they led, unless the start could not be read.
    pub fn state(&self) -> Option<&dyn AnyState> {
        self.state.as_deref()
    }

    /// How it ended. For a game with a fault, this is what its moves up to the fault give.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Why it ended so, such as `checkmate` or `timeout`.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The first thing that is wrong with it, with the file and the line.
    pub fn fault(&self) -> Option<&InputError> {
        self.fault.as_ref()
    }

    /// Stands for a part of a file that could not be read at all.
    pub(crate) fn unreadable(fault: InputError) -> Self {
        Self {
            heading: None,
            title: None,
            archive_players: Vec::new(),
            level: None,
            state: None,
            schedule: Vec::new(),
            rejected: 0,
            steps: Vec::new(),
            outcome: Outcome::Unfinished,
            reason: None,
            fault: Some(fault),
            rejection: Box::new(|_| unreachable!("it has no steps")),
            narrate_rejection: Box::new(|_, _, _, _| None),
        }
    }
    /// The rejection that has `count` others before it.
    pub(crate) fn rejection(&self, count: usize) -> Rejection {
        (self.rejection)(count)
    }

    /// Tells that rejection, which `seat`, called `who`, met in `position`.
    pub(crate) fn narrate_rejection(
        &self,
        count: usize,
        position: &dyn AnyState,
        seat: Seat,
        who: &str,
    ) -> Narration {
        (self.narrate_rejection)(count, position, seat, who).unwrap_or_else(|| {
            let Rejection { action, why } = self.rejection(count);
            Narration::new(format!("{who} cannot play {action}: {why}"))
        })
    }

    pub(super) fn new<G: Game>(playback: Playback<G>) -> Self {
        let Playback {
            heading,
            title,
            archive_players,
            level,
            start,
            log,
            end,
            outcome,
            reason,
            fault,
        } = playback;
        let StepLog { schedule, rejected, steps, moves, rejections, .. } = log;
        let mut other_seats = Vec::new();
        if G::SEATING == Seating::Free {
            let seats =
                steps.iter().filter(|step| step.kind == StepKind::Moved).map(|step| step.seat);
            let first = start.as_ref().map(G::to_move);
            other_seats.extend(seats.enumerate().filter(|&(_, seat)| Some(seat) != first));
        }
        let state = start.zip(end).map(|(start, end)| {
            let (start, game) = (Cow::<G>::Owned(start), Cow::Owned(end));
            Box::new(TypedState { start, game, moves, other_seats: OtherSeats(other_seats) })
                as Box<dyn AnyState>
        });
        let rejections = Arc::new(rejections);
        let narrated = Arc::clone(&rejections);
        let narrate_rejection: RejectionNarrator = Box::new(move |count, position, seat, who| {
            let (action, why) = &narrated[count];
            downcast::<G>(position.as_any()).narrate_refusal(who, seat, *action, why)
        });
        let rejection = Box::new(move |count: usize| {
            let (action, why) = &rejections[count];
            Rejection { action: G::action_text(*action), why: why.to_string() }
        });

        Self {
            heading,
            title,
            archive_players,
            level,
            state,
            schedule,
            rejected,
            steps,
            outcome,
            reason,
            fault,
            rejection,
            narrate_rejection,
        }
    }
}

impl fmt::Debug for StoredGame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("StoredGame");
        fields.field("index", &self.index()).field("outcome", &self.outcome);
        fields.field("fault", &self.fault).finish_non_exhaustive()
    }
}
