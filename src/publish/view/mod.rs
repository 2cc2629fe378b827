//! One serialisable struct for each kind of page. Templates lay these out, and compute nothing.
//!
//! Every `url` is relative to the site's root. Every field named `html` or `…_html` is safe markup.

mod backlinks;
mod card;
mod changes;
mod dispute;
mod doc;
mod feed;
mod file;
mod home;
mod navigation;
mod paper;
mod review;
mod section;
mod summary;
mod table;
mod text;
mod version;

use std::collections::BTreeMap;

pub use backlinks::overflow_pages;
pub use card::HoverCard;
pub use navigation::navigation;
use serde::Serialize;
pub use table::Index;

use crate::base::{ArxivId, Date, VersionLabel};
use crate::model::{DocId, FileId, SectionKey, SectionState, VersionId, Wiki};
use crate::publish::route::{Atlas, Page, Url};

/// The theme's own words, by key.
pub type Words = BTreeMap<String, String>;

/// Makes the view of one page.
pub struct Viewer<'a> {
    atlas: &'a Atlas,
    wiki: &'a Wiki,
    words: &'a Words,
    /// What leads from this page to the site's root, for the links inside `html`.
    root: &'a str,
}

/// A link to something in the wiki.
#[derive(Clone, Serialize)]
pub struct Ref {
    text: String,
    url: Url,
    /// Whether it is cited, but absent.
    stub: bool,
    date: Option<Date>,
}

/// A line of a page's table of contents.
#[derive(Serialize)]
pub struct Content {
    text: String,
    anchor: String,
    /// 1 or 2.
    depth: u8,
}

impl Ref {
    fn new(text: impl Into<String>, url: Url) -> Self {
        Self { text: text.into(), url, stub: false, date: None }
    }
}

impl<'a> Viewer<'a> {
    pub fn new(atlas: &'a Atlas, words: &'a Words, root: &'a str) -> Self {
        Self { atlas, wiki: &atlas.wiki, words, root }
    }

    fn word(&self, key: &str) -> &'a str {
        self.words.get(key).map_or("", String::as_str)
    }

    fn doc_ref(&self, doc: DocId) -> Ref {
        let own = &self.wiki.corpus[doc];
        Ref { stub: own.file.is_none(), ..Ref::new(&own.name, self.atlas.url(&Page::Doc(doc))) }
    }

    fn file_ref(&self, file: FileId) -> Ref {
        let article = &self.wiki.corpus[file].article;
        Ref { date: article.date, ..Ref::new(&article.title, self.atlas.file_url(file)) }
    }

    fn section_ref(&self, doc: DocId, key: &SectionKey) -> Ref {
        let section = &self.wiki.sections(doc)[key];
        let text =
            if section.is_front() { self.word("front").to_owned() } else { section.heading.name() };
        Ref {
            stub: !matches!(section.state, SectionState::Live(..)),
            ..Ref::new(text, self.atlas.section_url(doc, key))
        }
    }

    fn version_ref(&self, doc: DocId, label: &VersionLabel) -> Ref {
        match self.wiki.corpus[doc].history.find(label) {
            Some(index) => self.known_version_ref(doc, index),
            None => Ref {
                stub: true,
                ..Ref::new(label.as_str(), self.atlas.url(&Page::Version(doc, label.clone())))
            },
        }
    }

    fn known_version_ref(&self, doc: DocId, id: VersionId) -> Ref {
        let version = &self.wiki.corpus[doc].history[id];
        Ref {
            date: version.date,
            ..Ref::new(
                version.label.as_str(),
                self.atlas.url(&Page::Version(doc, version.label.clone())),
            )
        }
    }

    /// A paper's id, with its title where that is known.
    fn paper_ref(&self, id: &ArxivId) -> Ref {
        let title = self.wiki.papers.get(id).and_then(|paper| paper.title.as_ref());
        Ref::new(
            title.map_or_else(|| id.to_string(), |(title, _)| format!("{id} {title}")),
            self.atlas.url(&Page::Paper(id.clone())),
        )
    }
}
