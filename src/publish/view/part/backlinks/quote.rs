//! The words around a reference, as a backlink quotes them.

use std::ops::Range;

use serde::Serialize;

use crate::model::{FileId, Link};
use crate::parse::{OBJECT, Sense, Style};
use crate::publish::route::Url;
use crate::publish::view::Context;
use crate::publish::view::part::readable::readable;

/// A quote runs to the first end of a clause that lies this far from the reference. A Han
/// character is two wide.
const CONTEXT_WIDTH: Range<usize> = 24..160;

/// Far more than a quote shows, so that enough is left without the filler.
const SURROUNDING_BYTES: usize = 2000;

#[derive(Serialize)]
pub struct Quote {
    before: String,
    reference: String,
    after: String,
    url: Url,
}

pub fn quote_around(cx: Context, file: FileId, link: &Link) -> Quote {
    let leaf = cx.wiki.corpus[file].article.tree.leaf(link.passage);
    let start = leaf.text.floor_char_boundary(link.range.start.saturating_sub(SURROUNDING_BYTES));
    let end = leaf.text.ceil_char_boundary(link.range.end + SURROUNDING_BYTES);
    let [before, reference, after] =
        [start..link.range.start, link.range.clone(), link.range.end..end]
            .map(|part| readable(cx.wiki, file, link.passage, part));
    let filler = &cx.wiki.corpus.words.filler;
    let (before, after) = (filler.elide(&before), filler.elide(&after));
    let range = before.len()..before.len() + reference.len();
    let url = cx.atlas.passage_url(file, link.passage);
    let text = [&*before, &reference, &after].concat();
    let mut quote = quote(&text, &range, url);
    if leaf.marks.iter().any(|mark| mark.style == Style::STRUCK) {
        quote.mend_strikes();
    }
    quote
}

fn quote(text: &str, range: &Range<usize>, url: Url) -> Quote {
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let start = clause_end(text, before.char_indices().rev()).unwrap_or(0);
    let end = clause_end(text, after.char_indices().map(|(at, c)| (range.end + at, c)))
        .unwrap_or(text.len());
    let flat = |part: Range<usize>| text[part].replace(['\n', '\t'], " ").replace(OBJECT, "");
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    Quote {
        before: ellipsis(start > 0).to_owned() + &flat(start..range.start),
        reference: flat(range.clone()),
        after: flat(range.end..end) + ellipsis(end < text.len()),
        url,
    }
}

impl Quote {
    /// Pairs each `~~` whose partner was cut off, and joins a struck run that the reference divides.
    fn mend_strikes(&mut self) {
        let [sign, _] = Sense::Struck.signs();
        let is_unpaired = |text: &str| text.matches(sign).count() % 2 == 1;
        if is_unpaired(&self.before) {
            self.before.insert_str(0, sign);
        }
        if is_unpaired(&self.after) {
            self.after.push_str(sign);
        }
        let join = |left: &mut String, right: &mut String| {
            if let Some((start, end)) = left.strip_suffix(sign).zip(right.strip_prefix(sign)) {
                (*left, *right) = (start.to_owned(), end.to_owned());
            }
        };
        join(&mut self.before, &mut self.reference);
        join(&mut self.reference, &mut self.after);
    }
}

/// Walks away from the reference until a clause ends, or the context has grown too wide.
fn clause_end(text: &str, mut steps: impl Iterator<Item = (usize, char)>) -> Option<usize> {
    let mut width = 0;
    let is_end = |&(at, c): &(usize, char)| {
        width += if c.is_ascii() { 1 } else { 2 };
        let ends_clause = ["。", "；", "，", " · ", " + ", ". ", "; "]
            .iter()
            .any(|stop| text[..at].ends_with(stop));
        ends_clause && width >= CONTEXT_WIDTH.start || width >= CONTEXT_WIDTH.end
    };
    steps.find(is_end).map(|(at, _)| at)
}
