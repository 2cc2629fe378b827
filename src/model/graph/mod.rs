//! The files of a site, tied together: links, sections, filings, disputes and papers.
//!
//! [`Graph::build`] makes each of those in turn. The modules below answer questions that need several.

mod card_fields;
mod item;
mod listing;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use crate::base::{ArxivId, Date, DisputeId, Sink, Timings, VersionLabel, distinct};
use crate::model::corpus::{Corpus, DocId, FileId, Scope};
use crate::model::decisions;
use crate::model::disputes::{self, Dispute, DocMarks, Register};
use crate::model::filings::{self, Filing, FilingId, Proposal, ProposalId};
use crate::model::history::VersionId;
use crate::model::links::{Links, SectionKey, Target};
use crate::model::papers::{self, Paper};
use crate::model::sections::{Section, Sections};
use crate::model::worklist::{Task, Worklist};
use crate::parse::PassageId;
use crate::source::{Decisions, Inventory, Picture, Project, SourcePath};

/// The whole site with its references resolved.
pub struct Graph {
    pub corpus: Corpus,
    pub links: Links,
    /// One for each doc, like `disputes` and `worklists`.
    sections: Vec<Sections>,
    disputes: Vec<Register>,
    worklists: Vec<Worklist>,
    doc_marks: DocMarks,
    /// For each doc, the versions that are withheld, or cited but not at hand.
    absent_versions: Vec<BTreeSet<VersionLabel>>,
    /// The briefings' items, oldest briefing first.
    pub proposals: Vec<Proposal>,
    pub papers: BTreeMap<ArxivId, Paper>,
    /// In a partial export, the day before which briefings and notes are left out. A first date or
    /// a count that those would change is then unknown.
    pub since: Option<Date>,
    /// The local images that pages show.
    pub pictures: BTreeMap<SourcePath, Picture>,
}

impl Graph {
    pub(super) fn build(
        project: &Project,
        inventory: &Inventory,
        scope: Scope,
        timings: &Timings,
        sink: &Sink,
    ) -> Self {
        let corpus =
            timings.stage("read and parse", || Corpus::read(project, inventory, scope, sink));
        let (links, pictures) = Links::resolve(&corpus, project, inventory, timings, sink);
        let sections: Vec<_> =
            corpus.doc_ids().map(|doc| Sections::new(&corpus, &links, doc)).collect();
        let (mut proposals, mut disputes) =
            timings.stage("trace filings and disputes", || trace_all(&corpus, &links, scope));

        if scope.since.is_some() {
            // A briefing that is left out may have raised any of them.
            disputes
                .iter_mut()
                .flat_map(BTreeMap::values_mut)
                .for_each(|dispute| dispute.raised = None);
        }

        let decisions = sink.recover(Decisions::read(project, sink)).unwrap_or_default();
        // A decision on a briefing that `since` leaves out is no fault.
        let sink = if scope.since.is_some() { &Sink::ignored() } else { sink };
        decisions::apply(project, &corpus, &sections, &decisions, &mut proposals, sink);
        let worklist = |doc: DocId| Worklist::new(&corpus, doc, &sections[doc.0], &proposals);
        let worklists =
            timings.stage("list what is left", || corpus.doc_ids().map(worklist).collect());

        let papers = timings.stage("catalogue papers", || {
            papers::catalogue(&corpus, &links, &proposals, &disputes)
        });
        let doc_marks = timings.stage("mark what is disputed", || {
            DocMarks::find(&corpus, &links, &proposals, &disputes)
        });
        let absent_versions =
            corpus.doc_ids().map(|doc| absent_versions(&corpus, &links, doc)).collect();
        Self {
            corpus,
            links,
            sections,
            disputes,
            worklists,
            doc_marks,
            absent_versions,
            proposals,
            papers,
            since: scope.since,
            pictures,
        }
    }

    pub fn sections(&self, doc: DocId) -> &Sections {
        &self.sections[doc.0]
    }

    /// The sections to offer a reader. Without the doc's text, those that are cited are all that is known.
    pub fn listed_sections(&self, doc: DocId) -> impl Iterator<Item = &Section> {
        let has_text = self.corpus[doc].file.is_some();
        let with_pages = self.sections(doc).iter().filter(|one| one.is_current() && one.has_page());
        with_pages.filter(move |section| !has_text || !section.is_stub())
    }

    /// The innermost section that holds a passage, if the file is a doc.
    pub fn section_at(&self, file: FileId, passage: PassageId) -> Option<(DocId, &Section)> {
        let (doc, id) = self.corpus.section_at(file, passage)?;
        Some((doc, &self.sections(doc)[&SectionKey::Known(id)]))
    }

