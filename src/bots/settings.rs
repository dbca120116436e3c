//! The settings of an outside bot: how far it searches, and how long it is waited for.

use std::path::PathBuf;
use std::time::Duration;

use super::arguments::is_argument;
use super::clock::{Clock, TimeControl, is_unlimited, parse_duration};
use super::sandbox::SandboxSettings;
use super::search_limits::SearchLimits;
use crate::support::limits::BOT_WAIT;
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;

pub(crate) const KEYS: [&str; 16] = [
    "nodes",
    "depth",
    "movetime",
    "tc",
    "margin",
    "timeout",
    "startup-timeout",
    "quit-timeout",
    "restart",
    "dir",
    "unchecked-options",
    "sandbox",
    "readable",
    "writable",
    "memory",
    "user",
];
const OPTION_PREFIX: &str = "option.";
const VARIABLE_PREFIX: &str = "env.";
const DEFAULT_NODES: u64 = 10_000;
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How far a clock may be overdrawn: a bot cannot see the time that its answer spends in a pipe.
const DEFAULT_MARGIN: Duration = Duration::from_millis(50);
const DEFAULT_QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// JSON's readers hold every whole number up to this one exactly.
const MAX_NODES: u64 = 1 << 53;
const MAX_DEPTH: u64 = 1_000;

/// Whether outside bots have a setting called `key`.
pub(super) fn accepts(key: &str) -> bool {
    KEYS.iter().any(|known| same_name(known, key))
        || [OPTION_PREFIX, VARIABLE_PREFIX].iter().any(|prefix| name_after(prefix, key).is_some())
}

/// Whether `key` sets a variable of a bot's environment.
pub(crate) fn is_variable(key: &str) -> bool {
    name_after(VARIABLE_PREFIX, key).is_some()
}

/// The setting that a `name` in a file of parameters stands for. A bare name is an option.
pub(super) fn key_of_parameter(name: &str) -> String {
    let has_prefix =
        is_variable(name) || is_argument(name) || name_after(OPTION_PREFIX, name).is_some();
    if has_prefix { name.into() } else { format!("{OPTION_PREFIX}{name}") }
}

/// Those of the `settings` that are a bot's own options, without their prefix.
pub(super) fn options_among(settings: &Settings) -> Settings {
    let options =
        settings.iter().filter_map(|(key, value)| Some((name_after(OPTION_PREFIX, key)?, value)));
    options.fold(Settings::new(), |all, (name, value)| all.with(name, value))
}

pub(super) fn name_after<'a>(prefix: &str, key: &'a str) -> Option<&'a str> {
    let (own, name) = key.split_at_checked(prefix.len())?;
    (same_name(own, prefix) && !name.trim().is_empty()).then_some(name.trim())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BotSettings {
    pub(super) search: SearchLimits,
    pub(super) time_control: Option<TimeControl>,
    timeout: Option<Duration>,
    margin: Option<Duration>,
    pub(super) startup_timeout: Duration,
    pub(super) quit_timeout: Duration,
    /// Whether each game gets a new process.
    pub(super) restarts: bool,
    /// Its working folder.
    pub(super) folder: Option<PathBuf>,
    /// Present if it is confined.
    pub(super) sandbox: Option<SandboxSettings>,
    /// What is added to its environment.
    pub(super) variables: Vec<(String, String)>,
    /// The bot's own, without their prefix.
    pub(super) options: Settings,
    /// Whether an engine may be sent options that it does not list.
    pub(super) has_unchecked_options: bool,
}

impl BotSettings {
    pub(super) fn new(settings: &Settings) -> Result<Self, InputError> {
        let mut variables = Vec::new();
        for (key, value) in settings.iter() {
            check_setting(key, value)?;
            if let Some(name) = name_after(VARIABLE_PREFIX, key) {
                variables.push((name.into(), value.into()));
            }
        }
        let mut search = SearchLimits {
            nodes: settings.number("nodes", 1..=MAX_NODES)?,
            depth: settings.number("depth", 1..=MAX_DEPTH)?,
            movetime: duration(settings, "movetime")?,
        };
        let time_control = match settings.get("tc") {
            Some(text) if !is_unlimited(text) => Some(text.parse()?),
            _ => None,
        };
        if search == SearchLimits::default() && time_control.is_none() {
            search.nodes = Some(DEFAULT_NODES);
        }
        Ok(Self {
            search,
            time_control,
            timeout: timeout(settings)?,
            margin: margin(settings)?,
            startup_timeout: duration(settings, "startup-timeout")?.unwrap_or(DEFAULT_TIMEOUT),
            quit_timeout: duration(settings, "quit-timeout")?.unwrap_or(DEFAULT_QUIT_TIMEOUT),
            restarts: settings.switch("restart")?,
            folder: settings.get("dir").map(PathBuf::from),
            sandbox: SandboxSettings::new(settings)?,
            variables,
            options: options_among(settings),
            has_unchecked_options: settings.switch("unchecked-options")?,
        })
    }

    /// Whether its moves depend on the speed of the machine.
    pub(super) fn is_timed(&self) -> bool {
        self.search.movetime.is_some() || self.time_control.is_some()
    }

    /// Whether a count of nodes is all that ends a search.
    pub(super) fn limits_only_nodes(&self) -> bool {
        self.search.depth.is_none() && !self.is_timed()
    }

