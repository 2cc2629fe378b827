//! Folds away what a reader would not tell apart: case, accents, width, and spacing around Chinese.
//!
//! `search-text.js` does the same to queries; `tests/fixtures/normalize.json` checks both.

use unicode_normalization::char::decompose_compatible;

use super::traditional::simplify;
use crate::parse::{OBJECT, is_cjk};

/// Works a character at a time, so that the browser can map a match back to the text as written.
pub fn push_normalized(out: &mut String, mut text: &str) {
    let start = out.len();
    let mut after_space = false;
    let mut push = |piece: &str| {
        let Some(first) = piece.chars().next() else { return };
        if first.is_whitespace() || first.is_control() || first == OBJECT || first == '\u{feff}' {
            after_space = true;
            return;
        }
        // `KV 量化` is `KV量化`, but `数量 规划` does not hold `量规`.
        if std::mem::take(&mut after_space)
            && out[start..].ends_with(|last| is_cjk(last) == is_cjk(first))
        {
            out.push(' ');
        }
        out.push_str(piece);
    };
    while let Some(first) = text.chars().next() {
        let run = plain_run(text.as_bytes());
        if run > 0 || first.is_ascii() {
            push(&text[..run.max(1)]);
        } else {
            decompose_compatible(first, |part| {
                for c in part.to_lowercase().filter_map(without_accent) {
                    push(c.encode_utf8(&mut [0; 4]));
                }
            });
        }
        text = &text[run.max(first.len_utf8())..];
    }
    out[start..].make_ascii_lowercase();
}

/// The length of what opens `text` and needs no folding but that of case: Han characters, and
/// ASCII words with single spaces between them.
fn plain_run(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match rest {
            [b'!'..=b'~', b' ', b'!'..=b'~', ..] => &rest[2..],
            [b'!'..=b'~', after @ ..] => after,
            // U+4E00 to U+9FFF.
            [0xe4, 0xb8..=0xbf, _, after @ ..] | [0xe5..=0xe9, _, _, after @ ..] => after,
            _ => return text.len() - rest.len(),
        };
    }
}

/// `None` for a character that is only an accent.
fn without_accent(c: char) -> Option<char> {
    match c {
        // The stroke that makes `≠` of `=` is no accent.
        '\u{300}'..='\u{337}' | '\u{339}'..='\u{36f}' => None,
        // Unicode does not take these apart.
        'ø' => Some('o'),
        'ł' => Some('l'),
        'đ' => Some('d'),
        'ı' => Some('i'),
        _ => Some(c),
    }
}

pub fn normalized(text: &str) -> String {
    let mut out = String::new();
    push_normalized(&mut out, text);
    out
}

/// As the index has it: normalised, and in simplified characters.
pub fn folded(text: &str) -> String {
    let mut out = normalized(text);
    simplify(&mut out);
    out
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_fixture_that_the_browser_is_held_to() {
        let cases: Vec<(String, String)> =
            serde_json::from_str(include_str!("../../../tests/fixtures/normalize.json")).unwrap();
        for (text, expected) in cases {
            assert_eq!(super::normalized(&text), expected);
        }
    }
}
