//! The copy of the text that snippets are quoted from.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::entry::{Chunk, Entry};
use super::grams::{Gram, character_length};
use super::list::List;
use crate::model::Corpus;

/// Frequent Han characters trade places with those from here on.
pub const FIRST_SWAPPED: u32 = 0x400;

/// Up to U+07FF, the last character that takes two bytes.
const MOST_SWAPPED: usize = 0x400;

/// A rarer character would save less than it costs every first query.
const LEAST_SWAPPED: u32 = 200;

/// Makes Chinese a third smaller, by trading its frequent characters, of three bytes each, for rare
/// ones of two. If `的` is the first of them, it is written `Ѐ` (U+0400), and `Ѐ` is written `的`.
pub struct Swap {
    pub characters: String,
    /// What is written for each character of the Basic Multilingual Plane.
    written: Vec<char>,
}

impl Swap {
    pub fn new(postings: &[(Gram, List)]) -> Self {
        let mut counts: FxHashMap<char, u32> = FxHashMap::default();
        for (gram, positions) in postings {
            let text = gram.text();
            let first = String::from_utf8_lossy(&text[..character_length(text[0])]).chars().next();
            if let Some(han @ '\u{4e00}'..='\u{9fff}') = first {
                *counts.entry(han).or_default() += positions.count();
            }
        }
        let mut ranked: Vec<_> = counts.into_iter().filter(|&(_, n)| n >= LEAST_SWAPPED).collect();
        ranked.sort_unstable_by_key(|&(han, count)| (std::cmp::Reverse(count), han));
        let mut frequent: Vec<_> = ranked.iter().take(MOST_SWAPPED).map(|&(han, _)| han).collect();
        frequent.sort_unstable();

        let mut written: Vec<_> = ('\0'..='\u{9fff}').collect();
        for (&han, short) in frequent.iter().zip(FIRST_SWAPPED..) {
            written.swap(han as usize, short as usize);
        }
        Self { characters: frequent.into_iter().collect(), written }
    }

    pub fn apply(&self, text: &str) -> String {
        let mut swapped = String::with_capacity(text.len());
        text.chars().for_each(|c| swapped.push(*self.written.get(c as usize).unwrap_or(&c)));
        swapped
    }
}

/// A block of chunks, as JSON. Each is `[page, context, anchors, texts, filler]`. The page is
/// `[url, title, kind, date]`, or null for the same again.
pub fn block<'a>(corpus: &Corpus, chunks: impl Iterator<Item = (&'a Entry, &'a Chunk)>) -> String {
    let mut last_url = None;
    let mut rows = Vec::new();
    for (entry, chunk) in chunks {
        let is_new_page = last_url.replace(&entry.url) != Some(&entry.url);
        let page = is_new_page.then_some((&entry.url, &entry.title, entry.kind, entry.date));
        let (mut anchors, mut texts) = (String::new(), Vec::new());
        for passage in chunk.passages(corpus) {
            // Most anchors are hashes, so those go without their `p-`, and the others get a `#`.
            match passage.anchor.strip_prefix("p-") {
                Some(hash) => anchors.extend([hash, " "]),
                None => anchors.extend(["#", passage.anchor, " "]),
            }
            texts.push(passage.text);
        }
        rows.push((page, chunk.context(corpus), anchors, texts, filler_in(corpus, chunk)));
    }
    serde_json::to_string(&rows).expect("rows have no keys")
}

/// Each run as its passage, start and end, counted in UTF-16 units as JavaScript does.
fn filler_in(corpus: &Corpus, chunk: &Chunk) -> Vec<[usize; 3]> {
    let mut runs = Vec::new();
    for (number, passage) in chunk.passages(corpus).enumerate() {
        let (mut counted_to, mut units) = (0, 0);
        let mut units_before = |byte: usize| {
            units += passage.text[counted_to..byte].encode_utf16().count();
            counted_to = byte;
            units
        };
        for run in corpus.words.filler.runs(passage.text) {
            runs.push([number, units_before(run.start), units_before(run.end)]);
        }
    }
    runs
}

/// Feeds `hasher` all that [`block`] would write of an entry.
pub fn hash(corpus: &Corpus, entry: &Entry, hasher: &mut impl Hasher) {
    (entry.url.to_string(), &entry.title, entry.kind, entry.date).hash(hasher);
    for chunk in &entry.chunks {
        (chunk.context(corpus), filler_in(corpus, chunk)).hash(hasher);
        chunk.passages(corpus).for_each(|passage| (passage.anchor, passage.text).hash(hasher));
    }
}

#[cfg(test)]
mod tests {
    use super::super::shard::Kind;
    use super::*;

    #[test]
    fn swapping_twice_gives_the_text_back() {
        let gram = |text: &str| Gram::new(text.as_bytes(), text.len(), Kind::Positions);
        let swap = Swap::new(&[
            (gram("的a"), (0..LEAST_SWAPPED).collect()),
            (gram("罕见"), (0..1).collect()),
        ]);
        assert_eq!(swap.apply("罕见的Ѐ😀"), "罕见Ѐ的😀");
        assert_eq!(swap.apply("罕见Ѐ的😀"), "罕见的Ѐ😀");
    }
}
