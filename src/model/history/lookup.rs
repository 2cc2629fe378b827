//! Which version a label, a 底本 or a date means.

use rustc_hash::FxHashMap;

use super::withhold::WithheldVersion;
use super::{History, Version, VersionId};
use crate::base::{Date, VersionLabel};

/// The versions of a history, by what they are called.
#[derive(Default)]
pub struct Names {
    /// By label, and by full name.
    by_name: FxHashMap<VersionLabel, VersionId>,
    /// The editions of each number, oldest first.
    by_number: FxHashMap<VersionLabel, Vec<VersionId>>,
}

impl Names {
    pub fn new(versions: &[Version]) -> Self {
        let mut names = Self::default();
        for (id, version) in VersionId::sequence().zip(versions) {
            if let Some(name) = version.full_name() {
                names.by_name.insert(name.clone(), id);
                names.by_number.entry(name.bare()).or_default().push(id);
            }
            names.by_name.insert(version.label.clone(), id);
        }
        names
    }
}

impl History {
    /// The version with this label or full name: `v3.45` and `v3.45-evening` may be the same.
    pub fn find(&self, label: &VersionLabel) -> Option<VersionId> {
        self.names.by_name.get(label).copied()
    }

    /// `v3.45-evening` for `v3.45`. A label that is not at hand stays as it is.
    pub fn lasting_name<'a>(&'a self, label: &'a VersionLabel) -> &'a VersionLabel {
        self.find(label).map_or(label, |id| self[id].lasting_name())
    }

    /// The versions that a cited label may mean: the edition that it names, or else each of its number.
    pub fn editions(&self, label: &VersionLabel) -> Vec<VersionId> {
        match label.edition() {
            Some(_) => Vec::from_iter(self.named_as_baseline(label, None)),
            None => self.names.by_number.get(label).cloned().unwrap_or_default(),
        }
    }

    /// The withheld version with this label or full name.
    pub fn withheld_as(&self, label: &VersionLabel) -> Option<&WithheldVersion> {
        self.withheld
            .iter()
            .find(|version| version.label == *label || version.full_name.as_ref() == Some(label))
    }

    /// The label of the page that a cited label leads to. An absent edition leads to its number.
    pub fn page_label(&self, cited: &VersionLabel) -> VersionLabel {
        let withheld = || Some(&self.withheld_as(cited)?.label);
        let label = self.find(cited).map(|id| &self[id].label).or_else(withheld);
        label.map_or_else(|| cited.bare(), VersionLabel::clone)
    }

    /// The version at hand that a 底本 names, in a briefing of this date.
    ///
    /// With no edition named, it is the last edition from before that day, else the first.
    pub fn named_as_baseline(&self, label: &VersionLabel, date: Option<Date>) -> Option<VersionId> {
        let last = self.find(&label.bare());
        if label.edition().is_some() {
            // A text that states no edition may be any.
            return self.find(label).or(last.filter(|&id| self[id].edition().is_none()));
        }
        let editions = self.names.by_number.get(label)?;
        let stood = editions.iter().rfind(|&&id| self[id].is_from_before(date));
        stood.or(editions.first()).copied()
    }

    /// The version that a text was written against: the one that it names, else the last before
    /// its date, else the last with a lower label. `None` if all are later, or nothing tells.
    pub fn as_of(&self, label: Option<&VersionLabel>, date: Option<Date>) -> Option<VersionId> {
        if let Some(named) = label.and_then(|label| self.named_as_baseline(label, date)) {
            return Some(named);
        }
        let names = |version| label.zip(Version::full_name(version));
        let is_later = |version| names(version).is_some_and(|(label, name)| label.is_before(name));
        let is_lower = |version| {
            names(version).is_some_and(|(label, name)| name.leads_up_to(label) && name < label)
        };
        let mut versions = self.versions.iter();
        let by_date = versions
            .clone()
            .rposition(|version| version.is_from_before(date) && !is_later(version));
        by_date.or_else(|| versions.rposition(is_lower)).map(VersionId)
    }
}
