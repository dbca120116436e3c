//! PacMan's move, the ghosts' turns, and what happens when they meet.

mod identity;

use std::sync::Arc;

use super::action::NumberedPortal;
use super::ghost::Ghost;
use super::java_random::JavaRandom;
use super::layout::{Layout, MazeTile, Square};
use super::wormholes::{ArrivalPortal, DeparturePortal, Network, Wormhole, WormholeError};
use super::{Action, Direction, Rejection};
use crate::game::{Ending, Outcome, Rules, Seat, Seating};
use crate::support::rng::mix;

pub(super) const LIVES: u8 = 3;
/// In the score of a game under way, a lost life counts as this many uneaten dots.
const DOTS_PER_LIFE: u32 = 30;
/// The number of uneaten dots at which that score is ½.
const DOTS_AT_EVEN_SCORE: f64 = 100.0;

/// One game of PacMan. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct PacMan {
    pub(super) scene: VisibleState,
    seed: i64,
    random: JavaRandom,
}

/// The whole state but for its chance. Whoever is given only this cannot foresee a draw.
#[derive(Clone, Debug)]
pub(super) struct VisibleState {
    pub(super) layout: Arc<Layout>,
    pub(super) network: Arc<Network>,
    pub(super) tiles: Vec<MazeTile>,
    pub(super) ghosts: Vec<Ghost>,
    pub(super) pacman: Square,
    pub(super) lives: u8,
    pub(super) food_left: u32,
    pub(super) ghosts_every: u64,
    /// Timed actions since the ghosts' last turn.
    pub(super) clock: u64,
}

impl VisibleState {
    #[inline]
    pub(super) fn tile(&self, square: Square) -> MazeTile {
        self.tiles[square as usize]
    }

    /// The squares beside `square` that are no walls.
    #[inline]
    pub(super) fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.layout.exits(square).map(move |direction| self.layout.step(square, direction))
    }

    /// Where the wormholes from `square` lead, in the order of their numbers.
    pub(super) fn arrivals_from(&self, square: Square) -> impl ExactSizeIterator<Item = Square> {
        let arrivals = self.network.destinations(self.layout.point(square));
        arrivals.map(|point| self.layout.square(point))
    }

    fn eat(&mut self) {
        let tile = self.tile(self.pacman);
        if tile.is_food() {
            self.tiles[self.pacman as usize] = MazeTile::Empty;
            self.food_left -= 1;
        }
        if tile == MazeTile::Pellet {
            for ghost in &mut self.ghosts {
                ghost.frighten();
            }
        }
    }

    #[inline]
    fn check_collisions(&mut self) {
        for ghost in self.ghosts.iter_mut().filter(|ghost| ghost.square == self.pacman) {
            if ghost.is_vulnerable() {
                ghost.send_home();
            } else {
                self.lives = self.lives.saturating_sub(1);
            }
        }
    }
}

impl PacMan {
    pub(super) fn new(scene: VisibleState, seed: i64) -> Self {
        let mut game = Self { scene, seed, random: JavaRandom::new(seed) };
        game.start_from(seed);
        game
    }

    /// Restarts the generator and draws the ghosts' first directions.
    pub(super) fn start_from(&mut self, seed: i64) {
        self.seed = seed;
        self.random = JavaRandom::new(seed);
        for ghost in &mut self.scene.ghosts {
            ghost.heading = Direction::ALL[self.random.below(4) as usize];
        }
    }

    pub(super) fn seed(&self) -> i64 {
        self.seed
    }

    /// The lives that PacMan has left, of three.
    pub fn lives(&self) -> u32 {
        self.scene.lives.into()
    }

    /// The dots and pellets that are still to be eaten.
    pub fn food_left(&self) -> u32 {
        self.scene.food_left
    }

    /// The maze's portals and wormholes, as they are wired now.
    pub fn network(&self) -> &Network {
        &self.scene.network
    }

    /// Adds a wormhole to the maze, as [`Network::add_wormhole`] does.
    ///
    /// # Errors
    /// If an end is a portal of another maze. Nothing changes then.
    pub fn add_wormhole(
        &mut self,
        departure: DeparturePortal,
        arrival: ArrivalPortal,
    ) -> Result<Wormhole, WormholeError> {
        Arc::make_mut(&mut self.scene.network).add_wormhole(departure, arrival)
    }

