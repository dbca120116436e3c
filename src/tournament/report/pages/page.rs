//! `report.html`: one page that needs no other file.

use std::collections::{HashMap, HashSet};
use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use askama::Template;

use super::charts::{self, Gauge};
use super::forfeits::{self, ForfeitGroup};
use super::lost_games::{self, LostGame};
use super::measure::Measure;
use super::sample_games::{self, SampleGame};
use super::sweep_axes::SweepAxes;
use super::sweep_plot::SweepPlot;
use super::words::{self, Headline};
use super::{player_sweep, setup_sweep, sprt_words, tables};
use crate::erased::AnyGame;
use crate::record::plan::Pairing;
use crate::report::cross_table::CrossRow;
use crate::report::labels;
use crate::report::plot::Plot;
use crate::report::table::{ColumnKind, Table};
use crate::report::web::{self, Unseen, WebGame};
use crate::support::limits::{REPORT_BYTES, REPORT_LOST_GAMES};
use crate::support::parallel;
use crate::tournament::forfeit_file::StoredForfeits;
use crate::tournament::results::{Results, Row, Verdict};

const ROWS: usize = 200;
const DISQUALIFIED: usize = 500;
const GAUGES: usize = 40;
const ENDINGS: usize = 24;
const ACCOUNTS_BYTES: usize = REPORT_BYTES / 4;
/// The list of lost games leaves the boards this much.
const BOARDS_BYTES: usize = REPORT_BYTES / 3;
/// That list is never cut to fewer.
const LEAST_LOST_GAMES: usize = 5;
/// More than a row of that list takes, unless names or causes are long.
const LOST_GAME_BYTES: usize = 400;
/// A list of so many is worth a thread of its own, while the boards are drawn.
const LONG_LIST_GAMES: usize = 500;

#[derive(Template)]
#[template(path = "tournament/report/pages/page.html")]
struct ReportPage<'a> {
    title: String,
    facts: Vec<String>,
    product: String,
    has_opponents: bool,
    has_moves: bool,
    has_referee: bool,
    verdict: Option<Verdict>,
    headlines: Vec<Headline>,
    headlines_note: Option<String>,
    ranking: Option<Table>,
    cross_table: Vec<CrossRow>,
    places: Option<Table>,
    disqualified: Table,
    undecided: String,
    forfeits: Vec<ForfeitGroup<'a>>,
    forfeits_note: Option<String>,
    rates: Vec<RateSection>,
    rates_note: Option<String>,
    sweeps: Vec<SweepPlot>,
    sprt: Option<(Plot, String)>,
    results: Table,
    pairings: Table,
    lengths: Option<Plot>,
    endings: Vec<Gauge>,
    endings_note: Option<String>,
    game_sections: Vec<GameSection<'a>>,
    lost_games_title: &'static str,
    lost_games: Table,
    players: Table,
}

struct RateSection {
    measure: Measure,
    gauges: Vec<Gauge>,
}

/// A board that shows some games of one pairing.
struct GameSection<'a> {
    /// The pairing's first row.
    pairing: &'a Row,
    title: String,
    web_games: Vec<WebGame>,
}

impl GameSection<'_> {
    fn player(&self) -> String {
        let games = self.pairing.games() - self.web_games.len() as u64;
        web::player(&self.web_games, Unseen { games, is_lower_bound: false })
    }
}

/// The page for `results`, with some of the games in their `record`.
pub(crate) fn page(
    results: &Results,
    game: &dyn AnyGame,
    record: &Path,
    forfeits: &StoredForfeits,
    jobs: Option<NonZeroUsize>,
) -> io::Result<String> {
    let lost = lost_games::choose(results, forfeits, REPORT_LOST_GAMES);
    let wanted = sample_games::choose(results, &lost);
    let mut page = ReportPage::new(results, &lost, forfeits, game_sections(results, &wanted));
    // The list links to every wanted board. Links to those that find no room are then taken out.
    let linked = wanted.iter().map(|game| game.index).collect();
    let room = page.room_for_boards(results, &lost, &linked);
    let (list, drawn) = parallel::both(
        lost.len() >= LONG_LIST_GAMES && jobs != Some(NonZeroUsize::MIN),
        || lost_games::table(results, &lost, &linked),
        || sample_games::load(game, record, &wanted, room),
    );
    let drawn = drawn?;
    let boards = drawn.keys().copied().collect();
    page.lost_games = list;
    page.add_games(&wanted, drawn);
    Ok(page.text_within_limit(results, &lost, &boards))
}

