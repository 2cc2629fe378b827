//! The home page, for a reader who has been away, and the search page.

use std::cmp::Reverse;

use serde::Serialize;

use super::changes::ChangeSummary;
use super::doc::SectionRow;
use super::summary::{DisputeSummary, ItemSummary};
use super::table::Table;
use super::{Ref, Viewer};
use crate::model::{DocId, FilingStatus};
use crate::publish::route::{Page, Url};
use crate::publish::search::section_facet;

const RECENT_ITEMS: usize = 12;
const RECENT_ROWS: usize = 8;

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

/// The choices of the search page's filters.
#[derive(Serialize)]
pub struct SearchView {
    docs: Vec<String>,
    sections: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    text: String,
}

impl Viewer<'_> {
    pub fn home(&self) -> HomeView {
        HomeView {
            docs: self.wiki.corpus.doc_ids().map(|doc| self.digest(doc)).collect(),
            briefings: self.briefing_table().first(RECENT_ROWS),
            notes: self.note_table().first(if self.wiki.corpus.docs.is_empty() {
                4 * RECENT_ROWS
            } else {
                RECENT_ROWS
            }),
        }
    }

    fn digest(&self, doc: DocId) -> DocDigest {
        let corpus = &self.wiki.corpus;
        let newest = corpus[doc].history.newest();
        let mut items: Vec<_> = self.wiki.proposals.iter().filter(|item| item.doc == doc).collect();
        items.sort_by_key(|item| {
            Reverse((corpus[item.item.file].article.date, item.item.get(corpus).stars))
        });
        let defined =
            self.wiki.disputes(doc).iter().rev().filter(|(_, dispute)| !dispute.is_stub());
        DocDigest {
            doc: self.doc_ref(doc),
            version: newest.map(|version| self.known_version_ref(doc, version)),
            summary: newest.and_then(|version| self.change_summary(doc, version)),
            pending: items
                .iter()
                .flat_map(|item| &item.filings)
                .filter(|filing| filing.status == FilingStatus::Pending)
                .count(),
            pending_url: self.atlas.url(&Page::Pending(doc)),
            items: items.iter().take(RECENT_ITEMS).map(|item| self.item(item)).collect(),
            disputes: defined
                .take(RECENT_ROWS)
                .map(|(id, _)| self.dispute_summary(doc, id))
                .collect(),
            sections: self.section_rows(doc),
        }
    }

    pub fn search(&self) -> SearchView {
        let corpus = &self.wiki.corpus;
        let choices = corpus.doc_ids().flat_map(|doc| {
            let sections = self
                .wiki
                .sections(doc)
                .iter()
                .filter(|section| section.is_current() && section.has_page());
            let prefix = if corpus.docs.len() > 1 {
                format!("{} ", corpus[doc].name)
            } else {
                String::new()
            };
            sections.map(move |section| Choice {
                value: section_facet(self.atlas, doc, &section.key),
                text: prefix.clone() + &section.heading.name(),
            })
        });
        SearchView {
            docs: corpus.docs.iter().map(|doc| doc.name.clone()).collect(),
            sections: choices.collect(),
        }
    }
}
