//! The index of briefings.

use crate::publish::view::part::table::{CellEntry, Table, day};
use crate::publish::view::{Context, Ref};

pub fn briefings(cx: Context) -> Table {
    let rows = cx.wiki.corpus.briefings().into_iter().rev().map(|(file, _, outline)| {
        [
            day(cx.wiki.corpus[file].article.date),
            vec![Ref::file(cx, file).into()],
            Ref::baseline(cx, file).into_iter().map(Into::into).collect(),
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
