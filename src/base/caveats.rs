//! Words that take back what stands beside them, or cast doubt on it.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use serde::Deserialize;

use super::Words;

/// `[vocabulary] caveats`. They are sought beside every mention, and so all at once. Each matches in
/// any ASCII case, and as part of a word too: `retract` is in `Retracted`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Words")]
pub struct Caveats {
    words: Words,
    automaton: AhoCorasick,
}

impl From<Words> for Caveats {
    fn from(words: Words) -> Self {
        let automaton = AhoCorasick::builder().ascii_case_insensitive(true).build(words.iter());
        Self { automaton: automaton.expect("an automaton holds gigabytes of words"), words }
    }
}

impl PartialEq for Caveats {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Caveats {
    /// Where they stand in a part of `text`, in reading order.
    pub fn within(&self, text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let found = self.automaton.find_iter(&text[part.clone()]);
        found.map(move |word| part.start + word.start()..part.start + word.end())
    }
}
