//! What the index knows of words: their insides, which are common, and how they are spelt.
//!
//! `llama` must find `ollama`, so a word's positions are listed again under each of its endings:
//! `llama`, `lama`, `ama`, `ma` and `a`. For the commonest words that would cost megabytes. The
//! browser gets a list of those instead, and looks up each one that holds the query.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::grams::{GRAM_BYTES, Gram, word_length};
use super::invert::{Layout, Postings};
use super::list::List;
use super::shard::Kind;

/// Every first query loads the list of common words, so it stays this short.
const COMMON_WORDS: usize = 800;

/// A rarer word costs less to list again than to look up.
const LEAST_COMMON: u32 = 100;

/// The lengths of the words that a misspelt or run-together query is compared with.
const SPELLING_LETTERS: std::ops::Range<usize> = 2..GRAM_BYTES;

/// Each distinct word that was not cut off, with how often it occurs.
pub fn count(postings: &Postings) -> FxHashMap<Vec<u8>, u32> {
    let mut counts = FxHashMap::default();
    for (gram, positions) in whole_words(postings) {
        let text = gram.text();
        *counts.entry(text[..word_length(&text)].to_vec()).or_default() += positions.count();
    }
    counts
}

/// The common words, sorted.
pub fn common(counts: &FxHashMap<Vec<u8>, u32>) -> Vec<&[u8]> {
    // A longer word may be cut off in some places and not in others.
    let is_candidate = |word: &[u8]| (2..GRAM_BYTES - 1).contains(&word.len());
    let mut ranked: Vec<_> = counts
        .iter()
        .filter(|&(word, &count)| count >= LEAST_COMMON && is_candidate(word))
        .map(|(word, &count)| (std::cmp::Reverse(count as usize * (word.len() - 1)), &word[..]))
        .collect();
    ranked.sort_unstable();
    let mut words: Vec<_> = ranked.into_iter().take(COMMON_WORDS).map(|(_, word)| word).collect();
    words.sort_unstable();
    words
}

/// The words that a near match can be.
pub fn spellings(counts: &FxHashMap<Vec<u8>, u32>) -> impl Iterator<Item = &Vec<u8>> {
    counts.keys().filter(|word| {
        SPELLING_LETTERS.contains(&word.len()) && word.iter().all(u8::is_ascii_lowercase)
    })
}

/// Adds the grams that start inside words.
pub fn add_insides(postings: &mut Postings, common: &[&[u8]], layout: &Layout) {
    let mut endings = Vec::new();
    let mut of_common_words = vec![Vec::new(); common.len()];
    for (gram, positions) in whole_words(postings) {
        let text = gram.text();
        let letters = word_length(&text);
        match common.binary_search(&&text[..letters]) {
            Ok(number) => of_common_words[number].push(positions),
            Err(_) => endings.extend((1..letters).map(|skipped| {
                let gram = Gram::new(&text[skipped..], text.len() - skipped, Kind::InsideWord);
                Ending { gram, skipped: skipped as u32, positions }
            })),
        }
    }
    // Those of long words are there already, and must join their equals.
    let is_inside = |gram: &Gram| gram.kind() == Kind::InsideWord;
    let of_long_words = postings.iter().filter(|(gram, _)| is_inside(gram));
    endings.extend(of_long_words.map(|&(gram, ref positions)| Ending {
        gram,
        skipped: 0,
        positions,
    }));
    endings.par_sort_unstable_by_key(|ending| ending.gram);

    let mut insides: Postings = endings.par_chunk_by(|a, b| a.gram == b.gram).map(merge).collect();
    drop(endings);
    let stand_ins = common.par_iter().zip(of_common_words);
    insides
        .par_extend(stand_ins.flat_map_iter(|(word, lists)| stand_ins_for(word, &lists, layout)));
    postings.retain(|(gram, _)| !is_inside(gram));
    postings.reserve_exact(insides.len());
    postings.extend(insides);
    postings.par_sort_unstable_by_key(|&(gram, _)| gram);
}

/// A word without its first letters, with the positions of the whole word.
struct Ending<'a> {
    gram: Gram,
    skipped: u32,
    positions: &'a List,
}

fn merge(equal: &[Ending]) -> (Gram, List) {
    let mut merged = Vec::new();
    for Ending { skipped, positions, .. } in equal {
        merged.extend(positions.iter().map(|position| position + skipped));
    }
    merged.sort_unstable();
    (equal[0].gram, merged.into_iter().collect())
}

/// What stands in for the insides of a common word, so that summaries count them.
fn stand_ins_for(word: &[u8], lists: &[&List], layout: &Layout) -> Postings {
    let mut positions: Vec<_> = lists.iter().flat_map(|list| list.iter()).collect();
    positions.sort_unstable();
    positions.dedup_by_key(|position| layout.chunk_at(*position));
    let one_per_chunk: List = positions.into_iter().collect();
    let gram = |skipped| Gram::new(&word[skipped..], word.len() - skipped, Kind::InsideCommonWord);
    (1..word.len()).map(|skipped| (gram(skipped), one_per_chunk.clone())).collect()
}

fn whole_words(postings: &Postings) -> impl Iterator<Item = &(Gram, List)> {
    postings.iter().filter(|(gram, _)| {
        let text = gram.text();
        gram.kind() == Kind::Positions && text[0].is_ascii_alphanumeric() && text.len() < GRAM_BYTES
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn insides(common: &[&[u8]]) -> Vec<(String, Kind, Vec<u32>)> {
        let posting = |text: &str, positions: &[u32]| {
            let gram = Gram::new(text.as_bytes(), text.len(), Kind::Positions);
            (gram, positions.iter().copied().collect())
        };
        let mut postings = vec![posting("drag ", &[70]), posting("rag ", &[80, 90])];
        let mut layout = Layout::default();
        layout.push_chunk(1);
        add_insides(&mut postings, common, &layout);
        let insides = postings.iter().filter(|(gram, _)| gram.kind() != Kind::Positions);
        let text = |gram: &Gram| String::from_utf8_lossy(&gram.text()).into_owned();
        insides.map(|(gram, list)| (text(gram), gram.kind(), list.iter().collect())).collect()
    }

    #[test]
    fn equal_endings_of_different_words_share_a_list() {
        let expected = [("ag ", vec![72, 81, 91]), ("g ", vec![73, 82, 92]), ("rag ", vec![71])];
        assert_eq!(insides(&[]), expected.map(|(text, at)| (text.into(), Kind::InsideWord, at)));
    }

    #[test]
    fn the_insides_of_a_common_word_are_only_stood_in_for() {
        let expected = [
            ("ag".into(), Kind::InsideCommonWord, vec![80]),
            ("ag ".into(), Kind::InsideWord, vec![72]),
        ];
        assert_eq!(insides(&[b"rag"])[..2], expected);
    }
}
