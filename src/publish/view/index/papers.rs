//! The index of papers.

use crate::model::Target;
use crate::publish::route::Page;
use crate::publish::view::table::{CellEntry, Table};
use crate::publish::view::{Context, Ref};

pub fn papers(cx: Context) -> Table {
    let rows = cx.wiki.papers.iter().rev().map(|(id, paper)| {
        let title = paper.title.as_ref().map_or_else(
            || CellEntry::styled("muted", cx.word("title_unknown")),
            |(title, _)| CellEntry::text(title),
        );
        let flags = [
            (!paper.cards.is_empty(), "badge", "card"),
            (!paper.disputes.is_empty(), "badge severity", "disputed"),
        ];
        [
            vec![CellEntry {
                class: "paper id",
                ..Ref::new(id.as_str(), cx.atlas.url(&Page::Paper(id.clone()))).into()
            }],
            vec![title],
            flags
                .into_iter()
                .filter(|flag| flag.0)
                .map(|(_, class, word)| CellEntry::styled(class, cx.word(word)))
                .collect(),
            vec![CellEntry::text(cx.wiki.links.mentions(&Target::Paper(id.clone())).len())],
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
