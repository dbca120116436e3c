//! `report.html`: one page that needs no other file.

use std::io;
use std::path::Path;

use askama::Template;

use super::charts::{self, CrossRow, Gauge};
use super::plot::Plot;
use super::sweep_axes::SweepAxes;
use super::{player_sweep, sample_games, tables, words};
use crate::erased::AnyGame;
use crate::limits::REPORT_BYTES;
use crate::report::table::{ColumnKind, Table};
use crate::report::web::{self, WebGame};
use crate::results::{Results, Verdict};

pub(super) const STYLE: &str = include_str!("page.css");
const ROWS: usize = 200;
const GAUGES: usize = 40;
const LOST_GAMES: usize = 20;
/// No one game may crowd out all others.
const GAME_BYTES: usize = REPORT_BYTES / 4;

#[derive(Template)]
#[template(path = "pages/page.html")]
struct ReportPage {
    title: String,
    facts: Vec<String>,
    product: String,
    verdict: Option<Verdict>,
    gates: Vec<GateLine>,
    warnings: Vec<String>,
    ranking: Table,
    cross_table: Vec<CrossRow>,
    undecided: String,
    win_rates: Vec<Gauge>,
    win_rates_note: Option<String>,
    sweeps: Vec<(Plot, Option<String>)>,
    sprt: Option<(Plot, String)>,
    results: Table,
    pairings: Table,
    lengths: Option<Plot>,
    endings: Vec<Gauge>,
    game_sections: Vec<GameSection>,
    lost_games_title: &'static str,
    lost_games: Table,
    players: Table,
}

struct GateLine {
    verdict: Verdict,
    name: String,
    finding: String,
}

/// A board that shows some games of one pairing.
struct GameSection {
    title: String,
    web_games: Vec<WebGame>,
}

/// The page for `results`, with a few of the games in their `record`.
pub(crate) fn page(results: &Results, game: &dyn AnyGame, record: &Path) -> io::Result<String> {
    let choice = sample_games::choose(results);
    let wanted: Vec<u64> = choice.iter().flat_map(|(_, games)| games).copied().collect();
    let web_games = sample_games::load(game, record, &wanted, GAME_BYTES)?;
    let axes = SweepAxes::new(&results.plan.setups);
    let choice = choice.into_iter().map(|(row, games)| (axes.matchup(row), games));
    Ok(ReportPage::new(results).with_games(choice.collect(), web_games).to_string() + "\n")
}

impl ReportPage {
    fn new(results: &Results) -> Self {
        let mut gates: Vec<_> = results.gates.iter().collect();
        gates.sort_by_key(|gate| std::cmp::Reverse(gate.verdict));
        let gates = gates.into_iter().take(GAUGES).map(|gate| GateLine {
            verdict: gate.verdict,
            name: words::text(&gate.name),
            finding: words::sentence(&gate.finding),
        });
        let sprt = results.sprt.as_ref();
        Self {
            title: words::title(results),
            facts: words::facts(results),
            product: words::name(&results.product),
            verdict: (!results.gates.is_empty()).then(|| results.verdict()),
            gates: gates.collect(),
            warnings: results
                .warnings()
                .iter()
                .chain(&results.alike_notes())
                .take(GAUGES)
                .map(|it| words::sentence(it))
                .collect(),
            ranking: tables::ranking(results),
            cross_table: charts::cross_table(results),
            undecided: tables::undecided(results).to_lowercase(),
            win_rates: charts::win_rates(results, GAUGES),
            win_rates_note: tables::left_out(GAUGES, results.rows.len()),
            sweeps: player_sweep::plots(results)
                .into_iter()
                .chain(charts::sweep(results))
                .collect(),
            sprt: sprt.map(|sprt| (charts::sprt(sprt), sprt.test.model.to_string())),
            results: tables::results(results, ROWS),
            pairings: tables::pairings(results, ROWS / 2),
            lengths: charts::lengths(&results.lengths),
            endings: charts::endings(results),
            game_sections: Vec::new(),
            lost_games_title: words::lost_games_title(results),
            lost_games: tables::lost_games(results, LOST_GAMES),
            players: tables::players(results),
        }
    }

    /// Fills the room that is left: first with one game of each pairing, then with a second.
    fn with_games(
        mut self,
        choice: Vec<(String, Vec<u64>)>,
        mut web_games: Vec<(u64, WebGame)>,
    ) -> Self {
        let (titles, games): (Vec<_>, Vec<_>) = choice.into_iter().unzip();
        self.game_sections =
            titles.into_iter().map(|title| GameSection { title, web_games: Vec::new() }).collect();
        let mut room = REPORT_BYTES.saturating_sub(self.to_string().len() + 1);
        for turn in 0..games.iter().map(Vec::len).max().unwrap_or(0) {
            for (section, games) in self.game_sections.iter_mut().zip(&games) {
                let fits = |(index, web_game): &(u64, WebGame)| {
                    games.get(turn) == Some(index) && web_game.bytes() <= room
                };
                if let Some(place) = web_games.iter().position(fits) {
                    let (_, web_game) = web_games.swap_remove(place);
                    room -= web_game.bytes();
                    section.web_games.push(web_game);
                }
            }
        }
        self.game_sections.retain(|section| !section.web_games.is_empty());
        self
    }
}
