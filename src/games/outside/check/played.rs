//! A random game with all of the referee's answers, which another process must give again.

use crate::game::{BySeat, StateHash};
use crate::games::outside::position::Reply;
use crate::games::outside::referee::{Beginning, SeatMove, Session};
use crate::games::outside::rules_table::random_step;
use crate::support::rng::Rng;
use crate::support::text::InputError;

#[derive(Clone)]
pub(super) struct PlayedGame<'a> {
    pub(super) beginning: Beginning<'a>,
    /// That of the answer to `start`.
    first: StateHash,
    steps: Vec<PlayedStep>,
    pub(super) is_over: bool,
    pub(super) stops_at_free_text: bool,
}

#[derive(Clone)]
struct PlayedStep {
    moves: BySeat<SeatMove>,
    answer: StateHash,
}

impl<'a> PlayedGame<'a> {
    pub(super) fn at_random(
        session: &mut Session,
        beginning: Beginning<'a>,
        max_plies: usize,
        mut rng: Rng,
    ) -> Result<Self, InputError> {
        let mut position = session.start(beginning)?;
        let first = position.hash();
        let mut steps = Vec::new();
        let mut plies = 0;
        while plies < max_plies
            && let Some((moves, next)) = random_step(session, &position, &mut rng)?
        {
            plies += moves.len();
            steps.push(PlayedStep { moves, answer: next.hash() });
            position = next;
        }
        session.check_silent()?;
        let is_over = position.ranks.is_some();
        Ok(Self {
            beginning,
            first,
            steps,
            is_over,
            stops_at_free_text: !position.lists_all_moves(),
        })
    }

    pub(super) fn plies(&self) -> usize {
        self.steps.iter().map(|step| step.moves.len()).sum()
    }

    /// The game broken off in its middle, since `start` may come at any time.
    pub(super) fn first_half(&self) -> Self {
        Self { steps: self.steps[..self.steps.len() / 2].to_vec(), ..self.clone() }
    }

    pub(super) fn under_another_seed(&self) -> Self {
        let beginning = Beginning { seed: self.beginning.seed ^ 1, ..self.beginning };
        Self { beginning, ..self.clone() }
    }

    /// Sends `session` the same requests. At another answer, the `complaint` follows "the referee".
    pub(super) fn repeat(&self, session: &mut Session, complaint: &str) -> Result<(), InputError> {
        let mut position = session.start(self.beginning)?;
        if position.hash() != self.first {
            return Err(session.refuse(complaint));
        }
        for PlayedStep { moves, answer } in &self.steps {
            position = match session.step(&position, moves, &[])? {
                Reply::Position(next) if next.hash() == *answer => *next,
                _ => return Err(session.refuse(complaint)),
            };
        }
        Ok(())
    }
}
