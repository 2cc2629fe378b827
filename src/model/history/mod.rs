//! A doc's versions, and what keeps its identity from one to the next.
//!
//! [`History::read`] parses every commit and snapshot into shared blocks (`select`, `store`),
//! orders and names the versions (`order`), follows the sections through them (`lineage`), and
//! compares each version with the one before (`compare`).

mod age;
mod candidate;
mod citation;
mod compare;
mod hunk;
mod id;
mod lineage;
mod lookup;
mod order;
mod permalink;
mod revision;
mod select;
mod store;
#[cfg(test)]
mod tests;
mod version;

use std::ops::Index;

use age::Tracker;
pub use age::{Age, Event, SentenceAge};
pub use candidate::CurrentText;
pub use compare::{Comparison, SectionChange, SectionDiff, Turnover};
pub use hunk::{BlockEdit, Hunk};
pub use id::VersionId;
pub use lineage::{Lineage, LineageId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub use store::{Block, SectionText};
pub use version::Version;

use self::citation::CitationIndex;
use crate::base::{ArxivId, SectionRoles, Sink, VersionLabel};
use crate::source::{DocFiles, HistoryGap, Project};

/// All that is known of one doc's past.
pub struct History {
    /// Oldest first. The last is today's text.
    pub versions: Vec<Version>,
    /// Every section that any version had, indexed by [`LineageId`].
    pub lineages: Vec<Lineage>,
    /// For each version but the first, its changes from the one before.
    changes: Vec<Comparison>,
    citations: CitationIndex,
    /// By label, and by full name.
    by_name: FxHashMap<VersionLabel, VersionId>,
    /// The editions of each number, oldest first.
    by_number: FxHashMap<VersionLabel, Vec<VersionId>>,
    /// For each of today's passages, in reading order.
    pub ages: Vec<Age>,
    /// Why there may be more versions than these.
    pub gap: Option<HistoryGap>,
    /// For reading a git revision that is none of the versions.
    roles: SectionRoles,
}

impl History {
    /// Also returns today's text: the working tree's, or else that of the newest snapshot.
    pub fn read(project: &Project, files: &DocFiles, sink: &Sink) -> (Self, Option<CurrentText>) {
        let (mut versions, current, gap) = select::versions(project, files, sink);
        let lineages = lineage::trace(&mut versions);
        let changes: Vec<_> =
            versions.par_windows(2).map(|pair| Comparison::new(&pair[0], &pair[1])).collect();
        let mut tracker = versions.first().map(Tracker::new).unwrap_or_default();
        for (id, comparison) in VersionId::sequence().skip(1).zip(&changes) {
            tracker.advance(id, comparison);
        }
        let ages = versions.last().map(|today| tracker.ages(today)).unwrap_or_default();
        let (mut by_name, mut by_number) = (FxHashMap::default(), FxHashMap::default());
        for (id, version) in VersionId::sequence().zip(&versions) {
            if let Some(name) = version.full_name() {
                by_name.insert(name.clone(), id);
                by_number.entry(name.bare()).or_insert_with(Vec::new).push(id);
            }
            by_name.insert(version.label.clone(), id);
        }
        (
            Self {
                citations: CitationIndex::new(&changes),
                by_name,
                by_number,
                versions,
                lineages,
                changes,
                ages,
                gap,
                roles: files.roles.clone(),
            },
            current,
        )
    }

    /// What a version changed. The first has nothing to differ from.
    pub fn changes_in(&self, version: VersionId) -> Option<&Comparison> {
        self.changes.get(version.previous()?.0)
    }

    /// Oldest first.
    pub fn version_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = VersionId> + ExactSizeIterator + use<> {
        (0..self.versions.len()).map(VersionId)
    }

    /// The version that is today's text, if the doc's text is at hand.
    pub fn newest(&self) -> Option<VersionId> {
        self.version_ids().next_back()
    }

    /// Whether what is new in a version came with it. It may be older if this is the oldest version
    /// at hand, or if those before it are missing.
    pub fn is_known_to_bring(&self, version: VersionId) -> bool {
        version != VersionId::OLDEST && !self[version].follows_gap
    }

    pub fn version_after(&self, version: VersionId) -> Option<VersionId> {
        self.version_ids().nth(version.0 + 1)
    }

    /// For a section that cites a paper today, itself or below it: the version since which it has
    /// done so without a break.
    pub fn citing_since(&self, id: LineageId, paper: &ArxivId) -> VersionId {
        let mut candidates: Vec<_> = self.citations.of(paper).collect();
        candidates.sort_unstable();
        let follows_a_gap = |version: &VersionId| {
            version.previous().is_some_and(|before| !self[before].cites_under(id, paper))
        };
        candidates.into_iter().rfind(follows_a_gap).unwrap_or(VersionId::OLDEST)
    }
}

impl Index<VersionId> for History {
    type Output = Version;

    fn index(&self, id: VersionId) -> &Version {
        &self.versions[id.0]
    }
}
