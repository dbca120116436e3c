//! Scenarios that are tournaments, or tunings that end in one.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use super::finding::Finding;
use super::folders::WILDCARDS;
use super::tuning::TuningKeys;
use super::{Fields, ScenarioError, ScenarioStatus};
use crate::bots::bot_files;
use crate::erased::AnyGame;
use crate::support::settings::same_name;
use crate::support::text::{InputError, Lines, plural};
use crate::support::write_guard::WriteGuard;
use crate::tournament::folder::claim_folder;
use crate::tournament::options::{Arity, Declaration, OPTIONS, Topic};
use crate::tournament::{Observer, Results, TournamentSpec, Verdict};
use crate::tuning::claim_tuning_folder;

/// The keys that a tournament takes, beside those that every scenario does.
pub(super) fn keys() -> Vec<&'static str> {
    let options = OPTIONS.iter().map(|option| option.name).filter(|name| *name != "each");
    ["players", "out"].into_iter().chain(options).collect()
}

/// Whether a value of `each` is a setting for all players, as its flag takes, and no pattern of
/// folders such as `runs/lr=*`.
pub(super) fn is_player_setting(text: &str) -> bool {
    let Some((key, value)) = text.split_once('=') else { return false };
    if let Some((prefix, _)) = key.split_once('.')
        && ["option", "env", "arg"].iter().any(|own| same_name(prefix.trim(), own))
    {
        return true;
    }
    !key.contains('/') && !key.contains(WILDCARDS) && !value.contains(WILDCARDS)
}

/// Its bots' files and its `out` are relative to the folder that it runs in.
pub(crate) struct TournamentScenario {
    spec: TournamentSpec,
    map: Option<PathBuf>,
    tuning: Option<TuningKeys>,
}

impl TournamentScenario {
    /// `map` is the value of that key, within the scenario's folder.
    pub(super) fn parse(fields: &Fields, map: Option<PathBuf>) -> Result<Self, InputError> {
        let tables = OptionTables::of(fields)?;
        let as_written = tables.spec_without(&[])?;
        if let Some((name, other)) = as_written.conflict() {
            return Err(fields.error(name, format!("`{name}` and `{other}` rule each other out")));
        }
        // The command line refuses these, but files that have them must keep running.
        let mut ignored = Vec::new();
        for (option, needed) in as_written.unmet_requirements() {
            let cause = format!("`{}` does nothing without `{needed}`", option.name);
            log::warn!("{}", tables.holding(option).error(option.name, cause));
            ignored.push(option.name);
        }
        let mut spec = tables.spec_without(&ignored)?;
        if let Some(map) = &map {
            spec = spec.map_file(map);
        }
        Ok(Self { spec, map, tuning: None })
    }

    pub(super) fn with_tuning(self, tuning: TuningKeys) -> Self {
        Self { tuning: Some(tuning), ..self }
    }

    pub(crate) fn is_tuning(&self) -> bool {
        self.tuning.is_some()
    }

    /// The tournament, with its map.
    pub(crate) fn into_spec(self) -> TournamentSpec {
        self.spec
    }

    pub(super) fn map(&self) -> Option<&Path> {
        self.map.as_deref()
    }

    pub(super) fn out(&self) -> Option<&Path> {
        self.spec.out.as_deref()
    }

    /// Its parameters, and the files that its bots' commands name when it runs in `folder`.
    pub(super) fn inputs(&self, folder: &Path) -> Vec<PathBuf> {
        let of_bots = self.spec.players.iter().flat_map(|player| bot_files(player, folder));
        of_bots.chain(self.tuning.iter().map(|tuning| tuning.parameters.clone())).collect()
    }

    /// A book is streamed by each run, and a missing one must not count against each folder.
    pub(super) fn check_map_opens(&self) -> Result<(), InputError> {
        if let Some(map) = self.map.as_ref().filter(|map| !map.is_dir()) {
            Lines::open(map)?;
        }
        Ok(())
    }

    pub(super) fn claim_outputs(
        &self,
        game: &Arc<dyn AnyGame>,
        folder: &Path,
        guard: &mut WriteGuard,
    ) -> Result<(), InputError> {
        let Some(out) = self.out() else { return Ok(()) };
        if self.is_tuning() {
            return claim_tuning_folder(guard, "`out`", &folder.join(out), game);
        }
        claim_folder(guard, "`out`", &folder.join(out), slice::from_ref(game))
    }

