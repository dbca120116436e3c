//! Finding out whether a bot's mark would be the same another time.

use std::iter;
use std::num::NonZeroUsize;

use super::referee::Extent;
use super::run::Played;
use super::{BotTask, Entry};
use crate::grading::judgement::{Judgement, NoVerdict, Problem};
use crate::grading::shown_game::games_of;
use crate::report::seekable::SeekableGame;

/// The first games of a tournament that are played again.
const REPEATED_GAMES: usize = 20;

/// Who played differently on the second try.
#[derive(Default)]
struct Changes {
    /// It is also set where nobody can be named.
    by_student: bool,
    first_opponent: Option<String>,
}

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
        let changes = match self.play(entry, Extent::FirstGames(REPEATED_GAMES as u64)) {
            Ok(second) => self.changes(&first.record, &second.record),
            Err(NoVerdict::Answer(_)) => Changes { by_student: true, first_opponent: None },
            Err(fault) => return Err(fault),
        };
        if changes.by_student {
            let cause = "the bot's games differ on a second try";
            judgement.problems.push(Problem::Doubtful(cause.into()));
        }
        if let Some(opponent) = changes.first_opponent {
            judgement.remark = Some(format!(
                "`{opponent}` plays differently on a second try, so luck has a part in the marks"
            ));
        }
        Ok(())
    }

    /// Compares two records. A game that differs counts against whoever first did something else.
    fn changes(&self, first: &str, second: &str) -> Changes {
        let mut changes = Changes::default();
        let lines_of_games = iter::zip(first.lines(), second.lines()).skip(1).take(REPEATED_GAMES);
        let differences: Vec<bool> = lines_of_games.map(|(one, other)| one != other).collect();
        if !differences.contains(&true) {
            return changes;
        }
        let pairs = iter::zip(self.readable_games(first), self.readable_games(second));
        for (differs, (one, other)) in iter::zip(differences, pairs) {
            if !differs {
                continue;
            }
            match first_to_differ(one, other) {
                Some(name) if !self.is_student(&name) => {
                    changes.first_opponent.get_or_insert(name);
                }
                _ => changes.by_student = true,
            }
        }
        changes
    }

    fn readable_games(&self, record: &str) -> impl Iterator<Item = SeekableGame> {
        let games = games_of(&*self.game, record).into_iter().flatten();
        games.filter_map(Result::ok)
    }
}

/// The player whose move is the first that the two games do not share, if there is such a move.
fn first_to_differ(one: SeekableGame, other: SeekableGame) -> Option<String> {
    let (mut longer, mut shorter) =
        if one.info.steps < other.info.steps { (other, one) } else { (one, other) };
    let step = (1..=longer.info.steps).find(|&step| {
        step > shorter.info.steps || longer.account(step).label != shorter.account(step).label
    })?;
    let seat = longer.at(step).seat;
    longer.info.names.get(seat.index()).cloned()
}
