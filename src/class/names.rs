//! What the names of a download's files tell.

use std::path::Path;

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_ID_assignsubmission_file`, and then perhaps `_` and the name of a file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MoodleName {
    pub(super) student: String,
    pub(super) id: String,
    /// Empty for a folder.
    pub(super) file: String,
}

impl MoodleName {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        Some(Self { student: student.into(), id: id.into(), file: file.into() })
    }
}

/// `name_[LATE_]userid_fileid_original`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CanvasName {
    pub(super) student: String,
    pub(super) is_late: bool,
    pub(super) id: String,
    pub(super) file_id: u128,
    pub(super) original: String,
}

impl CanvasName {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let parts = Vec::from_iter(name.split('_'));
        let ids = (1..parts.len().saturating_sub(2))
            .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
        let is_late = ids > 1 && parts[ids - 1].eq_ignore_ascii_case("late");
        Some(Self {
            student: parts[..ids - usize::from(is_late)].join("_"),
            is_late,
            id: parts[ids].into(),
            file_id: parts[ids + 1].parse().ok()?,
            original: parts[ids + 2..].join("_"),
        })
    }

    /// The name of the first upload, if this is a resubmission: `a.txt` for `a-1.txt`.
    pub(crate) fn first_name(&self, wanted: &[&Path]) -> Option<String> {
        let names = || wanted.iter().filter_map(|path| path.file_name()?.to_str());
        let stem = |name: &'_ str| name.split('.').next().unwrap_or_default().to_lowercase();
        let (before, after) = self.original.rsplit_once('-')?;
        let (number, extensions) = after.split_at(after.find('.').unwrap_or(after.len()));
        let first = [before, extensions].concat();
        // `level-1.txt` may be asked for, and `level-1.zip` may hold it.
        let is_asked_for =
            names().any(|name| stem(name) == stem(&self.original)) && !before.contains('.');
        (is_number(number) && !is_asked_for).then_some(first)
    }

    /// Whether it is a later upload of the same file as `older`.
    pub(super) fn replaces(&self, older: &Self, wanted: &[&Path]) -> bool {
        match [self, older].map(|upload| upload.first_name(wanted)) {
            [None, None] => self.original == older.original,
            [own, other] => {
                own.as_ref().unwrap_or(&self.original).to_lowercase()
                    == other.as_ref().unwrap_or(&older.original).to_lowercase()
            }
        }
    }
}

/// Whether a file called `name` stands for `wanted`: in any letter case, and perhaps with the extension
/// doubled, or with the `.txt` that an editor has added.
pub(super) fn stands_for(name: &str, wanted: &str) -> bool {
    let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
    let extension = wanted.rfind('.').map(|dot| &wanted[dot..]);
    name.strip_prefix(&wanted)
        .is_some_and(|rest| ["", ".txt"].contains(&rest) || Some(rest) == extension)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_hold_underscores_and_digits() {
        let moodle = MoodleName::parse("Mary_Jane 2nd_417_assignsubmission_file_my_a.txt").unwrap();
        assert_eq!([moodle.student, moodle.id, moodle.file], ["Mary_Jane 2nd", "417", "my_a.txt"]);
        let canvas = CanvasName::parse("de_la_cruz2_LATE_12_345_try_1_2.txt").unwrap();
        assert_eq!(
            [canvas.student, canvas.id, canvas.original],
            ["de_la_cruz2", "12", "try_1_2.txt"]
        );
        assert!(canvas.is_late && !CanvasName::parse("late_1_2_a.txt").unwrap().is_late);
        assert_eq!(
            (CanvasName::parse("a_1_2"), MoodleName::parse("a_b_assignsubmission_file")),
            (None, None)
        );
    }

    #[test]
    fn a_wanted_name_with_a_number_is_no_resubmission() {
        let wanted = ["level-1.txt", "level-2.txt", "a.txt"].map(Path::new);
        for (original, first) in [
            ("level-1.txt", None),
            ("LEVEL-2.zip", None),
            ("level-1-1.txt", Some("level-1.txt")),
            ("a-12.txt", Some("a.txt")),
            ("a.txt-1.txt", Some("a.txt.txt")),
            ("a-1.txt.txt", Some("a.txt.txt")),
            ("my-a.txt", None),
        ] {
            let upload = CanvasName::parse(&format!("x_1_2_{original}")).unwrap();
            assert_eq!(upload.first_name(&wanted).as_deref(), first, "{original}");
        }
    }
}
