//! Where a statement comes from, by the "Source:" field of the briefing's item that holds it.
//!
//! ```text
//! ### Item 3: Lantern
//! Source: a.md + b.md (from a vendor's blog)   ← a field, whose scope is the passages that it covers
//! - Throughput is 3.1×                         ← a statement
//! - Latency is 85 ms (source: c.md)            ← one that names its own
//! ```
//!
//! The field is given whole, since picking one of its files would be a guess.

use std::cmp::Reverse;

use super::Statement;
use crate::base::ellipsized;
use crate::model::graph::Graph;
use crate::parse::{Break, Field, Stance, one_line, piece_around};

/// Room for a file's path, a section of it, and a remark.
const LONGEST_CHARS: usize = 160;

impl Statement {
    /// The source that its own clause names, or else the nearest source fields of its item. Any of
    /// several that are equally near may be the one, so all are given. A statement that is not the
    /// item's own finding has none.
    pub fn source(&self, graph: &Graph) -> Option<String> {
        let (file, words) = (&graph.corpus[self.file], &graph.corpus.words);
        let tree = &file.article.tree;
        // A figure that an item doubts or corrects is usually not from the item's own source.
        let is_items_finding = !self.is_second_hand && self.stance(graph) == Stance::Asserted;
        let fields = &file.item_at(self.passage).filter(|_| is_items_finding)?.sources;
        let text = tree.text(self.passage);
        let is_field = fields.iter().any(|field| field.value.passages.start == self.passage);
        let value_starts = words.sources.find_in(text, 0..text.len()).filter_map(|label| {
            Some(text.len() - text[label.end..].strip_prefix(['：', ':'])?.len())
        });
        // A source that the passage names overrides the item's. If it is outside the quoted
        // clause, the statement's source is unknown.
        let named: Vec<_> = value_starts.filter(|_| !is_field).collect();
        if !named.is_empty() {
            let start = named.into_iter().find(|start| self.range.contains(start))?;
            let end = piece_around(text, &(start..start), Break::Pause).end;
            return (start < end).then(|| ellipsized(&one_line(&text[start..end]), LONGEST_CHARS));
        }
        let scopes =
            fields.iter().map(|field| field.scope).filter(|scope| scope.contains(self.passage));
        let nearest = scopes.max_by_key(|scope| (scope.start, Reverse(scope.end)))?;
        let mut lines = Vec::new();
        for value in fields.iter().filter(|field| field.scope == nearest).map(|field| &field.value)
        {
            // A list or a table that follows `来源：a.md` is usually the item's data, and no more sources.
            let label = Field::parse(tree.text(value.passages.start));
            let is_on_one_line = label.is_some_and(|field| !field.value.trim().is_empty());
            let names_file = |line: &&String| {
                line.split([' ', '（'])
                    .next()
                    .is_some_and(|word| word.contains(".md") || word.contains("://"))
            };
            let further =
                value.lines[1..].iter().filter(|line| !is_on_one_line || names_file(line));
            lines.extend(value.lines[..1].iter().chain(further).map(|line| one_line(line)));
        }
        Some(ellipsized(&lines.join(" + "), LONGEST_CHARS))
    }
}
