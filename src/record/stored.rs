//! A game from a record or an archive, played again, without its type.

use std::borrow::Cow;
use std::fmt;

use super::playback::Playback;
use super::rejections::{Rejection, Rejections};
use super::{GameLine, LineHeading, Step, StepKind};
use crate::game::player::Note;
use crate::game::{
    Annotations, AnyState, Game, Narration, OtherSeats, Outcome, Placing, Seat, Seating, TypedState,
};
use crate::replay::FileId;
use crate::support::text::InputError;

/// A game from a file, played again as far as it could be.
pub struct StoredGame {
    /// Only the games of a record have one.
    pub(crate) heading: Option<LineHeading>,
    pub(crate) title: Option<String>,
    archive_players: Vec<String>,
    pub(crate) annotations: Annotations,
    pub(crate) level: Option<usize>,
    /// Its start and its legal moves, unless the start could not be read.
    pub(crate) state: Option<Box<dyn AnyState>>,
    /// The file of each step.
    pub(crate) schedule: Vec<FileId>,
    /// How many steps were rejected.
    pub(crate) rejected: usize,
    /// Empty if the game was read for its totals only.
    pub(crate) steps: Vec<Step>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    /// The first thing that is wrong with it.
    pub(crate) fault: Option<InputError>,
    /// A game that could not be read has none.
    rejections: Option<Box<dyn Rejections>>,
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

    /// The players' names by seat, White's first, as the record or the PGN file has them.
    pub fn players(&self) -> Vec<&str> {
        let of_record = self.heading.iter().flat_map(|heading| &heading.players);
        of_record.chain(&self.archive_players).map(String::as_str).collect()
    }

    /// What was said of each move, in a record's notes or in the comments of PGN. It is empty if
    /// the game has none.
    pub fn notes(&self) -> &[Note] {
        let of_record = self.heading.as_ref().and_then(|heading| heading.notes.as_deref());
        of_record.unwrap_or(&self.annotations.notes)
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

    /// For each seat, how many others have finished ahead of it. Only a game that is another program
    /// has them.
    pub fn ranks(&self) -> Option<&[u8]> {
        Some(&self.state()?.placing()?.ranks)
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
            annotations: Annotations::default(),
            level: None,
            state: None,
            schedule: Vec::new(),
            rejected: 0,
            steps: Vec::new(),
            outcome: Outcome::Unfinished,
            reason: None,
            fault: Some(fault),
            rejections: None,
        }
    }

    /// The game of a `line`, which has come to `state`. It can be shown step by step if the state
    /// `has_positions`.
    pub(crate) fn of_line(
        line: GameLine,
        title: String,
        state: Box<dyn AnyState>,
        has_positions: bool,
    ) -> Self {
        let step = |ply| {
            let seat = state.history().mover(ply);
            Step { file: FileId::new(seat.index()), seat, kind: StepKind::Moved }
        };
        let steps: Vec<Step> = (0..state.plies()).map(step).collect();
        let placing = state.placing();
        Self {
            title: Some(title),
            archive_players: Vec::new(),
            annotations: Annotations::default(),
            level: None,
            schedule: steps.iter().map(|step| step.file).collect(),
            rejected: 0,
            steps: if has_positions { steps } else { Vec::new() },
            outcome: placing.map_or(Outcome::Unfinished, Placing::outcome),
            reason: placing.and_then(|placing| placing.reason.clone()).map(Cow::Owned),
            heading: Some(line.into_heading()),
            state: Some(state),
            fault: None,
            rejections: None,
        }
    }

    fn rejections(&self) -> &dyn Rejections {
        self.rejections.as_deref().expect("a game with a rejected step has been read")
    }

    /// The rejection that has `count` others before it.
    pub(crate) fn rejection(&self, count: usize) -> Rejection {
        self.rejections().spell(count)
    }

    /// Tells that rejection, which `seat`, called `who`, met in `position`.
    pub(crate) fn narrate_rejection(
        &self,
        count: usize,
        position: &dyn AnyState,
        seat: Seat,
        who: &str,
    ) -> Narration {
        self.rejections().narrate(count, position, seat, who).unwrap_or_else(|| {
            let Rejection { action, why } = self.rejection(count);
            Narration::new(format!("{who} cannot play {action}: {why}"))
        })
    }

    pub(super) fn new<G: Game>(playback: Playback<G>) -> Self {
        let log = playback.log;
        let state = match (playback.start, playback.end) {
            (Some(start), Some(end)) => Some(any_state(start, end, log.moves, &log.steps)),
            _ => None,
        };
        Self {
            heading: playback.heading,
            title: playback.title,
            archive_players: playback.archive_players,
            annotations: playback.annotations,
            level: playback.level,
            state,
            schedule: log.schedule,
            rejected: log.rejected,
            steps: log.steps,
            outcome: playback.outcome,
            reason: playback.reason,
            fault: playback.fault,
            rejections: Some(Box::new(log.rejections)),
        }
    }
}

/// The game that `moves` lead from `start` to `end`. The `steps` tell who made each.
fn any_state<G: Game>(start: G, end: G, moves: Vec<G::Move>, steps: &[Step]) -> Box<dyn AnyState> {
    let mut other_seats = Vec::new();
    if G::SEATING == Seating::Free {
        let moved = steps.iter().filter(|step| step.kind == StepKind::Moved);
        for (ply, step) in moved.enumerate() {
            if step.seat != start.to_move() {
                other_seats.push((ply, step.seat));
            }
        }
    }
    Box::new(TypedState::<G> {
        start: Cow::Owned(start),
        game: Cow::Owned(end),
        moves,
        other_seats: OtherSeats(other_seats),
    })
}

impl fmt::Debug for StoredGame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("StoredGame")
            .field("index", &self.index())
            .field("outcome", &self.outcome)
            .field("fault", &self.fault)
            .finish_non_exhaustive()
    }
}
