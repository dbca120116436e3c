//! From files and options, as the command line and scenarios have them, to a replay.

use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::{Live, Mode, Order, Replay, Schedule, Script};
use crate::game::Notation;
use crate::support::limits::FPS;
use crate::support::text::{InputError, Source};

const BEGINNING_HINT: &str =
    "end a schedule with `...` to give only a beginning, or letters past the game's end";

/// The options that decide a replay's games.
#[derive(Clone, Debug)]
pub(crate) struct ReplayOptions {
    pub(crate) level: Option<NonZeroUsize>,
    pub(crate) mode: Mode,
    pub(crate) seed: Option<u64>,
    pub(crate) schedule: Option<GivenSchedule>,
}

impl ReplayOptions {
    /// The mode that the games keep to. One with a beginning need not take the files in turn.
    pub(crate) fn kept_mode(&self) -> Mode {
        match self.schedule {
            Some(GivenSchedule::Beginning(_)) => Mode::FreeRace,
            _ => self.mode,
        }
    }

    fn order(&self) -> Order {
        if let Some(GivenSchedule::Whole(schedule)) = &self.schedule {
            return Order::Fixed(schedule.clone());
        }
        match self.mode {
            Mode::RoundRobin => Order::RoundRobin,
            Mode::FreeRace => self.seed.map_or(Order::FreeRace, Order::Seeded),
        }
    }

    /// The replay of the action files `actions` from `start`.
    pub(super) fn load<G: Notation>(
        &self,
        start: G,
        actions: &[Source],
    ) -> Result<Replay<G>, InputError> {
        let scripts = actions.iter().map(|source| Script::parse(&start, source));
        let scripts = scripts.collect::<Result<_, _>>()?;
        let replay = Replay::new(start, scripts, self.order());
        match &self.schedule {
            None => replay,
            Some(GivenSchedule::Beginning(steps)) => replay?.beginning_with(steps.clone()),
            Some(GivenSchedule::Whole(steps)) => {
                let mut replay = replay.map_err(|error| error.with_hint(BEGINNING_HINT))?;
                if self.mode == Mode::RoundRobin {
                    replay.order = Order::RoundRobin;
                    check_in_turn(steps, replay.play(0).schedule())?;
                }
                // As the beginning too, it leaves an exploration nothing else to try.
                replay.beginning_with(steps.clone())
            }
        }
    }
}

/// Refuses a `given` schedule that departs from that of the files `in_turn`.
fn check_in_turn(given: &Schedule, in_turn: &Schedule) -> Result<(), InputError> {
    for (step, (file, due)) in (1..).zip(given.steps().iter().zip(in_turn.steps())) {
        if file != due {
            let cause =
                format!("step {step} of the schedule is {file}, but ROUND_ROBIN takes {due} then");
            let hint = "FREE_RACE follows any schedule, and so does a beginning that ends in `...`";
            return Err(InputError::new(cause).with_hint(hint));
        }
    }
    Ok(())
}

/// The value of `--pace`: actions a second, for each file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Speed(f64);

impl Speed {
    const ALLOWED: RangeInclusive<f64> = 0.01..=1e9;

    /// The timing of a live game at `fps`, or `None` for 0, which means headless.
    pub(crate) fn live(pace: Option<Self>, fps: u32) -> Result<Option<Live>, InputError> {
        if fps > FPS {
            return Err(InputError::new(format!("FPS is at most {FPS}, not {fps}")));
        }
        let Some(fps) = NonZeroU32::new(fps) else { return Ok(None) };
        let mut live = Live::new(fps);
        if let Some(Self(per_second)) = pace {
            live = live.paced(Duration::from_secs_f64(per_second.recip()));
        }
        Ok(Some(live))
    }
}

impl FromStr for Speed {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.trim().parse() {
            Ok(speed) if Self::ALLOWED.contains(&speed) => Ok(Self(speed)),
            _ => {
                let (least, most) = Self::ALLOWED.into_inner();
                Err(InputError::new(format!("expected actions a second, from {least} to {most}")))
            }
        }
    }
}

/// The value of `--schedule`.
#[derive(Clone, Debug)]
pub(crate) enum GivenSchedule {
    Whole(Schedule),
    /// It was written with dots at its end.
    Beginning(Schedule),
}

impl GivenSchedule {
    /// Reads the value of `--schedule`: the letters, or `@` and a file of them under `folder`.
    pub(crate) fn read(value: &str, folder: &Path) -> Result<Self, InputError> {
        let source = match Self::file(value, folder) {
            Some(file) => Source::read(file)?,
            None => Source::new("--schedule", value),
        };
        let text = source.text().trim_end();
        // Word processors and phones turn three dots into one character.
        let beginning = text.strip_suffix("...").or(text.strip_suffix('…'));
        let letters = beginning.unwrap_or(text);
        let steps = letters.parse().map_err(|error| source.locate(letters, &error))?;
        Ok(if beginning.is_some() { Self::Beginning(steps) } else { Self::Whole(steps) })
    }

    /// The file that such a value names, if it names one.
    pub(crate) fn file(value: &str, folder: &Path) -> Option<PathBuf> {
        value.strip_prefix('@').map(|file| folder.join(file))
    }
}
