//! Scenarios that are tournaments.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use super::fields::Fields;
use super::{Finding, Grade, ScenarioError};
use crate::bots::bot_files;
use crate::erased::AnyGame;
use crate::support::settings::same_name;
use crate::support::text::{InputError, plural};
use crate::support::write_guard::WriteGuard;
use crate::tournament::folder::claim_folder;
use crate::tournament::map_starts::MapInput;
use crate::tournament::options::{Arity, Declaration, OPTIONS, Topic};
use crate::tournament::results::{Results, Verdict};
use crate::tournament::{Observer, TournamentError, TournamentSpec};

/// The keys that a tournament takes, beside those that every scenario does.
pub(crate) fn keys() -> Vec<&'static str> {
    let options = OPTIONS.iter().map(|option| option.name).filter(|name| *name != "each");
    ["players", "out"].into_iter().chain(options).collect()
}

/// Whether a value of `each` is a setting for all players, as its flag takes, and no pattern of
/// folders such as `runs/lr=*`.
pub(crate) fn is_player_setting(text: &str) -> bool {
    const WILDCARDS: [char; 3] = ['*', '?', '['];
    let Some((key, value)) = text.split_once('=') else { return false };
    let is_prefix = |first: &str| ["option", "env"].iter().any(|own| same_name(first.trim(), own));
    let is_bot_option = key.split_once('.').is_some_and(|(first, _)| is_prefix(first));
    is_bot_option || !(key.contains('/') || key.contains(WILDCARDS) || value.contains(WILDCARDS))
}

/// A tournament, with its paths as the file has them.
pub(crate) struct TournamentScenario(pub(crate) TournamentSpec);

impl TournamentScenario {
    pub(crate) fn parse(fields: &Fields) -> Result<Self, InputError> {
        let expect = expect_table(fields)?;
        let table_of =
            |option: &Declaration| expect.as_ref().filter(|_| is_gate(option)).unwrap_or(fields);
        let read = |skipped: &[&str]| {
            let mut spec = TournamentSpec::new(fields.list::<String>("players")?);
            spec.out = fields.value("out")?;
            for option in OPTIONS.iter().filter(|option| !skipped.contains(&option.name)) {
                add_option(&mut spec, option, table_of(option))?;
            }
            Ok::<_, InputError>(spec)
        };
        let spec = read(&[])?;
        if let Some((name, other)) = spec.conflict() {
            return Err(fields.error(name, format!("`{name}` and `{other}` rule each other out")));
        }
        // The command line refuses these, but files that have them must keep running.
        let mut ignored = Vec::new();
        for (option @ Declaration { name, .. }, needed) in spec.unmet_requirements() {
            log::warn!(
                "{}",
                table_of(option).error(name, format!("`{name}` does nothing without `{needed}`"))
            );
            ignored.push(*name);
        }
        read(&ignored).map(Self)
    }

    /// The files that its bots' commands name, when it runs for `folder`.
    pub(crate) fn inputs(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.players.iter().flat_map(|player| bot_files(player, folder)).collect()
    }

    pub(crate) fn writes(&self) -> bool {
        self.0.out.is_some()
    }

    pub(crate) fn claim_outputs(
        &self,
        game: &Arc<dyn AnyGame>,
        folder: &Path,
        guard: &mut WriteGuard,
    ) -> Result<(), InputError> {
        let claim = |out| claim_folder(guard, "`out`", &folder.join(out), slice::from_ref(game));
        self.0.out.iter().try_for_each(claim)
    }

    /// Runs it with the bots' files and the result folder under `folder`.
    pub(crate) fn run(
        &self,
        game: &Arc<dyn AnyGame>,
        map: Option<&Path>,
        folder: &Path,
        jobs: NonZeroUsize,
        observer: &dyn Observer,
    ) -> Result<Finding, ScenarioError> {
        let mut spec = self.0.clone().jobs(jobs);
        (spec.map, spec.bot_folder) =
            (map.map(|map| MapInput::File(map.into())), Some(folder.into()));
        spec.out = spec.out.map(|name| folder.join(name));
        let results = spec.run_with(game, observer)?;
        results.warnings().iter().for_each(|warning| observer.warning(warning));
        results.top_of_book_note().inspect(|note| observer.note(note));
        Ok(finding(&results))
    }
}

fn is_gate(option: &Declaration) -> bool {
    option.help.topic == Topic::Gates
}

/// The table `[expect]`. The gates stand either there or at the top of the file.
fn expect_table<'a>(scenario: &Fields<'a>) -> Result<Option<Fields<'a>>, InputError> {
    let gates: Vec<&str> =
        OPTIONS.iter().filter(|option| is_gate(option)).map(|gate| gate.name).collect();
    match (scenario.table("expect"), gates.iter().find(|key| scenario.has(key))) {
        (Some(_), Some(key)) => {
            Err(scenario.error(key, format!("move `{key}` under [expect], with the other gates")))
        }
        (Some(expect), None) => expect.allow_only(&gates).map(|()| Some(expect)),
        (None, _) if scenario.has("expect") => Err(scenario
            .error("expect", "a tournament's `expect` is a table of gates, such as min-win-rate")),
        (None, _) => Ok(None),
    }
}

fn add_option(
    spec: &mut TournamentSpec,
    option: &Declaration,
    fields: &Fields,
) -> Result<(), InputError> {
    let name = option.name;
    let mut add = |text: &str| (option.add)(&mut spec.options, text);
    match option.arity {
        Arity::Many => fields.read_each(name, |text| {
            if name == "each" && !is_player_setting(text) { Ok(()) } else { add(text) }
        }),
        Arity::Switch | Arity::SwitchOrOne | Arity::One => {
            let text = match name {
                // `sprt = [0, 5]` is `--sprt 0,5`.
                "sprt" if fields.has(name) => Some(fields.list::<String>(name)?.join(",")),
                _ => fields.value(name)?,
            };
            text.map_or(Ok(()), |text| add(&text))
                .map_err(|error| fields.error(name, format!("`{name}`: {error}")))
        }
    }
}

fn finding(results: &Results) -> Finding {
    let verdict = results.verdict();
    let deciding = results.gates.iter().filter(|gate| gate.verdict == verdict);
    let findings: Vec<_> =
        deciding.map(|gate| format!("{}: {}", gate.name, gate.finding)).collect();
    let grade = match verdict {
        Verdict::Passed => Grade::Passed,
        Verdict::Undecided => Grade::Undecided,
        Verdict::Failed => Grade::Failed,
    };
    let detail =
        if findings.is_empty() { plural(results.games, "game") } else { findings.join("; ") };
    Finding { grade, sample: None, detail, is_broken: false }
}

impl From<TournamentError> for ScenarioError {
    fn from(error: TournamentError) -> Self {
        match error {
            TournamentError::Input(error) => error.into(),
            TournamentError::Io(error) => Self::aborted(error),
        }
    }
}
