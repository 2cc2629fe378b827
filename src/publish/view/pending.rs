//! The page of what a doc has yet to absorb.

use serde::Serialize;

use super::summary::ItemSummary;
use super::{Context, Ref};
use crate::model::{DocId, Filing, FilingStatus, Proposal};

/// The pending page lists this many of a section's items, newest first, and counts the rest.
const ITEMS_PER_SECTION: usize = 20;

/// The filings that are left, by section.
#[derive(Serialize)]
pub struct PendingView {
    doc: Ref,
    pending: Vec<Filed>,
    /// Items of the newest version's briefings that have no paper to trace, so a reader must judge.
    untraceable: Vec<Filed>,
}

#[derive(Serialize)]
struct Filed {
    section: Ref,
    count: usize,
    items: Vec<ItemSummary>,
}

impl PendingView {
    pub fn new(cx: Context, doc: DocId) -> Self {
        let corpus = &cx.wiki.corpus;
        let history = &corpus[doc].history;
        let is_fresh = |item: &Proposal| {
            let baseline =
                corpus[item.item.file].briefing().and_then(|outline| outline.baseline.as_ref());
            let newest = cx.wiki.proposals.iter().rfind(|other| other.doc == doc);
            let written_against = history.as_of(baseline, corpus[item.item.file].article.date);
            written_against.is_some() && written_against == history.newest()
                || newest.is_some_and(|newest| newest.item.file == item.item.file)
        };
        Self {
            doc: Ref::doc(cx, doc),
            pending: Filed::by_section(cx, doc, FilingStatus::Pending, |_| true),
            untraceable: Filed::by_section(cx, doc, FilingStatus::Untraceable, is_fresh),
        }
    }
}

impl Filed {
    fn by_section(
        cx: Context,
        doc: DocId,
        status: FilingStatus,
        wanted: impl Fn(&Proposal) -> bool,
    ) -> Vec<Self> {
        let by_section = cx.wiki.sections(doc).iter().map(|section| {
            let is_open =
                |filing: &Filing| filing.section == section.key && filing.status == status;
            let items =
                cx.wiki.proposals.iter().rev().filter(|item| {
                    item.doc == doc && item.filings.iter().any(is_open) && wanted(item)
                });
            Self {
                section: Ref::section(cx, doc, &section.key),
                count: items.clone().count(),
                items: items
                    .take(ITEMS_PER_SECTION)
                    .map(|item| ItemSummary::with_filings(cx, item, is_open))
                    .collect(),
            }
        });
        by_section.filter(|filed| !filed.items.is_empty()).collect()
    }
}
