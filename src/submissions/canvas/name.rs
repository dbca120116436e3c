//! What the name of one file in a download of Canvas can mean.

use std::path::Path;

use crate::submissions::names::{is_number, is_wanted};

/// What follows the user id of a text entry and of a link.
const ENTRY_NAMES: [&str; 2] = ["text.html", "link.html"];
const ANONYMOUS_CODE_LETTERS: usize = 5;
const UUID_LETTERS: usize = 36;

/// One reading of a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CanvasName {
    pub(super) student: String,
    /// The user id, or the code of an anonymous student.
    pub(super) id: String,
    pub(super) is_late: bool,
    /// The id of a quiz's question.
    pub(super) question: Option<String>,
    /// A text entry and a link have none.
    pub(super) file_id: Option<u128>,
    pub(super) original: String,
    /// Whether it has `LATE`, `anon` or `question` where Canvas puts them.
    pub(super) has_canvas_word: bool,
    /// Whether an id begins with a zero, as none of Canvas's does.
    pub(super) has_padded_number: bool,
}

impl CanvasName {
    /// Every way of reading `name`. There can be several, since a group may be called `team_2`.
    pub(crate) fn readings(name: &str) -> Vec<Self> {
        let parts: Vec<&str> = name.split('_').collect();
        if let Some(only) = Self::anonymous(&parts) {
            return vec![only];
        }
        // Canvas keeps no number between two underscores within a student's name.
        let Some(first) = (1..parts.len()).find(|&place| is_number(parts[place])) else {
            return Vec::new();
        };
        if let Some(quiz) = Self::of_quiz(&parts, first) {
            return quiz;
        }
        let is_late_next = parts.get(first + 1).is_some_and(|part| is_late_word(part));
        let second = if is_late_next { first + 2 } else { first + 1 };
        [first, second].into_iter().filter_map(|id| Self::with_id_at(&parts, id)).collect()
    }

    /// `NAME_[LATE_]USERID_…`
    fn with_id_at(parts: &[&str], place: usize) -> Option<Self> {
        let id = *parts.get(place).filter(|id| is_number(id))?;
        let is_late = place > 1 && is_late_word(parts[place - 1]);
        let file = Self::of_file(&parts[place + 1..])?;
        let name_end = if is_late { place - 1 } else { place };
        Some(Self {
            student: parts[..name_end].join("_"),
            id: id.into(),
            is_late,
            has_canvas_word: is_late && parts[place - 1] == "LATE",
            has_padded_number: file.has_padded_number || id.starts_with('0'),
            ..file
        })
    }

    /// `[LATE_]anon_CODE_…`
    fn anonymous(parts: &[&str]) -> Option<Self> {
        let is_late = parts[0] == "LATE";
        let rest = if is_late { &parts[1..] } else { parts };
        let ["anon", code, file @ ..] = rest else { return None };
        let is_code = code.len() == ANONYMOUS_CODE_LETTERS
            && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !is_code {
            return None;
        }
        Some(Self {
            student: "anon".into(),
            id: (*code).into(),
            is_late,
            has_canvas_word: true,
            ..Self::of_file(file)?
        })
    }

    /// `NAMEUSERID_question_QUESTIONID_…`. A name may end in digits, so the id may be any end of
    /// them. The longest comes first.
    fn of_quiz(parts: &[&str], question: usize) -> Option<Vec<Self>> {
        let [owner @ .., "question"] = &parts[..question] else { return None };
        let owner = owner.join("_");
        let file = Self::of_file(&parts[question + 1..])?;
        let first_digit = owner.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
        if first_digit == owner.len() {
            return None;
        }
        let split_at = |place: usize| Self {
            student: owner[..place].into(),
            id: owner[place..].into(),
            question: Some(parts[question].into()),
            has_canvas_word: true,
            ..file.clone()
        };
        Some((first_digit..owner.len()).map(split_at).collect())
    }

    /// `FILEID_ORIGINAL`, or the name of a text entry or a link.
    fn of_file(parts: &[&str]) -> Option<Self> {
        match parts {
            [entry] if ENTRY_NAMES.contains(entry) => {
                Some(Self { original: (*entry).into(), ..Self::default() })
            }
            [id, original @ ..] if is_number(id) && !original.is_empty() => Some(Self {
                file_id: Some(id.parse().ok()?),
                original: original.join("_"),
                has_padded_number: id.starts_with('0'),
                ..Self::default()
            }),
            _ => None,
        }
    }

