//! A doc's own page, and the page of what it has yet to absorb.

use serde::Serialize;

use super::summary::ItemSummary;
use super::text::{Title, without};
use super::{Ref, Viewer};
use crate::corpus::DocId;
use crate::graph::{Filing, Proposal, Section, SectionKey, Status};

#[derive(Serialize)]
pub struct DocView {
    doc: Ref,
    title: Title,
    source: Option<String>,
    version: Option<Ref>,
    /// The text before the first section.
    html: String,
    sections: Vec<SectionRow>,
    removed: Vec<Ref>,
}

#[derive(Serialize)]
pub struct SectionRow {
    section: Ref,
    depth: u8,
    papers: usize,
    items: usize,
    disputes: usize,
    changed_in: Option<Ref>,
}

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
    items: Vec<ItemSummary>,
}

impl Viewer<'_> {
    pub fn doc(&self, doc: DocId) -> DocView {
        let (own, sections) = (&self.wiki.corpus[doc], self.wiki.sections(doc));
        let (title, html) =
            match sections.iter().find(|section| section.is_front()).and_then(Section::passages) {
                Some((file, passages)) => {
                    let (title, taken) = self.file_title(file);
                    (title, self.dated_passages(file, without(passages, taken)))
                }
                None => (Title::plain(own.name.clone()), String::new()),
            };
        let removed =
            sections.iter().filter(|section| !section.is_current() && !section.is_front());
        DocView {
            doc: self.doc_ref(doc),
            title,
            source: own.file.map(|file| self.wiki.corpus[file].article.path.to_string()),
            version: own
                .history
                .versions
                .len()
                .checked_sub(1)
                .map(|last| self.held_version_ref(doc, last)),
            html,
            sections: self.section_rows(doc),
            removed: removed.map(|section| self.section_ref(doc, &section.key)).collect(),
        }
    }

    pub(super) fn section_rows(&self, doc: DocId) -> Vec<SectionRow> {
        let (sections, history) = (self.wiki.sections(doc), &self.wiki.corpus[doc].history);
        let row = |section: &Section| {
            let is_shown = |key: &SectionKey| sections[key].host == section.key;
            let shown = || sections.on_page(&section.key);
            let changes = shown().filter_map(|shown| {
                Some((history.lineages[shown.lineage()?.0].states.last()?.0, shown.lineage()?))
            });
            SectionRow {
                section: self.section_ref(doc, &section.key),
                depth: section.heading.depth,
                papers: crate::graph::distinct(
                    shown().flat_map(|shown| self.wiki.papers_of(doc, shown)),
                )
                .len(),
                items: self.wiki.filed_under(doc, is_shown).count(),
                disputes: self
                    .wiki
                    .disputes(doc)
                    .values()
                    .filter(|dispute| dispute.sections.iter().any(is_shown))
                    .count(),
                changed_in: changes.max().filter(|&(version, _)| version > 0).map(
                    |(version, id)| Ref {
                        url: self.atlas.change_url(doc, version, id),
                        ..self.held_version_ref(doc, version)
                    },
                ),
            }
        };
        sections
            .iter()
            .filter(|section| section.is_current() && section.has_page())
            .map(row)
            .collect()
    }

    pub fn pending(&self, doc: DocId) -> PendingView {
        let corpus = &self.wiki.corpus;
        let history = &corpus[doc].history;
        let is_fresh = |item: &Proposal| {
            let baseline =
                corpus[item.id.file].briefing().and_then(|outline| outline.baseline.as_ref());
            let newest = self.wiki.proposals.iter().rfind(|other| other.doc == doc);
            let written_against = history.as_of(baseline, corpus[item.id.file].article.date);
            written_against.is_some_and(|version| version + 1 == history.versions.len())
                || newest.is_some_and(|newest| newest.id.file == item.id.file)
        };
        PendingView {
            doc: self.doc_ref(doc),
            pending: self.filed(doc, Status::Pending, |_| true),
            untraceable: self.filed(doc, Status::Untraceable, is_fresh),
        }
    }

    fn filed(&self, doc: DocId, status: Status, wanted: impl Fn(&Proposal) -> bool) -> Vec<Filed> {
        let by_section = self.wiki.sections(doc).iter().map(|section| {
            let is_open =
                |filing: &Filing| filing.section == section.key && filing.status == status;
            let items =
                self.wiki.proposals.iter().rev().filter(|item| {
                    item.doc == doc && item.filings.iter().any(is_open) && wanted(item)
                });
            Filed {
                section: self.section_ref(doc, &section.key),
                items: items.map(|item| self.item_with(item, is_open)).collect(),
            }
        });
        by_section.filter(|filed| !filed.items.is_empty()).collect()
    }
}