/// An empty one for each pairing of the `wanted` games.
fn game_sections<'a>(results: &Results, wanted: &[SampleGame<'a>]) -> Vec<GameSection<'a>> {
    let axes = SweepAxes::new(&results.plan.setups);
    let mut sections: Vec<GameSection> = Vec::new();
    for &SampleGame { pairing, .. } in wanted {
        if sections.iter().all(|section| section.pairing.place != pairing.place) {
            let title = axes.matchup(pairing);
            sections.push(GameSection { pairing, title, web_games: Vec::new() });
        }
    }
    sections
}

impl<'a> ReportPage<'a> {
    fn new(
        results: &Results,
        lost: &'a [LostGame],
        stored: &StoredForfeits,
        game_sections: Vec<GameSection<'a>>,
    ) -> Self {
        let (headlines, headlines_note) = words::headlines(results, GAUGES);
        let sprt = results.sprt.as_ref();
        let measures = Measure::shown(&results.plan);
        let rate_section =
            |&measure| RateSection { measure, gauges: charts::rates(results, measure, GAUGES) };
        let mut sweeps = player_sweep::plots(results);
        sweeps.extend(measures.iter().filter_map(|&measure| setup_sweep::plot(results, measure)));
        let mut forfeits = forfeits::groups(lost);
        forfeits::add_accounts(&mut forfeits, ACCOUNTS_BYTES);
        Self {
            title: words::title(results),
            facts: words::facts(results),
            product: labels::name(&results.product),
            has_opponents: results.plan.pairing != Pairing::Alone,
            has_moves: !results.facts.starts_its_bots(),
            has_referee: results.facts.outside.is_some_and(|outside| outside.has_moves()),
            verdict: (!results.gates.is_empty()).then(|| results.verdict()),
            headlines,
            headlines_note,
            ranking: tables::ranking(results),
            cross_table: charts::cross_table(results),
            places: tables::places(results),
            disqualified: tables::disqualified(results, DISQUALIFIED),
            undecided: tables::undecided(results).to_lowercase(),
            forfeits_note: forfeits::left_out(stored, &forfeits),
            forfeits,
            rates: measures.iter().map(rate_section).collect(),
            rates_note: tables::left_out(GAUGES, results.rows.len()),
            sweeps,
            sprt: sprt.map(|sprt| (charts::sprt(sprt), sprt_words::terms(&sprt.test))),
            results: tables::results(results, ROWS),
            pairings: tables::pairings(results, ROWS / 2),
            lengths: charts::lengths(&results.lengths).filter(|_| !results.facts.starts_its_bots()),
            endings: charts::endings(results, ENDINGS),
            endings_note: labels::part(
                ENDINGS,
                results.endings.len() as u64,
                "ways to end",
                "games.csv has the end of every game.",
            ),
            game_sections,
            lost_games_title: lost_games::title(results),
            lost_games: Table::default(),
            players: tables::players(results),
        }
    }

    /// What is left beside all else, and beside a list of the `lost` games with rows of a usual size.
    fn room_for_boards(
        &mut self,
        results: &Results,
        lost: &[LostGame],
        linked: &HashSet<u64>,
    ) -> usize {
        let (first, later) = lost.split_at(lost.len().min(LEAST_LOST_GAMES));
        self.lost_games = lost_games::table(results, first, linked);
        let room = REPORT_BYTES.saturating_sub(self.text().len());
        let list_bytes = later.len() * LOST_GAME_BYTES;
        room.saturating_sub(list_bytes).max(room.min(BOARDS_BYTES))
    }

    /// The whole page, with its list of the `lost` games cut until it fits.
    fn text_within_limit(
        mut self,
        results: &Results,
        mut lost: &[LostGame],
        boards: &HashSet<u64>,
    ) -> String {
        loop {
            let text = self.text();
            if text.len() <= REPORT_BYTES || lost.len() <= LEAST_LOST_GAMES {
                return text;
            }
            lost = &lost[..LEAST_LOST_GAMES.max(lost.len() * 3 / 4)];
            self.lost_games = lost_games::table(results, lost, boards);
        }
    }

    fn text(&self) -> String {
        // The system gives memory only as it is written to, and a text that grows is copied.
        let mut text = String::with_capacity(REPORT_BYTES);
        self.render_into(&mut text).expect("memory takes the page");
        text + "\n"
    }

    /// Puts the `drawn` games into their sections, in the order of the `wanted` ones.
    fn add_games(&mut self, wanted: &[SampleGame], mut drawn: HashMap<u64, WebGame>) {
        let has_board = |index| drawn.contains_key(&index);
        self.lost_games.keep_board_links(has_board);
        for group in &mut self.forfeits {
            group.keep_board_links(has_board);
        }
        for section in &mut self.game_sections {
            let own = wanted.iter().filter(|game| game.pairing.place == section.pairing.place);
            section.web_games = own.filter_map(|game| drawn.remove(&game.index)).collect();
        }
        self.game_sections.retain(|section| !section.web_games.is_empty());
    }
}
