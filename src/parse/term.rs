//! The parts of a text that outlive its rewording: figures, dates, releases, URLs and Latin names.
//!
//! `SGLang PR #36513 于 2026 年 8 月合入，85 vs 380 ms` has the names `SGLang`, `PR` and `vs`, the
//! ticket `36513`, the date 2026-08, and the figures 85 ms and 380 ms.

use std::ops::Range;

use chrono::Datelike;

use super::figure::Figure;
use super::syntax::is_cjk;
use crate::base::{ArxivId, find_date, split_digits};

/// Between two numbers, these share the second one's unit with the first: `22~136×`.
const JOINTS: [&str; 16] = [
    "vs", "vs.", "对", "比", "→", "->", "~", "～", "-", "–", "—", "到", "至", "和", "降到", "升到",
];

/// Each number of `1-2-3-…` looks ahead for a word, which without a limit would be quadratic.
const LONGEST_WORD: usize = 100;

/// A term, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term<'a> {
    pub range: Range<usize>,
    pub value: TermValue<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermValue<'a> {
    Figure(Figure),
    /// The number of an issue or a pull request: `#36513`.
    Ticket(Figure),
    /// The year, the month, and the day or 0.
    Date(u32, u32, u32),
    /// `v0.34.4-rc1` or `0.5.0`, without the `v`.
    Release(&'a str),
    /// Without its scheme.
    Url(&'a str),
    /// An arXiv id, without its version.
    Paper(&'a str),
    /// A Latin word, with the digits, hyphens and dots in it: `GLM-5.3-Flash`, `llama.cpp`, `8B`.
    Name(&'a str),
}

/// The terms of a text, in reading order.
pub fn find_terms(text: &str) -> Vec<Term<'_>> {
    let mut terms: Vec<Term> = Vec::new();
    let mut at = 0;
    while let Some(skipped) = text[at..].bytes().position(|byte| byte.is_ascii_alphanumeric()) {
        let start = at + skipped;
        let (value, rest) = split_term(&text[..start], &text[start..]);
        at = text.len() - rest.len();
        let start = start - usize::from(matches!(value, Some(TermValue::Ticket(_))));
        terms.extend(value.map(|value| Term { range: start..at, value }));
    }
    share_units(text, &mut terms);
    terms
}

/// The figures of a text that measure something, and where each is written.
pub fn find_figures(text: &str) -> Vec<(Figure, Range<usize>)> {
    let measurement = |term: Term| Some((term.measurement(text)?, term.range));
    find_terms(text).into_iter().filter_map(measurement).collect()
}

/// Each two neighbouring Han characters, which stand in for the words of a Chinese text.
pub fn han_pairs(text: &str) -> impl Iterator<Item = [char; 2]> {
    let pairs = text.chars().zip(text.chars().skip(1)).map(<[char; 2]>::from);
    pairs.filter(|pair| pair.iter().all(|&c| is_cjk(c) && c.is_alphabetic()))
}

impl Term<'_> {
    /// Its figure, if that has a unit or is too exact to be a count, a year or a product's number:
    /// `2%`, `16,200` and `0.928`, but not `45`, `2026` or the `3.1` of `Llama 3.1`.
    pub fn measurement(&self, text: &str) -> Option<Figure> {
        let TermValue::Figure(figure) = self.value else { return None };
        let is_exact =
            figure.number.has_three_digits() && text[self.range.clone()].contains([',', '.', '万']);
        (figure.unit.is_some() || is_exact).then_some(figure)
    }
}

/// Reads what opens `text`, which is a letter or a digit. A time or a section's number is no term.
fn split_term<'a>(before: &str, text: &'a str) -> (Option<TermValue<'a>>, &'a str) {
    if let Some((url, rest)) = split_url(text) {
        return (Some(TermValue::Url(url)), rest);
    }
    if before.trim_end_matches(' ').ends_with('§') {
        return (None, text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.'));
    }
    let (word, after_word) = split_word(text);
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        let release = word.strip_prefix(['v', 'V']).filter(|number| has_dots(number, 1));
        return (Some(release.map_or(TermValue::Name(word), TermValue::Release)), after_word);
    }
    if let Some(rest) = skip_time(text) {
        return (None, rest);
    }
    let (value, rest) = if let Some(date) = split_date(text) {
        date
    } else if let Some(id) = paper_in(word) {
        (TermValue::Paper(id), after_word)
    } else if has_dots(word, 2) {
        // `2026.09.28` is a day, and `0.34.4` a release.
        let day = find_date(word).filter(|(_, range)| range.len() == word.len());
        let date = day.map(|(day, _)| TermValue::Date(day.year_ce().1, day.month(), day.day()));
        (date.unwrap_or(TermValue::Release(word)), after_word)
    } else if let Some((figure, rest)) = Figure::split(text) {
        let is_ticket = before.ends_with('#') && figure.unit.is_none();
        (if is_ticket { TermValue::Ticket(figure) } else { TermValue::Figure(figure) }, rest)
    } else {
        (TermValue::Name(word), after_word)
    };
    (Some(value), rest)
}

