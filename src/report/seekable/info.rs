//! What is true of a stored game as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{AnyState, GameFacts, LegendEntry, Outcome, Placing, Seat};
use crate::record::StoredGame;
use crate::replay::FileId;
use crate::report::phrases::{
    is_name, named_verdict, placing_in_words, result, seat_name, verdict,
};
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
    pub(crate) event: Option<String>,
    pub(crate) date: Option<String>,
    /// The players, where the file names them.
    pub(crate) names: Vec<String>,
    /// The same with their seats, such as `White: smart`.
    pub(crate) players: Vec<String>,
    pub(crate) winner: Option<String>,
    pub(crate) steps: usize,
    /// Whether its one picture is its last board, since only a referee could give the others.
    pub(super) shows_only_end: bool,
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
        let facts = start.facts();
        let names: Vec<String> = stored.players().into_iter().map(safe).collect();
        let seats = seats_by_file(stored);
        let names_files = BTreeSet::from_iter(seats.values()).len() < seats.len();
        let lane = |(&file, &seat)| {
            if names_files { format!("File {}", FileId::new(file)) } else { seat_name(start, seat) }
        };
        let player = |(seat, name)| format!("{}: {name}", seat_name(start, seat));
        let named = start.seats().into_iter().zip(&names).filter(|(_, name)| is_name(name));
        let ResultWords { result, verdict, named_verdict, winner } =
            ResultWords::of(stored, facts, &names);
        Self {
            index,
            facts,
            legend: start.view().legend(),
            title: title(stored, &names),
            event: stored.annotations.event.as_deref().map(safe),
            date: stored.annotations.date.as_deref().map(safe),
            players: named.map(player).collect(),
            names,
            winner,
            steps: stored.steps.len(),
            shows_only_end: stored.steps.is_empty()
                && stored.state().is_some_and(|it| it.plies() > 0),
            result,
            verdict,
            named_verdict,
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
        match &self.verdict {
            Some(verdict) => format!("Result: {verdict}"),
            None => self.result.clone(),
        }
    }
}

fn safe(text: &str) -> String {
    printable(text).into_owned()
}

/// The seat of each file that took a step, by the file's index.
fn seats_by_file(stored: &StoredGame) -> BTreeMap<usize, Seat> {
    let mut seats = BTreeMap::new();
    for step in &stored.steps {
        seats.insert(step.file.index(), step.seat);
    }
    seats
}

fn title(stored: &StoredGame, names: &[String]) -> Option<String> {
    let mut parts = Vec::new();
    if let Some(level) = stored.level {
        parts.push(format!("level {level}"));
    }
    // A PGN game is titled by its players, who are named anyway.
    if let Some(own) = stored.title().map(safe)
        && own != names.join(" - ")
    {
        parts.push(own);
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The fields of [`GameInfo`] that tell how the game ended.
struct ResultWords {
    result: String,
    verdict: Option<String>,
    named_verdict: String,
    winner: Option<String>,
}

impl ResultWords {
    fn of(stored: &StoredGame, facts: &GameFacts, names: &[String]) -> Self {
        let outcome = stored.outcome;
        if stored.fault.is_some() {
            return Self::none("Stopped by a fault");
        }
        if stored.level.is_some() && stored.steps.is_empty() && outcome == Outcome::Unfinished {
            return Self::none("No solution is given");
        }
        if let Some(placing) = stored.state().and_then(|state| state.placing()) {
            return Self::of_placing(placing, facts, names);
        }
        let verdict = safe(&verdict(facts, outcome, stored.reason()));
        let named_verdict = match names {
            [white, black] if white != black && is_name(white) && is_name(black) => {
                safe(&named_verdict(facts, outcome, stored.reason(), [white, black]))
            }
            _ => verdict.clone(),
        };
        let winner = match outcome {
            Outcome::White | Outcome::Won => names.first().cloned(),
            Outcome::Black => names.get(1).cloned(),
            _ => None,
        };
        Self { result: result(outcome), verdict: Some(verdict), named_verdict, winner }
    }

    fn of_placing(placing: &Placing, facts: &GameFacts, names: &[String]) -> Self {
        let named_verdict = safe(&placing_in_words(placing, names));
        let mut firsts = names.iter().zip(&placing.ranks).filter(|(_, rank)| **rank == 0);
        let winner =
            firsts.next().filter(|_| firsts.next().is_none()).map(|(name, _)| name.clone());
        let result = verdict(facts, placing.outcome(), None);
        Self { result, verdict: Some(named_verdict.clone()), named_verdict, winner }
    }

    /// For a game without a result.
    fn none(why: &str) -> Self {
        Self { result: why.into(), verdict: None, named_verdict: why.into(), winner: None }
    }
}
