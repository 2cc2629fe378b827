//! The copy of the text that snippets are quoted from.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use super::entry::{Chunk, IndexedPage, Passage};
use super::grams::character_length;
use super::table::Postings;
use super::traditional;
use crate::base::find_byte;
use crate::model::Corpus;
use crate::parse::Sense;

/// The first of the two-byte characters that [`Swap`] writes in place of frequent Han ones.
pub const FIRST_SWAPPED: u32 = 0x400;

/// The most characters to swap. A first query loads the list of them, and their stand-ins must end
/// by U+07FF, the last character that takes two bytes in UTF-8.
const MOST_SWAPPED: usize = 700;

/// How often a character must occur to be swapped. A rarer one would save less than its place in
/// the list costs every first query.
const LEAST_COUNT_TO_SWAP: usize = 200;

/// Always swapped. These marks are frequent, but [`han_counts`] counts only Han characters.
const PUNCTUATION: &str = "，。：；、（）“”—→";

/// Ends each passage in a block. It is the one ASCII control character that JSON need not escape.
/// Where a passage itself holds it, a space is written instead.
pub const PASSAGE_END: char = '\x7f';

/// Makes Chinese a third smaller, by trading its frequent characters, of three bytes each, for rare
/// ones of two. The first is written `Ѐ` (U+0400), the second `Ё`, and the other way round.
pub struct Swap {
    /// What is written for each character of the Basic Multilingual Plane.
    written: Vec<char>,
}

/// Counts each Han character in one table's postings, by the grams that start with it.
pub fn han_counts(postings: &Postings) -> Vec<(char, usize)> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for (gram, positions) in postings.iter() {
        let text = gram.text();
        let first = std::str::from_utf8(&text[..character_length(text[0])]).unwrap_or_default();
        let Some(han @ '\u{4e00}'..='\u{9fff}') = first.chars().next() else { continue };
        match counts.last_mut().filter(|(last, _)| *last == han) {
            Some((_, count)) => *count += positions.len(),
            None => counts.push((han, positions.len())),
        }
    }
    counts
}

/// The characters to swap, in the order of their stand-ins. `counts` has each Han character once,
/// with how often it occurs.
pub fn frequent_characters(mut counts: Vec<(char, usize)>) -> String {
    counts.extend(PUNCTUATION.chars().map(|mark| (mark, usize::MAX)));
    counts.retain(|&(_, count)| count >= LEAST_COUNT_TO_SWAP);
    counts.sort_unstable_by_key(|&(han, count)| (std::cmp::Reverse(count), han));
    let mut frequent: Vec<_> = counts.iter().take(MOST_SWAPPED).map(|&(han, _)| han).collect();
    frequent.sort_unstable();
    frequent.into_iter().collect()
}

impl Swap {
    pub fn new(characters: &str) -> Self {
        // Surrogates get a placeholder: they are not characters, so they are never looked up.
        let mut written: Vec<_> = (0..=0xffff).map(|c| char::from_u32(c).unwrap_or('\0')).collect();
        for (han, stand_in) in characters.chars().zip(FIRST_SWAPPED..) {
            written.swap(han as usize, stand_in as usize);
        }
        Self { written }
    }

    pub fn apply(&self, mut text: &str) -> String {
        let mut swapped = String::with_capacity(text.len());
        while let Some(ascii_end) = find_byte(text, |byte| !byte.is_ascii()) {
            swapped.push_str(&text[..ascii_end]);
            text = &text[ascii_end..];
            let wide_end = find_byte(text, |byte| byte.is_ascii()).unwrap_or(text.len());
            swapped.extend(
                text[..wide_end].chars().map(|c| *self.written.get(c as usize).unwrap_or(&c)),
            );
            text = &text[wide_end..];
        }
        swapped + text
    }
}

