//! One environment, and the episode that it plays.

use serde::{Deserialize, Serialize};

use super::starts::{Starts, encoded};
use super::terms::{Driver, Terms};
use crate::game::player::{Decision, Forfeit};
use crate::game::{AnyState, EncodedPlay, Ending, Seat};
use crate::support::rng::Rng;
use crate::support::text::InputError;

/// What came of one step of one environment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepResult {
    /// For the seat that acted. It includes what the opponent's reply has changed.
    pub reward: f64,
    /// Whether the game has ended.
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
    /// Present if there is an opponent.
    pairing: Option<Pairing>,
    /// How many the agent has taken in this episode, those that were refused included.
    pub(super) steps: u64,
    pub(super) is_terminated: bool,
    pub(super) is_truncated: bool,
    missing_move: Option<MissingMove>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pairing {
    agent_seat: u8,
    opponent_seed: u64,
}

/// The side to move has ended the game by giving no legal move.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct MissingMove {
    forfeit: Option<Forfeit>,
}

impl Course {
    pub(super) const fn is_over(&self) -> bool {
        self.is_terminated || self.is_truncated
    }

    /// The agent's seat, if there is an opponent.
    pub(super) fn agent_seat(&self) -> Option<Seat> {
        self.pairing.map(|pairing| Seat::new(pairing.agent_seat))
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

pub(super) struct Episode {
    pub(super) play: Box<dyn EncodedPlay>,
    pub(super) course: Course,
    /// The seat whose action comes next.
    pub(super) seat: Seat,
    /// The ids of that seat's legal moves, in the order in which the play has listed them. Listing
    /// is much of a step's work, so the mask, the check and the move all use this one list.
    pub(super) legal_ids: Vec<usize>,
}

impl Episode {
    /// The first episode of `seed`.
    pub(super) fn new(driver: &mut Driver, seed: u64) -> Result<Self, InputError> {
        let play = encoded(&*driver.terms.starts.positions[0])?;
        let mut episode = Self::unlisted(play, Course::default());
        episode.reset(driver, Some(seed), None);
        Ok(episode)
    }

    fn unlisted(play: Box<dyn EncodedPlay>, course: Course) -> Self {
        Self { play, course, seat: Seat::WHITE, legal_ids: Vec::new() }
    }

    /// Begins the next episode, or the first of a new `seed`.
    pub(super) fn reset(&mut self, driver: &mut Driver, seed: Option<u64>, start: Option<usize>) {
        let Terms { starts, opponent, .. } = driver.terms;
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
            pairing: opponent.as_ref().map(|opponent| Pairing::draw(opponent.agent_seat, rng)),
            is_terminated: self.state().ending().is_some(),
            ..Course::default()
        };
        self.let_opponent_move(driver);
        self.list(starts);
    }

    pub(super) fn state(&self) -> &dyn AnyState {
        self.play.state()
    }

    /// How its game has ended, by the rules or for want of a legal move.
    pub(super) fn game_ending(&self) -> Option<Ending> {
        match self.course.missing_move {
            Some(missing) => Some(self.state().rules().ending_without_move(missing.forfeit)),
            None => self.state().ending(),
        }
    }

    /// Whether it goes on, and does not allow `action`.
    pub(super) fn refuses(&self, action: usize) -> bool {
        !self.course.is_over() && !self.legal_ids.contains(&action)
    }

    /// Plays `action` in an episode that goes on, and gives the reward.
    pub(super) fn step(&mut self, driver: &mut Driver, action: usize) -> f64 {
        let place = self.legal_ids.iter().position(|&id| id == action);
        let reward = if self.course.pairing.is_some() {
            self.step_against_opponent(driver, place)
        } else {
            self.play_listed(place)
        };
        self.course.steps += 1;
        self.course.is_truncated |= self.course.steps >= driver.terms.max_steps;
        self.list(&driver.terms.starts);
        reward
    }

    fn play_listed(&mut self, place: Option<usize>) -> f64 {
        let step = self.play.step(self.seat, place);
        self.course.is_terminated = step.ends_game;
        step.reward
    }

    fn step_against_opponent(&mut self, driver: &mut Driver, place: Option<usize>) -> f64 {
        if place.is_none() {
            return self.end_without_move(Some(Forfeit::IllegalMove));
        }
        let reward = self.play_listed(place);
        reward + self.let_opponent_move(driver)
    }

    /// Plays until it is the agent's turn, and gives the agent's reward.
    fn let_opponent_move(&mut self, driver: &mut Driver) -> f64 {
        let Some(pairing) = self.course.pairing else { return 0.0 };
        let Some(opponent) = &mut driver.opponent else { return 0.0 };
        let mut reward = 0.0;
        while !self.course.is_over() && self.is_opponents_turn() {
            match opponent.reply(&mut *self.play, pairing.opponent_seed, &driver.terms.cancel) {
                Some(Decision::Play(step)) => {
                    reward += step.reward;
                    self.course.is_terminated = step.ends_game;
                }
                Some(Decision::NoMove) => reward += self.end_without_move(None),
                Some(Decision::Forfeit(how)) => reward += self.end_without_move(Some(how)),
                None => self.course.is_truncated = true,
            }
        }
        reward
    }

    fn is_opponents_turn(&self) -> bool {
        self.course.agent_seat().is_some_and(|agent| agent != self.state().to_move())
    }

    /// Gives the agent's reward.
    fn end_without_move(&mut self, forfeit: Option<Forfeit>) -> f64 {
        self.course.missing_move = Some(MissingMove { forfeit });
        self.course.is_terminated = true;
        let outcome = self.state().rules().ending_without_move(forfeit).outcome();
        let score = self.course.agent_seat().and_then(|agent| outcome.score_for(agent));
        score.map_or(0.0, |score| 2.0 * score - 1.0)
    }

    /// Finds the seat to act and its legal moves. A truncated episode keeps its moves, since a
    /// learner still estimates what its last position is worth.
    fn list(&mut self, starts: &Starts) {
        self.seat = self.seat_to_act(starts);
        self.legal_ids.clear();
        if !self.course.is_terminated && !self.is_opponents_turn() {
            self.play.list(self.seat, &mut self.legal_ids);
        }
    }

    /// In a game without turns, the seats act one after another.
    fn seat_to_act(&self, starts: &Starts) -> Seat {
        if starts.has_turns {
            return self.course.agent_seat().unwrap_or_else(|| self.state().to_move());
        }
        match &starts.seats[..] {
            &[only] => only,
            seats => seats[(self.course.steps % seats.len() as u64) as usize],
        }
    }

    pub(super) fn save(&self) -> SavedEpisode {
        SavedEpisode { course: self.course.clone(), game: self.state().snapshot() }
    }

    pub(super) fn restore(terms: &Terms, saved: SavedEpisode) -> Result<Self, InputError> {
        let SavedEpisode { course, game } = saved;
        if course.pairing.is_some() != terms.opponent.is_some() {
            return Err(InputError::new(
                "only one of the state and the environment has an opponent",
            ));
        }
        let other_starts = || InputError::new("the state was saved with other starts");
        let start = &**terms.starts.positions.get(course.start).ok_or_else(other_starts)?;
        let mut play = encoded(start)?;
        play.restart(start, course.chance);
        let own_start = play.state().start_text();
        play.restore(&game)?;
        if play.state().start_text() != own_start {
            return Err(other_starts());
        }
        if course.agent_seat().is_some_and(|agent| !terms.starts.seats.contains(&agent)) {
            return Err(InputError::new("the state gives the agent a seat that the game lacks"));
        }
        let mut episode = Self::unlisted(play, course);
        episode.list(&terms.starts);
        Ok(episode)
    }
}

impl Pairing {
    /// The seat is drawn even if it is given, so that giving it changes nothing else.
    fn draw(agent_seat: Option<Seat>, mut rng: Rng) -> Self {
        let drawn = rng.below(2);
        let agent_seat = agent_seat.map_or(drawn, Seat::index) as u8;
        Self { agent_seat, opponent_seed: rng.next_u64() }
    }
}
