//! Writes the grams, each frequent start of one preceded by its summary.
//!
//! `的` starts thousands of grams, and `ing` lies inside dozens of common words. Loading all those
//! would take megabytes. A summary lists just the chunks that hold the text, by how they hold it.

use super::grams::{GRAM_BYTES, Gram, character_length, word_length};
use super::invert::Layout;
use super::shard::{Kind, Run, RunWriter};
use super::table::Posting;

/// A chunk that holds a word this often is taken to be about it.
pub const REPEATED: u8 = 3;

/// A text gets a summary when finding it would load more than this.
const COSTLY_BYTES: usize = 22 * 1024;

/// What looking up one more common word is taken to cost, beside its list.
const LOOKUP_BYTES: usize = 6 * 1024;

/// `postings` are sorted. No run holds two first characters, so the runs of all tables can be merged.
pub fn write(postings: &[Posting], layout: &Layout) -> Vec<Run> {
    let mut writer = RunWriter::default();
    for group in postings.chunk_by(|a, b| share_character(a.0, b.0, 0)) {
        write_sharing(group, character_length(group[0].0.text()[0]), layout, &mut writer);
        writer.end_run();
    }
    writer.finish()
}

/// Writes grams whose first `shared` bytes are the same.
fn write_sharing(grams: &[Posting], shared: usize, layout: &Layout, writer: &mut RunWriter) {
    let first = grams[0].0.text();
    let start = &first[..shared.min(first.len())];
    // A word with its punctuation is seldom asked for, and nothing is with a space after it.
    let is_askable = match word_length(start) {
        0 => start.last() > Some(&b' '),
        letters => letters == start.len(),
    };
    if start.len() < shared || !is_askable || grams.iter().map(cost).sum::<usize>() < COSTLY_BYTES {
        for (gram, list) in grams.iter().filter(|(gram, _)| gram.kind() != Kind::InsideCommonWord) {
            writer.push(&gram.text(), gram.kind(), list);
        }
        return;
    }
    for (kind, chunks) in summarise(grams, shared, layout) {
        if !chunks.is_empty() {
            writer.push(start, kind, &chunks);
        }
    }
    for group in grams.chunk_by(|a, b| share_character(a.0, b.0, shared)) {
        let next = group[0].0.text().get(shared).map_or(1, |&byte| character_length(byte));
        write_sharing(group, shared + next, layout, writer);
    }
}

/// Whether two grams have the same character at a byte, or both end there.
fn share_character(a: Gram, b: Gram, at: usize) -> bool {
    let end = at + a.text().get(at).map_or(1, |&byte| character_length(byte));
    a.shared_bytes(b) >= end.min(GRAM_BYTES)
}

fn cost((gram, positions): &Posting) -> usize {
    2 * positions.len() + if gram.kind() == Kind::InsideCommonWord { LOOKUP_BYTES } else { 4 }
}

/// The chunks that hold the first `length` bytes of `grams`, each under the best kind that fits.
fn summarise(grams: &[Posting], length: usize, layout: &Layout) -> [(Kind, Vec<u32>); 4] {
    #[derive(Clone, Copy, Default)]
    struct Tally {
        is_held: bool,
        times_whole: u8,
        is_in_heading: bool,
    }
    let mut tallies = vec![Tally::default(); layout.first_slots.len()];
    for (gram, positions) in grams {
        let is_whole = gram.kind() == Kind::Positions && word_length(&gram.text()) <= length;
        for &position in *positions {
            let tally = &mut tallies[layout.chunk_at(position)];
            tally.is_held = true;
            if is_whole {
                tally.times_whole = tally.times_whole.saturating_add(1);
                tally.is_in_heading |= layout.is_in_heading(position);
            }
        }
    }
    let kinds = [Kind::InPart, Kind::InPassing, Kind::Repeated, Kind::InHeading];
    let mut summary = kinds.map(|kind| (kind, Vec::new()));
    for (tally, chunk) in tallies.into_iter().zip(0..).filter(|(tally, _)| tally.is_held) {
        let kind = match tally.times_whole {
            0 => Kind::InPart,
            _ if tally.is_in_heading => Kind::InHeading,
            REPEATED.. => Kind::Repeated,
            _ => Kind::InPassing,
        };
        summary[kind as usize - Kind::InPart as usize].1.push(chunk);
    }
    summary
}

#[cfg(test)]
mod tests {
    use super::super::invert::SLOT;
    use super::*;

    #[test]
    fn each_chunk_is_listed_once_by_how_it_holds_the_text() {
        let mut layout = Layout::default();
        (0..5).for_each(|_| layout.push_chunk(1));
        let posting = |text: &str, kind, places: &[(u32, u32)]| {
            let positions = places.iter().map(|(chunk, offset)| chunk * SLOT + offset);
            (Gram::new(text.as_bytes(), text.len(), kind), positions.collect::<Vec<_>>())
        };
        let grams = [
            posting("rag ", Kind::Positions, &[(1, 70), (2, 70), (2, 80), (2, 90), (3, 5)]),
            posting("rage ", Kind::InsideWord, &[(0, 5), (1, 90)]),
            posting("ragflow ", Kind::Positions, &[(4, 5)]),
        ];
        let postings: Vec<_> = grams.iter().map(|(gram, at)| (*gram, &at[..])).collect();
        let chunks = summarise(&postings, 3, &layout).map(|(_, chunks)| chunks);
        assert_eq!(chunks, [vec![0, 4], vec![1], vec![2], vec![3]]);
    }
}
