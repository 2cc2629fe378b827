//! A doc's versions, and what keeps its identity from one to the next.
//!
//! [`History::read`] parses every commit and snapshot into shared blocks (`select`, `store`),
//! orders and names the versions (`order`), takes out what is private (`withhold`, `redact`),
//! follows the sections through them (`lineage`),
//! compares each version with the one before (`compare`), and dates each sentence (`age`).

mod age;
mod candidate;
mod citation;
mod compare;
mod hunk;
mod id;
mod lineage;
mod lookup;
mod order;
mod parsed;
mod permalink;
mod redact;
mod removed;
mod revision;
mod sections;
mod select;
mod store;
#[cfg(test)]
mod tests;
mod version;
mod withhold;

use std::ops::Index;
use std::sync::Arc;

pub use age::{Age, Event, SentenceAge};
pub use candidate::CurrentText;
pub use compare::{Comparison, DisputeTurnover, SectionChange, SectionDiff, Turnover};
pub use hunk::{BlockEdit, Hunk};
pub use id::VersionId;
pub use lineage::{Lineage, LineageId};
use rayon::prelude::*;
pub use redact::redact_earlier_text;
pub use removed::RemovedText;
pub use store::{Block, SectionText};
pub use version::Version;

use self::citation::CitationIndex;
use self::lookup::Names;
use self::parsed::Parsed;
use self::redact::Redactor;
use self::sections::SectionIndex;
use self::select::Selection;
use self::store::Store;
use self::withhold::WithheldVersion;
use crate::base::{ArxivId, SectionRoles, Sink, Withholding};
use crate::source::{DocFiles, HistoryGap, Project};

/// All that is known of one doc's past.
pub struct History {
    /// Oldest first. The last is today's text.
    pub versions: Vec<Version>,
    pub withheld: Vec<WithheldVersion>,
    /// Every section that any version had, indexed by [`LineageId`].
    pub lineages: Vec<Lineage>,
    /// For each version but the first, its changes from the one before.
    changes: Vec<Arc<Comparison>>,
    citations: CitationIndex,
    names: Names,
    sections: SectionIndex,
    /// For each of today's passages, in reading order.
    pub ages: Vec<Age>,
    /// Why there may be more versions than these.
    pub gap: Option<HistoryGap>,
    /// For reading a git revision that is none of the versions.
    roles: SectionRoles,
    withhold: Vec<Withholding>,
    redactor: Option<Redactor>,
    /// For the next reading of the same doc.
    parsed: Parsed,
}

impl History {
    /// Also returns today's text: the working tree's, or else that of the newest snapshot.
    ///
    /// `earlier` is the same doc's history, read with the same vocabulary. What it has parsed and
    /// compared is not done again. Without it, the cache gives what was parsed.
    pub fn read(
        project: &Project,
        files: &DocFiles,
        earlier: Option<&Self>,
        sink: &Sink,
    ) -> (Self, Option<CurrentText>) {
        let earlier = earlier.filter(|earlier| earlier.roles == files.roles);
        let loaded =
            if earlier.is_none() { Parsed::load(&project.cache, files) } else { Parsed::default() };
        let known = earlier.map_or(&loaded, |earlier| &earlier.parsed);
        let pools = Arc::clone(&known.pools);
        let store = Store::sharing(&project.config.vocabulary, files.roles.clone(), pools);
        let Selection { mut versions, withheld, redactor, current, gap, parsed } =
            select::versions(project, files, &store, known, sink);
        if earlier.is_none() {
            parsed.store(&project.cache, files, &loaded);
        }

        let lineages = lineage::trace(&mut versions);
        let mut changes =
            earlier.map_or_else(Vec::new, |earlier| earlier.changes_shared_with(&versions));
        let rest = versions[changes.len()..].par_windows(2);
        changes.par_extend(rest.map(|pair| Arc::new(Comparison::new(&pair[0], &pair[1]))));
        let history = Self {
            citations: CitationIndex::new(&changes),
            names: Names::new(&versions),
            sections: SectionIndex::new(versions.last(), &lineages, &changes),
            ages: age::of_passages(&versions, &changes),
            versions,
            lineages,
            changes,
            gap,
            withheld,
            withhold: files.withhold.clone(),
            redactor,
            roles: store.roles,
            parsed,
        };
        (history, current)
    }

    /// Its comparisons, for as long as `versions` start as its own do.
    fn changes_shared_with(&self, versions: &[Version]) -> Vec<Arc<Comparison>> {
        // The same source gives other sections once a part of it is blacked out.
        let texts = |version: &Version| {
            Vec::from_iter(version.sections.iter().map(|(_, text)| Arc::as_ptr(text)))
        };
        let is_same = |(a, b): &(&Version, &Version)| a.label == b.label && texts(a) == texts(b);
        let shared = self.versions.iter().zip(versions).take_while(is_same).count();
        self.changes[..shared.saturating_sub(1)].to_vec()
    }

    /// What a version changed. The first has nothing to differ from.
    pub fn changes_in(&self, version: VersionId) -> Option<&Comparison> {
        self.changes.get(version.previous()?.0).map(Arc::as_ref)
    }

    /// Each version but the first with what it changed, oldest first.
    pub(super) fn all_changes(&self) -> impl Iterator<Item = (VersionId, &Comparison)> {
        VersionId::sequence().skip(1).zip(self.changes.iter().map(Arc::as_ref))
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
        let was_uncited_before = |version: &VersionId| {
            version.previous().is_some_and(|before| !self[before].cites_under(id, paper))
        };
        candidates.into_iter().rfind(was_uncited_before).unwrap_or(VersionId::OLDEST)
    }
}

impl Index<VersionId> for History {
    type Output = Version;

    fn index(&self, id: VersionId) -> &Version {
        &self.versions[id.0]
    }
}
