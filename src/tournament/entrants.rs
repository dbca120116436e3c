//! The players of a tournament with their own settings, once `--with` and `--sweep` are applied.

use std::collections::HashSet;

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
    let own = by_player(specs, "--with", &options.with)?;
    let swept = by_player(specs, "--sweep", &options.sweep)?;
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
    let mut names = HashSet::new();
    for name in entrants.iter().map(|entrant| entrant.spec.name()) {
        if !names.insert(name) {
            return Err(InputError::new(format!("--sweep makes the player `{name}` twice")));
        }
    }
    Ok(entrants)
}

pub(super) fn check_count(players: usize) -> Result<(), InputError> {
    if players > TOURNAMENT_PLAYERS {
        return Err(InputError::new(format!("there can be at most {TOURNAMENT_PLAYERS} players")));
    }
    Ok(())
}

fn by_player<'a>(
    specs: &[PlayerSpec],
    flag: &str,
    settings: &'a [PlayerSetting],
) -> Result<Vec<Vec<&'a Assignment>>, InputError> {
    let names: Vec<&str> = specs.iter().map(PlayerSpec::name).collect();
    let mut own = vec![Vec::new(); specs.len()];
    for given in settings {
        let Some(name) = &given.player else {
            let error = InputError::new("expected NAME:KEY=VALUE, such as smart:nodes=500");
            let hint = format!("`--each {given}` gives it to every player that has it");
            return Err(error.with_hint(hint).within(flag));
        };
        let place = find_player(&names, name).map_err(|error| error.within(flag))?;
        own[place].push(&given.setting);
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
