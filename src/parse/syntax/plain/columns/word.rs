//! Splits a flattened row into words that no cell boundary can fall within, and finds their shapes.

use std::ops::Range;

use crate::base::{ArxivId, DisputeId, SectionNumber, VersionLabel, Vocabulary, find_date};
use crate::parse::prose::{self, bracket_depths};
use crate::parse::syntax::is_cjk;

const STARS: [char; 3] = ['⭐', '★', '🌟'];
const STATUS_SIGNS: [char; 9] = ['✅', '❌', '🔴', '🟡', '🟢', '🟠', '🔵', '⏳', '🚧'];

/// Signs that join what is on both sides of them.
const CONNECTORS: [&str; 9] = ["+", "·", "=", "→", "->", "/", "&", "~", "vs"];

/// What a word looks like, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `85ms`, `75–90%`, `16,200 tok/s`.
    Figure,
    /// `—`, for a cell with no value.
    Blank,
    /// Of a paper or a dispute.
    Id,
    /// `2026-09-28-feed.md`, `1531-2609-30216`.
    File,
    /// `inbox/jay`.
    Folder,
    Date,
    Version,
    /// `极高 ⭐⭐⭐`, `中~低`.
    Rating,
    /// `✅ 稳定`.
    Status,
    /// `FAST 26`.
    Venue,
    /// `§1.(3)`.
    Section,
    Quoted,
    Text,
}

/// One or more words of a row that belong together.
pub struct Word<'a> {
    pub range: Range<usize>,
    /// Its text, without the bracketed remark or the stars that follow.
    pub stem: &'a str,
    pub shape: Shape,
}

impl Word<'_> {
    /// What follows the last digit of a figure.
    pub fn unit(&self) -> &str {
        self.stem.rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or_default().trim()
    }
}

/// Splits at spaces, but keeps a bracket with the word before it: `vLLM (tok/s)` is one.
pub fn at_spaces(line: &str) -> Vec<Range<usize>> {
    let has_quotes = line.matches(['"', '“', '”']).count().is_multiple_of(2);
    let (mut ranges, mut start, mut in_quotes) = (Vec::new(), 0, false);
    for (at, c, depth) in bracket_depths(line) {
        in_quotes ^= has_quotes && matches!(c, '"' | '“' | '”');
        if c == ' ' && depth == 0 && !in_quotes && !line[at + 1..].starts_with(['(', '（', ' ']) {
            ranges.push(start..at);
            start = at + 1;
        }
    }
    ranges.push(start..line.len());
    ranges
}

pub fn has_stars(text: &str) -> bool {
    bracket_depths(text).any(|(_, c, depth)| depth == 0 && STARS.contains(&c))
}

/// Stars stress the word before them, unless every row has some: then they may be a column.
pub fn split<'a>(row: &'a str, all_have_stars: bool, vocabulary: &Vocabulary) -> Vec<Word<'a>> {
    let mut words: Vec<Word> = Vec::new();
    let mut awaits_more = false;
    for range in at_spaces(row) {
        let (text, is_second) = (row[range.clone()].trim(), words.len() == 1);
        let next = word(row, range, vocabulary);
        let is_connector = CONNECTORS.contains(&text);
        let is_glued = std::mem::replace(&mut awaits_more, is_connector || is_bare_status(text));
        let Some(last) = words.last_mut() else {
            words.push(next);
            continue;
        };
        let is_stress = text.starts_with(STARS) && (!all_have_stars || last.shape == Shape::Rating);
        if is_glued || is_connector {
            last.range.end = next.range.end;
            if !matches!(last.shape, Shape::File | Shape::Section | Shape::Status)
                && !is_connector
                && last.shape != next.shape
            {
                last.shape = Shape::Text;
            }
        } else if is_stress || text.starts_with(['⚠', '⚬']) {
            last.range.end = next.range.end;
            if is_stress && last.shape == Shape::Text {
                last.shape = Shape::Rating;
            }
        } else if last.shape == Shape::Figure && last.unit().is_empty() && is_unit(next.stem) {
            *last = word(row, last.range.start..next.range.end, vocabulary);
        } else if !is_second && is_venue(last.stem, next.stem) {
            (last.range.end, last.shape) = (next.range.end, Shape::Venue);
        } else {
            words.push(next);
        }
    }
    words
}

