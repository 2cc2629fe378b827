//! The one rule by which a word of the vocabulary is found in a text.
//!
//! It matches in any case. A Chinese word matches anywhere, and a Latin one only as a whole word:
//! `list` is not in `Specialist`, nor `night` in `nightly`. In running text it may have an ending,
//! as in `Disputes` and `retracted`.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, Input, MatchKind, packed};
use serde::Deserialize;

use crate::base::distinct;

const ENDINGS: [&str; 10] = ["", "s", "d", "e", "es", "ed", "ing", "ion", "ions", "ible"];

/// Literal words that all mean one thing. None is blank.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Words {
    list: Vec<String>,
    /// Made on first use, since most lists are only compared with one word at a time.
    finder: OnceLock<Finder>,
}

/// Finds the leftmost of some words, and of those the longest.
#[derive(Clone, Debug)]
enum Finder {
    /// Several times as fast, but only for a few words that have no case.
    Packed(packed::Searcher),
    Automaton(AhoCorasick),
}

impl Finder {
    fn new(words: &[String]) -> Self {
        // The automaton folds the case of ASCII only.
        let capitalised = |word: &String| {
            let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
            [word.clone(), word.to_lowercase(), initial.to_uppercase() + rest]
        };
        let spellings = distinct(words.iter().flat_map(capitalised));
        let has_latin = words.iter().any(|word| word.contains(is_latin));
        let mut packed =
            packed::Config::new().match_kind(packed::MatchKind::LeftmostLongest).builder();
        let packed = (!has_latin).then(|| packed.extend(&spellings).build()).flatten();
        packed.map(Self::Packed).unwrap_or_else(|| {
            let mut builder = AhoCorasick::builder();
            builder.ascii_case_insensitive(has_latin).match_kind(MatchKind::LeftmostLongest);
            Self::Automaton(
                builder.build(&spellings).expect("an automaton holds gigabytes of words"),
            )
        })
    }

    fn find(&self, text: &str, part: Range<usize>) -> Option<Range<usize>> {
        let found = match self {
            Self::Packed(searcher) => searcher.find_in(text, part.into()),
            Self::Automaton(automaton) => automaton.find(Input::new(text).range(part)),
        };
        Some(found?.range())
    }
}

impl Words {
    /// Whether all of `text` is one of the words.
    pub fn has(&self, text: &str) -> bool {
        self.iter().any(|word| word.eq_ignore_ascii_case(text))
    }

    /// The same for a field's label, which may have spaces, an emoji and a remark: `📌 arxiv号（新）`.
    pub fn has_label(&self, label: &str) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let before_remark = text.chars().take_while(|c| !"（(".contains(*c));
            before_remark.filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        self.iter().any(|word| letters(word).eq(letters(label)))
    }

    /// Where the words stand in a part of `text`, in reading order.
    pub fn find_in(&self, text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let finder = self.finder.get_or_init(|| Finder::new(self));
        let next = move |start| finder.find(text, start..part.end);
        let found = std::iter::successors(next(part.start), move |word| next(word.end));
        found.filter_map(|word| with_ending(text, word))
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.find_in(text, 0..text.len()).next().is_some()
    }

    /// `text` with `gap` in the place of each of the words.
    pub fn replace_in<'a>(&self, text: &'a str, gap: &str) -> Cow<'a, str> {
        let mut replaced = Cow::Borrowed(text);
        for word in Vec::from_iter(self.find_in(text, 0..text.len())).into_iter().rev() {
            replaced.to_mut().replace_range(word, gap);
        }
        replaced
    }

    /// The place in the list of the longest word that opens `text`, and what follows that word.
    pub fn split_start<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let opening = self.iter().enumerate().filter_map(|(place, word)| {
            let (start, rest) = text.split_at_checked(word.len())?;
            (start.eq_ignore_ascii_case(word) && !is_one_word(start, rest)).then_some((place, rest))
        });
        opening.min_by_key(|(_, rest)| rest.len())
    }

    pub fn strip_start<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.split_start(text)?.1)
    }

    /// What precedes the longest word that ends `text`.
    pub fn strip_end<'a>(&self, text: &'a str) -> Option<&'a str> {
        let ending = self.iter().filter_map(|word| {
            let (rest, end) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
            (end.eq_ignore_ascii_case(word) && !is_one_word(rest, end)).then_some(rest)
        });
        ending.min_by_key(|rest| rest.len())
    }

    /// `text`, up to the first of the words that follows a space.
    pub fn cut<'a>(&self, text: &'a str) -> &'a str {
        let mut spaces = text.match_indices(' ').map(|(at, _)| at);
        &text
            [..spaces.find(|&at| self.strip_start(&text[at + 1..]).is_some()).unwrap_or(text.len())]
    }
}

/// [`Words::find_in`] for one word that is in no list, such as the stem of one that is.
pub fn find_word(text: &str, word: &str) -> Vec<Range<usize>> {
    let folded =
        if word.contains(is_latin) { text.to_ascii_lowercase().into() } else { Cow::from(text) };
    let word = word.to_ascii_lowercase();
    let found = memchr::memmem::find_iter(folded.as_bytes(), &word).map(|at| at..at + word.len());
    found.filter_map(|range| with_ending(text, range)).collect()
}

/// `found` with its ending, unless it is only part of another word.
fn with_ending(text: &str, found: Range<usize>) -> Option<Range<usize>> {
    let (before, word, after) = (&text[..found.start], &text[found.clone()], &text[found.end..]);
    let ends_word = |ending: &&str| {
        after.split_at_checked(ending.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(ending) && !is_one_word(word, rest)
        })
    };
    let ending = ENDINGS.into_iter().find(ends_word).filter(|_| !is_one_word(before, word))?;
    Some(found.start..found.end + ending.len())
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn is_one_word(left: &str, right: &str) -> bool {
    left.ends_with(is_latin) && right.starts_with(is_latin)
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl Hash for Words {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.list.hash(hasher);
    }
}

impl Deref for Words {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.list
    }
}

impl From<&str> for Words {
    fn from(joined_by_bars: &str) -> Self {
        Self {
            list: joined_by_bars.split('|').map(str::to_owned).collect(),
            finder: OnceLock::new(),
        }
    }
}

impl TryFrom<Vec<String>> for Words {
    type Error = &'static str;

    fn try_from(list: Vec<String>) -> Result<Self, Self::Error> {
        if list.iter().any(|word| word.trim().is_empty()) {
            return Err("the vocabulary holds an empty word");
        }
        Ok(Self { list, finder: OnceLock::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_words_match_whole_and_chinese_ones_anywhere() {
        let words = Words::from("night|已|änderung");
        assert_eq!(words.strip_start("Night 3"), Some(" 3"));
        assert_eq!(words.strip_start("nightly"), None);
        assert_eq!(words.strip_end("fortnight"), None);
        assert_eq!(words.strip_end("早已"), Some("早"));
        assert_eq!(words.cut("KV nightly Cache 已收录"), "KV nightly Cache");
        assert_eq!(words.replace_in("Nights, nightly, 早已, Änderung", "_"), "_, nightly, 早_, _");
    }
}
