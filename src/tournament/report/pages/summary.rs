//! `summary.md`, in GitHub's Markdown.

use super::lost_games::{self, ForfeitCauses};
use super::words::Headline;
use super::{tables, words};
use crate::report::cells::markdown_text;
use crate::tournament::results::{Results, Verdict};

/// A job summary is read at a glance, and GitHub drops one of over 1 MiB.
const ROWS: usize = 60;
const LOST_GAMES: usize = 10;

pub(crate) fn summary(results: &Results, causes: ForfeitCauses) -> String {
    let mut blocks = vec![format!("## {}", markdown_text(&words::title(results)))];
    let (headlines, note) = words::headlines(results, ROWS);
    blocks.push(Vec::from_iter(headlines.iter().map(list_item)).join("\n"));
    if let Some(note) = note {
        blocks.push(note);
    }
    if let Some(sprt) = &results.sprt {
        blocks.push(words::sprt_terms(&sprt.test));
    }
    blocks.push(markdown_text(&words::facts(results).join(" · ")));
    if results.ranking.len() > 2 {
        blocks.extend(["### Ranking".into(), tables::ranking(results).markdown()]);
    }
    blocks.extend(["### Results".into(), tables::results(results, ROWS).markdown()]);
    blocks.push(tables::pairings(results, ROWS).markdown());
    let lost = lost_games::table(results, &lost_games::choose(results, causes, LOST_GAMES), &[]);
    if !lost.rows.is_empty() {
        let advice = "Run a command in the result folder to step through its game.";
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
    let sentence = markdown_text(&line.sentence);
    match &line.gate {
        Some(gate) => format!("- {mark} {sentence}. **{}** {}.", markdown_text(gate), line.verdict),
        None => format!("- {mark} {sentence}."),
    }
}
