//! The labels of a doc's versions.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Edition, split_number};
use crate::base::Vocabulary;

/// The name of a version: `v3.45`, `v3.45-morning`, `R105`, `dev`, or `2026-09-28-1a2b3c4` where
/// the doc carries no label.
///
/// Numbered labels sort by value, so v3.9 comes before v3.10. A bare number stands for the last
/// text under it, and so comes after its editions. A label is safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct VersionLabel(Arc<Parts>);

/// Shared, since a label is copied into every link and claim that names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
struct Parts {
    numbers: Box<[u32]>,
    edition: Option<Edition>,
    /// All of it, with the edition.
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

    /// The first label in `text`, with the edition that is named beside it.
    pub fn find_with_edition(text: &str, words: &Vocabulary) -> Option<Self> {
        let (label, range) = Self::find(text)?;
        Some(label.with_edition(Edition::beside(&text[range.end..], words)))
    }

    /// The version that a 底本 names: `llm-infra.md v3.45（… morning …）`, or `agent.md R105`.
    pub fn of_baseline(value: &str, words: &Vocabulary) -> Option<Self> {
        let after_path = value.split_once(".md").map_or(value, |(_, rest)| rest);
        let lettered = Self::split_lettered(after_path.trim_start())
            .map(|(label, rest)| label.with_edition(Edition::beside(rest, words)));
        // In `R105（含 vLLM v0.11）`, the label in the remark is a product's.
        let outside_remarks = value.split(['（', '(']).next().and_then(Self::find);
        lettered
            .filter(|_| outside_remarks.is_none())
            .or_else(|| Self::find_with_edition(value, words))
    }

    /// Splits off a number with another letter than `v`: `R105`.
    pub fn split_lettered(text: &str) -> Option<(Self, &str)> {
        let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
        let (mut label, rest) = Self::split_numbers(&text[1..])?;
        if !letter.eq_ignore_ascii_case(&'v') {
            Arc::make_mut(&mut label.0).text.replace_range(..1, &text[..1]);
        }
        Some((label, rest))
    }

    /// A whole name as a user types it: `3.45`, `v3.45 morning`, `v3.45-morning`.
    pub fn typed(text: &str, words: &Vocabulary) -> Option<Self> {
        let text = text.trim();
        let (label, rest) = Self::split_numbers(text).or_else(|| Self::split_lettered(text))?;
        let (edition, after) = Edition::split_suffix(rest, words).unzip();
        after.unwrap_or(rest).is_empty().then(|| label.with_edition(edition))
    }

    /// The same number, with this edition or with none.
    pub fn with_edition(&self, edition: Option<Edition>) -> Self {
        if !self.is_numbered() {
            return self.clone();
        }
        let number = self.0.text.split('-').next().unwrap_or_default();
        let text = match &edition {
            Some(edition) => format!("{number}-{}", Self::named(edition.as_str())),
            None => number.to_owned(),
        };
        Self(Arc::new(Parts { numbers: self.0.numbers.clone(), edition, text }))
    }

    /// Without its edition: `v3.45` for `v3.45-morning`.
    pub fn bare(&self) -> Self {
        self.with_edition(None)
    }

    pub fn edition(&self) -> Option<&Edition> {
        self.0.edition.as_ref()
    }

    /// A label without a number, made of the letters and digits of `name`.
    pub fn named(name: &str) -> Self {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let text: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
        let text = if text.is_empty() { "unnamed".into() } else { text };
        Self(Arc::new(Parts { numbers: Box::default(), edition: None, text }))
    }

    /// Whether it names work that has no number yet, and so follows all that has one.
    pub fn is_upcoming(&self) -> bool {
        let last_word = || self.0.text.rsplit('-').next().unwrap_or_default().to_lowercase();
        !self.is_numbered()
            && ["dev", "latest", "next", "nightly", "unreleased"].contains(&last_word().as_str())
    }

    pub fn is_numbered(&self) -> bool {
        !self.0.numbers.is_empty()
    }

    /// Whether it is certain to come before `other`: v3.9 before v3.10, and a morning before the
    /// evening of its number. Nothing is certain of `v3.45` and `v3.45-morning`, or of `R2` and `v3`.
    pub fn is_before(&self, other: &Self) -> bool {
        let by_edition = self.0.edition.as_ref().zip(other.edition()).is_some_and(|(a, b)| a < b);
        self.has_letter_of(other)
            && (self.0.numbers < other.0.numbers || self.0.numbers == other.0.numbers && by_edition)
    }

    fn has_letter_of(&self, other: &Self) -> bool {
        self.is_numbered() && other.is_numbered() && self.0.text[..1] == other.0.text[..1]
    }

    /// Whether a doc that is now at `newest` could once have had this label.
    pub fn leads_up_to(&self, newest: &Self) -> bool {
        let same_series = match (&self.0.numbers[..], &newest.0.numbers[..]) {
            ([_], [_]) => true,
            (numbers, newest) => numbers.len() == newest.len() && numbers.first() == newest.first(),
        };
        same_series && self.has_letter_of(newest) && self.0.numbers <= newest.0.numbers
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// Splits off the `N.N…` that opens `text`, as the label `vN.N…`.
    pub fn split_numbers(text: &str) -> Option<(Self, &str)> {
        let (major, mut rest) = split_number(text, 6)?;
        let mut numbers = vec![major];
        while let Some((number, after)) = rest.strip_prefix('.').and_then(|r| split_number(r, 6)) {
            numbers.push(number);
            rest = after;
        }
        let whole = numbers.len() <= 4 && !rest.starts_with(|c: char| c.is_ascii_alphabetic());
        let written = &text[..text.len() - rest.len()];
        let parts =
            || Parts { numbers: numbers.into(), edition: None, text: format!("v{written}") };
        whole.then(|| (Self(Arc::new(parts())), rest))
    }
}

impl Ord for VersionLabel {
    fn cmp(&self, other: &Self) -> Ordering {
        let [left, right] = [self, other].map(|label| {
            (
                label.is_upcoming(),
                &label.0.numbers,
                label.0.edition.is_none(),
                &label.0.edition,
                &label.0.text,
            )
        });
        left.cmp(&right)
    }
}

impl PartialOrd for VersionLabel {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for VersionLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_baseline_is_not_taken_from_a_remark_on_it() {
        for (value, label) in [
            ("agent.md R105（含 vLLM v0.11）", "R105"),
            ("kb.md E1 v3.45", "v3.45"),
            ("kb.md（v3.45）", "v3.45"),
        ] {
            let read = VersionLabel::of_baseline(value, &Vocabulary::default());
            assert_eq!(read.unwrap().as_str(), label, "{value}");
        }
    }
}
