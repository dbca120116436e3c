//! Finding out whether a referee keeps to the contract and repeats itself.

mod played;

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::Arc;

use self::played::PlayedGame;
use super::game::OutsideGame;
use super::referee::{Beginning, Referee, Session};
use crate::game::AnyStarts;
use crate::matches::{MatchGame, MatchLimits};
use crate::support::cancel::CancelToken;
use crate::support::limits::TOURNAMENT_PLIES;
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source, plural};

const DEFAULT_GAMES: u64 = 20;
const DEFAULT_MAX_PLIES: u64 = 10_000;
/// A referee's seeds are below this.
const SEEDS: usize = 1 << 31;

/// All that `replay check-game` can be asked for.
///
/// ```no_run
/// use replay::games::outside::GameCheck;
///
/// let report = GameCheck::new("rules:python3 connect_four.py").games(50).run()?;
/// assert_eq!(report.breach(), None);
/// # Ok::<(), replay::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameCheck {
    game: String,
    games: u64,
    seed: u64,
    seats: Option<usize>,
    settings: Settings,
    map: Option<PathBuf>,
}

/// What a [`GameCheck`] has found. It displays as `replay check-game` prints it.
#[derive(Clone, Debug, Default)]
pub struct GameReport {
    /// What has held, each as the name of a check and its finding.
    passed: Vec<(&'static str, String)>,
    notes: Vec<String>,
    breach: Option<String>,
}

impl GameCheck {
    /// A check of `game`, which is `rules:COMMAND`.
    pub fn new(game: impl Into<String>) -> Self {
        let game = game.into();
        Self {
            game,
            games: DEFAULT_GAMES,
            seed: 0,
            seats: None,
            settings: Settings::new(),
            map: None,
        }
    }

    /// Sets how many random games are played. The default is 20.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets what their seeds and their moves follow from, which is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the seats. By default the games take in turn each number that the referee allows.
    pub fn seats(self, seats: usize) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// Gives a setting of the game, or `max-plies` or `referee-timeout`.
    pub fn set(self, key: &str, value: impl Display) -> Self {
        Self { settings: self.settings.with(key, value), ..self }
    }

    /// Sends the referee the text of this file as its map.
    pub fn map_file(self, path: impl Into<PathBuf>) -> Self {
        Self { map: Some(path.into()), ..self }
    }

    /// Plays the games, and plays them again in a second process, in another order and after games
    /// that were broken off. A fault of the referee is no error: see [`GameReport::breach`].
    ///
    /// # Errors
    /// If the game is no referee, or a setting or the map does not fit it.
    pub fn run(&self) -> Result<GameReport, InputError> {
        let mut report = GameReport::default();
        match self.check(&mut report) {
            Err(fault) if fault.is_referee_fault() => report.breach = Some(fault.to_string()),
            other => other?,
        }
        Ok(report)
    }

    fn check(&self, report: &mut GameReport) -> Result<(), InputError> {
        let game = OutsideGame::open(&self.game, None)?;
        let Some(referee) = game.referee() else {
            return Err(InputError::new("only a `rules:` program can be checked"));
        };
        let known = [game.facts().settings, &game.limit_keys()].concat();
        self.settings.check_keys(&known, |_| false).map_err(|error| error.within("--set"))?;
        game.standard(&self.settings)?;
        let map = self.map.as_ref().map(|path| game.parse(&Source::read(path)?)).transpose()?;
        let map = map.map(|start| start.start_text());
        report.passed.push(("hello", greeting_in_words(referee)));

        let cancel = CancelToken::new();
        let mut first = referee.session(&cancel)?;
        let games = self.play_all(&mut first, referee, map.as_deref())?;
        report.add_games(&games);
        let mut second = referee.new_session(&cancel)?;
        for (number, game) in games.iter().enumerate().rev() {
            let in_game = |fault| within_game(fault, number, game.beginning);
            game.first_half().repeat(&mut second, IN_ANOTHER_PROCESS).map_err(in_game)?;
            game.repeat(&mut second, IN_ANOTHER_PROCESS).map_err(in_game)?;
        }
        report.passed.push(("repeats", "a second process gives the same answers".into()));
        if !referee.hello.chance {
            for (number, game) in games.iter().enumerate() {
                let in_game = |fault| within_game(fault, number, game.beginning);
                game.under_another_seed()
                    .repeat(&mut second, UNDER_ANOTHER_SEED)
                    .map_err(in_game)?;
            }
            report.passed.push(("chance", "another seed gives the same answers".into()));
        }
        Ok(())
    }

