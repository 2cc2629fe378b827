//! Finds figures, dates, releases, URLs and Latin names. An editor who rewords a text keeps these,
//! so they show where the text went.
//!
//! `SGLang PR #36513 于 2026 年 8 月合入，85 vs 380 ms` has the names `SGLang`, `PR` and `vs`, the
//! ticket `36513`, the date 2026-08, and the figures 85 ms and 380 ms.

use std::ops::Range;

use super::figure::Figure;
use super::name::split_name;
use super::url;
use crate::base::{ArxivId, split_date, split_digits};
use crate::parse::syntax::is_cjk;

/// Between two numbers, these share the second one's unit with the first: `22~136×`.
const CONNECTORS: [&str; 16] = [
    "vs", "vs.", "对", "比", "→", "->", "~", "～", "-", "–", "—", "到", "至", "和", "降到", "升到",
];

/// A token, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub range: Range<usize>,
    pub value: TokenValue<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenValue<'a> {
    /// A number with a unit, or of three digits or more with a separator: `2%`, `$3`, `16,200`, `0.928`.
    Figure(Figure),
    /// Any other, which may be a count, a year or a product's release: `45`, `2026`, the `12.8` of `CUDA 12.8`.
    Number(Figure),
    /// The number of an issue or a pull request: `#36513`.
    Ticket(Figure),
    /// The year, the month, and any day.
    Date((u32, u32, Option<u32>)),
    /// `v0.34.4-rc1` or `0.5.0`, without the `v`.
    Release(&'a str),
    /// Without its scheme.
    Url(&'a str),
    /// An arXiv id, without its version.
    Paper(&'a str),
    /// A Latin word, with the digits, hyphens and dots in it: `GLM-5.3-Flash`, `llama.cpp`, `8B`.
    Name(&'a str),
}

impl TokenValue<'_> {
    pub fn number(self) -> Option<Figure> {
        if let Self::Figure(figure) | Self::Number(figure) = self { Some(figure) } else { None }
    }
}

/// The tokens of a text, in reading order.
pub fn find_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(skipped) = text[at..].bytes().position(|byte| byte.is_ascii_alphanumeric()) {
        let start = at + skipped;
        let (value, rest) = split_token(&text[..start], &text[start..]);
        at = text.len() - rest.len();
        let start = start - usize::from(matches!(value, Some(TokenValue::Ticket(_))));
        tokens.extend(value.map(|value| Token { range: start..at, value }));
    }
    share_units(text, &mut tokens);
    tokens
}

pub fn has_figure(text: &str) -> bool {
    find_tokens(text).iter().any(|token| matches!(token.value, TokenValue::Figure(_)))
}

/// Each two neighbouring Han characters, which stand in for the words of a Chinese text.
pub fn han_pairs(text: &str) -> impl Iterator<Item = [char; 2]> {
    // Most are in the first range, and asking Unicode about each would take most of the time.
    let is_han = |&c: &char| matches!(c, '\u{4e00}'..='\u{9fff}') || is_cjk(c) && c.is_alphabetic();
    let mut previous = None;
    text.chars().filter_map(move |c| {
        let current = Some(c).filter(is_han);
        Some([std::mem::replace(&mut previous, current)?, current?])
    })
}

/// Reads what opens `text`, which is a letter or a digit. A time or a section's number is no token.
fn split_token<'a>(before: &str, text: &'a str) -> (Option<TokenValue<'a>>, &'a str) {
    if let Some((_, rest)) = url::split(text) {
        let written = &text[..text.len() - rest.len()];
        let address = written.split_once("://").map_or(written, |(_, address)| address);
        return (
            Some(TokenValue::Url(address.trim_start_matches("www.").trim_end_matches('/'))),
            rest,
        );
    }
    if before.trim_end_matches(' ').ends_with('§') {
        return (None, text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.'));
    }
    let (word, after_word) = split_name(text);
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        let release = word.strip_prefix(['v', 'V']).filter(|number| has_dots(number, 1));
        return (Some(release.map_or(TokenValue::Name(word), TokenValue::Release)), after_word);
    }
    if let Some(rest) = skip_time(text) {
        return (None, rest);
    }
    let (value, rest) = if let Some((date, rest)) = split_date(text) {
        (TokenValue::Date(date), rest)
    } else if let Some(id) = paper_in(word) {
        (TokenValue::Paper(id), after_word)
    } else if has_dots(word, 2) {
        (TokenValue::Release(word), after_word)
    } else if let Some((figure, rest)) = Figure::split(before, text) {
        (kind_of_number(figure, before, &text[..text.len() - rest.len()]), rest)
    } else {
        (TokenValue::Name(word), after_word)
    };
    (Some(value), rest)
}

