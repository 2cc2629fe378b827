//! One segment of the index: its lists, its copy of the text, and how both are cut into files.

use std::hash::Hash;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use borsh::{BorshDeserialize, BorshSerialize};
use rayon::prelude::*;
use serde_json::json;
use xxhash_rust::xxh3::Xxh3Default;

use super::entry::{Chunk, IndexedPage, Rank};
use super::grams::WORD_LETTERS;
use super::invert::{Layout, invert};
use super::list::pack;
use super::quotes::{self, Swap};
use super::shard::Run;
use super::table::Table;
use super::words::Words;
use super::{Data, FORMAT, side, summary};
use crate::base::content_hash;
use crate::model::Corpus;
use crate::source::Cache;

/// A file's size is this many times the square root of its segment's size. Larger files make each
/// query load more, and smaller ones make the site have more files. With a square root, both of
/// those costs grow at the same rate as the text grows.
const FILE_BYTES_PER_ROOT: f64 = 2.32;
const SMALLEST_FILE_BYTES: f64 = 2.4 * 1024.0;
const LARGEST_FILE_BYTES: f64 = 16.0 * 1024.0;

/// In files of that size. They were chosen for the least bytes of a first query on `digests`.
const SHARD: f64 = 1.2;
const NEWEST_BLOCK: f64 = 0.1;
const OLDEST_BLOCK: f64 = 1.38;

/// Pages that are indexed together, and rewritten together when any of them changes.
pub struct Segment {
    entries: Vec<IndexedPage>,
    /// For each chunk: its entry's index in `entries`, and its own index in that entry's chunks.
    chunks: Vec<(usize, usize)>,
    lists: Lists,
    swap: Swap,
    has_glosses: bool,
    /// Of all that it is made from.
    input_hash: u128,
}

/// What is costly to make of a segment's text, and so is kept in the cache.
#[derive(BorshSerialize, BorshDeserialize)]
struct Lists {
    layout: Layout,
    /// All keys with their lists, in order, in the pieces that shards are made of.
    runs: Vec<Run>,
    common_words: String,
    swapped_characters: String,
    runs_hash: u64,
}

/// How a segment is cut into files.
#[derive(Hash)]
pub struct Cut {
    /// The runs of each shard.
    shards: Vec<Range<usize>>,
    /// The chunks of each text block.
    blocks: Vec<Range<usize>>,
}

/// One file of a segment.
pub enum SegmentFile {
    /// The JSON that every query loads first. `SegmentHead` in `segment.js` is its type.
    Head(String),
    /// Keys with their lists: a range of the runs.
    Shard(Range<usize>),
    /// Text for snippets: a range of the chunks.
    Block(Range<usize>),
}

impl Cut {
    pub fn file_count(&self) -> usize {
        1 + self.shards.len() + self.blocks.len()
    }
}

impl Lists {
    fn new(corpus: &Corpus, entries: &[IndexedPage], glosses: &[[String; 2]]) -> Self {
        let all_chunks: Vec<_> = entries.iter().flat_map(|entry| &entry.chunks).collect();
        let (mut tables, layout) = invert(corpus, &all_chunks);
        let write_pair_table = |table: Table| {
            let postings = table.sort();
            (
                summary::write(&Vec::from_iter(postings.iter()), &layout),
                quotes::han_counts(&postings),
            )
        };
        // The first tables hold the grams of ASCII words, and the rest those of character pairs.
        let pair_tables = tables.par_drain(WORD_LETTERS.len()..).with_max_len(1);
        let (runs, counts): (Vec<_>, Vec<_>) = pair_tables.map(write_pair_table).unzip();
        let mut runs: Vec<_> = runs.into_iter().flatten().collect();
        let swapped_characters = quotes::frequent_characters(counts.concat());

        let word_postings: Vec<_> = tables.into_par_iter().map(Table::sort).collect();
        let words = Words::new(&word_postings, &layout);
        let (side_runs, word_runs) = rayon::join(
            || side::write(entries, glosses, words.spellings()),
            || words.write(&layout),
        );
        runs.extend(side_runs.into_iter().chain(word_runs));
        runs.sort_by(|a, b| a.first_key.cmp(&b.first_key));
        let mut hasher = Xxh3Default::new();
        runs.iter().for_each(|run| hasher.update(&run.bytes));
        Self {
            common_words: words.common(),
            runs_hash: hasher.digest(),
            layout,
            runs,
            swapped_characters,
        }
    }
}

