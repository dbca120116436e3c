//! The starts of a map, a collection or an opening book, as a stream.

use std::ops::{ControlFlow, Range};

use super::AnyStart;
use crate::game::{Book, Game, Start};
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
        let (mut texts, mut spans, mut unlike_places) = (String::new(), Vec::new(), Vec::new());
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
pub(super) fn read_starts<G: Game>(lines: Lines, take: &mut TakeStarts) -> Result<(), InputError> {
    let Some(book) = G::BOOK else {
        return take(&TypedBatch::new(G::parse_all(&lines.into_source()?))?);
    };
    let read = |parts: &Parts| {
        let starts = parts.iter().map(|(number, part)| match part {
            Ok(part) => Book::read(book, part, *number),
            Err(error) => vec![Err(error.clone())],
        });
        let starts = starts.reduce(|mut all, more| {
            all.extend(more);
            all
        });
        Ok(Box::new(TypedBatch::new(starts.unwrap_or_default())?) as BoxedBatch)
    };
    let empty = Source::new(lines.name(), "");
    let parts = book.split(lines.with_total_limit(BOOK_BYTES));
    match read_in_parts(empty.name(), parts, &read, take)? {
        // The game has its own words for a file without a start.
        0 => take(&TypedBatch::new(G::parse_all(&empty))?),
        _ => Ok(()),
    }
}

/// Gives the number of starts.
fn read_in_parts(
    file: &str,
    parts: crate::game::Excerpts,
    read: &(dyn Fn(&Parts) -> Result<BoxedBatch, InputError> + Sync),
    take: &mut TakeStarts,
) -> Result<usize, InputError> {
    let (groups, mut count) = (Source::in_batches((1..).zip(parts), BATCH_BYTES), 0);
    let work = |(): &mut (), group: Vec<_>| read(&group);
    let mut add = |batch: BoxedBatch| {
        count += batch.len();
        if count > BOOK_STARTS {
            let cause = format!("the file is past the limit of {BOOK_STARTS} starts");
            return Err(InputError::new(cause).in_file(file));
        }
        take(&*batch)
    };
    let deliver = |batch: Result<BoxedBatch, InputError>| {
        batch.and_then(&mut add).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    let flow = parallel::ordered(parallel::cores(), groups, || (), work, deliver);
    flow.map_err(InputError::new)?.break_value().map_or(Ok(count), Err)
}
