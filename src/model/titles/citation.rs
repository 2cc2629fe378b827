//! The name that one citation gives its paper. The first of these that may be a title wins:
//!
//! 1. The link's own words: `[KVSET](…)`, but not `[论文链接](…)`.
//! 2. In a row, the column that is headed as titles.
//! 3. In a list of references, its own entry's title, or else nothing.
//! 4. Beside a bare id, a name in running text: `2609.27746 KVSET · …`.
//! 5. In a row, the first cell that reads as a title. Elsewhere, the words that open the passage.
//! 6. The line that opens its entry, where the passage is a mere `链接：…` below it.

use std::ops::Range;

use super::entry::Entry;
use super::{bibliography, looks, prose};
use crate::base::Vocabulary;
use crate::parse::{CELL_BREAK, Field, Leaf, Style, is_cjk};

/// A longer line is no entry of a list of references. It may cite thousands of papers.
const LONGEST_REFERENCE_BYTES: usize = 4000;

/// One place that cites a paper.
pub struct Citation<'a> {
    pub leaf: &'a Leaf,
    pub range: Range<usize>,
    /// Whether its passage cites no other paper.
    pub is_alone: bool,
}

/// What a citation calls its paper.
pub enum Name<'a> {
    /// Set apart by a link, bold type or a cell, and so likely whole.
    Title(&'a str),
    InProse(&'a str),
}

impl<'a> Citation<'a> {
    /// `entry` has the passages around it, which an old version's block does not.
    pub fn name(&self, entry: Option<&Entry<'a, '_>>, words: &Vocabulary) -> Option<Name<'a>> {
        let text = self.leaf.text.as_str();
        let written = &text[self.range.clone()];
        let is_number = written.bytes().filter(u8::is_ascii_digit).count() >= 7
            || words.card.strip_start(written).is_some();
        let is_link = self
            .leaf
            .marks
            .iter()
            .any(|mark| matches!(mark.style, Style::Link(_)) && mark.range == self.range);
        if (!is_number || is_link && written.split(' ').count() > 3)
            && let Some(title) = looks::as_title(written, words)
        {
            return Some(Name::Title(title));
        }
        let entry = entry.filter(|_| self.is_alone);
        let own_line = &text[self.line_start()..self.range.start];
        let in_references = || {
            let may_be_entry = own_line.len() <= LONGEST_REFERENCE_BYTES
                && !self.leaf.is_row()
                && !own_line.contains("arXiv:");
            may_be_entry.then(|| bibliography::title(own_line, words))?
        };
        if let Some(title) = entry.and_then(Entry::title_cell).or_else(in_references) {
            return title.map(Name::Title);
        }
        let in_prose = || {
            prose::name_beside(text, &self.range, words).filter(|_| is_number).map(Name::InProse)
        };
        let set_apart = || {
            self.set_apart(words)
                .or_else(|| entry.filter(|_| self.is_bare(words))?.title())
                .map(Name::Title)
        };
        if is_link || written.contains("://") {
            set_apart().or_else(in_prose)
        } else {
            // A bare id may stand amid any text, so the rest of its passage says little of it.
            in_prose()
                .or_else(|| set_apart().filter(|_| self.is_bare(words) || self.ends_its_line()))
        }
    }

    fn line_start(&self) -> usize {
        let before = &self.leaf.text.as_bytes()[..self.range.start];
        memchr::memrchr(b'\n', before).map_or(0, |at| at + 1)
    }

    /// A title in the citation's own passage.
    fn set_apart(&self, words: &Vocabulary) -> Option<&'a str> {
        if !self.is_alone {
            return None;
        }
        let (text, line) = (self.leaf.text.as_str(), self.line_start());
        // The lines above are of its entry only if its own line has no title: a venue, or authors.
        let own = text[line..self.range.start].split(" [").next().unwrap_or_default();
        let is_entry =
            own.split_whitespace().count() > 5 && looks::is_title(own, words) || own.contains("] ");
        if !self.leaf.is_row() {
            return self.opening_words(if is_entry { line } else { 0 }, words);
        }
        let mut titles = self.leaf.cells().filter_map(|cell| {
            if (cell.start..=cell.end).contains(&self.range.start) {
                self.opening_words(cell.start, words)
            } else {
                looks::as_title(text[cell].split('\n').next()?, words)
            }
        });
        // A sentence in Chinese is a remark on the paper.
        titles.find(|title| looks::is_distinctive(title) && !title.contains(['，', '。', '·']))
    }

    /// From `start`: the bold, italic or quoted words before the citation, or else all of the first
    /// line up to a link, unless that is a sentence.
    fn opening_words(&self, start: usize, words: &Vocabulary) -> Option<&'a str> {
        let text = self.leaf.text.as_str();
        let marks = || {
            self.leaf
                .marks
                .iter()
                .filter(|mark| (start..self.range.start).contains(&mark.range.start))
        };
        let stressed = marks()
            .filter(|mark| mark.style == Style::STRONG || mark.style == Style::Element("em"));
        for mark in stressed.take(2) {
            let written = &text[mark.range.start..mark.range.end.min(self.range.start)];
            let is_label = written.trim_end().ends_with([':', '：'])
                || text[mark.range.end..].starts_with([':', '：']);
            let opens = !text[start..mark.range.start].contains(char::is_alphabetic);
            let is_next_to_it = !text[mark.range.end.min(self.range.start)..self.range.start]
                .contains(char::is_alphanumeric);
            let title = looks::as_title(written, words)
                .filter(|title| !is_label || title.is_ascii() && looks::is_distinctive(title));
            if (opens || is_next_to_it) && title.is_some() {
                return title;
            }
        }
        let first_link = marks().find(|mark| {
            matches!(mark.style, Style::Link(_))
                && looks::is_generic(&text[mark.range.clone()], words)
        });
        let before = &text[start..first_link.map_or(self.range.start, |mark| mark.range.start)];
        let quoted = ["《》", "“”"].iter().find_map(|pair| {
            let mut signs = pair.chars();
            Some(before.rsplit_once(signs.next()?)?.1.split_once(signs.next()?)?.0)
        });
        if let Some(title) = quoted.and_then(|title| looks::as_title(title, words)) {
            return Some(title);
        }
        let line = before.split('\n').next()?;
        let line = match Field::parse(line) {
            Some(field) if field.is_one_of(&words.title) => field.value,
            Some(field)
                if field.label.contains(is_cjk) || looks::is_generic(field.label, words) =>
            {
                return None;
            }
            _ => line,
        };
        let is_sentence = line.contains(['，', '。'])
            || line
                .split_whitespace()
                .next_back()
                .is_some_and(|last| words.plain_words.contains(&last.to_owned()));
        let stands_apart = line.len() < before.len() || self.ends_its_line();
        looks::as_title(without_tags(line, words), words).filter(|_| stands_apart && !is_sentence)
    }

    /// Whether only other links follow it on its line.
    fn ends_its_line(&self) -> bool {
        let rest =
            self.leaf.text[self.range.end..].split(['\n', CELL_BREAK]).next().unwrap_or_default();
        !self.has_words(self.range.end..self.range.end + rest.len())
    }

    /// Whether its line has no words but a label and links: `- 链接: …`.
    fn is_bare(&self, words: &Vocabulary) -> bool {
        let before =
            self.leaf.text[..self.range.start].rsplit(['\n', '|', '·']).next().unwrap_or_default();
        let last_word = before.split_whitespace().next_back().unwrap_or_default();
        let ends_in_label = last_word.ends_with([':', '：']) && looks::is_generic(last_word, words);
        !self.leaf.is_row()
            && (ends_in_label
                || looks::is_generic(before, words)
                || self.ends_its_line() && Field::parse(&self.leaf.text).is_some())
    }

    /// Whether a range has letters outside links.
    fn has_words(&self, range: Range<usize>) -> bool {
        let links: Vec<_> = self
            .leaf
            .marks
            .iter()
            .filter(|mark| matches!(mark.style, Style::Link(_)))
            .take(20)
            .collect();
        let mut letters =
            self.leaf.text[range.clone()].char_indices().filter(|(_, c)| c.is_alphabetic());
        letters.any(|(at, _)| !links.iter().any(|link| link.range.contains(&(range.start + at))))
    }
}

/// A line without the dates and venues around its title: `[2024/05] Title. ICLR 2024.`
fn without_tags<'a>(line: &'a str, words: &Vocabulary) -> &'a str {
    let mut line = line.trim();
    while let Some((tag, rest)) =
        line.strip_prefix(['[', '(']).and_then(|inner| inner.split_once([']', ')']))
        && looks::is_generic(tag, words)
    {
        line = rest.trim_start();
    }
    loop {
        let trimmed = line.trim_end_matches([' ', '[', '(', '（', '.', ',', '-']);
        let last_stop =
            [". ", ", ", " (", " [", " - "].iter().filter_map(|stop| trimmed.rfind(stop)).max();
        match last_stop.filter(|&at| !looks::is_title(trimmed[at + 1..].trim_start(), words)) {
            Some(at) => line = &trimmed[..at],
            None => return trimmed,
        }
    }
}
