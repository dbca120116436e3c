//! Finding people by a name that somebody else has spelt.

use std::collections::{BTreeSet, HashMap};

use crate::submissions::folded;

/// The places of people in a list, by their names. Letter case and punctuation do not count.
#[derive(Default)]
pub(super) struct NameIndex {
    by_letters: HashMap<String, BTreeSet<usize>>,
    /// For `Ann Lee` where the list has `Lee, Ann`.
    by_words: HashMap<Vec<String>, BTreeSet<usize>>,
}

impl NameIndex {
    pub(super) fn add(&mut self, name: &str, place: usize) {
        let mut words = words(name);
        if !words.is_empty() {
            self.by_letters.entry(words.concat()).or_default().insert(place);
            words.sort();
            self.by_words.entry(words).or_default().insert(place);
        }
    }

    /// Everybody of that name. Another order of its words counts only if nobody has this one.
    pub(super) fn find(&self, name: &str) -> Vec<usize> {
        let mut words = words(name);
        let in_order = self.by_letters.get(&words.concat());
        words.sort();
        let places = in_order.or(self.by_words.get(&words));
        places.into_iter().flatten().copied().collect()
    }
}

/// Whether two names are made of the same letters, however a course site has arranged them.
pub(super) fn have_same_letters(one: &str, other: &str) -> bool {
    sorted_letters(one) == sorted_letters(other)
}

fn sorted_letters(name: &str) -> Vec<char> {
    let mut letters: Vec<char> = words(name).concat().chars().collect();
    letters.sort_unstable();
    letters
}

fn words(name: &str) -> Vec<String> {
    let name = folded(name);
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_a_name_counts_only_where_it_tells_two_people_apart() {
        let mut index = NameIndex::default();
        for (place, name) in ["Li Wei", "Wei Li", "Müller, Ann", "?"].into_iter().enumerate() {
            index.add(name, place);
        }
        assert_eq!(index.find("wei_li"), [1]);
        assert_eq!(index.find("ann mu\u{308}ller"), [2]);
        assert_eq!(index.find("müllerann"), [2]);
        assert!(index.find("Ann").is_empty());
        assert!(index.find("!").is_empty());
    }
}
