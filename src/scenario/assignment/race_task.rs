//! A task whose answer is action files or printed frames.

use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::mark::{Judgement, Problem, game_to_show};
use crate::class::FoundFile;
use crate::erased::{AnyGame, AnyPlayed, AnyRaceEnding, AnyReplay, AnyState};
use crate::game::{Ending, Outcome};
use crate::limits::FEEDBACK_STEPS;
use crate::record::replay_record;
use crate::replay::{BatchSize, Mode, ReplayError, ReplayOptions, Schedule};
use crate::report::phrases::{result, verdict};
use crate::report::replay::frame_verdict;
use crate::report::seekable::SeekableGame;
use crate::report::tournament::numbers::percent;
use crate::scenario::race::{Method, ReplayScenario};
use crate::text::{InputError, Source, capitalised, plural};

pub(super) struct RaceTask {
    race: ReplayScenario,
    game: Arc<dyn AnyGame>,
    start: Box<dyn AnyState>,
    map_name: String,
    actions: Vec<ActionFile>,
}

enum ActionFile {
    Grader(PathBuf, Source),
    Student(PathBuf),
}

/// A game that does not meet the expectation.
struct FailedGame {
    schedule: Schedule,
    /// What follows `The game`.
    unmet: String,
    /// The first of two steps that would succeed the other way round, from 1.
    turning_point: Option<usize>,
}

impl RaceTask {
    pub(super) fn new(
        race: ReplayScenario,
        game: Arc<dyn AnyGame>,
        map: Option<&Path>,
        folder: &Path,
    ) -> Result<Self, InputError> {
        let map = map.expect("a replay without a map does not parse");
        let start = race.read_start(&*game, &Source::read(map)?)?;
        let checks_frames = matches!(race.method, Method::CheckFrames { .. });
        let action_file = |name: &PathBuf| {
            let place = folder.join(name);
            let is_bare = name.components().all(|part| matches!(part, Component::Normal(_)));
            if is_bare && !(checks_frames && place.is_file()) {
                return Ok(ActionFile::Student(name.clone()));
            }
            let source = Source::read(&place)?;
            let alone =
                ReplayOptions { schedule: None, mode: Mode::FreeRace, ..race.options.clone() };
            start
                .replay(std::slice::from_ref(&source), &alone)
                .err()
                .filter(|error| error.line().is_some())
                .map_or(Ok(()), Err)?;
            Ok(ActionFile::Grader(place, Source::new(name.display().to_string(), source.text())))
        };
        let actions = race.actions.iter().map(action_file).collect::<Result<_, InputError>>()?;
        Ok(Self { map_name: map.display().to_string(), race, game, start, actions })
    }

    /// The action files first, and then the frames.
    pub(super) fn student_files(&self) -> Vec<PathBuf> {
        let actions = self.actions.iter().filter_map(|file| {
            if let ActionFile::Student(name) = file { Some(name) } else { None }
        });
        let frames = if let Method::CheckFrames { frames, .. } = &self.race.method {
            Some(frames)
        } else {
            None
        };
        let bare = |name: &PathBuf| {
            name.components().filter(|part| matches!(part, Component::Normal(_))).collect()
        };
        actions.chain(frames).map(bare).collect()
    }

    pub(super) fn grader_files(&self) -> Vec<PathBuf> {
        self.actions
            .iter()
            .filter_map(|file| {
                if let ActionFile::Grader(place, _) = file { Some(place.clone()) } else { None }
            })
            .collect()
    }

    pub(super) fn is_demanding(&self) -> bool {
        matches!(self.race.method, Method::CheckFrames { .. }) || !self.race.expectations.is_empty()
    }