fn word<'a>(row: &'a str, range: Range<usize>, vocabulary: &Vocabulary) -> Word<'a> {
    let text = row[range.clone()].trim();
    let stem = text.split(['(', '（', '⭐', '★', '🌟']).next().unwrap_or_default().trim_end();
    Word { range, stem, shape: shape(text, stem, vocabulary) }
}

fn shape(text: &str, stem: &str, vocabulary: &Vocabulary) -> Shape {
    let is_whole = |rest: Option<&str>| rest == Some("");
    let id = stem.strip_prefix("arXiv:").unwrap_or(stem);
    let date_length = stem
        .starts_with(['1', '2'])
        .then(|| find_date(stem))
        .flatten()
        .filter(|(_, at)| at.start == 0)
        .map(|(_, at)| at.end);
    if text.starts_with(['"', '“']) {
        Shape::Quoted
    } else if text.starts_with(STATUS_SIGNS) {
        Shape::Status
    } else if text
        .strip_prefix('§')
        .and_then(SectionNumber::split)
        .is_some_and(|(number, _)| number.is_bracketed())
    {
        Shape::Section
    } else if ["—", "–", "-", "N/A", "n/a"].contains(&stem) {
        Shape::Blank
    } else if is_whole(ArxivId::split(id).map(|(_, rest)| rest))
        || is_whole(DisputeId::split(stem, &vocabulary.dispute_prefix).map(|(_, rest)| rest))
        || stem.starts_with("10.") && stem.find('/') >= Some("10.1145".len())
    {
        Shape::Id
    } else if date_length == Some(stem.len()) {
        Shape::Date
    } else if date_length.is_some()
        || stem.ends_with(".md")
        || stem.ends_with(".txt")
        || ArxivId::split_card(stem).is_some()
    {
        Shape::File
    } else if is_figure(stem) {
        Shape::Figure
    } else if VersionLabel::split(stem).is_some() {
        Shape::Version
    } else if text.starts_with(STARS)
        || stem.split(['~', '～']).all(|part| vocabulary.severities.has(part))
    {
        Shape::Rating
    } else if stem.contains('/')
        && stem.bytes().all(|byte| byte.is_ascii_lowercase() || b"/_-.".contains(&byte))
    {
        Shape::Folder
    } else {
        Shape::Text
    }
}

fn is_figure(stem: &str) -> bool {
    let number =
        stem.trim_start_matches(['+', '-', '−', '±', '~', '≈', '<', '>', '≤', '≥', '$', '¥']);
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || ",.-–~～→%".contains(c));
    let written = &number[..number.len() - unit.len()];
    let is_short = unit.chars().count() <= 2 && unit.chars().all(char::is_alphabetic);
    number.starts_with(|c: char| c.is_ascii_digit())
        && !written.ends_with('-')
        && (is_short || is_unit(unit.trim_start()))
}

/// A known unit, or any short rate such as `MB/核`.
fn is_unit(text: &str) -> bool {
    let is_rate = text.split_once('/').is_some_and(|(amount, per)| {
        amount.len() <= 6
            && (1..=3).contains(&per.len())
            && !amount.starts_with(|c: char| c.is_ascii_digit())
    });
    is_rate && (text.is_ascii() || text.ends_with(is_cjk)) || prose::is_unit(text)
}

fn is_bare_status(text: &str) -> bool {
    text.starts_with(STATUS_SIGNS) && !text.contains(char::is_alphanumeric)
}

/// `OSDI 26` or `ICLR 2026`.
fn is_venue(name: &str, year: &str) -> bool {
    let is_acronym = name.len() >= 3 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    is_acronym && (is_year(year) || year.len() == 2 && is_year(&format!("20{year}")))
}

pub fn is_year(text: &str) -> bool {
    text.parse().is_ok_and(|year: u32| (2010..2040).contains(&year))
}
