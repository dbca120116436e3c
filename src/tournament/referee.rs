//! Plays one game: the opening, the ply limit, forfeits and adjudication.

mod adjudication;

pub(crate) use adjudication::Adjudication;
use adjudication::Streaks;

use super::bot::{Answer, BotError, Incident};
use super::entrant::Contestant;
use crate::game::{Ending, Game, Outcome, Seat, Seating};
use crate::player::{Decision, Forfeit, Player, Turn};
use crate::rng::Rng;

/// How often a random opening that ends the game is drawn again.
const OPENING_DRAWS: u64 = 32;

/// The terms on which the games of one setup are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    /// The opening's plies count towards it.
    pub(crate) max_plies: u32,
    /// How many random moves come before the players' own.
    pub(crate) opening_plies: u32,
    pub(crate) adjudication: Adjudication,
}

/// Everything that one game depends on, but for its players.
pub(crate) struct Fixture<'a, G> {
    /// With its own chance seeded and its own ply limit set.
    pub(crate) start: &'a G,
    pub(crate) terms: Terms,
    /// The same for both games of a pair.
    pub(crate) opening_seed: u64,
    /// White's and Black's.
    pub(crate) player_seeds: [u64; 2],
}

/// A game that has been played.
pub(crate) struct Finished<'a, G: Game> {
    pub(crate) end: &'a G,
    /// From the start, the opening included.
    pub(crate) moves: &'a [G::Move],
    pub(crate) ending: Ending,
    /// What an outside bot did to forfeit. It is for the user's eyes, never for a result file.
    pub(crate) incident: Option<Incident>,
}

/// One worker's table. Its buffers serve game after game.
pub(crate) struct Referee<G: Game> {
    game: G,
    moves: Vec<G::Move>,
    legal: Vec<G::Move>,
}

impl<G: Game> Referee<G> {
    /// A referee whose board is first a copy of any `start`.
    pub(crate) fn new(start: &G) -> Self {
        Self { game: start.clone(), moves: Vec::new(), legal: Vec::new() }
    }

