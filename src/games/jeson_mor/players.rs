//! Computer players: each piece proposes a move by its behaviour, and a strategy picks one.

mod behaviour;
mod danger;
mod draws;
mod evaluation;
mod piece_pool;
mod planner;
mod playout;
mod search;
mod strategy;
#[cfg(test)]
mod tests;
mod threads;

pub use behaviour::Behaviour;
pub(super) use playout::quick_move;
pub use strategy::Strategy;

use self::draws::Draws;
use self::piece_pool::system_clock;
use self::planner::Planner;
use self::threads::PieceThreads;
use super::board::{Kind, Piece};
use super::rules::JesonMor;
use super::square::{Move, Square};
use crate::game::player::{Decision, Note, Player, PlayerCommand, PlayerKind, PlayerOptions, Turn};
use crate::game::{Grid, Seat};
use crate::support::limits::JESON_MOR_NODES;
use crate::support::text::InputError;

const SETTINGS: &[&str] = &["knights", "archers", "strategy", "nodes"];
const DEFAULT_NODES: u32 = 2_000;

pub(super) fn kinds() -> Vec<PlayerKind<JesonMor>> {
    let kind = |name, behaviour, strategy| {
        PlayerKind::built_in(name, move |options| {
            Computer::new(behaviour, strategy).configured(options)
        })
        .with_settings(SETTINGS)
        .also_accepting(|key| key.parse::<Square>().is_ok())
    };
    vec![
        kind("random", Behaviour::Random, Strategy::Random),
        kind("smart", Behaviour::Planning, Strategy::Smart),
        kind("reference-smart", Behaviour::ReferenceGreedy, Strategy::Random),
        PlayerKind::mcts(),
    ]
}

/// A computer player, composed of a [`Behaviour`] for each piece and a [`Strategy`].
///
/// ```
/// use replay::games::jeson_mor::{Behaviour, Computer, JesonMor, Strategy};
/// use replay::prelude::*;
///
/// let mut player = Computer::new(Behaviour::Greedy, Strategy::Smart)
///     .with_archers(Behaviour::Blocking)
///     .with_piece("h1".parse()?, Behaviour::Capturing);
/// let game = JesonMor::standard(&Settings::new())?;
/// player.begin_game(&game, Seat::WHITE);
/// let decision = player.choose(&Turn::new(&game, &game, &[], 7));
/// assert!(matches!(decision, Decision::Play(_)));
/// player.end_game();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Computer {
    behaviours: Behaviours,
    strategy: Strategy,
    planner: Planner,
    threaded: bool,
    /// The threads of the game under way, if it is played on threads.
    threads: Option<PieceThreads>,
    /// Whether the game under way is all chance, without threads.
    is_plain_random: bool,
}

/// How each piece is to propose.
#[derive(Clone, Debug)]
struct Behaviours {
    knights: Behaviour,
    archers: Behaviour,
    /// Of several for one piece, the last counts.
    exceptions: Vec<Exception>,
}

/// The behaviour of the one piece that starts on `home`.
#[derive(Clone, Copy, Debug)]
struct Exception {
    home: Square,
    behaviour: Behaviour,
}

impl Behaviours {
    fn behaviour(&self, piece: Piece) -> Behaviour {
        let exception = self.exceptions.iter().rfind(|exception| exception.home == piece.home);
        let of_kind = if piece.kind == Kind::Knight { self.knights } else { self.archers };
        exception.map_or(of_kind, |exception| exception.behaviour)
    }

    fn all_random(&self) -> bool {
        self.knights == Behaviour::Random
            && self.archers == Behaviour::Random
            && self.exceptions.is_empty()
    }
}

impl Computer {
    /// A player whose pieces all have one `behaviour`.
    pub fn new(behaviour: Behaviour, strategy: Strategy) -> Self {
        let behaviours =
            Behaviours { knights: behaviour, archers: behaviour, exceptions: Vec::new() };
        Self {
            behaviours,
            strategy,
            planner: Planner::new(DEFAULT_NODES),
            threaded: false,
            threads: None,
            is_plain_random: false,
        }
    }

    /// Sets the behaviour of its knights.
    #[must_use]
    pub fn with_knights(mut self, behaviour: Behaviour) -> Self {
        self.behaviours.knights = behaviour;
        self
    }

    /// Sets the behaviour of its archers.
    #[must_use]
    pub fn with_archers(mut self, behaviour: Behaviour) -> Self {
        self.behaviours.archers = behaviour;
        self
    }

