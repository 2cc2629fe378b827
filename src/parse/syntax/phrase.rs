//! The shapes of single lines that carry structure: fields, and the headings of items, disputes
//! and sections. The configuration gives the words; this is the grammar around them.

use crate::base::{DisputeId, SectionNumber, Vocabulary, Words, han_number};
use crate::parse::prose::ends_in_bracket;

const COLONS: [char; 2] = ['：', ':'];
const STARS: [char; 2] = ['⭐', '🌟'];
const MAX_LABEL_CHARS: usize = 24;

/// `label：value`.
pub struct Field<'a> {
    pub label: &'a str,
    /// Everything after the colon.
    pub value: &'a str,
}

impl<'a> Field<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut window = text.char_indices().take(MAX_LABEL_CHARS + 1);
        let (at, colon) = window.find(|(_, c)| COLONS.contains(c))?;
        let (label, value) = (text[..at].trim(), &text[at + colon.len_utf8()..]);
        // `arXiv:2609.27746`, `18:40` and `https://…` are no fields.
        let binds_tightly = colon == ':'
            && label.ends_with(|c: char| c.is_ascii_alphanumeric())
            && value.starts_with(|c: char| c.is_ascii_graphic())
            && !value.starts_with("http");
        let is_label = label.contains(char::is_alphabetic)
            && !label.contains(['。', '；', '！', '？', '\n', '\t'])
            && !ends_in_bracket(&text[..at]);
        (is_label && !binds_tightly).then_some(Self { label, value })
    }

    pub fn is_one_of(&self, labels: &Words) -> bool {
        labels.has_label(self.label)
    }

    /// Whether it is a field whose value the wiki reads.
    pub fn is_known(&self, words: &Vocabulary) -> bool {
        self.is_one_of(&words.filed_under)
            || self.is_one_of(&words.baseline)
            || self.is_one_of(&words.paper_fields)
            || self.is_one_of(&words.credibility)
            || self.is_one_of(&words.severity)
    }
}

/// `增量 3：…（⭐⭐⭐）` or `承接稳态精修预备级锚定 #1：…`.
pub struct ItemHeading<'a> {
    /// `增量 3`.
    pub label: &'a str,
    pub has_colon: bool,
    pub title: &'a str,
    pub stars: Option<usize>,
}

impl<'a> ItemHeading<'a> {
    pub fn parse(text: &'a str, words: &Vocabulary) -> Option<Self> {
        let text = skip_ornaments(HeadingNumber::split(text).map_or(text, |(_, title)| title));
        let number =
            words.item.strip_start(text)?.trim_start().trim_start_matches(['#', '＃']).trim_start();
        let rest = number.trim_start_matches(char::is_numeric);
        let rest = if rest.len() < number.len() { rest } else { han_number(number)?.1 };
        // `增量 6 条汇总` and `增量 2026 展望` count and date; they number nothing.
        let is_count = words.counters.strip_start(rest.trim_start()).is_some()
            || number[..number.len() - rest.len()].chars().count() > 3;
        if is_count || rest.starts_with(char::is_alphanumeric) {
            return None;
        }
        let (title, trailing) = split_trailing_marks(skip_separator(rest), &STARS);
        // In `title（⭐⭐⭐）remark` the stars count too, and stay in the title.
        let mut brackets = title
            .split(['(', '（'])
            .skip(1)
            .filter_map(|inner| Some(inner.split_once([')', '）'])?.0));
        let is_rating = |text: &&str| text.contains(STARS) && !text.contains(char::is_alphanumeric);
        let marks = Some(trailing).filter(is_rating).or_else(|| brackets.find(is_rating));
        let stars = marks.unwrap_or_default().matches(STARS).count();
        Some(Self {
            label: &text[..text.len() - rest.len()],
            has_colon: rest.trim_start().starts_with(COLONS),
            title,
            stars: (stars > 0).then_some(stars),
        })
    }
}

/// `D195：…（⚠⚠⚬）`, `⚠⚬⚬ D212：…` or `矛盾 2（D220）：…`.
pub struct DisputeHeading<'a> {
    pub id: DisputeId,
    pub has_colon: bool,
    pub title: &'a str,
    /// Its ⚠ marks as written; may be empty.
    pub marks: &'a str,
}

