//! Every path, anchor and URL of the site. Bookmarks rely on these, so they never change.
//!
//! Only this module makes a [`SitePath`]. `page` places the pages, `media` the copies, `path` the other
//! files, and `link` finds the place on a page. `section`, `topic` and `name` choose the names that come from users.
//! `worklist` shares filings among its pages, `long_section` passages, and `published` places what a preview leaves out.

mod link;
mod long_section;
mod media;
mod name;
mod page;
mod path;
mod published;
mod reserved;
mod section;
mod topic;
mod worklist;

pub use page::{Page, ROWS_PER_PAGE};
pub use path::{SitePath, Url};
pub use published::Published;
pub use reserved::is_storable;
use rustc_hash::{FxHashMap, FxHashSet};
pub use worklist::WorklistPage;

use self::topic::TopicPaths;
use crate::model::{DocId, FileId, SectionKey, Wiki};
use crate::parse::Passages;
use crate::publish::browse::{Folders, Series};
use crate::source::SourcePath;

/// The wiki, and where everything in it is published.
pub struct Atlas {
    pub wiki: Wiki,
    pub folders: Folders,
    pub series: Series,
    files: FxHashMap<FileId, SitePath>,
    /// The same, encoded once for the many links to their passages.
    file_urls: FxHashMap<FileId, Url>,
    folder_paths: FxHashMap<String, SitePath>,
    sections: FxHashMap<(DocId, SectionKey), SitePath>,
    section_pages: FxHashMap<(DocId, SectionKey), Vec<Passages>>,
    /// The assets that give way to a namesake in another case.
    clashing: FxHashSet<SourcePath>,
    topics: TopicPaths,
    worklists: FxHashMap<DocId, Vec<WorklistPage>>,
}

impl Atlas {
    pub fn new(wiki: Wiki) -> Self {
        let (files, mut names) = name::files(&wiki.corpus);
        let folders = Folders::new(&wiki.corpus);
        let folder_paths = name::folders(&folders, &mut names);
        let mut atlas = Self {
            file_urls: files.iter().map(|(&id, path)| (id, path.url())).collect(),
            files,
            folder_paths,
            folders,
            series: Series::new(&wiki.corpus),
            sections: FxHashMap::default(),
            section_pages: FxHashMap::default(),
            clashing: media::clashing(&wiki),
            topics: TopicPaths::new(&wiki),
            worklists: wiki
                .corpus
                .doc_ids()
                .map(|doc| (doc, worklist::pages(&wiki, doc)))
                .collect(),
            wiki,
        };
        atlas.sections =
            atlas.wiki.corpus.doc_ids().flat_map(|doc| atlas.section_paths(doc)).collect();
        let cut = |(doc, key): &(DocId, SectionKey)| {
            (
                (*doc, key.clone()),
                long_section::cut(&atlas.wiki, *doc, &atlas.wiki.sections(*doc)[key]),
            )
        };
        atlas.section_pages = atlas.sections.keys().map(cut).collect();
        atlas
    }

    pub fn url(&self, page: &Page) -> Url {
        self.path(page).url()
    }

    pub fn folder_url(&self, path: &str) -> Url {
        self.url(&Page::of_folder(path))
    }

    /// A page's path without `.html`.
    pub fn stem(&self, page: &Page) -> String {
        self.path(page).0.trim_end_matches(".html").to_owned()
    }

    /// The script that holds all the rows of an index.
    pub fn rows_file(&self, index: &Page) -> SitePath {
        SitePath(format!("pages/{}/rows.js", self.stem(index)))
    }

    /// A script under `DOC/history/`.
    pub fn history_file(&self, doc: DocId, name: &str) -> SitePath {
        SitePath(format!("{}/history/{name}.js", self.wiki.corpus[doc].name))
    }
}
