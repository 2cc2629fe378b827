//! The labels of a doc's versions.

use std::fmt;
use std::ops::Range;

use super::split_number;

/// The name of a version: `v3.45`, or `2026-09-28-1a2b3c4` where the doc carries no label.
///
/// Numbered labels sort by value, so v3.9 comes before v3.10. A label is safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VersionLabel {
    numbers: Vec<u32>,
    text: String,
}

impl VersionLabel {
    /// Splits off the `vN` or `vN.N…` that opens `text`.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        Self::split_numbers(text.strip_prefix('v')?)
    }

    /// The first label in `text` that is a word of its own, and where it stands.
    pub fn find(text: &str) -> Option<(Self, Range<usize>)> {
        text.match_indices(['v', 'V']).find_map(|(start, _)| {
            let (label, rest) = Self::split_numbers(&text[start + 1..])?;
            let in_word = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
            (!in_word).then_some((label, start..text.len() - rest.len()))
        })
    }

    /// Reads a value that is known to be a label, so that the `v` is optional: `3.10`, `v3.45 morning`.
    pub fn given(text: &str) -> Option<Self> {
        let bare =
            Self::split_numbers(text.trim()).filter(|(_, rest)| !rest.starts_with(['-', '/']));
        bare.map(|(label, _)| label).or_else(|| Some(Self::find(text)?.0))
    }

    /// A label without a number, made of the letters and digits of `name`.
    pub fn named(name: &str) -> Self {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let text: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
        Self { numbers: Vec::new(), text: if text.is_empty() { "unnamed".into() } else { text } }
    }

    pub fn is_numbered(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Whether a doc that is now at `newest` could once have had this label.
    pub fn leads_up_to(&self, newest: &Self) -> bool {
        let same_series = match (&self.numbers[..], &newest.numbers[..]) {
            ([_], [_]) => true,
            (numbers, newest) => numbers.len() == newest.len() && numbers.first() == newest.first(),
        };
        same_series && self <= newest
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    fn split_numbers(text: &str) -> Option<(Self, &str)> {
        let (major, mut rest) = split_number(text, 6)?;
        let mut numbers = vec![major];
        while let Some((number, after)) = rest.strip_prefix('.').and_then(|r| split_number(r, 6)) {
            numbers.push(number);
            rest = after;
        }
        let whole = numbers.len() <= 4 && !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        let written = &text[..text.len() - rest.len()];
        whole.then(|| (Self { numbers, text: format!("v{written}") }, rest))
    }
}

impl fmt::Display for VersionLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
