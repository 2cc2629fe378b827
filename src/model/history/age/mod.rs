//! The version that brought each of today's sentences, and every later change to its passage.
//!
//! Each sentence carries a trail of events from one version to the next. A block that is unchanged
//! or only moved keeps its trails as they are. In the other blocks of a version, `ancestry` finds the
//! old sentences that each new one comes from.
//!
//! ```text
//! v1   甲。             甲: v1
//! v2   甲。乙。         甲: v1       乙: v2
//! v3   甲。 ¶ 乙改。    甲: v1       乙改: v2, v3
//! ```

mod ancestry;
#[cfg(test)]
mod tests;
mod tracker;

use std::ops::Range;
use std::sync::Arc;

use self::tracker::Tracker;
use super::{Comparison, LineageId, Version, VersionId};

/// A version that brought or changed some text, and the section that the text was in then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub version: VersionId,
    pub section: LineageId,
}

/// The past of one of today's passages.
pub struct Age {
    /// The version that brought the oldest of it. [`super::History::is_known_to_bring`] says
    /// whether the text may be older still.
    pub added: VersionId,
    /// The last version that changed it.
    pub changed: Option<VersionId>,
    /// Its arrival, then each change, with one event for a version.
    pub events: Vec<Event>,
    /// In reading order.
    pub sentences: Vec<SentenceAge>,
    /// Whether it is a row whose past is just that of its table's header.
    pub is_as_old_as_its_table: bool,
}

/// The past of one sentence of today's text.
pub struct SentenceAge {
    /// Where it stands in its passage.
    pub range: Range<usize>,
    pub added: Event,
    /// The last version that reworded it, or that brought it back.
    pub changed: Option<VersionId>,
}

/// The age of each passage of the last version, in reading order.
pub fn of_passages(versions: &[Version], changes: &[Arc<Comparison>]) -> Vec<Age> {
    let Some((oldest, today)) = versions.first().zip(versions.last()) else { return Vec::new() };
    let mut tracker = Tracker::new(oldest);
    for (version, comparison) in VersionId::sequence().skip(1).zip(changes) {
        tracker.advance(version, comparison);
    }
    tracker.ages(today)
}
