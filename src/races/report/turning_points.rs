//! A race's turning points in words, each with its two orders side by side.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::columns::side_by_side;
use crate::replay::{AnyRaceEnding, AnyReplay, FileId, ShownStep, TurningPoint};

/// Those of the likeliest endings are told, and `--format json` has the rest.
const TOLD: usize = 3;
/// How many steps are shown before the two that are swapped, and after them.
const STEPS_AROUND: usize = 4;
const REJECTED: &str = "rejected";

pub(super) fn text(endings: &[AnyRaceEnding], replay: &dyn AnyReplay, width: usize) -> String {
    let points = endings.iter().enumerate();
    let points = points.filter_map(|(own, ending)| Some((own, ending.turning_point.as_ref()?)));
    let mut seen = FxHashSet::default();
    let mut distinct = points.filter(|&(own, point)| {
        seen.insert((own.min(point.other_ending()), own.max(point.other_ending())))
    });
    let told =
        distinct.by_ref().take(TOLD).map(|(own, point)| tell(own, point, endings, replay, width));
    let mut text: String = told.collect();
    if distinct.next().is_some() {
        text += "With --format json, every ending has its turning point.\n\n";
    }
    text
}

/// One of the two orders of a turning point.
struct Order {
    /// Such as `ending 2 (won)`.
    ending: String,
    /// The steps around the swap that the game took.
    steps: Vec<ShownStep>,
}

fn tell(
    own: usize,
    point: &TurningPoint,
    endings: &[AnyRaceEnding],
    replay: &dyn AnyReplay,
    width: usize,
) -> String {
    let at = point.step() - 1;
    let window = at.saturating_sub(STEPS_AROUND)..at + 2 + STEPS_AROUND;
    let swapped = point.swapped();
    let orders =
        [(own, point.schedule()), (point.other_ending(), &swapped)].map(|(place, schedule)| {
            Order {
                ending: format!(
                    "ending {} ({})",
                    place + 1,
                    endings[place].witness.ending().outcome()
                ),
                steps: replay.show_steps(schedule, window.clone()),
            }
        });
    let [first, second] = [0, 1].map(|side| {
        let step = &orders[side].steps[at - window.start];
        let earlier = point.schedule().steps()[..at].iter().filter(|&&file| file == step.file);
        format!("{}'s action {} ({})", step.file, earlier.count() + 1, step.action)
    });
    let ending = &orders[0].ending;
    let claim = if point.is_necessary {
        format!("For {ending}, {first} has to go before {second}.")
    } else {
        format!("One swap decides this schedule: {first} before {second} gives {ending}.")
    };
    let sentence = format!(
        "{claim} The other way round gives {}: {}",
        orders[1].ending,
        consequence(&orders, at - window.start),
    );
    let mut files: Vec<FileId> = orders.iter().flat_map(|it| &it.steps).map(|it| it.file).collect();
    files.sort_by_key(|file| file.index());
    files.dedup();
    let blocks = orders.each_ref().map(|order| lanes(order, &files, window.start, at..at + 2));
    format!("{}\n\n{}", textwrap::fill(&sentence, width), side_by_side(&blocks, width))
}

/// What the swap at `at` of the steps does to the two actions, told of the second order.
fn consequence([own, other]: &[Order; 2], at: usize) -> String {
    let name = |step: &ShownStep| format!("{}'s {}", step.file, step.action);
    let (first, second) = (name(&own.steps[at]), name(&other.steps[at]));
    // Each action's rejection when it goes first, and when it goes second.
    let rejections = |early: &Order, late: &Order| {
        let late = late.steps.get(at + 1).map(|step| step.rejection.clone());
        (early.steps[at].rejection.clone(), late)
    };
    match (rejections(own, other), rejections(other, own)) {
        ((_, None), _) => format!("{second} ends the game before {first} is played."),
        (_, (_, None)) => format!("{second} is still played before {first} can end the game."),
        (_, (Some(why), Some(None))) => {
            format!("{second} is blocked until {first} has been played (\"{why}\")")
        }
        ((None, Some(Some(why))), _) => format!("{second} then blocks {first} (\"{why}\")"),
        (_, (None, Some(Some(why)))) => {
            format!("{second} succeeds, which {first} would have blocked (\"{why}\")")
        }
        ((Some(why), Some(None)), _) => {
            format!("{second} clears the way for {first}, which is otherwise rejected (\"{why}\")")
        }
        _ => "neither blocks the other, but together they leave another state.".into(),
    }
}

/// A column for each file, and a line for each step. The swapped steps are marked.
fn lanes(order: &Order, files: &[FileId], skipped: usize, swapped: Range<usize>) -> Vec<String> {
    let cell = |step: &ShownStep| match step.rejection {
        Some(_) => format!("{} {REJECTED}", step.action),
        None => step.action.clone(),
    };
    let width = |file: FileId| {
        let own = order.steps.iter().filter(|step| step.file == file);
        own.map(|step| cell(step).len()).max().unwrap_or(0).max(1) + 3
    };
    let line = |start: String, text: &dyn Fn(FileId) -> String| {
        start
            + &files
                .iter()
                .map(|&file| format!("{:1$}", text(file), width(file)))
                .collect::<String>()
    };
    let mut lines =
        vec![format!("  {}", order.ending), line("  step   ".into(), &|file| file.to_string())];
    for (place, step) in (skipped..).zip(&order.steps) {
        let mark = if swapped.contains(&place) { '>' } else { ' ' };
        let text = |file| if file == step.file { cell(step) } else { ".".into() };
        lines.push(line(format!("{mark} {:4}   ", place + 1), &text));
    }
    lines
}