fn split_url(text: &str) -> Option<(&str, &str)> {
    let address = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let end = address.find(|c: char| !c.is_ascii_graphic() || "()<>\"".contains(c));
    let (url, rest) = address.split_at(end.unwrap_or(address.len()));
    Some((url.trim_start_matches("www.").trim_end_matches(['/', '.', ',', ';']), rest))
}

/// Letters and digits, and each hyphen, dot or underscore that stands between two of them.
fn split_word(text: &str) -> (&str, &str) {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let is_joint = |at: usize| bytes.get(at).is_some_and(|byte| b"-._".contains(byte));
    let mut end = 0;
    while end < LONGEST_WORD && (is_letter(end) || is_joint(end) && is_letter(end + 1)) {
        end += 1;
    }
    text.split_at(end)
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
    (hour.len() <= 2 && minute.len() == 2).then_some(rest)
}

/// `2026-03-21`, `2026/3/21`, `2026-03` or `2026 年 3 月`.
fn split_date(text: &str) -> Option<(TermValue<'_>, &str)> {
    fn part(text: &str, sign: char, most: u32) -> Option<(u32, &str)> {
        let after_sign = text.trim_start_matches(' ').strip_prefix(sign);
        let spaced = after_sign.map(|rest| rest.trim_start_matches(' '));
        let (digits, rest) = split_digits(text.strip_prefix(['-', '/']).or(spaced)?);
        let number = digits.parse().ok().filter(|number| (1..=most).contains(number))?;
        (digits.len() <= 2).then_some((number, rest))
    }
    let after = |rest: &'_ str, sign: char| {
        rest.trim_start_matches(' ').strip_prefix(sign).map_or(rest.len(), str::len)
    };
    let (year, rest) = split_digits(text);
    let year = year.parse().ok().filter(|year| (1900..2100).contains(year))?;
    let (month, rest) = part(rest, '年', 12)?;
    let (day, left) = match part(rest, '月', 31) {
        Some((day, rest)) => (day, after(rest, '日')),
        None => (0, after(rest, '月')),
    };
    Some((TermValue::Date(year, month, day), &text[text.len() - left..]))
}

/// In `894 vs 413 tok/s`, both figures are in tok/s.
fn share_units(text: &str, terms: &mut [Term]) {
    let mut following: Option<(usize, &'static str)> = None;
    for term in terms.iter_mut().rev() {
        let TermValue::Figure(figure) = &mut term.value else { continue };
        if let Some((start, unit)) = following
            && figure.unit.is_none()
            && JOINTS.contains(&text[term.range.end..start].trim_matches(' '))
        {
            figure.unit = Some(unit);
        }
        following = figure.unit.map(|unit| (term.range.start, unit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<TermValue<'_>> {
        find_terms(text).into_iter().map(|term| term.value).collect()
    }

    fn figures(text: &str) -> Vec<String> {
        find_figures(text).iter().map(|(figure, _)| figure.to_string()).collect()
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
        let text = "2026-09-28 18:40 arXiv:2609.27746v2 §1.25 Llama 3.1 8B H100 v0.30.1 #36513 \
                    45 层 https://a.org/50% 共 16,200 个，F1 0.928";
        assert_eq!(figures(text), ["16200", "0.928"]);
    }

    #[test]
    fn a_date_is_the_same_in_every_spelling() {
        for text in ["2026-03-21", "2026/3/21", "2026 年 3 月 21 日", "2026年3月21日"] {
            assert_eq!(
                find_terms(text),
                [Term { range: 0..text.len(), value: TermValue::Date(2026, 3, 21) }]
            );
        }
        assert_eq!(values("2026-03 或 2026 年 3 月"), [TermValue::Date(2026, 3, 0); 2]);
    }

    #[test]
    fn names_releases_and_addresses_stay_whole() {
        assert_eq!(
            values("llama.cpp v0.5.0 即 0.5.0；GLM-5.3-Flash（https://www.a.org/b/）。"),
            [
                TermValue::Name("llama.cpp"),
                TermValue::Release("0.5.0"),
                TermValue::Release("0.5.0"),
                TermValue::Name("GLM-5.3-Flash"),
                TermValue::Url("a.org/b"),
            ]
        );
    }

    #[test]
    fn a_number_that_only_looks_like_an_id_is_a_figure() {
        assert!(matches!(find_terms("1847.2500 tok/s")[0].value, TermValue::Figure(_)));
    }
}
