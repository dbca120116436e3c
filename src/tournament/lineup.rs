//! A tournament's players, checked against its game.

use super::contest::Contest;
use super::entrants::{self, Entrant};
use super::observer::Observer;
use super::spec::TournamentSpec;
use crate::bots::{self, PlayerFactory, PlayerSpec};
use crate::erased::AnyGame;
use crate::matches::AnyPlayerKind;
use crate::record::plan::{Disqualified, Plan, PlayerRecord};
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;

/// With so many outside bots at most, each worker keeps a process of each.
const FEW_BOTS: usize = 16;

/// The players, as workers seat them and as the plan lists them.
#[derive(Default)]
pub(super) struct Lineup {
    pub(super) factories: Vec<PlayerFactory>,
    pub(super) records: Vec<PlayerRecord>,
    pub(super) contest: Contest,
}

impl Lineup {
    /// A run that goes on from a `stored` plan keeps its entries, whether or not they start today.
    pub(super) fn new(
        tournament: &TournamentSpec,
        game: &dyn AnyGame,
        stored: Option<&Plan>,
        observer: &dyn Observer,
    ) -> Result<Self, InputError> {
        let kinds = game.player_kinds();
        let options = &tournament.options;
        let each = Settings::from_iter(&options.each);
        let mut specs = written_players(tournament, kinds)?;
        let contest = Contest::open(tournament, game.facts(), &mut specs)?;
        let mut lineup = Self { contest, ..Self::default() };
        let mut entrants = entrants::entrants(&specs, options)?;
        let is_crowd = entrants.iter().filter(|it| it.spec.program.is_some()).count() > FEW_BOTS;
        for entrant in &mut entrants {
            entrant.spec.role.is_one_of_many = is_crowd;
        }
        for entrant in entrants {
            // A library user lists a kind for each player, and two of them may share a name.
            let own_kinds = match kinds.get(entrant.written) {
                Some(listed) if same_name(listed.name, entrant.spec.kind()) => {
                    std::slice::from_ref(listed)
                }
                _ => kinds,
            };
            let settings = [&each, &entrant.settings];
            let factory =
                PlayerFactory::new(&entrant.spec, game, own_kinds, settings, options.threads)?;
            lineup.add(entrant, factory);
        }
        lineup.check_taken(&each, kinds)?;
        let failures =
            lineup.contest.failed_starts(&lineup.factories, stored, tournament.jobs, observer)?;
        lineup.disqualify(failures);
        Ok(lineup)
    }

    fn disqualify(&mut self, entries: Vec<Disqualified>) {
        let takes_part = |name: &str| entries.iter().all(|entry| entry.name != name);
        self.factories.retain(|factory| takes_part(factory.name()));
        self.records.retain(|record| takes_part(&record.name));
        self.contest.disqualified.extend(entries);
        self.contest.disqualified.sort_by(|one, other| one.name.cmp(&other.name));
    }

    fn add(&mut self, entrant: Entrant, factory: PlayerFactory) {
        self.records.push(PlayerRecord {
            name: factory.name().into(),
            kind: entrant.spec.kind().into(),
            settings: factory.stored_settings(),
            swept_from: entrant.swept_from,
            outside: factory.is_outside(),
            entry: entrant.spec.role.is_entry,
        });
        self.factories.push(factory);
    }

    /// Refuses a setting of `each` that no player has.
    fn check_taken(&self, each: &Settings, kinds: &[AnyPlayerKind]) -> Result<(), InputError> {
        let is_taken = |key: &str| self.factories.iter().any(|factory| factory.accepts(key));
        let Some((key, _)) = each.iter().find(|(key, _)| !is_taken(key)) else { return Ok(()) };
        let mut known: Vec<&str> = kinds.iter().flat_map(|kind| kind.settings).copied().collect();
        known.extend(bots::KEYS);
        known.retain(|key| is_taken(key));
        known.sort_unstable();
        known.dedup();
        Err(unknown_name("setting", key, &known).within("--each"))
    }
}

fn written_players(
    tournament: &TournamentSpec,
    kinds: &[AnyPlayerKind],
) -> Result<Vec<PlayerSpec>, InputError> {
    entrants::check_count(tournament.players.len())?;
    let specs = match tournament.players.as_slice() {
        [] if tournament.options.entries.is_none() => {
            PlayerSpec::parse_all(&default_players(kinds))?
        }
        given => PlayerSpec::parse_all(given)?,
    };
    Ok(match &tournament.bot_folder {
        Some(folder) => specs.into_iter().map(|spec| spec.in_folder(folder)).collect(),
        None => specs,
    })
}

/// `random` and `smart`; in a game without them, its first kind and its last.
fn default_players(kinds: &[AnyPlayerKind]) -> Vec<&'static str> {
    let named = |name| kinds.iter().find(|kind| kind.name == name);
    let chosen = [named("random").or(kinds.first()), named("smart").or(kinds.last())];
    chosen.into_iter().flatten().map(|kind| kind.name).collect()
}
