//! The game behind the two files: what each move of the client's is answered with.

use serde::Serialize;
use serde_json::Value;

use super::config::Difficulty;
use crate::game::player::{Decision, Player, PlayerOptions, Turn, find_kind};
use crate::game::{Game, Outcome, Rules, Seat};
use crate::games::ysyl::{Move, Ysyl};
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// What goes into the output file, but for its id.
#[derive(Debug, Serialize)]
pub(super) struct Reply {
    outcome: u8,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    played: Option<Value>,
}

/// The numbers that the protocol gives to `outcome`.
#[derive(Clone, Copy)]
enum OutcomeCode {
    InvalidMove = 0,
    GoesOn = 1,
    WhiteWins = 2,
    BlackWins = 3,
    Draw = 4,
}

impl Reply {
    pub(super) const INVALID: Self = Self { outcome: OutcomeCode::InvalidMove as u8, played: None };

    fn new(game: &Ysyl, played: Option<Value>) -> Self {
        let outcome = match game.ending().map(|ending| ending.outcome()) {
            None => OutcomeCode::GoesOn,
            Some(Outcome::White) => OutcomeCode::WhiteWins,
            Some(Outcome::Black) => OutcomeCode::BlackWins,
            Some(_) => OutcomeCode::Draw,
        };
        Self { outcome: outcome as u8, played }
    }
}

pub(super) struct AiGame {
    game: Ysyl,
    moves: Vec<Move>,
    seat: Seat,
    seed: u64,
    /// One for each [`Difficulty`].
    players: [Box<dyn Player<Ysyl>>; 3],
}

impl AiGame {
    /// `allowed_moves` is the players' `moves` setting.
    pub(super) fn new(seat: Seat, allowed_moves: &str, seed: u64) -> Result<Self, InputError> {
        let game = Ysyl::default();
        let kinds = Ysyl::players();
        let settings = Settings::new().with("moves", allowed_moves);
        let options = PlayerOptions { settings, ..PlayerOptions::default() };
        let build = |name| find_kind(&kinds, name)?.build(&options);
        let mut players = [build("easy")?, build("medium")?, build("hard")?];
        for player in &mut players {
            player.begin_game(&game, seat);
        }
        Ok(Self { game, moves: Vec::new(), seat, seed, players })
    }

    /// The first move, if it is the AI's.
    pub(super) fn open(&mut self, difficulty: Difficulty) -> Option<Reply> {
        (self.game.to_move() == self.seat).then(|| self.reply(difficulty))
    }

    /// Plays the client's move and then the AI's, as far as the game goes. An error says why the
    /// client's move is invalid.
    pub(super) fn answer(
        &mut self,
        object: &Value,
        difficulty: Difficulty,
    ) -> anyhow::Result<Reply> {
        if self.game.ending().is_none() {
            let action = self.game.move_from_json(object)?;
            let played = self.game.play(self.seat.opponent(), action)?;
            self.moves.push(played);
        }
        Ok(self.reply(difficulty))
    }

    fn reply(&mut self, difficulty: Difficulty) -> Reply {
        let start = Ysyl::default();
        let player = &mut self.players[difficulty as usize];
        let mut played = None;
        if self.game.ending().is_none()
            && let Decision::Play(chosen) =
                player.choose(&Turn::new(&self.game, &start, &self.moves, self.seed))
        {
            played = Some(self.game.move_to_json(chosen));
            self.game.play_unchecked(self.seat, chosen);
            self.moves.push(chosen);
        }
        Reply::new(&self.game, played)
    }
}
