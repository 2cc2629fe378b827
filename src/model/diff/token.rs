//! The units of a diff: clauses, then tokens.

use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Splits after `。；，、`, around ` · ` and ` + `, and before ①–⑳.
///
/// Sentences would not do: most of the briefings' longest lines hold no `。`.
pub fn clauses(text: &str) -> Vec<&str> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices().skip(1) {
        let before = &text[..at];
        let ends_clause = before.ends_with(['。', '；', '，', '、', '\n', '\t'])
            || [" · ", " + "].iter().any(|joint| before.ends_with(joint));
        if ends_clause || ('①'..='⑳').contains(&c) {
            clauses.push(&text[start..at]);
            start = at;
        }
    }
    clauses.extend((start < text.len()).then(|| &text[start..]));
    clauses
}

/// A Han character is a token. Words, ids, URLs and numbers such as `1,885.68` or `78.6%` stay whole.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = if is_word(first) { word_length(text) } else { first.len_utf8() };
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(token)
    })
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || ('\u{c0}'..='\u{52f}').contains(&c) && c.is_alphabetic()
}

fn word_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_word);
        let after_digit = text[..text.len() - rest.len()].ends_with(|c: char| c.is_ascii_digit());
        let after_joint = match rest.as_bytes() {
            [b',', b'0'..=b'9', ..] if after_digit => &rest[1..],
            _ => rest.trim_start_matches(['-', '.', '/', ':', '_', '=', '?', '&', '#', '%']),
        };
        if !after_joint.starts_with(is_word) {
            return text.len() - rest.strip_prefix('%').unwrap_or(rest).len();
        }
        rest = after_joint;
    }
}

/// A text's pairs of neighbouring tokens, for telling an edited text from an unrelated one.
///
/// `缓存命中` has five pairs: `^缓`, `缓存`, `存命`, `命中`, `中$`. It shares three with `缓存集中`,
/// so the two are 60% alike.
pub struct Fingerprint(Vec<u64>);

impl Fingerprint {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let words = texts.into_iter().flat_map(tokens).filter(|token| !token.trim().is_empty());
        let mut previous = "";
        let pair = |token| FxBuildHasher.hash_one((std::mem::replace(&mut previous, token), token));
        let mut pairs: Vec<_> = words.chain([""]).map(pair).collect();
        pairs.sort_unstable();
        Self(pairs)
    }

    /// Dice's coefficient: 0 for no pair in common, 1 for all.
    pub fn similarity(&self, other: &Self) -> f64 {
        f64::from(2 * self.shared(other)) / (self.0.len() + other.0.len()) as f64
    }

    /// About how much of this text is in another. The pairs at its two ends need not be.
    pub fn share_in(&self, other: &Self) -> f64 {
        f64::from(self.shared(other)) / self.0.len().saturating_sub(2).max(1) as f64
    }

    /// How many tokens the text has, without spaces.
    pub fn token_count(&self) -> usize {
        self.0.len() - 1
    }

    fn shared(&self, other: &Self) -> u32 {
        let (mut left, mut right, mut shared) = (0, 0, 0);
        while let (Some(a), Some(b)) = (self.0.get(left), other.0.get(right)) {
            shared += u32::from(a == b);
            left += usize::from(a <= b);
            right += usize::from(b <= a);
        }
        shared
    }
}
