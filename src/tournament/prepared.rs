//! Checking a tournament's options against its game, before anything is played or written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contest::Contest;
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
use crate::game::{AnyState, GameFacts, Seating};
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
    pub(crate) game: Arc<dyn AnyGame>,
    pub(crate) players: Vec<PlayerFactory>,
    pub(super) setups: Vec<SetupLimits>,
    /// One for each of the header's starts.
    pub(super) openings: Vec<Box<dyn AnyState>>,
    /// It comes after the players, so that the entries' folders outlast their processes.
    _contest: Contest,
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
        let Lineup { factories, records, contest } =
            Lineup::new(spec, &*game, stored.as_ref(), observer)?;
        let mut plan = plan_of_players(options, &*game, records, seed)?;
        plan.disqualified.clone_from(&contest.disqualified);
        plan.check_players().map_err(|error| contest.explain(error))?;
        let choice = start_choice(options, &plan, stored.as_ref());
        let mut setups = Setups::new(&*game, &options.set, spec.map.as_ref(), choice)?;
        add_setups(&mut plan, options, &setups, choice);
        plan.without_opening = !has_usual_opening(&*game, &plan, &setups)?;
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
            resolved: ResolvedPlan::new(Header::new(game.facts(), starts), plan)?,
            game,
            players: factories,
            setups: setups.setups,
            openings,
            _contest: contest,
        })
    }

    /// What [`new`](Self::new) gives for a `spec` that differs from this one's only in its players, its
    /// gates, its folder and in having fewer `games`. The map is not read again, which a pipe would not
    /// allow.
    pub(crate) fn rematch(
        &self,
        spec: &TournamentSpec,
        games: u64,
        observer: &dyn Observer,
    ) -> Result<Self, InputError> {
        let Lineup { factories, records, contest } =
            Lineup::new(spec, &*self.game, None, observer)?;
        let mut plan = Plan {
            games,
            players: records,
            gates: spec.options.gates(),
            notes: spec.options.notes,
            ..self.resolved.plan.clone()
        };
        plan.check()?;
        let starts = plan.starts_in_turn() as usize * plan.starts_per_round();
        let header = Header::new(self.game.facts(), self.resolved.header.starts[..starts].to_vec());
        Ok(Self {
            spec: spec.clone(),
            resolved: ResolvedPlan::new(header, plan)?,
            game: self.game.clone(),
            players: factories,
            setups: self.setups.clone(),
            openings: self.openings[..starts].to_vec(),
            _contest: contest,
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

/// The players of each game.
pub(crate) fn seats_of_a_game(options: &Options, game: &GameFacts) -> Result<usize, InputError> {
    let usual = if game.has_turns() { 2 } else { 1 };
    let [least, most] = game.outside.map_or([usual; 2], |outside| outside.seats);
    let Some(given) = options.seats else { return Ok(least) };
    if (least as u64..=most as u64).contains(&given) {
        return Ok(given as usize);
    }
    let allowed = if least == most { least.to_string() } else { format!("from {least} to {most}") };
    Err(InputError::new(format!("--seats must be {allowed} in {}, not {given}", game.name)))
}

/// All of the plan that does not depend on its starts.
fn plan_of_players(
    options: &Options,
    game: &dyn AnyGame,
    players: Vec<PlayerRecord>,
    seed: u64,
) -> Result<Plan, InputError> {
    let pairing = pairing(options, game)?;
    let seats = seats_of_a_game(options, game.facts())?;
    if game.facts().starts_its_bots() && (options.notes.is_some() || options.log.is_some()) {
        let cause =
            "--notes and --log need the moves, which a game that starts the bots itself keeps";
        return Err(InputError::new(cause));
    }
    let usual_games = if options.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
    Ok(Plan {
        games: options.games.unwrap_or(usual_games),
        seed,
        players,
        disqualified: Vec::new(),
        pairing,
        seats: (seats > 2).then_some(seats),
        without_opening: false,
        swap: pairing != Pairing::Alone && !options.no_swap,
        setups: Vec::new(),
        map: None,
        shared_starts: false,
        drawn_starts: Vec::new(),
        order: BookOrder::File,
        notes: options.notes,
        export: game.export_file().map(Into::into),
        gates: options.gates(),
        shard: options.shard,
        only: options.only,
    })
}

/// Which starts of a map the run will reach.
fn start_choice(options: &Options, plan: &Plan, stored: Option<&Plan>) -> Choice {
    let is_for_one = plan.pairing == Pairing::Alone;
    // A collection is played through once, however long it is.
    let rounds = if is_for_one && options.games.is_none() { u64::MAX } else { plan.rounds() };
    // Published books are often sorted, and the levels of a collection are meant to be.
    let usual_order = if is_for_one { BookOrder::File } else { BookOrder::Random };
    let order = options.order.or(stored.map(|plan| plan.order)).unwrap_or(usual_order);
    Choice { order, seed: plan.seed, rounds }
}

fn add_setups(plan: &mut Plan, options: &Options, setups: &Setups, choice: Choice) {
    plan.setups = setups.setups.iter().map(|setup| setup.setup.clone()).collect();
    plan.map.clone_from(&setups.map);
    plan.shared_starts = setups.map.is_some() && setups.setups.len() > 1;
    plan.drawn_starts.clone_from(&setups.drawn_starts);
    // One start has one order, and its plan must not say otherwise.
    let Some(book) = setups.map.as_ref().filter(|map| map.starts > 1) else { return };
    plan.order = choice.order;
    if plan.pairing == Pairing::Alone && options.games.is_none() {
        plan.games = book.starts;
    }
}

/// Whether games between bots begin with random moves by default. It refuses a plan that asks for
/// such moves where there can be none.
fn has_usual_opening(game: &dyn AnyGame, plan: &Plan, setups: &Setups) -> Result<bool, InputError> {
    let settings = plan.setups[0].settings();
    if game.takes_random_moves(setups.first_start(), settings, plan.seats_of_a_game())? {
        return Ok(!game.facts().outside.is_some_and(|outside| outside.chance));
    }
    if plan.setups.iter().any(|setup| setup.opening_plies() > Some(0)) {
        return Err(InputError::new("--set opening-plies needs a game that lists its legal moves"));
    }
    Ok(false)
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
    // An entry that knew the seed could work out every deal.
    let usual = if options.entries.is_some() { Seed::Random } else { Seed::Given(0) };
    let seed = options.seed.unwrap_or(usual);
    if seed == Seed::Random {
        if options.shard.is_some_and(|shard| shard.count > 1) {
            let error = InputError::new("with --seed random, each shard would play another plan");
            return Err(error.with_hint("give every shard the same number as --seed"));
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
