//! The order of the folders that `history` is given, and what it calls them.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::{self, Component, Path, PathBuf};

/// A part of a name, which sorts as people count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Chunk {
    /// Without leading zeros, so a longer number is a larger one.
    Number {
        length: usize,
        digits: String,
    },
    Text(String),
}

/// The `folders` as given, unless they are in alphabetical order, as a shell's pattern leaves them.
/// Those are sorted by their numbers, so that `night-9` comes before `night-10`.
pub(super) fn in_order(folders: &[PathBuf]) -> Vec<&Path> {
    let mut folders: Vec<&Path> = folders.iter().map(PathBuf::as_path).collect();
    if folders.is_sorted_by_key(|folder| folder.as_os_str()) {
        folders.sort_by_cached_key(|folder| chunks(&folder.to_string_lossy()));
    } else if folders.is_sorted_by_key(|folder| as_most_locales_sort(folder)) {
        folders.sort_by_cached_key(|folder| chunks(&folder.to_string_lossy().to_lowercase()));
    }
    folders
}

/// Without letter case and punctuation.
fn as_most_locales_sort(folder: &Path) -> String {
    let name = folder.to_string_lossy().to_lowercase();
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn chunks(name: &str) -> Vec<Chunk> {
    let letters: Vec<char> = name.chars().collect();
    let chunk = |letters: &[char]| {
        let text = String::from_iter(letters);
        if letters[0].is_ascii_digit() {
            let digits = text.trim_start_matches('0');
            Chunk::Number { length: digits.len(), digits: digits.into() }
        } else {
            Chunk::Text(text)
        }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(chunk).collect()
}

/// The end of each folder's path, with as many parts as it takes to tell the folders apart.
pub(super) fn names(folders: &[&Path]) -> Vec<String> {
    let paths: Vec<Vec<String>> = folders.iter().map(|folder| parts(folder)).collect();
    let different_paths = count_different(&paths);
    let mut length = 1;
    loop {
        let end = |parts: &Vec<String>| parts[parts.len().saturating_sub(length)..].join("/");
        let names: Vec<String> = paths.iter().map(end).collect();
        if count_different(&names) == different_paths {
            return names;
        }
        length += 1;
    }
}

fn count_different<T: Eq + Hash>(items: &[T]) -> usize {
    items.iter().collect::<HashSet<&T>>().len()
}

fn parts(folder: &Path) -> Vec<String> {
    let mut parts = Vec::new();
    let absolute = path::absolute(folder).unwrap_or_else(|_| folder.into());
    for component in absolute.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy().into_owned()),
            Component::ParentDir => {
                parts.pop();
            }
            _ => {}
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ordered(names: &[&str]) -> Vec<String> {
        let folders: Vec<PathBuf> = names.iter().map(PathBuf::from).collect();
        in_order(&folders).iter().map(|folder| folder.display().to_string()).collect()
    }

    #[test]
    fn only_folders_in_alphabetical_order_are_sorted_by_their_numbers() {
        assert_eq!(ordered(&["n-1", "n-10", "n-9"]), ["n-1", "n-9", "n-10"]);
        assert_eq!(ordered(&["v1.10/r", "v1.2/r", "v2.0/r"]), ["v1.2/r", "v1.10/r", "v2.0/r"]);
        assert_eq!(ordered(&["10/out", "1/out", "2/out"]), ["1/out", "2/out", "10/out"]);
        assert_eq!(ordered(&["n-3", "n-10", "n-2"]), ["n-3", "n-10", "n-2"]);
        assert_eq!(ordered(&["base", "Change"]), ["base", "Change"]);
    }

    #[test]
    fn folders_of_one_name_are_told_apart_by_their_parents() {
        assert_eq!(
            names(&["a/results", "x/b/results/"].map(Path::new)),
            ["a/results", "b/results"]
        );
        assert_eq!(names(&["a/1", "a/2", "a/2"].map(Path::new)), ["1", "2", "2"]);
    }
}
