//! The names that students give their files, and those that an assignment asks for.

use std::ffi::OsStr;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::support::text::ends_in;

/// Archives that we do not open. A student who sends one must still get a row.
const OTHER_ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zst"];

pub(super) fn is_archive(name: &str) -> bool {
    ends_in(name, "zip") || OTHER_ARCHIVES.iter().any(|extension| ends_in(name, extension))
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `name` with each accent joined to its letter. macOS writes them apart.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// What is left of a name when neither letter case nor the spelling of accents counts.
pub(crate) fn folded(name: &str) -> String {
    composed(&name.to_lowercase())
}

/// Whether a file called `name` stands for `wanted`. Its extension may be doubled, an editor may
/// have added `.txt`, and a browser may have numbered it, as in `a (1).txt`.
pub(super) fn stands_for(name: &str, wanted: &str) -> bool {
    let name = folded(name);
    let wanted = folded(wanted);
    let extension = wanted.rfind('.').map(|dot| &wanted[dot..]);
    let is_wanted = |name: &str| {
        let rest = name.strip_prefix(&wanted);
        rest.is_some_and(|rest| ["", ".txt"].contains(&rest) || Some(rest) == extension)
    };
    std::iter::successors(Some(name), |name| without_copy_number(name)).any(|it| is_wanted(&it))
}

/// Whether `name` stands for the last part of any of the `wanted` paths.
pub(super) fn is_wanted(name: &str, wanted: &[&Path]) -> bool {
    let mut names = wanted.iter().filter_map(|path| path.file_name()?.to_str());
    names.any(|wanted| stands_for(name, wanted))
}

fn without_copy_number(name: &str) -> Option<String> {
    let (stem, rest) = name.rsplit_once('(')?;
    let (number, after) = rest.split_once(')')?;
    is_number(number).then(|| [stem.trim_end(), after].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_differ_as_programs_change_it() {
        for name in ["SOLO.TXT", "solo.txt.txt", "solo (1).txt", "solo(2) (1).txt"] {
            assert!(stands_for(name, "solo.txt"), "{name}");
        }
        assert!(stands_for("lo\u{308}sung.txt", "Lösung.txt"));
        assert!(stands_for("solo (1).txt", "solo (1).txt"));
        for name in ["solo1.txt", "solo (old).txt", "my solo.txt", "solo.txt.bak"] {
            assert!(!stands_for(name, "solo.txt"), "{name}");
        }
    }
}
