//! A player whose every answer is kept.

use std::time::Duration;

use crate::game::player::{Decision, Forfeit, Note};
use crate::game::{AnyState, Ending, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, PlayerError, TimeLeft};

/// One answer.
#[derive(Clone)]
pub(super) struct Reply {
    /// How many moves came before it.
    pub(super) ply: usize,
    pub(super) chosen: Option<String>,
    pub(super) note: Note,
    pub(super) time: Duration,
    pub(super) forfeit: Option<Forfeit>,
    /// What the player did wrong.
    pub(super) fault: Option<String>,
}

impl Reply {
    pub(super) fn of(answer: &Answer, ply: usize) -> Self {
        let (chosen, forfeit) = match &answer.decision {
            Decision::Play(chosen) => (Some(chosen.clone()), None),
            Decision::NoMove => (None, None),
            Decision::Forfeit(how) => (None, Some(*how)),
        };
        let reason = forfeit.map(|how| format!("it forfeits ({})", how.reason()));
        let fault = answer.incident.as_ref().map(ToString::to_string).or(reason);
        Self { ply, chosen, note: answer.note.clone(), time: answer.time, forfeit, fault }
    }

    /// All of it that has to repeat. A comment need not, since it may tell the time.
    pub(super) fn summary(&self) -> String {
        let Note { score, mate, depth, nodes, .. } = self.note;
        let figures = [
            score.map(|score| format!("score {score}")),
            mate.map(|moves| format!("mate {moves}")),
            depth.map(|depth| format!("depth {depth}")),
            nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        let figures = Vec::from_iter(figures.into_iter().flatten()).join(", ");
        match (&self.chosen, self.forfeit) {
            (Some(chosen), _) if figures.is_empty() => format!("`{chosen}`"),
            (Some(chosen), _) => format!("`{chosen}` ({figures})"),
            (None, Some(how)) => format!("with a forfeit ({})", how.reason()),
            (None, None) => "with no move".into(),
        }
    }
}

pub(super) struct WatchedPlayer {
    player: Box<dyn AnyPlayer>,
    listens: bool,
    replies: Vec<Reply>,
}

impl WatchedPlayer {
    pub(super) fn new(player: Box<dyn AnyPlayer>, listens: bool) -> Self {
        Self { player, listens, replies: Vec::new() }
    }

    pub(super) fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }
}

impl AnyPlayer for WatchedPlayer {
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat) {
        self.player.begin_game(state, seat);
    }

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let answer = self.player.choose(turn)?;
        let mut reply = Reply::of(&answer, turn.state.plies());
        if self.listens
            && let Some(line) = self.player.second_answer()
        {
            reply.fault = Some(format!("it answered twice, the second time with `{line}`"));
        }
        self.replies.push(reply);
        Ok(answer)
    }

    fn learn_ending(&mut self, state: &dyn AnyState, ending: Ending) {
        self.player.learn_ending(state, ending);
    }

    fn end_game(&mut self) {
        self.player.end_game();
    }

    fn time_left(&self) -> Option<TimeLeft> {
        self.player.time_left()
    }
}