    /// Sets the behaviour of the piece that starts the game on `home`, wherever it goes later.
    #[must_use]
    pub fn with_piece(mut self, home: Square, behaviour: Behaviour) -> Self {
        self.behaviours.exceptions.push(Exception { home, behaviour });
        self
    }

    /// Sets how many positions its pieces and its strategy together may search for one move.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u32) -> Self {
        self.planner = Planner::new(nodes);
        self
    }

    /// Gives each piece a thread of its own from [`begin_game`](Player::begin_game) to
    /// [`end_game`](Player::end_game). It plays the same games, and takes the commands `pause`,
    /// `resume` and `terminate`. If a piece's thread does not answer within a second, as when the
    /// process was stopped, the player works out the same proposal itself.
    #[must_use]
    pub fn with_threads(mut self, threaded: bool) -> Self {
        self.threaded = threaded;
        self
    }

    fn configured(mut self, options: &PlayerOptions) -> Result<Self, InputError> {
        let settings = &options.settings;
        let behaviour = |key| settings.choice(key, &Behaviour::NAMES);
        self.behaviours.knights = behaviour("knights")?.unwrap_or(self.behaviours.knights);
        self.behaviours.archers = behaviour("archers")?.unwrap_or(self.behaviours.archers);
        for (key, _) in settings.iter() {
            if let Ok(home) = key.parse()
                && let Some(own) = behaviour(key)?
            {
                self = self.with_piece(home, own);
            }
        }
        self.strategy = settings.choice("strategy", &Strategy::NAMES)?.unwrap_or(self.strategy);
        let nodes = settings.number("nodes", 1..=JESON_MOR_NODES)?;
        let nodes = nodes.map_or(DEFAULT_NODES, |nodes| nodes as u32);
        Ok(self.with_nodes(nodes).with_threads(options.threaded))
    }

    #[inline(never)]
    fn pick_proposal(&mut self, game: &JesonMor, draws: Draws) -> Option<Move> {
        let behaviours = &self.behaviours;
        self.planner.begin_turn();
        let proposals = self.threads.as_mut().map(|threads| threads.ask(game, draws));
        self.strategy.pick(game, draws, &mut self.planner, |piece, planner| {
            let mut propose = || behaviours.behaviour(piece).propose(game, piece, draws, planner);
            match &proposals {
                Some(proposals) => proposals.of(piece, propose),
                None => propose(),
            }
        })
    }
}

impl Player<JesonMor> for Computer {
    fn choose(&mut self, turn: &Turn<JesonMor>) -> Decision<Move> {
        let game = turn.game;
        let draws = Draws::new(turn.seed, turn.moves.len());
        // Nearly every move of `random` is its first piece's first draw. Trying just that here
        // keeps the common case free of calls; the general path makes the same draws.
        if self.is_plain_random
            && let Some(piece) = strategy::draw_piece(game, &mut draws.strategy())
            && let Some(first) = behaviour::random(game, piece, draws.piece(piece))
        {
            return Decision::Play(first);
        }
        self.pick_proposal(game, draws).into()
    }

    fn note(&self, turn: &Turn<JesonMor>) -> Note {
        if self.strategy == Strategy::Smart {
            self.planner.note(turn.game)
        } else {
            Note::default()
        }
    }

    fn begin_game(&mut self, start: &JesonMor, seat: Seat) {
        self.end_game();
        if self.threaded {
            // If the system has no threads to spare, the same game is played without them.
            let nodes = self.planner.nodes();
            self.threads =
                PieceThreads::start(start, seat, &self.behaviours, nodes, system_clock()).ok();
        }
        self.is_plain_random =
            self.strategy == Strategy::Random && self.behaviours.all_random() && !self.threaded;
    }

    fn end_game(&mut self) {
        self.threads = None;
        self.is_plain_random = false;
    }

    fn commands(&self) -> &'static [PlayerCommand] {
        if self.threaded { &threads::COMMANDS } else { &[] }
    }

    fn obey(
        &mut self,
        game: &JesonMor,
        command: &str,
        argument: &str,
    ) -> Result<String, InputError> {
        match &mut self.threads {
            Some(threads) => threads.obey(game, command, argument),
            None => Err(InputError::new("this player's pieces are not running on threads")),
        }
    }

    fn annotate(&self, game: &JesonMor, grid: &mut Grid) {
        if let Some(threads) = &self.threads {
            threads.annotate(game, grid);
        }
    }
}
