//! The index of a doc's versions.

use crate::base::VersionLabel;
use crate::model::{DocId, VersionId};
use crate::publish::view::part::table::{CellEntry, Table, day};
use crate::publish::view::{Context, Ref};

const SECTIONS_PER_VERSION: usize = 4;

pub fn versions(cx: Context, doc: DocId) -> Table {
    let history = &cx.wiki.corpus[doc].history;
    let row = |(label, index): (&VersionLabel, Option<VersionId>)| {
        let changes = index.and_then(|index| history.changes_in(index));
        let summary = match changes {
            Some(changes) => CellEntry::text(changes.section_names(SECTIONS_PER_VERSION)),
            None if index.is_some() => CellEntry::styled("badge", cx.word("change_oldest")),
            None if history.withheld_as(label).is_some() => {
                CellEntry::styled("badge", cx.word("withheld"))
            }
            None => CellEntry::styled("badge", cx.word("stub")),
        };
        let counts = changes.into_iter().flat_map(|changes| {
            [('+', changes.papers.added.len()), ('−', changes.papers.removed.len())]
        });
        let version = Ref::version(cx, doc, label);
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
    Table::new(columns, cx.wiki.versions(doc).into_iter().rev().map(row))
}
