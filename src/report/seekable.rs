//! A stored game that can be shown at any step. The terminal and the web page both draw from it.

mod info;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::rc::Rc;

pub(crate) use self::info::GameInfo;
use super::phrases::seat_name;
use crate::game::player::Note;
use crate::game::{AnyState, Grid, Mark, Narration, Point, Progress, Seat};
use crate::record::{StepKind, StoredGame};
use crate::support::text::InputError;

/// The fewest steps between two positions that are kept for going back.
const CHECKPOINT_STEPS_MIN: usize = 64;
/// The most positions that are kept.
const CHECKPOINTS_MAX: usize = 128;

/// One step in words.
#[derive(Clone, Debug, Default)]
pub(crate) struct StepAccount {
    pub(crate) narration: Narration,
    /// As a list of moves has it.
    pub(crate) label: String,
    /// A place among the game's [lanes](GameInfo::lanes).
    pub(crate) lane: usize,
    /// The number of its move, where the game does not count single steps.
    pub(crate) move_number: Option<u32>,
    pub(crate) note: Option<Note>,
    pub(crate) is_rejected: bool,
    /// The cells that it touched.
    pub(crate) path: Vec<Point>,
}

impl StepAccount {
    fn new(narration: Narration, label: impl Into<String>) -> Self {
        Self { narration, label: label.into(), ..Self::default() }
    }

    fn of_start(info: &GameInfo) -> Self {
        if info.shows_only_end {
            return Self::new(Narration::new("The last board"), "end");
        }
        Self::new(Narration::new("Start"), "start")
    }

    /// What the player said of the move, if anything.
    fn note_in_words(&self) -> Option<String> {
        self.note.as_ref().map(Note::in_words).filter(|words| !words.is_empty())
    }

    /// Its sentence, and what the player said of the move.
    pub(crate) fn caption(&self) -> String {
        match self.note_in_words() {
            Some(note) => format!("{}; note: {note}", self.narration.sentence),
            None => self.narration.sentence.clone(),
        }
    }
}

/// The game after one step.
#[derive(Clone, Debug)]
pub(crate) struct StepView {
    pub(crate) grid: Grid,
    /// The seat that acted; at the start, the first to act.
    pub(crate) seat: Seat,
    pub(crate) account: StepAccount,
}

/// The position after some steps, and how many of those steps were moves and rejections.
#[derive(Clone)]
struct Checkpoint {
    position: Box<dyn AnyState>,
    steps: usize,
    moves: usize,
    rejections: usize,
}

impl Checkpoint {
    /// Takes the game's next step.
    fn advance(&mut self, stored: &StoredGame) {
        let next = stored.steps[self.steps];
        match next.kind {
            StepKind::Moved => {
                let legal = SeekableGame::played(stored).history().move_at(self.moves);
                self.position.history_mut().push(next.seat, legal);
                self.moves += 1;
            }
            StepKind::Rejected => self.rejections += 1,
            StepKind::Exited => {}
        }
        self.steps += 1;
    }
}

pub(crate) struct SeekableGame {
    pub(crate) info: GameInfo,
    stored: Rc<StoredGame>,
    /// One for every `stride` steps, as far as the game has been shown.
    checkpoints: Vec<Checkpoint>,
    stride: usize,
    current: Checkpoint,
}

impl SeekableGame {
    /// It is called game `index`, unless its record gives it another.
    ///
    /// # Errors
    /// If its start could not be read.
    pub(crate) fn new(stored: Rc<StoredGame>, index: u64) -> Result<Self, InputError> {
        let index = stored.index().unwrap_or(index);
        let Some(mut start) = stored.state.clone() else {
            let fault = stored.fault.clone().unwrap_or_else(|| InputError::new("it has no start"));
            return Err(fault.of_game(index));
        };
        start.rewind(0);
        let info = GameInfo::new(&stored, &*start, index);
        let current = Checkpoint { position: start, steps: 0, moves: 0, rejections: 0 };
        Ok(Self {
            stride: CHECKPOINT_STEPS_MIN.max(info.steps / CHECKPOINTS_MAX),
            info,
            stored,
            checkpoints: vec![current.clone()],
            current,
        })
    }

    /// The game after `step` steps; 0 is the start. Going forward by one is cheapest.
    pub(crate) fn at(&mut self, step: usize) -> StepView {
        let step = step.min(self.info.steps);
        let account = self.account(step);
        self.seek(step);
        self.view(&self.current, self.current.position.grid(), account)
    }