    pub fn disputes(&self, doc: DocId) -> &Register {
        &self.disputes[doc.0]
    }

    /// The disputes that put ⚠ on an item.
    pub fn open_disputes<'a>(
        &'a self,
        proposal: &'a Proposal,
    ) -> impl DoubleEndedIterator<Item = (DocId, &'a DisputeId, &'a Dispute)> + ExactSizeIterator
    {
        proposal.open_disputes.iter().map(|(doc, id)| (*doc, id, &self.disputes(*doc)[id]))
    }

    pub fn worklist(&self, doc: DocId) -> &Worklist {
        &self.worklists[doc.0]
    }

    /// The date of the briefing that set a task.
    pub fn briefed_on(&self, task: Task) -> Option<Date> {
        self.corpus[self[task.filing.proposal].item.file].article.date
    }

    /// Every version of a doc, oldest first: its id, or `None` if only cited.
    pub fn versions(&self, doc: DocId) -> Vec<(&VersionLabel, Option<VersionId>)> {
        let history = &self.corpus[doc].history;
        let mut absent = self.absent_versions[doc.0].iter().peekable();
        let mut versions = Vec::new();
        for id in history.version_ids() {
            let label = &history[id].label;
            while let Some(stub) = absent.next_if(|&stub| stub < label) {
                versions.push((stub, None));
            }
            versions.push((label, Some(id)));
        }
        versions.extend(absent.map(|stub| (stub, None)));
        versions
    }

    /// The papers that a section cites, without its subsections. For a stub, those of the items
    /// filed under it.
    pub fn papers_of(&self, doc: DocId, section: &Section) -> Vec<&ArxivId> {
        match section.passages() {
            Some((file, passages)) => distinct(
                self.links.within(file, passages).iter().filter_map(|link| link.paper.as_ref()),
            ),
            None => distinct(
                self.filed_under(doc, |key| *key == section.key)
                    .flat_map(|proposal| &proposal.papers),
            ),
        }
    }

    /// The items that are filed under any wanted section, oldest first.
    pub fn filed_under(
        &self,
        doc: DocId,
        wanted: impl Fn(&SectionKey) -> bool,
    ) -> impl DoubleEndedIterator<Item = &Proposal> {
        self.proposals.iter().filter(move |item| {
            item.doc == doc && item.filings.iter().any(|filing| wanted(&filing.section))
        })
    }

    /// A briefing's items, in reading order.
    pub fn proposals_in(&self, file: FileId) -> &[Proposal] {
        let key = |file: FileId| (self.corpus[file].article.date, file);
        let start = self.proposals.partition_point(|proposal| key(proposal.item.file) < key(file));
        &self.proposals
            [start..start + self.corpus[file].briefing().map_or(0, |outline| outline.items.len())]
    }
}

impl Index<ProposalId> for Graph {
    type Output = Proposal;

    fn index(&self, id: ProposalId) -> &Proposal {
        &self.proposals[id.0]
    }
}

impl Index<FilingId> for Graph {
    type Output = Filing;

    fn index(&self, id: FilingId) -> &Filing {
        &self[id.proposal].filings[id.index]
    }
}

fn absent_versions(corpus: &Corpus, links: &Links, doc: DocId) -> BTreeSet<VersionLabel> {
    let cited = links.targets().filter_map(|target| match target {
        Target::Version(of, label) if *of == doc => Some(label.clone()),
        _ => None,
    });
    let baselines = corpus.briefings_of(doc).filter_map(|file| corpus.baseline_label(file));
    let withheld = corpus[doc].history.withheld.iter().map(|version| version.label.clone());
    cited
        .chain(baselines)
        .chain(withheld)
        .filter(|label| corpus[doc].history.find(label).is_none())
        .collect()
}

/// Every item with what became of it, and each doc's disputes, tied to each other.
fn trace_all(corpus: &Corpus, links: &Links, scope: Scope) -> (Vec<Proposal>, Vec<Register>) {
    let (mut proposals, mut disputes): (_, Vec<_>) = rayon::join(
        || {
            let mut proposals = filings::proposals(corpus, links);
            if !scope.skips_tracing {
                filings::trace(corpus, &mut proposals);
            }
            proposals
        },
        || corpus.doc_ids().map(|doc| disputes::register(corpus, links, doc)).collect(),
    );
    disputes::tie_to_items(corpus, links, &mut disputes, &mut proposals);
    (proposals, disputes)
}
