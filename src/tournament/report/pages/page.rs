//! `report.html`: one page that needs no other file.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use askama::Template;

use super::charts::{self, CrossRow, Gauge};
use super::lost_games::{self, ForfeitCauses};
use super::sample_games::SampleGame;
use super::sweep_axes::SweepAxes;
use super::sweep_plot::SweepPlot;
use super::words::Headline;
use super::{player_sweep, sample_games, setup_sweep, tables, words};
use crate::erased::AnyGame;
use crate::report::labels;
use crate::report::plot::Plot;
use crate::report::table::{ColumnKind, Table};
use crate::report::web::{self, WebGame};
use crate::support::limits::REPORT_BYTES;
use crate::tournament::results::{Results, Verdict};

const ROWS: usize = 200;
const GAUGES: usize = 40;
const ENDINGS: usize = 24;
const LOST_GAMES: usize = 20;
/// No one game may crowd out all others.
const GAME_BYTES: usize = REPORT_BYTES / 4;

#[derive(Template)]
#[template(path = "tournament/report/pages/page.html")]
struct ReportPage {
    title: String,
    facts: Vec<String>,
    product: String,
    verdict: Option<Verdict>,
    headlines: Vec<Headline>,
    headlines_note: Option<String>,
    ranking: Table,
    cross_table: Vec<CrossRow>,
    undecided: String,
    win_rates: Vec<Gauge>,
    win_rates_note: Option<String>,
    sweeps: Vec<SweepPlot>,
    sprt: Option<(Plot, String)>,
    results: Table,
    pairings: Table,
    lengths: Option<Plot>,
    endings: Vec<Gauge>,
    endings_note: Option<String>,
    game_sections: Vec<GameSection>,
    lost_games_title: &'static str,
    lost_games: Table,
    players: Table,
}

/// A board that shows some games of one pairing.
struct GameSection {
    /// The place of the pairing's first row.
    row: usize,
    title: String,
    web_games: Vec<WebGame>,
}

/// The page for `results`, with a few of the games in their `record`.
pub(crate) fn page(
    results: &Results,
    game: &dyn AnyGame,
    record: &Path,
    causes: ForfeitCauses,
) -> io::Result<String> {
    let lost = lost_games::choose(results, causes, LOST_GAMES);
    let wanted = sample_games::choose(results, &lost);
    let web_games = sample_games::load(game, record, &wanted, GAME_BYTES)?;
    // The room is measured with a link to every board, and those that found none are then taken out.
    let all = Vec::from_iter(wanted.iter().map(|game| game.index));
    let mut page = ReportPage::new(results, lost_games::table(results, &lost, &all));
    let shown = page.add_games(&wanted, web_games, &SweepAxes::new(&results.plan.setups));
    page.lost_games = lost_games::table(results, &lost, &shown);
    Ok(page.to_string() + "\n")
}

impl ReportPage {
    fn new(results: &Results, lost_games: Table) -> Self {
        let (headlines, headlines_note) = words::headlines(results, GAUGES);
        let sprt = results.sprt.as_ref();
        Self {
            title: words::title(results),
            facts: words::facts(results),
            product: labels::name(&results.product),
            verdict: (!results.gates.is_empty()).then(|| results.verdict()),
            headlines,
            headlines_note,
            ranking: tables::ranking(results),
            cross_table: charts::cross_table(results),
            undecided: tables::undecided(results).to_lowercase(),
            win_rates: charts::win_rates(results, GAUGES),
            win_rates_note: tables::left_out(GAUGES, results.rows.len()),
            sweeps: player_sweep::plots(results)
                .into_iter()
                .chain(setup_sweep::plot(results))
                .collect(),
            sprt: sprt.map(|sprt| (charts::sprt(sprt), words::sprt_terms(&sprt.test))),
            results: tables::results(results, ROWS),
            pairings: tables::pairings(results, ROWS / 2),
            lengths: charts::lengths(&results.lengths),
            endings: charts::endings(results, ENDINGS),
            endings_note: labels::part(
                ENDINGS,
                results.endings.len() as u64,
                "ways to end",
                "games.csv has the end of every game.",
            ),
            game_sections: Vec::new(),
            lost_games_title: lost_games::title(results),
            lost_games,
            players: tables::players(results),
        }
    }

    /// Fills the room that is left with the `wanted` games, in their order, and gives the indexes of those that fit.
    fn add_games(
        &mut self,
        wanted: &[SampleGame],
        mut web_games: HashMap<u64, WebGame>,
        axes: &SweepAxes,
    ) -> Vec<u64> {
        for SampleGame { pairing, .. } in wanted {
            if self.game_sections.iter().all(|section| section.row != pairing.place) {
                let title = axes.matchup(pairing);
                self.game_sections.push(GameSection {
                    row: pairing.place,
                    title,
                    web_games: Vec::new(),
                });
            }
        }
        let mut room = REPORT_BYTES.saturating_sub(self.to_string().len() + 1);
        let mut shown = Vec::new();
        for game in wanted {
            let section = self.game_sections.iter_mut().find(|it| it.row == game.pairing.place);
            if let Some(section) = section
                && let Some(web_game) = web_games.remove(&game.index)
                && web_game.bytes() <= room
            {
                room -= web_game.bytes();
                section.web_games.push(web_game);
                shown.push(game.index);
            }
        }
        self.game_sections.retain(|section| !section.web_games.is_empty());
        shown
    }
}
