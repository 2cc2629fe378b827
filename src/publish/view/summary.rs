//! The short forms in which items, disputes and papers appear on other pages.

use serde::Serialize;

use super::{Context, Ref};
use crate::base::{ArxivId, Date, DisputeId};
use crate::model::{DocId, Filing, FilingStatus, Proposal, SectionKey};
use crate::publish::route::{Page, Url};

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

#[derive(Serialize)]
struct FilingSummary {
    section: Ref,
    status: &'static str,
    /// The version that it landed in, or the other section that cites it.
    outcome: Option<Ref>,
}

/// A dispute in a list.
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

    /// An item with only some of its filings.
    pub fn with_filings(
        cx: Context,
        proposal: &Proposal,
        wanted: impl Fn(&Filing) -> bool,
    ) -> Self {
        let (corpus, doc, file) = (&cx.wiki.corpus, proposal.doc, proposal.item.file);
        let item = proposal.item.get(corpus);
        let disputes = cx.wiki.open_disputes(proposal);
        Self {
            label: item.label.clone(),
            title: corpus.words.filler.strip(&item.title).into_owned(),
            url: cx.atlas.passage_url(file, item.passages.start),
            anchor: corpus[file].anchors.get(item.passages.start).to_owned(),
            briefing: Ref::file(cx, file),
            baseline: Ref::baseline(cx, file),
            stars: item.stars,
            credibility: item.credibility,
            papers: proposal
                .papers
                .iter()
                .map(|id| Ref::new(id.as_str(), cx.atlas.url(&Page::Paper(id.clone()))))
                .collect(),
            filings: proposal
                .filings
                .iter()
                .filter(|filing| wanted(filing))
                .map(|filing| FilingSummary::new(cx, doc, filing))
                .collect(),
            disputes: disputes.map(|(doc, id, _)| Ref::dispute(cx, doc, id)).collect(),
        }
    }
}

impl FilingSummary {
    fn new(cx: Context, doc: DocId, filing: &Filing) -> Self {
        let outcome = match (filing.status, &filing.section) {
            (FilingStatus::Landed(version), SectionKey::Known(id)) => Some(Ref {
                url: cx.atlas.change_url(doc, version, *id),
                ..Ref::known_version(cx, doc, version)
            }),
            (FilingStatus::Elsewhere(id), _) => Some(Ref::section(cx, doc, &SectionKey::Known(id))),
            _ => None,
        };
        Self {
            section: Ref::section_of_site(cx, doc, &filing.section),
            status: filing.status.name(),
            outcome,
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
            marks: dispute.marks.clone(),
            raised: dispute.raised,
            sections: dispute.sections.iter().map(|key| Ref::section(cx, doc, key)).collect(),
        }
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
