//! The games behind [`Environments`](crate::environment::Environments), in their own type.

use std::borrow::Cow;

use rayon::ThreadPool;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::typed_state::{TypedState, downcast};
use super::{AnyState, snapshot};
use crate::game::{Encoding, Game, Seat, Seating, Spaces, Start};
use crate::rng::Rng;
use crate::text::InputError;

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

/// All methods that take slices have one item, or one run of items, for each environment.
pub(crate) trait AnyEnvironments: Send + Sync {
    fn spaces(&self) -> Spaces;

    /// Begins the next episode, or the first of a new `seed`.
    fn reset(&mut self, place: usize, seed: Option<u64>, start: Option<usize>);

    /// The first environment whose game goes on, has turns, and does not allow its action.
    fn find_illegal(&mut self, actions: &[i64]) -> Option<usize>;

    fn step(
        &mut self,
        actions: &[i64],
        max_steps: u64,
        restarts: bool,
        results: &mut [StepResult],
        pool: Option<&ThreadPool>,
    );

    fn observe(&self, seat: Option<Seat>, observations: &mut [u8], pool: Option<&ThreadPool>);

    fn mask(&mut self, masks: &mut [i8], pool: Option<&ThreadPool>);

    fn episode(&self, place: usize) -> EpisodeView<'_>;

    /// The id and the text of each legal move.
    fn legal_actions(&self, place: usize) -> Vec<(usize, String)>;

    fn save(&self) -> Vec<SavedEpisode>;

    fn restore(&mut self, saved: Vec<SavedEpisode>) -> Result<(), InputError>;
}

pub(crate) struct EpisodeView<'a> {
    pub(crate) state: &'a dyn AnyState,
    pub(crate) seat: Seat,
    pub(crate) course: &'a Course,
}

/// Where an environment stands, beyond its game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Course {
    seed: u64,
    /// Those that were begun with this seed.
    episodes: u64,
    pub(crate) start: usize,
    /// The seed of the game's own chance.
    pub(crate) chance: u64,
    /// Those that were refused included.
    pub(crate) steps: u64,
    pub(crate) is_terminated: bool,
    pub(crate) is_truncated: bool,
}

impl Course {
    pub(crate) const fn is_over(&self) -> bool {
        self.is_terminated || self.is_truncated
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEpisode {
    course: Course,
    game: String,
}

struct Episode<G: Game> {
    state: TypedState<'static, G>,
    course: Course,
    /// The legal moves, in a buffer that is used again.
    moves: Vec<G::Move>,
}

struct TypedEnvironments<G: Game> {
    starts: Starts<G>,
    episodes: Vec<Episode<G>>,
}

struct Starts<G> {
    positions: Vec<G>,
    /// Those of every start.
    seats: Vec<Seat>,
    spaces: Spaces,
}

/// A constant, so that its methods are called directly.
fn encoding<G: Game>() -> &'static dyn Encoding<G> {
    G::ENCODING.expect("a game without one is refused")
}

pub(super) fn of<G: Game>(
    starts: &[Start<Box<dyn AnyState>>],
    count: usize,
) -> Result<Box<dyn AnyEnvironments>, InputError> {
    let encoding = G::ENCODING
        .ok_or_else(|| InputError::new(format!("{} has no action ids and no planes", G::TITLE)))?;
    let positions =
        Vec::from_iter(starts.iter().map(|start| downcast::<G>(start.game.as_any()).clone()));
    let (seats, mut spaces) = (positions[0].seats(), encoding.spaces(&positions[0]));
    for (number, position) in (1..).zip(&positions) {
        let own = encoding.spaces(position);
        if (own.planes, own.actions) != (spaces.planes, spaces.actions) || position.seats() != seats
        {
            return Err(InputError::new(format!(
                "start {number} has other players or other actions than the first"
            )));
        }
        (spaces.height, spaces.width) =
            (spaces.height.max(own.height), spaces.width.max(own.width));
        spaces.highest = spaces.highest.max(own.highest);
    }
    let episode = |_| Episode {
        state: TypedState::new(Cow::Owned(positions[0].clone())),
        course: Course::default(),
        moves: Vec::new(),
    };
    let episodes = (0..count).map(episode).collect();
    Ok(Box::new(TypedEnvironments { starts: Starts { positions, seats, spaces }, episodes }))
}

impl<G: Game> Episode<G> {
    fn begin(&mut self, starts: &Starts<G>, start: Option<usize>) {
        let Course { seed, episodes, .. } = self.course;
        let mut rng = Rng::new(0).keyed(seed).keyed(episodes);
        let (drawn, chance) = (rng.below(starts.positions.len()), rng.next_u64());
        let start = start.unwrap_or(drawn);
        self.state.start.to_mut().clone_from(&starts.positions[start]);
        self.state.reseed(chance);
        let is_terminated = self.state.game.ending().is_some();
        self.course = Course {
            seed,
            episodes: episodes + 1,
            start,
            chance,
            is_terminated,
            ..Course::default()
        };
    }

    /// Without turns, the seats take them all the same.
    fn seat(&self, starts: &Starts<G>) -> Seat {
        match (G::SEATING, &starts.seats[..]) {
            (Seating::Free, seats @ [_, _, ..]) => {
                seats[(self.course.steps % seats.len() as u64) as usize]
            }
            _ => self.state.game.to_move(),
        }
    }

    /// The legal moves with their ids.
    fn list(&mut self, seat: Seat) -> impl Iterator<Item = (usize, G::Move)> {
        let game = &*self.state.game;
        self.moves.clear();
        if !self.course.is_over() {
            game.legal_moves(seat, &mut self.moves);
        }
        self.moves.iter().map(|&legal| (encoding::<G>().action_id(game, legal), legal))
    }

