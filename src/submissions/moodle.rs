//! The names in a download of Moodle.

use super::names::is_number;

/// `Full Name_ID_assignsubmission_file`, and then perhaps `_` and the name of a file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MoodleName {
    pub(super) student: String,
    /// Only Moodle's default group, of those who are in no other, has none.
    pub(super) id: Option<String>,
    /// Empty for a folder.
    pub(super) file: String,
}

impl MoodleName {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let file = rest.split_once('_').map_or("", |(_, file)| file).into();
        match owner.rsplit_once('_') {
            Some((student, id)) if is_number(id) => {
                Some(Self { student: student.into(), id: Some(id.into()), file })
            }
            None if !owner.is_empty() => Some(Self { student: owner.into(), id: None, file }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_hold_underscores_and_digits() {
        let name = MoodleName::parse("Mary_Jane 2nd_417_assignsubmission_file_my_a.txt").unwrap();
        assert_eq!(name.student, "Mary_Jane 2nd");
        assert_eq!(name.id.as_deref(), Some("417"));
        assert_eq!(name.file, "my_a.txt");
    }

    #[test]
    fn only_a_name_without_underscores_may_lack_the_id() {
        assert_eq!(MoodleName::parse("Default group_assignsubmission_file").unwrap().id, None);
        assert_eq!(MoodleName::parse("a_b_assignsubmission_file"), None);
    }
}
