//! The short forms in which items, disputes and papers appear on other pages.

use serde::Serialize;

use super::{Ref, Viewer};
use crate::base::{ArxivId, Date, DisputeId};
use crate::model::{DocId, Filing, FilingStatus, Proposal, SectionKey, distinct};
use crate::publish::route::{Page, Url};

#[derive(Serialize)]
pub struct ItemSummary {
    label: String,
    title: String,
    url: Url,
    anchor: String,
    briefing: Ref,
    baseline: Option<Ref>,
    stars: Option<usize>,
    credibility: Option<usize>,
    papers: Vec<Ref>,
    filings: Vec<FilingSummary>,
    /// Those that name it, or one of its papers.
    disputes: Vec<Ref>,
}

#[derive(Serialize)]
struct FilingSummary {
    section: Ref,
    status: &'static str,
    /// The version that it landed in, or the other section that cites it.
    outcome: Option<Ref>,
}

#[derive(Serialize)]
pub struct DisputeSummary {
    id: DisputeId,
    title: String,
    url: Url,
    stub: bool,
    severity: Option<String>,
    marks: String,
    raised: Option<Date>,
    sections: Vec<Ref>,
}

#[derive(Serialize)]
pub struct PaperSummary {
    id: ArxivId,
    title: Option<String>,
    url: Url,

    is_disputed: bool,
}

impl Viewer<'_> {
    pub(super) fn item(&self, proposal: &Proposal) -> ItemSummary {
        self.item_with(proposal, |_| true)
    }

    /// An item with only some of its filings.
    pub(super) fn item_with(
        &self,
        proposal: &Proposal,
        wanted: impl Fn(&Filing) -> bool,
    ) -> ItemSummary {
        let (corpus, doc, file) = (&self.wiki.corpus, proposal.doc, proposal.item.file);
        let item = proposal.item.get(corpus);
        let by_paper = proposal
            .papers
            .iter()
            .flat_map(|id| &self.wiki.papers[id].disputes)
            .map(|(doc, id)| (*doc, id));
        let by_label = corpus[file].definitions().iter().filter(|dispute| {
            dispute
                .passages
                .iter()
                .any(|passage| item.is_named_in(corpus[file].article.tree.text(passage)))
        });
        let disputes = distinct(by_paper.chain(by_label.map(|dispute| (doc, &dispute.id))));
        let baseline = corpus[file].briefing().and_then(|outline| outline.baseline.as_ref());
        ItemSummary {
            label: item.label.clone(),
            title: item.title.clone(),
            url: self.atlas.passage_url(file, item.passages.start),
            anchor: corpus[file].anchors.get(item.passages.start).to_owned(),
            briefing: self.file_ref(file),
            baseline: baseline.map(|label| self.version_ref(doc, label)),
            stars: item.stars,
            credibility: item.credibility,
            papers: proposal
                .papers
                .iter()
                .map(|id| Ref::new(id.as_str(), self.atlas.url(&Page::Paper(id.clone()))))
                .collect(),
            filings: proposal
                .filings
                .iter()
                .filter(|filing| wanted(filing))
                .map(|filing| self.filing(doc, filing))
                .collect(),
            disputes: disputes.into_iter().map(|(doc, id)| self.dispute_ref(doc, id)).collect(),
        }
    }

    fn filing(&self, doc: DocId, filing: &Filing) -> FilingSummary {
        let outcome = match (filing.status, &filing.section) {
            (FilingStatus::Landed(version), SectionKey::Known(id)) => Some(Ref {
                url: self.atlas.change_url(doc, version, *id),
                ..self.known_version_ref(doc, version)
            }),
            (FilingStatus::Elsewhere(id), _) => Some(self.section_ref(doc, &SectionKey::Known(id))),
            _ => None,
        };
        FilingSummary {
            section: self.section_ref(doc, &filing.section),
            status: filing.status.name(),
            outcome,
        }
    }

    pub(super) fn dispute_ref(&self, doc: DocId, id: &DisputeId) -> Ref {
        Ref::new(id.to_string(), self.atlas.url(&Page::Dispute(doc, id.clone())))
    }

    pub(super) fn dispute_summary(&self, doc: DocId, id: &DisputeId) -> DisputeSummary {
        let dispute = &self.wiki.disputes(doc)[id];
        DisputeSummary {
            id: id.clone(),
            title: dispute.title.clone(),
            url: self.dispute_ref(doc, id).url,
            stub: dispute.is_stub(),
            severity: dispute.severity.clone(),
            marks: dispute.marks.clone(),
            raised: dispute.raised,
            sections: dispute.sections.iter().map(|key| self.section_ref(doc, key)).collect(),
        }
    }

    pub(super) fn paper_summary(&self, id: &ArxivId) -> PaperSummary {
        let paper = &self.wiki.papers[id];
        PaperSummary {
            id: id.clone(),
            title: paper.title.as_ref().map(|(title, _)| title.clone()),
            url: self.atlas.url(&Page::Paper(id.clone())),
            is_disputed: !paper.disputes.is_empty(),
        }
    }
}
