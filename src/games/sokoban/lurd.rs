//! LURD, the notation of solutions: `l`, `u`, `r` and `d`, in capitals where a box is pushed.
//!
//! The board already tells which steps push, and many programs write lower case throughout, so
//! letter case is not checked.

use std::iter;

use super::Action;
use super::run_length::{RunSymbol, expand};
use crate::support::limits::SOKOBAN_SOLUTION_MOVES;
use crate::support::text::{InputError, NotationError, Source};

/// Marks where play stood when a game was saved.
pub(super) const SAVE_MARK: char = '*';

/// The lines of the course's action files that are not LURD as well.
const COURSE_ONLY_LINES: [&str; 5] = ["H", "J", "K", "E", "exit"];

fn step(letter: char) -> Option<Action> {
    match letter.to_ascii_lowercase() {
        'l' => Some(Action::Left),
        'u' => Some(Action::Up),
        'r' => Some(Action::Right),
        'd' => Some(Action::Down),
        _ => None,
    }
}

fn is_lurd_char(letter: char) -> bool {
    step(letter).is_some() || matches!(letter, '0'..='9' | '(' | ')' | '[' | ']' | SAVE_MARK)
}

/// Whether `line` has a move and nothing that is foreign to LURD.
pub(super) fn is_moves(line: &str) -> bool {
    line.chars().all(|c| is_lurd_char(c) || c.is_whitespace())
        && line.contains(|c| step(c).is_some())
}

/// Whether `word` is mostly LURD, as moves with a typo in them are.
pub(super) fn resembles_moves(word: &str) -> bool {
    let own = word.chars().filter(|&c| is_lurd_char(c)).count();
    own * 2 > word.chars().count()
        && word.contains(|c| step(c).is_some())
        && !word.contains(char::is_whitespace)
}

/// Whether the text `line` announces moves that solve the level.
pub(super) fn names_solution(line: &str) -> bool {
    line.to_ascii_lowercase().contains("solution")
}

/// Whether the text `line` announces moves that need not solve the level.
pub(super) fn names_saved_game(line: &str) -> bool {
    let letters = line.to_ascii_lowercase().replace([' ', '-', '_'], "");
    ["savedgame", "savegame", "snapshot"].iter().any(|name| letters.contains(name))
}

/// The moves of a line such as `Solution: rrUL`.
pub(super) fn after_label(line: &str) -> Option<&str> {
    let (label, moves) = line.rsplit_once(':')?;
    let is_labelled = is_moves(moves) && (names_solution(label) || names_saved_game(label));
    is_labelled.then_some(moves)
}

fn spell_out<T: Copy>(
    text: &str,
    limit: usize,
    item: impl Fn(usize, Action) -> T,
) -> Result<Vec<T>, NotationError> {
    let too_long = || format!("the moves are past the limit of {SOKOBAN_SOLUTION_MOVES}");
    expand(text, limit, too_long, |offset, letter| match step(letter) {
        Some(step) => RunSymbol::Item(item(offset, step)),
        None if letter.is_whitespace() || letter == SAVE_MARK => RunSymbol::Skipped,
        None if letter == '[' => RunSymbol::Refused("games in reverse mode are not read".into()),
        None => RunSymbol::Refused(format!("unknown move `{letter}`; LURD has l, u, r and d")),
    })
}

/// The steps that `text` spells, if they are at most `limit`.
pub(super) fn parse(text: &str, limit: usize) -> Result<Vec<Action>, NotationError> {
    spell_out(text, limit, |_, step| step)
}

/// The rest of `text` from the letter that spells the step at `index`.
pub(super) fn find_step(text: &str, index: usize) -> &str {
    let offsets = spell_out(text, SOKOBAN_SOLUTION_MOVES, |offset, _| offset as u32);
    match offsets.unwrap_or_default().get(index) {
        Some(&offset) => &text[offset as usize..],
        None => text,
    }
}

/// Reads an action file, if it looks like LURD. It may have comments, a title and properties.
pub(super) fn parse_file(source: &Source) -> Option<Result<Vec<Action>, InputError>> {
    // Blanking the rest out keeps every move at its offset, for errors.
    let mut moves = String::with_capacity(source.text().len());
    for line in source.text().split_inclusive('\n') {
        let content = line.split(['#', ';']).next().unwrap_or(line);
        if COURSE_ONLY_LINES.iter().any(|own| own.eq_ignore_ascii_case(content.trim())) {
            // One of the course's files that lacks its player id.
            return None;
        }
        let is_note = content.contains(':') || names_solution(content) || names_saved_game(content);
        let kept = after_label(content).unwrap_or(if is_note { "" } else { content });
        moves.extend(iter::repeat_n(' ', content.len() - kept.len()));
        moves.push_str(kept);
        moves.extend(iter::repeat_n(' ', line.len() - content.len()));
    }
    let first_word = moves.split_whitespace().find(|word| word.contains(char::is_alphabetic))?;
    if !resembles_moves(first_word) {
        return None;
    }
    let steps = parse(&moves, SOKOBAN_SOLUTION_MOVES);
    Some(steps.map_err(|error| source.locate(source.text(), &error)))
}
