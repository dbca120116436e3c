//! PGN as people write it, and as other programs expect it.

mod comments;
pub(super) mod outline;
mod read;
mod result;
mod skipped;
mod split;
mod tags;
mod tokens;
mod write;

use split::PgnSplitter;

use super::fen;
use super::rules::Chess;
use crate::game::{Archive, Book, Excerpts, Export, Rules, Scoresheet, Start, Transcript};
use crate::support::text::{InputError, Lines, Source};

/// Reads and writes PGN. It also reads a file of positions, each line as a game without moves.
pub(super) struct Pgn;

impl Archive<Chess> for Pgn {
    fn split(&self, lines: Lines) -> Excerpts {
        Box::new(PgnSplitter::new(lines))
    }

    fn read(&self, excerpt: &Source, number: usize) -> Vec<Transcript<Chess>> {
        let mut transcripts = self.read_to_check(excerpt, number);
        if !fen::is_position(excerpt.name(), excerpt.text()) {
            for game in &mut transcripts {
                game.annotations = comments::annotations(excerpt.text(), game);
            }
        }
        transcripts
    }

    fn read_to_check(&self, excerpt: &Source, number: usize) -> Vec<Transcript<Chess>> {
        if !fen::is_position(excerpt.name(), excerpt.text()) {
            return vec![read::game(excerpt, number)];
        }
        let transcript = match fen::read(excerpt, excerpt.text()) {
            Ok(Start { game, title }) => {
                Transcript { title, ..Transcript::played(game.clone(), Vec::new(), game) }
            }
            Err(fault) => Transcript::unreadable(fault.within(format!("game {number}"))),
        };
        vec![transcript]
    }
}

impl Export<Chess> for Pgn {
    fn file_name(&self) -> &'static str {
        "games.pgn"
    }

    fn write(&self, game: &Scoresheet<Chess>, text: &mut String) {
        write::game(game, text);
    }
}

/// A start is a line of FEN or EPD, or the end of a game of PGN.
impl Book<Chess> for Pgn {
    fn split(&self, lines: Lines) -> Excerpts {
        Box::new(PgnSplitter::of_book(lines))
    }

    fn read(&self, part: &Source, number: usize) -> Vec<Result<Start<Chess>, InputError>> {
        self.read_opening(part, number, usize::MAX)
    }

    fn has_moves(&self) -> bool {
        true
    }

    fn read_opening(
        &self,
        part: &Source,
        number: usize,
        plies: usize,
    ) -> Vec<Result<Start<Chess>, InputError>> {
        if fen::is_position(part.name(), part.text()) {
            let lines = part.text().split('\n').filter(|line| !line.is_empty());
            return lines.map(|line| fen::read(part, line)).collect();
        }
        let Transcript { title, start, moves, end, fault, .. } = read::game(part, number);
        if let Some(fault) = fault {
            return vec![Err(fault)];
        }
        let end = if plies < moves.len() {
            start.map(|start| after(start, &moves[..plies]))
        } else {
            end
        };
        // A start is stored as a FEN, which knows of no earlier positions.
        let Chess { position, counters, .. } = end.unwrap_or_default();
        let game = Chess::starting_from(position, counters);
        vec![Ok(Start::new(game).titled(title))]
    }
}

fn after(mut game: Chess, legal_moves: &[<Chess as Rules>::Move]) -> Chess {
    for &legal in legal_moves {
        game.play(game.to_move(), legal.into()).expect("it was played when it was read");
    }
    game
}

/// The starts of a book that is held whole.
pub(super) fn book(source: &Source) -> impl Iterator<Item = Result<Start<Chess>, InputError>> {
    PgnSplitter::new(Lines::of(source)).zip(1..).flat_map(|(part, number)| match part {
        Ok(part) => Book::read(&Pgn, &part, number),
        Err(error) => vec![Err(error)],
    })
}