    fn rewire(&mut self, wormhole: u16, departure: u16, arrival: u16) -> Result<(), Rejection> {
        let network = self.network();
        let wormhole = NumberedPortal::Wormhole.pick(network.wormholes(), wormhole.into())?;
        let departure =
            NumberedPortal::Departure.pick(network.departure_portals(), departure.into())?;
        let arrival = NumberedPortal::Arrival.pick(network.arrival_portals(), arrival.into())?;
        let network = Arc::make_mut(&mut self.scene.network);
        let own = "all three were picked from this network";
        wormhole.set_departure(network, departure).expect(own);
        wormhole.set_arrival(network, arrival).expect(own);
        Ok(())
    }

    #[inline]
    fn move_pacman(&mut self, direction: Direction) {
        let scene = &mut self.scene;
        if !scene.layout.exits(scene.pacman).has(direction) {
            return;
        }
        scene.pacman = scene.layout.step(scene.pacman, direction);
        scene.eat();
        scene.check_collisions();
        if scene.tile(scene.pacman) == MazeTile::Departure
            && let Some(arrival) = self.draw_arrival()
        {
            self.scene.pacman = arrival;
            self.scene.check_collisions();
        }
    }

    fn draw_arrival(&mut self) -> Option<Square> {
        let mut arrivals = self.scene.arrivals_from(self.scene.pacman);
        match arrivals.len() {
            0 => None,
            count => arrivals.nth(self.random.below(count as u32) as usize),
        }
    }

    #[inline]
    fn pass_time(&mut self) {
        if self.ending().is_some() {
            return;
        }
        let scene = &mut self.scene;
        scene.clock += 1;
        if scene.clock == scene.ghosts_every {
            scene.clock = 0;
            for ghost in &mut scene.ghosts {
                ghost.take_turn(&scene.layout, &mut self.random);
            }
            scene.check_collisions();
        }
    }
}

impl Rules for PacMan {
    type Move = Action;
    type Action = Action;
    type Rejection = Rejection;

    const SEATING: Seating = Seating::Free;

    #[inline]
    fn to_move(&self) -> Seat {
        Seat::new(0)
    }

    #[inline]
    fn legal_moves(&self, _seat: Seat, moves: &mut Vec<Action>) {
        if self.ending().is_none() {
            moves.extend(Action::TIMED);
        }
    }

    #[inline]
    fn play(&mut self, _seat: Seat, action: Action) -> Result<Action, Rejection> {
        match action {
            Action::Go(direction) => {
                self.move_pacman(direction);
                self.pass_time();
            }
            Action::Wait => self.pass_time(),
            Action::Rewire { wormhole, departure, arrival } => {
                self.rewire(wormhole, departure, arrival)?;
            }
        }
        Ok(action)
    }

    #[inline]
    fn ending(&self) -> Option<Ending> {
        if self.scene.lives == 0 {
            Some(Ending::new(Outcome::Lost, "no-lives"))
        } else if self.scene.food_left == 0 {
            Some(Ending::new(Outcome::Won, "no-food"))
        } else {
            None
        }
    }

    fn score(&self, seat: Seat) -> f64 {
        let lives_lost = u32::from(LIVES.saturating_sub(self.scene.lives));
        let dots = f64::from(self.scene.food_left + DOTS_PER_LIFE * lives_lost);
        // It stays below ¾, so that a nearly empty maze is worth clearly less than a win.
        let estimate = 0.25 + 0.5 * DOTS_AT_EVEN_SCORE / (DOTS_AT_EVEN_SCORE + dots);
        self.ending().and_then(|ending| ending.outcome().score_for(seat)).unwrap_or(estimate)
    }

    fn redraw_chance(&mut self, seed: u64) {
        // Java's generator gives nearly the same first draw for seeds that lie close together.
        self.random = JavaRandom::new(mix(seed).cast_signed());
    }

    fn identity(&self, word: impl FnMut(u64)) {
        self.write_identity(word);
    }
}
