//! What a tournament found, as plain data. Every table, file and page is drawn from it.

mod game;
mod gates;
mod habits;
mod lengths;
mod matchup;
mod player_totals;
pub(crate) mod ranking;
mod row;
mod run_facts;
mod sprt_progress;
mod tally;

use std::borrow::Cow;
use std::cmp::Reverse;

pub(crate) use self::game::GameResult;
pub use self::gates::{Gate, Verdict};
pub(crate) use self::habits::GameHabits;
pub(crate) use self::lengths::Lengths;
pub(crate) use self::player_totals::PlayerTotals;
pub use self::ranking::Standing;
pub use self::row::Row;
pub(crate) use self::run_facts::RunFacts;
pub use self::sprt_progress::SprtProgress;
pub(crate) use self::tally::Tally;
use crate::game::{BySeat, GameFacts, Outcome, Placing};
use crate::record::plan::{
    BookOrder, Disqualified, MapSummary, Pairing, Plan, ResolvedPlan, Share,
};

/// Distinct games are counted among this many of a row's first.
pub(crate) const DISTINCT_SAMPLE: u64 = 100_000;
const MORE_OPENINGS: &str =
    "for more openings, use a larger book with --map, or --set opening-plies=N";
const GIVE_SEED: &str =
    "let the script take its seed from `{seed}`, so that its games are known to differ";
const MORE_LEVELS: &str = "for more starts, give a collection with --map";

/// The results of a tournament, or of as much of it as was played.
#[derive(Clone, Debug)]
pub struct Results {
    /// The game's name on the command line.
    pub(crate) game: String,
    pub(crate) facts: &'static GameFacts,
    /// The version of the program that played the games.
    pub(crate) product: String,
    pub(crate) plan: Plan,
    /// The games that were counted, in all.
    pub(crate) games: u64,
    /// The games that the run's share of the plan has. An SPRT may stop sooner.
    pub(crate) planned_games: u64,
    /// Whether a signal cut the run short. No gate is judged then, and no report is written.
    pub(crate) is_interrupted: bool,
    /// Setup by setup and pairing by pairing, the first-named side first.
    pub(crate) rows: Vec<Row>,
    /// Every player over all setups, best first.
    pub(crate) ranking: Vec<Standing>,
    /// Empty for a shard or a single game, which judge none.
    pub(crate) gates: Vec<Gate>,
    pub(crate) sprt: Option<SprtProgress>,
    /// The game that `--only` asked for.
    pub(crate) only_game: Option<NotableGame>,
    pub(crate) lengths: Lengths,
    /// The commonest first.
    pub(crate) endings: Vec<EndingCount>,
}

impl Results {
    pub(crate) fn new(mut tally: Tally, facts: &'static GameFacts, is_interrupted: bool) -> Self {
        let resolved = tally.resolved;
        let plan = resolved.plan.clone();
        let rows = tally.take_rows();
        let ranking = ranking::of_tournament(&plan, &rows, &tally.meetings(), &tally.players);
        let mut endings = tally.endings;
        endings.sort_by_cached_key(|it| (Reverse(it.games), it.outcome, it.reason.clone()));
        let forfeits = tally.players.iter().map(|player| player.forfeits).sum();
        let is_judged = !is_interrupted && plan.share() == Share::Whole;
        let gates = if is_judged {
            gates::judge(&plan, facts, &rows, forfeits, tally.sprt.as_ref())
        } else {
            Vec::new()
        };
        Self {
            game: resolved.header.game.clone(),
            product: resolved.header.product.clone(),
            games: tally.games,
            planned_games: resolved.games(),
            is_interrupted,
            ranking,
            facts,
            gates,
            sprt: tally.sprt,
            only_game: tally.only_game,
            lengths: tally.lengths,
            endings,
            plan,
            rows,
        }
    }

    /// A row for each side of each pairing, setup by setup, the first-named side first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Every player over all setups, best first.
    pub fn ranking(&self) -> &[Standing] {
        &self.ranking
    }

    /// The entries of a contest that took no part, each with the cause.
    pub fn disqualified(&self) -> &[Disqualified] {
        &self.plan.disqualified
    }

