//! How far a list reaches on either side of its verb, and its entries.

use std::ops::Range;

use crate::base::Vocabulary;
use crate::parse::{Break, breaks, is_closing, is_opening};

/// A list is followed this far, which keeps the work linear.
const REACH_BYTES: usize = 3000;

const QUOTES: [(char, char); 3] = [('"', '"'), ('“', '”'), ('「', '」')];

/// The breaks of a part that no bracket of it holds, and then any that closes an outer bracket.
fn outer_breaks(text: &str, part: Range<usize>) -> impl Iterator<Item = (Range<usize>, Break)> {
    let mut depth = 0;
    breaks(text, part).filter_map(move |(sign, found)| {
        let (opens, closes) = (
            text[sign.clone()].starts_with(is_opening),
            text[sign.clone()].starts_with(is_closing),
        );
        depth += i32::from(opens) - i32::from(closes);
        if depth < 0 {
            Some((sign, Break::Part))
        } else {
            (depth == 0 && !closes).then_some((sign, found))
        }
    })
}

fn ends_list(sign: &str, found: Break) -> bool {
    found <= Break::Part || found == Break::Dot || matches!(sign, "，" | ",")
}

/// The list that starts here. A quotation is all of it.
pub fn from(text: &str, start: usize, words: &Vocabulary) -> Range<usize> {
    let reach = text.floor_char_boundary(start + REACH_BYTES);
    if let Some(end) = end_of_quotation(&text[start..reach]) {
        return start..start + end;
    }
    let mut ends = outer_breaks(text, start..reach)
        .filter(|(sign, found)| ends_list(&text[sign.clone()], *found));
    let end = ends.next().map_or(reach, |(sign, _)| sign.start);
    let mut verbs = words.claim_ends.find_in(text, start..end).map(|verb| verb.start);
    start
        ..verbs
            .find(|&at| opening_around(text, at).is_none_or(|opening| opening.start < start))
            .unwrap_or(end)
}

/// The list that ends here.
pub fn up_to(text: &str, end: usize) -> Range<usize> {
    let (reach, mut depth) = (text.ceil_char_boundary(end.saturating_sub(REACH_BYTES)), 0);
    let before = breaks(text, reach..end).rfind(|(sign, found)| {
        let sign = &text[sign.clone()];
        depth += i32::from(sign.starts_with(is_closing)) - i32::from(sign.starts_with(is_opening));
        depth < 0 || depth == 0 && (ends_list(sign, *found) || sign == "：")
    });
    before.map_or(reach, |(sign, _)| sign.end)..end
}

/// The innermost bracket that is open here.
pub fn opening_around(text: &str, at: usize) -> Option<Range<usize>> {
    let mut depth = 0;
    let mut signs = breaks(text, text.ceil_char_boundary(at.saturating_sub(REACH_BYTES))..at)
        .map(|(sign, _)| sign);
    signs.rfind(|sign| {
        let sign = &text[sign.clone()];
        depth += i32::from(sign.starts_with(is_closing)) - i32::from(sign.starts_with(is_opening));
        depth < 0
    })
}

/// What the first bracket of a part holds.
pub fn first_bracket(text: &str, part: Range<usize>) -> Option<Range<usize>> {
    let opening = text[part.clone()].find(['（', '('])? + part.start;
    let start = text.ceil_char_boundary(opening + 1);
    let mut closing = outer_breaks(text, start..part.end)
        .filter(|(sign, _)| text[sign.clone()].starts_with(is_closing));
    Some(start..closing.next().map_or(part.end, |(sign, _)| sign.start))
}

/// A list, cut at each ` + ` and `、`. No entry has spaces around it.
pub fn entries(text: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let is_quoted = end_of_quotation(&text[list.clone()]) == Some(list.len());
    let joints = outer_breaks(text, list.clone()).filter(|(sign, found)| {
        !is_quoted && (*found == Break::Plus || &text[sign.clone()] == "、")
    });
    let mut start = list.start;
    let entry =
        |joint: Range<usize>| trimmed(text, std::mem::replace(&mut start, joint.end)..joint.start);
    joints
        .map(|(sign, _)| sign)
        .chain(std::iter::once(list.end..list.end))
        .map(entry)
        .filter(|entry| !entry.is_empty())
        .collect()
}

pub fn trimmed(text: &str, part: Range<usize>) -> Range<usize> {
    let start = part.end - text[part.clone()].trim_start().len();
    start..start + text[part].trim().len()
}

pub fn is_quotation(text: &str) -> bool {
    end_of_quotation(text).is_some()
}

fn end_of_quotation(text: &str) -> Option<usize> {
    QUOTES.into_iter().find_map(|(opening, closing)| {
        Some(opening.len_utf8() + text.strip_prefix(opening)?.find(closing)? + closing.len_utf8())
    })
}
