//! `summary.md`, in GitHub's Markdown.

use super::{tables, words};
use crate::report::cells::markdown_text;
use crate::results::{Results, Verdict};

/// A job summary is read at a glance, and GitHub drops one of over 1 MiB.
const ROWS: usize = 60;
const LOST_GAMES: usize = 10;

pub(crate) fn summary(results: &Results) -> String {
    let mut blocks = vec![format!("## {}", markdown_text(&words::title(results)))];
    blocks.push(markdown_text(&words::facts(results).join(" · ")));
    let gates = results.gates.iter().take(ROWS).map(|gate| {
        let mark = match gate.verdict {
            Verdict::Passed => "✅",
            Verdict::Undecided => "⚠️",
            Verdict::Failed => "❌",
        };
        let [name, finding] =
            [&gate.name, &gate.finding].map(|text| markdown_text(&words::sentence(text)));
        format!("- {mark} **{name}** {}: {finding}", gate.verdict)
    });
    let warnings = results.warnings().into_iter().chain(results.alike_notes()).take(ROWS);
    let warnings =
        warnings.map(|warning| format!("- ⚠️ {}", markdown_text(&words::sentence(&warning))));
    blocks.push(gates.chain(warnings).collect::<Vec<_>>().join("\n"));
    if results.ranking.len() > 2 {
        blocks.extend(["### Ranking".into(), tables::ranking(results).markdown()]);
    }
    blocks.extend(["### Results".into(), tables::results(results, ROWS).markdown()]);
    blocks.push(tables::pairings(results, ROWS).markdown());
    let lost = tables::lost_games(results, LOST_GAMES);
    if !lost.rows.is_empty() {
        let advice = "Run a command in the result folder to step through its game.";
        blocks.extend([
            format!("### {}", words::lost_games_title(results)),
            advice.into(),
            lost.markdown(),
        ]);
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}
