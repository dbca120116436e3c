//! How pages spell users' names, intervals and lists that are cut.

use super::numbers::{fixed, grouped, percent};
use crate::statistics::Interval;
use crate::support::text::printable;

/// Above any name in real use, and low enough to keep the page of a vast run small.
const NAME_CHARACTERS: usize = 200;

/// A user's name for something, printable. One that is absurdly long keeps its two ends, and gets a
/// checksum that tells it from others.
pub(crate) fn name(text: &str) -> String {
    let whole = printable(text);
    if whole.len() <= NAME_CHARACTERS || whole.chars().count() <= NAME_CHARACTERS {
        return whole.into_owned();
    }
    let letters: Vec<char> = whole.chars().collect();
    let kept = NAME_CHARACTERS / 4;
    let head = String::from_iter(&letters[..kept]);
    let tail = String::from_iter(&letters[letters.len() - kept..]);
    format!("{head}…[{:08x}]…{tail}", crc32fast::hash(text.as_bytes()))
}

/// Several printable lines, without empty ones at either end.
pub(crate) fn lines(text: &str) -> String {
    let lines = text.trim_matches(['\r', '\n']).lines();
    Vec::from_iter(lines.map(|line| self::text(&line.replace('\t', "    ")))).join("\n")
}

pub(crate) fn text(text: &str) -> String {
    printable(text).into_owned()
}

/// Says that only `shown` of `all` things are there, and `rest` where the others are.
pub(crate) fn part(shown: usize, all: u64, things: &str, rest: &str) -> Option<String> {
    let shown = shown as u64;
    (shown < all)
        .then(|| format!("These are {} of {} {things}. {rest}", grouped(shown), grouped(all)))
}

pub(crate) fn rate_interval(interval: Interval) -> String {
    format!("{} to {}", percent(interval.low), percent(interval.high))
}

/// Why an interval is wider than its `games` suggest, if repeats leave fewer `effective` ones.
pub(crate) fn widening(games: u64, effective: f64) -> Option<String> {
    if effective.round() as u64 >= games {
        return None;
    }
    let worth =
        if effective < 100.0 { fixed(effective, 1) } else { grouped(effective.round() as u64) };
    let worth = worth.strip_suffix(".0").unwrap_or(&worth);
    Some(format!("widened by repeats: {} games count as {worth}", grouped(games)))
}

/// A rate's interval, with its [`widening`] if it has any.
pub(crate) fn explained_interval(interval: Interval, widening: Option<String>) -> String {
    match widening {
        Some(widening) => format!("{}, {widening}", rate_interval(interval)),
        None => rate_interval(interval),
    }
}
