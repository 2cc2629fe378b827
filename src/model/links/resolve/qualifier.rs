//! What stands just before a reference, which tells whose section or version it is.

use super::Resolver;
use crate::base::{DisputeId, SectionNumber, VersionLabel, Vocabulary};
use crate::model::corpus::{DocId, FileId};
use crate::model::links::Target;

/// The longest title that can stand between two sections of one list.
const MAX_GAP_BYTES: usize = 90;

/// The name before a reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Qualifier {
    /// `llm-infra.md §3`, `v3.45 §3`.
    Doc(DocId, Option<VersionLabel>),
    /// `benchmarks.md §6`, with the file if it is in the site.
    File(Option<FileId>),
    /// `DeepSeek v3.2`, `jay 17:00 §6`.
    Word(String),
    /// No name: punctuation, Chinese prose, or a word such as `see`.
    None,
}

/// A reference that has been resolved.
pub struct Previous {
    /// Its end in the passage's text.
    end: usize,
    /// What it passes on to a reference that follows directly.
    qualifier: Qualifier,
    /// For a section, whether its number was bracketed.
    section: Option<bool>,
}

impl Resolver<'_> {
    pub(super) fn remember(&mut self, end: usize, qualifier: Qualifier) {
        self.previous = Some(Previous { end, qualifier, section: None });
    }

    /// For a reference that names a file. `target` is where it leads.
    pub(super) fn remember_file(
        &mut self,
        end: usize,
        file: Option<FileId>,
        target: Option<&Target>,
    ) {
        match target {
            Some(&Target::Doc(doc)) => self.remember(end, Qualifier::Doc(doc, None)),
            _ => self.remember(end, Qualifier::File(file)),
        }
    }

    pub(super) fn remember_section(
        &mut self,
        end: usize,
        qualifier: Qualifier,
        is_bracketed: bool,
    ) {
        self.previous = Some(Previous { end, qualifier, section: Some(is_bracketed) });
    }

    /// The previous reference, if it is near enough to matter, and the text since.
    fn gap(&self, start: usize) -> Option<(&Previous, &str)> {
        let previous = self.previous.as_ref()?;
        Some((
            previous,
            self.text().get(previous.end..start).filter(|gap| gap.len() <= MAX_GAP_BYTES)?,
        ))
    }

    pub(super) fn qualifier(&self, start: usize) -> Qualifier {
        let words = self.words();
        if let Some((previous, gap)) = self.gap(start) {
            let gap = gap.trim_matches(' ');
            // `Triton v3.1 → v3.2` goes on about Triton.
            if matches!(previous.qualifier, Qualifier::Word(_))
                && (["→", "->", "/"].contains(&gap) || words.until.has(gap))
            {
                return previous.qualifier.clone();
            }
            if gap.is_empty() || words.possessive.has(gap) || words.editions.has(gap) {
                // In the flattened row `jay 15:05 §一.2 §1.(3)`, the next cell starts afresh.
                let has_ended =
                    previous.section.is_some() && !matches!(previous.qualifier, Qualifier::Doc(..));
                return if has_ended { Qualifier::None } else { previous.qualifier.clone() };
            }
        }
        let before = self.text()[..start].trim_end_matches(' ');
        let length = before
            .bytes()
            .rev()
            .take(80)
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_./:+".contains(byte))
            .count();
        let word = &before[before.len() - length..];
        if word.is_empty()
            && let Some(rest) = words.the_paper.strip_end(before)
        {
            return Qualifier::Word(before[rest.len()..].to_owned());
        }
        let is_plain = !word.trim_end_matches('+').ends_with(|c: char| c.is_ascii_alphanumeric())
            || words.plain_words.has(word)
            || words.editions.has(word)
            || DisputeId::split(word, &words.dispute_prefix).is_some();
        match self.lookup.doc_named(word) {
            Some(doc) => Qualifier::Doc(doc, None),
            None if is_plain => Qualifier::None,
            None => Qualifier::Word(word.to_owned()),
        }
    }

    /// In `v3.45 §1.(2) 推理调度 + §1.(3)`, the second section is of v3.45 too.
    pub(super) fn section_qualifier(
        &self,
        start: usize,
        number: Option<&SectionNumber>,
    ) -> Qualifier {
        let is_bracketed = number.is_some_and(SectionNumber::is_bracketed);
        let continued = self.gap(start).filter(|(previous, gap)| {
            let is_same_kind = previous.section.is_some_and(|was_bracketed| {
                matches!(previous.qualifier, Qualifier::Doc(..)) && number.is_some()
                    || was_bracketed == is_bracketed
            });
            let is_joined =
                gap.trim_end().ends_with(['+', '、', '/', ',', '-', '–', '—', '~', '～', '至'])
                    || self.words().conjunctions.strip_end(gap.trim_end()).is_some();
            is_same_kind && is_joined && !gap.contains(['。', '；', '，', '（', '·', '\n', '\t'])
        });
        continued.map_or_else(|| self.qualifier(start), |(previous, _)| previous.qualifier.clone())
    }
}

/// Whether a word reads as a file, a time or a paper: `llm-inference-vector-db`, `17:00`.
pub fn names_source(word: &str, words: &Vocabulary) -> bool {
    words.the_paper.has(word) || word.contains(|c: char| c.is_ascii_digit() || "-_/:".contains(c))
}