    /// Plays `fixture` to its end. In a game for one there is no `black`.
    ///
    /// # Errors
    /// If an outside bot cannot start, or was stopped by a signal. The game is then void.
    pub(crate) fn play(
        &mut self,
        fixture: &Fixture<G>,
        white: &mut Contestant<G>,
        black: Option<&mut Contestant<G>>,
    ) -> Result<Finished<'_, G>, BotError> {
        self.open(fixture);
        let (ending, incident) = match (white, black) {
            (Contestant::BuiltIn(alone), None) => {
                (self.play_built_in(fixture, [&mut **alone]), None)
            }
            (Contestant::BuiltIn(white), Some(Contestant::BuiltIn(black))) => {
                (self.play_built_in(fixture, [&mut **white, &mut **black]), None)
            }
            (alone, None) => self.play_with_bots(fixture, &mut [alone])?,
            (white, Some(black)) => self.play_with_bots(fixture, &mut [white, black])?,
        };
        Ok(Finished { end: &self.game, moves: &self.moves, ending, incident })
    }

    /// Sets up the start and plays the random opening.
    fn open(&mut self, fixture: &Fixture<G>) {
        let plies = fixture.terms.opening_plies.min(fixture.terms.max_plies) as usize;
        for draw in 0..OPENING_DRAWS {
            self.game.clone_from(fixture.start);
            self.moves.clear();
            let mut rng = Rng::new(fixture.opening_seed).keyed(draw);
            while self.moves.len() < plies && self.game.ending().is_none() {
                let seat = self.game.to_move();
                self.legal.clear();
                self.game.legal_moves(seat, &mut self.legal);
                let Some(&chosen) = rng.pick(&self.legal) else { break };
                self.game.play_unchecked(seat, chosen);
                self.moves.push(chosen);
            }
            if self.moves.is_empty() || self.game.ending().is_none() {
                return;
            }
        }
    }

    /// The one loop of every game. `choose` gives the move of the side at a place, 0 or 1, or
    /// else the ending that its answer brings about.
    #[inline]
    fn play_out(
        &mut self,
        fixture: &Fixture<G>,
        mut choose: impl FnMut(usize, &Turn<G>) -> Result<G::Move, Ending>,
    ) -> Ending {
        let Self { game, moves, .. } = self;
        let max_plies = fixture.terms.max_plies as usize;
        loop {
            if let Some(ending) = game.ending() {
                return ending;
            }
            if moves.len() >= max_plies {
                return Ending::ply_limit(G::AT_PLY_LIMIT);
            }
            let seat = game.to_move();
            let place = usize::from(G::SEATING == Seating::Turns && seat != Seat::WHITE);
            let turn = Turn::new(game, fixture.start, moves, fixture.player_seeds[place]);
            match choose(place, &turn) {
                Ok(chosen) => {
                    game.play_unchecked(seat, chosen);
                    moves.push(chosen);
                }
                Err(ending) => return ending,
            }
        }
    }

    fn play_built_in<const SIDES: usize>(
        &mut self,
        fixture: &Fixture<G>,
        mut players: [&mut dyn Player<G>; SIDES],
    ) -> Ending {
        for (place, player) in players.iter_mut().enumerate() {
            player.begin_game(fixture.start, seat_at(place, fixture.start));
        }
        let ending =
            self.play_out(fixture, |place, turn| accept(players[place].choose(turn), turn.game));
        players.iter_mut().for_each(|player| player.end_game());
        ending
    }

    fn play_with_bots(
        &mut self,
        fixture: &Fixture<G>,
        sides: &mut [&mut Contestant<G>],
    ) -> Result<(Ending, Option<Incident>), BotError> {
        for (place, side) in sides.iter_mut().enumerate() {
            match side {
                Contestant::BuiltIn(player) => {
                    player.begin_game(fixture.start, seat_at(place, fixture.start));
                }
                Contestant::Outside(bot) => bot.begin_game(fixture.start),
            }
        }
        let (mut streaks, mut incident) = (Streaks::new(fixture.terms.adjudication), Ok(None));
        let ending = self.play_out(fixture, |place, turn| {
            if let Some(ending) = streaks.verdict().filter(|_| G::SEATING == Seating::Turns) {
                return Err(ending);
            }
            let other_clock = match sides.get(place ^ 1) {
                Some(Contestant::Outside(other)) => other.clock(),
                _ => None,
            };
            let answer = match &mut *sides[place] {
                Contestant::BuiltIn(player) => Ok(Answer::unscored(player.choose(turn))),
                Contestant::Outside(bot) => bot.choose(turn, other_clock),
            };
            match answer {
                Ok(answer) => {
                    streaks.note(place, answer.score, turn.moves.len());
                    incident = Ok(answer.incident);
                    accept(answer.decision, turn.game)
                }
                Err(error) => {
                    incident = Err(error);
                    Err(Ending::UNFINISHED)
                }
            }
        });
        for side in sides {
            if let Contestant::BuiltIn(player) = side {
                player.end_game();
            }
        }
        Ok((ending, incident?))
    }
}

fn seat_at<G: Game>(place: usize, start: &G) -> Seat {
    match G::SEATING {
        Seating::Turns => [Seat::WHITE, Seat::BLACK][place],
        Seating::Free => start.to_move(),
    }
}

#[inline]
fn accept<G: Game>(decision: Decision<G::Move>, game: &G) -> Result<G::Move, Ending> {
    match decision {
        Decision::Play(chosen) => Ok(chosen),
        Decision::NoMove => Err(game.ending_without_move()),
        Decision::Forfeit(forfeit) => Err(forfeited(game, forfeit)),
    }
}

/// How `game` ends when the player to move forfeits it.
#[cold]
pub(crate) fn forfeited<G: Game>(game: &G, forfeit: Forfeit) -> Ending {
    let outcome = match G::SEATING {
        Seating::Turns => Outcome::win_for(game.to_move().opponent()),
        Seating::Free => Outcome::Lost,
    };
    Ending::new(outcome, forfeit.reason())
}
