//! The register of a doc's disputes, from the doc and its briefings.
//!
//! `status` follows each dispute through the versions and briefings, and `subject` finds the items
//! and papers that it is about. `part` narrows that to one subject of an item, `marks` finds the
//! doc's own sentences, and `redefined` tells two disputes under one id apart.

mod marks;
mod part;
mod redefined;
mod status;
mod subject;

use std::collections::{BTreeMap, BTreeSet};

pub use marks::{DocMark, DocMarks};
pub use redefined::have_one_subject;
pub use status::{StatusChange, StatusSource};
pub use subject::{ItemReason, tie_to_items};

use crate::base::{ArxivId, Date, DisputeId, Vocabulary, distinct};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::filings::ProposalId;
use crate::model::history::{History, VersionId};
use crate::model::links::{Links, SectionKey, Target};
use crate::parse::{Advice, DisputeDefinition, DisputeStatus, find_verdicts};

/// A doc's disputes, by number.
pub type Register = BTreeMap<DisputeId, Dispute>;

/// One numbered disagreement. A stub, cited but not defined, has nothing in it.
#[derive(Default)]
pub struct Dispute {
    pub title: String,
    pub severity: Option<String>,
    pub marks: String,
    /// The day of the first briefing that defines it, or else of the version that brought it.
    pub raised: Option<Date>,
    /// The doc's first, then the briefings' from the oldest. Each indexes its file's definitions.
    definitions: Vec<(FileId, usize)>,
    /// Those that its definitions cite.
    pub sections: Vec<SectionKey>,
    /// Those that it is about, without those that it names as background.
    pub papers: Vec<ArxivId>,
    /// The items that it is about, oldest first, each with the reason for saying so.
    pub items: Vec<(ProposalId, ItemReason)>,
    /// The first of its items, beginning with those of the briefings that define it.
    pub leading_items: Vec<ProposalId>,
    /// Oldest first. With none, it has been open since it was raised.
    pub changes: Vec<StatusChange>,
    /// Where its id was used for two disputes and one is settled, what the other is about.
    unsettled_items: BTreeSet<ProposalId>,
    unsettled_papers: Vec<ArxivId>,
    /// The newest advice on it. Indexes that briefing's advice.
    advice: Option<(FileId, usize)>,
}

impl Dispute {
    pub fn is_stub(&self) -> bool {
        self.definitions.is_empty()
    }

    /// Nothing is known of a stub.
    pub fn status(&self) -> Option<&DisputeStatus> {
        let last = self.changes.last().map(|change| &change.status);
        (!self.is_stub()).then(|| last.unwrap_or(&DisputeStatus::Open))
    }

    pub fn is_open(&self) -> bool {
        self.status() == Some(&DisputeStatus::Open)
    }

    /// The papers that it puts ⚠ on.
    pub fn marked_papers(&self) -> &[ArxivId] {
        if self.is_open() { &self.papers } else { &self.unsettled_papers }
    }

