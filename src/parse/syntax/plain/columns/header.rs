//! Shares out the words of a flattened header among the columns that its rows have.
//!
//! `配置 LL conc 16 HT conc 16` over three columns is `配置`, `LL conc 16` and `HT conc 16`.

use std::ops::Range;

use super::word::{self, Shape, Word};
use crate::base::{Vocabulary, Words};
use crate::parse::prose::bracket_depths;
use crate::parse::syntax::is_cjk;

const MAX_HEADER_CHARS: usize = 100;

/// How firmly a space parts two headers, from not at all to certainly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// `arXiv ID`.
    None,
    /// Before a word in lower case or a number: `LL conc 16`.
    Unlikely,
    /// After a lone Latin word that may qualify a Chinese one: `TGI 退场时间`.
    Doubtful,
    /// `Peak Memory` may be one header or two.
    Possible,
    /// Chinese puts no space within a phrase.
    Certain,
}

/// The first line of a table.
pub struct Header<'a> {
    line: &'a str,
    words: Vec<Range<usize>>,
    /// After each word but the last.
    gaps: Vec<Gap>,
}

impl<'a> Header<'a> {
    /// `None` if the line is a sentence, or data like that of `first_row`.
    pub fn parse(line: &'a str, first_row: &[Word], vocabulary: &Vocabulary) -> Option<Self> {
        let is_sentence = line.ends_with(['.', ',', ':', '?', '!'])
            || bracket_depths(line).any(|(_, c, depth)| depth == 0 && "。，；：,？！".contains(c));
        if is_sentence || line.chars().nth(MAX_HEADER_CHARS).is_some() {
            return None;
        }
        let is_data = |word: &Word| match word.shape {
            Shape::Id | Shape::File | Shape::Section => true,
            Shape::Figure => first_row.iter().any(|below| {
                below.shape == Shape::Figure
                    && !word.unit().is_empty()
                    && below.unit() == word.unit()
            }),
            _ => false,
        };
        let words = word::at_spaces(line);
        if words.len() < 2 || word::split(line, false, vocabulary).iter().any(is_data) {
            return None;
        }
        let gaps = (1..words.len()).map(|next| gap(line, &words, next, vocabulary)).collect();
        Some(Self { line, words, gaps })
    }

    /// Whether it is a header even with no columns below: short nouns, unlike a line of prose.
    pub fn is_plain_to_see(&self) -> bool {
        let is_noun = |range: &Range<usize>| {
            let word = &self.line[range.clone()];
            if word.contains(is_cjk) {
                word.chars().count() <= 6
            } else {
                word.contains(char::is_uppercase)
            }
        };
        self.words.iter().all(is_noun)
    }

    pub fn ends_with_one_of(&self, names: &Words) -> bool {
        self.words.last().is_some_and(|last| names.has_label(&self.line[last.clone()]))
    }

    /// One header for each column. `opens_with_shape` says that the first column is not free text.
    pub fn one_each(&self, columns: usize, opens_with_shape: bool) -> Option<Vec<&'a str>> {
        [Gap::None, Gap::Unlikely, Gap::Doubtful].into_iter().find_map(|joined| {
            let is_cut = |&index: &usize| self.gap(index, opens_with_shape) > joined;
            let cuts: Vec<_> = (0..self.gaps.len()).filter(is_cut).collect();
            (cuts.len() + 1 == columns).then(|| self.cut(&cuts))
        })
    }

    /// Several headers over a column that could not be split, if there is only one way to place
    /// them. `capacities` says how many headers each column could stand under.
    pub fn shared(&self, capacities: &[usize], opens_with_shape: bool) -> Option<Vec<&'a str>> {
        let gaps: Vec<_> =
            (0..self.gaps.len()).filter(|&index| self.gaps[index] > Gap::Unlikely).collect();
        let surplus = (gaps.len() + 1).checked_sub(capacities.len())?;
        let room: usize = capacities.iter().map(|capacity| capacity - 1).sum();
        let roomy = capacities.iter().filter(|&&capacity| capacity > 1).count();
        if room < surplus || room > surplus && roomy > 1 {
            return None;
        }
        let (mut cuts, mut taken) = (Vec::new(), 0);
        for capacity in &capacities[..capacities.len() - 1] {
            taken += 1 + surplus.min(capacity - 1);
            cuts.push(gaps[taken - 1]);
        }
        cuts.iter()
            .all(|&index| self.gap(index, opens_with_shape) == Gap::Certain)
            .then(|| self.cut(&cuts))
    }

    /// The header over a column of ids or paths is one word, or one name such as `arXiv ID`.
    fn gap(&self, index: usize, opens_with_shape: bool) -> Gap {
        let is_first = || self.gaps.iter().position(|&gap| gap > Gap::Unlikely) == Some(index);
        if opens_with_shape && is_first() { Gap::Certain } else { self.gaps[index] }
    }

    fn cut(&self, gaps: &[usize]) -> Vec<&'a str> {
        let starts = [0].into_iter().chain(gaps.iter().map(|&gap| self.words[gap].end));
        let ends = gaps.iter().map(|&gap| self.words[gap].end).chain([self.line.len()]);
        starts.zip(ends).map(|(start, end)| &self.line[start..end]).collect()
    }
}

/// The gap before the word at `next`.
fn gap(line: &str, words: &[Range<usize>], next: usize, vocabulary: &Vocabulary) -> Gap {
    let stem = |index: usize| {
        line[words[index].clone()].split(['(', '（']).next().unwrap_or_default().trim()
    };
    let is_latin = |index: usize| !stem(index).contains(is_cjk);
    let is_minor = stem(next) == "ID" || !stem(next).contains(char::is_uppercase);
    match (is_latin(next - 1), is_latin(next)) {
        _ if vocabulary.paper_fields.has(&line[words[next - 1].start..words[next].end]) => {
            Gap::None
        }
        _ if stem(next) == "/" || stem(next - 1) == "/" => Gap::None,
        (true, true) if is_minor => Gap::Unlikely,
        (true, false) if next == 1 || !is_latin(next - 2) => Gap::Doubtful,
        (false, false) => Gap::Certain,
        _ => Gap::Possible,
    }
}
