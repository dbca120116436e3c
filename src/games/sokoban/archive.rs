//! Plays the solutions and saved games in a collection, for `verify` and `watch`.

use super::collection::{self, CollectionLevel, StoredSolution};
use super::wording::box_count;
use super::{Action, Sokoban, lurd};
use crate::game::{Archive, Excerpts, Rules, Transcript};
use crate::support::limits::{
    SOKOBAN_COLLECTION_CELLS, SOKOBAN_LEVEL_SOLUTIONS, SOKOBAN_SOLUTION_MOVES,
};
use crate::support::text::{InputError, Lines, Source, plural};

const MOVES_BETWEEN_TIDYING: usize = 1 << 12;

/// Collections with LURD solutions.
pub(super) struct SolutionArchive;

impl Archive<Sokoban> for SolutionArchive {
    fn split(&self, lines: Lines) -> Excerpts {
        collection::excerpts(lines, |map| Err(no_game_in(&map)))
    }

    fn read(&self, excerpt: &Source, number: usize) -> Vec<Transcript<Sokoban>> {
        read_level(excerpt, number, |_| ())
    }

    fn read_to_check(&self, excerpt: &Source, number: usize) -> Vec<Transcript<Sokoban>> {
        read_level(excerpt, number, Sokoban::forget_pushes)
    }
}

fn no_game_in(map: &Source) -> InputError {
    if map.text().trim().is_empty() {
        return map.error("there is no game in this file: it is empty");
    }
    let error = map.error("there is no game in this file: a course map carries no moves");
    error.with_hint("to play action files on it: replay 1 MAP ROUND_ROBIN 0 ACTIONS...")
}

/// `tidy` is given the game after every so many moves.
fn read_level(excerpt: &Source, number: usize, tidy: fn(&mut Sokoban)) -> Vec<Transcript<Sokoban>> {
    let level = CollectionLevel::read(excerpt);
    let mut transcripts = match level.game() {
        Ok(start) => play_stored_moves(excerpt, &level, start, tidy),
        Err(fault) => vec![Transcript::unreadable(fault)],
    };
    for transcript in &mut transcripts {
        transcript.title = level.title.as_deref().map(str::to_owned);
        transcript.level = Some(number);
    }
    transcripts
}

fn play_stored_moves(
    excerpt: &Source,
    level: &CollectionLevel,
    start: Sokoban,
    tidy: fn(&mut Sokoban),
) -> Vec<Transcript<Sokoban>> {
    // Each transcript holds boards and moves, so the limits are on all of a level's together.
    let most = SOKOBAN_LEVEL_SOLUTIONS.min(SOKOBAN_COLLECTION_CELLS / start.board.tiles().len());
    let mut moves_left = SOKOBAN_SOLUTION_MOVES;
    let mut transcripts = Vec::new();
    for stored in level.stored_moves() {
        if transcripts.len() == most {
            let cause = format!("this level is past its limit of {}", plural(most, "solution"));
            transcripts.push(Transcript::unreadable(excerpt.error_at(stored.moves, cause)));
            break;
        }
        let mut game = start.clone();
        let mut moves = Vec::new();
        let fault = match lurd::parse(stored.moves, moves_left) {
            Ok(steps) => {
                moves_left -= steps.len();
                moves = steps;
                play(excerpt, &stored, &mut game, &mut moves, tidy).err()
            }
            Err(error) => Some(excerpt.locate(stored.moves, &error)),
        };
        transcripts.push(Transcript { fault, ..Transcript::played(start.clone(), moves, game) });
    }
    if transcripts.is_empty() {
        transcripts.push(Transcript::played(start.clone(), Vec::new(), start));
    }
    transcripts
}

/// Plays `moves` and cuts them at the first that is illegal. Only the last position is judged,
/// since a level may start solved and ask for the boxes to be brought back.
fn play(
    excerpt: &Source,
    stored: &StoredSolution,
    game: &mut Sokoban,
    moves: &mut Vec<Action>,
    tidy: fn(&mut Sokoban),
) -> Result<(), InputError> {
    let seat = game.to_move();
    for (index, &step) in moves.iter().enumerate() {
        if index.is_multiple_of(MOVES_BETWEEN_TIDYING) {
            tidy(game);
        }
        if let Err(rejection) = game.play(seat, step) {
            moves.truncate(index);
            let cause = format!("move {} is illegal: {rejection}", index + 1);
            return Err(excerpt.error_at(lurd::find_step(stored.moves, index), cause));
        }
    }
    if game.ending().is_some() || stored.is_saved_game {
        return Ok(());
    }
    let count = plural(moves.len(), "move");
    let misplaced = box_count(game.empty_goals() as usize);
    let verb = if game.empty_goals() == 1 { "is" } else { "are" };
    let cause = format!("the level is not solved: after {count}, {misplaced} {verb} not on a goal");
    Err(excerpt.error_at(stored.moves, cause))
}
