//! The home page, for a reader who has been away.

use std::cmp::Reverse;

use serde::Serialize;

use super::changes::ChangeSummary;
use super::doc::SectionRow;
use super::summary::{DisputeSummary, ItemSummary};
use super::table::Table;
use super::{Context, Ref, index};
use crate::model::{DocId, FilingStatus};
use crate::publish::browse::Folders;
use crate::publish::route::{Page, Url};

const RECENT_ITEMS: usize = 12;
const RECENT_ROWS: usize = 8;

/// What is newest in each doc, and the newest files.
#[derive(Serialize)]
pub struct HomeView {
    docs: Vec<DocDigest>,
    briefings: Table,
    notes: Table,
}

#[derive(Serialize)]
struct DocDigest {
    doc: Ref,
    version: Option<Ref>,
    summary: Option<ChangeSummary>,
    pending: usize,
    pending_url: Url,
    items: Vec<ItemSummary>,
    disputes: Vec<DisputeSummary>,
    sections: Vec<SectionRow>,
}

impl HomeView {
    pub fn new(cx: Context) -> Self {
        Self {
            docs: cx.wiki.corpus.doc_ids().map(|doc| DocDigest::new(cx, doc)).collect(),
            briefings: index::briefings(cx).first(RECENT_ROWS),
            notes: index::notes(cx, Folders::ROOT).first(if cx.wiki.corpus.docs.is_empty() {
                4 * RECENT_ROWS
            } else {
                RECENT_ROWS
            }),
        }
    }
}

impl DocDigest {
    fn new(cx: Context, doc: DocId) -> Self {
        let corpus = &cx.wiki.corpus;
        let newest = corpus[doc].history.newest();
        let mut items: Vec<_> = cx.wiki.proposals.iter().filter(|item| item.doc == doc).collect();
        items.sort_by_key(|item| {
            Reverse((corpus[item.item.file].article.date, item.item.get(corpus).stars))
        });
        let defined = cx.wiki.disputes(doc).iter().rev().filter(|(_, dispute)| !dispute.is_stub());
        Self {
            doc: Ref::doc(cx, doc),
            version: newest.map(|version| Ref::known_version(cx, doc, version)),
            summary: newest.and_then(|version| ChangeSummary::of_version(cx, doc, version)),
            pending: items
                .iter()
                .flat_map(|item| &item.filings)
                .filter(|filing| filing.status == FilingStatus::Pending)
                .count(),
            pending_url: cx.atlas.url(&Page::Pending(doc)),
            items: items.iter().take(RECENT_ITEMS).map(|item| ItemSummary::new(cx, item)).collect(),
            disputes: defined
                .take(RECENT_ROWS)
                .map(|(id, _)| DisputeSummary::new(cx, doc, id))
                .collect(),
            sections: SectionRow::all(cx, doc),
        }
    }
}
