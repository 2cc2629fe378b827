//! The sentences of a block.

use std::ops::Range;

use crate::parse::{Kind, Leaf};

const ENDS: [char; 4] = ['。', '！', '？', '；'];
const LATIN_ENDS: [char; 4] = ['.', '!', '?', ';'];
const CLOSERS: [char; 9] = ['”', '’', '）', '」', '』', '】', ')', '"', '\''];

/// Ranges that cover a leaf's text, without the spaces between them. There is at least one: a row,
/// a heading or a block of code is one sentence.
pub fn sentences(leaf: &Leaf) -> Vec<Range<usize>> {
    let text = leaf.text.as_str();
    let (mut found, mut start) = (Vec::new(), 0);
    let stops = text.match_indices(|c| ENDS.contains(&c) || LATIN_ENDS.contains(&c));
    for (at, stop) in stops.take_while(|_| leaf.kind == Kind::Paragraph) {
        if at < start {
            continue;
        }
        let is_latin = stop.is_ascii();
        let rest = text[at + stop.len()..]
            .trim_start_matches(|c| ENDS.contains(&c) || CLOSERS.contains(&c));
        let next = rest.trim_start();
        // `v3.45` and `et al. 2024` go on.
        let goes_on =
            is_latin && (next.len() == rest.len() || is_abbreviation(&text[start..at], stop));
        if !goes_on && !next.is_empty() {
            found.push(start..text.len() - rest.len());
            start = text.len() - next.len();
        }
    }
    found.push(start..text.len());
    found
}

/// Whether a full stop follows an initial, `vs`, `al` or `e.g`.
fn is_abbreviation(before: &str, stop: &str) -> bool {
    let word = before.rsplit([' ', '.']).next().unwrap_or_default();
    stop == "." && (1..=2).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_alphabetic())
}

/// A sentence without its last punctuation, which changes when another is put after it.
pub fn words(sentence: &str) -> &str {
    sentence.trim_end_matches(|c| ENDS.contains(&c) || LATIN_ENDS.contains(&c)).trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_at_stops_but_not_in_numbers_or_abbreviations() {
        for expected in [
            &["吞吐翻倍；", "延迟不变。", "他说：“够了。”", "完"][..],
            &["See v3.45 of Kwon et al. (e.g. this). ", "vLLM is fast! ", "Is it?"],
            &["https://example.org/a?b=1.2;c"],
            &[""],
        ] {
            let leaf = Leaf::plain(Kind::Paragraph, expected.concat());
            let found: Vec<_> = sentences(&leaf).into_iter().map(|at| &leaf.text[at]).collect();
            assert_eq!(found, expected.iter().map(|text| text.trim()).collect::<Vec<_>>());
        }
    }
}
