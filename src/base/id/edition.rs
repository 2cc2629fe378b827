//! Which of the texts under one number is meant: the `morning` of `v3.45 morning`.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::VersionLabel;
use crate::base::Vocabulary;

/// How far after a label its edition may be named.
const REACH_CHARS: usize = 80;

/// One of `[vocabulary] editions`. Editions sort as they are listed there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Edition {
    rank: usize,
    name: Arc<str>,
}

impl Edition {
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// Splits off the edition that completes a label: ` morning` or `-morning`.
    pub fn split_suffix<'a>(after_label: &'a str, words: &Vocabulary) -> Option<(Self, &'a str)> {
        let text = after_label.strip_prefix(['-', '_']).unwrap_or(after_label);
        Self::split(text.trim_start_matches(' '), words)
    }

    /// The edition that is named beside a label, given the text after the label.
    ///
    /// | After `v3.45` | Edition |
    /// |---|---|
    /// | ` · 2026-09-28 05:00 CST · morning` | morning: only a date and signs come between |
    /// | `（§IX 105 morning 升档棒）` | morning: the bracket is about the label |
    /// | ` + jay morning brief` | none: the text has gone on to something else |
    pub fn beside(after_label: &str, words: &Vocabulary) -> Option<Self> {
        let mut depth = 0_usize;
        let mut previous = ' ';
        for (at, c) in after_label.char_indices().take(REACH_CHARS) {
            let rest = &after_label[at..];
            if !(previous.is_ascii_alphabetic() && c.is_ascii_alphabetic()) {
                if let Some((edition, _)) = Self::split(rest, words) {
                    return Some(edition);
                }
                VersionLabel::split(rest).is_none().then_some(())?;
            }
            let is_date_sign = c.is_ascii_uppercase() || "年月日".contains(c);
            match c {
                '（' | '(' => depth += 1,
                '）' | ')' => depth = depth.checked_sub(1)?,
                '\n' | '\t' => return None,
                _ if depth > 0 || is_date_sign => {}
                _ if c.is_alphabetic() || "+；;。，、§".contains(c) => return None,
                _ => {}
            }
            previous = c;
        }
        None
    }

    /// The longest edition that opens `text`. `night` does not open `nightly`.
    fn split<'a>(text: &'a str, words: &Vocabulary) -> Option<(Self, &'a str)> {
        let (rank, rest) = words.editions.split_start(text)?;
        Some((Self { rank, name: words.editions[rank].as_str().into() }, rest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edition_is_named_right_after_a_label_or_in_its_bracket() {
        for (after_label, expected) in [
            (" morning", Some("morning")),
            ("-Evening（22:00）", Some("evening")),
            (" afternoon", Some("afternoon")),
            (" · 2026-09-28 05:00 CST · morning", Some("morning")),
            ("（2026-09-28 05:00 CST · §IX 105 morning 升档棒）+ 其他", Some("morning")),
            ("（2026-09-28）+ jay morning brief", None),
            ("（上一版 v3.44 evening）", None),
            (" 已收录 morning 简报", None),
            (" nightly", None),
        ] {
            let found = Edition::beside(after_label, &Vocabulary::default());
            assert_eq!(found.as_ref().map(Edition::as_str), expected, "{after_label}");
        }
    }
}
