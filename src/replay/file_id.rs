//! The ids of one replay's action files, and sets of them.

use std::fmt::{self, Display};

use crate::support::limits::ACTION_FILES;

/// An action file, by its place among those given. It displays as its letter in a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileId(u8);

impl FileId {
    /// The file at `index`, which is below the limit on files.
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        debug_assert!(index < ACTION_FILES);
        Self(index as u8)
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_uppercase() as u8 - b'A'))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn letter(self) -> char {
        (b'A' + self.0).into()
    }
}

impl Display for FileId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(out)
    }
}

/// A set of action files. It iterates in the order in which they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileSet(pub(super) u32);

impl FileSet {
    pub(super) const NONE: Self = Self(0);

    #[inline]
    pub(super) fn first_n(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub(super) fn only(file: FileId) -> Self {
        Self(1 << file.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn contains(self, file: FileId) -> bool {
        (self.0 >> file.0) & 1 == 1
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) fn with(self, file: FileId) -> Self {
        Self(self.0 | (1 << file.0))
    }

    #[inline]
    pub(super) fn without(self, file: FileId) -> Self {
        Self(self.0 & !(1 << file.0))
    }

    #[inline]
    pub(super) fn first(self) -> Option<FileId> {
        (!self.is_empty()).then(|| FileId(self.0.trailing_zeros() as u8))
    }

    /// The next of the set after `file`, going round.
    #[inline]
    pub(super) fn next_after(self, file: FileId) -> Option<FileId> {
        let later = Self(self.0 & (!1 << file.0));
        later.first().or(self.first())
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = FileId> {
        std::iter::from_fn(move || {
            let file = self.first()?;
            self = self.without(file);
            Some(file)
        })
    }
}