impl Segment {
    /// `glosses` are terms with their counterparts, which one segment holds for the whole site.
    pub fn build(
        corpus: &Corpus,
        entries: Vec<IndexedPage>,
        glosses: &[[String; 2]],
        (cache, slot): (&Cache, &str),
    ) -> Self {
        let hashes: Vec<_> = entries.par_iter().map(|entry| entry.content_hash(corpus)).collect();
        let input_hash = content_hash(&(hashes, glosses));
        let lists = cache.load(slot, &input_hash).unwrap_or_else(|| {
            let lists = Lists::new(corpus, &entries, glosses);
            cache.store(slot, &input_hash, &lists);
            lists
        });
        let places = |(number, entry): (usize, &IndexedPage)| {
            (0..entry.chunks.len()).map(move |place| (number, place))
        };
        let chunks = entries.iter().enumerate().flat_map(places).collect();
        let swap = Swap::new(&lists.swapped_characters);
        Self { entries, chunks, lists, swap, has_glosses: !glosses.is_empty(), input_hash }
    }

    /// Plans the files. At a `scale` of 1 they have the best size for a query, and at 2 twice that.
    pub fn cut(&self, scale: f64) -> Cut {
        let text_bytes: usize = self.entries.iter().map(IndexedPage::bytes).sum();
        let best = FILE_BYTES_PER_ROOT * (text_bytes as f64).sqrt();
        let file_bytes = best.clamp(SMALLEST_FILE_BYTES, LARGEST_FILE_BYTES) * scale;
        // Of hits that rank alike the newest is shown, so its text is loaded most, and is cut finest.
        let block_bytes = |id: usize| {
            let age = 1.0 - id as f64 / self.chunks.len() as f64;
            file_bytes * (NEWEST_BLOCK + (OLDEST_BLOCK - NEWEST_BLOCK) * age.cbrt())
        };
        Cut {
            shards: self.shards(file_bytes * SHARD),
            blocks: group_by_size(
                (0..self.chunks.len()).map(|id| self.chunk(id).1.bytes),
                block_bytes,
            ),
        }
    }

    /// Groups the runs into shards of about `size`. Every first query loads all the dividers, so each
    /// cut moves a little, to where its divider is shortest.
    fn shards(&self, size: f64) -> Vec<Range<usize>> {
        let mut shards = group_by_size(self.lists.runs.iter().map(|run| run.bytes.len()), |_| size);
        for next in 1..shards.len() {
            let (before, after) = (&shards[next - 1], &shards[next]);
            let places = after.start - before.len() / 5..=after.start + (after.len() - 1) / 5;
            let cost = |&at: &usize| (self.divider(at).chars().count(), at.abs_diff(after.start));
            let cut = places.min_by_key(cost).unwrap_or(after.start);
            (shards[next - 1].end, shards[next].start) = (cut, cut);
        }
        shards
    }

    fn divider(&self, run: usize) -> String {
        self.lists.runs[run].divider(&self.lists.runs[run - 1])
    }

    /// The name of the segment's folder, and each file with its name in that folder. The folder is
    /// named by a hash of its content, so that a cached file is never stale.
    pub fn files(&self, cut: Cut) -> (String, Vec<(String, SegmentFile)>) {
        let head = self.head(&cut);
        let mut hasher = Xxh3Default::new();
        (FORMAT, self.input_hash, self.lists.runs_hash, &cut, &head).hash(&mut hasher);
        let mut files = vec![("head".to_owned(), SegmentFile::Head(head))];
        files.extend(numbered_files("k", cut.shards.into_iter().map(SegmentFile::Shard)));
        files.extend(numbered_files("t", cut.blocks.into_iter().map(SegmentFile::Block)));
        (format!("{:012x}", hasher.digest() >> 16), files)
    }

    /// Text blocks are made only now, so that the text is never in memory twice.
    pub fn render(&self, corpus: &Corpus, file: &SegmentFile) -> Data {
        match file {
            SegmentFile::Head(json) => Data::Json(json.clone()),
            SegmentFile::Shard(runs) => {
                let runs: Vec<_> =
                    self.lists.runs[runs.clone()].iter().map(|run| &*run.bytes).collect();
                Data::Binary(runs.concat())
            }
            SegmentFile::Block(chunks) => {
                let block = quotes::block(corpus, chunks.clone().map(|id| self.chunk(id)));
                Data::Json(self.swap.apply(&block))
            }
        }
    }

