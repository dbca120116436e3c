//! A stored game that can be shown at any step. The terminal and the web page both draw from it.

mod info;

use std::ops::ControlFlow;
use std::rc::Rc;

pub(crate) use self::info::GameInfo;
use super::phrases::seat_name;
use crate::game::player::Note;
use crate::game::{AnyState, Grid, Mark, Narration, Point, Seat};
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
    fn of_start() -> Self {
        Self { narration: Narration::new("Start"), label: "start".into(), ..Self::default() }
    }

    /// Its sentence, and what the player said of the move.
    pub(crate) fn caption(&self) -> String {
        match self.note.as_ref().map(Note::in_words).filter(|note| !note.is_empty()) {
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
    /// As other programs read it, where the game has such a notation.
    pub(crate) position_text: Option<String>,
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
        if next.kind == StepKind::Moved {
            let legal = SeekableGame::played(stored).history().move_at(self.moves);
            self.position.history_mut().push(next.seat, legal);
            self.moves += 1;
        }
        self.rejections += usize::from(next.kind == StepKind::Rejected);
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

    /// Shows `visit` every step in turn, until it breaks. With each come the cells that may differ
    /// from the step before, in reading order, unless any may.
    pub(crate) fn for_each_view(
        &self,
        mut visit: impl FnMut(&StepView, Option<&[Point]>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut current = self.checkpoints[0].clone();
        let mut view = self.view(&current, current.position.grid(), StepAccount::of_start());
        visit(&view, None)?;
        while current.steps < self.info.steps {
            let (account, before) =
                (self.describe(&current), current.position.view().active_cells());
            current.advance(&self.stored);
            let stale =
                before.zip(current.position.view().active_cells()).map(|(before, after)| {
                    let marked =
                        [&view.account, &account].map(|account| &account.narration.blockers[..]);
                    let mut stale = [&before, &after, &account.path, marked[0], marked[1]].concat();
                    stale.retain(|&point| view.grid.cell_mut(point).is_some());
                    stale.sort_unstable();
                    stale
                });
            match &stale {
                Some(stale) => current.position.view().redraw(&mut view.grid, stale),
                None => view.grid = current.position.grid(),
            }
            view = self.view(&current, view.grid, account);
            visit(&view, stale.as_deref())?;
        }
        ControlFlow::Continue(())
    }

    fn view(&self, at: &Checkpoint, mut grid: Grid, account: StepAccount) -> StepView {
        let (position, step) = (&at.position, at.steps);
        for &blocker in &account.narration.blockers {
            grid.cell_mut(blocker).into_iter().for_each(|cell| cell.mark = Some(Mark::Blocker));
        }
        let seat = self.stored.steps[..step].last().map_or(position.to_move(), |last| last.seat);
        StepView { grid, seat, account, position_text: position.view().position_text() }
    }

    /// What happened in `step`, from 1, which needs no picture.
    pub(crate) fn account(&mut self, step: usize) -> StepAccount {
        let Some(before) = step.checked_sub(1) else { return StepAccount::of_start() };
        self.seek(before);
        self.describe(&self.current)
    }

    /// How far it has got at its end, in a game for one.
    pub(crate) fn progress(&self) -> Option<crate::game::Progress> {
        Self::played(&self.stored).progress()
    }

    /// The whole game as it was played.
    fn played(stored: &StoredGame) -> &dyn AnyState {
        stored.state.as_deref().expect("a game without a start is refused")
    }

    /// Tells the step that comes next.
    fn describe(&self, at: &Checkpoint) -> StepAccount {
        let (Checkpoint { position, moves, rejections, .. }, next) =
            (at, self.stored.steps[at.steps]);
        let (played, who) = (Self::played(&self.stored), seat_name(&**position, next.seat));
        let (mut narration, label, path) = match next.kind {
            StepKind::Moved => {
                let legal = played.history().move_at(*moves);
                let description = position.view().describe_move(next.seat, legal);
                (
                    position.view().narrate_move(next.seat, legal, &who),
                    description.label,
                    description.path,
                )
            }
            StepKind::Rejected => {
                let narration =
                    self.stored.narrate_rejection(*rejections, &**position, next.seat, &who);
                (narration, self.stored.rejection(*rejections).action, Vec::new())
            }
            StepKind::Exited => (Narration::new(format!("{who} exits")), "exit".into(), Vec::new()),
        };
        if self.info.names_files {
            narration.sentence += &format!(" (file {})", next.file);
        }
        StepAccount {
            label: narration.label.map_or(label, String::from),
            narration,
            lane: self.info.lane_of(next.file),
            move_number: position.view().move_number(),
            note: self.stored.notes().get(*moves).filter(|_| next.kind == StepKind::Moved).cloned(),
            is_rejected: next.kind == StepKind::Rejected,
            path,
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Notation, Rules};
    use crate::games::jeson_mor::JesonMor;
    use crate::games::pacman::PacMan;
    use crate::games::sokoban::Sokoban;
    use crate::record::{self, Reader};
    use crate::replay::{Order, Replay, Script};
    use crate::support::text::Lines;
    use crate::{Registry, Rng, Settings, Source};

    /// Gives the number of steps that were compared.
    fn compare_views<G: Game>(start: G, scripts: Vec<Script<G>>) -> usize {
        let replay = Replay::new(start, scripts, Order::Seeded(1)).unwrap();
        let record = Source::new("record", record::of_replay(&replay, &[replay.play(0)]));
        let stored = Rc::new(
            Reader::new(Lines::of(&record), &Registry::built_in()).unwrap().next().unwrap(),
        );
        let [walked, mut sought] = [(); 2].map(|()| SeekableGame::new(stored.clone(), 0).unwrap());
        let (mut step, mut shown) = (0, Grid::default());
        let flow = walked.for_each_view(|view, stale| {
            assert_eq!(view.grid, sought.at(step).grid, "step {step}");
            for &Point { row, column } in stale.unwrap_or_default() {
                shown.rows[row][column] = view.grid.rows[row][column].clone();
            }
            assert_eq!(step > 0, shown.rows == view.grid.rows, "step {step}");
            (step, shown) = (step + 1, view.grid.clone());
            ControlFlow::Continue(())
        });
        assert!(flow.is_continue());
        step
    }

    /// A file for each seat, with legal moves and, between them, moves that were legal at the start.
    fn random_scripts<G: Game>(start: &G, rng: &mut Rng) -> Vec<Script<G>> {
        let (mut game, mut first_moves, mut actions) =
            (start.clone(), Vec::new(), [Vec::new(), Vec::new()]);
        start.legal_moves(start.to_move(), &mut first_moves);
        for ply in 0..300 {
            let (seat, mut moves) = (game.to_move(), Vec::new());
            game.legal_moves(seat, &mut moves);
            let Some(&next) = rng.pick(if ply % 5 == 0 { &first_moves } else { &moves }) else {
                break;
            };
            _ = game.play(seat, next.into());
            actions[seat.index()].push(next.into());
        }
        start
            .seats()
            .into_iter()
            .zip(actions)
            .map(|(seat, actions)| Script::new(seat, actions))
            .collect()
    }

    #[test]
    fn redrawing_what_a_step_has_changed_gives_the_picture_of_that_step() {
        let (rng, mut steps) = (&mut Rng::new(0), [0; 3]);
        let pacman = PacMan::standard(&Settings::new()).unwrap();
        let jeson_mor = JesonMor::standard(&Settings::new()).unwrap();
        for quota in [-1, 0, 3] {
            let map = format!("{quota}\n#######\n#Aa..@#\n#..b.B#\n#@a..@#\n#######\n");
            let start = Sokoban::parse(&Source::new("room.map", map)).unwrap();
            let scripts = start.seats().into_iter().map(|seat| {
                let letters = (0..150).map(|_| *rng.pick(&["H", "J", "K", "L", "U"]).unwrap());
                Script::new(seat, letters.map(|it| start.parse_action(it).unwrap()).collect())
            });
            steps[0] += compare_views(start.clone(), scripts.collect());
            steps[1] += compare_views(pacman.clone(), random_scripts(&pacman, rng));
            steps[2] += compare_views(jeson_mor.clone(), random_scripts(&jeson_mor, rng));
        }
        assert!(steps.iter().all(|&steps| steps > 100), "{steps:?}");
    }
}
