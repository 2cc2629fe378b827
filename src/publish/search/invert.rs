//! Lays a segment's chunks end to end, and lists the positions of each gram.
//!
//! Each chunk starts a new slot, so a short list of slots tells any position's chunk. Its headings
//! come first, and the rest starts no earlier than [`HEADING_ROOM`], so a position also tells
//! whether it lies in a heading.

use borsh::{BorshDeserialize, BorshSerialize};
use rayon::prelude::*;

use super::entry::{Chunk, Passage};
use super::grams::{self, Gram, TABLES};
use super::normalize::push_normalized;
use super::table::Table;
use super::traditional::simplify;
use crate::base::split_at_each;
use crate::model::Corpus;
use crate::parse::CELL_BREAK;

/// The positions in a slot.
pub const SLOT: u32 = 512;

/// The positions at the start of a chunk that only its headings take.
pub const HEADING_ROOM: u32 = 64;

/// How many chunks one task cuts into grams.
const CHUNKS_PER_TASK: usize = 24;

/// How many tasks run before their grams are gathered. It bounds the memory that those take.
const TASKS_PER_BATCH: usize = 8;

/// Where the chunks of a segment lie among its positions.
#[derive(Default, BorshSerialize, BorshDeserialize)]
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

/// Gives the tables in the order of [`Gram::table`].
pub fn invert(corpus: &Corpus, chunks: &[&Chunk]) -> (Vec<Table>, Layout) {
    let mut layout = Layout::default();
    let mut tables: Vec<_> = std::iter::repeat_with(Table::default).take(TABLES).collect();
    // Reused from batch to batch, with the room that they have grown.
    let mut stretches: [Stretch; TASKS_PER_BATCH] = Default::default();
    for batch in chunks.chunks(TASKS_PER_BATCH * CHUNKS_PER_TASK) {
        let stretches = &mut stretches[..batch.len().div_ceil(CHUNKS_PER_TASK)];
        let tasks = stretches.par_iter_mut().zip(batch.par_chunks(CHUNKS_PER_TASK));
        tasks.for_each(|(stretch, chunks)| stretch.cut(corpus, chunks));
        for stretch in stretches.iter_mut() {
            stretch.start = layout.end();
            stretch.slots.iter().for_each(|&slots| layout.push_chunk(slots));
        }
        tables.par_iter_mut().enumerate().for_each(|(number, table)| {
            table.extend(stretches.iter().flat_map(|Stretch { grams, start, .. }| {
                grams[number].iter().map(move |&(gram, position)| (gram, start + position))
            }));
        });
    }
    (tables, layout)
}

/// The grams of some neighbouring chunks.
#[derive(Default)]
struct Stretch {
    /// For each table, with positions that count from `start`.
    grams: Vec<Vec<(Gram, u32)>>,
    start: u32,
    /// How many each chunk takes.
    slots: Vec<u32>,
}

impl Stretch {
    fn cut(&mut self, corpus: &Corpus, chunks: &[&Chunk]) {
        self.grams.resize_with(TABLES, Vec::new);
        self.grams.iter_mut().for_each(Vec::clear);
        self.slots.clear();
        let (mut headings, mut body) = (String::new(), String::new());
        let mut start = 0;
        for chunk in chunks {
            headings.clear();
            body.clear();
            for Passage { text, is_heading, .. } in chunk.passages(corpus) {
                let out = if is_heading { &mut headings } else { &mut body };
                // No phrase runs from one cell of a row into the next.
                for cell in split_at_each(text, CELL_BREAK) {
                    push_normalized(out, cell);
                    out.push('\n');
                }
            }
            simplify(&mut headings);
            simplify(&mut body);
            let mut found = |gram: Gram, position| self.grams[gram.table()].push((gram, position));
            let after_headings = grams::cut(headings.as_bytes(), start, &mut found);
            let end = grams::cut(body.as_bytes(), after_headings.max(start + HEADING_ROOM), found);
            let slots = (end - start).div_ceil(SLOT);
            self.slots.push(slots);
            start += slots * SLOT;
        }
    }
}
