//! The players of a tournament with their own settings, once `--with` and `--sweep` are applied.

use super::options::Options;
use super::sweep::Sweep;
use crate::bots::{Assignment, PlayerSetting, PlayerSpec};
use crate::record::plan::find_player;
use crate::support::limits::TOURNAMENT_PLAYERS;
use crate::support::settings::{Settings, canonical_key};
use crate::support::text::InputError;

/// One player, before it is checked against a game.
pub(super) struct Entrant {
    pub(super) spec: PlayerSpec,
    /// The place of the player that was written, of which a sweep makes several.
    pub(super) written: usize,
    pub(super) swept_from: Option<String>,
    pub(super) settings: Settings,
}

pub(super) fn entrants(
    specs: &[PlayerSpec],
    options: &Options,
) -> Result<Vec<Entrant>, InputError> {
    let (own, swept) =
        (by_player(specs, "--with", &options.with)?, by_player(specs, "--sweep", &options.sweep)?);
    let mut entrants = Vec::new();
    for (written, spec) in specs.iter().enumerate() {
        let own = Settings::from_iter(own[written].iter().copied());
        let combinations =
            combinations(&swept[written], &own).map_err(|error| error.within("--sweep"))?;
        for values in combinations {
            entrants.push(Entrant {
                spec: spec.clone().swept(&values),
                written,
                swept_from: (!swept[written].is_empty()).then(|| spec.name().into()),
                settings: values.iter().fold(own.clone(), |all, (key, value)| all.with(key, value)),
            });
        }
        check_count(entrants.len())?;
    }
    let names = Vec::from_iter(entrants.iter().map(|entrant| entrant.spec.name()));
    match (1..names.len()).find(|&place| names[..place].contains(&names[place])) {
        Some(place) => {
            Err(InputError::new(format!("--sweep makes the player `{}` twice", names[place])))
        }
        None => Ok(entrants),
    }
}

pub(super) fn check_count(players: usize) -> Result<(), InputError> {
    let error = || InputError::new(format!("there can be at most {TOURNAMENT_PLAYERS} players"));
    (players <= TOURNAMENT_PLAYERS).then_some(()).ok_or_else(error)
}

fn by_player<'a>(
    specs: &[PlayerSpec],
    flag: &str,
    settings: &'a [PlayerSetting],
) -> Result<Vec<Vec<&'a Assignment>>, InputError> {
    let names: Vec<&str> = specs.iter().map(PlayerSpec::name).collect();
    let mut own = vec![Vec::new(); specs.len()];
    for given in settings {
        let unnamed = || {
            InputError::new("expected NAME:KEY=VALUE, such as smart:nodes=500")
                .with_hint(format!("`--each {given}` gives it to every player that has it"))
        };
        let place =
            given.player.as_deref().ok_or_else(unnamed).and_then(|name| find_player(&names, name));
        own[place.map_err(|error| error.within(flag))?].push(&given.setting);
    }
    Ok(own)
}

/// Every choice of one value for each key, the last key changing fastest.
fn combinations(sweeps: &[&Assignment], fixed: &Settings) -> Result<Vec<Settings>, InputError> {
    let mut all = vec![Settings::new()];
    for sweep in sweeps {
        let sweep: Sweep = sweep.to_string().parse()?;
        if fixed.get(&sweep.key).or(all[0].get(&sweep.key)).is_some() {
            return Err(InputError::new(format!("`{}` is given twice", sweep.key)));
        }
        check_count(all.len() * sweep.values.len())?;
        all = sweep.across(&canonical_key(&sweep.key), &all);
    }
    Ok(all)
}
