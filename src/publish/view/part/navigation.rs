//! What every page shares. It holds no date, label or count, or every file would change every day.

use serde::Serialize;

use super::folder::folder_ref;
use crate::base::find_date;
use crate::model::DocId;
use crate::publish::browse::is_named_by_date;
use crate::publish::route::{Atlas, Page, SitePath, Url};
use crate::publish::view::{Context, Ref};

/// A doc with more sections than this lists only its outermost.
const SECTIONS_IN_NAVIGATION: usize = 40;

const FOLDERS_IN_NAVIGATION: usize = 12;

/// The addresses that any site has, so that no template has to spell one.
#[derive(Serialize)]
pub struct SiteUrls {
    home: Url,
    search: Url,
    health: Url,
    preview: Url,
    topics: Url,
    papers: Url,
    briefings: Url,
    notes: Url,
    feed: Url,
}

impl SiteUrls {
    pub fn new(atlas: &Atlas) -> Self {
        Self {
            home: atlas.url(&Page::Home),
            search: atlas.url(&Page::Search),
            health: atlas.url(&Page::Health),
            preview: atlas.url(&Page::Preview),
            topics: atlas.url(&Page::Topics),
            papers: atlas.url(&Page::Papers),
            briefings: atlas.url(&Page::Briefings),
            notes: atlas.url(&Page::Notes),
            feed: SitePath::feed().url(),
        }
    }
}

/// The sidebar.
#[derive(Serialize)]
pub struct Navigation {
    docs: Vec<DocNavigation>,
    has_topics: bool,
    has_papers: bool,
    has_briefings: bool,
    has_notes: bool,
    /// The outermost folders that part the notes.
    folders: Vec<Ref>,
}

#[derive(Serialize)]
struct DocNavigation {
    doc: Ref,
    /// Whether its sections and pages are listed.
    is_open: bool,
    sections: Vec<MenuItem>,
    versions_url: Url,
    compare_url: Option<Url>,
    pending_url: Option<Url>,
    weeks_url: Option<Url>,
    audit_url: Option<Url>,
    disputes_url: Option<Url>,
}

#[derive(Serialize)]
struct MenuItem {
    section: Ref,
    is_nested: bool,
}

impl Navigation {
    /// The navigation of the pages that belong to `open`. A site's only doc is always open.
    pub fn new(cx: Context, open: Option<DocId>) -> Self {
        let (wiki, atlas) = (cx.wiki, cx.atlas);

        let doc = |doc: DocId| {
            let is_open = open == Some(doc) || wiki.corpus.docs.len() == 1;
            let mut sections: Vec<_> = wiki.listed_sections(doc).filter(|_| is_open).collect();
            if sections.len() > SECTIONS_IN_NAVIGATION {
                sections.retain(|section| section.heading.depth == 1);
            }
            let has_outer = sections.first().is_some_and(|first| first.heading.depth == 1);
            let entries = sections.iter().take(SECTIONS_IN_NAVIGATION).map(|section| MenuItem {
                section: Ref::section(cx, doc, &section.key),
                is_nested: has_outer && section.heading.depth > 1,
            });
            let url_if =
                |is_useful: bool, page: fn(DocId) -> Page| is_useful.then(|| atlas.url(&page(doc)));
            DocNavigation {
                doc: Ref::doc(cx, doc),
                is_open,
                sections: entries.collect(),
                versions_url: atlas.url(&Page::Versions(doc)),
                compare_url: url_if(wiki.corpus[doc].file.is_some(), Page::Compare),
                pending_url: url_if(wiki.corpus.briefings_of(doc).next().is_some(), Page::Pending),
                weeks_url: url_if(wiki.worklist(doc).as_of.is_some(), Page::Weeks),
                audit_url: url_if(wiki.corpus.briefings_of(doc).next().is_some(), Page::Audit),
                disputes_url: url_if(!wiki.disputes(doc).is_empty(), Page::Disputes),
            }
        };
        Self {
            docs: wiki.corpus.doc_ids().map(doc).collect(),
            has_topics: !wiki.listed_topics.is_empty(),
            has_papers: !wiki.papers.is_empty(),
            has_briefings: !wiki.corpus.briefings().is_empty(),
            folders: main_folders(cx),
            has_notes: wiki.corpus.notes().next().is_some(),
        }
    }
}

/// Folders with a date in their name are left out, since one comes every day.
fn main_folders(cx: Context) -> Vec<Ref> {
    let paths = cx.atlas.folders.trunk().last().into_iter().flat_map(|folder| &folder.subfolders);
    let is_lasting =
        |folder: &Ref| !is_named_by_date(&folder.text) && find_date(&folder.text).is_none();
    paths.map(|path| folder_ref(cx, path)).filter(is_lasting).take(FOLDERS_IN_NAVIGATION).collect()
}
