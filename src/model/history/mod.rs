//! A doc's versions, and what keeps its identity from one to the next.
//!
//! [`History::read`] parses every commit and snapshot into shared blocks (`store`), picks and orders
//! the versions (`select`), follows the sections through them (`lineage`), and compares each
//! version with the one before (`compare`).

mod age;
mod citation;
mod compare;
mod hunk;
mod id;
mod lineage;
mod select;
mod store;

use std::ops::Index;
use std::sync::Arc;

use age::Age;
pub use compare::{Comparison, SectionChange, SectionDiff, Turnover};
pub use hunk::{BlockEdit, Hunk};
pub use id::VersionId;
pub use lineage::{Lineage, LineageId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub use select::CurrentText;
pub use store::{Block, SectionText};

use self::citation::CitationIndex;
use self::select::Candidate;
use self::store::Store;
use crate::base::{ArxivId, Code, Date, Diagnostic, SectionNumber, Sink, VersionLabel, nearest};
use crate::source::{DocFiles, HistoryGap, Project, SourcePath};

pub struct History {
    /// Oldest first. The last is today's text.
    pub versions: Vec<Version>,
    pub lineages: Vec<Lineage>,
    /// For each version but the first, its changes from the one before.
    changes: Vec<Comparison>,
    citations: CitationIndex,
    by_label: FxHashMap<VersionLabel, VersionId>,
    /// For each of today's passages, in reading order.
    pub ages: Vec<Age>,
    /// Why there may be more versions than these.
    pub gap: Option<HistoryGap>,
}

#[derive(Clone)]
pub struct Version {
    pub label: VersionLabel,
    pub date: Option<Date>,
    /// A short hash; none for a snapshot or uncommitted text.
    pub commit: Option<String>,
    /// In reading order, the front first.
    pub sections: Vec<(LineageId, Arc<SectionText>)>,
    text_hash: u64,
}

impl History {
    /// Also returns today's text: the working tree's, or else that of the newest snapshot.
    pub fn read(project: &Project, files: &DocFiles, sink: &Sink) -> (Self, Option<CurrentText>) {
        let (mut versions, current, gap) = select::versions(project, files, sink);
        let lineages = lineage::trace(&mut versions);
        let changes: Vec<_> =
            versions.par_windows(2).map(|pair| Comparison::new(&pair[0], &pair[1])).collect();
        let ages = age::of_passages(&changes, versions.last());
        let by_label = versions
            .iter()
            .map(|version| version.label.clone())
            .zip(VersionId::sequence())
            .collect();
        (
            Self {
                citations: CitationIndex::new(&changes),
                by_label,
                versions,
                lineages,
                changes,
                ages,
                gap,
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

    pub fn version_after(&self, version: VersionId) -> Option<VersionId> {
        self.version_ids().nth(version.0 + 1)
    }

    pub fn find(&self, label: &VersionLabel) -> Option<VersionId> {
        self.by_label.get(label).copied()
    }

    /// The first version, from `start` on, in which a section or one below it cites a paper.
    pub fn first_citing(
        &self,
        id: LineageId,
        paper: &ArxivId,
        start: VersionId,
    ) -> Option<VersionId> {
        let candidates = self.citations.of(paper).filter(|&version| version > start).chain([start]);
        candidates.filter(|&version| self[version].cites_under(id, paper)).min()
    }

    /// The version that a text was written against: the one that it names, else the last before
    /// its date, else the last with a lower label. `None` if all are later, or nothing tells.
    pub fn as_of(&self, label: Option<&VersionLabel>, date: Option<Date>) -> Option<VersionId> {
        let last =
            |test: &dyn Fn(&Version) -> bool| self.versions.iter().rposition(test).map(VersionId);
        let is_later = |version: &Version| label.is_some_and(|label| version.label > *label);
        label
            .and_then(|label| self.find(label))
            .or_else(|| {
                last(&|version| version.date.is_some() && version.date < date && !is_later(version))
            })
            .or_else(|| {
                last(&|version| label.is_some_and(|label| version.label.leads_up_to(label)))
            })
    }

    /// Compares a version from outside this history, or else nothing, with today's text.
    ///
    /// The sections keep this history's lineages. One that it never had counts as the front.
    pub fn compare_with(&self, other: Option<&Version>) -> Option<Comparison> {
        let today = self.versions.last()?;
        let nothing = || Version {
            label: VersionLabel::named("none"),
            sections: Vec::new(),
            ..today.clone()
        };
        let mut pair = [today.clone(), other.cloned().unwrap_or_else(nothing)];
        lineage::trace(&mut pair);
        let mut comparison = Comparison::new(&pair[1], &pair[0]);
        for section in &mut comparison.sections {
            let was_removed = |lineage: &Lineage| {
                lineage.removed_in().is_some() && lineage.last_text().heading == *section.heading()
            };
            let removed =
                || self.lineages.iter().position(was_removed).map_or(LineageId::FRONT, LineageId);
            section.id = today.sections.get(section.id.0).map_or_else(removed, |&(id, _)| id);
        }
        Some(comparison)
    }

    /// Compares two versions, each named by a label or a git revision.
    pub fn compare_named(
        &self,
        names: [&str; 2],
        project: &Project,
        path: Option<&SourcePath>,
    ) -> Result<Comparison, Diagnostic> {
        let [old, new] = names.map(|name| self.version_named(name, project, path));
        let ((old, old_is_held), (new, new_is_held)) = (old?, new?);
        let mut pair = [old, new];
        if !(old_is_held && new_is_held) {
            lineage::trace(&mut pair);
        }
        Ok(Comparison::new(&pair[0], &pair[1]))
    }

    /// A version, and whether its sections are of this history's lineages.
    fn version_named(
        &self,
        name: &str,
        project: &Project,
        path: Option<&SourcePath>,
    ) -> Result<(Version, bool), Diagnostic> {
        let labelled =
            |label: &str| self.versions.iter().find(|version| version.label.as_str() == label);
        if let Some(version) = labelled(name).or_else(|| labelled(&format!("v{name}"))) {
            return Ok((version.clone(), true));
        }
        let repository = &project.repository;
        let Some((path, commit)) =
            path.and_then(|path| Some((path, repository.commit_at(name, path)?)))
        else {
            return Err(self.unknown_version(name));
        };
        let file = repository
            .reader()
            .map_err(|error| Diagnostic::unreadable(path, &error))?
            .read(&commit, path)?;
        let version =
            Candidate::from_commit(file, &commit, &Store::new(&project.config.vocabulary), None)?
                .version;
        let held = self.versions.iter().rfind(|held| held.text_hash == version.text_hash);
        Ok(held.map_or((version, false), |held| (held.clone(), true)))
    }

    fn unknown_version(&self, name: &str) -> Diagnostic {
        let labels = || self.versions.iter().map(|version| version.label.as_str());
        let by_number = VersionLabel::given(name)
            .map(|label| self.versions.partition_point(|version| version.label < label));
        let by_spelling = || labels().position(|label| Some(label) == nearest(name, labels()));
        let centre = by_number.or_else(by_spelling).unwrap_or_default();
        let near: Vec<_> = labels()
            .skip(centre.saturating_sub(2).min(self.versions.len().saturating_sub(5)))
            .take(5)
            .collect();
        let help = if near.is_empty() {
            "this doc has no versions: set its `path` or `snapshots` in site.toml".to_owned()
        } else {
            format!("the nearest versions are {}", near.join(", "))
        };
        Diagnostic::new(
            Code::UnknownVersion,
            format!("`{name}` is neither a version of the doc nor a git revision that holds it"),
            help,
        )
    }
}

impl Index<VersionId> for History {
    type Output = Version;

    fn index(&self, id: VersionId) -> &Version {
        &self.versions[id.0]
    }
}

impl Version {
    pub fn section(&self, id: LineageId) -> Option<&Arc<SectionText>> {
        self.sections.iter().find(|&&(own, _)| own == id).map(|(_, text)| text)
    }

    pub fn numbered(&self, number: &SectionNumber) -> Option<LineageId> {
        self.sections
            .iter()
            .find(|(_, text)| text.heading.number.as_ref() == Some(number))
            .map(|&(id, _)| id)
    }

    /// The sections that cite a paper in their own text.
    pub fn citing(&self, paper: &ArxivId) -> impl Iterator<Item = LineageId> {
        self.sections.iter().filter(move |(_, text)| text.cites(paper)).map(|&(id, _)| id)
    }

    fn shape(&self) -> impl Iterator<Item = (LineageId, u8)> {
        self.sections.iter().map(|(id, text)| (*id, text.heading.depth))
    }

    /// Whether a section, or one below it, cites a paper.
    fn cites_under(&self, id: LineageId, paper: &ArxivId) -> bool {
        let mut from_section =
            self.sections.iter().skip_while(|&&(own, _)| own != id).map(|(_, text)| text);
        let Some(section) = from_section.next() else { return false };
        let mut below = from_section.take_while(|text| text.heading.depth > section.heading.depth);
        section.cites(paper) || below.any(|text| text.cites(paper))
    }
}
