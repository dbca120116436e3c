//! Checking a tournament's options against its game, before anything is played or written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{SHARDS_FOLDER, SHARDS_PLAN_FILE};
use super::lineup::Lineup;
use super::map_starts::Choice;
use super::observer::Observer;
use super::options::Options;
use super::setups::{SetupLimits, Setups};
use super::spec::TournamentSpec;
use super::stored_run::StoredRun;
use crate::bots::PlayerFactory;
use crate::erased::AnyGame;
use crate::game::{AnyState, Seating};
use crate::record::plan::{BookOrder, Pairing, Plan, PlayerRecord, ResolvedPlan};
use crate::record::{Header, RECORD_FILE};
use crate::support::seed::Seed;
use crate::support::text::InputError;

const DEFAULT_GAMES: u64 = 1_000;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

/// A tournament that is ready to run.
pub(crate) struct PreparedTournament {
    /// With a seed that was left to chance filled in.
    pub(crate) spec: TournamentSpec,
    pub(crate) resolved: ResolvedPlan,
    pub(super) game: Arc<dyn AnyGame>,
    pub(super) players: Vec<PlayerFactory>,
    pub(super) setups: Vec<SetupLimits>,
    /// One for each of the header's starts.
    pub(super) openings: Vec<Box<dyn AnyState>>,
}

impl PreparedTournament {
    pub(crate) fn new(
        spec: &TournamentSpec,
        game: Arc<dyn AnyGame>,
        observer: &dyn Observer,
    ) -> Result<Self, InputError> {
        spec.check()?;
        let options = &spec.options;
        let stored = if options.resume { spec.out.as_deref().and_then(stored_plan) } else { None };
        let seed = seed(options, stored.as_ref(), observer)?;
        let Lineup { factories, records } = Lineup::new(spec, &*game)?;
        let pairing = pairing(options, &*game)?;
        let choice = start_choice(options, pairing, seed, stored.as_ref());
        let mut setups = Setups::new(&*game, &options.set, spec.map.as_ref(), choice)?;
        let mut plan = plan(options, &*game, records, pairing, &setups, choice);
        plan.check()?;
        // A stored run of that kind still opens, and its gates are undecided.
        if stored.is_none() {
            check_swapped_for_lead(&plan)?;
        }
        let (openings, starts) = setups.take_openings(&plan);
        let mut spec = spec.clone();
        spec.options.seed = Some(Seed::Given(seed));
        spec.options.order = Some(choice.order);
        Ok(Self {
            spec,
            resolved: ResolvedPlan::new(Header::new(game.name(), starts), plan)?,
            game,
            players: factories,
            setups: setups.setups,
            openings,
        })
    }
}

fn pairing(options: &Options, game: &dyn AnyGame) -> Result<Pairing, InputError> {
    match game.facts().seating {
        Seating::Free if options.gauntlet => {
            Err(InputError::new("--gauntlet needs opponents, and this is a game for one"))
        }
        Seating::Free => Ok(Pairing::Alone),
        Seating::Turns if options.gauntlet => Ok(Pairing::Gauntlet),
        Seating::Turns => Ok(Pairing::AllPlayAll),
    }
}

fn swaps(options: &Options, pairing: Pairing) -> bool {
    pairing != Pairing::Alone && !options.no_swap
}

fn usual_games(options: &Options) -> u64 {
    if options.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES }
}

/// Which starts of a map the run will reach.
fn start_choice(options: &Options, pairing: Pairing, seed: u64, stored: Option<&Plan>) -> Choice {
    let games_a_round = if swaps(options, pairing) { 2 } else { 1 };
    let rounds = match options.games {
        // A collection is played through once, however long it is.
        None if pairing == Pairing::Alone => u64::MAX,
        games => games.unwrap_or(usual_games(options)) / games_a_round,
    };
    // Published books are often sorted, and the levels of a collection are meant to be.
    let usual_order = if pairing == Pairing::Alone { BookOrder::File } else { BookOrder::Random };
    let order = options.order.or(stored.map(|plan| plan.order)).unwrap_or(usual_order);
    Choice { order, seed, rounds }
}

fn plan(
    options: &Options,
    game: &dyn AnyGame,
    players: Vec<PlayerRecord>,
    pairing: Pairing,
    setups: &Setups,
    choice: Choice,
) -> Plan {
    let book = setups.map.as_ref().filter(|map| map.starts > 1);
    let default_games = match book {
        Some(collection) if pairing == Pairing::Alone => collection.starts,
        _ => usual_games(options),
    };
    Plan {
        games: options.games.unwrap_or(default_games),
        seed: choice.seed,
        players,
        pairing,
        swap: swaps(options, pairing),
        setups: setups.setups.iter().map(|setup| setup.setup.clone()).collect(),
        map: setups.map.clone(),
        shared_starts: setups.map.is_some() && setups.setups.len() > 1,
        drawn_starts: setups.drawn_starts.clone(),
        // One start has one order, and its plan must not say otherwise.
        order: if book.is_some() { choice.order } else { BookOrder::File },
        notes: options.notes,
        export: game.export_file().map(Into::into),
        gates: options.gates(),
        shard: options.shard,
        only: options.only,
    }
}

/// Without swapped colours, White's advantage would pass for a lead.
fn check_swapped_for_lead(plan: &Plan) -> Result<(), InputError> {
    let flag = if plan.swap {
        return Ok(());
    } else if plan.gates.sprt.is_some() {
        "--sprt"
    } else if !plan.gates.min_elo.is_empty() {
        "--min-elo"
    } else {
        return Ok(());
    };
    let cause =
        format!("--no-swap does not go with {flag}: it would measure White's advantage too");
    Err(InputError::new(cause).with_hint("leave out --no-swap"))
}

/// A seed that was drawn for a run stays its seed, so that one command serves every retry.
fn seed(
    options: &Options,
    stored: Option<&Plan>,
    observer: &dyn Observer,
) -> Result<u64, InputError> {
    let seed = options.seed.unwrap_or(Seed::Given(0));
    if seed == Seed::Random {
        if options.shard.is_some_and(|shard| shard.count > 1) {
            let error = InputError::new("with --seed random, each shard would play another plan");
            return Err(error.with_hint("give every shard the same number"));
        }
        if let Some(stored) = stored {
            observer.note(&format!("the run has --seed {}", stored.seed));
            return Ok(stored.seed);
        }
    }
    Ok(seed.resolve_noting(&|note| observer.note(note)))
}

/// The plan of the run in `folder`, if it holds one.
fn stored_plan(folder: &Path) -> Option<Plan> {
    let plan = |record: PathBuf| Some(StoredRun::open(&record).ok()??.resolved.plan);
    let shards = folder.join(SHARDS_FOLDER);
    let of_shards = shards.read_dir().into_iter().flatten().flatten();
    let records = [folder.join(RECORD_FILE), shards.join(SHARDS_PLAN_FILE)].into_iter();
    records.chain(of_shards.map(|shard| shard.path().join(RECORD_FILE))).find_map(plan)
}
