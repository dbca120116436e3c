//! The games that a reader should look into first.

use std::collections::HashSet;

use super::sweep_axes::SweepAxes;
use crate::game::{BySeat, Outcome};
use crate::record::RECORD_FILE;
use crate::record::plan::Pairing;
use crate::report::labels::{self, name};
use crate::report::numbers::grouped;
use crate::report::phrases::{named_verdict, placing_in_words};
use crate::report::table::{Table, TableBuilder};
use crate::tournament::forfeit_file::{ForfeitLine, StoredForfeits};
use crate::tournament::results::{NotableGame, Results, Row};

/// A game that the player of `row` did not win.
pub(super) struct LostGame<'a> {
    pub(super) row: &'a Row,
    pub(super) game: &'a NotableGame,
    /// What was saved of it, if it was forfeited.
    pub(super) forfeit: Option<Box<ForfeitLine>>,
}

impl LostGame<'_> {
    pub(super) fn cause(&self) -> Option<String> {
        Some(labels::text(&self.forfeit.as_ref()?.cause()))
    }

    /// Its result, by the players' names.
    fn verdict(&self, results: &Results) -> String {
        let names = BySeat::from_iter(self.game.names(&results.plan).into_iter().map(name));
        if let Some(placing) = &self.game.placing {
            return placing_in_words(placing, &names);
        }
        let player = |seat: usize| names.get(seat).map_or("", String::as_str);
        let reason = self.game.reason.as_deref();
        named_verdict(results.facts, self.game.outcome, reason, [player(0), player(1)])
    }
}

fn not_won(row: &Row) -> u64 {
    if row.opponent.is_some() { row.losses } else { row.games() - row.wins }
}

/// In a game for one the list takes in the unfinished games.
pub(super) fn title(results: &Results) -> &'static str {
    if results.plan.pairing == Pairing::Alone { "Games not won" } else { "Lost games" }
}

/// Up to `most` of the known losses. Forfeits come first, then the rows that miss a gate, and then the sides
/// that lose least: a favourite's loss is the one to look into.
pub(super) fn choose<'a>(
    results: &'a Results,
    forfeits: &StoredForfeits,
    most: usize,
) -> Vec<LostGame<'a>> {
    let mut games = Vec::new();
    for row in &results.rows {
        let unsolved = if row.opponent.is_none() { &row.undecided[..] } else { &[] };
        games.extend(row.lost.iter().chain(unsolved).map(|game| LostGame {
            row,
            game,
            forfeit: None,
        }));
    }
    games.sort_by_key(|lost| {
        (!lost.game.is_forfeit, !results.is_unmet(lost.row), not_won(lost.row))
    });
    // At a larger table, one game is a loss to each of several others.
    if results.plan.seats.is_some() {
        let mut seen = HashSet::new();
        games.retain(|lost| seen.insert((lost.game.index, &lost.row.player)));
    }
    games.truncate(most);
    for lost in games.iter_mut().filter(|lost| lost.game.is_forfeit) {
        lost.forfeit = forfeits.of_player(lost.game.index, &lost.row.player).map(Box::new);
    }
    games
}

/// A row links to its game if it is among those with `boards`.
pub(super) fn table(results: &Results, games: &[LostGame], boards: &HashSet<u64>) -> Table {
    let axes = SweepAxes::new(&results.plan.setups);
    let has_starts = results.plan.map.as_ref().is_some_and(|map| map.starts > 1);
    let all = match results.plan.seats {
        Some(_) => results.ranking.iter().map(|it| it.games - it.places[0]).sum(),
        None => results.rows.iter().map(not_won).sum(),
    };
    let has_moves = !results.facts.starts_its_bots();
    // The page must not offer a command that it has read from a record.
    let referee = if results.facts.outside.is_some() { " --game rules:COMMAND" } else { "" };
    TableBuilder::new(games)
        .text("Setup", |lost| axes.label(lost.row))
        .text("Start", |lost| has_starts.then(|| name(&lost.game.start)))
        .text("Player", |lost| match lost.game.outcome {
            _ if lost.game.placing.is_some() => name(&lost.row.player),
            Outcome::White => name(&lost.row.player) + ", as Black",
            Outcome::Black => name(&lost.row.player) + ", as White",
            _ => name(&lost.row.player),
        })
        .text("Result", |lost| lost.verdict(results))
        .text("Cause", LostGame::cause)
        .number("Plies", |lost| has_moves.then(|| grouped(lost.game.plies.into())))
        .board_link("Board", |lost| Some(lost.game.index).filter(|index| boards.contains(index)))
        .command("Command", |lost| {
            let command =
                format!("replay watch {RECORD_FILE} --index {}{referee}", lost.game.index);
            if has_moves { command } else { String::new() }
        })
        .with_note(labels::part(
            games.len(),
            all,
            &title(results).to_lowercase(),
            "games.csv lists every game with its start and its result.",
        ))
}
