//! A page in a few words: for hover cards, link previews and the feed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Viewer;
use crate::base::{ArxivId, DisputeId, VersionLabel};
use crate::model::{DocId, FileId, SectionKey, SectionState};
use crate::parse::{PassageId, Passages, one_line};
use crate::publish::route::Page;

const EXCERPT_CHARS: usize = 220;
const SECTIONS_PER_VERSION: usize = 8;

/// Plain text, all of it.
#[derive(Default, Serialize)]
pub struct HoverCard {
    pub title: String,
    facts: Vec<String>,
    pub text: String,
    /// The disputes that name it.
    warnings: Vec<String>,
}

impl Viewer<'_> {
    /// The card of everything that a reference can lead to, by URL.
    pub fn cards(&self) -> BTreeMap<String, HoverCard> {
        let wiki = self.wiki;
        let mut pages: Vec<_> = wiki.papers.keys().cloned().map(Page::Paper).collect();
        let mut cards = BTreeMap::new();
        for doc in wiki.corpus.doc_ids() {
            pages.extend(wiki.disputes(doc).keys().map(|id| Page::Dispute(doc, id.clone())));
            pages.extend(
                wiki.versions(doc).into_iter().map(|(label, _)| Page::Version(doc, label.clone())),
            );
            let keys = wiki.sections(doc).iter().map(|section| &section.key);
            cards.extend(keys.map(|key| {
                (self.atlas.section_url(doc, key).to_string(), self.section_card(doc, key))
            }));
        }
        cards.extend(pages.iter().map(|page| (self.atlas.url(page).to_string(), self.card(page))));
        cards
    }

    pub fn card(&self, page: &Page) -> HoverCard {
        let titled = |title: &str| HoverCard { title: title.to_owned(), ..HoverCard::default() };
        match page {
            Page::Paper(id) => self.paper_card(id),
            Page::Section(doc, key) => self.section_card(*doc, key),
            Page::Dispute(doc, id) => self.dispute_card(*doc, id),
            Page::Version(doc, label) => self.version_card(*doc, label),
            Page::File(file) => self.file_card(*file),
            Page::Doc(doc) => self.wiki.corpus[*doc]
                .file
                .map_or_else(|| titled(&self.wiki.corpus[*doc].name), |file| self.file_card(file)),
            Page::Mentions(page, month) => titled(&format!("{} {month}", self.card(page).title)),
            Page::Continued(page, number) => titled(&format!("{} {number}", self.card(page).title)),
            Page::Home => HoverCard::default(),
            Page::Search => titled(self.word("search")),
            Page::Health => titled(self.word("health")),
            Page::Preview => titled(self.word("preview")),
            Page::Papers => titled(self.word("papers")),
            Page::Briefings => titled(self.word("briefings")),
            Page::Notes => titled(self.word("notes")),
            Page::Versions(_) => titled(self.word("versions")),
            Page::Compare(_) => titled(self.word("compare")),
            Page::Pending(_) => titled(self.word("pending")),
            Page::Disputes(_) => titled(self.word("disputes")),
        }
    }

    fn file_card(&self, id: FileId) -> HoverCard {
        let (corpus, article) = (&self.wiki.corpus, &self.wiki.corpus[id].article);
        let items: Vec<_> = self
            .wiki
            .proposals_in(id)
            .iter()
            .map(|item| item.item.get(corpus).title.as_str())
            .collect();
        let text = if items.is_empty() {
            self.opening(id, article.tree.all())
        } else {
            shortened(&items.join(" / "))
        };
        HoverCard { title: article.title.clone(), text, ..HoverCard::default() }
    }

    fn paper_card(&self, id: &ArxivId) -> HoverCard {
        let (corpus, paper) = (&self.wiki.corpus, &self.wiki.papers[id]);
        let record = corpus.metadata.get(id);
        let from_card = || paper.cards.first().map(|&card| self.file_card(card).text);
        let from_item = || {
            let item = self.wiki[*paper.proposals.first()?].item;
            // The fields that open an item are paths and ids; what it says comes after them.
            let mut body = item.get(corpus).passages.iter().skip(1);
            let says_something = |&passage: &PassageId| {
                self.wiki.links.within(item.file, passage.alone()).is_empty()
                    && corpus[item.file].article.tree.text(passage).len() > 100
            };
            body.find(says_something).map(|passage| self.opening(item.file, passage.alone()))
        };
        let authors =
            record.filter(|record| !record.authors.is_empty()).map(|record| {
                match &record.authors[..] {
                    [first, _, _, _, ..] => format!("{first} et al."),
                    all => all.join(", "),
                }
            });
        let sections = self.citing_sections(id).into_iter().map(|section| section.text);
        HoverCard {
            title: self.paper_ref(id).text,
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
                .map(|(doc, dispute)| {
                    format!("{dispute} {}", self.wiki.disputes(*doc)[dispute].title)
                })
                .collect(),
        }
    }

    fn section_card(&self, doc: DocId, key: &SectionKey) -> HoverCard {
        let text = match &self.wiki.sections(doc)[key].state {
            SectionState::Live(file, passages) => self.opening(*file, *passages),
            SectionState::Removed(version) => {
                format!(
                    "{} {}",
                    self.word("removed_in"),
                    self.known_version_ref(doc, *version).text
                )
            }
            SectionState::Stub => self.word("stub_section").to_owned(),
        };
        HoverCard { title: self.section_ref(doc, key).text, text, ..HoverCard::default() }
    }

    fn dispute_card(&self, doc: DocId, id: &DisputeId) -> HoverCard {
        let dispute = &self.wiki.disputes(doc)[id];
        let severity = dispute
            .severity_or_marks()
            .map(|severity| format!("{} {severity}", self.word("severity")));
        let definition = dispute.definitions(&self.wiki.corpus).next();
        HoverCard {
            title: format!("{id} {}", dispute.title).trim_end().to_owned(),
            facts: severity
                .into_iter()
                .chain(dispute.sections.iter().map(|key| self.section_ref(doc, key).text))
                .collect(),
            text: definition.map_or_else(
                || self.word("stub_dispute").to_owned(),
                |(file, own)| self.opening(file, own.passages),
            ),
            ..HoverCard::default()
        }
    }

    fn version_card(&self, doc: DocId, label: &VersionLabel) -> HoverCard {
        let history = &self.wiki.corpus[doc].history;
        let index = history.find(label);
        let text = match index.and_then(|index| history.changes_in(index)) {
            Some(changes) => {
                format!("{}: {}", self.word("changes"), changes.section_names(SECTIONS_PER_VERSION))
            }
            None => self
                .word(if index.is_some() { "oldest_version" } else { "stub_version" })
                .to_owned(),
        };
        let facts = index
            .and_then(|index| history[index].date)
            .map(|date| date.to_string())
            .into_iter()
            .collect();
        HoverCard {
            title: format!("{} {label}", self.wiki.corpus[doc].name),
            facts,
            text,
            ..HoverCard::default()
        }
    }

    /// The first words of some passages, without their headings.
    fn opening(&self, file: FileId, passages: Passages) -> String {
        let tree = &self.wiki.corpus[file].article.tree;
        let texts =
            passages.iter().map(|passage| tree.leaf(passage)).filter(|leaf| leaf.level().is_none());
        shortened(
            &texts
                .flat_map(|leaf| leaf.text.chars().chain([' ']))
                .take(2 * EXCERPT_CHARS)
                .collect::<String>(),
        )
    }
}

fn shortened(text: &str) -> String {
    let text = one_line(text);
    text.char_indices()
        .nth(EXCERPT_CHARS)
        .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
