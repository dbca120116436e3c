//! Following a student's tournament, to end it once more games could tell nothing new.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::BotTask;
use crate::game::player::Forfeit;
use crate::record::plan::ResolvedPlan;
use crate::support::cancel::CancelToken;
use crate::tournament::{Observer, Progress};

/// A bot that runs out of time in each of its first so many games is taken to hang.
pub(super) const HUNG_GAMES: u64 = 4;

/// How much of a tournament is wanted.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    Whole,
    FirstGames(u64),
}

pub(super) struct Referee<'a> {
    task: &'a BotTask,
    plan: &'a ResolvedPlan,
    is_partial: bool,
    extent: Extent,
    /// How many games the student's bot has in all.
    own_games: OnceLock<u64>,
    stop: CancelToken,
    forfeits: Mutex<Forfeits>,
}

/// The forfeits up to the one that settled the mark. They come in the order of the games, so the
/// number of threads does not show in them.
#[derive(Default)]
pub(super) struct Forfeits {
    /// How many games the student's bot has forfeited.
    count: u64,
    /// How many of those it lost on time.
    timeouts: u64,
    pub(super) first: Option<FirstForfeit>,
    /// The account of the first forfeit of any other bot.
    pub(super) opponents: Option<String>,
    pub(super) settlement: Option<Settlement>,
}

pub(super) struct FirstForfeit {
    pub(super) index: u64,
    pub(super) account: String,
}

/// Why a tournament was ended early, with no points.
#[derive(Clone, Copy)]
pub(super) enum Settlement {
    Hangs,
    /// After so many, the bot could not pass even by winning every other game.
    TooManyForfeits(u64),
}

impl<'a> Referee<'a> {
    pub(super) fn new(
        task: &'a BotTask,
        plan: &'a ResolvedPlan,
        is_partial: bool,
        extent: Extent,
    ) -> Self {
        Self {
            task,
            plan,
            is_partial,
            extent,
            own_games: OnceLock::new(),
            stop: CancelToken::new(),
            forfeits: Mutex::default(),
        }
    }

    pub(super) fn into_forfeits(self) -> Forfeits {
        self.forfeits.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn players_of(&self, index: u64) -> impl Iterator<Item = &str> {
        self.plan.names(&self.plan.slot_at(index)).into_iter()
    }

    fn own_games_among(&self, games: u64) -> u64 {
        let is_own = |&index: &u64| self.players_of(index).any(|name| self.task.is_student(name));
        (0..games).filter(is_own).count() as u64
    }

    /// Whether the mark is settled, now that the game at `index` has been added to the `forfeits`.
    fn settlement(&self, forfeits: &Forfeits, index: u64) -> Option<Settlement> {
        if forfeits.timeouts == HUNG_GAMES && self.own_games_among(index + 1) == HUNG_GAMES {
            return Some(Settlement::Hangs);
        }
        if !self.is_partial && self.cannot_pass_with(forfeits.count) {
            return Some(Settlement::TooManyForfeits(forfeits.count));
        }
        None
    }

    fn cannot_pass_with(&self, forfeits: u64) -> bool {
        let gates = &self.plan.plan.gates;
        if gates.max_forfeits.is_some_and(|most| forfeits > most) {
            return true;
        }
        let games = *self.own_games.get_or_init(|| self.own_games_among(self.plan.games()));
        let best_rate = games.saturating_sub(forfeits) as f64 / games as f64;
        let mut rates = gates.min_win_rate.iter().chain(&gates.min_score);
        rates.any(|gate| self.task.is_gate_on_student(&gate.player) && best_rate < gate.rate)
    }

    /// The `account` from its reason on, if it was the student's bot that forfeited the game.
    fn students_reason<'t>(&self, index: u64, account: &'t str) -> Option<&'t str> {
        let mut own_names = self.players_of(index).filter(|name| self.task.is_student(name));
        own_names.find_map(|name| account.strip_prefix(name)?.strip_prefix(" forfeits ("))
    }
}

impl Observer for Referee<'_> {
    fn cancel_token(&self) -> CancelToken {
        self.stop.clone()
    }

    fn progress(&self, progress: &Progress) {
        if let Extent::FirstGames(wanted) = self.extent
            && progress.games >= wanted
        {
            self.stop.cancel();
        }
    }

    fn forfeit(&self, index: u64, account: &str) {
        let mut forfeits = self.forfeits.lock().unwrap_or_else(PoisonError::into_inner);
        if forfeits.settlement.is_some() {
            return;
        }
        let Some(reason) = self.students_reason(index, account) else {
            forfeits.opponents.get_or_insert_with(|| account.into());
            self.stop.cancel();
            return;
        };
        forfeits.first.get_or_insert_with(|| FirstForfeit { index, account: account.into() });
        forfeits.count += 1;
        if reason.starts_with(Forfeit::Timeout.reason()) {
            forfeits.timeouts += 1;
        }
        forfeits.settlement = self.settlement(&forfeits, index);
        if forfeits.settlement.is_some() {
            self.stop.cancel();
        }
    }
}
