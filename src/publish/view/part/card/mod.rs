//! A page in a few words: for hover cards, link previews and the feed.

mod topic;

use std::collections::BTreeMap;

use serde::Serialize;

use super::quote::Quoter;
use super::reference::{citing_sections, dispute_name};
use crate::base::{ArxivId, DisputeId, VersionLabel, ellipsized};
use crate::model::{DocId, FileId, SectionKey, SectionState, week_name};
use crate::parse::{DisputeDefinition, PassageId, Passages, is_only_verdict, one_line};
use crate::publish::route::Page;
use crate::publish::view::{Context, Ref};

const EXCERPT_CHARS: usize = 220;
const SECTIONS_PER_VERSION: usize = 8;

/// How far into an item a paper's hover card looks for something to quote.
const PASSAGES_SEARCHED: usize = 50;

/// A page in short, as plain text.
#[derive(Default, Serialize)]
pub struct HoverCard {
    pub title: String,
    pub facts: Vec<String>,
    pub text: String,
    /// The open disputes that are about it.
    pub warnings: Vec<String>,
}

impl HoverCard {
    /// A page's card, which also gives it its `<title>` and description.
    pub fn of(cx: Context, page: &Page) -> Self {
        let named = |key| Self::titled(cx.word(key));
        match page {
            Page::Paper(id) => Self::paper(cx, id),
            Page::Section(doc, key) => Self::section(cx, *doc, key),
            Page::Dispute(doc, id) => Self::dispute(cx, *doc, id),
            Page::Version(doc, label) => Self::version(cx, *doc, label),
            Page::File(file) => Self::file(cx, *file),
            Page::Doc(doc) => match cx.wiki.corpus[*doc].file {
                Some(file) => Self::file(cx, file),
                None => Self::titled(&cx.wiki.corpus[*doc].name),
            },
            Page::Mentions(page, month) => {
                Self::titled(format!("{} {month}", Self::of(cx, page).title))
            }
            Page::Continued(page, number) => {
                Self::titled(format!("{} {number}", Self::of(cx, page).title))
            }
            Page::Folder(path) => Self::titled(path),
            Page::Topic(id) => topic::card(cx, *id),
            Page::TopicPeriod(id, month) => {
                Self::titled(format!("{} {month}", cx.wiki.topics()[*id].name))
            }
            Page::Topics => named("topics"),
            Page::Home => Self::default(),
            Page::Search => named("search"),
            Page::Health => named("health"),
            Page::Preview => named("preview"),
            Page::Papers => named("papers"),
            Page::Briefings => named("briefings"),
            Page::Notes => named("notes"),
            Page::Versions(_) => named("versions"),
            Page::Compare(_) => named("compare"),
            Page::Pending(_) => named("pending"),
            Page::Weeks(_) => named("weeks"),
            Page::Week(_, monday) => Self::titled(week_name(*monday)),
            Page::Audit(_) => named("audit"),
            Page::Disputes(_) => named("disputes"),
        }
    }

    /// A card with nothing but a title.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// The card of everything that a reference can lead to, by URL.
    pub fn all(cx: Context) -> BTreeMap<String, Self> {
        let wiki = cx.wiki;
        let mut pages: Vec<_> = wiki.papers.keys().cloned().map(Page::Paper).collect();
        pages.extend(wiki.topics().iter().map(|(id, _)| Page::Topic(id)));
        let mut cards = BTreeMap::new();
        for doc in wiki.corpus.doc_ids() {
            pages.extend(wiki.disputes(doc).keys().map(|id| Page::Dispute(doc, id.clone())));
            let names = wiki.versions(doc).into_iter();
            let names = names.map(|(label, _)| wiki.corpus[doc].history.lasting_name(label));
            pages.extend(names.map(|name| Page::Version(doc, name.clone())));
            let keys = wiki.sections(doc).iter().map(|section| &section.key);
            cards.extend(keys.map(|key| {
                (cx.atlas.section_url(doc, key).to_string(), Self::section(cx, doc, key))
            }));
        }
        cards.extend(pages.iter().map(|page| (cx.atlas.url(page).to_string(), Self::of(cx, page))));
        cards
    }

    pub fn file(cx: Context, id: FileId) -> Self {
        let (corpus, article) = (&cx.wiki.corpus, &cx.wiki.corpus[id].article);
        let items: Vec<_> = cx
            .wiki
            .proposals_in(id)
            .iter()
            .map(|item| item.item.get(corpus).title_or_label())
            .collect();
        let text = if items.is_empty() {
            opening(cx, id, article.tree.all())
        } else {
            shortened(&corpus.words.filler.strip(&items.join(" / ")))
        };
        Self { title: article.title.clone(), text, ..Self::default() }
    }

