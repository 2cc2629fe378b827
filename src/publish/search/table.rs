//! Gathers the positions of grams, in about three bytes each, and then sorts them by gram.
//!
//! A list for each gram would mean a cache miss for each position, and much spare room. A table
//! instead logs what it is given, in order. Sorting that takes twelve bytes for each position, but
//! only for the few tables that are being sorted at one time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grams::Gram;
use super::list::{push_varint, take_varint};

/// The grams of one [`Gram::table`], as they are gathered.
#[derive(Default)]
pub struct Table {
    /// Each gram's number, in the order first seen.
    numbers: FxHashMap<Gram, u32>,

    /// Pairs of varints: a gram's number, and the step to its position.
    log: Vec<Box<[u8]>>,
    last_position: u32,
}

impl Table {
    /// The positions rise, also from one call to the next.
    pub fn extend(&mut self, grams: impl Iterator<Item = (Gram, u32)>) {
        // Most lookups miss the cache. In a loop of their own, they wait for memory side by side.
        let number = |(gram, position)| {
            let next = self.numbers.len() as u32;
            (*self.numbers.entry(gram).or_insert(next), position)
        };
        let mut numbered = Vec::with_capacity(4 * 1024);
        grams.map(number).for_each(|pair| numbered.push(pair));
        let mut log = Vec::with_capacity(4 * numbered.len());
        for (number, position) in numbered {
            push_varint(&mut log, number);
            push_varint(&mut log, position - self.last_position);
            self.last_position = position;
        }
        self.log.push(log.as_slice().into());
    }

    /// A counting sort.
    pub fn sort(self) -> Postings {
        let (mut logged, mut position) = (Vec::new(), 0);
        let mut counts = vec![0; self.numbers.len()];
        for piece in self.log {
            let mut bytes = piece.iter();
            while let Some((number, step)) = take_varint(&mut bytes).zip(take_varint(&mut bytes)) {
                position += step;
                logged.push((number, position));
                counts[number as usize] += 1;
            }
        }
        let mut numbered = Vec::from_iter(self.numbers);
        numbered.sort_unstable();
        let (mut grams, mut next, mut end) =
            (Vec::with_capacity(counts.len()), vec![0; counts.len()], 0);
        for (gram, number) in numbered {
            next[number as usize] = end;
            let start = end;
            end += counts[number as usize];
            grams.push((gram, start..end));
        }
        let mut positions = vec![0; logged.len()];
        for (number, position) in logged {
            positions[next[number as usize] as usize] = position;
            next[number as usize] += 1;
        }
        Postings { grams, positions }
    }
}

/// A gram with its positions, which rise.
pub type Posting<'a> = (Gram, &'a [u32]);

/// Grams with their positions, in one allocation.
#[derive(Default)]
pub struct Postings {
    grams: Vec<(Gram, Range<u32>)>,
    positions: Vec<u32>,
}

impl Postings {
    /// `positions` may come in any order.
    pub fn push(&mut self, gram: Gram, positions: impl Iterator<Item = u32>) {
        let start = self.positions.len();
        positions.for_each(|position| self.positions.push(position));
        // They come as a few sorted runs, which this sort merges.
        self.positions[start..].sort();
        self.grams.push((gram, start as u32..self.positions.len() as u32));
    }

    pub fn iter(&self) -> impl Iterator<Item = Posting<'_>> {
        let positions =
            |range: &Range<u32>| &self.positions[range.start as usize..range.end as usize];
        self.grams.iter().map(move |(gram, range)| (*gram, positions(range)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::shard::Kind;
    use super::*;

    #[test]
    fn sorting_gives_each_gram_its_positions_from_all_batches() {
        let [a, b] = [b"a", b"b"].map(|text| Gram::new(text, 1, Kind::Positions));
        let mut table = Table::default();
        table.extend([(b, 0), (a, 3), (b, 500)].into_iter());
        table.extend([(a, 70_000)].into_iter());
        let postings = table.sort();
        assert_eq!(Vec::from_iter(postings.iter()), [(a, &[3, 70_000][..]), (b, &[0, 500])]);
    }
}
