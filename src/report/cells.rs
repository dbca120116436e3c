//! Users' text in CSV cells, in Markdown and in commands.

use std::borrow::Cow;

use crate::support::text::printable;

/// `text` as a CSV cell that a spreadsheet shows instead of running it as a formula. A number
/// is left plain, negative or not.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    let digits = text.strip_prefix('-').unwrap_or(&text);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && text.parse::<f64>().is_ok();
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        return format!("'{text}").into();
    }
    text
}

/// A [`text_cell`] as it stands between two commas, for rows that no CSV writer quotes.
pub(crate) fn quoted_cell(text: &str) -> String {
    let cell = text_cell(text);
    if cell.contains([',', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.into()
    }
}

/// `text` as Markdown that shows just that, within a line.
pub(crate) fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => {
                escaped.extend(['\\', character]);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A command to paste into a POSIX shell.
pub(crate) fn shell_command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    printable(&shell_words::join(words)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_disarmed_and_numbers_are_not() {
        let cells = ["=1+1", " @x", "-2+3", "+1", "\t=1", "-12.5", "smart"].map(text_cell);
        assert_eq!(cells, ["'=1+1", "' @x", "'-2+3", "'+1", "\\t=1", "-12.5", "smart"]);
    }

    #[test]
    fn a_command_quotes_what_a_shell_would_act_on() {
        assert_eq!(shell_command(["replay", "my map;rm.map"]), "replay 'my map;rm.map'");
    }
}
