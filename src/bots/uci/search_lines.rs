//! Reading what an engine says while it searches.

use crate::game::player::Note;

/// Takes what a line of `info` says of the best line into `note`. A score that is only a bound
/// leaves the last exact one in place.
pub(super) fn add_info(line: &str, note: &mut Note) {
    let mut words = line.split_whitespace();
    if words.next() != Some("info") {
        return;
    }
    let (mut said, mut is_bound) = (Note::default(), false);
    while let Some(word) = words.next().filter(|&word| word != "string") {
        match word {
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
    // Lines without a score come as time passes, so they do not repeat.
    if !has_score(&said) && has_score(note) {
        return;
    }
    note.nodes = said.nodes.or(note.nodes);
    if !is_bound {
        (note.score, note.mate, note.depth) = (said.score, said.mate, said.depth.or(note.depth));
    }
}

/// If the line is `bestmove`, the move that it names.
pub(super) fn best_move(line: &str) -> Option<Option<&str>> {
    let mut words = line.split_whitespace();
    (words.next()? == "bestmove").then(|| words.next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_counts_only_if_it_is_exact_and_the_best_lines() {
        let lines = "info depth 1 score mate 0\ninfo depth 2 multipv 1\tscore cp 31 nodes 40 pv e2e4\n\
                     info multipv 2 score cp -9\ninfo depth 2 score cp -800 multipv 3\n\
                     info depth 3 score cp 90 lowerbound nodes 70\ninfo nodes 99\n\
                     info string score cp 5\nscore cp 6";
        let mut note = Note::default();
        lines.lines().for_each(|line| add_info(line, &mut note));
        assert_eq!(note, Note { score: Some(31), depth: Some(2), ..Note::of_nodes(70) });
    }

    #[test]
    fn only_a_line_that_begins_with_bestmove_ends_a_search() {
        let lines = ["bestmove\te2e4 ponder e7e5", "bestmove", "info string bestmove e2e4", ""];
        assert_eq!(lines.map(best_move), [Some(Some("e2e4")), Some(None), None, None]);
    }
}
