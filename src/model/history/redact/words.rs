//! A text as its bare words, so that a sentence is found whatever its markup and line breaks.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::parse::{Comment, breaks};

/// Stands between two clauses, and at both ends of a text.
const EDGE: &str = "¶";

/// Fewer words and bytes than these, as in `TODO` or `35`, are in too many sentences to stand for
/// one. A Han character is a word.
const WORDS_IN_A_PHRASE: usize = 4;
const BYTES_IN_A_PHRASE: usize = 10;

/// ` ¶ 吞 吐 3 5 ¶ vllm ¶ `, of `**吞吐** 3.5× (vLLM)`. Each word has a space on both sides, so one
/// such text is within another only as whole words.
pub struct BareWords {
    pub text: String,
    words: Vec<Word>,
}

struct Word {
    in_text: Range<usize>,
    in_source: Range<usize>,
}

/// Bare words by which a commented clause is known.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Phrase {
    /// A short clause comes with the word on each side of it.
    pub text: String,
    /// How many bytes at the start and at the end of `text` are only such neighbours.
    pub margins: [usize; 2],
}

impl BareWords {
    pub fn of(source: &str) -> Self {
        let (mut text, mut words) = (String::from(" "), Vec::new());
        let mut read_to = 0;
        while let Some((skipped, first)) =
            source[read_to..].char_indices().find(|(_, c)| c.is_alphanumeric())
        {
            let (gap, start) = (read_to..read_to + skipped, read_to + skipped);
            let is_edge =
                source[gap.clone()].contains([':', '|']) || breaks(source, gap).next().is_some();
            if read_to == 0 || is_edge {
                text.extend([EDGE, " "]);
            }
            let ascii = source[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            read_to = start + ascii.max(first.len_utf8());
            words.push(Word {
                in_text: text.len()..text.len() + read_to - start,
                in_source: start..read_to,
            });
            text.extend([&source[start..read_to].to_ascii_lowercase(), " "]);
        }
        Self { text: text + EDGE + " ", words }
    }

    /// The source of the words within a range of `text`. There must be one.
    pub fn source_of(&self, range: Range<usize>) -> Range<usize> {
        let index = |at: usize| self.words.partition_point(|word| word.in_text.start < at);
        self.words[index(range.start)].in_source.start
            ..self.words[index(range.end) - 1].in_source.end
    }

    /// Each clause that is long enough to stand for a sentence, as a range of `text`.
    pub fn long_clauses(&self) -> impl Iterator<Item = Range<usize>> {
        clauses(&self.words).filter(|clause| is_long(clause)).map(with_spaces)
    }
}

/// One for each clause of a comment.
pub fn phrases(comment: &Comment) -> Vec<Phrase> {
    let in_place = [&*comment.before, &comment.text, &comment.after].join(" ");
    let inside = comment.before.len()..in_place.len() - comment.after.len();
    let (mut phrases, mut line_start) = (Vec::new(), 0);
    for line in in_place.split_inclusive('\n') {
        let BareWords { text, words } = BareWords::of(line);
        let index =
            |at: usize| words.partition_point(|word| line_start + word.in_source.start < at);
        let mut next = index(inside.start);
        for clause in clauses(&words[next..index(inside.end)]) {
            let (own, previous) = (with_spaces(clause), next.checked_sub(1));
            next += clause.len();
            let start = previous.map_or(0, |previous| words[previous].in_text.start - 1);
            let end = words.get(next).map_or(text.len(), |next| next.in_text.end + 1);
            let whole = if is_long(clause) { own.clone() } else { start..end };
            let margins = [own.start - whole.start, whole.end - own.end];
            phrases.push(Phrase { text: text[whole].to_owned(), margins });
        }
        line_start += line.len();
    }
    phrases
}

fn clauses(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|left, right| left.in_text.end + 1 == right.in_text.start)
}

fn with_spaces(words: &[Word]) -> Range<usize> {
    words[0].in_text.start - 1..words[words.len() - 1].in_text.end + 1
}

fn is_long(clause: &[Word]) -> bool {
    clause.len() >= WORDS_IN_A_PHRASE
        || clause.iter().map(|word| word.in_text.len()).sum::<usize>() >= BYTES_IN_A_PHRASE
}
