//! Checking a tournament's options against its game, before anything is played or written.

use super::arena::{Arena, GameArena};
use super::bot;
use super::entrant::{Entrant, PlayerSpec};
use super::examiner::Examiner;
use super::options::{Assignment, Options};
use super::plan::{Pairing, Participant, Plan, find_player};
use super::programme::Programme;
use super::setups::Stage;
use crate::game::{Game, Seating};
use crate::limits::TOURNAMENT_PLAYERS;
use crate::player::PlayerKind;
use crate::record::Header;
use crate::settings::{Settings, same_name, unknown_name};
use crate::text::InputError;

const DEFAULT_GAMES: u64 = 1_000;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

/// A tournament that is ready to run. From here on, nothing depends on the game's type.
pub(crate) struct Prepared {
    pub(super) programme: Programme,
    pub(super) arena: Box<dyn Arena>,
    pub(super) examiner: Examiner,
}

impl Prepared {
    pub(crate) fn new<G: Game>(
        options: &Options,
        kinds: &[PlayerKind<G>],
    ) -> Result<Self, InputError> {
        let (entrants, players) = field(options, kinds)?;
        let pairing = match (G::SEATING, options.gauntlet) {
            (Seating::Free, false) => Pairing::Alone,
            (Seating::Free, true) => {
                return Err(InputError::new(
                    "--gauntlet needs opponents, and this is a game for one",
                ));
            }
            (Seating::Turns, false) => Pairing::AllPlayAll,
            (Seating::Turns, true) => Pairing::Gauntlet,
        };
        let stage = Stage::<G>::new(&options.set, options.map.as_ref())?;
        let default_games = match &stage.map {
            Some(map) if pairing == Pairing::Alone && map.starts > 1 => map.starts,
            _ if options.gates.sprt.is_some() => DEFAULT_SPRT_GAMES,
            _ => DEFAULT_GAMES,
        };
        let mut plan = Plan {
            games: options.games.unwrap_or(default_games),
            seed: options.seed,
            players,
            pairing,
            swap: pairing != Pairing::Alone && !options.no_swap,
            setups: stage.setups.iter().map(|setup| setup.label.clone()).collect(),
            map: stage.map.clone(),
            export: G::EXPORT.map(|export| export.file_name().into()),
            gates: options.gates.clone(),
            shard: options.shard,
            only: options.only,
        };
        plan.check()?;
        let (openings, starts) = stage.openings(plan.starts_in_turn())?;
        Ok(Self {
            programme: Programme::new(Header::new::<G>(starts), plan)?,
            arena: Box::new(GameArena { entrants, setups: stage.setups, openings }),
            examiner: Examiner::of::<G>(),
        })
    }
}

/// The players, as workers seat them and as the plan lists them.
fn field<G: Game>(
    options: &Options,
    kinds: &[PlayerKind<G>],
) -> Result<(Vec<Entrant<G>>, Vec<Participant>), InputError> {
    if options.players.len() > TOURNAMENT_PLAYERS {
        return Err(InputError::new(format!("there can be at most {TOURNAMENT_PLAYERS} players")));
    }
    let specs = match options.players.as_slice() {
        [] => PlayerSpec::parse_all(&default_players(kinds))?,
        given => PlayerSpec::parse_all(given)?,
    };
    let names: Vec<&str> = specs.iter().map(PlayerSpec::name).collect();
    let mut own = vec![Vec::new(); specs.len()];
    for with in &options.with {
        let place = find_player(&names, &with.player).map_err(|error| error.within("--with"))?;
        own[place].push(&with.setting);
    }
    let each = settings(&options.each);
    let (mut entrants, mut players) = (Vec::new(), Vec::new());
    for (place, (spec, own)) in specs.iter().zip(own).enumerate() {
        let own = settings(own);
        // A library user lists a kind for each player, and two of them may share a name.
        let listed = kinds.get(place..=place).filter(|it| same_name(it[0].name(), spec.kind()));
        let entrant = Entrant::new(spec, listed.unwrap_or(kinds), &each, &own, options.threads)?;
        let taken = each.iter().filter(|(key, _)| entrant.accepts(key)).chain(own.iter());
        let spelt = |key: &str| key.to_ascii_lowercase().replace('_', "-");
        players.push(Participant {
            name: entrant.name().into(),
            kind: spec.kind().into(),
            settings: taken.map(|(key, value)| (spelt(key), value.into())).collect(),
            outside: entrant.is_outside(),
        });
        entrants.push(entrant);
    }
    let is_taken = |key: &str| entrants.iter().any(|entrant| entrant.accepts(key));
    if let Some((key, _)) = each.iter().find(|(key, _)| !is_taken(key)) {
        let mut known: Vec<&str> = kinds.iter().flat_map(|kind| kind.settings()).copied().collect();
        known.extend(bot::KEYS);
        known.retain(|key| is_taken(key));
        known.sort_unstable();
        known.dedup();
        return Err(unknown_name("setting", key, &known).within("--each"));
    }
    Ok((entrants, players))
}

fn settings<'a>(assignments: impl IntoIterator<Item = &'a Assignment>) -> Settings {
    assignments.into_iter().fold(Settings::new(), |all, one| all.with(&one.key, &one.value))
}

/// `random` and `smart`; in a game without them, its first kind and its last.
fn default_players<G: Game>(kinds: &[PlayerKind<G>]) -> Vec<&'static str> {
    let named = |name| kinds.iter().find(|kind| kind.name() == name);
    let chosen = [named("random").or(kinds.first()), named("smart").or(kinds.last())];
    chosen.into_iter().flatten().map(PlayerKind::name).collect()
}
