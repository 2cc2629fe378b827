//! The index of topics.

use std::cmp::Reverse;

use crate::publish::view::part::table::{CellEntry, Table, day};
use crate::publish::view::{Context, Ref};

/// The most named first.
pub fn topics(cx: Context) -> Table {
    let mut topics: Vec<_> = cx.wiki.topics().iter().collect();
    topics.sort_by_key(|(_, topic)| Reverse(topic.mention_count()));
    let rows = topics.into_iter().map(|(id, topic)| {
        let name = CellEntry { class: "topic", ..Ref::topic(cx, id).into() };
        let aliases = topic.aliases.iter().map(|alias| CellEntry::styled("badge", alias));
        [
            [name].into_iter().chain(aliases).collect(),
            vec![CellEntry::text(topic.mention_count())],
            vec![CellEntry::text(topic.in_docs.len())],
            day(topic.by_date.iter().find_map(|mention| mention.date)),
            day(topic.by_date.last().and_then(|mention| mention.date)),
        ]
    });
    let columns = [
        ("topic", "", false),
        ("topic_mentions", "number", false),
        ("in_doc", "number", false),
        ("topic_first", "tight", false),
        ("topic_last", "tight", false),
    ];
    Table::new(columns, rows)
}
