//! The short forms in which items, disputes and papers appear on other pages.

mod filing;

use filing::FilingSummary;
pub use filing::{Evidence, is_partly_in};
use serde::Serialize;

use crate::base::{ArxivId, Date, DisputeId};
use crate::model::{Dispute, DocId, Filing, Proposal};
use crate::parse::DisputeStatus;
use crate::publish::route::{Page, Url};
use crate::publish::view::{Context, Ref};

const PAPERS_ON_A_PAPERS_PAGE: usize = 50;

/// An item in a list: its title, stars, filings and disputes.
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
    /// The open ones that are about it.
    disputes: Vec<Ref>,
}

/// A dispute in a list.
#[derive(Serialize)]
pub struct DisputeSummary {
    id: DisputeId,
    title: String,
    url: Url,
    stub: bool,
    severity: Option<String>,
    /// The classes of its badge.
    severity_class: &'static str,
    marks: String,
    raised: Option<Date>,
    sections: Vec<Ref>,
    /// None for a stub.
    status: Option<&'static str>,
    merged_into: Option<Ref>,
    /// The first items that it is about, beginning with those of the briefings that define it.
    items: Vec<Ref>,
}

/// A paper in a list.
#[derive(Serialize)]
pub struct PaperSummary {
    id: ArxivId,
    title: Option<String>,
    url: Url,
    is_disputed: bool,
}

impl ItemSummary {
    pub fn new(cx: Context, proposal: &Proposal) -> Self {
        Self::with_filings(cx, proposal, |_| true)
    }

    /// An item where it is written, or is itself asked for. Only there are all its disputes listed.
    pub fn whole(cx: Context, proposal: &Proposal) -> Self {
        let disputes =
            cx.wiki.open_disputes(proposal).map(|(doc, id, _)| Ref::dispute(cx, doc, id));
        Self { disputes: disputes.collect(), ..Self::new(cx, proposal) }
    }

    /// An item on the page of one of its papers. Each of a survey's papers has such a page, so none
    /// lists them all.
    pub fn with_few_papers(cx: Context, proposal: &Proposal) -> Self {
        let papers = &proposal.papers[..proposal.papers.len().min(PAPERS_ON_A_PAPERS_PAGE)];
        Self::of_parts(cx, proposal, papers, |_| true)
    }

    /// An item with only some of its filings.
    pub fn with_filings(
        cx: Context,
        proposal: &Proposal,
        wanted: impl Fn(&Filing) -> bool,
    ) -> Self {
        Self::of_parts(cx, proposal, &proposal.papers, wanted)
    }

    fn of_parts(
        cx: Context,
        proposal: &Proposal,
        papers: &[ArxivId],
        wanted: impl Fn(&Filing) -> bool,
    ) -> Self {
        let (corpus, doc, file) = (&cx.wiki.corpus, proposal.doc, proposal.item.file);
        let item = proposal.item.get(corpus);
        Self {
            label: item.label.clone(),
            title: corpus.words.filler.strip(&item.title).into_owned(),
            url: cx.atlas.item_url(proposal),
            anchor: corpus[file].anchors.get(item.passages.start).to_owned(),
            briefing: Ref::file(cx, file),
            baseline: Ref::baseline(cx, file),
            stars: item.stars,
            credibility: item.credibility,
            papers: papers.iter().map(|id| Ref::paper_id(cx, id)).collect(),
            filings: proposal
                .filings
                .iter()
                .filter(|filing| wanted(filing))
                .map(|filing| FilingSummary::new(cx, doc, filing))
                .collect(),
            disputes: Ref::disputes_on(cx, proposal),
        }
    }
}

impl DisputeSummary {
    pub fn new(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        let dispute = &cx.wiki.disputes(doc)[id];
        Self {
            id: id.clone(),
            title: dispute.title.clone(),
            url: Ref::dispute(cx, doc, id).url,
            stub: dispute.is_stub(),
            severity: dispute.severity.clone(),
            severity_class: severity_class(cx, dispute),
            marks: dispute.marks.clone(),
            raised: dispute.raised,
            status: dispute.status().map(DisputeStatus::name),
            merged_into: dispute.merged_into().map(|into| Ref::dispute(cx, doc, into)),
            items: dispute.leading_items.iter().map(|&id| Ref::item(cx, &cx.wiki[id])).collect(),
            sections: dispute.sections.iter().map(|key| Ref::section(cx, doc, key)).collect(),
        }
    }
}

pub fn severity_class(cx: Context, dispute: &Dispute) -> &'static str {
    match dispute.severity_band(&cx.wiki.corpus.words) {
        Some(0) => "badge severity high",
        Some(1) | None => "badge severity",
        Some(_) => "badge severity low",
    }
}

impl PaperSummary {
    pub fn new(cx: Context, id: &ArxivId) -> Self {
        let paper = &cx.wiki.papers[id];
        Self {
            id: id.clone(),
            title: paper.title.as_ref().map(|(title, _)| title.clone()),
            url: cx.atlas.url(&Page::Paper(id.clone())),
            is_disputed: !paper.disputes.is_empty(),
        }
    }
}
