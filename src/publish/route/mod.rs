//! Every path, anchor and URL of the site. Bookmarks rely on these, so they never change.
//!
//! Only this module makes a [`SitePath`]. `page` places the pages, `path` the other files, and
//! `link` finds the place on a page. `section` and `name` choose the names that come from users.
//! `published` places what a preview leaves out.

mod link;
mod name;
mod page;
mod path;
mod published;
mod section;

pub use page::{Page, ROWS_PER_PAGE};
pub use path::{SitePath, Url};
pub use published::Published;
use rustc_hash::FxHashMap;

use crate::model::{DocId, FileId, SectionKey, Wiki};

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
        atlas.sections =
            atlas.wiki.corpus.doc_ids().flat_map(|doc| atlas.section_paths(doc)).collect();
        atlas
    }

    pub fn url(&self, page: &Page) -> Url {
        self.path(page).url()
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
