//! A game between people, computers or both, as the console and the full screen play it.

mod computer;
mod save;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

pub(crate) use self::computer::ComputerPlayer;
pub(crate) use self::save::ActionFiles;
use crate::erased::AnyGame;
use crate::game::player::{Decision, Forfeit, PlayerCommand, PlayerOptions};
use crate::game::{
    AnyState, Button, Ending, GameFacts, Grid, LegalMove, LegendEntry, MoveError, Point, Seat,
};
use crate::matches::{Answer, AnyTurn, Incident, PlayerError, find_kind};
use crate::report::phrases::seat_name;
use crate::support::cancel::CancelToken;
use crate::support::rng::Rng;
use crate::support::text::InputError;

/// How often a person may take a move back in one game.
pub(super) const UNDOS: usize = 3;

/// A seat and who plays it.
pub(crate) struct SeatedPlayer {
    pub(crate) seat: Seat,
    /// Such as `human` or `smart`.
    pub(crate) name: String,
    /// `None` for a person.
    pub(crate) computer: Option<ComputerPlayer>,
}

impl SeatedPlayer {
    pub(super) fn is_person(&self) -> bool {
        self.computer.is_none()
    }
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Person(Seat),
    Computer(Seat),
    Over(Ending),
}

pub(super) struct PlayedMove {
    pub(super) seat: Seat,
    pub(super) label: String,
    pub(super) path: Vec<Point>,
    /// As the game counts its moves.
    pub(super) number: usize,
    /// The move in words, if it stands out.
    pub(super) event: Option<String>,
}

/// Why something that a person asked for was not done. It costs no turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum CommandError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("{0}")]
    Other(String),
}

impl CommandError {
    pub(super) fn other(cause: impl Into<String>) -> Self {
        Self::Other(cause.into())
    }
}

impl From<InputError> for CommandError {
    fn from(error: InputError) -> Self {
        Self::Other(error.to_string())
    }
}

/// One game and its players. While a computer thinks, only the methods that take `&self` and
/// [`wait_for_computer`](Self::wait_for_computer) may be called.
pub(crate) struct InteractiveGame {
    rules: Arc<dyn AnyGame>,
    state: Box<dyn AnyState>,
    grid: Grid,
    history: Vec<PlayedMove>,
    players: Vec<SeatedPlayer>,
    /// In a game without turns, the seat that the controls move.
    controlled_seat: Seat,
    seed: u64,
    undos_left: usize,
    /// An ending that the rules did not bring about.
    ending_by_player: Option<Ending>,
    pending_answer: Option<Receiver<Result<Answer, PlayerError>>>,
    commands: Vec<PlayerCommand>,
    incident: Option<Incident>,
}

impl InteractiveGame {
    /// `players` holds one for each seat of `start`, and `seed` decides the computers' choices.
    pub(crate) fn new(
        rules: Arc<dyn AnyGame>,
        start: Box<dyn AnyState>,
        players: Vec<SeatedPlayer>,
        seed: u64,
    ) -> Self {
        let mut game = Self {
            rules,
            controlled_seat: start.to_move(),
            state: start,
            grid: Grid::default(),
            history: Vec::new(),
            players,
            seed,
            undos_left: UNDOS,
            ending_by_player: None,
            pending_answer: None,
            commands: Vec::new(),
            incident: None,
        };
        game.prepare_computers();
        game
    }

