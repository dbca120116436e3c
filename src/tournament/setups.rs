//! From `--set` and `--map` to the starts that a tournament is played from.

use std::collections::HashSet;

use super::map_starts::{Choice, MapInput, MapStarts, check_seats, check_start_count};
use super::sweep::Sweep;
use crate::erased::AnyGame;
use crate::game::{AnyStart, AnyState, Start};
use crate::matches::{Adjudication, MatchLimits};
use crate::record::StartText;
use crate::record::plan::{BookOrder, MapSummary, Plan, Setup};
use crate::support::limits::{TOURNAMENT_PLIES, TOURNAMENT_SETUPS};
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;

const STANDARD_START: &str = "standard";

/// One combination of a sweep's values.
#[derive(Clone)]
pub(super) struct SetupLimits {
    pub(super) setup: Setup,
    pub(super) adjudication: Adjudication,
}

/// The setups of a tournament, with all that it could start from.
pub(super) struct Setups {
    pub(super) setups: Vec<SetupLimits>,
    pub(super) map: Option<MapSummary>,
    /// For each setup, the number of starts among which the seed draws; empty if none does.
    pub(super) drawn_starts: Vec<u64>,
    /// In the order of play: the map's, or else a list for each setup.
    starts: Vec<Vec<AnyStart>>,
}

impl Setups {
    pub(super) fn new(
        game: &dyn AnyGame,
        sweeps: &[Sweep],
        map: Option<&MapInput>,
        choice: Choice,
    ) -> Result<Self, InputError> {
        let combinations = combinations(game, sweeps, map.is_some())?;
        let book_plies = book_plies(&combinations, map.is_some())?;
        let mut all =
            Self { setups: Vec::new(), map: None, drawn_starts: Vec::new(), starts: Vec::new() };
        let mut settings_of_map = None;
        if let Some(map) = map {
            let MapStarts { summary, settings, starts } =
                MapStarts::read(game, map, choice, book_plies)?;
            all.map = Some(summary);
            all.starts.push(starts);
            settings_of_map = Some(settings);
        }
        let mut labels = HashSet::new();
        for given in &combinations {
            let flag =
                if combinations.len() == 1 { "--set".into() } else { format!("--set {given}") };
            let settings = match &settings_of_map {
                // A referee gets its settings beside the map.
                Some(_) if game.facts().outside.is_some() => {
                    game.standard(given).map_err(|error| error.within(&flag))?.settings()
                }
                Some(settings) => settings.clone(),
                None => {
                    let standard = game.standard(given).map_err(|error| error.within(&flag))?;
                    let settings = standard.settings();
                    all.add_starts(standard, game.drawn_starts(given), choice)?;
                    settings
                }
            };
            let setup = SetupLimits::new(settings, given).map_err(|error| error.within(&flag))?;
            if !labels.insert(setup.setup.to_string()) {
                return Err(InputError::new(format!("the sweep has {} twice", setup.setup)));
            }
            all.setups.push(setup);
        }
        if all.drawn_starts.iter().all(|&count| count == 0) {
            all.drawn_starts.clear();
        }
        Ok(all)
    }

    /// Adds the starts of a setup without a map.
    fn add_starts(
        &mut self,
        standard: Box<dyn AnyState>,
        drawn: Vec<AnyStart>,
        choice: Choice,
    ) -> Result<(), InputError> {
        check_seats(&*standard).map_err(|error| error.within("the standard start"))?;
        self.drawn_starts.push(drawn.len() as u64);
        self.starts.push(in_order_of_play(drawn, standard, choice));
        check_start_count(self.starts.iter().map(Vec::len).sum())
    }

    /// The start of the first game.
    pub(super) fn first_start(&self) -> &dyn AnyState {
        &*self.starts[0][0].game
    }

    /// Takes the starts that `plan` reaches, in the order of a record's header.
    pub(super) fn take_openings(
        &mut self,
        plan: &Plan,
    ) -> (Vec<Box<dyn AnyState>>, Vec<StartText>) {
        let lists = std::mem::take(&mut self.starts);
        let mut openings = Vec::new();
        let mut texts = Vec::new();
        for round in 0..plan.starts_in_turn() as usize {
            for (list, setup) in lists.iter().zip(&plan.setups) {
                let Start { game, title } = list[round % list.len()].clone();
                texts.push(StartText {
                    name: title.unwrap_or_else(|| STANDARD_START.into()),
                    text: game.start_text(),
                    max_plies: Some(
                        setup.max_plies().unwrap_or(game.history().default_max_plies()),
                    ),
                });
                openings.push(game);
            }
        }
        (openings, texts)
    }
}