    /// The games that were counted, over all rows.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that the run would have had if neither an SPRT nor a cancellation had stopped it.
    pub fn planned_games(&self) -> u64 {
        self.planned_games
    }

    /// The seed, which matters where it was drawn at random.
    pub fn seed(&self) -> u64 {
        self.plan.seed
    }

    /// Whether the run was cancelled before its end. With a folder, it can be resumed.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// Each gate with its verdict. A shard, a single game and a cancelled run judge none.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// Where the SPRT stands, if the run has one.
    pub fn sprt(&self) -> Option<&SprtProgress> {
        self.sprt.as_ref()
    }

    /// The worst verdict of any gate. Without gates a run has passed, unless it was cancelled: then
    /// it is undecided.
    pub fn verdict(&self) -> Verdict {
        let least = if self.is_interrupted { Verdict::Undecided } else { Verdict::Passed };
        self.gates.iter().map(|gate| gate.verdict).fold(least, Verdict::max)
    }

    /// Whether a gate has failed on `row`, or is undecided there.
    pub(crate) fn is_unmet(&self, row: &Row) -> bool {
        self.gates.iter().any(|gate| gate.unmet_rows.binary_search(&row.place).is_ok())
    }

    /// A sentence for each pairing whose games are worth far fewer independent ones, with the remedy.
    pub fn warnings(&self) -> Vec<String> {
        let remedy = remedy_for_repeats(&self.plan, self.facts);
        let warning = |row: &Row| match self.plan.setups.len() {
            1 => format!("{}; {remedy}", row.worth_in_words()),
            _ => format!("on {}, {}; {remedy}", row.setup, row.worth_in_words()),
        };
        self.rows
            .iter()
            .filter(|row| row.is_first && row.is_worth_much_less())
            .map(warning)
            .collect()
    }

    /// A sentence for each pairing whose players made the same moves in both games of every pair.
    pub fn alike_notes(&self) -> Vec<String> {
        let note = |row: &Row| {
            let players = format!("{} and {}", row.player, row.opponent().unwrap_or_default());
            format!("{players} play alike: both games of every pair are the same moves")
        };
        self.rows.iter().filter(|row| row.is_first && row.plays_alike).map(note).collect()
    }

    /// Says so if the games come from just the first starts of a book, which may be sorted.
    pub fn top_of_book_note(&self) -> Option<String> {
        let plan = &self.plan;
        if plan.order != BookOrder::File || plan.only.is_some() || self.is_interrupted {
            return None;
        }
        let MapSummary { name, starts, .. } = plan.map.as_ref()?;
        let is_cut = self.games < self.planned_games;
        let used = if is_cut { self.games / plan.encounter_games() } else { plan.rounds() };
        (used < *starts).then(|| {
            format!(
                "this run used only the first {used} of the {starts} starts of {name}; --order random draws from all of them"
            )
        })
    }
}

fn remedy_for_repeats(plan: &Plan, game: &GameFacts) -> &'static str {
    if plan.pairing == Pairing::Alone {
        MORE_LEVELS
    } else if game.starts_its_bots() {
        GIVE_SEED
    } else {
        MORE_OPENINGS
    }
}

/// A game that a reader may want to see again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NotableGame {
    pub(crate) index: u64,
    pub(crate) start: String,
    /// The places of its players in the plan, by seat.
    players: BySeat<usize>,
    /// Present in a game that is another program.
    pub(crate) placing: Option<Box<Placing>>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    pub(crate) is_forfeit: bool,
    pub(crate) plies: u32,
}

impl NotableGame {
    fn of(game: &GameResult, resolved: &ResolvedPlan) -> Self {
        Self {
            index: game.slot.index,
            start: resolved.header.starts[game.slot.start].name.clone(),
            players: game.slot.players.clone(),
            placing: resolved.header.outside.as_ref().map(|_| Box::new(game.placing())),
            outcome: game.outcome,
            reason: game.reason.clone(),
            is_forfeit: !game.forfeits.is_empty(),
            plies: game.plies,
        }
    }

    /// Those of its players, by seat.
    pub(crate) fn names<'a>(&self, plan: &'a Plan) -> BySeat<&'a str> {
        plan.names(&self.players)
    }
}

/// How many games ended in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EndingCount {
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
    pub(crate) games: u64,
}