    fn find(&mut self, seat: Seat, action: i64) -> Option<G::Move> {
        self.list(seat).find(|&(id, _)| id as i64 == action).map(|(_, legal)| legal)
    }

    fn step(&mut self, starts: &Starts<G>, action: i64, max_steps: u64) -> f64 {
        let (seat, encoding) = (self.seat(starts), encoding::<G>());
        let before = encoding.worth(&self.state.game, seat);
        if let Some(legal) = self.find(seat, action) {
            self.state.advance(seat, legal);
        }
        self.course.steps += 1;
        self.course.is_terminated = self.state.game.ending().is_some();
        self.course.is_truncated = self.course.steps >= max_steps;
        encoding.worth(&self.state.game, seat) - before - encoding.step_cost()
    }
}

/// Runs `work` on some of the `episodes` at a time, with the place of the first and their runs of `items`.
fn in_parts<E: Send, T: Send>(
    episodes: &mut [E],
    items: &mut [T],
    pool: Option<&ThreadPool>,
    work: impl Fn(usize, &mut [E], &mut [T]) + Sync,
) {
    let Some(pool) = pool else { return work(0, episodes, items) };
    let (part, run) =
        (episodes.len().div_ceil(pool.current_num_threads()), items.len() / episodes.len());
    let parts = episodes.par_chunks_mut(part).zip(items.par_chunks_mut(part * run)).enumerate();
    pool.install(|| {
        parts.for_each(|(number, (episodes, items))| work(number * part, episodes, items))
    });
}

impl<G: Game> AnyEnvironments for TypedEnvironments<G> {
    fn spaces(&self) -> Spaces {
        self.starts.spaces
    }

    fn reset(&mut self, place: usize, seed: Option<u64>, start: Option<usize>) {
        let episode = &mut self.episodes[place];
        if let Some(seed) = seed {
            episode.course = Course { seed, ..Course::default() };
        }
        episode.begin(&self.starts, start);
    }

    fn find_illegal(&mut self, actions: &[i64]) -> Option<usize> {
        if G::SEATING == Seating::Free {
            return None;
        }
        let starts = &self.starts;
        let is_illegal = |(episode, &action): (&mut Episode<G>, _)| {
            !episode.course.is_over() && episode.find(episode.seat(starts), action).is_none()
        };
        self.episodes.iter_mut().zip(actions).position(is_illegal)
    }

    fn step(
        &mut self,
        actions: &[i64],
        max_steps: u64,
        restarts: bool,
        results: &mut [StepResult],
        pool: Option<&ThreadPool>,
    ) {
        let starts = &self.starts;
        in_parts(&mut self.episodes, results, pool, |first, episodes, results| {
            for ((episode, result), &action) in
                episodes.iter_mut().zip(results).zip(&actions[first..])
            {
                let was_over = episode.course.is_over();
                if was_over && restarts {
                    episode.begin(starts, None);
                }
                let reward = if was_over { 0.0 } else { episode.step(starts, action, max_steps) };
                let Course { is_terminated, is_truncated, .. } = episode.course;
                *result = StepResult { reward, is_terminated, is_truncated };
            }
        });
    }

    fn observe(&self, seat: Option<Seat>, observations: &mut [u8], pool: Option<&ThreadPool>) {
        let (starts, spaces) = (&self.starts, &self.starts.spaces);
        in_parts(
            &mut Vec::from_iter(&self.episodes),
            observations,
            pool,
            |_, episodes, observations| {
                for (episode, observation) in
                    episodes.iter().zip(observations.chunks_exact_mut(spaces.bytes()))
                {
                    encoding::<G>().observe(
                        &episode.state.game,
                        seat.unwrap_or(episode.seat(starts)),
                        spaces,
                        observation,
                    );
                }
            },
        );
    }

    fn mask(&mut self, masks: &mut [i8], pool: Option<&ThreadPool>) {
        let starts = &self.starts;
        in_parts(&mut self.episodes, masks, pool, |_, episodes, masks| {
            for (episode, mask) in
                episodes.iter_mut().zip(masks.chunks_exact_mut(starts.spaces.actions))
            {
                episode.list(episode.seat(starts)).for_each(|(id, _)| mask[id] = 1);
            }
        });
    }

    fn episode(&self, place: usize) -> EpisodeView<'_> {
        let episode = &self.episodes[place];
        EpisodeView {
            state: &episode.state,
            seat: episode.seat(&self.starts),
            course: &episode.course,
        }
    }

    fn legal_actions(&self, place: usize) -> Vec<(usize, String)> {
        let episode = &self.episodes[place];
        let moves = if episode.course.is_over() {
            Vec::new()
        } else {
            episode.state.listed(episode.seat(&self.starts))
        };
        moves
            .into_iter()
            .map(|legal| {
                (encoding::<G>().action_id(&episode.state.game, legal), G::action_text(legal))
            })
            .collect()
    }

    fn save(&self) -> Vec<SavedEpisode> {
        self.episodes
            .iter()
            .map(|episode| SavedEpisode {
                course: episode.course.clone(),
                game: episode.state.snapshot(),
            })
            .collect()
    }

    fn restore(&mut self, saved: Vec<SavedEpisode>) -> Result<(), InputError> {
        let episode = |SavedEpisode { course, game }| {
            let state = snapshot::read::<G>(&game)?;
            let mut own = self.starts.positions.get(course.start).cloned();
            own.iter_mut().for_each(|start| start.reseed(course.chance));
            if own.is_none_or(|own| own.start_text() != state.start.start_text()) {
                return Err(InputError::new("the state was saved with other starts"));
            }
            Ok(Episode { state, course, moves: Vec::new() })
        };
        self.episodes = saved.into_iter().map(episode).collect::<Result<_, _>>()?;
        Ok(())
    }
}
