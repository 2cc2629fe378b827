//! What each item proposes, and what became of it in the doc's history.

use super::{Links, SectionKey, Target, distinct};
use crate::base::ArxivId;
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::history::{History, LineageId, VersionId};
use crate::parse::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemId {
    pub file: FileId,
    pub index: usize,
}

/// A proposal, by its place among all the wiki's. Those of later briefings compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProposalId(pub(super) usize);

/// One filing of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FilingId {
    pub proposal: ProposalId,
    pub(super) index: usize,
}

/// An item, with its references resolved.
pub struct Proposal {
    pub id: ProposalId,
    pub item: ItemId,
    pub doc: DocId,
    /// The papers that it is about.
    pub papers: Vec<ArxivId>,
    pub filings: Vec<Filing>,
}

pub struct Filing {
    pub section: SectionKey,
    pub status: FilingStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilingStatus {
    /// The item has no paper, or the doc's text is not at hand.
    Untraceable,
    /// The section cited the paper when the briefing was written.
    Already,
    /// The section first cites it in this later version.
    Landed(VersionId),
    /// This other section cites it today.
    Elsewhere(LineageId),
    Pending,
}

impl FilingStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Untraceable => "untraceable",
            Self::Already => "already",
            Self::Landed(_) => "landed",
            Self::Elsewhere(_) => "elsewhere",
            Self::Pending => "pending",
        }
    }
}

impl Proposal {
    /// Its filings, each with its id.
    pub fn identified_filings(&self) -> impl Iterator<Item = (FilingId, &Filing)> {
        (0..).map(|index| FilingId { proposal: self.id, index }).zip(&self.filings)
    }
}

impl ItemId {
    pub fn get(self, corpus: &Corpus) -> &Item {
        &corpus[self.file].briefing().expect("only briefings have items").items[self.index]
    }
}

pub(super) fn proposals(corpus: &Corpus, links: &Links) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (file, doc, outline) in corpus.briefings() {
        let (history, date) = (&corpus[doc].history, corpus[file].article.date);
        // A briefing that tells neither its baseline nor its date is read against today's text.
        let is_placed = outline.baseline.is_some() || date.is_some();
        let baseline = if is_placed {
            history.as_of(outline.baseline.as_ref(), date)
        } else {
            history.newest()
        };
        for (index, item) in outline.items.iter().enumerate() {
            let cited = links.within(file, item.passages);
            let about = cited.iter().filter(|link| item.is_about(link.passage, link.range.start));
            let papers = distinct(about.filter_map(|link| link.paper.clone()));
            let filed = cited.iter().filter(|link| item.files_at(link.passage, link.range.start));
            let sections = distinct(filed.filter_map(|link| match &link.target {
                Target::Section(own, key) if *own == doc => Some(key.clone()),
                _ => None,
            }));
            let filing =
                |section| Filing { status: trace(history, baseline, &section, &papers), section };
            let filings = sections.into_iter().map(filing).collect();
            proposals.push(Proposal {
                id: ProposalId(proposals.len()),
                item: ItemId { file, index },
                doc,
                papers,
                filings,
            });
        }
    }
    proposals
}

fn trace(
    history: &History,
    baseline: Option<VersionId>,
    section: &SectionKey,
    papers: &[ArxivId],
) -> FilingStatus {
    let Some(today) = history.versions.last().filter(|_| !papers.is_empty()) else {
        return FilingStatus::Untraceable;
    };
    let first = |paper| match section {
        SectionKey::Known(id) => {
            history.first_citing(*id, paper, baseline.unwrap_or(VersionId::OLDEST))
        }
        SectionKey::Stub(_) => None,
    };
    match papers.iter().filter_map(first).min() {
        Some(version) if Some(version) == baseline => FilingStatus::Already,
        Some(version) => FilingStatus::Landed(version),
        None => {
            let mut citing = papers.iter().flat_map(|paper| today.citing(paper));
            citing
                .find(|&id| id != LineageId::FRONT)
                .map_or(FilingStatus::Pending, FilingStatus::Elsewhere)
        }
    }
}
