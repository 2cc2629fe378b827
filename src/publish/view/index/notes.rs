//! The index of notes.

use std::cmp::Reverse;

use crate::publish::view::table::{CellEntry, Table, day};
use crate::publish::view::{Context, Ref};

/// Newest first, then the undated.
pub fn notes(cx: Context) -> Table {
    let mut notes: Vec<_> = cx.wiki.corpus.notes().collect();
    notes.sort_by_key(|(_, file)| Reverse(file.article.date));
    let rows = notes.into_iter().map(|(id, file)| {
        [
            day(file.article.date),
            vec![Ref::file(cx, id).into()],
            vec![CellEntry::styled("muted", file.article.path.folder())],
        ]
    });
    Table::new([("date", "tight", false), ("title", "", false), ("folder", "", true)], rows)
}
