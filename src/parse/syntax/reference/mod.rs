//! Finds what a passage cites, by shape alone.
//!
//! Whether `§3` or `v3.2` means the doc depends on the site, and is decided in `graph`.

mod url;

use std::ops::Range;

use super::{Kind, Leaf, Style};
use crate::base::{ArxivId, DisputeId, SectionNumber, VersionLabel, Vocabulary, han_number};

#[derive(Debug)]
pub struct Reference {
    pub range: Range<usize>,
    pub cited: Cited,
}

#[derive(Debug)]
pub enum Cited {
    Paper(ArxivId),
    /// What follows `arXiv`, looks like an id, and is none.
    MalformedPaper,
    /// `paper_card 1565`.
    Card(u32),
    /// The destination of a link, a bare URL, a DOI or an IETF draft.
    Url(String, Option<ArxivId>),
    Image(String),
    /// The ASCII end of a file's name, which may go on to the left in other scripts.
    File(Option<ArxivId>),
    /// `[[name]]` or `[[name|label]]`.
    Wikilink {
        name: Range<usize>,
        label: Range<usize>,
    },
    /// `![[name]]`, with the same parts.
    Embed {
        name: Range<usize>,
        label: Range<usize>,
    },
    /// A formula, which cites nothing but may be faulty.
    Formula,
    Section(SectionNumber),
    /// The `(11)` of `§1.(1)–(11)`, with the first and the last number.
    SectionRangeEnd(SectionNumber, SectionNumber),
    /// A `§` before something that no doc uses as a number: `§一.1`, `§增量 5`.
    Place,
    Dispute(DisputeId),
    DisputeRange(DisputeId, DisputeId),
    Version(VersionLabel),
}

impl Cited {
    pub fn paper(&self) -> Option<&ArxivId> {
        match self {
            Self::Paper(id) => Some(id),
            Self::Url(_, id) | Self::File(id) => id.as_ref(),
            _ => None,
        }
    }
}

/// The references in a leaf, by their start. Only an image can overlap another: its link.
pub fn find_references(leaf: &Leaf, words: &Vocabulary) -> Vec<Reference> {
    let mut scanner = Scanner { text: &leaf.text, words, found: Vec::new() };
    if matches!(leaf.kind, Kind::Code { .. }) {
        return scanner.found;
    }
    let mut start = 0;
    for mark in &leaf.marks {
        let range = mark.range.clone();
        let is_free = range.start >= start;
        if is_free
            && (mark.style == Style::CODE
                || matches!(mark.style, Style::Link(_) | Style::Image(_) | Style::Math))
        {
            scanner.prose(start..range.start, leaf);
            start = range.end;
        }
        match &mark.style {
            Style::Link(link) if is_free => scanner.link(range, &link.url),
            Style::Image(image) => scanner.push(range, Cited::Image(image.url.clone())),
            Style::Math => scanner.push(range, Cited::Formula),
            &Style::CODE if is_free => scanner.code(range),
            _ => {}
        }
    }
    scanner.prose(start..leaf.text.len(), leaf);
    scanner.found
}

struct Scanner<'a> {
    text: &'a str,
    words: &'a Vocabulary,
    found: Vec<Reference>,
}

/// A reference at the start of some text, and what is left after it.
type Match<'a> = Option<(Cited, &'a str)>;

impl<'a> Scanner<'a> {
    fn push(&mut self, range: Range<usize>, cited: Cited) {
        self.found.push(Reference { range, cited });
    }

    /// A link cites the paper that it leads to, or else the one that its text names.
    fn link(&mut self, range: Range<usize>, url: &str) {
        let paper = ArxivId::from_url(url)
            .or_else(|| self.aside(range.clone()).iter().find_map(|r| r.cited.paper().cloned()));
        self.push(range, Cited::Url(url.to_owned(), paper));
    }

    /// A code span is a reference only if it holds nothing but a path or an id.
    fn code(&mut self, range: Range<usize>) {
        let code = &self.text[range.clone()];
        let whole = self.aside(range.clone()).pop().filter(|found| match found.cited {
            Cited::File(_) => {
                found.range.end == range.end && (found.range == range || !code.is_ascii())
            }
            Cited::Url(_, ref paper) => paper.is_some() && found.range == range,
            Cited::Wikilink { .. } | Cited::Embed { .. } => false,
            _ => found.range == range,
        });
        self.found.extend(whole);
    }

