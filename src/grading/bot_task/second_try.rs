//! Finding out whether a bot's mark would be the same another time.

use std::iter;
use std::num::NonZeroUsize;

use super::BotTask;
use super::run::{Entry, Played};
use crate::grading::mark::{Judgement, NoVerdict, Problem, games_of};
use crate::report::seekable::SeekableGame;

/// The first games of a tournament that are played again.
const REPEATED_GAMES: usize = 20;

impl BotTask {
    /// Plays the first games again, and adds to `judgement` who played them differently.
    pub(super) fn try_again(
        &self,
        mut entry: Entry,
        first: &Played,
        judgement: &mut Judgement,
    ) -> Result<(), NoVerdict> {
        // One thread also shows a bot whose moves depend on which games it has played before.
        entry.conditions.jobs = NonZeroUsize::MIN;
        let changed = match self.play(entry, Some(REPEATED_GAMES as u64)) {
            Ok(second) => self.who_changed(&first.record, &second.record),
            Err(NoVerdict::Answer(_)) => vec![None],
            Err(fault) => return Err(fault),
        };
        if changed.iter().any(|name| name.as_ref().is_none_or(|name| self.is_student(name))) {
            let cause = "the bot's games differ on a second try";
            judgement.problems.push(Problem::Doubtful(cause.into()));
        }
        if let Some(opponent) = changed.iter().flatten().find(|name| !self.is_student(name)) {
            judgement.remark = Some(format!(
                "`{opponent}` plays differently on a second try, so luck has a part in the marks"
            ));
        }
        Ok(())
    }

    /// For each game that differs between two records, the player who first did something else.
    /// Nobody is named where the moves are the same.
    fn who_changed(&self, first: &str, second: &str) -> Vec<Option<String>> {
        let games = |record| games_of(&*self.game, record).into_iter().flatten().flatten();
        let lines = iter::zip(first.lines(), second.lines()).skip(1).take(REPEATED_GAMES);
        let differs: Vec<bool> = lines.map(|(one, other)| one != other).collect();
        if !differs.contains(&true) {
            return Vec::new();
        }
        let pairs = iter::zip(differs, iter::zip(games(first), games(second)));
        let changed = pairs.filter(|(differs, _)| *differs);
        changed.map(|(_, (one, other))| first_to_differ(one, other)).collect()
    }
}

fn first_to_differ(one: SeekableGame, other: SeekableGame) -> Option<String> {
    let (mut longer, mut shorter) =
        if one.info.steps < other.info.steps { (other, one) } else { (one, other) };
    let step = (1..=longer.info.steps).find(|&step| {
        step > shorter.info.steps || longer.account(step).label != shorter.account(step).label
    })?;
    let seat = longer.at(step).seat;
    longer.info.names.get(seat.index()).cloned()
}
