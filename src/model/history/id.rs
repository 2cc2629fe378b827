//! The place of a version in its doc's history.

/// A version, by its place among those of its doc. Later versions compare as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VersionId(pub(super) usize);

impl VersionId {
    /// The oldest version at hand. The doc may have had earlier ones.
    pub const OLDEST: Self = Self(0);

    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// Every id from the oldest on, to pair with a list of versions.
    pub(super) fn sequence() -> impl Iterator<Item = Self> {
        (0..).map(Self)
    }
}