    fn aside(&self, range: Range<usize>) -> Vec<Reference> {
        let mut scanner = Scanner { found: Vec::new(), ..*self };
        scanner.run(range);
        scanner.found
    }

    /// Emphasis ends a word, as its asterisks did in the source: `**https://a.org**后文`.
    fn prose(&mut self, range: Range<usize>, leaf: &Leaf) {
        let first = leaf.marks.partition_point(|mark| mark.range.start < range.start);
        let inside = leaf.marks[first..].iter().take_while(|mark| mark.range.start < range.end);
        let mut bounds: Vec<_> =
            inside.flat_map(|mark| [mark.range.start, mark.range.end.min(range.end)]).collect();
        bounds.sort_unstable();
        let mut start = range.start;
        for end in bounds.into_iter().chain([range.end]) {
            self.run(start..end);
            start = end;
        }
    }

    fn run(&mut self, range: Range<usize>) {
        let text = &self.text[..range.end];
        let bytes = text.as_bytes();
        let mut at = range.start;
        while at < bytes.len() {
            let byte = bytes[at];
            let previous = if at > range.start { bytes[at - 1] } else { b' ' };
            let may_start = match byte {
                b'[' | b'!' | b'.' | b'/' | b'_' | b'-' | 0xc2 => true,
                _ if byte.is_ascii_alphanumeric() => !previous.is_ascii_alphanumeric(),
                _ => self.may_open_word(byte),
            };
            let starts_path = is_path_byte(byte) && !is_path_byte(previous);
            match may_start
                .then(|| self.match_at(&text[range.start..at], &text[at..], starts_path))
                .flatten()
            {
                Some((cited, rest)) => at = self.accept(at..text.len() - rest.len(), cited, rest),
                None => at += 1,
            }
        }
    }

    /// Whether a dispute's prefix or a word for a card starts with this byte.
    fn may_open_word(&self, byte: u8) -> bool {
        let mut openers = self.words.card.iter().chain([&self.words.dispute_prefix]);
        openers.any(|word| word.as_bytes().first() == Some(&byte))
    }

    /// Records a match, and says where to go on.
    fn accept(&mut self, range: Range<usize>, mut cited: Cited, rest: &str) -> usize {
        let (start, end) = (range.start, range.end);
        if let Cited::Wikilink { name, label } | Cited::Embed { name, label } = &mut cited {
            for part in [name, label] {
                *part = start + part.start..start + part.end;
            }
        }
        let mut first = if let Cited::Section(first) = &cited { Some(first.clone()) } else { None };
        self.push(range, cited);
        let mut taken = 0;
        while let Some((next, written)) =
            first.take().and_then(|first| next_section(&first, &rest[taken..]))
        {
            first = if let Cited::Section(number) = &next { Some(number.clone()) } else { None };
            self.push(end + taken + written.start..end + taken + written.end, next);
            taken += written.end;
        }
        end + taken
    }