    /// The names that the file may have had before Canvas made it unique, the latest first:
    /// `a-1.txt` and `a.txt` for `a-1-1.txt`. A name that is `wanted` is the student's own.
    pub(crate) fn earlier_names(&self, wanted: &[&Path]) -> Vec<String> {
        let mut names = Vec::new();
        let mut name = &self.original;
        while let Some(earlier) = without_ending(name)
            && !is_wanted(name, wanted)
        {
            names.push(earlier);
            name = &names[names.len() - 1];
        }
        names
    }
}

/// Older versions of Canvas write it in lower case.
fn is_late_word(part: &str) -> bool {
    part.eq_ignore_ascii_case("late")
}

/// `name` without the `-1` or the `-UUID` before its extension.
fn without_ending(name: &str) -> Option<String> {
    let dash = name.rfind('-')?;
    let stem_end = name[dash..].find('.').map_or(name.len(), |dot| dash + dot);
    let (stem, extensions) = name.split_at(stem_end);
    let before = match before_uuid(stem) {
        Some(before) => before.strip_suffix('-')?,
        None if is_number(&stem[dash + 1..]) => &stem[..dash],
        None => return None,
    };
    if before.is_empty() { None } else { Some([before, extensions].concat()) }
}

/// What comes before the UUID in which `stem` ends, if it ends in one.
fn before_uuid(stem: &str) -> Option<&str> {
    let (before, end) = stem.split_at_checked(stem.len().checked_sub(UUID_LETTERS)?)?;
    if uuid::Uuid::try_parse(end).is_ok() { Some(before) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(name: &str) -> Vec<String> {
        let spell = |it: CanvasName| {
            let late = if it.is_late { " late" } else { "" };
            format!("{} {}{late} {}", it.student, it.id, it.original)
        };
        CanvasName::readings(name).into_iter().map(spell).collect()
    }

    #[test]
    fn each_kind_of_name_has_its_readings() {
        let cases: [(&str, &[&str]); 11] = [
            ("de_la_cruz2_LATE_12_345_try_1_2.txt", &["de_la_cruz2 12 late try_1_2.txt"]),
            ("late_1_2_a.txt", &["late 1 a.txt"]),
            ("team_2_41_701_a.txt", &["team 2 701_a.txt", "team_2 41 a.txt"]),
            ("team_2_LATE_41_701_a.txt", &["team_2 41 late a.txt"]),
            ("LATE_anon_aB3x9_701_a.txt", &["anon aB3x9 late a.txt"]),
            ("anon_12345_text.html", &["anon 12345 text.html"]),
            ("kim_LATE_41_link.html", &["kim 41 late link.html"]),
            ("lee-kim41_question_7_701_a.txt", &["lee-kim 41 a.txt", "lee-kim4 1 a.txt"]),
            ("kim_41_701_question_1_2_a.txt", &["kim 41 question_1_2_a.txt"]),
            ("a_1_2", &[]),
            ("notes.txt", &[]),
        ];
        for (name, readings) in cases {
            assert_eq!(spelt(name), readings, "{name}");
        }
    }

    #[test]
    fn a_wanted_name_with_a_number_is_no_resubmission() {
        let wanted = ["level-1.txt", "a.txt"].map(Path::new);
        for (original, first) in [
            ("level-1.txt", None),
            ("level-1-1.txt", Some("level-1.txt")),
            ("a-12.txt", Some("a.txt")),
            ("a-1-1.txt", Some("a.txt")),
            ("a-1-0b6a3c1e-52f4-4d0a-9d3e-123456789012.txt", Some("a.txt")),
            ("a.txt-1.txt", Some("a.txt.txt")),
            ("a-1.txt.txt", Some("a.txt.txt")),
            ("my-a.txt", None),
        ] {
            let upload = CanvasName { original: original.into(), ..CanvasName::default() };
            assert_eq!(upload.earlier_names(&wanted).pop().as_deref(), first, "{original}");
        }
    }
}
