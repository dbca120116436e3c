//! The page of `replay rate`, which is made to be published.

use askama::Template;

use super::RatingList;
use crate::report::cross_table::{CrossRow, cross_rows};
use crate::report::labels;
use crate::report::table::{ColumnKind, Table};
use crate::support::text::{capitalised, plural};
use crate::tournament::report::pages::{Headline, standings};
use crate::tournament::report::ranking;
use crate::tournament::{Standing, Verdict};

/// A table of more players would take the page past a few megabytes.
const CROSS_TABLE_PLAYERS: usize = 100;

#[derive(Template)]
#[template(path = "ratings/page.html")]
struct RatingPage {
    title: &'static str,
    players: String,
    headlines: Vec<Headline>,
    /// One for each group of players who are joined by games.
    rankings: Vec<Table>,
    origin: String,
    has_places: bool,
    cross_table: Vec<CrossRow>,
    cross_table_note: Option<String>,
}

impl RatingList {
    /// What `--html` writes: a page with the ranking and the cross-table, which needs no other file.
    /// It names neither files nor commands.
    pub fn html(&self) -> String {
        let all = self.standings();
        let best: Vec<&str> = all.iter().take(CROSS_TABLE_PLAYERS).map(|it| &*it.player).collect();
        let table = |group| standings(group, "Drawn").with_note(ranking::note(group));
        let warnings = self.warnings();
        let warning = |text: &String| Headline::new(Verdict::Undecided, &capitalised(text));
        let leader = if warnings.is_empty() { leader(all) } else { None };
        let page = RatingPage {
            title: "Ranking",
            players: plural(all.len(), "player"),
            headlines: leader.into_iter().chain(warnings.iter().map(warning)).collect(),
            rankings: ranking::groups(all).map(table).collect(),
            origin: match &self.anchor {
                Some(anchor) => {
                    format!("{} is fixed at {}", labels::name(&anchor.player), anchor.elo)
                }
                None => "the mean of all players is 0".into(),
            },
            has_places: all.iter().any(|standing| !standing.places.is_empty()),
            cross_table: cross_rows(&best, |player, opponent| self.results(player, opponent)),
            cross_table_note: labels::part(
                best.len(),
                all.len() as u64,
                "players",
                "The ranking has all.",
            ),
        };
        page.to_string() + "\n"
    }
}

/// Who is first, and whether the intervals leave room for doubt.
fn leader(ranking: &[Standing]) -> Option<Headline> {
    let [first, second, ..] = ranking else { return None };
    let names = [first, second].map(|standing| labels::name(&standing.player));
    let [first_name, second_name] = &names;
    if first.rank == second.rank {
        let sentence = format!("{first_name} and {second_name} share first place");
        return Some(Headline::new(Verdict::Undecided, &sentence));
    }
    let is_clear = first.rating?.interval.low > second.rating?.interval.high;
    let (tone, evidence) = if is_clear {
        (Verdict::Passed, format!("Its interval lies wholly above that of {second_name}"))
    } else {
        (
            Verdict::Undecided,
            format!(
                "Its interval overlaps that of {second_name}, so more games might change their order"
            ),
        )
    };
    let headline = Headline::new(tone, &format!("{first_name} is first"));
    Some(Headline { evidence: Some(evidence), ..headline })
}