/// All setups share the starts of a book, so they must cut its games alike.
fn book_plies(combinations: &[Settings], has_map: bool) -> Result<Option<usize>, InputError> {
    let key = MatchLimits::BOOK_PLIES;
    let first = &combinations[0];
    let plies = first.number(key, 0..=TOURNAMENT_PLIES).map_err(|error| error.within("--set"))?;
    if plies.is_some() && !has_map {
        return Err(InputError::new(format!("--set {key} needs a book as --map")));
    }
    if combinations.iter().any(|other| other.get(key) != first.get(key)) {
        return Err(InputError::new(format!("--set {key} takes one value")));
    }
    Ok(plies.map(|plies| plies as usize))
}

/// As many of the `drawn` starts as are played, shuffled; without any, the `standard` one.
fn in_order_of_play(
    drawn: Vec<AnyStart>,
    standard: Box<dyn AnyState>,
    choice: Choice,
) -> Vec<AnyStart> {
    if drawn.is_empty() {
        return vec![Start::new(standard)];
    }
    let mut drawn = Vec::from_iter((0..).zip(drawn));
    drawn.sort_by_key(|&(place, _)| BookOrder::Random.key(place, choice.seed));
    let rounds = usize::try_from(choice.rounds.max(1)).unwrap_or(usize::MAX);
    drawn.into_iter().take(rounds).map(|(_, start)| start).collect()
}

impl SetupLimits {
    /// `own` are the game's settings, defaults included.
    fn new(own: Settings, given: &Settings) -> Result<Self, InputError> {
        given.number(MatchLimits::MAX_PLIES, 1..=TOURNAMENT_PLIES)?;
        given.number(MatchLimits::OPENING_PLIES, 0..=TOURNAMENT_PLIES)?;
        let adjudication = Adjudication::from_settings(given)?;
        let mut all = own;
        // They are known to be sound, and a number gets one spelling.
        for key in MatchLimits::keys() {
            if let Ok(Some(value)) = given.number(key, 0..=u64::MAX) {
                all = all.with(key, value);
            }
        }
        // A value that the game does not report, as its default, still names its row of a sweep.
        for (key, value) in given.iter() {
            if all.get(key).is_none() {
                all = all.with(key, value.to_ascii_lowercase());
            }
        }
        Ok(Self { setup: Setup::new(&all), adjudication })
    }
}

/// Every choice of one value for each key, the last key changing fastest.
fn combinations(
    game: &dyn AnyGame,
    sweeps: &[Sweep],
    has_map: bool,
) -> Result<Vec<Settings>, InputError> {
    let mut known = [game.facts().settings, &game.limit_keys()].concat();
    if game.has_books_of_moves() {
        known.push(MatchLimits::BOOK_PLIES);
    }
    let mut all = vec![Settings::new()];
    for sweep @ Sweep { key, values } in sweeps {
        let found = known.iter().find(|name| same_name(name, key));
        let key = found.ok_or_else(|| unknown_name("setting", key, &known).within("--set"))?;
        if has_map && game.facts().outside.is_none() && game.facts().settings.contains(key) {
            let cause = format!("--set {key} does not go with --map, whose file sets it");
            return Err(InputError::new(cause));
        }
        if let Some(earlier) = all[0].get(key) {
            let hint = format!("a sweep is written `--set {key}={earlier},{}`", values.join(","));
            return Err(InputError::new(format!("--set {key} is given twice")).with_hint(hint));
        }
        if values.is_empty() || all.len() * values.len() > TOURNAMENT_SETUPS {
            let cause = format!("a sweep can have 1 to {TOURNAMENT_SETUPS} setups");
            return Err(InputError::new(cause).within(format!("--set {key}")));
        }
        all = sweep.across(key, &all);
    }
    Ok(all)
}
