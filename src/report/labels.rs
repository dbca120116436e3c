//! How pages spell users' names, intervals and lists that are cut.

use super::numbers::{grouped, percent};
use crate::statistics::Interval;
use crate::support::text::printable;

/// Above any name in real use, and low enough to keep the page of a vast run small.
const NAME_CHARACTERS: usize = 200;

/// A user's name for something, printable. One that is absurdly long keeps its two ends, and gets a
/// checksum that tells it from others.
pub(crate) fn name(text: &str) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    if letters.len() <= NAME_CHARACTERS {
        return String::from_iter(letters);
    }
    let kept = NAME_CHARACTERS / 4;
    let head = String::from_iter(&letters[..kept]);
    let tail = String::from_iter(&letters[letters.len() - kept..]);
    format!("{head}…[{:08x}]…{tail}", crc32fast::hash(text.as_bytes()))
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
