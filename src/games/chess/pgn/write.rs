//! One tournament game in PGN's export format. No date or time enters it.

use crate::game::player::Forfeit;
use crate::game::{Ending, Outcome, Scoresheet};
use crate::games::chess::position::Position;
use crate::games::chess::rules::MoveCounters;
use crate::games::chess::{Chess, TeamColor, chess960, fen};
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
    write_tags(sheet, result, text);
    text.push('\n');

    let mut wrapped = WrappedText { line_start: text.len(), text };
    let (mut position, mut move_number) = (sheet.start.position, sheet.start.counters.move_number);
    for (ply, &played) in sheet.moves.iter().enumerate() {
        wrapped.add(|text| {
            if position.turn == TeamColor::White || ply == 0 {
                text.push_str(itoa::Buffer::new().format(move_number));
                text.push_str(if position.turn == TeamColor::White { ". " } else { "... " });
            }
            position.write_san(played, text);
        });
        sheet.notes.get(ply).inspect(|note| wrapped.add_comment(&note.to_string()));
        move_number = move_number.saturating_add(position.turn as u32);
        position = position.after(played);
    }
    wrapped.add_comment(sheet.reason.unwrap_or_default());
    wrapped.add(|text| text.push_str(result));
    text.push_str("\n\n");
}

fn write_tags(sheet: &Scoresheet<Chess>, result: &str, text: &mut String) {
    let mut tag = |name: &str, value: &str| {
        text.extend(["[", name, " \""]);
        for letter in printable(value).chars() {
            if matches!(letter, '"' | '\\') {
                text.push('\\');
            }
            text.push(letter);
        }
        text.push_str("\"]\n");
    };
    tag("Event", EVENT);
    tag("Site", "?");
    tag("Date", "????.??.??");
    tag("Round", itoa::Buffer::new().format(sheet.index.saturating_add(1)));
    tag("White", sheet.white);
    tag("Black", sheet.black);
    tag("Result", result);
    // A few of its starts castle as plain chess does, and only the setup tells them apart.
    let is_chess960 = sheet.start.is_chess960() || chess960::is_asked_for(sheet.setup) == Ok(true);
    let is_set_up = is_chess960
        || (sheet.start.position, sheet.start.counters)
            != (Position::opening(), MoveCounters::OPENING);
    let [white, black] = sheet.time_controls;
    let differ = white.zip(black).is_some_and(|(white, black)| white != black);
    let (fen, mut plies) = (is_set_up.then(|| fen::write(sheet.start)), itoa::Buffer::new());
    // The standard wants the other tags in ASCII order.
    let others = [
        ("BlackTimeControl", black.filter(|_| differ)),
        ("FEN", fen.as_deref()),
        ("PlyCount", Some(plies.format(sheet.moves.len()))),
        ("SetUp", is_set_up.then_some("1")),
        ("Termination", Some(termination(sheet))),
        ("TimeControl", white.or(black).filter(|_| !differ)),
        ("Variant", is_chess960.then_some("Chess960")),
        ("WhiteTimeControl", white.filter(|_| differ)),
    ];
    for (name, value) in others {
        value.inspect(|value| tag(name, value));
    }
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
        None if sheet.reason == Some(crate::matches::ADJUDICATION) => "adjudication",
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
        let is_break = |word: &str| word.starts_with(char::is_alphabetic);
        let mut pieces: Vec<String> = Vec::new();
        for word in comment.split_whitespace() {
            match pieces.last_mut().filter(|_| !is_break(word)) {
                Some(piece) => piece.extend([" ", word]),
                None => pieces.push(word.into()),
            }
        }
        for (place, piece) in pieces.iter().enumerate() {
            let (open, close) = (place == 0, place + 1 == pieces.len());
            self.add(|text| {
                text.extend([if open { "{" } else { "" }, piece, if close { "}" } else { "" }])
            });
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