impl<'a> DisputeHeading<'a> {
    pub fn parse(text: &'a str, words: &Vocabulary) -> Option<Self> {
        const MARKS: [char; 2] = ['⚠', '⚬'];
        let opening = text.trim_start();
        let named =
            opening.strip_prefix("[x]").or(words.dispute.strip_start(opening)).map(skip_ornaments);
        let named = named.filter(|rest| rest.starts_with(&words.dispute_prefix));
        let bracketed = named.is_none().then(|| bracketed_id(text, words)).flatten();
        let from_id = named.or(bracketed).unwrap_or(skip_ornaments(text));
        let (id, rest) = DisputeId::split(from_id, &words.dispute_prefix)?;
        if id.split_range_end(rest).is_some() {
            return None;
        }
        let is_mark = |c| MARKS.contains(&c) || c == '\u{fe0f}';
        let closers: &[char] = if bracketed.is_some() { &['）', ')'] } else { &[']', '】'] };
        let rest = rest.trim_start_matches(closers);
        let after_marks = rest.trim_start_matches(|c| is_mark(c) || c == ' ');
        // `D3（已解决）：…` has a remark before its colon.
        let remark =
            after_marks.strip_prefix(['（', '(']).and_then(|inner| inner.split_once(['）', ')']));
        let (remark, after_remark) =
            remark.filter(|(_, after)| after.starts_with(COLONS)).unwrap_or(("", after_marks));
        let (title, trailing) = split_trailing_marks(skip_separator(after_remark), &MARKS);
        let leading = text[..text.len() - from_id.len()].trim_matches(|c| !is_mark(c));
        let middle = rest[..rest.len() - after_marks.len()].trim();
        let marks = [leading, middle, remark.trim_matches(|c| !is_mark(c)), trailing]
            .into_iter()
            .find(|marks| !marks.is_empty());
        Some(Self {
            id,
            has_colon: after_remark.starts_with(COLONS),
            title,
            marks: marks.unwrap_or_default(),
        })
    }
}

/// The text from the id on, in `矛盾 2（D220）：…`. Any short word may be numbered so, but an item's.
fn bracketed_id<'a>(text: &'a str, words: &Vocabulary) -> Option<&'a str> {
    const LONGEST_LEAD: usize = 12;
    let text = skip_ornaments(text);
    let (at, bracket) = text.char_indices().take(LONGEST_LEAD).find(|(_, c)| "（(".contains(*c))?;
    let (lead, from_id) = (text[..at].trim_end(), &text[at + bracket.len_utf8()..]);
    let (_, rest) = DisputeId::split(from_id, &words.dispute_prefix)?;
    let word = lead.trim_end_matches(|c: char| c.is_numeric() || " #".contains(c));
    let is_numbered =
        word.len() < lead.len() && !word.is_empty() && word.chars().all(char::is_alphabetic);
    let is_heading = rest.strip_prefix(['）', ')'])?.starts_with(COLONS);
    (is_heading && (is_numbered && !words.item.has(word) || words.dispute.has(word)))
        .then_some(from_id)
}

/// The number that opens a heading.
pub enum HeadingNumber {
    /// `1.`, `§1`, `一、`, `§1.(3)`, `6.99.2`, `§IX`.
    Whole(SectionNumber),
    /// `(3)`, which counts within the section above.
    Bracketed(u32),
}

impl HeadingNumber {
    /// Splits a heading into its number and its title.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let text = skip_ornaments(text);
        if let Some((number, rest)) = SectionNumber::split_bracketed(text) {
            return Some((Self::Bracketed(number), skip_separator(rest)));
        }
        let (has_sign, text) =
            text.strip_prefix('§').map_or((false, text), |rest| (true, rest.trim_start()));
        if let Some((number, rest)) = han_number(text) {
            let is_number = rest.starts_with(['、', '.', '．']) || has_sign;
            return is_number
                .then(|| (Self::Whole(SectionNumber::top(number)), skip_separator(rest)));
        }
        let (number, rest) = SectionNumber::split(text)?;
        let is_number = has_sign
            || number.is_bracketed()
            || rest.starts_with(['.', '．', '、', '：'])
            // `I think` and `100 篇论文` are titles; `IX 变更日志` and `3 共识` are numbered.
            || rest.starts_with(char::is_whitespace)
                && !opens_with_unit(rest)
                && if number.is_roman() { text.len() - rest.len() > 1 } else { number.ancestor(1) < SectionNumber::top(100) };
        is_number.then(|| (Self::Whole(number), skip_separator(rest)))
    }
}

/// `1.58 bit 量化` and `2 倍加速` open with a quantity.
fn opens_with_unit(text: &str) -> bool {
    let after = ["bits", "bit", "比特", "倍", "GB", "ms"]
        .iter()
        .find_map(|unit| text.trim_start().strip_prefix(unit));
    after.is_some_and(|after| !after.starts_with(|c: char| c.is_ascii_alphanumeric()))
}

/// Skips the emoji and signs that decorate the start of a heading.
fn skip_ornaments(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"§(（".contains(c))
}

fn skip_separator(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix(['：', ':', '.', '．', '、', '·', '—', '–', '｜', '|', '】'])
        .or(text.strip_prefix("- "))
        .unwrap_or(text)
        .trim()
}

/// Splits `title（⭐⭐⭐）` or `title ⭐⭐⭐` into the title and the marks.
fn split_trailing_marks<'a>(text: &'a str, marks: &[char]) -> (&'a str, &'a str) {
    let inner = text.strip_suffix([')', '）']).unwrap_or(text);
    let before = inner.trim_end_matches(|c| marks.contains(&c) || c == '\u{fe0f}' || c == ' ');
    let found = inner[before.len()..].trim();
    if !found.contains(marks) {
        return (text, "");
    }
    let is_bracketed = inner.len() < text.len();
    // In `title（new ⭐⭐）` the bracket holds more than the marks, and stays in the title.
    let title =
        if is_bracketed { before.strip_suffix(['(', '（']).unwrap_or(text) } else { before };
    (title.trim_end(), found)
}
