//! Turning a stored game back into what playing it gave. Each one is played again from its
//! moves, so a resumed or merged run rests on nothing that `verify` would refuse.

use std::borrow::Cow;

use super::batch::{GameResult, Moves, Texts};
use super::programme::{Programme, Slot};
use crate::game::{Game, Scoresheet};
use crate::record::{Checker, Deed, GameLine, Header};
use crate::text::{InputError, Source};

/// Plays a line again, and appends its export.
type Retrace = Box<dyn Fn(&Source, &mut String) -> Result<Moves, InputError> + Sync>;

/// All that reading a record needs of its game's type.
#[derive(Clone, Copy)]
pub(crate) struct Examiner(fn(Header) -> Retrace);

impl Examiner {
    pub(crate) fn of<G: Game>() -> Self {
        Self(|header| {
            let checker = Checker::<G>::new(header);
            Box::new(move |line, export| retrace(&checker, line, export))
        })
    }

    pub(super) fn sit(self, programme: &Programme) -> Examination<'_> {
        Examination { programme, retrace: self.0(programme.header.clone()) }
    }
}

fn retrace<G: Game>(
    checker: &Checker<G>,
    line: &Source,
    text: &mut String,
) -> Result<Moves, InputError> {
    let game = checker.check(line);
    game.fault.map_or(Ok(()), Err)?;
    let moved = game.steps.iter().filter_map(|step| match step.deed {
        Deed::Moved(legal) => Some(legal),
        _ => None,
    });
    let moves = &moved.collect::<Vec<_>>();
    if let (Some(export), Some(start), Some(index)) = (G::EXPORT, &game.start, game.index) {
        let name = |seat: usize| game.players.get(seat).map_or("", String::as_str);
        let (white, black) = (name(0), name(1));
        let (outcome, reason) = (game.outcome, game.reason.as_deref());
        export.write(&Scoresheet { index, white, black, start, moves, outcome, reason }, text);
    }
    Ok(Moves::of(moves))
}

/// An examiner with the programme that the lines must follow.
pub(super) struct Examination<'a> {
    programme: &'a Programme,
    retrace: Retrace,
}

impl Examination<'_> {
    /// The result of `source`, which must be the line of the game at `position` of the run.
    pub(super) fn examine(
        &self,
        position: u64,
        source: &Source,
        texts: &mut Texts,
    ) -> Result<GameResult, InputError> {
        let (line, slot) = (GameLine::parse(source)?, self.programme.slot_at(position));
        let misfit = |cause: String| Err(source.error_on_first_line(cause));
        if position >= self.programme.games() {
            return misfit(format!("game {} comes after the last one of the plan", line.index));
        }
        if line.index != slot.index {
            return misfit(format!("game {} stands where game {} is due", line.index, slot.index));
        }
        if !self.follows(&line, &slot) {
            return misfit(format!("game {} is not the plan's game of that index", line.index));
        }
        let moves = (self.retrace)(source, &mut texts.export)?;
        let GameLine { outcome, reason, hash, .. } = line;
        let reason = reason.map(Cow::Owned);
        Ok(GameResult { slot, outcome, reason, moves, hash, incident: None })
    }

    fn follows(&self, line: &GameLine, slot: &Slot) -> bool {
        let (white, black) = self.programme.names(slot);
        (line.start, line.seed) == (slot.start, Some(slot.seed))
            && (line.white.as_deref(), line.black.as_deref()) == (Some(white), black)
    }
}
