//! The lines of a flattened text, with their list markers taken off.

use crate::parse::syntax::Marker;

const BULLETS: [char; 4] = ['•', '◦', '▪', '●'];

/// A line that is not blank.
pub struct Line<'a> {
    pub number: usize,
    pub indent: usize,
    /// Without its indent and its list marker, but with its tabs, which may end empty cells.
    pub text: &'a str,
    pub marker: Option<Marker>,
    pub follows_blank: bool,
}

impl<'a> Line<'a> {
    pub fn split(text: &'a str) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut follows_blank = true;
        for (number, line) in (1..).zip(text.lines()) {
            let text = line.trim();
            if !text.is_empty() {
                let indent = line.chars().take_while(|c| c.is_whitespace()).count();
                let (marker, text) = match split_marker(text, indent) {
                    Some((marker, text)) => (Some(marker), text),
                    None => (None, line.trim_matches(' ')),
                };
                lines.push(Self { number, indent, text, marker, follows_blank });
            }
            follows_blank = text.is_empty();
        }
        lines
    }
}

fn split_marker(text: &str, indent: usize) -> Option<(Marker, &str)> {
    if let Some(rest) = text.strip_prefix(BULLETS).or_else(|| text.strip_prefix("- ")) {
        return Some((Marker::Bullet, rest.trim_start()));
    }
    // Without an indent, `1. 全景` may be a heading, and keeps its number in the text.
    let (start, rest) = split_ordinal(text).filter(|_| indent > 0)?;
    Some((Marker::Number { start }, rest))
}

/// Splits off the `3. ` of a numbered item.
pub fn split_ordinal(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let rest = text[digits..].strip_prefix(". ")?;
    Some((text[..digits].parse().ok()?, rest.trim_start()))
}

/// The pieces of a line before, between and after some offsets, which are in order.
pub fn cut_at<'a>(line: &'a str, offsets: &[usize]) -> Vec<&'a str> {
    let bounds = [&[0], offsets, &[line.len()]].concat();
    bounds.windows(2).map(|pair| &line[pair[0]..pair[1]]).collect()
}