    pub fn paper(cx: Context, id: &ArxivId) -> Self {
        let (corpus, paper) = (&cx.wiki.corpus, &cx.wiki.papers[id]);
        let record = corpus.metadata.get(id);
        let from_card = || paper.cards.first().map(|&card| Self::file(cx, card).text);
        let from_item = || {
            let item = cx.wiki[*paper.proposals.first()?].item;
            // The fields that open an item are paths and ids; what it says comes after them.
            let mut body = item.get(corpus).passages.iter().skip(1).take(PASSAGES_SEARCHED);
            let says_something = |&passage: &PassageId| {
                cx.wiki.links.within(item.file, passage.alone()).is_empty()
                    && corpus[item.file].article.tree.text(passage).len() > 100
            };
            body.find(says_something).map(|passage| opening(cx, item.file, passage.alone()))
        };
        let authors =
            record.filter(|record| !record.authors.is_empty()).map(|record| {
                match &record.authors[..] {
                    [first, _, _, _, ..] => format!("{first} et al."),
                    all => all.join(", "),
                }
            });
        let sections = citing_sections(cx, id).into_iter().map(|section| section.text);
        Self {
            title: Ref::paper(cx, id).text,
            facts: authors
                .into_iter()
                .chain(record.and_then(|record| Some(record.published?.to_string())))
                .chain(sections)
                .collect(),
            text: from_card()
                .or_else(from_item)
                .or_else(|| Some(shortened(&record?.summary)))
                .unwrap_or_default(),
            warnings: paper
                .disputes
                .iter()
                .map(|(doc, dispute)| dispute_name(cx, *doc, dispute))
                .collect(),
        }
    }

    pub fn section(cx: Context, doc: DocId, key: &SectionKey) -> Self {
        let text = match &cx.wiki.sections(doc)[key].state {
            SectionState::Live(file, passages) => opening(cx, *file, *passages),
            SectionState::Removed(version) => {
                format!("{} {}", cx.word("removed_in"), Ref::known_version(cx, doc, *version).text)
            }
            SectionState::Stub => cx.word("stub_section").to_owned(),
        };
        Self { title: Ref::section(cx, doc, key).text, text, ..Self::default() }
    }

    pub fn dispute(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        let dispute = &cx.wiki.disputes(doc)[id];
        let severity = dispute
            .severity_or_marks()
            .map(|severity| format!("{} {severity}", cx.word("severity")));
        let status = dispute.status().map(|status| {
            let word = cx.word(&format!("dispute_{}", status.name()));
            dispute.merged_into().map_or(word.to_owned(), |into| format!("{word} {into}"))
        });
        let beyond_title = |(file, definition): (FileId, &DisputeDefinition)| {
            let text = opening(cx, file, definition.passages);
            let rest = match text.split_once(&definition.title) {
                Some((before, rest)) if before.contains(&id.to_string()) => rest,
                _ => &text,
            };
            let rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '§');
            let says_more = !rest.is_empty() && !is_only_verdict(rest, &cx.wiki.corpus.words);
            says_more.then(|| rest.to_owned())
        };
        Self {
            title: dispute_name(cx, doc, id).trim_end().to_owned(),
            facts: status
                .into_iter()
                .chain(severity)
                .chain(dispute.sections.iter().map(|key| Ref::section(cx, doc, key).text))
                .collect(),
            text: if dispute.is_stub() {
                cx.word("stub_dispute").to_owned()
            } else {
                dispute.definitions(&cx.wiki.corpus).find_map(beyond_title).unwrap_or_default()
            },
            ..Self::default()
        }
    }

    pub fn version(cx: Context, doc: DocId, label: &VersionLabel) -> Self {
        let history = &cx.wiki.corpus[doc].history;
        let index = history.find(label);
        let text = match index.and_then(|index| history.changes_in(index)) {
            Some(changes) => {
                let sections = changes.section_names(SECTIONS_PER_VERSION);
                if sections.is_empty() {
                    sections
                } else {
                    format!("{}: {sections}", cx.word("changes"))
                }
            }
            None => {
                let absent = if history.withheld_as(label).is_some() {
                    "withheld_version"
                } else {
                    "stub_version"
                };
                cx.word(if index.is_some() { "oldest_version" } else { absent }).to_owned()
            }
        };
        let facts = index
            .and_then(|index| history[index].date)
            .map(|date| date.to_string())
            .into_iter()
            .collect();
        Self {
            title: format!("{} {}", cx.wiki.corpus[doc].name, history.lasting_name(label)),
            facts,
            text,
            ..Self::default()
        }
    }
}

/// The first words of some passages, without their headings, front matter or filler.
fn opening(cx: Context, file: FileId, passages: Passages) -> String {
    let tree = &cx.wiki.corpus[file].article.tree;
    let front_matter = tree.front_matter();
    let mut text = String::new();
    for passage in passages {
        if tree.leaf(passage).level().is_none() && !front_matter.contains(passage) {
            text.extend([&Quoter::new(cx, file, passage).whole().text, " "]);
        }
        if text.chars().nth(2 * EXCERPT_CHARS).is_some() {
            break;
        }
    }
    shortened(&text[..text.floor_char_boundary(8 * EXCERPT_CHARS)])
}

fn shortened(text: &str) -> String {
    ellipsized(&one_line(text), EXCERPT_CHARS)
}
