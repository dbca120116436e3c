//! `summary.md`, in GitHub's Markdown.

use std::collections::HashSet;

use super::words::Headline;
use super::{forfeits, lost_games, sprt_words, tables, words};
use crate::report::cells::markdown_text;
use crate::support::limits::REPORT_LOST_GAMES;
use crate::tournament::forfeit_file::StoredForfeits;
use crate::tournament::results::{Results, Verdict};

/// A job summary is read at a glance, and GitHub drops one of over 1 MiB.
const ROWS: usize = 60;
const LOST_GAMES: usize = 10;

pub(crate) fn summary(results: &Results, stored: &StoredForfeits) -> String {
    let mut blocks = vec![format!("## {}", markdown_text(&words::title(results)))];
    let (headlines, note) = words::headlines(results, ROWS);
    blocks.push(Vec::from_iter(headlines.iter().map(list_item)).join("\n"));
    if let Some(note) = note {
        blocks.push(note);
    }
    if let Some(sprt) = &results.sprt {
        blocks.push(sprt_words::terms(&sprt.test));
    }
    blocks.push(markdown_text(&words::facts(results).join(" · ")));
    if let Some(ranking) = tables::ranking(results) {
        blocks.extend(["### Ranking".into(), ranking.markdown()]);
    }
    if let Some(places) = tables::places(results) {
        blocks.extend(["### Places".into(), places.markdown()]);
    }
    if !results.disqualified().is_empty() {
        blocks.extend(["### Disqualified".into(), tables::disqualified(results, ROWS).markdown()]);
    }
    blocks.extend(["### Results".into(), tables::results(results, ROWS).markdown()]);
    blocks.push(tables::pairings(results, ROWS).markdown());
    let lost = lost_games::choose(results, stored, REPORT_LOST_GAMES);
    let groups = forfeits::groups(&lost);
    if !groups.is_empty() {
        blocks.extend(["### Forfeits".into(), forfeits::table(stored, &groups).markdown()]);
    }
    let lost = lost_games::table(results, &lost[..lost.len().min(LOST_GAMES)], &HashSet::new());
    if !lost.is_empty() {
        let advice = match results.facts.outside {
            None => "Run a command in the result folder to step through its game.",
            Some(outside) if outside.has_moves() => {
                "To step through a game, run its command in the result folder, with your referee."
            }
            Some(_) => "",
        };
        blocks.extend([
            format!("### {}", lost_games::title(results)),
            advice.into(),
            lost.markdown(),
        ]);
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn list_item(line: &Headline) -> String {
    let mark = match line.verdict {
        Verdict::Passed => "✅",
        Verdict::Undecided => "⚠️",
        Verdict::Failed => "❌",
    };
    let mut sentence = markdown_text(&line.sentence);
    if let Some(evidence) = &line.evidence {
        sentence.extend([". ", &markdown_text(evidence)]);
    }
    match &line.gate {
        Some(gate) => format!("- {mark} {sentence}. **{}** {}.", markdown_text(gate), line.verdict),
        None => format!("- {mark} {sentence}."),
    }
}
