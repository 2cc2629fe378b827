//! The indexes. A page holds a part of its table, and `table.js` loads the whole to sort and filter.

mod briefings;
mod disputes;
mod notes;
mod papers;
mod topics;
mod versions;

pub use briefings::briefings;
pub use notes::notes;
use serde::Serialize;

use crate::publish::browse::Folders;
use crate::publish::route::{Page, ROWS_PER_PAGE, SitePath, Url};
use crate::publish::view::part::folder::FolderView;
use crate::publish::view::part::table::{Column, Row, Table};
use crate::publish::view::{Context, Ref};
use crate::source::HistoryGap;

/// One page of an index.
#[derive(Serialize)]
pub struct IndexView<'a> {
    doc: Option<Ref>,
    folder: Option<FolderView>,
    /// The key of a word that says what is missing.
    gap: Option<&'static str>,
    total: usize,
    /// For each column that is a filter, the values to choose from.
    choices: &'a [Vec<String>],
    has_dates: bool,
    table: TablePage<'a>,
    /// Where all its rows are.
    rows_url: Url,
    pages: Vec<Ref>,
}

/// The rows of one page.
#[derive(Serialize)]
struct TablePage<'a> {
    columns: &'a [Column],
    rows: &'a [Row],
}

/// A whole index, made once for all its pages.
pub struct Index {
    pub page: Page,
    path: SitePath,
    pub table: Table,
    choices: Vec<Vec<String>>,
}

impl Index {
    /// Every index of the site.
    pub fn all(cx: Context) -> Vec<Self> {
        let mut tables = vec![
            (Page::Papers, papers::papers(cx)),
            (Page::Briefings, briefings(cx)),
            (Page::Notes, notes(cx, Folders::ROOT)),
        ];
        for folder in cx.atlas.folders.paths() {
            tables.push((Page::of_folder(folder), notes(cx, folder)));
        }
        if !cx.wiki.listed_topics.is_empty() {
            tables.push((Page::Topics, topics::topics(cx)));
        }
        for doc in cx.wiki.corpus.doc_ids() {
            tables.push((Page::Disputes(doc), disputes::disputes(cx, doc)));
            tables.push((Page::Versions(doc), versions::versions(cx, doc)));
        }
        if cx.wiki.since.is_some() {
            tables =
                tables.into_iter().map(|(page, table)| (page, table.without_totals())).collect();
        }
        let index = |(page, table): (Page, Table)| Self {
            path: cx.atlas.path(&page),
            page,
            choices: table.choices(),
            table,
        };
        let mut indexes: Vec<_> = tables.into_iter().map(index).collect();
        indexes.sort_by(|a, b| a.path.cmp(&b.path));
        indexes
    }

    /// The index at `path`, among those that [`Index::all`] gave.
    pub fn find<'a>(indexes: &'a [Self], path: &SitePath) -> Option<&'a Self> {
        Some(&indexes[indexes.binary_search_by(|index| index.path.cmp(path)).ok()?])
    }

    pub fn page_count(&self) -> usize {
        self.table.rows.len().div_ceil(ROWS_PER_PAGE)
    }
}

impl<'i> IndexView<'i> {
    /// `number` counts from 1.
    pub fn new(cx: Context, index: &'i Index, number: usize) -> Self {
        let Index { page, table, choices, .. } = index;
        let rows = table.rows.chunks(ROWS_PER_PAGE).nth(number - 1).unwrap_or_default();
        let doc = cx.atlas.doc_of(page);
        let gap = doc
            .filter(|&doc| *page == Page::Versions(doc))
            .and_then(|doc| cx.wiki.corpus[doc].history.gap.as_ref());
        Self {
            choices,
            folder: match page {
                Page::Notes => Some(FolderView::new(cx, Folders::ROOT)),
                Page::Folder(path) => Some(FolderView::new(cx, path)),
                _ => None,
            },
            doc: doc.map(|doc| Ref::doc(cx, doc)),
            gap: gap.map(|gap| match gap {
                HistoryGap::NoGit => "gap_no_git",
                HistoryGap::NoRepository(_) => "gap_no_repository",
                HistoryGap::Shallow => "gap_shallow",
                HistoryGap::Unreadable { .. } => "gap_unreadable",
            }),
            has_dates: table.has_dates(),
            total: table.rows.len(),
            table: TablePage { columns: &table.columns, rows },
            rows_url: cx.atlas.rows_file(page).url(),
            pages: Ref::numbered_pages(cx, page, index.page_count()),
        }
    }
}