    /// `found` holds one file for each of the [`student_files`](Self::student_files).
    pub(super) fn judge(&self, found: &[FoundFile], explains: bool) -> Result<Judgement, Problem> {
        let mut found = found.iter();
        let mut next_file = || found.next().expect("every file was found").read();
        let sources = self.actions.iter().map(|file| match file {
            ActionFile::Grader(_, source) => Ok(source.clone()),
            ActionFile::Student(_) => next_file(),
        });
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        let replay = &*self.start.replay(&sources, &self.race.options)?;
        let undecided = |cause: &dyn ToString| Problem::Undecided(cause.to_string());
        let (mut judgement, failed) = match self.race.method {
            Method::Replay { repeat, .. } => {
                self.of_games(replay, repeat).map_err(|error| undecided(&error))?
            }
            Method::Explore { max_states } => self.of_endings(
                replay,
                &replay.explore(max_states).map_err(|error| undecided(&error))?,
            ),
            Method::CheckFrames { max_states, .. } => {
                let printed = next_file()?;
                let verdict =
                    replay.check_frames(&printed, max_states).map_err(|error| undecided(&error))?;
                let sentence = frame_verdict::sentence(&verdict, printed.name());
                return Ok(match &verdict.finding {
                    Ok(_) => Judgement::passed(sentence),
                    Err(fault) => Judgement {
                        sentences: vec![sentence],
                        boards: Some(frame_verdict::boards(fault)),
                        ..Judgement::default()
                    },
                });
            }
        };
        if let Some(failed) = failed.filter(|_| explains) {
            self.explain(&mut judgement, &failed, replay, &sources);
        }
        Ok(judgement)
    }

    fn failure(&self, played: &dyn AnyPlayed) -> Option<FailedGame> {
        let (expected, ending) = (&self.race.expectations, played.ending());
        let unmet = match expected.outcome.filter(|&outcome| outcome != ending.outcome()) {
            Some(outcome) => {
                let needed = if outcome == Outcome::Won {
                    "be won".into()
                } else {
                    format!("end as \"{}\"", result(outcome))
                };
                match ending {
                    Ending::UNFINISHED => format!("had to {needed}, but the moves ran out first"),
                    _ => format!(
                        "had to {needed}, but its result is: {}",
                        verdict(self.game.facts(), ending.outcome(), ending.reason())
                    ),
                }
            }
            None => expected.unmet(played)?,
        };
        Some(FailedGame { schedule: played.schedule().clone(), unmet, turning_point: None })
    }

    /// They are played without live threads, whose order no seed would repeat.
    fn of_games(
        &self,
        replay: &dyn AnyReplay,
        repeat: u64,
    ) -> Result<(Judgement, Option<FailedGame>), ReplayError> {
        let (mut failures, mut first) = (0, None);
        let gather = |(count, first): &mut (u64, Option<FailedGame>), _, played: &dyn AnyPlayed| {
            if let Some(failed) = self.failure(played) {
                *count += 1;
                first.get_or_insert(failed);
            }
        };
        replay.run(
            BatchSize { repeat, jobs: Some(NonZeroUsize::MIN), live: None },
            &(),
            gather,
            |(count, failed)| {
                (failures, first) = (failures + count, first.take().or(failed));
                Ok(())
            },
        )?;
        let Some(failed) = first else {
            let sentence = if repeat == 1 {
                "The game ends as the task asks.".into()
            } else {
                format!("All {repeat} games end as the task asks.")
            };
            return Ok((Judgement::passed(sentence), None));
        };
        let sentence = match repeat {
            1 => format!("The game {}.", failed.unmet),
            _ => format!(
                "Of {}, {} ended as the task asks. This one {}.",
                plural(repeat, "game"),
                repeat - failures,
                failed.unmet
            ),
        };
        let share = (repeat - failures) as f64 / repeat as f64;
        Ok((Judgement { share, sentences: vec![sentence], ..Judgement::default() }, Some(failed)))
    }

