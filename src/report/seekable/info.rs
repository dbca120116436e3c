//! What is true of a stored game as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{AnyState, GameFacts, LegendEntry, Outcome};
use crate::record::StoredGame;
use crate::replay::FileId;
use crate::report::phrases::{named_verdict, result, seat_name, verdict};
use crate::support::text::printable;

/// Every text is safe to print.
#[derive(Clone, Debug)]
pub(crate) struct GameInfo {
    /// Its index in its file.
    pub(crate) index: u64,
    pub(crate) facts: &'static GameFacts,
    pub(crate) legend: Vec<LegendEntry>,
    /// Its level, and what the file calls it or its start.
    pub(crate) title: Option<String>,
    /// The players, where the file names them.
    pub(crate) names: Vec<String>,
    /// The same with their seats, such as `White: smart`.
    pub(crate) players: Vec<String>,
    pub(crate) winner: Option<String>,
    pub(crate) steps: usize,
    /// Such as `White wins`, or why there is no result.
    pub(crate) result: String,
    /// The result with its reason, if there is one.
    pub(crate) verdict: Option<String>,
    /// The verdict by the players' names, or else the result.
    pub(crate) named_verdict: String,
    /// Why the steps stop short of what the file holds, or disagree with it.
    pub(crate) fault: Option<String>,
    /// Whether the cells of the last move are marked. In a maze the move is plain to see.
    pub(crate) marks_moves: bool,
    /// A name for each action file that took a step, or else for each seat.
    pub(crate) lanes: Vec<String>,
    /// The index of each lane's file.
    files: Vec<usize>,
    /// Whether several action files share a seat, so that the seat's name does not tell who acted.
    pub(super) names_files: bool,
}

impl GameInfo {
    pub(super) fn new(stored: &StoredGame, start: &dyn AnyState, index: u64) -> Self {
        let (facts, outcome, reason) = (start.facts(), stored.outcome, stored.reason());
        let safe = |text: &str| printable(text).into_owned();
        let names: Vec<String> = stored.players().into_iter().map(safe).collect();
        let level = stored.level.map(|level| format!("level {level}"));
        // A PGN game without an event is titled by its players, who are named anyway.
        let own_title = stored.title().map(safe).filter(|title| *title != names.join(" - "));
        let title = Vec::from_iter(level.into_iter().chain(own_title));
        let mut seats = BTreeMap::new();
        seats.extend(stored.steps.iter().map(|step| (step.file.index(), step.seat)));
        let names_files = BTreeSet::from_iter(seats.values()).len() < seats.len();
        let lane = |(&file, &seat)| {
            if names_files { format!("File {}", FileId::new(file)) } else { seat_name(start, seat) }
        };
        let lacks_solution =
            stored.level.is_some() && stored.steps.is_empty() && outcome == Outcome::Unfinished;
        let instead = match &stored.fault {
            Some(_) => Some("Stopped by a fault"),
            None => lacks_solution.then_some("No solution is given"),
        };
        let verdict = instead.is_none().then(|| safe(&verdict(facts, outcome, reason)));
        let result = instead.map_or_else(|| result(outcome), String::from);
        let winner = match outcome {
            Outcome::White | Outcome::Won => names.first(),
            Outcome::Black => names.get(1),
            _ => None,
        };
        Self {
            index,
            facts,
            legend: start.view().legend(),
            title: (!title.is_empty()).then(|| title.join(", ")),
            players: start
                .seats()
                .into_iter()
                .zip(&names)
                .map(|(seat, name)| format!("{}: {name}", seat_name(start, seat)))
                .collect(),
            winner: winner.filter(|_| instead.is_none()).cloned(),
            steps: stored.steps.len(),
            named_verdict: match (&verdict, names.as_slice()) {
                (Some(_), [white, black]) if white != black => {
                    safe(&named_verdict(facts, outcome, reason, [white, black]))
                }
                _ => verdict.as_ref().unwrap_or(&result).clone(),
            },
            names,
            result,
            verdict,
            fault: stored.fault.clone().map(|fault| safe(&fault.of_game(index).summary())),
            marks_moves: facts.controls.is_pointing(),
            lanes: seats.iter().map(lane).collect(),
            files: seats.into_keys().collect(),
            names_files,
        }
    }

    pub(super) fn lane_of(&self, file: FileId) -> usize {
        self.files.partition_point(|&own| own < file.index())
    }

    /// Such as `Result: Draw (stalemate)`, or why there is none.
    pub(crate) fn conclusion(&self) -> String {
        self.verdict
            .as_ref()
            .map_or_else(|| self.result.clone(), |verdict| format!("Result: {verdict}"))
    }
}
