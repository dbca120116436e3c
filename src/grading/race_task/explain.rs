//! Telling a student where a game of action files went wrong.

use super::RaceTask;
use crate::game::{Ending, Outcome};
use crate::grading::judgement::Judgement;
use crate::grading::shown_game::{ShownGame, game_to_show};
use crate::races::Race;
use crate::replay::{AnyPlayed, Schedule};
use crate::report::phrases::{demanded, verdict};
use crate::report::seekable::SeekableGame;
use crate::support::limits::FEEDBACK_STEPS;
use crate::support::text::{Source, capitalised};

/// A game that does not meet the expectation.
#[derive(Clone)]
pub(super) struct FailedGame {
    pub(super) schedule: Schedule,
    /// What it fails in, in words that can follow `The game`.
    pub(super) unmet: String,
    /// The game would succeed if this step, counted from 1, and the next changed places.
    pub(super) turning_point: Option<usize>,
}

impl RaceTask {
    pub(super) fn failure(&self, played: &dyn AnyPlayed) -> Option<FailedGame> {
        let expected = self.scenario.expectations();
        let unmet = match expected.outcome() {
            Some(outcome) if outcome != played.ending().outcome() => {
                self.wrong_outcome(outcome, played.ending())
            }
            _ => expected.unmet(played)?,
        };
        Some(FailedGame { schedule: played.schedule().clone(), unmet, turning_point: None })
    }

    fn wrong_outcome(&self, expected: Outcome, ending: Ending) -> String {
        let needed = demanded(expected);
        if ending == Ending::UNFINISHED {
            return format!("had to {needed}, but the moves ran out first");
        }
        let verdict = verdict(self.start.game().facts(), ending.outcome(), ending.reason());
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
        let Some(game) = self.game_of(failed, race) else {
            let sentence =
                format!("It has over {FEEDBACK_STEPS} steps, which is too long to show.");
            judgement.sentences.push(sentence);
            judgement.advice = Some("Look for a shorter way, and play it step by step.".into());
            return;
        };
        let sentences = &mut judgement.sentences;
        let mut story = Story { game, schedule: &failed.schedule, sources, sentences };
        let Lesson { step, advice } = match failed.turning_point {
            Some(first) => story.tell_turning_point(first),
            None => story.tell_first_rejection(),
        };
        story.tell_progress();
        judgement.advice = Some(advice);
        judgement.game = Some(ShownGame { game: story.game, step });
    }

    fn game_of(&self, failed: &FailedGame, race: &Race) -> Option<SeekableGame> {
        if failed.schedule.len() > FEEDBACK_STEPS {
            return None;
        }
        game_to_show(self.start.game(), &race.record_of(&failed.schedule), 0)
    }
}

/// The step that the student should look at, and what to do about it.
struct Lesson {
    step: usize,
    advice: String,
}

/// Adds sentences about the steps of a game. Steps are counted from 1.
struct Story<'a> {
    game: SeekableGame,
    schedule: &'a Schedule,
    sources: &'a [Source],
    sentences: &'a mut Vec<String>,
}

impl Story<'_> {
    /// Tells the step `first` and the one after it.
    fn tell_turning_point(&mut self, first: usize) -> Lesson {
        let last = self.game.info.steps;
        let sentence = if first < last {
            "The order of two steps decides. The other way round, the game would succeed."
        } else {
            "One step comes too early. If another file went first, the game would succeed."
        };
        self.sentences.push(sentence.into());
        let second = (first + 1).min(last);
        for step in first..=second {
            self.tell_step(step);
        }
        let step = if self.game.account(first).is_rejected { first } else { second };
        let advice = format!(
            "Change your files so that it does not matter when {} comes. You cannot count on one file to wait for another, so keep them out of each other's way.",
            self.place_of(first)
        );
        Lesson { step, advice }
    }

    /// The step to look at is the last if none was rejected.
    fn tell_first_rejection(&mut self) -> Lesson {
        let last = self.game.info.steps;
        let Some(step) = (1..=last).find(|&step| self.game.account(step).is_rejected) else {
            let advice = "No step was rejected. Go back from the last position to where the game leaves your plan, and change or add actions from there.";
            return Lesson { step: last, advice: advice.into() };
        };
        self.sentences.push("This is the first step that was rejected.".into());
        self.tell_step(step);
        let advice = format!(
            "Look at the board at step {step}, and change {} or what leads up to it. A rejected action changes nothing, so the later ones may start from another place than you meant.",
            self.place_of(step)
        );
        Lesson { step, advice }
    }

    fn tell_step(&mut self, step: usize) {
        let narration = self.game.account(step).narration.sentence;
        self.sentences.push(format!("Step {step}, {}: {narration}.", self.place_of(step)));
    }

    /// Where a step stands in its action file, such as `action 4 of a.txt`.
    fn place_of(&self, step: usize) -> String {
        let steps = &self.schedule.steps()[..step];
        let file = steps[step - 1];
        let action = steps.iter().filter(|&&own| own == file).count();
        format!("action {action} of {}", self.sources[file.index()].name())
    }

    fn tell_progress(&mut self) {
        if let Some(progress) = self.game.progress() {
            let name = capitalised(self.game.info.facts.progress);
            let sentence = format!("{name} at the end: {} of {}.", progress.done, progress.total);
            self.sentences.push(sentence);
        }
    }
}