    /// Shows `visit` every step in turn, until it breaks. With each come its position, and the cells
    /// that may differ from the step before, in reading order, unless any may.
    pub(crate) fn for_each_view(
        &self,
        mut visit: impl FnMut(&StepView, &dyn AnyState, Option<&[Point]>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut current = self.checkpoints[0].clone();
        let mut view =
            self.view(&current, current.position.grid(), StepAccount::of_start(&self.info));
        visit(&view, &*current.position, None)?;
        while current.steps < self.info.steps {
            let account = self.describe(&current);
            let active_before = current.position.view().active_cells();
            current.advance(&self.stored);
            let active_after = current.position.view().active_cells();
            let stale = match (active_before, active_after) {
                (Some(before), Some(after)) => Some(stale_cells(&view, &account, &before, &after)),
                _ => None,
            };
            match &stale {
                Some(stale) => current.position.view().redraw(&mut view.grid, stale),
                None => view.grid = current.position.grid(),
            }
            view = self.view(&current, view.grid, account);
            visit(&view, &*current.position, stale.as_deref())?;
        }
        ControlFlow::Continue(())
    }

    fn view(&self, at: &Checkpoint, mut grid: Grid, account: StepAccount) -> StepView {
        let position = &at.position;
        for &blocker in &account.narration.blockers {
            if let Some(cell) = grid.cell_mut(blocker) {
                cell.mark = Some(Mark::Blocker);
            }
        }
        let last_step = self.stored.steps[..at.steps].last();
        let seat = last_step.map_or(position.to_move(), |step| step.seat);
        StepView { grid, seat, account }
    }

    /// What happened in `step`, from 1, which needs no picture.
    pub(crate) fn account(&mut self, step: usize) -> StepAccount {
        let Some(before) = step.checked_sub(1) else { return StepAccount::of_start(&self.info) };
        self.seek(before);
        self.describe(&self.current)
    }

    /// How far it has got at its end, in a game for one.
    pub(crate) fn progress(&self) -> Option<Progress> {
        Self::played(&self.stored).progress()
    }

    /// The whole game as it was played.
    fn played(stored: &StoredGame) -> &dyn AnyState {
        stored.state.as_deref().expect("a game without a start is refused")
    }

    /// Tells the step that comes next.
    fn describe(&self, at: &Checkpoint) -> StepAccount {
        let next = self.stored.steps[at.steps];
        let who = seat_name(&*at.position, next.seat);
        let mut account = match next.kind {
            StepKind::Moved => self.describe_move(at, next.seat, &who),
            StepKind::Rejected => self.describe_rejection(at, next.seat, &who),
            StepKind::Exited => StepAccount::new(Narration::new(format!("{who} exits")), "exit"),
        };
        if self.info.names_files {
            account.narration.sentence += &format!(" (file {})", next.file);
        }
        if let Some(label) = account.narration.label {
            account.label = label.into();
        }
        account.lane = self.info.lane_of(next.file);
        account.move_number = at.position.view().move_number();
        account
    }

    fn describe_move(&self, at: &Checkpoint, seat: Seat, who: &str) -> StepAccount {
        let legal = Self::played(&self.stored).history().move_at(at.moves);
        let view = at.position.view();
        let description = view.describe_move(seat, legal);
        StepAccount {
            note: self.stored.notes().get(at.moves).cloned(),
            path: description.path,
            ..StepAccount::new(view.narrate_move(seat, legal, who), description.label)
        }
    }

    fn describe_rejection(&self, at: &Checkpoint, seat: Seat, who: &str) -> StepAccount {
        let narration = self.stored.narrate_rejection(at.rejections, &*at.position, seat, who);
        let action = self.stored.rejection(at.rejections).action;
        StepAccount { is_rejected: true, ..StepAccount::new(narration, action) }
    }

    fn seek(&mut self, step: usize) {
        let nearest = &self.checkpoints[(step / self.stride).min(self.checkpoints.len() - 1)];
        if step < self.current.steps || nearest.steps > self.current.steps {
            self.current = nearest.clone();
        }
        let current = &mut self.current;
        while current.steps < step {
            current.advance(&self.stored);
            if current.steps == self.checkpoints.len() * self.stride {
                current.position.history_mut().forget();
                self.checkpoints.push(current.clone());
            }
        }
    }
}

/// The cells in which the `next` step may change what is `shown`, in reading order. The game's active
/// cells were `before` that step, and are `after` it.
fn stale_cells(
    shown: &StepView,
    next: &StepAccount,
    before: &[Point],
    after: &[Point],
) -> Vec<Point> {
    let old_marks = &shown.account.narration.blockers;
    let new_marks = &next.narration.blockers;
    let mut stale = [before, after, &next.path, old_marks, new_marks].concat();
    let rows = &shown.grid.rows;
    stale.retain(|point| rows.get(point.row).is_some_and(|row| point.column < row.len()));
    stale.sort_unstable();
    stale
}
