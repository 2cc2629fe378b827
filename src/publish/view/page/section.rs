//! A section's page: its text, then its items, disputes, papers, history and mentions.

use std::cmp::Reverse;

use serde::Serialize;

use crate::base::distinct;
use crate::model::{DocId, LineageId, Section, SectionChange, SectionKey, SectionState, VersionId};
use crate::publish::route::{Page, Url};
use crate::publish::view::part::backlinks::{Backlinks, GROUPS_PER_PAGE};
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary, PaperSummary};
use crate::publish::view::part::text::{Content, FileText, Title};
use crate::publish::view::{Context, Ref};

/// The "since" picker starts with this many versions, and its script loads the rest.
const VERSIONS_IN_PICKER: usize = 60;

/// A section, with the deeper sections that share its page.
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
    /// Those papers, as BibTeX.
    bibliography: Option<Url>,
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

impl SectionView {
    pub fn new(cx: Context, doc: DocId, key: &SectionKey) -> Self {
        let sections = cx.wiki.sections(doc);
        let section = &sections[key];
        let shown: Vec<_> = sections.on_page(key).collect();
        let is_shown = |other: &SectionKey| sections[other].host == *key;

        let name = section.heading.name();
        let (title, html, contents) = match section.passages() {
            Some((file, passages)) => {
                let body = || {
                    shown
                        .iter()
                        .filter_map(|section| section.passages())
                        .flat_map(|(_, passages)| passages)
                        .skip(1)
                };
                let title = FileText::new(cx, file)
                    .heading(passages.start, name)
                    .completed(cx.wiki.corpus[file].article.tree.text(passages.start));
                (
                    title,
                    FileText::new(cx, file).html_with_ages(body()),
                    FileText::new(cx, file).contents(body()),
                )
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
        let mut items: Vec<_> = cx.wiki.filed_under(doc, is_shown).collect();
        items.sort_by_key(|item| Reverse(cx.wiki.corpus[item.item.file].article.date));
        let disputes = cx
            .wiki
            .disputes(doc)
            .iter()
            .rev()
            .filter(|(_, dispute)| dispute.sections.iter().any(is_shown));
        let papers = distinct(shown.iter().flat_map(|section| cx.wiki.papers_of(doc, section)));
        Self {
            doc: Ref::doc(cx, doc),
            title,
            number: section.heading.number.as_ref().map(ToString::to_string),
            stub: matches!(section.state, SectionState::Stub),
            removed_in: if let SectionState::Removed(version) = section.state {
                Some(Ref::known_version(cx, doc, version))
            } else {
                None
            },
            html,
            contents,
            stubs: shown[1..].iter().filter_map(stub).collect(),
            subsections: sections
                .below(key)
                .map(|section| Ref::section(cx, doc, &section.key))
                .collect(),
            item_count: items.len(),
            items: items
                .iter()
                .take(GROUPS_PER_PAGE)
                .map(|item| ItemSummary::with_filings(cx, item, |filing| is_shown(&filing.section)))
                .collect(),
            disputes: disputes.map(|(id, _)| DisputeSummary::new(cx, doc, id)).collect(),
            bibliography: (!papers.is_empty())
                .then(|| cx.atlas.bibliography(&Page::Section(doc, key.clone())).url()),
            papers: papers.into_iter().map(|id| PaperSummary::new(cx, id)).collect(),
            past: section.lineage().map(|id| Past::new(cx, doc, id, &shown)),
            backlinks: Backlinks::new(cx, &Page::Section(doc, key.clone())),
        }
    }
}

impl Past {
    fn new(cx: Context, doc: DocId, id: LineageId, shown: &[&Section]) -> Self {
        let history = &cx.wiki.corpus[doc].history;
        let lineage = &history.lineages[id.0];
        let today = lineage.last_text().heading.name();
        let event = |version: VersionId| {
            let (changed, change) = match history.changes_in(version) {
                Some(_) => {
                    let diff = history.first_diff(
                        version,
                        shown.iter().filter_map(|section| section.lineage()),
                    )?;
                    (diff.id, Some(if diff.id == id { diff.change } else { SectionChange::Edited }))
                }
                None => history.text_in(version, id).map(|_| (id, None))?,
            };
            let then = history.text_in(version, id);
            Some(Event {
                version: Ref {
                    url: cx.atlas.change_url(doc, version, changed),
                    ..Ref::known_version(cx, doc, version)
                },
                change,
                name: then.map(|text| text.heading.name()).filter(|name| *name != today),
                text_url: then
                    .map(|_| cx.atlas.compare_url(doc, &[&history[version].label], Some(id))),
            })
        };
        let newest_first = || history.version_ids().rev();
        Self {
            id: lineage.permanent_id.clone(),
            permalink: cx.atlas.permalink(doc, id).url(),
            earlier: newest_first()
                .skip(1)
                .take(if cx.is_for_comparing { 0 } else { VERSIONS_IN_PICKER })
                .map(|version| Ref::known_version(cx, doc, version))
                .collect(),
            events: newest_first().filter_map(event).collect(),
        }
    }
}