    fn match_at(&self, before: &str, text: &'a str, starts_path: bool) -> Match<'a> {
        let address = || {
            url::split(text)
                .map(|(url, rest)| (Cited::Url(url.clone(), ArxivId::from_url(&url)), rest))
        };
        if let Some(found) = address().or_else(|| starts_path.then(|| file(text))?) {
            return Some(found);
        }
        let by_first_byte = match text.as_bytes()[0] {
            b'0'..=b'9' => paper(&self.text[..self.offset_of(text)], before, text, self.words),
            b'[' | b'!' => wikilink(text),
            0xc2 => section(text),
            b'v' => version(before, text),
            _ => prefixed_paper(text),
        };
        by_first_byte.or_else(|| card(text, self.words)).or_else(|| self.dispute(before, text))
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn dispute(&self, before: &str, text: &'a str) -> Match<'a> {
        let (id, rest) = DisputeId::split(text, &self.words.dispute_prefix)?;
        // `Qwen-D2`, `P2/D4` and `D2-Net` are names. `D1/D2` is two disputes.
        let is_dispute = |word: &str| DisputeId::split(word, &self.words.dispute_prefix).is_some();
        let ends_name = before
            .strip_suffix(['-', '_', '/'])
            .map(last_word)
            .is_some_and(|word| word.contains(char::is_alphabetic) && !is_dispute(word));
        let starts_name = rest.strip_prefix('-').is_some_and(|word| {
            word.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_dispute(word)
        });
        let in_name = ends_name || starts_name;
        match id.split_range_end(rest) {
            _ if in_name => None,
            Some((last, rest)) => Some((Cited::DisputeRange(id, last), rest)),
            None => Some((Cited::Dispute(id), rest)),
        }
    }
}

/// The ASCII letters, digits and dots that end `text`.
fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.').len()..]
}

fn is_path_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-./".contains(&byte)
}

fn file(text: &str) -> Match<'_> {
    let path = text[..text.bytes().take_while(|&byte| is_path_byte(byte)).count()]
        .trim_end_matches(['.', '-', '/']);
    let (stem, extension) = path.rsplit_once('.')?;
    let is_text =
        ["md", "markdown", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let name = stem.rsplit('/').next().filter(|_| is_text)?;
    let paper =
        ArxivId::split_card(name).map(|(_, id, _)| id).or_else(|| Some(ArxivId::split(name)?.0));
    Some((Cited::File(paper), &text[path.len()..]))
}

/// `2609.27746` or `1531-2609-30216`, but not `1008.3408s`, `$1203.4567` or `0.2609.27746`.
fn paper<'a>(all_before: &str, before: &str, text: &'a str, words: &Vocabulary) -> Match<'a> {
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
fn prefixed_paper(text: &str) -> Match<'_> {
    let prefixed = text.split_at_checked(5).filter(|(word, _)| word.eq_ignore_ascii_case("arxiv"));
    let id = prefixed.map_or(text, |(_, rest)| rest.strip_prefix([':', '：']).unwrap_or(rest));
    let (id, rest) = ArxivId::split(id).filter(|(_, rest)| ends_id(rest))?;
    Some((Cited::Paper(id), rest))
}

/// `paper_card 1565`, also in the plural.
fn card<'a>(text: &'a str, words: &Vocabulary) -> Match<'a> {
    let number = words.card.iter().find_map(|word| text.strip_prefix(word))?;
    let number = number.strip_prefix('s').unwrap_or(number).trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    // `paper_card 9-28 入库` is a date, and `paper_card 1531-2609-30216` is read as a paper.
    let runs_on = matches!(rest.as_bytes(), [b'-' | b'.' | b':', b'0'..=b'9', ..]);
    Some((
        Cited::Card(number[..number.len() - rest.len()].parse().ok().filter(|_| !runs_on)?),
        rest,
    ))
}

/// Its ranges are relative to `text`.
fn wikilink(text: &str) -> Match<'_> {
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

fn section(text: &str) -> Match<'_> {
    let place = text.strip_prefix('§')?.trim_start_matches(' ');
    if let Some((number, rest)) = SectionNumber::split(place) {
        return (!rest.starts_with(|c: char| c.is_ascii_alphabetic()) || number.is_bracketed())
            .then_some((Cited::Section(number), rest));
    }
    let skip_number = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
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
fn next_section(first: &SectionNumber, text: &str) -> Option<(Cited, Range<usize>)> {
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
fn version<'a>(before: &str, text: &'a str) -> Match<'a> {
    let (label, rest) = VersionLabel::split(text)?;
    let in_name = before.strip_suffix(['-', '_', '/', '.']).is_some_and(|word| {
        let word = last_word(word);
        !word.is_empty() && VersionLabel::split(word).is_none()
    });
    let has_suffix = rest.strip_prefix('-').is_some_and(|suffix| {
        suffix.starts_with(|c: char| c.is_ascii_alphabetic())
            && VersionLabel::split(suffix).is_none()
    });
    (!in_name && !has_suffix).then_some((Cited::Version(label), rest))
}
