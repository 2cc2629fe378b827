//! Every path, anchor and URL of the site. Bookmarks rely on these, so they never change.

mod name;

use std::collections::BTreeMap;
use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::name::Names;
use crate::base::{ArxivId, DisputeId, VersionLabel};
use crate::model::{
    DocId, FileId, FileRole, LineageId, SectionKey, SectionState, Target, VersionId, Wiki,
};
use crate::parse::PassageId;
use crate::source::{Picture, SourcePath};

/// A file of the output folder, with forward slashes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SitePath(pub String);

/// Percent-encoded and relative to the site's root. It may carry a fragment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Url(String);

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

impl SitePath {
    pub fn url(&self) -> Url {
        Url(utf8_percent_encode(&self.0, ESCAPED).to_string())
    }

    /// What leads from this page back to the site's root: `../../`.
    pub fn root(&self) -> String {
        "../".repeat(self.0.matches('/').count())
    }
}

impl Url {
    pub fn at(&self, anchor: &str) -> Self {
        Self(format!("{}#{}", self.0, utf8_percent_encode(anchor, ESCAPED)))
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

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
    /// A briefing or a note.
    File(FileId),
    Doc(DocId),
    Section(DocId, SectionKey),
    Versions(DocId),
    Version(DocId, VersionLabel),
    Compare(DocId),
    Pending(DocId),
    Disputes(DocId),
    Dispute(DocId, DisputeId),
    /// One month of the mentions that overflow another page.
    Mentions(Box<Page>, String),
    /// A later page of an index, from 2.
    Continued(Box<Page>, usize),
}

/// How many rows of an index one page holds.
pub const ROWS_PER_PAGE: usize = 200;

impl Page {
    /// One page of this index, from 1.
    pub fn numbered(&self, number: usize) -> Self {
        if number == 1 { self.clone() } else { Self::Continued(Box::new(self.clone()), number) }
    }
}

/// The wiki, and where everything in it is published.
pub struct Atlas {
    pub wiki: Wiki,
    files: FxHashMap<FileId, SitePath>,
    sections: FxHashMap<(DocId, SectionKey), SitePath>,
}

impl Atlas {
    pub fn new(wiki: Wiki) -> Self {
        let mut atlas =
            Self { files: name::files(&wiki.corpus), sections: FxHashMap::default(), wiki };
        for doc in atlas.wiki.corpus.doc_ids() {
            let mut names = Names::default();
            let mut sections: Vec<_> =
                atlas.wiki.sections(doc).iter().filter(|section| section.has_page()).collect();
            // §1.(2) and §1.2 spell the same path, and the first has the better claim.
            sections.sort_by_key(|section| {
                section.heading.number.as_ref().map_or(2, |number| u8::from(!number.is_bracketed()))
            });
            for section in sections {
                let path = match (&section.state, section.lineage()) {
                    _ if section.is_front() => atlas.path(&Page::Doc(doc)),
                    (SectionState::Removed(_), Some(id)) => atlas.permalink(doc, id),
                    _ => atlas.in_doc(
                        doc,
                        format_args!(
                            "sections/{}",
                            names.numbered(name::of_section(&section.heading))
                        ),
                    ),
                };
                atlas.sections.insert((doc, section.key.clone()), path);
            }
        }
        atlas
    }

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
            Page::File(file) => self.files[file].clone(),
            Page::Doc(doc) => self.in_doc(*doc, "index"),
            Page::Section(doc, key) => self.sections[&(*doc, key.clone())].clone(),
            Page::Versions(doc) => self.in_doc(*doc, "history"),
            Page::Version(doc, label) => self.in_doc(*doc, format_args!("versions/{label}")),
            Page::Compare(doc) => self.in_doc(*doc, "compare"),
            Page::Pending(doc) => self.in_doc(*doc, "pending"),
            Page::Disputes(doc) => self.in_doc(*doc, "disputes/index"),
            Page::Dispute(doc, id) => self.in_doc(*doc, format_args!("disputes/{id}")),
            Page::Mentions(page, month) => {
                at_root(&format!("mentions/{}/{month}", self.stem(page)))
            }
            Page::Continued(page, number) => {
                at_root(&format!("pages/{}/{number}", self.stem(page)))
            }
        }
    }

    /// A page's path without `.html`.
    pub fn stem(&self, page: &Page) -> String {
        self.path(page).0.trim_end_matches(".html").to_owned()
    }

    /// The script that holds all the rows of an index.
    pub fn rows_file(&self, index: &Page) -> SitePath {
        SitePath(format!("pages/{}/rows.js", self.stem(index)))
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
            | Page::Briefings
            | Page::Notes => None,
            Page::File(file) => self.wiki.corpus[*file].owner(),
            Page::Mentions(page, _) | Page::Continued(page, _) => self.doc_of(page),
            Page::Doc(doc)
            | Page::Versions(doc)
            | Page::Compare(doc)
            | Page::Pending(doc)
            | Page::Disputes(doc) => Some(*doc),
            Page::Section(doc, _) | Page::Version(doc, _) | Page::Dispute(doc, _) => Some(*doc),
        }
    }

    fn in_doc(&self, doc: DocId, path: impl fmt::Display) -> SitePath {
        SitePath(format!("{}/{path}.html", self.wiki.corpus[doc].name))
    }

    pub fn url(&self, page: &Page) -> Url {
        self.path(page).url()
    }

    /// The path that follows a section through renumbering and retitling.
    pub fn permalink(&self, doc: DocId, id: LineageId) -> SitePath {
        self.in_doc(
            doc,
            format_args!(
                "sections/id/{}",
                self.wiki.corpus[doc].history.lineages[id.0].permanent_id
            ),
        )
    }

    /// A script under `DOC/history/`.
    pub fn history_file(&self, doc: DocId, name: &str) -> SitePath {
        SitePath(format!("{}/history/{name}.js", self.wiki.corpus[doc].name))
    }

    /// `compare.html#v3.40..v3.47`, or with one label the text of that version.
    pub fn compare_url(
        &self,
        doc: DocId,
        labels: &[&VersionLabel],
        section: Option<LineageId>,
    ) -> Url {
        let labels: Vec<_> = labels.iter().map(|label| label.as_str()).collect();
        let url = self.url(&Page::Compare(doc)).at(&labels.join(".."));
        let lineages = &self.wiki.corpus[doc].history.lineages;
        section
            .map_or(url.clone(), |id| Url(format!("{url}&section={}", lineages[id.0].permanent_id)))
    }

    /// A section's part of a version's page.
    pub fn change_url(&self, doc: DocId, version: VersionId, section: LineageId) -> Url {
        let history = &self.wiki.corpus[doc].history;
        let url = self.url(&Page::Version(doc, history[version].label.clone()));
        let is_shown = history
            .changes_in(version)
            .is_some_and(|changes| changes.sections.iter().any(|diff| diff.id == section));
        if is_shown { url.at(&self.change_anchor(doc, section)) } else { url }
    }

    pub fn change_anchor(&self, doc: DocId, section: LineageId) -> String {
        format!("s-{}", self.wiki.corpus[doc].history.lineages[section.0].permanent_id)
    }

    pub fn section_url(&self, doc: DocId, key: &SectionKey) -> Url {
        let section = &self.wiki.sections(doc)[key];
        let page = self.url(&Page::Section(doc, section.host.clone()));
        match (&section.state, &section.heading.number) {
            _ if section.has_page() => page,
            (SectionState::Live(file, passages), _) => {
                page.at(self.wiki.corpus[*file].anchors.get(passages.start))
            }
            (_, Some(number)) => page.at(&number.slug()),
            (_, None) => page,
        }
    }

    /// The page that shows a passage.
    pub fn page_of(&self, file: FileId, passage: PassageId) -> Page {
        match self.wiki.section_at(file, passage) {
            Some((doc, section)) => Page::Section(doc, section.host.clone()),
            None => Page::File(file),
        }
    }

    pub fn passage_url(&self, file: FileId, passage: PassageId) -> Url {
        self.url(&self.page_of(file, passage)).at(self.wiki.corpus[file].anchors.get(passage))
    }

    pub fn file_url(&self, file: FileId) -> Url {
        match self.wiki.corpus[file].role {
            FileRole::Doc(doc, _) => self.url(&Page::Doc(doc)),
            _ => self.url(&Page::File(file)),
        }
    }

    /// Where a link leads. `Err` holds an address outside the site.
    pub fn target_url<'a>(&self, target: &'a Target) -> Result<Url, &'a str> {
        Ok(match target {
            Target::Paper(id) => self.url(&Page::Paper(id.clone())),
            Target::Doc(doc) => self.url(&Page::Doc(*doc)),
            Target::Section(doc, key) => self.section_url(*doc, key),
            Target::Dispute(doc, id) => self.url(&Page::Dispute(*doc, id.clone())),
            Target::DisputeRange(doc, first, last) => {
                let (register, disputes) = (Page::Disputes(*doc), self.wiki.disputes(*doc));
                match disputes.range(first..=last).next() {
                    // The register runs from the newest.
                    Some((id, _)) => self
                        .url(
                            &register
                                .numbered(disputes.range(id..).count().div_ceil(ROWS_PER_PAGE)),
                        )
                        .at(&id.to_string()),
                    None => self.url(&register),
                }
            }
            Target::Version(doc, label) => self.url(&Page::Version(*doc, label.clone())),
            Target::File(file, Some(passage)) => self.passage_url(*file, *passage),
            Target::File(file, None) => self.file_url(*file),
            Target::Asset(path) => asset_path(path).url(),
            Target::External(address) => return Err(address),
        })
    }

    /// Every page but those of [`Page::Mentions`] and [`Page::Continued`].
    pub fn pages(&self) -> Vec<Page> {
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
        pages.extend(wiki.papers.keys().cloned().map(Page::Paper));
        for doc in wiki.corpus.doc_ids() {
            pages.extend(
                [Page::Doc, Page::Versions, Page::Compare, Page::Pending, Page::Disputes]
                    .map(|page| page(doc)),
            );
            let sections = wiki
                .sections(doc)
                .iter()
                .filter(|section| section.has_page() && !section.is_front());
            pages.extend(sections.map(|section| Page::Section(doc, section.key.clone())));
            pages.extend(
                wiki.versions(doc).into_iter().map(|(label, _)| Page::Version(doc, label.clone())),
            );
            pages.extend(wiki.disputes(doc).keys().map(|id| Page::Dispute(doc, id.clone())));
        }
        pages
    }

    /// Permalinks, and the paths that sections once had, each with where it leads today.
    pub fn redirects(&self) -> BTreeMap<SitePath, Url> {
        let mut latest: BTreeMap<SitePath, (VersionId, Url)> = BTreeMap::new();
        for doc in self.wiki.corpus.doc_ids() {
            for (id, lineage) in
                (0..).map(LineageId).zip(&self.wiki.corpus[doc].history.lineages).skip(1)
            {
                let url = self.section_url(doc, &SectionKey::Known(id));
                let paged = lineage
                    .states
                    .iter()
                    .filter_map(|(since, text)| Some((*since, &text.as_ref()?.heading)));
                let former = paged.filter(|(_, heading)| heading.has_page());
                let paths = former.map(|(since, heading)| {
                    (
                        since,
                        self.in_doc(doc, format_args!("sections/{}", name::of_section(heading))),
                    )
                });
                for (since, path) in paths.chain([(VersionId::OLDEST, self.permalink(doc, id))]) {
                    if latest.get(&path).is_none_or(|&(other, _)| other <= since) {
                        latest.insert(path, (since, url.clone()));
                    }
                }
            }
        }
        for path in self.sections.values() {
            latest.remove(path);
        }
        latest.into_iter().map(|(path, (_, url))| (path, url)).collect()
    }
}

/// `static/` is copied to the site's root; an image keeps its path under `media/`.
pub fn asset_path(source: &SourcePath) -> SitePath {
    SitePath(
        source
            .as_str()
            .strip_prefix("static/")
            .map_or_else(|| format!("media/{source}"), str::to_owned),
    )
}

pub fn variant_path(source: &SourcePath, picture: &Picture, width: u32) -> SitePath {
    let extension = if source.has_extension(&["png"]) { "png" } else { "jpg" };
    SitePath(format!("media/{:016x}-{width}.{extension}", picture.hash))
}
