//! The places of passages in their file.

use std::iter::Map;
use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

/// A passage, by its place in its file's tree. Later passages compare as greater.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    BorshSerialize,
    BorshDeserialize,
)]
pub struct PassageId(pub(super) usize);

impl PassageId {
    pub const FIRST: Self = Self(0);

    /// For lists that hold one value for each passage.
    pub fn index(self) -> usize {
        self.0
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// This passage and those after it, without `end`.
    pub fn up_to(self, end: Self) -> Passages {
        Passages { start: self, end }
    }

    /// The range of this passage only.
    pub fn alone(self) -> Passages {
        self.up_to(self.next())
    }
}

/// Neighbouring passages, such as a section or an item. `Range` cannot iterate over an id type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Passages {
    pub start: PassageId,
    /// The first passage that is not among them.
    pub end: PassageId,
}

impl Passages {
    pub fn contains(self, passage: PassageId) -> bool {
        (self.start..self.end).contains(&passage)
    }

    /// All but the first, which in a section or an item is the heading.
    pub fn without_first(self) -> Self {
        self.start.next().min(self.end).up_to(self.end)
    }

    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.into_iter()
    }
}

impl IntoIterator for Passages {
    type Item = PassageId;
    type IntoIter = Map<Range<usize>, fn(usize) -> PassageId>;

    fn into_iter(self) -> Self::IntoIter {
        (self.start.0..self.end.0).map(PassageId)
    }
}
