//! A race's turning points in words, each with its two orders side by side.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::columns::side_by_side;
use crate::replay::{AnyRaceEnding, AnyReplay, FileId, Schedule, ShownStep, TurningPoint};

/// Those of the likeliest endings are told, and `--format json` has the rest.
const TOLD: usize = 3;
/// How many steps are shown before the two that are swapped, and after them.
const STEPS_AROUND: usize = 4;
const REJECTED: &str = "rejected";
/// The spaces after each file's column.
const COLUMN_GAP: usize = 3;

pub(super) fn text(endings: &[AnyRaceEnding], replay: &dyn AnyReplay, width: usize) -> String {
    let mut text = String::new();
    let mut told_pairs = FxHashSet::default();
    for (own, ending) in endings.iter().enumerate() {
        let Some(point) = &ending.turning_point else { continue };
        let other = point.other_ending();
        if !told_pairs.insert((own.min(other), own.max(other))) {
            continue;
        }
        if told_pairs.len() > TOLD {
            text += "With --format json, every ending has its turning point.\n\n";
            break;
        }
        text += &tell(own, point, endings, replay, width);
    }
    text
}

/// One of the two orders of a turning point.
struct Order {
    /// Such as `ending 2 (won)`.
    ending: String,
    /// The steps around the swap that the game took.
    steps: Vec<ShownStep>,
    /// How many steps of the game come before those.
    skipped: usize,
    /// The places of the two swapped steps among those.
    swapped: Range<usize>,
}

impl Order {
    /// `schedule` has the swapped steps from `at` on, and gives the ending at `place`.
    fn new(
        schedule: &Schedule,
        at: usize,
        place: usize,
        endings: &[AnyRaceEnding],
        replay: &dyn AnyReplay,
    ) -> Self {
        let skipped = at.saturating_sub(STEPS_AROUND);
        Self {
            ending: format!("ending {} ({})", place + 1, endings[place].witness.ending().outcome()),
            steps: replay.show_steps(schedule, skipped..at + 2 + STEPS_AROUND),
            skipped,
            swapped: at - skipped..at - skipped + 2,
        }
    }

    /// The earlier of the two swapped steps.
    fn early(&self) -> &ShownStep {
        &self.steps[self.swapped.start]
    }

    /// The later one, unless the earlier has ended the game.
    fn late(&self) -> Option<&ShownStep> {
        self.steps.get(self.swapped.start + 1)
    }

    /// A column for each file, and a line for each step. The swapped steps are marked.
    fn lanes(&self, files: &[FileId]) -> Vec<String> {
        let line = |mut line: String, text_of: &dyn Fn(FileId) -> String| {
            for &file in files {
                let width = self.column_width(file);
                line += &format!("{:width$}", text_of(file));
            }
            line
        };
        let heading = line("  step   ".into(), &|file| file.to_string());
        let mut lines = vec![format!("  {}", self.ending), heading];
        for (place, step) in self.steps.iter().enumerate() {
            let mark = if self.swapped.contains(&place) { '>' } else { ' ' };
            let number = self.skipped + place + 1;
            let text_of = |file| if file == step.file { cell(step) } else { ".".into() };
            lines.push(line(format!("{mark} {number:4}   "), &text_of));
        }
        lines
    }

    fn column_width(&self, file: FileId) -> usize {
        let own = self.steps.iter().filter(|step| step.file == file);
        own.map(|step| cell(step).len()).fold(1, usize::max) + COLUMN_GAP
    }
}

fn cell(step: &ShownStep) -> String {
    match step.rejection {
        Some(_) => format!("{} {REJECTED}", step.action),
        None => step.action.clone(),
    }
}

/// The turning point of the ending at `place`.
fn tell(
    place: usize,
    point: &TurningPoint,
    endings: &[AnyRaceEnding],
    replay: &dyn AnyReplay,
    width: usize,
) -> String {
    let at = point.step() - 1;
    let own = Order::new(point.schedule(), at, place, endings, replay);
    let other = Order::new(&point.swapped(), at, point.other_ending(), endings, replay);
    let sentence = format!(
        "{} The other way round gives {}: {}",
        claim(point, &own, &other),
        other.ending,
        consequence(&own, &other),
    );
    let mut files: Vec<FileId> =
        own.steps.iter().chain(&other.steps).map(|step| step.file).collect();
    files.sort_by_key(|file| file.index());
    files.dedup();
    let blocks = [own.lanes(&files), other.lanes(&files)];
    format!("{}\n\n{}", textwrap::fill(&sentence, width), side_by_side(&blocks, width))
}

/// Which action goes before which in the point's `own` order.
fn claim(point: &TurningPoint, own: &Order, other: &Order) -> String {
    let steps_before = &point.schedule().steps()[..point.step() - 1];
    let name = |step: &ShownStep| {
        let earlier = steps_before.iter().filter(|&&file| file == step.file).count();
        format!("{}'s action {} ({})", step.file, earlier + 1, step.action)
    };
    let first = name(own.early());
    let second = name(other.early());
    let ending = &own.ending;
    if point.is_necessary {
        format!("For {ending}, {first} has to go before {second}.")
    } else {
        format!("One swap decides this schedule: {first} before {second} gives {ending}.")
    }
}

/// How one of the two actions fares if it goes after the other, and not before it.
enum Delay<'a> {
    /// The game is over by then.
    NeverPlayed,
    /// It is rejected only then, for this reason.
    Blocks(&'a str),
    /// It is no longer rejected, for this reason.
    Unblocks(&'a str),
    Harmless,
}

impl<'a> Delay<'a> {
    /// For the action that goes first in one order and second in the other.
    fn of(when_first: &'a Order, when_second: &'a Order) -> Self {
        let Some(late) = when_second.late() else { return Self::NeverPlayed };
        match (&when_first.early().rejection, &late.rejection) {
            (None, Some(why)) => Self::Blocks(why),
            (Some(why), None) => Self::Unblocks(why),
            _ => Self::Harmless,
        }
    }
}

/// What the swap does to the two actions, told of the `other` order.
fn consequence(own: &Order, other: &Order) -> String {
    let name = |step: &ShownStep| format!("{}'s {}", step.file, step.action);
    let first = name(own.early());
    let second = name(other.early());
    let delay_of_first = Delay::of(own, other);
    let delay_of_second = Delay::of(other, own);
    match (delay_of_first, delay_of_second) {
        (Delay::NeverPlayed, _) => format!("{second} ends the game before {first} is played."),
        (_, Delay::NeverPlayed) => {
            format!("{second} is still played before {first} can end the game.")
        }
        (_, Delay::Unblocks(why)) => {
            format!("{second} is blocked until {first} has been played (\"{why}\")")
        }
        (Delay::Blocks(why), _) => format!("{second} then blocks {first} (\"{why}\")"),
        (_, Delay::Blocks(why)) => {
            format!("{second} succeeds, which {first} would have blocked (\"{why}\")")
        }
        (Delay::Unblocks(why), _) => {
            format!("{second} clears the way for {first}, which is otherwise rejected (\"{why}\")")
        }
        (Delay::Harmless, Delay::Harmless) => {
            "neither blocks the other, but together they leave another state.".into()
        }
    }
}