    /// The definition that its title and status are of: the one that last gave a status, if that
    /// names a subject, or else the first to name one.
    pub fn main_definition<'a>(
        &self,
        corpus: &'a Corpus,
    ) -> Option<(FileId, &'a DisputeDefinition)> {
        let source = self.changes.last().map(|change| change.source);
        let with_subject =
            || self.definitions(corpus).filter(|(_, definition)| !definition.is_only_verdict);
        let first = with_subject().next()?;
        let deciding = with_subject().find(|&(file, definition)| {
            matches!(source, Some(StatusSource::Briefing(of, passage)) if of == file && definition.passages.contains(passage))
        });
        deciding.filter(|&deciding| !have_one_subject(corpus, [first, deciding])).or(Some(first))
    }

    pub fn merged_into(&self) -> Option<&DisputeId> {
        if let DisputeStatus::Merged(into) = self.status()? { Some(into) } else { None }
    }

    /// The version that last changed its status. Unknown if the one before is not at hand.
    pub fn status_version(&self, history: &History) -> Option<VersionId> {
        match self.changes.last()?.source {
            StatusSource::Version(version) => history.is_known_to_bring(version).then_some(version),
            StatusSource::Briefing(..) => None,
        }
    }

    /// The days from when it was raised until it was settled, or until `today` while it is open.
    pub fn age(&self, corpus: &Corpus, doc: DocId, today: Option<Date>) -> Option<i64> {
        let end =
            if self.is_open() { today } else { self.changes.last()?.source.date(corpus, doc) };
        Some((end? - self.raised?).num_days().max(0))
    }

    /// The 风险等级 given for it, else its ⚠ marks.
    pub fn severity_or_marks(&self) -> Option<&str> {
        self.severity.as_deref().or(Some(self.marks.as_str()).filter(|marks| !marks.is_empty()))
    }

    /// Greater for the graver. A known 风险等级 outranks any marks, and a ⚠ any number of ⚬.
    pub fn severity_rank(&self, words: &Vocabulary) -> usize {
        let is_given = |known: &String| Some(known) == self.severity.as_ref();
        let level = words.severities.iter().rev().position(is_given).map_or(0, |place| place + 1);
        let [warnings, dots] = ['⚠', '⚬'].map(|mark| self.marks.matches(mark).count().min(9));
        100 * level + 10 * warnings + dots
    }

    /// Which third of the known 风险等级 its own is in, from 0 for the gravest.
    pub fn severity_band(&self, words: &Vocabulary) -> Option<usize> {
        let place =
            words.severities.iter().position(|known| Some(known) == self.severity.as_ref())?;
        Some((3 * place + 1) / words.severities.iter().count())
    }

    pub fn definitions<'a>(
        &self,
        corpus: &'a Corpus,
    ) -> impl Iterator<Item = (FileId, &'a DisputeDefinition)> {
        self.definitions.iter().map(|&(file, index)| (file, &corpus[file].definitions()[index]))
    }

    /// What the newest briefing that gives advice says to do about it.
    pub fn advice<'a>(&self, corpus: &'a Corpus) -> Option<(FileId, &'a Advice)> {
        let (file, index) = self.advice?;
        Some((file, &corpus[file].briefing()?.advice[index]))
    }

    fn define(&mut self, corpus: &Corpus, file: FileId, index: usize) {
        let definition = &corpus[file].definitions()[index];
        self.definitions.push((file, index));
        if self.title.is_empty() {
            self.title.clone_from(&definition.title);
        }
        if self.marks.is_empty() {
            self.marks.clone_from(&definition.marks);
        }
        self.severity = self.severity.take().or(definition.severity.clone());
        let is_first_briefing = self.raised.is_none() && corpus[file].briefing().is_some();
        if is_first_briefing && !is_closing_note(corpus, file, definition) {
            self.raised = corpus[file].article.date;
        }
    }
}

/// Whether a definition gives its dispute's status, rather than raising it.
fn is_closing_note(corpus: &Corpus, file: FileId, definition: &DisputeDefinition) -> bool {
    let mut leaves = definition.passages.iter().map(|at| corpus[file].article.tree.leaf(at));
    leaves.any(|leaf| {
        let verdicts = find_verdicts(leaf, Some(&definition.id), &corpus.words);
        verdicts.iter().any(|verdict| verdict.disputes.contains(&definition.id))
    })
}

pub(super) fn register(corpus: &Corpus, links: &Links, doc: DocId) -> Register {
    let cited = links.targets().filter_map(|target| match target {
        Target::Dispute(of, id) if *of == doc => Some((id.clone(), Dispute::default())),
        _ => None,
    });
    let mut register: Register = cited.collect();

    for file in corpus[doc].file.into_iter().chain(corpus.briefings_of(doc)) {
        for (index, definition) in corpus[file].definitions().iter().enumerate() {
            let dispute = register.entry(definition.id.clone()).or_default();
            dispute.define(corpus, file, index);
            let cited = links.within(file, definition.passages);
            let sections = cited.iter().filter_map(|link| match &link.target {
                Target::Section(of, key) if *of == doc => Some(key.clone()),
                _ => None,
            });
            dispute.sections.extend(sections);
        }
    }
    for (file, outline) in
        corpus.briefings_of(doc).filter_map(|file| Some((file, corpus[file].briefing()?)))
    {
        for (index, advice) in outline.advice.iter().enumerate() {
            if let Some(dispute) = register.get_mut(&advice.dispute) {
                dispute.advice = Some((file, index));
            }
        }
    }
    date_by_versions(corpus, doc, &mut register);
    status::follow(corpus, links, doc, &mut register);
    for dispute in register.values_mut() {
        dispute.sections = distinct(dispute.sections.drain(..));
        if let Some((_, main)) =
            dispute.main_definition(corpus).filter(|(_, main)| !main.title.is_empty())
        {
            dispute.title.clone_from(&main.title);
        }
    }
    register
}

/// A dispute that the doc had before any briefing at hand was raised on that version's day.
fn date_by_versions(corpus: &Corpus, doc: DocId, register: &mut Register) {
    let history = &corpus[doc].history;
    for (version, changes) in history.all_changes() {
        let Some(date) = history[version].date else { continue };
        for id in &changes.disputes.added {
            if let Some(dispute) = register.get_mut(id).filter(|dispute| !dispute.is_stub()) {
                dispute.raised = Some(dispute.raised.map_or(date, |raised| raised.min(date)));
            }
        }
    }
}