    fn play_all<'a>(
        &'a self,
        session: &mut Session,
        referee: &Referee,
        map: Option<&'a str>,
    ) -> Result<Vec<PlayedGame<'a>>, InputError> {
        let [least, most] = referee.hello.seats;
        if let Some(seats) = self.seats.filter(|seats| !(least..=most).contains(seats)) {
            return Err(InputError::new(format!(
                "--seats must be from {least} to {most}, not {seats}"
            )));
        }
        let max_plies = self.settings.number(MatchLimits::MAX_PLIES, 1..=TOURNAMENT_PLIES)?;
        let max_plies = max_plies.unwrap_or(DEFAULT_MAX_PLIES) as usize;
        let mut games = Vec::new();
        for number in 0..self.games as usize {
            let mut rng = Rng::new(self.seed).keyed(number as u64);
            let seats = self.seats.unwrap_or(least + number % (most - least + 1));
            let seed = rng.below(SEEDS) as u64;
            let beginning = Beginning { seed, seats, settings: &self.settings, map };
            let game = PlayedGame::at_random(session, beginning, max_plies, rng);
            games.push(game.map_err(|fault| within_game(fault, number, beginning))?);
        }
        Ok(games)
    }
}

const IN_ANOTHER_PROCESS: &str =
    "gave another answer in a second process; let all its chance follow from `seed`";
const UNDER_ANOTHER_SEED: &str =
    "gave another answer under another seed, though its `hello` does not say `\"chance\": true`";

fn within_game(fault: InputError, number: usize, beginning: Beginning) -> InputError {
    let Beginning { seed, seats, .. } = beginning;
    fault.within(format!("game {number} (seed {seed}, {seats} seats)"))
}

fn greeting_in_words(referee: &Referee) -> String {
    let hello = &referee.hello;
    let [least, most] = hello.seats;
    let seats = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let chance = if hello.chance { ", with chance" } else { "" };
    let hidden = if hello.hidden { ", hidden" } else { "" };
    format!("{} for {seats} seats{chance}{hidden}", hello.game)
}

/// Lets two processes play one random game, and refuses a referee that answers them differently.
pub(super) fn rehearse(
    referee: &Arc<Referee>,
    beginning: Beginning,
    max_plies: u32,
    cancel: &CancelToken,
) -> Result<(), InputError> {
    let mut first = referee.session(cancel)?;
    first.prepare(cancel, None);
    let game = PlayedGame::at_random(&mut first, beginning, max_plies as usize, Rng::new(0))?;
    let mut second = referee.new_session(cancel)?;
    game.repeat(&mut second, IN_ANOTHER_PROCESS)?;
    referee.keep(first);
    referee.keep(second);
    Ok(())
}

impl GameReport {
    /// The first request at which the referee broke the contract or stopped repeating itself, with
    /// its answer and the end of its standard error. It is safe to print.
    pub fn breach(&self) -> Option<&str> {
        self.breach.as_deref()
    }

    fn add_games(&mut self, games: &[PlayedGame]) {
        let moves: usize = games.iter().map(PlayedGame::plies).sum();
        let finding =
            format!("{} in {}", plural(moves, "move"), plural(games.len(), "random game"));
        self.passed.push(("contract", finding));
        let mut note = |count: usize, fate: &str| {
            if count > 0 {
                self.notes.push(format!("{} {fate}", plural(count, "game")));
            }
        };
        let with_free_text = games.iter().filter(|game| game.stops_at_free_text).count();
        note(
            with_free_text,
            "stopped where the referee lists no moves, so the rest is not checked",
        );
        let unfinished = games.iter().filter(|game| !game.is_over).count();
        note(unfinished - with_free_text, "reached max-plies");
    }
}

impl Display for GameReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (check, finding) in &self.passed {
            writeln!(out, "ok      {check}: {finding}")?;
        }
        for note in &self.notes {
            writeln!(out, "note    {note}")?;
        }
        match &self.breach {
            Some(breach) => writeln!(out, "FAILED  {}", breach.replace('\n', "\n      ")),
            None => Ok(()),
        }
    }
}
