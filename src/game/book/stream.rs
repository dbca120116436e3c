//! The starts of a map, a collection or an opening book, as a stream.

use std::ops::{ControlFlow, Range};

use super::AnyStart;
use crate::game::{Book, Excerpts, Game, Start};
use crate::support::limits::{BOOK_BYTES, BOOK_STARTS};
use crate::support::parallel;
use crate::support::text::{InputError, Lines, Source};

/// Text that one worker reads at a time.
const BATCH_BYTES: usize = 1 << 15;

/// Takes the starts of a file in order, some at a time.
pub(crate) type TakeStarts<'a> = dyn FnMut(&dyn StartBatch) -> Result<(), InputError> + Send + 'a;

/// Some starts in a row. They stay in their own type until one is wanted.
pub(crate) trait StartBatch {
    fn len(&self) -> usize;
    /// The [`start_text`](crate::game::AnyState::start_text) of the start at `place`.
    fn text(&self, place: usize) -> &str;
    fn start(&self, place: usize) -> AnyStart;
    /// The places of the first start and of each that differs from the one before it in its
    /// settings or its seats.
    fn unlike_places(&self) -> &[usize];
}

struct TypedBatch<G> {
    starts: Vec<Start<G>>,
    texts: String,
    spans: Vec<Range<usize>>,
    unlike_places: Vec<usize>,
}

impl<G: Game> TypedBatch<G> {
    fn new(starts: Vec<Result<Start<G>, InputError>>) -> Result<Self, InputError> {
        let starts: Vec<Start<G>> = starts.into_iter().collect::<Result<_, _>>()?;
        let mut texts = String::new();
        let mut spans = Vec::new();
        let mut unlike_places = Vec::new();
        let mut earlier = None;
        for (place, Start { game, .. }) in starts.iter().enumerate() {
            let begin = texts.len();
            texts += &game.start_text();
            spans.push(begin..texts.len());
            let kind = Some((game.settings(), game.seats()));
            if kind != earlier {
                unlike_places.push(place);
                earlier = kind;
            }
        }
        Ok(Self { starts, texts, spans, unlike_places })
    }
}

impl<G: Game> StartBatch for TypedBatch<G> {
    fn len(&self) -> usize {
        self.starts.len()
    }

    fn text(&self, place: usize) -> &str {
        &self.texts[self.spans[place].clone()]
    }

    fn start(&self, place: usize) -> AnyStart {
        self.starts[place].clone().erased()
    }

    fn unlike_places(&self) -> &[usize] {
        &self.unlike_places
    }
}

type BoxedBatch = Box<dyn StartBatch + Send>;
/// Parts of a file, each with its place, from 1.
type Parts = [(usize, Result<Source, InputError>)];

/// Hands `take` all starts of a file, of which there is at least one. It stops at a bad one.
pub(super) fn read_starts<G: Game>(
    lines: Lines,
    plies: Option<usize>,
    take: &mut TakeStarts,
) -> Result<(), InputError> {
    let Some(book) = G::BOOK else {
        return take(&TypedBatch::new(G::parse_all(&lines.into_source()?))?);
    };
    let read = |parts: &Parts| read_batch(book, parts, plies);
    let empty = Source::new(lines.name(), "");
    let parts = book.split(lines.with_total_limit(BOOK_BYTES));
    let count = read_in_parts(empty.name(), parts, &read, take)?;
    if count == 0 {
        // The game has its own words for a file without a start.
        return take(&TypedBatch::new(G::parse_all(&empty))?);
    }
    Ok(())
}

fn read_batch<G: Game>(
    book: &dyn Book<G>,
    parts: &Parts,
    plies: Option<usize>,
) -> Result<BoxedBatch, InputError> {
    let read = |part, number| match plies {
        Some(plies) => book.read_opening(part, number, plies),
        None => book.read(part, number),
    };
    let mut starts = Vec::new();
    for (number, part) in parts {
        match part {
            // Most batches are one part, whose starts need no copy.
            Ok(part) if starts.is_empty() => starts = read(part, *number),
            Ok(part) => starts.extend(read(part, *number)),
            Err(error) => starts.push(Err(error.clone())),
        }
    }
    Ok(Box::new(TypedBatch::new(starts)?))
}

/// Gives the number of starts.
fn read_in_parts(
    file: &str,
    parts: Excerpts,
    read: &(dyn Fn(&Parts) -> Result<BoxedBatch, InputError> + Sync),
    take: &mut TakeStarts,
) -> Result<usize, InputError> {
    let groups = Source::in_batches((1..).zip(parts), BATCH_BYTES);
    let work = |(): &mut (), group: Vec<_>| read(&group);
    let mut count = 0;
    let mut add = |batch: BoxedBatch| {
        count += batch.len();
        if count > BOOK_STARTS {
            let cause = format!("the file is past the limit of {BOOK_STARTS} starts");
            return Err(InputError::new(cause).in_file(file));
        }
        take(&*batch)
    };
    let deliver = |batch: Result<BoxedBatch, InputError>| match batch.and_then(&mut add) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => ControlFlow::Break(error),
    };
    let flow = parallel::ordered(parallel::cores(), groups, || (), work, deliver);
    match flow.map_err(InputError::new)? {
        ControlFlow::Continue(()) => Ok(count),
        ControlFlow::Break(error) => Err(error),
    }
}
