//! Reading what an engine says while it searches.

use crate::game::player::Note;

/// Takes what a line of `info` says of the best line into `note`. A score that is only a bound
/// leaves the last exact one in place.
pub(super) fn add_info(line: &str, note: &mut Note) {
    let mut words = line.split_whitespace();
    if words.next() != Some("info") {
        return;
    }
    let mut said = Note::default();
    let mut is_bound = false;
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "multipv" if words.next() != Some("1") => return,
            "depth" => said.depth = words.next().and_then(|word| word.parse().ok()),
            "nodes" => said.nodes = words.next().and_then(|word| word.parse().ok()),
            "cp" => said.score = words.next().and_then(|word| word.parse().ok()),
            "mate" => said.mate = words.next().and_then(|word| word.parse().ok()),
            "lowerbound" | "upperbound" => is_bound = true,
            _ => {}
        }
    }
    let has_score = |note: &Note| note.score.is_some() || note.mate.is_some();
    // Lines without a score come as time passes, so a second run would not have the same ones.
    if !has_score(&said) && has_score(note) {
        return;
    }
    note.nodes = said.nodes.or(note.nodes);
    if !is_bound {
        note.score = said.score;
        note.mate = said.mate;
        note.depth = said.depth.or(note.depth);
    }
}

/// The line that ends a search.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BestMove<'a> {
    /// The move that it names, if it names one.
    pub(super) chosen: Option<&'a str>,
}

impl<'a> BestMove<'a> {
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let mut words = line.split_whitespace();
        if words.next()? != "bestmove" {
            return None;
        }
        Some(Self { chosen: words.next() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_only_if_it_is_exact_and_the_best_lines() {
        let lines = "info depth 1 score mate 0\n\
                     info depth 2 multipv 1\tscore cp 31 nodes 40 pv e2e4\n\
                     info multipv 2 score cp -9\ninfo depth 2 score cp -800 multipv 3\n\
                     info depth 3 score cp 90 lowerbound nodes 70\ninfo nodes 99\n\
                     info string score cp 5\nscore cp 6";
        let mut note = Note::default();
        for line in lines.lines() {
            add_info(line, &mut note);
        }
        assert_eq!(note, Note { score: Some(31), depth: Some(2), ..Note::of_nodes(70) });
    }

    #[test]
    fn only_a_line_that_begins_with_bestmove_ends_a_search() {
        let with_move = BestMove::read("bestmove\te2e4 ponder e7e5");
        assert_eq!(with_move, Some(BestMove { chosen: Some("e2e4") }));
        assert_eq!(BestMove::read("bestmove"), Some(BestMove { chosen: None }));
        assert_eq!(BestMove::read("info string bestmove e2e4"), None);
        assert_eq!(BestMove::read(""), None);
    }
}
