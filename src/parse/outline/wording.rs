//! The text that a filing proposes for its section.
//!
//! In `§1.(4) 量化 · 邻接（FP8 默认配置 · 1.8× 容量）` the wording is what the brackets hold. With no
//! brackets, it is what follows a colon, or else the passages below the section.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::field::{self, Extent};
use crate::base::Vocabulary;
use crate::parse::prose::{TokenValue, bracket_depths, find_tokens};
use crate::parse::syntax::reference::{Cited, find_references};
use crate::parse::syntax::{CELL_BREAK, PassageId, Tree};

/// Anything shorter is a remark, such as `（邻接）`.
const SHORTEST_CHARS: usize = 5;

/// Where a briefing has one wording.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct WordingPlace {
    /// Where the reference to its section starts.
    pub section: (PassageId, usize),
    pub passage: PassageId,
    pub range: Range<usize>,
}

/// The wordings in the value of a filing field, in reading order.
pub fn find(tree: &Tree, value: &Extent, words: &Vocabulary) -> Vec<WordingPlace> {
    let mut wordings = Vec::new();
    // The last section so far, while it has no wording on its own line.
    let mut waiting = None;
    for passage in field::passages_of(value) {
        let text = tree.text(passage);
        let Range { start, end } = field::range_in(tree, passage, value);
        let sections = sections_in(tree, passage, start..end, words);
        if let (Some(section), []) = (waiting, &sections[..]) {
            let range = trimmed(text, start..end);
            wordings.extend(range.map(|range| WordingPlace { section, passage, range }));
        }
        for (index, reference) in sections.iter().enumerate() {
            let entry = reference.end..sections.get(index + 1).map_or(end, |next| next.start);
            let (section, range) = ((passage, reference.start), wording_in(text, entry));
            waiting = range.is_none().then_some(section);
            wordings.extend(range.map(|range| WordingPlace { section, passage, range }));
        }
    }
    wordings
}

/// The references to sections that stand outside all brackets.
fn sections_in(
    tree: &Tree,
    passage: PassageId,
    within: Range<usize>,
    words: &Vocabulary,
) -> Vec<Range<usize>> {
    let outside: Vec<_> = bracket_depths(tree.text(passage))
        .filter_map(|(at, c, depth)| (c == '§' && depth == 0).then_some(at))
        .collect();
    let references = find_references(tree.leaf(passage), words).into_iter();
    references
        .filter(|found| matches!(found.cited, Cited::Section(_)))
        .map(|found| found.range)
        .filter(|range| {
            within.contains(&range.start) && outside.binary_search(&range.start).is_ok()
        })
        .collect()
}

/// `entry` is what follows a section's number.
fn wording_in(text: &str, entry: Range<usize>) -> Option<Range<usize>> {
    let (mut brackets, mut open) = (Vec::new(), None);
    let (mut colon, mut dot) = (None, None);
    for (offset, c, depth) in bracket_depths(text.get(entry.clone())?) {
        let (at, after) = (entry.start + offset, entry.start + offset + c.len_utf8());
        match (c, depth) {
            ('（' | '(', 1) => open = Some(after),
            ('）' | ')', 0) => brackets.extend(open.take().map(|start| start..at)),
            ('：' | '—' | CELL_BREAK, 0) => colon = colon.or(Some(after)),
            (':', 0) if text[after..].starts_with(' ') => colon = colon.or(Some(after)),
            ('·', 0) => dot = dot.or(Some(after)),
            _ => {}
        }
    }
    brackets.extend(open.map(|start| start..entry.end));
    let longest = brackets.into_iter().max_by_key(Range::len);
    // After a `·` there is mostly filler, unless it has figures that the brackets do not.
    let has_figures = |&start: &usize| {
        let is_outside = |at| !longest.as_ref().is_some_and(|inner| inner.contains(&(start + at)));
        let mut tokens = find_tokens(&text[start..entry.end]).into_iter();
        tokens.any(|token| {
            matches!(token.value, TokenValue::Figure(_)) && is_outside(token.range.start)
        })
    };
    let unbracketed = colon.or(dot.filter(has_figures)).map(|start| start..entry.end);
    unbracketed.and_then(|range| trimmed(text, range)).or_else(|| trimmed(text, longest?))
}

fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let rest = text[range.clone()].trim_start_matches(|c: char| c.is_whitespace() || c == '—');
    let wording = rest.trim_end_matches(|c: char| c.is_whitespace() || "+-、；;".contains(c));
    let start = range.end - rest.len();
    (wording.chars().count() >= SHORTEST_CHARS).then(|| start..start + wording.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wording_is_in_the_brackets_or_after_a_colon() {
        for (entry, expected) in [
            (" 量化 · 邻接（FP8 默认（见 PR）· 1.8× 容量）", Some("FP8 默认（见 PR）· 1.8× 容量")),
            (" 量化（新）· 邻接（FP8 成为默认", Some("FP8 成为默认")),
            (" 量化：FP8 成为默认（见 PR 36513） + ", Some("FP8 成为默认（见 PR 36513）")),
            (" 量化 · FP8 容量 1.8×", Some("FP8 容量 1.8×")),
            (" 量化 · 邻接扩增预备级（邻接）", None),
            (" Kernel/AI 自动化/Harness + ", None),
        ] {
            assert_eq!(wording_in(entry, 0..entry.len()).map(|range| &entry[range]), expected);
        }
    }
}
