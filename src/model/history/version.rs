//! One version of a doc: its name, and the text of each section.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{LineageId, SectionText};
use crate::base::{ArxivId, Date, Edition, VersionLabel, stored};

/// The doc as it stood at one time. It shares each unchanged section with other versions.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Version {
    /// The name that it is published under, which no other version of the doc has.
    pub label: VersionLabel,
    /// The label and edition that its text or its file's name states.
    pub stated_label: Option<VersionLabel>,
    /// Whether that label is out of order, by a typo or a revert, and so names nothing.
    pub is_slip: bool,
    /// Whether versions may be missing right before it, so that what is new in it may be older.
    pub follows_gap: bool,
    #[borsh(serialize_with = "stored::write_date", deserialize_with = "stored::read_date")]
    pub date: Option<Date>,
    /// A short hash; none for a snapshot or uncommitted text.
    pub commit: Option<String>,
    /// In reading order, the front first.
    #[borsh(skip)]
    pub sections: Vec<(LineageId, Arc<SectionText>)>,
    /// Equal for versions that were read from the same text.
    pub(super) text_hash: u64,
}

impl Version {
    pub(super) fn new(label: VersionLabel, sections: Vec<(LineageId, Arc<SectionText>)>) -> Self {
        Self {
            label,
            stated_label: None,
            is_slip: false,
            follows_gap: false,
            date: None,
            commit: None,
            sections,
            text_hash: 0,
        }
    }

    /// Its label with its edition, even where it is published under the bare number.
    pub fn full_name(&self) -> Option<&VersionLabel> {
        self.stated_label.as_ref().filter(|_| !self.is_slip)
    }

    /// What links call it. A bare label passes to the next edition, and this name does not.
    pub fn lasting_name(&self) -> &VersionLabel {
        self.full_name().unwrap_or(&self.label)
    }

    pub fn edition(&self) -> Option<&Edition> {
        self.full_name()?.edition()
    }

    /// Whether both dates are known, and its own is an earlier day.
    pub(super) fn is_from_before(&self, date: Option<Date>) -> bool {
        self.date.is_some() && self.date < date
    }

    /// The order and the depths of its sections.
    pub(super) fn shape(&self) -> impl Iterator<Item = (LineageId, u8)> {
        self.sections.iter().map(|(id, text)| (*id, text.heading.depth))
    }

    /// Whether a section, or one below it, cites a paper.
    pub fn cites_under(&self, id: LineageId, paper: &ArxivId) -> bool {
        let mut from_section =
            self.sections.iter().skip_while(|&&(other, _)| other != id).map(|(_, text)| text);
        let Some(section) = from_section.next() else { return false };
        let mut below = from_section.take_while(|text| text.heading.depth > section.heading.depth);
        section.cites(paper) || below.any(|text| text.cites(paper))
    }
}
