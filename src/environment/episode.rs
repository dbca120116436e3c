//! One environment: the episode that it plays, and the starts that it draws from.

use serde::{Deserialize, Serialize};

use crate::game::{AnyState, EncodedPlay, Seat, Spaces, Start};
use crate::support::rng::Rng;
use crate::support::text::InputError;

/// What came of one step of one environment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepResult {
    /// For the seat that acted.
    pub reward: f64,
    /// Whether the rules have ended the episode.
    pub is_terminated: bool,
    /// Whether it has reached the limit of steps.
    pub is_truncated: bool,
}

/// Where an environment stands, beyond its game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Course {
    seed: u64,
    /// How many have been begun with this seed.
    episodes: u64,
    pub(super) start: usize,
    /// The seed of the game's own chance.
    pub(super) chance: u64,
    /// How many it has taken in this episode, those that were refused included.
    pub(super) steps: u64,
    pub(super) is_terminated: bool,
    pub(super) is_truncated: bool,
}

impl Course {
    pub(super) const fn is_over(&self) -> bool {
        self.is_terminated || self.is_truncated
    }

    /// The result of the step that has led here.
    #[inline]
    pub(super) const fn result(&self, reward: f64) -> StepResult {
        StepResult { reward, is_terminated: self.is_terminated, is_truncated: self.is_truncated }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEpisode {
    course: Course,
    game: String,
}

/// The starts of some environments, and what they have in common.
pub(super) struct Starts {
    pub(super) positions: Vec<Box<dyn AnyState>>,
    /// Those of every start.
    seats: Vec<Seat>,
    pub(super) has_turns: bool,
    /// Large enough for every start.
    pub(super) spaces: Spaces,
}

impl Starts {
    pub(super) fn new(starts: &[Start<Box<dyn AnyState>>]) -> Result<Self, InputError> {
        let Some(first) = starts.first() else { return Err(InputError::new("there is no start")) };
        let first = &*first.game;
        if starts.iter().any(|start| start.game.as_any().type_id() != first.as_any().type_id()) {
            return Err(InputError::new("the starts are of several games"));
        }
        let seats = first.seats();
        let mut spaces = encoded(first)?.spaces();
        for (number, start) in (1..).zip(starts) {
            let own = encoded(&*start.game)?.spaces();
            let is_alike = own.planes == spaces.planes && own.actions == spaces.actions;
            if !is_alike || start.game.seats() != seats {
                let cause =
                    format!("start {number} has other players or other actions than the first");
                return Err(InputError::new(cause));
            }
            spaces.height = spaces.height.max(own.height);
            spaces.width = spaces.width.max(own.width);
            spaces.highest = spaces.highest.max(own.highest);
        }
        let positions = starts.iter().map(|start| start.game.clone()).collect();
        Ok(Self { positions, seats, has_turns: first.facts().has_turns(), spaces })
    }
}

fn encoded(start: &dyn AnyState) -> Result<Box<dyn EncodedPlay>, InputError> {
    let missing =
        || InputError::new(format!("{} has no action ids and no planes", start.facts().title));
    start.rules().encoded().ok_or_else(missing)
}

pub(super) struct Episode {
    pub(super) play: Box<dyn EncodedPlay>,
    pub(super) course: Course,
}

impl Episode {
    /// The first episode of `seed`.
    pub(super) fn new(starts: &Starts, seed: u64) -> Result<Self, InputError> {
        let play = encoded(&*starts.positions[0])?;
        let mut episode = Self { play, course: Course::default() };
        episode.reset(starts, Some(seed), None);
        Ok(episode)
    }

    /// Begins the next episode, or the first of a new `seed`.
    pub(super) fn reset(&mut self, starts: &Starts, seed: Option<u64>, start: Option<usize>) {
        if let Some(seed) = seed {
            self.course = Course { seed, ..Course::default() };
        }
        let Course { seed, episodes, .. } = self.course;
        let mut rng = Rng::new(0).keyed(seed).keyed(episodes);
        let drawn = rng.below(starts.positions.len());
        let chance = rng.next_u64();
        let start = start.unwrap_or(drawn);
        self.play.restart(&*starts.positions[start], chance);
        self.course = Course {
            seed,
            episodes: episodes + 1,
            start,
            chance,
            is_terminated: self.state().ending().is_some(),
            ..Course::default()
        };
    }

    pub(super) fn state(&self) -> &dyn AnyState {
        self.play.state()
    }

    /// The seat whose action comes next. In a game without turns, the seats act one after another.
    pub(super) fn seat(&self, starts: &Starts) -> Seat {
        if starts.has_turns {
            return self.state().to_move();
        }
        match &starts.seats[..] {
            &[only] => only,
            seats => seats[(self.course.steps % seats.len() as u64) as usize],
        }
    }

    /// Whether its game goes on, and does not allow `action`.
    pub(super) fn refuses(&mut self, starts: &Starts, action: usize) -> bool {
        let seat = self.seat(starts);
        !self.course.is_over() && !self.play.is_legal(seat, action)
    }

    /// Plays `action` in an episode that goes on, and gives the reward.
    pub(super) fn step(&mut self, starts: &Starts, action: usize, max_steps: u64) -> f64 {
        let step = self.play.step(self.seat(starts), action);
        self.course.steps += 1;
        self.course.is_terminated = step.ends_game;
        self.course.is_truncated = self.course.steps >= max_steps;
        step.reward
    }

    pub(super) fn save(&self) -> SavedEpisode {
        SavedEpisode { course: self.course.clone(), game: self.state().snapshot() }
    }

    pub(super) fn restore(starts: &Starts, saved: SavedEpisode) -> Result<Self, InputError> {
        let SavedEpisode { course, game } = saved;
        let other_starts = || InputError::new("the state was saved with other starts");
        let start = &**starts.positions.get(course.start).ok_or_else(other_starts)?;
        let mut play = encoded(start)?;
        play.restart(start, course.chance);
        let own_start = play.state().start_text();
        play.restore(&game)?;
        if play.state().start_text() != own_start {
            return Err(other_starts());
        }
        Ok(Self { play, course })
    }
}
