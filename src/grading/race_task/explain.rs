//! Telling a student where a game of action files went wrong.

use super::RaceTask;
use crate::game::{Ending, Outcome};
use crate::grading::mark::{Judgement, ShownGame, game_to_show};
use crate::races::Race;
use crate::replay::{AnyPlayed, Schedule};
use crate::report::phrases::{result, verdict};
use crate::report::seekable::SeekableGame;
use crate::support::limits::FEEDBACK_STEPS;
use crate::support::text::{Source, capitalised};

/// A game that does not meet the expectation.
#[derive(Clone)]
pub(super) struct FailedGame {
    pub(super) schedule: Schedule,
    /// What follows `The game`.
    pub(super) unmet: String,
    /// The first of two steps that would succeed the other way round, from 1.
    pub(super) turning_point: Option<usize>,
}

impl RaceTask {
    pub(super) fn failure(&self, played: &dyn AnyPlayed) -> Option<FailedGame> {
        let expected = &self.race.expectations;
        let unmet = match expected.outcome {
            Some(outcome) if outcome != played.ending().outcome() => {
                self.wrong_outcome(outcome, played.ending())
            }
            _ => expected.unmet(played)?,
        };
        Some(FailedGame { schedule: played.schedule().clone(), unmet, turning_point: None })
    }

    fn wrong_outcome(&self, expected: Outcome, ending: Ending) -> String {
        let needed = match expected {
            Outcome::Won => "be won".into(),
            other => format!("end as \"{}\"", result(other)),
        };
        if ending == Ending::UNFINISHED {
            return format!("had to {needed}, but the moves ran out first");
        }
        let verdict = verdict(self.game.facts(), ending.outcome(), ending.reason());
        format!("had to {needed}, but its result is: {verdict}")
    }

    /// Adds where the game went wrong, and the game itself.
    pub(super) fn explain(
        &self,
        judgement: &mut Judgement,
        failed: &FailedGame,
        race: &Race,
        sources: &[Source],
    ) {
        let sentences = &mut judgement.sentences;
        let Some(mut game) = self.game_of(failed, race) else {
            let sentence =
                format!("It has over {FEEDBACK_STEPS} steps, which is too long to show.");
            return sentences.push(sentence);
        };
        let last = game.info.steps;
        let mut shown = last;
        if let Some(first) = failed.turning_point {
            let second = (first + 1).min(last);
            sentences.push(if first < last {
                "The order of two steps decides. The other way round, the game would succeed."
                    .into()
            } else {
                "One step comes too early. If another file went first, the game would succeed."
                    .into()
            });
            sentences.extend((first..=second).map(|step| told(&mut game, step, failed, sources)));
            shown = if game.account(first).is_rejected { first } else { second };
        } else if let Some(step) = (1..=last).find(|&step| game.account(step).is_rejected) {
            sentences.push("This is the first step that was rejected.".into());
            sentences.push(told(&mut game, step, failed, sources));
            shown = step;
        }
        if let Some(progress) = game.progress() {
            let name = capitalised(game.info.facts.progress);
            sentences.push(format!("{name} at the end: {} of {}.", progress.done, progress.total));
        }
        judgement.game = Some(ShownGame { game, step: shown });
    }

    fn game_of(&self, failed: &FailedGame, race: &Race) -> Option<SeekableGame> {
        if failed.schedule.len() > FEEDBACK_STEPS {
            return None;
        }
        game_to_show(&*self.game, &race.record_of(&failed.schedule), 0)
    }
}

/// A step of the game, counted from 1, with its place in its action file.
fn told(game: &mut SeekableGame, step: usize, failed: &FailedGame, sources: &[Source]) -> String {
    let steps = &failed.schedule.steps()[..step];
    let file = steps[step - 1];
    let action = steps.iter().filter(|&&own| own == file).count();
    let name = sources[file.index()].name();
    format!("Step {step}, action {action} of {name}: {}.", game.account(step).narration.sentence)
}
