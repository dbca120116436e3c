//! Files with more starts than fit in memory.

mod stream;

use std::num::NonZeroUsize;

pub(crate) use self::stream::{StartBatch, TakeStarts};
use super::{AnyState, Excerpts, Game, Notation, OfType, Start, TypedState};
use crate::support::text::{InputError, Lines, Source, plural};

pub(crate) type AnyStart = Start<Box<dyn AnyState>>;

/// Reads a collection or an opening book in parts, on many threads. A tournament can then keep only
/// the starts that it plays. Read in order, the parts must give the same starts as
/// [`parse_all`](super::Notation::parse_all).
pub trait Book<G>: Sync {
    /// Cuts a file into parts, each with whole starts.
    fn split(&self, lines: Lines) -> Excerpts;

    /// Reads the starts of one part. `number` is the part's place in the file, from 1.
    fn read(&self, part: &Source, number: usize) -> Vec<Result<Start<G>, InputError>>;

    /// Whether a start may be given as moves, so that [`read_opening`](Self::read_opening) can cut it.
    fn has_moves(&self) -> bool {
        false
    }

    /// As [`read`](Self::read), but a start that is given as moves ends after so many `plies`.
    fn read_opening(
        &self,
        part: &Source,
        number: usize,
        _plies: usize,
    ) -> Vec<Result<Start<G>, InputError>> {
        self.read(part, number)
    }
}

/// Reads files of many starts, in a game whose type is chosen at run time.
pub(crate) trait AnyBooks {
    /// Hands `take` every start of a file, and stops at a bad one. A start that is given as moves
    /// ends after at most so many `plies`.
    fn read_starts(
        &self,
        lines: Lines,
        plies: Option<usize>,
        take: &mut TakeStarts,
    ) -> Result<(), InputError>;

    /// As [`Book::has_moves`].
    fn has_books_of_moves(&self) -> bool {
        false
    }

    /// The start at `level` of a file, counted from 1; by default its first.
    fn read_start(
        &self,
        map: &Source,
        level: Option<NonZeroUsize>,
    ) -> Result<Box<dyn AnyState>, InputError>;
}

impl<T: OfType> AnyBooks for T {
    fn read_starts(
        &self,
        lines: Lines,
        plies: Option<usize>,
        take: &mut TakeStarts,
    ) -> Result<(), InputError> {
        stream::read_starts::<T::Game>(lines, plies, take)
    }

    fn has_books_of_moves(&self) -> bool {
        T::Game::BOOK.is_some_and(Book::has_moves)
    }

    fn read_start(
        &self,
        map: &Source,
        level: Option<NonZeroUsize>,
    ) -> Result<Box<dyn AnyState>, InputError> {
        let start = pick_level(T::Game::parse_all(map), map, level)?;
        Ok(TypedState::boxed(start.game))
    }
}

/// The one at `level` among all `starts` of `map`, counted from 1; by default the first.
fn pick_level<T>(
    mut starts: Vec<Result<T, InputError>>,
    map: &Source,
    level: Option<NonZeroUsize>,
) -> Result<T, InputError> {
    let wanted = level.map_or(1, NonZeroUsize::get);
    let count = starts.len();
    if wanted <= count {
        return starts.swap_remove(wanted - 1);
    }
    // A file that cannot be read at all has a better error than that it has one level.
    if let [Err(unreadable)] = &starts[..] {
        return Err(unreadable.clone());
    }
    Err(map.error(format!("there is no level {wanted}; the file has {}", plural(count, "level"))))
}