    fn of_endings(
        &self,
        replay: &dyn AnyReplay,
        endings: &[AnyRaceEnding],
    ) -> (Judgement, Option<FailedGame>) {
        let mut failures =
            Vec::from_iter(endings.iter().map(|ending| self.failure(&*ending.witness)));
        let Some(likeliest) = failures.iter().position(Option::is_some) else {
            return (
                Judgement::passed(
                    "In every order of your files' steps, the game ends as the task asks.".into(),
                ),
                None,
            );
        };
        let met = endings.iter().zip(&failures).filter(|(_, failure)| failure.is_none());
        let share = as_float(&met.map(|(ending, _)| &ending.probability).sum());
        // A swap that would have succeeded teaches more than the likeliest failure.
        let near_miss = endings.iter().enumerate().find_map(|(place, ending)| {
            let point = ending.turning_point.as_ref()?;
            (failures[place].is_some() && failures[point.other_ending()].is_none())
                .then_some((place, point))
        });
        let mut failed = failures
            .swap_remove(near_miss.map_or(likeliest, |(place, _)| place))
            .expect("it was picked as one");
        if let Some((_, point)) = near_miss {
            failed.schedule = replay
                .show_steps(point.schedule(), 0..point.schedule().len())
                .iter()
                .map(|step| step.file)
                .collect();
            failed.turning_point = Some(point.step());
        }
        let odds = match (replay.seats().len(), failures.iter().any(Option::is_none)) {
            (1, _) => format!("The game {}.", failed.unmet),
            (_, false) => format!(
                "Your files run at the same time, and no order of their steps succeeds. In the order below, the game {}.",
                failed.unmet
            ),
            (_, true) => format!(
                "Your files run at the same time, so their steps can come in any order. The chance of an order that succeeds is {}. In the order below, the game {}.",
                percent(share.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)),
                failed.unmet
            ),
        };
        (Judgement { share, sentences: vec![odds], ..Judgement::default() }, Some(failed))
    }

    /// Adds where the game went wrong, and the game itself.
    fn explain(
        &self,
        judgement: &mut Judgement,
        failed: &FailedGame,
        replay: &dyn AnyReplay,
        sources: &[Source],
    ) {
        let record = || replay_record(replay, &self.map_name, &failed.schedule).into_bytes();
        let game = (failed.schedule.len() <= FEEDBACK_STEPS)
            .then(|| game_to_show(&*self.game, record(), 0))
            .flatten();
        let Some(mut game) = game else {
            return judgement
                .sentences
                .push(format!("It has over {FEEDBACK_STEPS} steps, which is too long to show."));
        };
        let (steps, last) = (failed.schedule.steps(), game.info.steps);
        let action = |step: usize| {
            let file = steps[step - 1];
            format!(
                "action {} of {}",
                steps[..step].iter().filter(|&&own| own == file).count(),
                sources[file.index()].name()
            )
        };
        let told = |game: &mut SeekableGame, step: usize| {
            format!("Step {step}, {}: {}.", action(step), game.account(step).narration.sentence)
        };
        let rejected = (1..=last).find(|&step| game.account(step).is_rejected);
        let mut shown = rejected.unwrap_or(last);
        if let Some(step) = failed.turning_point {
            let swapped = step..=(step + 1).min(last);
            shown = swapped
                .clone()
                .find(|&step| game.account(step).is_rejected)
                .unwrap_or(*swapped.end());
            judgement.sentences.push(match step < last {
                true => {
                    "The order of two steps decides. The other way round, the game would succeed."
                        .into()
                }
                false => {
                    "One step comes too early. If another file went first, the game would succeed."
                        .into()
                }
            });
            judgement.sentences.extend(swapped.map(|step| told(&mut game, step)));
        } else if let Some(step) = rejected {
            judgement.sentences.extend([
                "This is the first step that was rejected.".into(),
                told(&mut game, step),
            ]);
        }
        if let Some(progress) = game.progress() {
            judgement.sentences.push(format!(
                "{} at the end: {} of {}.",
                capitalised(game.info.facts.progress),
                progress.done,
                progress.total
            ));
        }
        judgement.game = Some((game, shown));
    }
}

fn as_float(probability: &Ratio<BigUint>) -> f64 {
    const BITS: u32 = f64::MANTISSA_DIGITS;
    let scaled = u64::try_from((probability.numer() << BITS) / probability.denom());
    scaled.map_or(1.0, |scaled| scaled as f64 / (1_u64 << BITS) as f64)
}
