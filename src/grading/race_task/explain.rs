//! Telling a student where a game of action files went wrong.

use super::RaceTask;
use crate::game::{Ending, Outcome};
use crate::grading::judgement::Judgement;
use crate::grading::shown_game::{ShownGame, game_to_show};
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
        let needed = match expected {
            Outcome::Won => "be won".into(),
            other => format!("end as \"{}\"", result(other)),
        };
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
            return;
        };
        let sentences = &mut judgement.sentences;
        let mut story = Story { game, schedule: &failed.schedule, sources, sentences };
        let step = match failed.turning_point {
            Some(first) => story.tell_turning_point(first),
            None => story.tell_first_rejection(),
        };
        story.tell_progress();
        judgement.game = Some(ShownGame { game: story.game, step });
    }

    fn game_of(&self, failed: &FailedGame, race: &Race) -> Option<SeekableGame> {
        if failed.schedule.len() > FEEDBACK_STEPS {
            return None;
        }
        game_to_show(self.start.game(), &race.record_of(&failed.schedule), 0)
    }
}

/// Adds sentences about the steps of a game. Steps are counted from 1.
struct Story<'a> {
    game: SeekableGame,
    schedule: &'a Schedule,
    sources: &'a [Source],
    sentences: &'a mut Vec<String>,
}

impl Story<'_> {
    /// Tells the step `first` and the one after it, and gives the step to show.
    fn tell_turning_point(&mut self, first: usize) -> usize {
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
        if self.game.account(first).is_rejected { first } else { second }
    }

    /// Gives the step to show, which is the last if none was rejected.
    fn tell_first_rejection(&mut self) -> usize {
        let last = self.game.info.steps;
        let Some(step) = (1..=last).find(|&step| self.game.account(step).is_rejected) else {
            return last;
        };
        self.sentences.push("This is the first step that was rejected.".into());
        self.tell_step(step);
        step
    }

    /// Also says where the step stands in its action file.
    fn tell_step(&mut self, step: usize) {
        let steps = &self.schedule.steps()[..step];
        let file = steps[step - 1];
        let action = steps.iter().filter(|&&own| own == file).count();
        let name = self.sources[file.index()].name();
        let narration = self.game.account(step).narration.sentence;
        self.sentences.push(format!("Step {step}, action {action} of {name}: {narration}."));
    }

    fn tell_progress(&mut self) {
        if let Some(progress) = self.game.progress() {
            let name = capitalised(self.game.info.facts.progress);
            let sentence = format!("{name} at the end: {} of {}.", progress.done, progress.total);
            self.sentences.push(sentence);
        }
    }
}
