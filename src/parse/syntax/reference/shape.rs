//! One function for each kind of reference, which matches it at the start of a text.

use std::ops::Range;

use super::Cited;
use crate::base::{ArxivId, SectionNumber, VersionLabel, Vocabulary, han_number, split_digits};

/// A reference at the start of some text, and what is left after it.
pub type Match<'a> = Option<(Cited, &'a str)>;

/// The ASCII letters, digits and dots that end `text`.
pub fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.').len()..]
}

pub fn is_path_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-./".contains(&byte)
}

pub fn file(text: &str) -> Match<'_> {
    let path = text[..text.bytes().take_while(|&byte| is_path_byte(byte)).count()]
        .trim_end_matches(['.', '-', '/']);
    let dot = path.bytes().rposition(|byte| byte == b'.')?;
    let (stem, extension) = (&path[..dot], &path[dot + 1..]);
    let is_text =
        ["md", "markdown", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let name = stem.rsplit('/').next().filter(|_| is_text)?;
    let paper =
        ArxivId::split_card(name).map(|(_, id, _)| id).or_else(|| Some(ArxivId::split(name)?.0));
    Some((Cited::File(paper), &text[path.len()..]))
}

/// `2609.27746` or `1531-2609-30216`, but not `1008.3408s`, `$1203.4567` or `0.2609.27746`.
pub fn paper<'a>(all_before: &str, before: &str, text: &'a str, words: &Vocabulary) -> Match<'a> {
    let id =
        ArxivId::split(text).or_else(|| ArxivId::split_card(text).map(|(_, id, rest)| (id, rest)));
    let is_in_number = before.ends_with(['$', '¥', '€', '£'])
        || matches!(before.as_bytes(), [.., b'0'..=b'9', b'.']);
    if let Some((id, rest)) = id.filter(|(_, rest)| ends_id(rest) && !is_in_number) {
        return Some((Cited::Paper(id), rest));
    }
    // `arXiv 2026-09` and `arXiv 2026.09` are dates.
    let length =
        text.bytes().take(24).take_while(|&byte| byte.is_ascii_digit() || byte == b'.').count();
    let written = text[..length].trim_end_matches('.');
    let looks_like_id = written
        .split_once('.')
        .is_some_and(|(_, serial)| serial.len() > 2 && !serial.contains('.'));
    (looks_like_id && announces_id(all_before, words))
        .then(|| (Cited::MalformedPaper, &text[written.len()..]))
}

/// Whether `before` ends in `arXiv`, or in a field that is named after it: `arXiv 号：`.
fn announces_id(before: &str, words: &Vocabulary) -> bool {
    let squeezed = |text: &str| text.replace([' ', ':', '：'], "").to_ascii_lowercase();
    let before = squeezed(&before[before.ceil_char_boundary(before.len().saturating_sub(40))..]);
    let mut fields = words.paper_fields.iter().map(|field| squeezed(field));
    before.ends_with("arxiv")
        || fields.any(|field| field.contains("arxiv") && before.ends_with(&field))
}

fn ends_id(rest: &str) -> bool {
    !matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..] | [b'%', ..])
        && !rest.starts_with(|c: char| c.is_ascii_alphanumeric())
}

/// `arXiv:2609.27746` with its prefix, and the old scheme, which starts with a letter.
pub fn prefixed_paper(text: &str) -> Match<'_> {
    let prefixed = text.split_at_checked(5).filter(|(word, _)| word.eq_ignore_ascii_case("arxiv"));
    let id = prefixed.map_or(text, |(_, rest)| rest.strip_prefix([':', '：']).unwrap_or(rest));
    let (id, rest) = ArxivId::split(id).filter(|(_, rest)| ends_id(rest))?;
    Some((Cited::Paper(id), rest))
}

/// `paper_card 1565`, also in the plural.
pub fn card<'a>(text: &'a str, words: &Vocabulary) -> Match<'a> {
    let number = words.card.iter().find_map(|word| text.strip_prefix(word))?;
    let number = number.strip_prefix('s').unwrap_or(number).trim_start_matches([' ', '#']);
    let (digits, rest) = split_digits(number);
    // `paper_card 9-28 入库` is a date, and `paper_card 1531-2609-30216` is read as a paper.
    let runs_on = matches!(rest.as_bytes(), [b'-' | b'.' | b':', b'0'..=b'9', ..]);
    Some((Cited::Card(digits.parse().ok().filter(|_| !runs_on)?), rest))
}

