//! One version of a doc: its name, and the text of each section.

use std::sync::Arc;

use super::{LineageId, SectionText};
use crate::base::{ArxivId, Date, SectionNumber, VersionLabel};

/// The doc as it stood at one time. It shares each unchanged section with other versions.
#[derive(Clone)]
pub struct Version {
    pub label: VersionLabel,
    pub date: Option<Date>,
    /// A short hash; none for a snapshot or uncommitted text.
    pub commit: Option<String>,
    /// In reading order, the front first.
    pub sections: Vec<(LineageId, Arc<SectionText>)>,
    /// Equal for versions that were read from the same text.
    pub(super) text_hash: u64,
}

impl Version {
    pub fn section(&self, id: LineageId) -> Option<&Arc<SectionText>> {
        self.sections.iter().find(|&&(other, _)| other == id).map(|(_, text)| text)
    }

    pub fn numbered(&self, number: &SectionNumber) -> Option<LineageId> {
        self.sections
            .iter()
            .find(|(_, text)| text.heading.number.as_ref() == Some(number))
            .map(|&(id, _)| id)
    }

    /// The sections that cite a paper themselves, not just through a subsection.
    pub fn citing(&self, paper: &ArxivId) -> impl Iterator<Item = LineageId> {
        self.sections.iter().filter(move |(_, text)| text.cites(paper)).map(|&(id, _)| id)
    }

    /// The order and the depths of its sections.
    pub(super) fn shape(&self) -> impl Iterator<Item = (LineageId, u8)> {
        self.sections.iter().map(|(id, text)| (*id, text.heading.depth))
    }

    /// Whether a section, or one below it, cites a paper.
    pub(super) fn cites_under(&self, id: LineageId, paper: &ArxivId) -> bool {
        let mut from_section =
            self.sections.iter().skip_while(|&&(other, _)| other != id).map(|(_, text)| text);
        let Some(section) = from_section.next() else { return false };
        let mut below = from_section.take_while(|text| text.heading.depth > section.heading.depth);
        section.cites(paper) || below.any(|text| text.cites(paper))
    }
}
