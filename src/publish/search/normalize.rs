//! Folds away what a reader would not tell apart: case, accents, width, and spacing around Chinese.
//!
//! `search-text.js` does the same to queries; `tests/fixtures/normalize.json` checks both.

use unicode_normalization::char::decompose_compatible;

use crate::parse::{OBJECT, is_cjk};

/// Works a character at a time, so that the browser can map a match back to the text as written.
pub fn push_normalized(out: &mut String, text: &str) {
    let mut last: Option<char> = None;
    let mut after_space = false;
    let mut push = |c: char| {
        if c.is_whitespace() || c.is_control() || c == OBJECT || c == '\u{feff}' {
            after_space = true;
            return;
        }
        // `KV 量化` is `KV量化`, but `数量 规划` does not hold `量规`.
        if std::mem::take(&mut after_space) && last.is_some_and(|last| is_cjk(last) == is_cjk(c)) {
            out.push(' ');
        }
        out.push(c);
        last = Some(c);
    };
    for c in text.chars() {
        match c {
            '\0'..='\x7f' => push(c.to_ascii_lowercase()),
            '\u{4e00}'..='\u{9fff}' => push(c),
            _ => decompose_compatible(c, |part| {
                part.to_lowercase().filter_map(without_accent).for_each(&mut push)
            }),
        }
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
