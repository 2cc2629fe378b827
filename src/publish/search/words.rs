//! What the index knows of words: their insides, which are common, and how they are spelt.
//!
//! `llama` must find `ollama`, so a word's positions are listed again under each of its endings:
//! `llama`, `lama`, `ama`, `ma` and `a`. For the commonest words that would cost megabytes. The
//! browser gets a list of those instead, and looks up each one that holds the query.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::grams::{GRAM_BYTES, Gram, WORD_LETTERS, word_length};
use super::invert::Layout;
use super::shard::{Kind, Run};
use super::summary;
use super::table::{Posting, Postings};
use crate::base::compacted;

/// Every first query loads the list of common words, so it stays this short.
const COMMON_WORDS: usize = 800;

/// A rarer word costs less to list again than to look up.
const LEAST_COMMON: usize = 100;

/// The words of a segment.
pub struct Words<'a> {
    /// For each of [`WORD_LETTERS`], the grams that start with it.
    tables: &'a [Postings],
    /// Each distinct word that was not cut off, sorted.
    all: Vec<Word<'a>>,
}

struct Word<'a> {
    /// Its letters alone.
    bare: Gram,
    /// One for each character that follows it somewhere.
    postings: Vec<Posting<'a>>,
    /// For a common word, one of its positions in each chunk that holds it.
    stand_in: Option<Vec<u32>>,
}

impl<'a> Words<'a> {
    pub fn new(tables: &'a [Postings], layout: &Layout) -> Self {
        let mut all: Vec<_> = tables.par_iter().flat_map_iter(distinct_words).collect();
        let mut by_saving: Vec<_> = all.iter_mut().filter(|word| word.saving() > 0).collect();
        by_saving.sort_by_cached_key(|word| Reverse(word.saving()));
        by_saving.par_iter_mut().take(COMMON_WORDS).for_each(|word| {
            let mut positions: Vec<_> =
                word.postings.iter().flat_map(|(_, positions)| *positions).copied().collect();
            positions.sort();
            positions.dedup_by_key(|position| layout.chunk_at(*position));
            word.stand_in = Some(compacted(positions));
        });
        Self { tables, all }
    }

    /// The common words, with spaces between.
    pub fn common(&self) -> String {
        let common = self.all.iter().filter(|word| word.stand_in.is_some());
        let texts: Vec<_> = common.map(|word| word.bare.text().to_vec()).collect();
        String::from_utf8_lossy(&texts.join(&b' ')).into_owned()
    }

    /// The words that a misspelt or run-together query is compared with.
    pub fn spellings(&self) -> impl Iterator<Item = Vec<u8>> {
        let texts = self.all.iter().map(|word| word.bare.text().to_vec());
        texts.filter(|text| text.len() > 1 && text.iter().all(u8::is_ascii_lowercase))
    }

    pub fn write(&self, layout: &Layout) -> Vec<Run> {
        let write_letter = |(&letter, table): (&u8, &Postings)| {
            let (insides, stand_ins) = self.insides(letter, table);
            let starts = table.iter().filter(|(gram, _)| gram.kind() == Kind::Positions);
            let mut postings: Vec<_> = starts.chain(insides.iter()).chain(stand_ins).collect();
            postings.sort_by_key(|&(gram, _)| gram);
            summary::write(&postings, layout)
        };
        WORD_LETTERS
            .par_iter()
            .zip(self.tables)
            .with_max_len(1)
            .flat_map_iter(write_letter)
            .collect()
    }

    /// The grams that start with `letter` inside words, and the stand-ins for those in common words.
    fn insides(&self, letter: u8, table: &Postings) -> (Postings, Vec<Posting<'_>>) {
        // Those of long words are in the table already, and must join their equals.
        let of_long_words = table.iter().filter(|(gram, _)| gram.kind() == Kind::InsideWord);
        let mut endings: Vec<_> = of_long_words.map(|(gram, at)| (gram, 0, at)).collect();
        let mut stand_ins = Vec::new();
        for word in &self.all {
            let text = word.bare.text();
            for skipped in (1..text.len()).filter(|&at| text[at] == letter) {
                if let Some(positions) = &word.stand_in {
                    stand_ins
                        .push((word.bare.ending(skipped, Kind::InsideCommonWord), &positions[..]));
                    continue;
                }
                for &(gram, positions) in &word.postings {
                    endings.push((
                        gram.ending(skipped, Kind::InsideWord),
                        skipped as u32,
                        positions,
                    ));
                }
            }
        }
        endings.sort_unstable_by_key(|&(gram, ..)| gram);
        let mut insides = Postings::default();
        for equal in endings.chunk_by(|a, b| a.0 == b.0) {
            let moved = equal.iter().flat_map(|&(_, skipped, positions)| {
                positions.iter().map(move |position| position + skipped)
            });
            insides.push(equal[0].0, moved);
        }
        (insides, stand_ins)
    }
}

impl Word<'_> {
    /// How many positions the index saves if this is a common word.
    fn saving(&self) -> usize {
        let count: usize = self.postings.iter().map(|(_, positions)| positions.len()).sum();
        let letters = self.bare.text().len();
        // A longer word may be cut off in some places and not in others.
        if count >= LEAST_COMMON && letters < GRAM_BYTES - 1 { count * (letters - 1) } else { 0 }
    }
}

fn distinct_words(table: &Postings) -> Vec<Word<'_>> {
    let mut whole = Vec::new();
    for (gram, positions) in table.iter() {
        let text = gram.text();
        if gram.kind() == Kind::Positions && text.len() < GRAM_BYTES {
            whole.push((Gram::new(&text, word_length(&text), Kind::Positions), (gram, positions)));
        }
    }
    whole.sort_by_key(|&(bare, _)| bare);
    let words = whole.chunk_by(|a, b| a.0 == b.0).map(|same| Word {
        bare: same[0].0,
        postings: same.iter().map(|&(_, posting)| posting).collect(),
        stand_in: None,
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt<'a>(postings: impl IntoIterator<Item = Posting<'a>>) -> Vec<String> {
        let spell =
            |(gram, at): Posting| format!("{}{at:?}", String::from_utf8_lossy(&gram.text()));
        postings.into_iter().map(spell).collect()
    }

    /// The insides and the stand-ins that start with `a`, where `rag` stands `times` times.
    fn insides(times: u32) -> (Vec<String>, Vec<String>) {
        let mut tables = [Postings::default()];
        tables[0].push(Gram::new(b"drag ", 5, Kind::Positions), [70].into_iter());
        tables[0].push(Gram::new(b"rag ", 4, Kind::Positions), 80..80 + times);
        let mut layout = Layout::default();
        layout.push_chunk(1);
        let words = Words::new(&tables, &layout);
        let (insides, stand_ins) = words.insides(b'a', &Postings::default());
        (spelt(insides.iter()), spelt(stand_ins))
    }

    #[test]
    fn equal_endings_of_different_words_share_a_list() {
        assert_eq!(insides(2), (vec!["ag [72, 81, 82]".into()], vec![]));
    }

    #[test]
    fn the_insides_of_a_common_word_are_only_stood_in_for() {
        assert_eq!(insides(LEAST_COMMON as u32), (vec!["ag [72]".into()], vec!["ag[80]".into()]));
    }
}