    pub(super) fn run(
        &self,
        game: &Arc<dyn AnyGame>,
        folder: &Path,
        jobs: NonZeroUsize,
        observer: &dyn Observer,
    ) -> Result<Finding, ScenarioError> {
        let mut spec = self.spec.clone().jobs(jobs);
        spec.bot_folder = Some(folder.into());
        spec.out = self.out().map(|out| folder.join(out));
        let Some(tuning) = &self.tuning else {
            return Ok(conclude(&spec.run_with(game, observer)?, observer));
        };
        let results = tuning.spec(spec)?.run_with(game, observer)?;
        observer.note(&format!("the tuned values are {}", results.settings()));
        Ok(match results.check() {
            Some(check) => conclude(check, observer),
            None => Finding::new(ScenarioStatus::Undecided, "interrupted".into()),
        })
    }
}

fn conclude(results: &Results, observer: &dyn Observer) -> Finding {
    for warning in results.warnings() {
        observer.warning(&warning);
    }
    if let Some(note) = results.top_of_book_note() {
        observer.note(&note);
    }
    finding(results)
}

/// Where a scenario has a tournament's options. The gates stand at its top or under `[expect]`.
struct OptionTables<'a> {
    top: &'a Fields<'a>,
    expect: Option<Fields<'a>>,
}

impl<'a> OptionTables<'a> {
    fn of(top: &'a Fields<'a>) -> Result<Self, InputError> {
        let Some(expect) = top.table("expect") else {
            if top.has("expect") {
                let cause = "a tournament's `expect` is a table of gates, such as min-win-rate";
                return Err(top.error("expect", cause));
            }
            return Ok(Self { top, expect: None });
        };
        let gates: Vec<&str> = OPTIONS.iter().filter(|it| is_gate(it)).map(|it| it.name).collect();
        if let Some(key) = gates.iter().find(|key| top.has(key)) {
            let cause = format!("move `{key}` under [expect], with the other gates");
            return Err(top.error(key, cause));
        }
        expect.allow_only(&gates)?;
        Ok(Self { top, expect: Some(expect) })
    }

    fn holding(&self, option: &Declaration) -> &Fields<'a> {
        match &self.expect {
            Some(expect) if is_gate(option) => expect,
            _ => self.top,
        }
    }

    fn spec_without(&self, ignored: &[&str]) -> Result<TournamentSpec, InputError> {
        let mut spec = TournamentSpec::new(self.top.list::<String>("players")?);
        spec.out = self.top.value("out")?;
        for option in OPTIONS.iter().filter(|option| !ignored.contains(&option.name)) {
            let fields = self.holding(option);
            match option.arity {
                Arity::Many => add_values(&mut spec, option, fields)?,
                Arity::Switch | Arity::SwitchOrOne | Arity::One => {
                    add_value(&mut spec, option, fields)?;
                }
            }
        }
        Ok(spec)
    }
}

fn is_gate(option: &Declaration) -> bool {
    option.help.topic == Topic::Gates
}

fn add_values(
    spec: &mut TournamentSpec,
    option: &Declaration,
    fields: &Fields,
) -> Result<(), InputError> {
    fields.read_each(option.name, |text| {
        let is_pattern_of_folders = option.name == "each" && !is_player_setting(text);
        if is_pattern_of_folders { Ok(()) } else { (option.add)(&mut spec.options, text) }
    })
}

fn add_value(
    spec: &mut TournamentSpec,
    option: &Declaration,
    fields: &Fields,
) -> Result<(), InputError> {
    let name = option.name;
    let text = match name {
        // `sprt = [0, 5]` is `--sprt 0,5`.
        "sprt" if fields.has(name) => Some(fields.list::<String>(name)?.join(",")),
        _ => fields.value(name)?,
    };
    let Some(text) = text else { return Ok(()) };
    let added = (option.add)(&mut spec.options, &text);
    added.map_err(|error| fields.error(name, format!("`{name}`: {error}")))
}

fn finding(results: &Results) -> Finding {
    let verdict = results.verdict();
    let status = match verdict {
        Verdict::Passed => ScenarioStatus::Passed,
        Verdict::Undecided => ScenarioStatus::Undecided,
        Verdict::Failed => ScenarioStatus::Failed,
    };
    let deciding = results.gates().iter().filter(|gate| gate.verdict == verdict);
    let findings: Vec<String> = deciding.map(|it| format!("{}: {}", it.name, it.finding)).collect();
    if findings.is_empty() {
        return Finding::new(status, plural(results.games(), "game"));
    }
    Finding::new(status, findings.join("; "))
}
