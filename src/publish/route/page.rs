//! The kinds of page: where each is published, and which ones a wiki has.

use std::fmt;

use super::{Atlas, SitePath, WorklistPage};
use crate::base::{ArxivId, Date, DisputeId, VersionLabel};
use crate::model::{DocId, FileId, SectionKey, TopicId, week_name};
use crate::publish::browse::Folders;

/// One page of the site, by what it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Home,
    Search,
    Health,
    /// Only in the output of `preview`.
    Preview,
    Papers,
    Paper(ArxivId),
    Briefings,
    Notes,
    Topics,
    Topic(TopicId),
    /// An earlier period of a topic, by its name.
    TopicPeriod(TopicId, String),
    /// A folder of notes below the root, by its path.
    Folder(String),
    /// A briefing or a note.
    File(FileId),
    Doc(DocId),
    Section(DocId, SectionKey),
    Versions(DocId),
    Version(DocId, VersionLabel),
    Compare(DocId),
    Pending(DocId),
    Audit(DocId),
    Weeks(DocId),
    /// A week's report, by its Monday.
    Week(DocId, Date),
    Disputes(DocId),
    Dispute(DocId, DisputeId),
    /// One month of the mentions that overflow another page.
    Mentions(Box<Page>, String),
    /// A later page of an index, the worklist or a long section, from 2.
    Continued(Box<Page>, usize),
}

/// How many rows of an index one page holds.
pub const ROWS_PER_PAGE: usize = 200;

impl Page {
    /// The page of one of the wiki's folders. The root's is the index of notes.
    pub fn of_folder(path: &str) -> Self {
        if path == Folders::ROOT { Self::Notes } else { Self::Folder(path.to_owned()) }
    }

    /// The page that this one continues, or else itself.
    pub fn first(&self) -> &Self {
        if let Self::Continued(first, _) = self { first } else { self }
    }

    /// One page of this index, from 1.
    pub fn numbered(&self, number: usize) -> Self {
        if number == 1 { self.clone() } else { Self::Continued(Box::new(self.clone()), number) }
    }
}

impl Atlas {
    pub fn path(&self, page: &Page) -> SitePath {
        let at_root = |path: &str| SitePath(format!("{path}.html"));
        match page {
            Page::Home => at_root("index"),
            Page::Search => at_root("search"),
            Page::Health => at_root("health"),
            Page::Preview => at_root("preview"),
            Page::Papers => at_root("papers/index"),
            Page::Paper(id) => at_root(&format!("papers/{id}")),
            Page::Briefings => at_root("briefings/index"),
            Page::Notes => at_root("notes/index"),
            Page::Folder(folder) => self.folder_paths[folder].clone(),
            Page::Topics => self.topics.index(),
            Page::Topic(id) => self.topics.topic(*id),
            Page::TopicPeriod(id, month) => self.topics.period(*id, month),
            Page::File(file) => self.files[file].clone(),
            Page::Doc(doc) => self.in_doc(*doc, "index"),
            Page::Section(doc, key) => self.sections[&(*doc, key.clone())].clone(),
            Page::Versions(doc) => self.in_doc(*doc, "history"),
            Page::Version(doc, label) => self.in_doc(*doc, format_args!("versions/{label}")),
            Page::Compare(doc) => self.in_doc(*doc, "compare"),
            Page::Pending(doc) => self.in_doc(*doc, "pending"),
            Page::Weeks(doc) => self.in_doc(*doc, "weeks/index"),
            Page::Week(doc, monday) => {
                self.in_doc(*doc, format_args!("weeks/{}", week_name(*monday)))
            }
            Page::Audit(doc) => self.in_doc(*doc, "audit"),
            Page::Disputes(doc) => self.in_doc(*doc, "disputes/index"),
            Page::Dispute(doc, id) => self.in_doc(*doc, format_args!("disputes/{id}")),
            Page::Mentions(page, month) => {
                at_root(&format!("mentions/{}/{month}", self.stem(page)))
            }
            Page::Continued(page, number) => self.path(page).continued(*number),
        }
    }