/// Its ranges are relative to `text`.
pub fn wikilink(text: &str) -> Match<'_> {
    let inner = text.strip_prefix('!').unwrap_or(text).strip_prefix("[[")?;
    let start = text.len() - inner.len();
    let length = inner.bytes().take(400).position(|byte| b"[]\n\t".contains(&byte))?;
    let (rest, end) = (inner[length..].strip_prefix("]]")?, start + length);
    let (name, label) = match inner[..length].find('|') {
        Some(bar) => (start..start + bar, start + bar + 1..end),
        None => (start..end, start..end),
    };
    let is_whole = !name.is_empty() && !label.is_empty();
    is_whole.then_some((
        if text.starts_with('!') {
            Cited::Embed { name, label }
        } else {
            Cited::Wikilink { name, label }
        },
        rest,
    ))
}

pub fn section(text: &str) -> Match<'_> {
    let place = text.strip_prefix('§')?.trim_start_matches(' ');
    if let Some((number, rest)) = SectionNumber::split(place) {
        return (!rest.starts_with(|c: char| c.is_ascii_alphabetic()) || number.is_bracketed())
            .then_some((Cited::Section(number), rest));
    }
    let skip_number = |text| split_digits(text).1;
    let rest = match han_number(place) {
        Some((_, rest)) => rest
            .strip_prefix('.')
            .map(skip_number)
            .filter(|after| after.len() + 1 < rest.len())
            .unwrap_or(rest),
        None => {
            let word =
                place.chars().take(12).take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum();
            let number = place[word..].strip_prefix(' ').unwrap_or(&place[word..]);
            Some(skip_number(number))
                .filter(|rest| rest.len() < number.len())
                .unwrap_or(&place[word..])
        }
    };
    (rest.len() < place.len()).then_some((Cited::Place, rest))
}

/// The `、(2)` of a list or the `–(11)` of a range, and where in `text` its number is written.
pub fn next_section(first: &SectionNumber, text: &str) -> Option<(Cited, Range<usize>)> {
    if let Some(listed) = text.strip_prefix(['、', '/']) {
        let (number, rest) = SectionNumber::split_bracketed(listed)?;
        return Some((
            Cited::Section(first.bracketed_sibling(number)?),
            text.len() - listed.len()..text.len() - rest.len(),
        ));
    }
    let end = text.strip_prefix(['-', '–', '—', '~', '～', '至'])?;
    let (last, rest) = match SectionNumber::split_bracketed(end) {
        Some((number, rest)) => (first.bracketed_sibling(number)?, rest),
        None => SectionNumber::split(end.strip_prefix('§').unwrap_or(end))
            .filter(|(last, _)| last.is_bracketed())?,
    };
    Some((
        Cited::SectionRangeEnd(first.clone(), last),
        text.len() - end.len()..text.len() - rest.len(),
    ))
}

/// Not the `v3.2` of `DeepSeek-v3.2` or `api/v3.2`, nor of `v3.2-rc1`; but both of `v3.4-v3.5`.
pub fn version<'a>(before: &str, text: &'a str, words: &Vocabulary) -> Match<'a> {
    let (label, rest) = VersionLabel::split(text)?;
    let in_name = before.strip_suffix(['-', '_', '/', '.']).is_some_and(|word| {
        let word = last_word(word);
        !word.is_empty() && VersionLabel::split(word).is_none()
    });
    let has_suffix = rest.strip_prefix('-').is_some_and(|suffix| {
        suffix.starts_with(|c: char| c.is_ascii_alphabetic())
            && VersionLabel::split(suffix).is_none()
            && words.editions.strip_start(suffix).is_none()
    });
    (!in_name && !has_suffix).then_some((Cited::Version(label), rest))
}

/// `9-28 11:50`, `9-30 0935` or `2026-09-28 11:50`, after a word that may be an author's name.
pub fn moment<'a>(before: &str, text: &'a str) -> Match<'a> {
    before.strip_suffix(' ').filter(|word| word.ends_with(|c: char| c.is_ascii_alphanumeric()))?;
    let after_day = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let time = after_day.strip_prefix(' ')?;
    let rest = time.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    let is_time = matches!(
        time.as_bytes()[..time.len() - rest.len()],
        [_, b':', _, _] | [_, _, b':', _, _] | [_, _, _, _]
    );
    let goes_on = rest.starts_with(|c: char| c.is_ascii_alphabetic() || ".-".contains(c))
        && rest.len() > 1
        && !rest.starts_with(". ");
    (is_time && !goes_on && text[..text.len() - after_day.len()].contains('-'))
        .then_some((Cited::Moment, rest))
}
