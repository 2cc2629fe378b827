//! One entry of a doc's `withhold`: a version, or a run of them, whose text is not published.

use super::{Position, VersionLabel, Vocabulary};

/// `v3.44`, or `v3.50..v3.52` with both its ends.
#[derive(Clone, Debug)]
pub struct Withholding {
    pub written: String,
    /// The first and the last version. They are the same if it names one.
    ends: [String; 2],
    pub position: Position,
}

impl Withholding {
    pub(super) fn parse(written: &str, position: Position) -> Option<Self> {
        let (first, last) = written.split_once("..").unwrap_or((written, written));
        let ends = [first, last].map(|end| end.trim().to_owned());
        let are_names = ends.iter().all(|end| end.starts_with(char::is_alphanumeric));
        are_names.then(|| Self { written: written.to_owned(), ends, position })
    }

    /// Its ends, each a number such as `v3.45 morning` or a name such as `2026-09-28-1a2b3c4`.
    pub fn ends(&self, words: &Vocabulary) -> [VersionLabel; 2] {
        let label =
            |end| VersionLabel::typed(end, words).unwrap_or_else(|| VersionLabel::named(end));
        [label(&self.ends[0]), label(&self.ends[1])]
    }
}