    fn chunk(&self, id: usize) -> (&IndexedPage, &Chunk) {
        let (entry, place) = self.chunks[id];
        (&self.entries[entry], &self.entries[entry].chunks[place])
    }

    fn head(&self, cut: &Cut) -> String {
        let ids = || 0..self.chunks.len();
        let chunks_of_rank = |rank| packed_list(ids().filter(|&id| self.chunk(id).1.rank == rank));
        let topics = self.entries.iter().filter(|entry| entry.kind == "topic");
        let head = json!({
            "dividers": front_coded(cut.shards.iter().skip(1).map(|runs| self.divider(runs.start))),
            "firstSlots": packed_list(self.lists.layout.first_slots.iter().map(|&slot| slot as usize)),
            "pages": packed_list(ids().filter(|&id| self.chunks[id].1 == 0)),
            "blocks": packed_list(cut.blocks.iter().map(|chunks| chunks.start)),
            "ranks": Rank::ALL.map(|rank| (rank != Rank::Prose).then(|| chunks_of_rank(rank))),
            "generated": ids().take_while(|&id| self.chunk(id).0.is_generated).count(),
            "hasNames": self.entries.iter().any(|entry| !entry.names.is_empty()) || self.has_glosses,
            "topics": topics.map(|topic| &topic.names).collect::<Vec<_>>(),
            "commonWords": front_coded(self.lists.common_words.split(' ').map(str::to_owned)),
            "swapped": packed_list(self.lists.swapped_characters.chars().map(|c| c as usize)),
        });
        head.to_string()
    }
}

/// Rising numbers, Rice-coded and then written in base64.
fn packed_list(numbers: impl Iterator<Item = usize>) -> String {
    let mut bytes = Vec::new();
    pack(&Vec::from_iter(numbers.map(|number| number as u32)), &mut bytes);
    BASE64_STANDARD_NO_PAD.encode(bytes)
}

/// Replaces the characters that each text shares with the start of the text before it by their
/// count, up to nine: `cache`, `call` become `0cache`, `2ll`.
fn front_coded(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut before = String::new();
    let code = |text: String| {
        let shared = text.chars().zip(before.chars()).take(9).take_while(|(a, b)| a == b).count();
        let coded = format!("{shared}{}", String::from_iter(text.chars().skip(shared)));
        before = text;
        coded
    };
    texts.map(code).collect()
}

/// Groups neighbouring items while their sizes together fit in the `room` at their index. With a room of 8, the sizes
/// `[3, 4, 9, 2]` give the index ranges `0..2`, `2..3` and `3..4`.
fn group_by_size(
    sizes: impl Iterator<Item = usize>,
    room: impl Fn(usize) -> f64,
) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for (index, size) in sizes.enumerate() {
        match groups.last_mut() {
            Some(group) if (used + size) as f64 <= room(index) => group.end += 1,
            _ => {
                groups.push(index..index + 1);
                used = 0;
            }
        }
        used += size;
    }
    groups
}

/// Hosts and file managers slow down on more files than this in one folder.
pub const FILES_PER_FOLDER: usize = 1000;

/// Names files by number, in folders of [`FILES_PER_FOLDER`]: with `k`, file 1002 is `k1/2`.
fn numbered_files(
    letter: &str,
    files: impl Iterator<Item = SegmentFile>,
) -> impl Iterator<Item = (String, SegmentFile)> {
    files.enumerate().map(move |(number, file)| {
        (format!("{letter}{}/{}", number / FILES_PER_FOLDER, number % FILES_PER_FOLDER), file)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_too_large_for_a_file_gets_one_to_itself() {
        assert_eq!(super::group_by_size([3, 4, 9, 2].into_iter(), |_| 8.0), [0..2, 2..3, 3..4]);
    }

    #[test]
    fn a_divider_leaves_out_what_it_shares_with_the_one_before() {
        let texts = ["cache", "call", "😀缓", "😀存"].map(String::from);
        assert_eq!(super::front_coded(texts.into_iter()), ["0cache", "2ll", "0😀缓", "1存"]);
    }
}