    /// How long a move is waited for. The default never cuts short a time that the bot was given.
    pub(super) fn move_timeout(&self, clock: Option<Clock>) -> Duration {
        let on_clock = clock.map(|clock| clock.left() + self.margin.unwrap_or(DEFAULT_MARGIN));
        let for_move = self.search.movetime.zip(self.margin).map(|(time, margin)| time + margin);
        let given = [self.timeout, on_clock, for_move].into_iter().flatten().min();
        given.unwrap_or(DEFAULT_TIMEOUT + self.search.movetime.unwrap_or_default())
    }
}

fn check_setting(key: &str, value: &str) -> Result<(), InputError> {
    if !accepts(key) && !is_argument(key) {
        let known = [&KEYS[..], &["option.NAME", "env.NAME", "arg.NAME"]].concat();
        return Err(unknown_name("setting", key, &known));
    }
    let is_forbidden = |letter: char| letter.is_control() && letter != '\t';
    if key.contains(is_forbidden) || value.contains(is_forbidden) {
        return Err(InputError::new(format!("{key} cannot hold a control character")));
    }
    Ok(())
}

/// With `tc=inf`, the default is the longest wait that there is.
fn timeout(settings: &Settings) -> Result<Option<Duration>, InputError> {
    match duration(settings, "timeout")? {
        None if settings.get("tc").is_some_and(is_unlimited) => Ok(Some(BOT_WAIT)),
        given => Ok(given),
    }
}

/// Unlike the other durations, it may be zero.
fn margin(settings: &Settings) -> Result<Option<Duration>, InputError> {
    if settings.get("margin").and_then(parse_duration) == Some(Duration::ZERO) {
        return Ok(Some(Duration::ZERO));
    }
    duration(settings, "margin")
}

pub(crate) fn duration(settings: &Settings, key: &str) -> Result<Option<Duration>, InputError> {
    let Some(text) = settings.get(key) else { return Ok(None) };
    if let Some(duration) = parse_duration(text).filter(|duration| duration.as_millis() > 0) {
        return Ok(Some(duration));
    }
    let most = humantime::format_duration(BOT_WAIT);
    Err(InputError::new(format!("{key} must be a duration from 1ms to {most}, not `{text}`"))
        .with_hint("a duration has a unit, as in `200ms` or `10s`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    fn settings(pairs: &[(&str, &str)]) -> Result<BotSettings, InputError> {
        let given = pairs.iter().fold(Settings::new(), |all, (key, value)| all.with(key, value));
        BotSettings::new(&given)
    }

    fn timeout_ms(pairs: &[(&str, &str)]) -> u128 {
        let settings = settings(pairs).unwrap();
        settings.move_timeout(settings.time_control.map(Clock::new)).as_millis()
    }

    #[test]
    fn the_node_limit_is_a_default_only_where_there_is_no_other_limit() {
        assert_eq!(settings(&[("timeout", "1s")]).unwrap().search.nodes, Some(10_000));
        for limit in [("depth", "3"), ("movetime", "5ms"), ("tc", "60")] {
            assert_eq!(settings(&[limit]).unwrap().search.nodes, None);
        }
    }

    #[test]
    fn a_move_is_waited_for_as_long_as_the_tightest_limit_allows() {
        assert_eq!(timeout_ms(&[]), 10_000);
        assert_eq!(timeout_ms(&[("movetime", "30s")]), 40_000);
        assert_eq!(timeout_ms(&[("movetime", "30s"), ("TIMEOUT", "0.2S")]), 200);
        assert_eq!(timeout_ms(&[("tc", "60")]), 60_050);
        assert_eq!(timeout_ms(&[("tc", "0+1")]), 1_050);
        assert_eq!(timeout_ms(&[("tc", "inf")]), BOT_WAIT.as_millis());
        assert_eq!(timeout_ms(&[("tc", "inf"), ("timeout", "2s")]), 2_000);
        assert_eq!(timeout_ms(&[("tc", "60"), ("margin", "0ms")]), 60_000);
        assert_eq!(timeout_ms(&[("movetime", "1s"), ("margin", "200ms")]), 1_200);
        assert_eq!(timeout_ms(&[("tc", "60"), ("timeout", "2s")]), 2_000);
    }

    #[test]
    fn a_bad_setting_says_what_is_expected() {
        let message = |key, value| settings(&[(key, value)]).unwrap_err().to_string();
        assert!(message("timeout", "100").contains("`200ms`"));
        assert!(message("node", "1").contains("`nodes`?"));
        assert!(message("option.Hash", "1\nquit").contains("control character"));
    }

    #[test]
    fn no_value_panics_or_passes_the_longest_wait() {
        let pieces =
            ["0", "1", "18446744073709551615", ".", "+", "/", ":", "s", "ms", "y", " ", "é"];
        for seed in 0..20_000 {
            let mut rng = Rng::new(seed);
            let text: String = (0..rng.below(7)).map(|_| *rng.pick(&pieces).unwrap()).collect();
            let pair = [(*rng.pick(&KEYS).unwrap(), text.as_str())];
            if settings(&pair).is_ok() {
                assert!(timeout_ms(&pair) <= (BOT_WAIT + DEFAULT_TIMEOUT).as_millis(), "{text}");
            }
        }
    }
}
