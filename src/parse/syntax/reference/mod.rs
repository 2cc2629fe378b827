//! Finds what a passage cites, by shape alone.
//!
//! Whether `§3` or `v3.2` means the doc depends on the site, and is decided in `graph`.
//!
//! `DeepSeek v3.2 §3（arXiv:2609.27746）` gives a version, a section and a paper.

mod shape;

use std::ops::Range;

use self::shape::{Match, is_path_byte, last_word};
use super::{Kind, Leaf, Style};
use crate::base::{ArxivId, DisputeId, SectionNumber, VersionLabel, Vocabulary};
use crate::parse::prose::url;

/// The first byte of `§`.
const SECTION_SIGN: u8 = "§".as_bytes()[0];

/// A stretch of a leaf's text that looks like a reference.
#[derive(Debug)]
pub struct Reference {
    pub range: Range<usize>,
    pub cited: Cited,
}

/// The kind of a reference, and what its text alone tells.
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
    /// A day and a time, which may name a note: the `9-28 11:50` of `jay 9-28 11:50`.
    Moment,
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
    let mut scanner =
        Scanner { text: &leaf.text, words, openers: &openers(words), found: Vec::new() };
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

/// For each byte, whether `§`, a dispute's prefix or a word for a card starts with it.
fn openers(words: &Vocabulary) -> [bool; 256] {
    let mut openers = [false; 256];
    openers[usize::from(SECTION_SIGN)] = true;
    for word in words.card.iter().chain([&words.dispute_prefix]) {
        word.bytes().take(1).for_each(|byte| openers[usize::from(byte)] = true);
    }
    openers
}

/// The length of the ordinary word that opens `text`, if it is one. What may be an address, a path,
/// an id or a label has a digit or a sign after its first letters: `www.`, `hep-th`, `v3`, `arXiv：`.
fn plain_word_length(text: &[u8]) -> Option<usize> {
    let length = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let goes_on = text.get(length).is_some_and(|&next| is_path_byte(next) || next == b':');
    (length > 0 && !goes_on && !text[length..].starts_with("：".as_bytes())).then_some(length)
}

struct Scanner<'a> {
    text: &'a str,
    words: &'a Vocabulary,
    openers: &'a [bool; 256],
    found: Vec<Reference>,
}

impl<'a> Scanner<'a> {
    fn push(&mut self, range: Range<usize>, cited: Cited) {
        self.found.push(Reference { range, cited });
    }

    /// A link cites the paper that it leads to, or else the one that its text names.
    fn link(&mut self, range: Range<usize>, url: &str) {
        let paper = ArxivId::from_url(url)
            .or_else(|| self.peek(range.clone()).iter().find_map(|r| r.cited.paper().cloned()));
        self.push(range, Cited::Url(url.to_owned(), paper));
    }

    /// A code span is a reference only if it holds nothing but a path or an id.
    fn code(&mut self, range: Range<usize>) {
        let code = &self.text[range.clone()];
        let whole = self.peek(range.clone()).pop().filter(|found| match found.cited {
            Cited::File(_) => {
                found.range.end == range.end && (found.range == range || !code.is_ascii())
            }
            Cited::Url(_, ref paper) => paper.is_some() && found.range == range,
            Cited::Wikilink { .. } | Cited::Embed { .. } => false,
            _ => found.range == range,
        });
        self.found.extend(whole);
    }

    /// The references in `range`, without recording them.
    fn peek(&self, range: Range<usize>) -> Vec<Reference> {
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
            let is_opener = self.openers[usize::from(byte)];
            // Most of a text is Chinese or ordinary words, and is passed over here.
            if !is_opener && !byte.is_ascii() {
                let is_idle = |&&byte: &&u8| !byte.is_ascii() && !self.openers[usize::from(byte)];
                at += bytes[at..].iter().take_while(is_idle).count();
                continue;
            }
            if !is_opener && let Some(length) = plain_word_length(&bytes[at..]) {
                at += length;
                continue;
            }
            let previous = if at > range.start { bytes[at - 1] } else { b' ' };
            let may_start = match byte {
                b'[' | b'!' | b'.' | b'/' | b'_' | b'-' => true,
                _ if byte.is_ascii_alphanumeric() => !previous.is_ascii_alphanumeric(),
                _ => is_opener,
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
            first.take().and_then(|first| shape::next_section(&first, &rest[taken..]))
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
        if let Some(found) = address().or_else(|| starts_path.then(|| shape::file(text))?) {
            return Some(found);
        }
        let by_first_byte = match text.as_bytes()[0] {
            b'0'..=b'9' => {
                shape::paper(&self.text[..self.offset_of(text)], before, text, self.words)
                    .or_else(|| shape::moment(before, text))
            }
            b'[' | b'!' => shape::wikilink(text),
            SECTION_SIGN => shape::section(text),
            b'v' => shape::version(before, text, self.words),
            _ => shape::prefixed_paper(text),
        };
        by_first_byte
            .or_else(|| shape::card(text, self.words))
            .or_else(|| self.dispute(before, text))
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
