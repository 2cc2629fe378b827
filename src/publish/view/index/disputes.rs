//! A doc's register of disputes.

use crate::model::DocId;
use crate::publish::view::table::{CellEntry, Table};
use crate::publish::view::{Context, Ref};

pub fn disputes(cx: Context, doc: DocId) -> Table {
    let disputes = || cx.wiki.disputes(doc).iter().rev();
    let rows = disputes().map(|(id, dispute)| {
        [
            vec![Ref { stub: dispute.is_stub(), ..Ref::dispute(cx, doc, id) }.into()],
            vec![if dispute.is_stub() {
                CellEntry::styled("badge", cx.word("stub"))
            } else {
                CellEntry::text(&dispute.title)
            }],
            dispute
                .severity_or_marks()
                .map(|severity| CellEntry::styled("badge severity", severity))
                .into_iter()
                .collect(),
            dispute.sections.iter().map(|key| Ref::section(cx, doc, key).into()).collect(),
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
    table.rows.iter_mut().zip(disputes()).for_each(|(row, (id, _))| row.id = Some(id.to_string()));
    table
}
