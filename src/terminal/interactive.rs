//! A game between people, computers or both, as the console and the full screen play it.

mod computer;
mod computer_seats;
mod save;

use std::sync::Arc;

pub(crate) use self::computer::ComputerPlayer;
use self::computer::PendingAnswer;
pub(crate) use self::save::ActionFiles;
use crate::erased::AnyGame;
use crate::game::player::PlayerCommand;
use crate::game::{
    AnyState, Button, Ending, GameFacts, Grid, LegalMove, LegendEntry, MoveError, Point, Seat,
};
use crate::matches::Incident;
use crate::report::phrases::seat_name;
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
    pending_answer: Option<PendingAnswer>,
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
            None if self.computer_at(acting).is_some() => Stage::Computer(acting),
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
        after.play(self.acting_seat(), text).ok()?;
        Some(after.grid())
    }

    /// Whether the game has an action for `button`.
    pub(super) fn has_button(&self, button: Button) -> bool {
        self.action_for(button).is_some()
    }

    /// Whether pressing `button` would take a piece to another cell.
    pub(super) fn leads_anywhere(&self, button: Button) -> bool {
        let Some(action) = self.action_for(button) else { return false };
        let legal = self.state.describe(self.acting_seat(), &action);
        legal.is_ok_and(|legal| legal.path.first() != legal.path.last())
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
        match self.action_for(button) {
            Some(action) => self.play(&action),
            None => Err(CommandError::other("this game has no such move")),
        }
    }

    /// Goes back to the person's previous turn, and gives how many undos are left.
    pub(super) fn undo(&mut self) -> Result<usize, CommandError> {
        let computers: Vec<Seat> = self.computers().map(|(seat, _)| seat).collect();
        let computer = match computers[..] {
            [only] if self.facts().has_turns() => only,
            _ => return Err(CommandError::other("undo needs one human against one computer")),
        };
        let Some(kept) = self.history.iter().rposition(|played| played.seat != computer) else {
            return Err(CommandError::other("there is nothing to undo yet"));
        };
        if self.undos_left == 0 {
            return Err(CommandError::other(format!("all {UNDOS} undos of this game are used")));
        }
        self.undos_left -= 1;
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

    fn action_for(&self, button: Button) -> Option<String> {
        (self.facts().action_for)(button)
    }

    fn apply(&mut self, seat: Seat, text: &str) -> Result<(), MoveError> {
        let legal = self.state.describe(seat, text)?;
        let own_number = self.state.view().move_number();
        let number = own_number.map_or(self.history.len() + 1, |number| number as usize);
        let narration = self.state.view().narrate_action(seat, text, &self.seat_name(seat));
        let event = narration.filter(|told| told.event.is_some()).map(|told| told.sentence);
        self.state.play(seat, text)?;
        self.history.push(PlayedMove { seat, number, event, label: legal.label, path: legal.path });
        self.redraw();
        Ok(())
    }

    fn redraw(&mut self) {
        let mut grid = self.state.grid();
        for (_, computer) in self.computers() {
            computer.lock().annotate(&*self.state, &mut grid);
        }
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
