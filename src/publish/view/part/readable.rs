//! A passage's text as its page shows it, for quotes and descriptions: `[[b|PA]]` is `PA`.

use std::ops::Range;

use crate::model::{FileId, Wiki};
use crate::parse::PassageId;

/// The text without the signs and the names of its wikilinks.
pub fn readable(wiki: &Wiki, file: FileId, passage: PassageId, part: Range<usize>) -> String {
    let leaf = wiki.corpus[file].article.tree.leaf(passage);
    let links = wiki.links.within(file, passage.alone());
    let first = links.partition_point(|link| link.range.end <= part.start);
    let (mut readable, mut from) = (String::new(), part.start);
    for link in links[first..].iter().take_while(|link| link.range.start < part.end) {
        for hidden in [link.range.start..link.shown.start, link.shown.end..link.range.end] {
            if !hidden.is_empty() {
                readable.push_str(&leaf.plain_text(from..hidden.start.clamp(from, part.end)));
                from = hidden.end.clamp(from, part.end);
            }
        }
    }
    readable + &leaf.plain_text(from..part.end)
}
