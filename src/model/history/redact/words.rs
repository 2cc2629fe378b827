//! A text as its bare words, so that a sentence is found whatever its markup and line breaks.

use std::ops::Range;

/// A line or a clause with fewer letters and digits than these, such as `1.` or `但是`, is in too
/// many sentences to stand for one.
const SHORTEST_LINE: usize = 2;
const SHORTEST_CLAUSE: usize = 4;

/// ` 吞 吐 3 5 vllm `, of `**吞吐** 3.5× (vLLM)`. Each word has a space on both sides, so one such
/// text is within another only as whole words.
pub struct BareWords {
    pub text: String,
    /// Where each word starts in `text`, and where it stands in the source.
    places: Vec<(usize, Range<usize>)>,
}

impl BareWords {
    pub fn of(source: &str) -> Self {
        let mut words = Self { text: " ".into(), places: Vec::new() };
        let mut rest = source;
        while let Some((skipped, first)) = rest.char_indices().find(|(_, c)| c.is_alphanumeric()) {
            let start = source.len() - rest.len() + skipped;
            let ascii = source[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            let end = start + ascii.max(first.len_utf8());
            words.places.push((words.text.len(), start..end));
            words.text.extend([&source[start..end].to_ascii_lowercase(), " "]);
            rest = &source[end..];
        }
        words
    }

    /// The source of a range of `text` that starts and ends with a space.
    pub fn source_of(&self, range: Range<usize>) -> Range<usize> {
        let index = |at: usize| self.places.partition_point(|(start, _)| *start < at);
        self.places[index(range.start)].1.start..self.places[index(range.end) - 1].1.end
    }

    /// Each clause of the one line that this was made from, as a range of `text`.
    pub fn clauses<'a>(&'a self, line: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let is_one_clause = |(_, left): &(usize, Range<usize>),
                             (_, right): &(usize, Range<usize>)| {
            let gap = &line[left.end..right.start];
            !(gap.contains(['。', '！', '？', '；', '，', '：', '|'])
                || gap.contains(' ') && gap.contains(['.', '!', '?', ';', ',', ':']))
        };
        let clauses = self.places.chunk_by(is_one_clause).map(|words| {
            let (last_start, last) = &words[words.len() - 1];
            words[0].0 - 1..last_start + last.len() + 1
        });
        clauses.filter(|clause| letter_count(&self.text[clause.clone()]) >= SHORTEST_CLAUSE)
    }
}

/// The bare words of each line of a text, and of each clause in it, that is long enough to tell.
pub fn phrases(text: &str) -> Vec<String> {
    let mut phrases = Vec::new();
    for line in text.lines() {
        let words = BareWords::of(line);
        phrases.extend(words.clauses(line).map(|clause| words.text[clause].to_owned()));
        let is_number = words.text.len() < 6 && !words.text.contains(char::is_alphabetic);
        phrases.extend(
            (letter_count(&words.text) >= SHORTEST_LINE && !is_number).then_some(words.text),
        );
    }
    phrases
}

fn letter_count(words: &str) -> usize {
    words.chars().filter(|&c| c != ' ').count()
}
