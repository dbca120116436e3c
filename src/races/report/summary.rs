//! A replay's games, grouped by how they ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Invocation, status_line};
use crate::game::{Outcome, StateHash};
use crate::replay::AnyPlayed;
use crate::support::text::{list, plural};

/// Final states that are counted for each outcome. Later ones count only towards the outcome.
const KEPT_PER_OUTCOME: usize = 100;
const SHOWN_PER_OUTCOME: usize = 5;
/// Commands that take more lines than this would push the boards off a terminal.
const COMMAND_LINES: usize = 4;

/// Counts of games by their final state, each with the first game that reached it.
#[derive(Default)]
pub(crate) struct Summary {
    places: FxHashMap<FinalState, usize>,
    groups: Vec<EndGroup>,
    totals: BTreeMap<Outcome, OutcomeTotal>,
}

/// The terminal that a summary goes to.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub(crate) width: usize,
    /// Whether the tiles above already show how each game ended.
    pub(crate) shows_every_game: bool,
}

struct EndGroup {
    games: u64,
    first_index: u64,
    first: Box<dyn AnyPlayed>,
}

#[derive(Default)]
struct OutcomeTotal {
    games: u64,
    groups: usize,
}

/// What the games of a group have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FinalState {
    outcome: Outcome,
    hash: StateHash,
}

impl FinalState {
    #[inline]
    fn of(played: &dyn AnyPlayed) -> Self {
        Self { outcome: played.ending().outcome(), hash: played.hash() }
    }
}

impl Summary {
    /// Counts a game of one batch. Nothing is dropped here, so it cannot matter where batches
    /// were cut.
    #[inline]
    pub(crate) fn add(&mut self, index: u64, played: &dyn AnyPlayed) {
        let key = FinalState::of(played);
        let place = *self.places.entry(key).or_insert_with(|| {
            self.groups.push(EndGroup { games: 0, first_index: index, first: played.clone_box() });
            self.groups.len() - 1
        });
        self.groups[place].games += 1;
    }

    /// Adds the next batch to the whole run.
    pub(crate) fn absorb(&mut self, batch: Self) {
        for group in batch.groups {
            let key = FinalState::of(&*group.first);
            let total = self.totals.entry(key.outcome).or_default();
            total.games += group.games;
            if let Some(&place) = self.places.get(&key) {
                self.groups[place].games += group.games;
            } else if total.groups < KEPT_PER_OUTCOME {
                total.groups += 1;
                self.places.insert(key, self.groups.len());
                self.groups.push(group);
            }
        }
    }

    /// The text for a pipe, with the totals on its last line.
    pub(crate) fn text(&self, invocation: &Invocation) -> String {
        format!("{}{}\n", self.groups_text(invocation, None), self.totals_text())
    }

    /// The text for a terminal, which also says what to try next.
    pub(crate) fn screen_text(&self, invocation: &Invocation, screen: Screen) -> String {
        let mut totals = self.totals_text();
        if self.totals.contains_key(&Outcome::Unfinished) {
            totals += " (the actions ran out before the game was decided)";
        }
        let mut lines = vec![textwrap::fill(&totals, screen.width)];
        lines.extend(self.next_steps(invocation, screen));
        let mut text = String::new();
        if !screen.shows_every_game {
            text = self.groups_text(invocation, Some(screen.width));
        }
        text + &lines.join("\n") + "\n"
    }

    /// The commands to try next, or shorter advice if they would take too many lines.
    fn next_steps(&self, invocation: &Invocation, screen: Screen) -> Vec<String> {
        let window = Some(screen.width);
        // Where the groups are listed, each has its own command.
        let game_0 = if screen.shows_every_game { self.groups.first() } else { None };
        let mut commands = Vec::new();
        if let Some(group) = game_0 {
            let again = invocation.show_again(group.first_index, group.first.schedule());
            commands.push(again.after("Game 0 again, slowly: ", window));
        }
        if let Some(explore) = invocation.explore() {
            commands.push(explore.after("Every ending, and why: ", window));
        }
        if commands.iter().flat_map(|text| text.lines()).count() <= COMMAND_LINES {
            return commands;
        }
        let mut advice = Vec::new();
        if let Some(group) = game_0
            && let Some(letters) = invocation.letters_to_repeat(group.first.schedule())
        {
            advice.push(format!("Game 0 again: --schedule {letters}"));
        }
        advice.push("Add --pace 4 to watch slowly. `replay explore` lists every ending.".into());
        advice
    }

    fn groups_text(&self, invocation: &Invocation, window: Option<usize>) -> String {
        let mut text = String::new();
        for (&outcome, total) in &self.totals {
            let mut others = total.games;
            for group in self.largest_groups(outcome) {
                text += &describe(group, invocation, window);
                others -= group.games;
            }
            if others > 0 {
                let others = plural(others, "game");
                text += &format!(
                    "{outcome}: {others} with other final boards; --format csv lists all\n\n"
                );
            }
        }
        text
    }

    fn largest_groups(&self, outcome: Outcome) -> Vec<&EndGroup> {
        let has_outcome = |group: &&EndGroup| group.first.ending().outcome() == outcome;
        let mut groups: Vec<&EndGroup> = self.groups.iter().filter(has_outcome).collect();
        groups.sort_by_key(|group| Reverse(group.games));
        groups.truncate(SHOWN_PER_OUTCOME);
        groups
    }

    fn totals_text(&self) -> String {
        let games = plural(self.totals.values().map(|total| total.games).sum::<u64>(), "game");
        let totals =
            self.totals.iter().map(|(outcome, total)| format!("{} {outcome}", total.games));
        format!("{games}: {}", list(totals, "and"))
    }
}

fn describe(group: &EndGroup, invocation: &Invocation, window: Option<usize>) -> String {
    let EndGroup { games, first_index, first } = group;
    let game = first.position();
    let actions = plural(first.schedule().len(), "action");
    let mut lines = game.board();
    let status = status_line(&*game);
    if !status.is_empty() {
        lines.push(status);
    }
    lines.push(match first.rejection_texts(1).first() {
        Some(why) => format!(
            "game {first_index}: {actions}, {} rejected, the first with: {why}",
            first.rejected()
        ),
        None => format!("game {first_index}: {actions}, none rejected"),
    });
    let again = invocation.show_again(*first_index, first.schedule()).after("  ", window);
    let heading = format!("{}: {}, hash {}", first.ending(), plural(games, "game"), first.hash());
    format!("{heading}\n  {}\n{again}\n\n", lines.join("\n  "))
}
