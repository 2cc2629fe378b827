//! A section's page: its text, then its items, disputes, papers, history and mentions.

use std::cmp::Reverse;

use serde::Serialize;

use crate::model::{DocId, LineageId, Section, SectionChange, SectionKey, SectionState, VersionId};
use crate::parse::Passages;
use crate::publish::route::{Page, SitePath, Url};
use crate::publish::view::part::backlinks::{Backlinks, GROUPS_PER_PAGE};
use crate::publish::view::part::extract::papers_on_section_page;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary, PaperSummary};
use crate::publish::view::part::text::{Content, FileText, Title, without};
use crate::publish::view::{Context, Ref};

/// The "since" picker starts with this many versions, and its script loads the rest.
const VERSIONS_IN_PICKER: usize = 60;

/// The most disputes, papers and changes that a page lists. It leads to where all are.
const ENTRIES_PER_LIST: usize = 400;
/// The same for a section whose text already fills its first page.
const ENTRIES_UNDER_LONG_TEXT: usize = 100;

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
    /// All its pages, if it has several.
    pages: Vec<Ref>,
    anchors_url: Option<Url>,
    /// Deeper sections that are cited but absent.
    stubs: Vec<Content>,
    subsections: Vec<Ref>,
    items: Vec<ItemSummary>,
    item_count: usize,
    disputes: Vec<DisputeSummary>,
    dispute_count: usize,
    disputes_url: Url,
    papers: Vec<PaperSummary>,
    paper_count: usize,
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
    event_count: usize,
    versions_url: Url,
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
    /// One of its pages, from 1. The first has the lists under the text.
    pub fn new(cx: Context, doc: DocId, key: &SectionKey, number: usize) -> Self {
        let parts = cx.atlas.section_pages(doc, key);
        let view = Self::of_text(cx, doc, key, parts.get(number - 1).copied());
        if parts.len() <= 1 {
            return view.with_lists(cx, doc, key, ENTRIES_PER_LIST);
        }
        let view = Self {
            pages: Ref::numbered_pages(cx, &Page::Section(doc, key.clone()), parts.len()),
            anchors_url: Some(cx.atlas.anchors_file(doc, key).url()),
            ..view
        };
        if number == 1 { view.with_lists(cx, doc, key, ENTRIES_UNDER_LONG_TEXT) } else { view }
    }

    /// With all its text and its lists uncut, as programs get it.
    pub fn whole(cx: Context, doc: DocId, key: &SectionKey) -> Self {
        let text = cx.wiki.sections(doc).text_on_page(key);
        Self::of_text(cx, doc, key, text).with_lists(cx, doc, key, usize::MAX)
    }

    fn with_lists(self, cx: Context, doc: DocId, key: &SectionKey, most: usize) -> Self {
        let sections = cx.wiki.sections(doc);
        let shown: Vec<_> = sections.on_page(key).collect();
        let is_shown = |other: &SectionKey| sections[other].host == *key;
        let stub = |section: &&Section| {
            let number = section.heading.number.as_ref().filter(|_| section.is_stub())?;
            Some(Content { text: section.heading.name(), anchor: number.slug(), depth: 1 })
        };
        let mut items: Vec<_> = cx.wiki.filed_under(doc, is_shown).collect();
        items.sort_by_key(|item| Reverse(cx.wiki.corpus[item.item.file].article.date));
        let disputes = cx.wiki.disputes(doc).iter().rev();
        let disputes = disputes.filter(|(_, dispute)| dispute.sections.iter().any(is_shown));
        let papers = papers_on_section_page(cx.wiki, doc, key);
        Self {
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
            dispute_count: disputes.clone().count(),
            disputes: disputes.take(most).map(|(id, _)| DisputeSummary::new(cx, doc, id)).collect(),
            bibliography: (!papers.is_empty() && sections[key].has_page())
                .then(|| cx.atlas.bibliography(&Page::Section(doc, key.clone())).url()),
            paper_count: papers.len(),
            papers: papers.iter().take(most).map(|id| PaperSummary::new(cx, id)).collect(),
            past: sections[key].lineage().map(|id| Past::new(cx, doc, id, &shown, most)),
            backlinks: Backlinks::new(cx, &Page::Section(doc, key.clone())),
            ..self
        }
    }

    fn of_text(cx: Context, doc: DocId, key: &SectionKey, shown: Option<Passages>) -> Self {
        let section = &cx.wiki.sections(doc)[key];
        let name = section.heading.name();
        let (title, html, contents) = match section.passages().zip(shown) {
            Some(((file, own), shown)) => {
                let (text, body) = (FileText::new(cx, file), without(shown, Some(own.start)));
                let written = cx.wiki.corpus[file].article.tree.text(own.start);
                let title = text.heading(own.start, name).completed(written);
                (title, text.html_with_ages(body.clone()), text.contents(body))
            }
            None => (Title::plain(name), String::new(), Vec::new()),
        };
        let (stubs, subsections, items, disputes, papers) = Default::default();
        Self {
            doc: Ref::doc(cx, doc),
            title,
            number: section.heading.number.as_ref().map(ToString::to_string),
            stub: section.is_stub(),
            removed_in: if let SectionState::Removed(version) = section.state {
                Some(Ref::known_version(cx, doc, version))
            } else {
                None
            },
            html,
            contents,
            pages: Vec::new(),
            anchors_url: None,
            stubs,
            subsections,
            items,
            item_count: 0,
            disputes,
            dispute_count: 0,
            disputes_url: cx.atlas.url(&Page::Disputes(doc)),
            papers,
            paper_count: 0,
            bibliography: None,
            past: None,
            backlinks: Backlinks::default(),
        }
    }
}

/// For each section with several pages, its script of anchors: each page's address and anchors.
pub fn anchors_by_page(cx: Context<'_>, doc: DocId) -> Vec<(SitePath, impl Serialize)> {
    let of_section = |section: &Section| {
        let (parts, (file, _)) = (cx.atlas.section_pages(doc, &section.key), section.passages()?);
        let page = |part: &Passages| {
            let anchors = part.iter().map(|passage| cx.wiki.corpus[file].anchors.get(passage));
            (cx.atlas.url(&cx.atlas.page_of(file, part.start)), Vec::from_iter(anchors))
        };
        (parts.len() > 1).then(|| {
            (cx.atlas.anchors_file(doc, &section.key), Vec::from_iter(parts.iter().map(page)))
        })
    };
    cx.wiki.sections(doc).iter().filter_map(of_section).collect()
}

impl Past {
    fn new(cx: Context, doc: DocId, id: LineageId, shown: &[&Section], most: usize) -> Self {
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
                version: Ref::change(cx, doc, version, changed),
                change,
                name: then.map(|text| text.heading.name()).filter(|name| *name != today),
                text_url: then
                    .map(|_| cx.atlas.compare_url(doc, &[&history[version].label], Some(id))),
            })
        };
        let newest_first = || history.version_ids().rev();
        let mut events: Vec<_> = newest_first().filter_map(event).collect();
        let event_count = events.len();
        events.truncate(most);
        Self {
            id: lineage.permanent_id.clone(),
            permalink: cx.atlas.permalink(doc, id).url(),
            earlier: newest_first()
                .skip(1)
                .take(if cx.is_for_comparing { 0 } else { VERSIONS_IN_PICKER })
                .map(|version| Ref::known_version(cx, doc, version))
                .collect(),
            events,
            event_count,
            versions_url: cx.atlas.url(&Page::Versions(doc)),
        }
    }
}
