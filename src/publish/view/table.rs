//! The indexes. A page holds a part of its table, and `table.js` loads the whole to sort and filter.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Ref, Viewer};
use crate::base::{Date, VersionLabel};
use crate::model::{DocId, Target, VersionId, distinct};
use crate::publish::route::{Page, ROWS_PER_PAGE, Url};
use crate::source::HistoryGap;

const SECTIONS_PER_VERSION: usize = 4;

/// Rarer values can still be typed into the filter field.
const CHOICES_PER_FILTER: usize = 200;

#[derive(Serialize)]
pub struct IndexView<'a> {
    doc: Option<Ref>,
    /// The key of a word that says what is missing.
    gap: Option<&'static str>,
    total: usize,
    /// For each column that is a filter, the values to choose from.
    choices: &'a [Vec<String>],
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
    pub table: Table,
    choices: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Table {
    columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
struct Column {
    word: &'static str,
    /// `tight`, `number`, `stacked` or nothing.
    class: &'static str,
    /// Whether readers choose among its values.
    is_filter: bool,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    cells: Vec<Vec<CellEntry>>,
}

#[derive(Serialize)]
struct CellEntry {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<Url>,
    #[serde(skip_serializing_if = "str::is_empty")]
    class: &'static str,
}

impl CellEntry {
    fn styled(class: &'static str, text: impl ToString) -> Self {
        Self { text: text.to_string(), url: None, class }
    }

    fn text(text: impl ToString) -> Self {
        Self::styled("", text)
    }
}

impl From<Ref> for CellEntry {
    fn from(to: Ref) -> Self {
        Self { text: to.text, url: Some(to.url), class: if to.stub { "stub" } else { "" } }
    }
}

impl Table {
    fn new<const N: usize>(
        columns: [(&'static str, &'static str, bool); N],
        rows: impl Iterator<Item = [Vec<CellEntry>; N]>,
    ) -> Self {
        Self {
            columns: columns
                .map(|(word, class, is_filter)| Column { word, class, is_filter })
                .into(),
            rows: rows.map(|cells| Row { id: None, cells: cells.into() }).collect(),
        }
    }

    fn choices(&self) -> Vec<Vec<String>> {
        let values = |(index, column): (usize, &Column)| {
            let pieces =
                self.rows.iter().filter(|_| column.is_filter).flat_map(|row| &row.cells[index]);
            let mut values =
                distinct(pieces.map(|piece| piece.text.clone()).filter(|text| !text.is_empty()));
            values.truncate(CHOICES_PER_FILTER);
            // §1.(2) before §1.(10).
            values.sort_by_key(|text| (text.split(' ').next().map(str::len), text.clone()));
            values
        };
        self.columns.iter().enumerate().map(values).collect()
    }

    pub(super) fn first(mut self, rows: usize) -> Self {
        self.rows.truncate(rows);
        self
    }
}

impl Index {
    pub fn pages(&self) -> usize {
        self.table.rows.len().div_ceil(ROWS_PER_PAGE)
    }
}

fn day(date: Option<Date>) -> Vec<CellEntry> {
    vec![date.map_or_else(|| CellEntry::styled("muted", "—"), CellEntry::text)]
}

impl Viewer<'_> {
    pub fn indexes(&self) -> Vec<Index> {
        let of_docs = self.wiki.corpus.doc_ids().flat_map(|doc| {
            [
                (Page::Disputes(doc), self.dispute_table(doc)),
                (Page::Versions(doc), self.version_table(doc)),
            ]
        });
        let of_site = [
            (Page::Papers, self.paper_table()),
            (Page::Briefings, self.briefing_table()),
            (Page::Notes, self.note_table()),
        ];
        of_site
            .into_iter()
            .chain(of_docs)
            .map(|(page, table)| Index { page, choices: table.choices(), table })
            .collect()
    }

    /// `number` counts from 1.
    pub fn index<'i>(&self, index: &'i Index, number: usize) -> IndexView<'i> {
        let Index { page, table, choices } = index;
        let rows = table.rows.chunks(ROWS_PER_PAGE).nth(number - 1).unwrap_or_default();
        let doc = self.atlas.doc_of(page);
        let gap = doc
            .filter(|&doc| *page == Page::Versions(doc))
            .and_then(|doc| self.wiki.corpus[doc].history.gap.as_ref());
        IndexView {
            choices,
            doc: doc.map(|doc| self.doc_ref(doc)),
            gap: gap.map(|gap| match gap {
                HistoryGap::NoGit => "gap_no_git",
                HistoryGap::NoRepository(_) => "gap_no_repository",
                HistoryGap::Shallow => "gap_shallow",
            }),
            total: table.rows.len(),
            table: TablePage { columns: &table.columns, rows },
            rows_url: self.atlas.rows_file(page).url(),
            pages: (1..=index.pages())
                .map(|number| Ref::new(number.to_string(), self.atlas.url(&page.numbered(number))))
                .collect(),
        }
    }

    fn paper_table(&self) -> Table {
        let rows = self.wiki.papers.iter().rev().map(|(id, paper)| {
            let title = paper.title.as_ref().map_or_else(
                || CellEntry::styled("muted", self.word("title_unknown")),
                |(title, _)| CellEntry::text(title),
            );
            let flags = [
                (!paper.cards.is_empty(), "badge", "card"),
                (!paper.disputes.is_empty(), "badge severity", "disputed"),
            ];
            [
                vec![CellEntry {
                    class: "paper id",
                    ..Ref::new(id.as_str(), self.atlas.url(&Page::Paper(id.clone()))).into()
                }],
                vec![title],
                flags
                    .into_iter()
                    .filter(|flag| flag.0)
                    .map(|(_, class, word)| CellEntry::styled(class, self.word(word)))
                    .collect(),
                vec![CellEntry::text(self.wiki.links.mentions(&Target::Paper(id.clone())).len())],
            ]
        });
        Table::new(
            [
                ("arxiv", "tight", false),
                ("title", "", false),
                ("remarks", "tight", true),
                ("mentions", "number", false),
            ],
            rows,
        )
    }

    pub(super) fn briefing_table(&self) -> Table {
        let rows = self.wiki.corpus.briefings().into_iter().rev().map(|(file, doc, outline)| {
            [
                day(self.wiki.corpus[file].article.date),
                vec![self.file_ref(file).into()],
                outline.baseline.iter().map(|label| self.version_ref(doc, label).into()).collect(),
                vec![CellEntry::text(outline.items.len())],
                vec![CellEntry::text(outline.disputes.len())],
            ]
        });
        let counts = ["items", "disputes"].map(|word| (word, "number", false));
        Table::new(
            [
                ("date", "tight", false),
                ("title", "", false),
                ("baseline", "tight", false),
                counts[0],
                counts[1],
            ],
            rows,
        )
    }

    /// Newest first, then the undated.
    pub(super) fn note_table(&self) -> Table {
        let mut notes: Vec<_> = self.wiki.corpus.notes().collect();
        notes.sort_by_key(|(_, file)| Reverse(file.article.date));
        let rows = notes.into_iter().map(|(id, file)| {
            [
                day(file.article.date),
                vec![self.file_ref(id).into()],
                vec![CellEntry::styled("muted", file.article.path.folder())],
            ]
        });
        Table::new([("date", "tight", false), ("title", "", false), ("folder", "", true)], rows)
    }

    fn dispute_table(&self, doc: DocId) -> Table {
        let disputes = || self.wiki.disputes(doc).iter().rev();
        let rows = disputes().map(|(id, dispute)| {
            [
                vec![Ref { stub: dispute.is_stub(), ..self.dispute_ref(doc, id) }.into()],
                vec![if dispute.is_stub() {
                    CellEntry::styled("badge", self.word("stub"))
                } else {
                    CellEntry::text(&dispute.title)
                }],
                dispute
                    .severity_or_marks()
                    .map(|severity| CellEntry::styled("badge severity", severity))
                    .into_iter()
                    .collect(),
                dispute.sections.iter().map(|key| self.section_ref(doc, key).into()).collect(),
            ]
        });
        let mut table = Table::new(
            [
                ("number", "tight", false),
                ("title", "", false),
                ("severity", "tight", true),
                ("sections", "stacked", true),
            ],
            rows,
        );
        table
            .rows
            .iter_mut()
            .zip(disputes())
            .for_each(|(row, (id, _))| row.id = Some(id.to_string()));
        table
    }

    fn version_table(&self, doc: DocId) -> Table {
        let history = &self.wiki.corpus[doc].history;
        let row = |(label, index): (&VersionLabel, Option<VersionId>)| {
            let changes = index.and_then(|index| history.changes_in(index));
            let summary = match changes {
                Some(changes) => CellEntry::text(changes.section_names(SECTIONS_PER_VERSION)),
                None => CellEntry::styled(
                    "badge",
                    self.word(if index.is_some() { "change_oldest" } else { "stub" }),
                ),
            };
            let counts = changes.into_iter().flat_map(|changes| {
                [('+', changes.papers.added.len()), ('−', changes.papers.removed.len())]
            });
            let version = self.version_ref(doc, label);
            let date = day(version.date);
            [
                vec![version.into()],
                date,
                vec![summary],
                counts
                    .filter(|&(_, count)| count > 0)
                    .map(|(sign, count)| CellEntry::text(format!("{sign}{count}")))
                    .collect(),
            ]
        };
        let columns = [
            ("kind_version", "tight", false),
            ("date", "tight", false),
            ("changes", "", false),
            ("papers", "number tight", false),
        ];
        Table::new(columns, self.wiki.versions(doc).into_iter().rev().map(row))
    }
}