    /// The doc that a page belongs to.
    pub fn doc_of(&self, page: &Page) -> Option<DocId> {
        match page {
            Page::Home
            | Page::Search
            | Page::Health
            | Page::Preview
            | Page::Papers
            | Page::Paper(_)
            | Page::Folder(_)
            | Page::Topics
            | Page::Topic(_)
            | Page::TopicPeriod(..)
            | Page::Briefings
            | Page::Notes => None,
            Page::File(file) => self.wiki.corpus[*file].owner(),
            Page::Mentions(page, _) | Page::Continued(page, _) => self.doc_of(page),
            Page::Doc(doc)
            | Page::Versions(doc)
            | Page::Compare(doc)
            | Page::Pending(doc)
            | Page::Audit(doc)
            | Page::Weeks(doc)
            | Page::Week(doc, _)
            | Page::Disputes(doc) => Some(*doc),
            Page::Section(doc, _) | Page::Version(doc, _) | Page::Dispute(doc, _) => Some(*doc),
        }
    }

    /// A page in a doc's folder. `path` has no `.html`.
    pub(super) fn in_doc(&self, doc: DocId, path: impl fmt::Display) -> SitePath {
        SitePath(format!("{}/{path}.html", self.wiki.corpus[doc].name))
    }

    /// The pages of a doc's worklist, from the first.
    pub fn worklist_pages(&self, doc: DocId) -> &[WorklistPage] {
        &self.worklists[&doc]
    }

    /// Every page but those of [`Page::Mentions`], and the later pages of an index.
    pub fn pages(&self) -> Vec<Page> {
        let mut pages = self.pages_without_periods();
        pages.extend(self.topic_periods());
        pages
    }

    /// Listing a topic's periods takes all its mentions, which most commands have no other use for.
    pub fn pages_without_periods(&self) -> Vec<Page> {
        let wiki = &self.wiki;
        let mut pages = vec![
            Page::Home,
            Page::Search,
            Page::Health,
            Page::Papers,
            Page::Briefings,
            Page::Notes,
        ];
        pages.extend(
            wiki.corpus
                .files()
                .map(|(id, _)| id)
                .filter(|id| self.files.contains_key(id))
                .map(Page::File),
        );
        pages.extend(self.folders.paths().map(Page::of_folder));
        pages.extend(wiki.papers.keys().cloned().map(Page::Paper));
        pages.extend(self.topic_pages());
        for doc in wiki.corpus.doc_ids() {
            pages.extend(
                [
                    Page::Doc,
                    Page::Versions,
                    Page::Compare,
                    Page::Pending,
                    Page::Audit,
                    Page::Weeks,
                    Page::Disputes,
                ]
                .map(|page| page(doc)),
            );
            let sections = wiki
                .sections(doc)
                .iter()
                .filter(|section| section.has_page() && !section.is_front());
            for section in sections {
                let numbers = 1..=self.section_pages(doc, &section.key).len().max(1);
                pages.extend(
                    numbers.map(|number| Page::Section(doc, section.key.clone()).numbered(number)),
                );
            }
            pages.extend(
                wiki.versions(doc).into_iter().map(|(label, _)| Page::Version(doc, label.clone())),
            );
            // A redirect would put the bare label, which may change its meaning, in the address bar.
            let versions = wiki.corpus[doc].history.versions.iter();
            let editions = versions.filter(|version| *version.lasting_name() != version.label);
            pages
                .extend(editions.map(|version| Page::Version(doc, version.lasting_name().clone())));
            pages.extend(wiki.weeks(doc).into_iter().map(|monday| Page::Week(doc, monday)));
            let later = 2..=self.worklist_pages(doc).len();
            pages.extend(later.map(|number| Page::Pending(doc).numbered(number)));
            pages.extend(wiki.disputes(doc).keys().map(|id| Page::Dispute(doc, id.clone())));
        }
        pages
    }
}
