//! Lays a segment's chunks end to end, and lists the positions of each gram.
//!
//! Each chunk starts a new slot, so a short list of slots tells any position's chunk. Its headings
//! come first, and the rest starts no earlier than [`HEADING_ROOM`], so a position also tells
//! whether it lies in a heading.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::{Chunk, Passage};
use super::grams::{self, Gram};
use super::list::List;
use super::normalize::push_normalized;
use crate::model::Corpus;
use crate::parse::CELL_BREAK;

/// The positions in a slot.
pub const SLOT: u32 = 256;

/// The positions at the start of a chunk that only its headings take.
pub const HEADING_ROOM: u32 = 64;

/// How many chunks one task cuts into grams.
const CHUNKS_PER_TASK: usize = 32;

/// How many chunks are cut before their grams are filed. It bounds the memory that those take.
const CHUNKS_PER_BATCH: usize = 8 * CHUNKS_PER_TASK;

/// Grams are filed in this many tables, which threads fill side by side.
const TABLES: usize = 32;

/// Each gram with its positions, in the order of the grams.
pub type Postings = Vec<(Gram, List)>;

/// Where the chunks of a segment lie among its positions.
#[derive(Default)]
pub struct Layout {
    /// For each chunk.
    pub first_slots: Vec<u32>,
    /// For each slot.
    chunks: Vec<u32>,
}

impl Layout {
    pub fn push_chunk(&mut self, slots: u32) {
        self.chunks.extend((0..slots).map(|_| self.first_slots.len() as u32));
        self.first_slots.push(self.chunks.len() as u32 - slots);
    }

    pub fn chunk_at(&self, position: u32) -> usize {
        self.chunks[(position / SLOT) as usize] as usize
    }

    pub fn is_in_heading(&self, position: u32) -> bool {
        position - self.first_slots[self.chunk_at(position)] * SLOT < HEADING_ROOM
    }

    fn end(&self) -> u32 {
        self.chunks.len() as u32 * SLOT
    }
}

pub fn invert(corpus: &Corpus, chunks: &[&Chunk]) -> (Postings, Layout) {
    let mut layout = Layout::default();
    let mut tables = vec![FxHashMap::<Gram, List>::default(); TABLES];
    for batch in chunks.chunks(CHUNKS_PER_BATCH) {
        let cut = |chunks: &[&Chunk]| Stretch::cut(corpus, chunks);
        let mut stretches: Vec<_> = batch.par_chunks(CHUNKS_PER_TASK).map(cut).collect();
        for stretch in &mut stretches {
            stretch.start = layout.end();
            stretch.slots.iter().for_each(|&slots| layout.push_chunk(slots));
        }
        tables.par_iter_mut().enumerate().for_each(|(number, table)| {
            for stretch in &stretches {
                for &(gram, position) in &stretch.grams[number] {
                    table.entry(gram).or_default().push(stretch.start + position);
                }
            }
        });
    }
    let mut postings = Vec::with_capacity(tables.iter().map(FxHashMap::len).sum());
    tables.into_iter().for_each(|table| postings.extend(table));
    postings.par_sort_unstable_by_key(|&(gram, _)| gram);
    (postings, layout)
}

/// The grams of some neighbouring chunks.
#[derive(Default)]
struct Stretch {
    /// For each table, with positions that count from `start`.
    grams: [Vec<(Gram, u32)>; TABLES],
    start: u32,
    /// How many each chunk takes.
    slots: Vec<u32>,
}

impl Stretch {
    fn cut(corpus: &Corpus, chunks: &[&Chunk]) -> Self {
        let mut stretch = Self::default();
        let (mut headings, mut body) = (String::new(), String::new());
        let mut start = 0;
        for chunk in chunks {
            headings.clear();
            body.clear();
            for Passage { text, is_heading, .. } in chunk.passages(corpus) {
                let out = if is_heading { &mut headings } else { &mut body };
                // No phrase runs from one cell of a row into the next.
                for cell in text.split(CELL_BREAK) {
                    push_normalized(out, cell);
                    out.push('\n');
                }
            }
            let mut found =
                |gram: Gram, position| stretch.grams[gram.part(TABLES)].push((gram, position));
            let after_headings = grams::cut(headings.as_bytes(), start, &mut found);
            let end = grams::cut(body.as_bytes(), after_headings.max(start + HEADING_ROOM), found);
            let slots = (end - start).div_ceil(SLOT);
            stretch.slots.push(slots);
            start += slots * SLOT;
        }
        stretch
    }
}