fn kind_of_number(figure: Figure, before: &str, written: &str) -> TokenValue<'static> {
    // By its shape, the release `CUDA 12.8` is no different from the score `MMLU 85.2`.
    let may_be_release = !written.contains([',', '万'])
        && !written.starts_with("0.")
        && before
            .trim_end_matches([' ', '≥', '>', '='])
            .ends_with(|c: char| c.is_ascii_alphabetic());
    let is_exact = figure.number.has_three_digits() && written.contains([',', '.', '万']);
    match figure.unit {
        None if before.ends_with('#') => TokenValue::Ticket(figure),
        None if !is_exact || may_be_release => TokenValue::Number(figure),
        _ => TokenValue::Figure(figure),
    }
}

/// Whether a word opens with numbers that at least `least` dots join.
fn has_dots(word: &str, least: usize) -> bool {
    let numbers = word.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'.');
    word.starts_with(|c: char| c.is_ascii_digit())
        && numbers.filter(|&byte| byte == b'.').count() >= least
}

/// The id that a word is, without its version.
fn paper_in(word: &str) -> Option<&str> {
    let (id, rest) = ArxivId::split(word)?;
    rest.is_empty().then(|| &word[..id.as_str().len()])
}

/// `18:40`.
fn skip_time(text: &str) -> Option<&str> {
    let (hour, rest) = split_digits(text);
    let (minute, rest) = split_digits(rest.strip_prefix(':')?);
    // `方案1:85ms` is no time.
    (hour.len() <= 2 && minute.len() == 2 && minute < "60").then_some(rest)
}

/// In `894 vs 413 tok/s`, both figures are in tok/s.
fn share_units(text: &str, tokens: &mut [Token]) {
    let mut following: Option<(usize, &'static str)> = None;
    for token in tokens.iter_mut().rev() {
        let Some(mut figure) = token.value.number() else { continue };
        if let Some((start, unit)) = following
            && figure.unit.is_none()
            && CONNECTORS.contains(&text[token.range.end..start].trim_matches(' '))
        {
            figure.unit = Some(unit);
            token.value = TokenValue::Figure(figure);
        }
        following = figure.unit.map(|unit| (token.range.start, unit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<TokenValue<'_>> {
        find_tokens(text).into_iter().map(|token| token.value).collect()
    }

    fn figures(text: &str) -> Vec<String> {
        let figure = |value| {
            if let TokenValue::Figure(figure) = value { Some(figure.to_string()) } else { None }
        };
        values(text).into_iter().filter_map(figure).collect()
    }

    #[test]
    fn a_unit_reaches_back_over_a_range_or_a_comparison() {
        assert_eq!(
            figures("快 22~136×，894 vs 413 tok/s"),
            ["22×", "136×", "894tok/s", "413tok/s"]
        );
        assert_eq!(figures("利用率 85-92%；并发 10 → +5%"), ["85%", "92%", "5%"]);
    }

    #[test]
    fn dates_times_ids_and_product_numbers_are_no_figures() {
        let text = "2026-09-28 18:40 arXiv:2609.27746v2 §1.25 Llama 3.1 8B CUDA 12.8 H100 v0.30.1 #36513 \
                    45 层 https://a.org/50% 共 16,200 个，F1 0.928";
        assert_eq!(figures(text), ["16200", "0.928"]);
    }

    #[test]
    fn a_date_is_the_same_in_every_spelling() {
        for text in ["2026-03-21", "2026/3/21", "2026 年 3 月 21 日", "2026年3月21日"] {
            assert_eq!(
                find_tokens(text),
                [Token { range: 0..text.len(), value: TokenValue::Date((2026, 3, Some(21))) }]
            );
        }
        assert_eq!(values("2026-03 或 2026 年 3 月"), [TokenValue::Date((2026, 3, None)); 2]);
    }

    #[test]
    fn names_releases_and_addresses_stay_whole() {
        assert_eq!(
            values("llama.cpp v0.5.0 即 0.5.0；GLM-5.3-Flash（https://www.a.org/b/）。"),
            [
                TokenValue::Name("llama.cpp"),
                TokenValue::Release("0.5.0"),
                TokenValue::Release("0.5.0"),
                TokenValue::Name("GLM-5.3-Flash"),
                TokenValue::Url("a.org/b"),
            ]
        );
    }

    #[test]
    fn a_number_that_only_looks_like_an_id_is_a_figure() {
        assert!(matches!(find_tokens("1847.2500 tok/s")[0].value, TokenValue::Figure(_)));
    }
}
