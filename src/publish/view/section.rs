//! A section's page: its text, then its items, disputes, papers, history and mentions.

use std::cmp::Reverse;

use serde::Serialize;

use super::backlinks::{Backlinks, GROUPS_PER_PAGE};
use super::summary::{DisputeSummary, ItemSummary, PaperSummary};
use super::text::Title;
use super::{Content, Ref, Viewer};
use crate::model::{
    DocId, LineageId, Section, SectionChange, SectionKey, SectionState, VersionId, distinct,
};
use crate::publish::route::{Page, Url};

/// The "since" picker starts with this many versions, and its script loads the rest.
const VERSIONS_IN_PICKER: usize = 60;

#[derive(Serialize)]
pub struct SectionView {
    doc: Ref,
    title: Title,
    number: Option<String>,
    stub: bool,
    removed_in: Option<Ref>,
    html: String,
    contents: Vec<Content>,
    /// Deeper sections that are cited but absent.
    stubs: Vec<Content>,
    subsections: Vec<Ref>,
    items: Vec<ItemSummary>,
    item_count: usize,
    disputes: Vec<DisputeSummary>,
    papers: Vec<PaperSummary>,
    past: Option<Past>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
struct Past {
    id: String,
    permalink: Url,
    /// Every version but today's, newest first.
    earlier: Vec<Ref>,
    events: Vec<Event>,
}

/// A version that changed the section.
#[derive(Serialize)]
struct Event {
    /// Leads to the change.
    version: Ref,
    /// None for the oldest version at hand.
    change: Option<SectionChange>,
    /// Its heading then, where that differs from today's.
    name: Option<String>,
    /// The section as it stood then.
    text_url: Option<Url>,
}

impl Viewer<'_> {
    pub fn section(&self, doc: DocId, key: &SectionKey) -> SectionView {
        let sections = self.wiki.sections(doc);
        let own = &sections[key];
        let shown: Vec<_> = sections.on_page(key).collect();
        let is_shown = |other: &SectionKey| sections[other].host == *key;

        let name = own.heading.name();
        let (title, html, contents) = match own.passages() {
            Some((file, passages)) => {
                let body = || {
                    shown
                        .iter()
                        .filter_map(|section| section.passages())
                        .flat_map(|(_, passages)| passages)
                        .skip(1)
                };
                let title = self
                    .title(file, passages.start, name)
                    .completed(self.wiki.corpus[file].article.tree.text(passages.start));
                (title, self.dated_passages(file, body()), self.contents(file, body()))
            }
            None => (Title::plain(name), String::new(), Vec::new()),
        };
        let stub = |section: &&Section| {
            let number = section
                .heading
                .number
                .as_ref()
                .filter(|_| matches!(section.state, SectionState::Stub))?;
            Some(Content { text: section.heading.name(), anchor: number.slug(), depth: 1 })
        };
        let mut items: Vec<_> = self.wiki.filed_under(doc, is_shown).collect();
        items.sort_by_key(|item| Reverse(self.wiki.corpus[item.item.file].article.date));
        let disputes = self
            .wiki
            .disputes(doc)
            .iter()
            .rev()
            .filter(|(_, dispute)| dispute.sections.iter().any(is_shown));
        let papers = distinct(shown.iter().flat_map(|section| self.wiki.papers_of(doc, section)));
        SectionView {
            doc: self.doc_ref(doc),
            title,
            number: own.heading.number.as_ref().map(ToString::to_string),
            stub: matches!(own.state, SectionState::Stub),
            removed_in: if let SectionState::Removed(version) = own.state {
                Some(self.known_version_ref(doc, version))
            } else {
                None
            },
            html,
            contents,
            stubs: shown[1..].iter().filter_map(stub).collect(),
            subsections: sections
                .below(key)
                .map(|section| self.section_ref(doc, &section.key))
                .collect(),
            item_count: items.len(),
            items: items
                .iter()
                .take(GROUPS_PER_PAGE)
                .map(|item| self.item_with(item, |filing| is_shown(&filing.section)))
                .collect(),
            disputes: disputes.map(|(id, _)| self.dispute_summary(doc, id)).collect(),
            papers: papers.into_iter().map(|id| self.paper_summary(id)).collect(),
            past: own.lineage().map(|id| self.past(doc, id, &shown)),
            backlinks: self.backlinks(&Page::Section(doc, key.clone())),
        }
    }

    fn past(&self, doc: DocId, id: LineageId, shown: &[&Section]) -> Past {
        let history = &self.wiki.corpus[doc].history;
        let lineage = &history.lineages[id.0];
        let today = lineage.last_text().heading.name();
        let event = |version: VersionId| {
            let (changed, change) = match history.changes_in(version) {
                Some(changes) => {
                    let diff = changes.sections.iter().find(|diff| {
                        shown.iter().any(|section| section.lineage() == Some(diff.id))
                    })?;
                    (diff.id, Some(if diff.id == id { diff.change } else { SectionChange::Edited }))
                }
                None => history[version].section(id).map(|_| (id, None))?,
            };
            let then = history[version].section(id);
            Some(Event {
                version: Ref {
                    url: self.atlas.change_url(doc, version, changed),
                    ..self.known_version_ref(doc, version)
                },
                change,
                name: then.map(|text| text.heading.name()).filter(|name| *name != today),
                text_url: then
                    .map(|_| self.atlas.compare_url(doc, &[&history[version].label], Some(id))),
            })
        };
        let newest_first = || history.version_ids().rev();
        Past {
            id: lineage.permanent_id.clone(),
            permalink: self.atlas.permalink(doc, id).url(),
            earlier: newest_first()
                .skip(1)
                .take(VERSIONS_IN_PICKER)
                .map(|version| self.known_version_ref(doc, version))
                .collect(),
            events: newest_first().filter_map(event).collect(),
        }
    }
}