    pub(super) fn facts(&self) -> &'static GameFacts {
        self.rules.facts()
    }

    /// In the order of their seats.
    pub(super) fn players(&self) -> &[SeatedPlayer] {
        &self.players
    }

    pub(super) fn has_person(&self) -> bool {
        self.players.iter().any(SeatedPlayer::is_person)
    }

    pub(super) fn has_computer(&self) -> bool {
        self.computers().next().is_some()
    }

    /// Such as `White`.
    pub(super) fn seat_name(&self, seat: Seat) -> String {
        seat_name(&*self.state, seat)
    }

    /// Whether one person moves the pieces of several seats, in any order.
    pub(super) fn can_change_seat(&self) -> bool {
        !self.facts().has_turns() && self.players.len() > 1
    }

    /// The board, with the marks that players' commands have left.
    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn legend(&self) -> Vec<LegendEntry> {
        self.state.view().legend()
    }

    /// The characters with which a typed move can begin, legal or not.
    pub(super) fn move_initials(&self) -> String {
        self.state.view().move_initials()
    }

    pub(super) fn stage(&self) -> Stage {
        let acting = self.acting_seat();
        match self.ending() {
            Some(ending) => Stage::Over(ending),
            None if self.computers().any(|(seat, _)| seat == acting) => Stage::Computer(acting),
            None => Stage::Person(acting),
        }
    }

    /// The moves so far, without those that were taken back.
    pub(super) fn history(&self) -> &[PlayedMove] {
        &self.history
    }

    /// Those of the seat to act.
    pub(super) fn legal_moves(&self) -> Vec<LegalMove> {
        if self.ending().is_some() {
            return Vec::new();
        }
        self.state.view().describe_legal_moves(self.acting_seat())
    }

    /// The board as it would be after the action that `text` spells.
    pub(super) fn preview(&self, text: &str) -> Option<Grid> {
        let mut after = self.state.clone();
        after.play(self.acting_seat(), text).ok().map(|()| after.grid())
    }

    /// Whether the game has an action for `button`.
    pub(super) fn has_button(&self, button: Button) -> bool {
        (self.rules.facts().action_for)(button).is_some()
    }

    /// Whether pressing `button` would take a piece to another cell.
    pub(super) fn leads_anywhere(&self, button: Button) -> bool {
        let action = (self.rules.facts().action_for)(button);
        let legal = action.and_then(|text| self.state.describe(self.acting_seat(), &text).ok());
        legal.is_some_and(|legal| legal.path.first() != legal.path.last())
    }

    /// The commands that the computer players take.
    pub(super) fn player_commands(&self) -> &[PlayerCommand] {
        &self.commands
    }

    /// The players that can take over from the computer, weakest first.
    pub(super) fn difficulties(&self) -> &'static [&'static str] {
        if self.has_computer() { self.facts().difficulties } else { &[] }
    }

    /// Plays the action that `text` spells, for the person to act.
    pub(super) fn play(&mut self, text: &str) -> Result<(), CommandError> {
        let refusal = match self.stage() {
            Stage::Person(seat) => return Ok(self.apply(seat, text)?),
            Stage::Computer(_) => "it is the computer's turn",
            Stage::Over(_) => "the game is over",
        };
        // Text that is no move at all may be a mistyped command, which gets a hint.
        match self.state.describe(self.acting_seat(), text) {
            Err(unreadable @ MoveError::Unreadable(_)) => Err(unreadable.into()),
            _ => Err(CommandError::other(refusal)),
        }
    }

    /// Plays the action that `button` stands for.
    pub(super) fn press(&mut self, button: Button) -> Result<(), CommandError> {
        let action = (self.rules.facts().action_for)(button);
        self.play(&action.ok_or_else(|| CommandError::other("this game has no such move"))?)
    }

    /// Lets the computer that is to move think for at most `timeout`, and gives whether its turn
    /// is over. After `stop` an outside bot is ended, so its failure is no forfeit.
    pub(super) fn wait_for_computer(
        &mut self,
        timeout: Duration,
        stop: &CancelToken,
    ) -> io::Result<bool> {
        let Stage::Computer(seat) = self.stage() else { return Ok(true) };
        let pending = self.pending_answer.take().map_or_else(|| self.ask(seat, stop), Ok)?;
        let (decision, incident) = match pending.recv_timeout(timeout) {
            Ok(Ok(Answer { decision, incident, .. })) => (decision, incident.map(|boxed| *boxed)),
            Ok(Err(PlayerError::CannotStart(why))) => {
                (Decision::Forfeit(Forfeit::Crash), Some(*why))
            }
            Ok(Err(PlayerError::Cancelled)) => return Ok(true),
            Err(RecvTimeoutError::Timeout) => {
                self.pending_answer = Some(pending);
                return Ok(false);
            }
            Err(RecvTimeoutError::Disconnected) => {
                let name = &self.players[self.place_of(seat)].name;
                return Err(io::Error::other(format!("player `{name}` broke down")));
            }
        };
        let forfeit = match decision {
            Decision::Play(text) if self.apply(seat, &text).is_ok() => return Ok(true),
            _ if stop.is_cancelled() => return Ok(true),
            Decision::Play(_) => Some(Forfeit::IllegalMove),
            Decision::Forfeit(how) => Some(how),
            Decision::NoMove => None,
        };
        self.ending_by_player = Some(self.state.rules().ending_without_move(forfeit));
        self.incident = incident;
        Ok(true)
    }

    /// Goes back to the person's previous turn, and gives how many undos are left.
    pub(super) fn undo(&mut self) -> Result<usize, CommandError> {
        let computers: Vec<Seat> = self.computers().map(|(seat, _)| seat).collect();
        let (&[computer], true) = (computers.as_slice(), self.facts().has_turns()) else {
            return Err(CommandError::other("undo needs one human against one computer"));
        };
        let kept = self.history.iter().rposition(|played| played.seat != computer);
        let kept = kept.ok_or_else(|| CommandError::other("there is nothing to undo yet"))?;
        let used_up = || CommandError::other(format!("all {UNDOS} undos of this game are used"));
        self.undos_left = self.undos_left.checked_sub(1).ok_or_else(used_up)?;
        self.history.truncate(kept);
        self.state.rewind(kept);
        self.ending_by_player = None;
        self.redraw();
        Ok(self.undos_left)
    }

    /// Hands the controls to another seat, in a game without turns.
    pub(super) fn control_seat(&mut self, seat: Seat) {
        self.controlled_seat = seat;
    }

    /// Passes one of the [`player_commands`](Self::player_commands) on, and gives the answer.
    pub(super) fn run_player_command(
        &mut self,
        command: &str,
        argument: &str,
    ) -> Result<String, CommandError> {
        let mut answer = Err(CommandError::other(format!("no player takes `{command}`")));
        for (_, computer) in self.computers() {
            let mut player = computer.lock();
            if answer.is_err() && player.commands().iter().any(|own| own.name == command) {
                answer = player.obey(&*self.state, command, argument).map_err(CommandError::from);
            }
        }
        self.redraw();
        answer
    }

    /// Replaces each computer by one of the [`difficulties`](Self::difficulties).
    pub(super) fn set_difficulty(&mut self, name: &str) -> Result<(), CommandError> {
        let kind = find_kind(self.rules.player_kinds(), name)?;
        let options = PlayerOptions { threaded: true, ..PlayerOptions::default() };
        for player in self.players.iter_mut().filter(|player| !player.is_person()) {
            player.computer = Some(ComputerPlayer::new(kind.build(&options)?));
            player.name = kind.name.into();
        }
        self.prepare_computers();
        Ok(())
    }

    /// What an outside bot did wrong, once.
    pub(super) fn take_incident(&mut self) -> Option<Incident> {
        self.incident.take()
    }

    fn computers(&self) -> impl Iterator<Item = (Seat, &ComputerPlayer)> {
        self.players.iter().filter_map(|player| Some((player.seat, player.computer.as_ref()?)))
    }

    fn place_of(&self, seat: Seat) -> usize {
        self.players.iter().position(|player| player.seat == seat).expect("every seat is taken")
    }

    fn prepare_computers(&mut self) {
        let mut commands = Vec::new();
        for (seat, computer) in self.computers() {
            let mut player = computer.lock();
            player.begin_game(&*self.state, seat);
            for command in player.commands() {
                if !commands.contains(command) {
                    commands.push(*command);
                }
            }
        }
        self.commands = commands;
        self.redraw();
    }

    fn ask(
        &self,
        seat: Seat,
        stop: &CancelToken,
    ) -> io::Result<Receiver<Result<Answer, PlayerError>>> {
        let opponent = self.computers().find(|&(own, _)| own != seat);
        let seed = Rng::new(self.seed).keyed(seat.index() as u64).next_u64();
        let turn = AnyTurn {
            max_plies: self.ply_limit(),
            opponents_time: opponent.and_then(|(_, computer)| computer.lock().time_left()),
            ..AnyTurn::new(&*self.state, seed, stop)
        };
        let computer = self.players[self.place_of(seat)].computer.as_ref();
        computer.expect("it is a computer's turn").ask(&turn)
    }

    fn apply(&mut self, seat: Seat, text: &str) -> Result<(), MoveError> {
        let legal = self.state.describe(seat, text)?;
        let number = self
            .state
            .view()
            .move_number()
            .map_or(self.history.len() + 1, |number| number as usize);
        let narration = self.state.view().narrate_action(seat, text, &self.seat_name(seat));
        let event = narration.filter(|told| told.event.is_some()).map(|told| told.sentence);
        self.state.play(seat, text)?;
        self.history.push(PlayedMove { seat, number, event, label: legal.label, path: legal.path });
        self.redraw();
        Ok(())
    }

    fn redraw(&mut self) {
        let mut grid = self.state.grid();
        self.computers()
            .for_each(|(_, computer)| computer.lock().annotate(&*self.state, &mut grid));
        self.grid = grid;
    }

    /// People play for as long as they like; computers among themselves might never stop.
    fn ply_limit(&self) -> Option<u32> {
        (!self.has_person()).then(|| self.state.history().default_max_plies())
    }

    fn ending(&self) -> Option<Ending> {
        self.state.ending_within(self.ply_limit()).or(self.ending_by_player)
    }

    fn acting_seat(&self) -> Seat {
        if self.facts().has_turns() { self.state.to_move() } else { self.controlled_seat }
    }
}
