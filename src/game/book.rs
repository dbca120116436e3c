//! Files with more starts than fit in memory.

use super::{Excerpts, Start};
use crate::text::{InputError, Lines, Source};

/// Reads the starts of a collection or an opening book in parts, on many threads, so that a
/// tournament keeps only those that it plays. Together the parts give what
/// [`parse_all`](super::Notation::parse_all) gives.
pub trait Book<G>: Sync {
    /// Cuts a file into parts, each with whole starts.
    fn split(&self, lines: Lines) -> Excerpts;

    /// Reads the starts of one part. `number` is the part's place in the file, from 1.
    fn read(&self, part: &Source, number: usize) -> Vec<Result<Start<G>, InputError>>;
}
