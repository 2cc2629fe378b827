//! The numbers of sections, in Arabic, Roman and Chinese numerals.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

use super::split_number;

/// A section's number, without its `§`: `1.(3)`, `6.99.2` or `IX`. `1.2` is never `1.(2)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct SectionNumber(Vec<Level>);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize,
)]
enum Level {
    Plain(u32),
    Bracketed(u32),
    Roman(u32),
}

impl SectionNumber {
    /// A number of one part.
    pub fn top(number: u32) -> Self {
        Self(vec![Level::Plain(number)])
    }

    /// Splits off the number that opens `text`: `1.(3)`, `1.（3）` and `1(3)` are the same.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (first, mut rest) = split_number(text, 3)
            .map(|(number, rest)| (Level::Plain(number), rest))
            .or_else(|| split_roman(text))
            .or_else(|| {
                let numeral = text.chars().next().filter(|c| ('Ⅰ'..='Ⅻ').contains(c))?;
                Some((Level::Roman(numeral as u32 - 'Ⅰ' as u32 + 1), &text[numeral.len_utf8()..]))
            })?;
        let mut parts = vec![first];
        while parts.len() < 6 {
            let after_dot = rest.strip_prefix(['.', '．']);
            let (part, after) = match Self::split_bracketed(after_dot.unwrap_or(rest)) {
                Some((number, after)) => (Level::Bracketed(number), after),
                None => match after_dot.and_then(|text| split_number(text, 3)) {
                    Some((number, after)) => (Level::Plain(number), after),
                    None => break,
                },
            };
            parts.push(part);
            rest = after;
        }
        (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some((Self(parts), rest))
    }

    /// `§1.(3)` or `1.(3)`, and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, rest) = Self::split(text.trim().trim_start_matches(['§', ' ']))?;
        rest.is_empty().then_some(number)
    }

    /// Splits off `(3)` or `（3）`.
    pub fn split_bracketed(text: &str) -> Option<(u32, &str)> {
        let (number, rest) = split_number(text.strip_prefix(['(', '（'])?, 2)?;
        Some((number, rest.strip_prefix([')', '）'])?))
    }

    /// `1.(3)` for `1` and 3.
    pub fn bracketed_child(&self, number: u32) -> Self {
        Self([&self.0[..], &[Level::Bracketed(number)]].concat())
    }

    /// `1.(11)` for `1.(3)` and 11.
    pub fn bracketed_sibling(&self, number: u32) -> Option<Self> {
        self.is_bracketed().then(|| self.ancestor(self.depth() - 1).bracketed_child(number))
    }

    /// The numbers strictly inside the range `1.(1)–(11)`.
    pub fn between(&self, last: &Self) -> Vec<Self> {
        match (self.0.last(), last.0.last()) {
            (Some(&Level::Bracketed(from)), Some(&Level::Bracketed(to))) => {
                (from + 1..to).filter_map(|number| self.bracketed_sibling(number)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The first `depth` parts.
    pub fn ancestor(&self, depth: usize) -> Self {
        Self(self.0.iter().take(depth).copied().collect())
    }

    pub fn is_under(&self, ancestor: &Self) -> bool {
        self.depth() > ancestor.depth() && self.0.starts_with(&ancestor.0)
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Whether it ends like `1.(3)`, a form that only living docs use.
    pub fn is_bracketed(&self) -> bool {
        matches!(self.0.last(), Some(Level::Bracketed(_)))
    }

    pub fn is_roman(&self) -> bool {
        matches!(self.0.first(), Some(Level::Roman(_)))
    }

    /// Its spelling in paths and anchors: `1-3`, `ix`.
    pub fn slug(&self) -> String {
        self.to_string().replace(['(', ')'], "").replace('.', "-").to_lowercase()
    }
}

/// Roman numerals up to XXXIX. Beyond them, letters such as `C` and `MD` are more often words.
fn split_roman(text: &str) -> Option<(Level, &str)> {
    let length = text.bytes().take(8).take_while(|byte| b"IVX".contains(byte)).count();
    let (letters, rest) = text.split_at(length);
    if letters.is_empty() || rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    (1..40).find(|&number| roman(number) == letters).map(|number| (Level::Roman(number), rest))
}

fn roman(number: u32) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat(number as usize / 10) + UNITS[number as usize % 10]
}

/// Splits off a Chinese numeral from 〇 to 九十九.
pub fn han_number(text: &str) -> Option<(u32, &str)> {
    fn digit(text: &str) -> Option<(u32, &str)> {
        let mut digits = (0..).zip("〇一二三四五六七八九".chars());
        digits.find_map(|(value, digit)| Some((value, text.strip_prefix(digit)?)))
    }
    let first = digit(text);
    let (tens, rest) = first.unwrap_or((1, text));
    let Some(rest) = rest.strip_prefix('十') else { return first };
    let (units, rest) = digit(rest).unwrap_or((0, rest));
    Some((tens * 10 + units, rest))
}

impl fmt::Display for SectionNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.0.iter().enumerate() {
            let dot = if index == 0 { "" } else { "." };
            match *part {
                Level::Plain(number) => write!(f, "{dot}{number}")?,
                Level::Bracketed(number) => write!(f, "{dot}({number})")?,
                Level::Roman(number) => write!(f, "{dot}{}", roman(number))?,
            }
        }
        Ok(())
    }
}
