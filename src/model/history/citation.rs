//! The few versions in which a section can have begun to cite a paper, so that no other is searched.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compare::unmatched;
use super::{Comparison, SectionDiff, VersionId};
use crate::base::ArxivId;

/// With 700 versions and a paper that two of them added, `History::citing_since` looks at those two.
#[derive(Default)]
pub struct CitationIndex {
    /// For each paper, the versions in which some section began to cite it.
    gains: FxHashMap<ArxivId, Vec<VersionId>>,
    /// The versions in which a section may have come to lie under another.
    rearrangements: Vec<VersionId>,
}

impl CitationIndex {
    pub fn new(changes: &[Arc<Comparison>]) -> Self {
        let mut citations = Self::default();
        for (version, comparison) in VersionId::sequence().skip(1).zip(changes) {
            for SectionDiff { old, new, .. } in &comparison.sections {
                let cited = new.iter().flat_map(|new| &new.papers);
                for paper in unmatched(cited, old.iter().flat_map(|old| &old.papers)) {
                    citations.gains.entry(paper.clone()).or_default().push(version);
                }
            }
            citations.rearrangements.extend(comparison.rearranges.then_some(version));
        }
        citations
    }

    /// The versions worth searching for a paper, in no set order, and with repeats.
    pub fn of(&self, paper: &ArxivId) -> impl Iterator<Item = VersionId> {
        self.gains.get(paper).into_iter().flatten().chain(&self.rearrangements).copied()
    }
}
