//! A history as it is asked for.

use std::path::PathBuf;

use super::{History, MaxDrop, Run};
use crate::support::text::InputError;
use crate::tournament::report::REPORT_FILES;

/// All that `replay history` can be asked for. The page of `--html` is [`History::html`].
///
/// ```
/// use replay::Registry;
/// use replay::ratings::HistorySpec;
/// use replay::tournament::{TournamentSpec, Verdict};
///
/// # let results = tempfile::tempdir()?;
/// # let results = results.path();
/// let game = Registry::built_in().game("jeson-mor")?;
/// let nights = [results.join("monday"), results.join("tuesday")];
/// TournamentSpec::new(["mine=smart", "random"]).games(100).out(&nights[0]).run(&game)?;
/// TournamentSpec::new(["mine=random", "random"]).games(100).out(&nights[1]).run(&game)?;
///
/// let history = HistorySpec::new(nights).max_drop(0.05).run()?;
/// assert_eq!(history.runs(), ["monday", "tuesday"]);
/// assert!(history.series()[0].points()[1].is_drop());
/// assert_eq!(history.verdict(), Verdict::Failed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HistorySpec {
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) max_drop: Option<MaxDrop>,
}

impl HistorySpec {
    /// Follows these result folders, the oldest first. Folders in alphabetical order are sorted by
    /// their numbers, so that `night-9` comes before `night-10`.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { folders: folders.into_iter().map(Into::into).collect(), max_drop: None }
    }

    /// Sets the gate. It fails if a win rate or a score of the last run lies more than `rate`, from
    /// 0 to 1, below the earlier runs, and chance does not explain that.
    pub fn max_drop(self, rate: f64) -> Self {
        Self { max_drop: Some(MaxDrop { player: None, rate }), ..self }
    }

    /// As [`max_drop`](Self::max_drop), and follows only `player`. By default, a history follows the
    /// players that the runs' gates name, or else the outside bots, or else those named first.
    pub fn max_drop_of(self, player: &str, rate: f64) -> Self {
        Self { max_drop: Some(MaxDrop { player: Some(player.into()), rate }), ..self }
    }

    /// Reads `win_rates.csv` and `run.json` of each folder. A failed gate is no error: see
    /// [`History::verdict`].
    ///
    /// # Errors
    /// If there is no folder, one holds no finished run, or the gate has a wrong rate or player.
    pub fn run(&self) -> Result<History, InputError> {
        if let Some(max_drop) = &self.max_drop {
            max_drop.check_rate()?;
        }
        History::new(Run::read_all(&self.folders)?, self.max_drop.as_ref())
    }

    /// The files of its folders, which its page must not replace.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().flat_map(|folder| REPORT_FILES.map(|name| folder.join(name)))
    }
}
