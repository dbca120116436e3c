//! One tournament game in PGN's export format. No date or time enters it.

use crate::game::player::Forfeit;
use crate::game::{Ending, Outcome, Scoresheet};
use crate::games::chess::position::Position;
use crate::games::chess::rules::MoveCounters;
use crate::games::chess::{Chess, TeamColor, chess960, fen};
use crate::matches::ADJUDICATION;
use crate::support::text::printable;

pub(super) const EVENT: &str = "replay tournament";
/// The standard wants lines of fewer than 80 characters.
const LINE_BYTES: usize = 79;

pub(super) fn game(sheet: &Scoresheet<Chess>, text: &mut String) {
    let result = match sheet.outcome {
        Outcome::White => "1-0",
        Outcome::Black => "0-1",
        Outcome::Draw => "1/2-1/2",
        _ => "*",
    };
    write_required_tags(sheet, result, text);
    write_other_tags(sheet, text);
    text.push('\n');

    let mut wrapped = WrappedText { line_start: text.len(), text };
    let mut position = sheet.start.position;
    let mut move_number = sheet.start.counters.move_number;
    for (ply, &played) in sheet.moves.iter().enumerate() {
        wrapped.add(|text| {
            if position.turn == TeamColor::White || ply == 0 {
                text.push_str(itoa::Buffer::new().format(move_number));
                text.push_str(if position.turn == TeamColor::White { ". " } else { "... " });
            }
            position.write_san(played, text);
        });
        if let Some(note) = sheet.notes.get(ply) {
            wrapped.add_comment(&note.to_string());
        }
        move_number = move_number.saturating_add(position.turn as u32);
        position = position.after(played);
    }
    wrapped.add_comment(sheet.reason.unwrap_or_default());
    wrapped.add(|text| text.push_str(result));
    text.push_str("\n\n");
}

/// The seven tags that every game has, in the standard's order.
fn write_required_tags(sheet: &Scoresheet<Chess>, result: &str, text: &mut String) {
    let mut tag = |name: &str, value: &str| write_tag(name, value, text);
    tag("Event", EVENT);
    tag("Site", "?");
    tag("Date", "????.??.??");
    tag("Round", itoa::Buffer::new().format(sheet.index.saturating_add(1)));
    tag("White", sheet.white);
    tag("Black", sheet.black);
    tag("Result", result);
}

/// The standard wants these in ASCII order.
fn write_other_tags(sheet: &Scoresheet<Chess>, text: &mut String) {
    let start = sheet.start;
    // A few starts of Chess960 castle as plain chess does, and only the setup tells them apart.
    let is_chess960 = start.is_chess960() || chess960::is_asked_for(sheet.setup) == Ok(true);
    let is_opening =
        start.position == Position::opening() && start.counters == MoveCounters::OPENING;
    let is_set_up = is_chess960 || !is_opening;
    let [white_clock, black_clock] = sheet.time_controls;
    let unequal_clocks = white_clock.zip(black_clock).filter(|(white, black)| white != black);

    let mut tag = |name: &str, value: &str| write_tag(name, value, text);
    if let Some((_, black)) = unequal_clocks {
        tag("BlackTimeControl", black);
    }
    if is_set_up {
        tag("FEN", &fen::write(start));
    }
    tag("PlyCount", itoa::Buffer::new().format(sheet.moves.len()));
    if is_set_up {
        tag("SetUp", "1");
    }
    tag("Termination", termination(sheet));
    if unequal_clocks.is_none()
        && let Some(clock) = white_clock.or(black_clock)
    {
        tag("TimeControl", clock);
    }
    if is_chess960 {
        tag("Variant", "Chess960");
    }
    if let Some((white, _)) = unequal_clocks {
        tag("WhiteTimeControl", white);
    }
}

fn write_tag(name: &str, value: &str, text: &mut String) {
    text.extend(["[", name, " \""]);
    for letter in printable(value).chars() {
        if matches!(letter, '"' | '\\') {
            text.push('\\');
        }
        text.push(letter);
    }
    text.push_str("\"]\n");
}

/// The nearest of the standard's words. The reason itself follows the last move, as a comment.
fn termination(sheet: &Scoresheet<Chess>) -> &'static str {
    let forfeit = Forfeit::ALL.into_iter().find(|forfeit| Some(forfeit.reason()) == sheet.reason);
    match forfeit {
        Some(Forfeit::Timeout) => "time forfeit",
        Some(Forfeit::Crash) => "abandoned",
        Some(_) => "rules infraction",
        None if sheet.outcome == Outcome::Unfinished => "unterminated",
        None if sheet.reason == Ending::ply_limit(sheet.outcome).reason() => "adjudication",
        None if sheet.reason == Some(ADJUDICATION) => "adjudication",
        None => "normal",
    }
}

/// Text that wraps between the pieces added to it.
struct WrappedText<'a> {
    text: &'a mut String,
    line_start: usize,
}

impl WrappedText<'_> {
    /// Users' text can neither end the comment, nor begin a line as a tag or an escape would.
    fn add_comment(&mut self, comment: &str) {
        let comment = printable(comment).replace(['{', '}'], "");
        let mut pieces: Vec<String> = Vec::new();
        for word in comment.split_whitespace() {
            let may_begin_line = word.starts_with(char::is_alphabetic);
            match pieces.last_mut() {
                Some(piece) if !may_begin_line => piece.extend([" ", word]),
                _ => pieces.push(word.into()),
            }
        }
        for (place, piece) in pieces.iter().enumerate() {
            let open = if place == 0 { "{" } else { "" };
            let close = if place + 1 == pieces.len() { "}" } else { "" };
            self.add(|text| text.extend([open, piece, close]));
        }
    }

    #[inline]
    fn add(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.text.len();
        if gap == self.line_start {
            return write(self.text);
        }
        self.text.push(' ');
        write(self.text);
        if self.text.len() - self.line_start > LINE_BYTES {
            self.text.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }
}
