//! A replay's games, grouped by how they ended.

use std::collections::BTreeMap;
use std::fmt::Write;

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
    places: FxHashMap<(Outcome, StateHash), usize>,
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

impl EndGroup {
    fn key(&self) -> (Outcome, StateHash) {
        (self.first.ending().outcome(), self.first.hash())
    }
}

impl Summary {
    /// Counts a game of one batch. Nothing is dropped here, so it cannot matter where batches
    /// were cut.
    #[inline]
    pub(crate) fn add(&mut self, index: u64, played: &dyn AnyPlayed) {
        let key = (played.ending().outcome(), played.hash());
        let place = *self.places.entry(key).or_insert_with(|| {
            self.groups.push(EndGroup { games: 0, first_index: index, first: played.clone_box() });
            self.groups.len() - 1
        });
        self.groups[place].games += 1;
    }

    /// Adds the next batch to the whole run.
    pub(crate) fn absorb(&mut self, batch: Self) {
        for group in batch.groups {
            let key = group.key();
            let total = self.totals.entry(key.0).or_default();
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
        let (window, mut lines) = (Some(screen.width), Vec::new());
        let mut totals = self.totals_text();
        if self.totals.contains_key(&Outcome::Unfinished) {
            totals += " (the actions ran out before the game was decided)";
        }
        lines.push(textwrap::fill(&totals, screen.width));
        let first = self.groups.first().filter(|_| screen.shows_every_game);
        let again = first.map(|it| invocation.show_again(it.first_index, it.first.schedule()));
        let commands = [
            again.map(|command| command.after("Game 0 again, slowly: ", window)),
            invocation.explore().map(|command| command.after("Every ending, and why: ", window)),
        ];
        if commands.iter().flatten().flat_map(|text| text.lines()).count() <= COMMAND_LINES {
            lines.extend(commands.into_iter().flatten());
        } else {
            let schedule = first.and_then(|it| invocation.letters_to_repeat(it.first.schedule()));
            lines.extend(schedule.map(|letters| format!("Game 0 again: --schedule {letters}")));
            lines.push("Add --pace 4 to watch slowly. `replay explore` lists every ending.".into());
        }
        let groups = (!screen.shows_every_game).then(|| self.groups_text(invocation, window));
        format!("{}{}\n", groups.unwrap_or_default(), lines.join("\n"))
    }

    fn groups_text(&self, invocation: &Invocation, window: Option<usize>) -> String {
        let mut text = String::new();
        for (&outcome, total) in &self.totals {
            let mut groups: Vec<_> =
                self.groups.iter().filter(|group| group.key().0 == outcome).collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.games));
            groups.truncate(SHOWN_PER_OUTCOME);
            groups.iter().for_each(|group| text.push_str(&describe(group, invocation, window)));
            let others = total.games - groups.iter().map(|group| group.games).sum::<u64>();
            if others > 0 {
                let others = plural(others, "game");
                let _ = writeln!(
                    text,
                    "{outcome}: {others} with other final boards; --format csv lists all\n"
                );
            }
        }
        text
    }

    fn totals_text(&self) -> String {
        let games = plural(self.totals.values().map(|total| total.games).sum::<u64>(), "game");
        let totals =
            self.totals.iter().map(|(outcome, total)| format!("{} {outcome}", total.games));
        format!("{games}: {}", list(totals, "and"))
    }
}

fn describe(
    EndGroup { games, first_index, first }: &EndGroup,
    invocation: &Invocation,
    window: Option<usize>,
) -> String {
    let game = first.position();
    let actions = plural(first.schedule().len(), "action");
    let mut lines = game.board();
    lines.extend(Some(status_line(&*game)).filter(|line| !line.is_empty()));
    lines.push(match first.rejection_texts(1).first() {
        Some(why) => format!(
            "game {first_index}: {actions}, {} rejected, the first with: {why}",
            first.rejected()
        ),
        None => format!("game {first_index}: {actions}, none rejected"),
    });
    let again = invocation.show_again(*first_index, first.schedule()).after("  ", window);
    let (ending, games, hash) = (first.ending(), plural(games, "game"), first.hash());
    format!("{ending}: {games}, hash {hash}\n  {}\n{again}\n\n", lines.join("\n  "))
}
