//! Checking a tournament's options against its game, before anything is played or written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entrants::{self, Entrant};
use super::folder::{RECORD_FILE, SHARDS_FOLDER, SHARDS_PLAN_FILE};
use super::map_starts::Choice;
use super::observer::Observer;
use super::options::Options;
use super::setups::{SetupLimits, Setups};
use super::spec::TournamentSpec;
use super::stored_run::StoredRun;
use crate::bots;
use crate::bots::{PlayerFactory, PlayerSpec};
use crate::erased::AnyGame;
use crate::game::{AnyState, Seating};
use crate::matches::AnyPlayerKind;
use crate::record::Header;
use crate::record::plan::{BookOrder, Gates, Pairing, Plan, PlayerRecord, ResolvedPlan};
use crate::support::seed::Seed;
use crate::support::settings::{Settings, same_name, unknown_name};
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
        let stored = spec.out.as_deref().filter(|_| options.resume).and_then(stored_plan);
        let seed = seed(options, stored.as_ref(), observer)?;
        let (factories, players) = players(spec, &*game)?;
        let pairing = match (game.facts().seating, options.gauntlet) {
            (Seating::Free, false) => Pairing::Alone,
            (Seating::Free, true) => {
                return Err(InputError::new(
                    "--gauntlet needs opponents, and this is a game for one",
                ));
            }
            (Seating::Turns, false) => Pairing::AllPlayAll,
            (Seating::Turns, true) => Pairing::Gauntlet,
        };
        let swap = pairing != Pairing::Alone && !options.no_swap;
        let usual_games = if options.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let rounds = match options.games {
            // A collection is played through once, however long it is.
            None if pairing == Pairing::Alone => u64::MAX,
            games => games.unwrap_or(usual_games) / (1 + u64::from(swap)),
        };
        // Published books are often sorted, and the levels of a collection are meant to be.
        let usual_order =
            if pairing == Pairing::Alone { BookOrder::File } else { BookOrder::Random };
        let order = options.order.or(stored.as_ref().map(|plan| plan.order)).unwrap_or(usual_order);
        let choice = Choice { order, seed, rounds };
        let mut setups = Setups::new(&*game, &options.set, spec.map.as_ref(), choice)?;
        let default_games = match &setups.map {
            Some(map) if pairing == Pairing::Alone && map.starts > 1 => map.starts,
            _ => usual_games,
        };
        let mut plan = Plan {
            games: options.games.unwrap_or(default_games),
            seed,
            players,
            pairing,
            swap,
            setups: setups.setups.iter().map(|setup| setup.setup.clone()).collect(),
            map: setups.map.clone(),
            shared_starts: setups.map.is_some() && setups.setups.len() > 1,
            drawn_starts: setups.drawn_starts.clone(),
            // One start has one order, and its plan must not say otherwise.
            order: match &setups.map {
                Some(map) if map.starts > 1 => order,
                _ => BookOrder::File,
            },
            notes: options.notes,
            export: game.export_file().map(Into::into),
            gates: options.gates(),
            shard: options.shard,
            only: options.only,
        };
        plan.check()?;
        // A stored run of that kind still opens, and its gates are undecided.
        if stored.is_none() {
            check_swapped_for_lead(&plan)?;
        }
        let (openings, starts) = setups.take_openings(&plan);
        let mut spec = spec.clone();
        spec.options.seed = Some(Seed::Given(seed));
        spec.options.order = Some(order);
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

/// Without swapped colours, White's advantage would pass for a lead.
fn check_swapped_for_lead(plan: &Plan) -> Result<(), InputError> {
    let flag = match &plan.gates {
        _ if plan.swap => return Ok(()),
        Gates { sprt: Some(_), .. } => "--sprt",
        Gates { min_elo, .. } if !min_elo.is_empty() => "--min-elo",
        _ => return Ok(()),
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

/// The players, as workers seat them and as the plan lists them.
fn players(
    tournament: &TournamentSpec,
    game: &dyn AnyGame,
) -> Result<(Vec<PlayerFactory>, Vec<PlayerRecord>), InputError> {
    let (kinds, options) = (game.player_kinds(), &tournament.options);
    entrants::check_count(tournament.players.len())?;
    let specs = match tournament.players.as_slice() {
        [] => PlayerSpec::parse_all(&default_players(kinds))?,
        given => PlayerSpec::parse_all(given)?,
    };
    let specs = match &tournament.bot_folder {
        Some(folder) => specs.into_iter().map(|spec| spec.in_folder(folder)).collect(),
        None => specs,
    };

    let each = Settings::from_iter(&options.each);
    let (mut factories, mut players) = (Vec::new(), Vec::new());
    for Entrant { spec, written: place, swept_from, settings: own } in
        entrants::entrants(&specs, options)?
    {
        // A library user lists a kind for each player, and two of them may share a name.
        let listed = kinds.get(place..=place).filter(|it| same_name(it[0].name, spec.kind()));
        let factory = PlayerFactory::new(
            &spec,
            game,
            listed.unwrap_or(kinds),
            [&each, &own],
            options.threads,
        )?;
        players.push(PlayerRecord {
            name: factory.name().into(),
            kind: spec.kind().into(),
            settings: factory.stored_settings(),
            swept_from,
            outside: factory.is_outside(),
        });
        factories.push(factory);
    }
    let is_taken = |key: &str| factories.iter().any(|factory| factory.accepts(key));
    if let Some((key, _)) = each.iter().find(|(key, _)| !is_taken(key)) {
        let mut known: Vec<&str> = kinds.iter().flat_map(|kind| kind.settings).copied().collect();
        known.extend(bots::KEYS);
        known.retain(|key| is_taken(key));
        known.sort_unstable();
        known.dedup();
        return Err(unknown_name("setting", key, &known).within("--each"));
    }
    Ok((factories, players))
}

/// `random` and `smart`; in a game without them, its first kind and its last.
fn default_players(kinds: &[AnyPlayerKind]) -> Vec<&'static str> {
    let named = |name| kinds.iter().find(|kind| kind.name == name);
    let chosen = [named("random").or(kinds.first()), named("smart").or(kinds.last())];
    chosen.into_iter().flatten().map(|kind| kind.name).collect()
}
