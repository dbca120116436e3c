//! Following a run from outside.

use crate::statistics::Elo;
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;

/// Follows a run, and may cancel it. By default it lets the run go on in silence.
pub trait Observer: Sync {
    /// A token that ends the run early, at the next move, when it is cancelled.
    fn cancel_token(&self) -> CancelToken {
        CancelToken::default()
    }

    /// More games have been counted. It is called up to about a thousand times a second.
    fn progress(&self, _progress: &Progress) {}

    /// A tuning has played a batch, and has these values now.
    fn tuned_values(&self, _values: &Settings) {}

    /// An outside bot has forfeited the game at `index`. The `account` names the bot, says what it
    /// did and ends with its last lines of standard error. It is safe to print.
    fn forfeit(&self, _index: u64, _account: &str) {}

    /// Something has happened that the user may care to know.
    fn note(&self, _text: &str) {}

    /// Something has happened that may make the results misleading.
    fn warning(&self, _text: &str) {}
}

impl Observer for () {}

/// A token by itself follows nothing, and cancels the run.
impl Observer for CancelToken {
    fn cancel_token(&self) -> CancelToken {
        self.clone()
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Where the games are coming from.
    pub activity: Activity,
    /// The games that have been counted.
    pub games: u64,
    /// The games that the run has, unless an SPRT stops it.
    pub planned_games: u64,
    /// The first player's losses, draws and wins, if there is just one pairing and setup.
    pub standing: Option<[u64; 3]>,
    /// Its lead. That is worked out about once a second, so it may lag.
    pub elo: Option<Elo>,
    /// The SPRT's log-likelihood ratio.
    pub llr: Option<f64>,
}

/// Where the games of a run are coming from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// They are read from a record, for a resume or a merge.
    Reading,
    /// They are played.
    Playing,
    /// They are played to tune a player. Its check follows as a run of its own.
    Tuning,
}
