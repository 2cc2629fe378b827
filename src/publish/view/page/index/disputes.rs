//! A doc's register of disputes.

use crate::base::DisputeId;
use crate::model::{Dispute, DocId};
use crate::parse::DisputeStatus;
use crate::publish::view::page::dispute::source_of;
use crate::publish::view::part::summary::severity_class;
use crate::publish::view::part::table::{CellEntry, Table};
use crate::publish::view::{Context, Ref};

pub fn disputes(cx: Context, doc: DocId) -> Table {
    let disputes = || cx.wiki.disputes(doc).iter().rev();
    let mut table = Table::new(
        [
            ("number", "tight", false),
            ("title", "", false),
            ("dispute_status", "tight", true),
            ("severity", "tight", true),
            ("dispute_age", "number", false),
            ("sections", "stacked", true),
        ],
        disputes().map(|(id, dispute)| row(cx, doc, id, dispute)),
    );
    table.rows.iter_mut().zip(disputes()).for_each(|(row, (id, _))| row.id = Some(id.to_string()));
    table
}

fn row(cx: Context, doc: DocId, id: &DisputeId, dispute: &Dispute) -> [Vec<CellEntry>; 6] {
    let corpus = &cx.wiki.corpus;
    let mut title = vec![if dispute.is_stub() {
        CellEntry::styled("badge", cx.word("stub"))
    } else {
        CellEntry::text(&dispute.title)
    }];
    // Beside the title, since each entry of the status column is a choice of its filter.
    title.extend(dispute.changes.last().map(|change| {
        let source = source_of(cx, doc, change.source);
        let text = format!("{} {}", cx.word("dispute_changed"), source.text);
        CellEntry { class: "changed", ..Ref { text, ..source }.into() }
    }));
    let status = dispute.status().map(|status| {
        let class = match status {
            DisputeStatus::Open => "status open",
            DisputeStatus::Closed => "status closed",
            DisputeStatus::Merged(_) => "status merged",
            DisputeStatus::Withdrawn => "status withdrawn",
        };
        CellEntry::styled(class, cx.word(&format!("dispute_{}", status.name())))
    });
    let severity = dispute.severity_or_marks().map(|severity| CellEntry {
        order: Some(dispute.severity_rank(&corpus.words) as i64),
        ..CellEntry::styled(severity_class(cx, dispute), severity)
    });
    let age = dispute.age(corpus, doc, cx.wiki.worklist(doc).as_of).map(CellEntry::text);
    [
        vec![Ref { stub: dispute.is_stub(), ..Ref::dispute(cx, doc, id) }.into()],
        title,
        Vec::from_iter(status),
        Vec::from_iter(severity),
        Vec::from_iter(age),
        dispute.sections.iter().map(|key| Ref::section(cx, doc, key).into()).collect(),
    ]
}