/// A text block as JSON, with a row `[page, heading, passages, spans, traditional]` for each chunk. The page is
/// `[url, title, kind, date]`, or null if it is that of the row before.
pub fn block<'a>(
    corpus: &Corpus,
    chunks: impl Iterator<Item = (&'a IndexedPage, &'a Chunk)>,
) -> String {
    let mut last_url = None;
    let mut rows = Vec::new();
    for (entry, chunk) in chunks {
        let is_new_page = last_url.replace(&entry.url) != Some(&entry.url);
        let page = is_new_page.then_some((&entry.url, &entry.title, entry.kind, entry.date));
        let mut passages = String::with_capacity(chunk.bytes * 5 / 4);
        chunk.passages(corpus).for_each(|passage| push_passage(&mut passages, &passage));
        let traditional = traditional::pairs(passages.chars());
        rows.push((
            page,
            chunk.context(corpus),
            passages,
            marked_spans(corpus, chunk),
            traditional,
        ));
    }
    serde_json::to_string(&rows).expect("rows have no keys")
}

/// Appends a passage's anchor, its text and [`PASSAGE_END`]. Most anchors are `p-` and a hash of
/// four bytes, which is written as six characters of base64. Any other is written between spaces.
fn push_passage(out: &mut String, Passage { anchor, text, .. }: &Passage) {
    let hex = anchor.strip_prefix("p-").filter(|hex| hex.len() == 8);
    match hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()) {
        Some(hash) => BASE64_STANDARD_NO_PAD.encode_string(hash.to_be_bytes(), out),
        None => out.extend([" ", anchor, " "]),
    }
    if find_byte(text, |byte| char::from(byte) == PASSAGE_END).is_some() {
        out.push_str(&text.replace(PASSAGE_END, " "));
    } else {
        out.push_str(text);
    }
    out.push(PASSAGE_END);
}

/// The spans of a chunk that a snippet does not show as plain text. Each has its passage's number,
/// its start and end in UTF-16 units as JavaScript counts, and a letter: `f` for filler, `s` for
/// struck out, `r` for raised. An empty span with `h` marks a table's header.
fn marked_spans(corpus: &Corpus, chunk: &Chunk) -> Vec<(usize, usize, usize, char)> {
    let mut spans = Vec::new();
    for (number, Passage { text, marked, is_table_header, .. }) in
        chunk.passages(corpus).enumerate()
    {
        spans.extend(is_table_header.then_some((number, 0, 0, 'h')));
        let filler = corpus.words.filler.runs(text).into_iter().map(|span| (span, 'f'));
        spans.extend(
            in_utf16(text, filler).map(|(span, letter)| (number, span.start, span.end, letter)),
        );
        let senses = marked.iter().flat_map(|leaf| leaf.runs(0..text.len()));
        let senses = senses.filter_map(|(span, sense)| match sense {
            Sense::Plain => None,
            Sense::Struck => Some((span, 's')),
            Sense::Raised => Some((span, 'r')),
        });
        spans.extend(
            in_utf16(text, senses).map(|(span, letter)| (number, span.start, span.end, letter)),
        );
    }
    spans
}

/// Turns byte ranges of `text` into UTF-16 ranges. They must be in order and must not overlap.
fn in_utf16<T>(
    text: &str,
    spans: impl Iterator<Item = (Range<usize>, T)>,
) -> impl Iterator<Item = (Range<usize>, T)> {
    let (mut counted_to, mut units) = (0, 0);
    let mut units_before = move |byte: usize| {
        units += text[counted_to..byte].encode_utf16().count();
        counted_to = byte;
        units
    };
    spans.map(move |(span, letter)| (units_before(span.start)..units_before(span.end), letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swapping_twice_gives_the_text_back() {
        let swap = Swap::new(&frequent_characters(vec![('的', LEAST_COUNT_TO_SWAP), ('罕', 1)]));
        let (text, swapped) = ("罕见的，Ѐ😀", swap.apply("罕见的，Ѐ😀"));
        assert!(swapped.starts_with("罕见") && swapped.len() == text.len() - 1, "{swapped}");
        assert_eq!(swap.apply(&swapped), text);
    }
}
