//! Finds a section by its number, its papers or a change to it, without reading all the others.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Comparison, History, Lineage, LineageId, SectionDiff, SectionText, Version, VersionId,
};
use crate::base::{ArxivId, SectionNumber};

/// The sections of one history, by what is asked about them.
#[derive(Default)]
pub struct SectionIndex {
    /// The sections that had each number, in any version.
    by_number: FxHashMap<SectionNumber, Vec<LineageId>>,
    /// Today's sections that cite each paper, in reading order.
    by_paper: FxHashMap<ArxivId, Vec<LineageId>>,
    /// Where a section stands among those that a version changed.
    diffs: FxHashMap<(VersionId, LineageId), usize>,
}

impl SectionIndex {
    pub fn new(today: Option<&Version>, lineages: &[Lineage], changes: &[Arc<Comparison>]) -> Self {
        let mut index = Self::default();
        for (id, lineage) in (0..).map(LineageId).zip(lineages) {
            for number in lineage.texts().filter_map(|text| text.heading.number.as_ref()) {
                let bearers = index.by_number.entry(number.clone()).or_default();
                if bearers.last() != Some(&id) {
                    bearers.push(id);
                }
            }
        }
        for (id, text) in today.iter().flat_map(|version| &version.sections) {
            for paper in &text.papers {
                index.by_paper.entry(paper.clone()).or_default().push(*id);
            }
        }
        for (version, comparison) in VersionId::sequence().skip(1).zip(changes) {
            let changed = comparison.sections.iter().map(|diff| (version, diff.id));
            index.diffs.extend(changed.zip(0..));
        }
        index
    }
}

impl History {
    /// A section as it stood in a version.
    pub fn text_in(&self, version: VersionId, id: LineageId) -> Option<&Arc<SectionText>> {
        let lineage = &self.lineages[id.0];
        lineage.states[lineage.state_in(version)?].1.as_ref()
    }

    /// The section that has a number in the first of `versions` to use it.
    pub fn numbered(
        &self,
        number: &SectionNumber,
        mut versions: impl Iterator<Item = VersionId>,
    ) -> Option<LineageId> {
        let bearers = self.sections.by_number.get(number)?;
        versions.find_map(|version| {
            let has_number = |id: &LineageId| {
                self.text_in(version, *id)
                    .is_some_and(|text| text.heading.number.as_ref() == Some(number))
            };
            let mut found = bearers.iter().copied().filter(has_number);
            match (found.next()?, found.next()) {
                (only, None) => Some(only),
                _ => self[version].sections.iter().map(|&(id, _)| id).find(has_number),
            }
        })
    }

    /// Today's sections that cite a paper themselves, and not just through a subsection.
    pub fn citing_today(&self, paper: &ArxivId) -> &[LineageId] {
        self.sections.by_paper.get(paper).map_or(&[], Vec::as_slice)
    }

    /// What a version did to the first of some sections that it changed, in reading order.
    pub fn first_diff(
        &self,
        version: VersionId,
        sections: impl IntoIterator<Item = LineageId>,
    ) -> Option<&SectionDiff> {
        let places = sections.into_iter().filter_map(|id| self.sections.diffs.get(&(version, id)));
        Some(&self.changes_in(version)?.sections[*places.min()?])
    }
}
