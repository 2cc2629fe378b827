//! The files of one segment: its shards, their directory, and its text for snippets.

use std::collections::BTreeMap;

use chrono::Datelike;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use xxhash_rust::xxh3::Xxh3Default;

use super::Data;
use super::entry::{Chunk, Entry};
use super::grams::Text;
use super::normalize::{normalized, push_normalized};
use super::shard::{Key, Payload, Shard, ShardWriter, Space};
use crate::parse::CELL_BREAK;
use crate::publish::route::SitePath;

/// A text block ends past this size. One is loaded for each hit that is shown.
const BLOCK_BYTES: usize = 7 * 1024;

/// How many shards one file of the directory lists.
const SHARDS_PER_GROUP: usize = 384;

/// It bounds the memory that normalised text takes before it is joined.
const CHUNKS_PER_BATCH: usize = 4096;

/// The lengths of the words that a misspelt query is compared with.
const NEAR_WORD_LETTERS: std::ops::RangeInclusive<usize> = 4..=30;

const STARTS_PAGE: u8 = 4;
const STARTS_BLOCK: u8 = 8;

pub struct Segment {
    pub summary: Summary,
    files: Vec<(String, Data)>,
}

#[derive(Serialize)]
pub struct Summary {
    /// A hash of its files, so that a cached one is never stale.
    folder: String,
    /// The first key of each file of the directory.
    groups: Vec<Key>,
    /// The first file of the directory, which is all of a small one. Each load costs the reader time.
    shards: Vec<Key>,
    /// Whether any page in it can be asked for by name.
    named: bool,
}

type Placed<'a> = (&'a Entry<'a>, &'a Chunk<'a>);

impl Segment {
    pub fn build(entries: &[Entry]) -> Self {
        let chunks: Vec<Placed> = entries
            .iter()
            .flat_map(|entry| entry.chunks.iter().map(move |chunk| (entry, chunk)))
            .collect();
        let mut text = Text::with_capacity(entries.iter().map(Entry::bytes).sum(), chunks.len());
        for batch in chunks.chunks(CHUNKS_PER_BATCH) {
            let texts: Vec<_> = batch.par_iter().map(|(_, chunk)| normalized_text(chunk)).collect();
            texts.iter().for_each(|chunk| text.push_chunk(chunk));
        }
        // The names, which every query reads, share no shard with the vocabulary.
        let (side, grams) =
            rayon::join(|| [side_keys(entries), vocabulary(&text)], || text.invert());
        let shards: Vec<_> = side.into_iter().flatten().chain(grams).collect();
        drop(text);
        let (flags, blocks) = blocks(&chunks);

        let first_keys: Vec<_> = shards.iter().map(|shard| shard.first_key).collect();
        let groups = first_keys.chunks(SHARDS_PER_GROUP);
        let mut files = vec![("chunks".to_owned(), Data::json(&flags))];
        files.extend(numbered("d", groups.clone().map(|keys| Data::json(&keys))).skip(1));
        files.extend(numbered("k", shards.into_iter().map(|shard| Data::Binary(shard.bytes))));
        files.extend(numbered("t", blocks.into_iter()));

        let mut hasher = Xxh3Default::new();
        for (_, data) in &files {
            hasher.update(match data {
                Data::Json(json) => json.as_bytes(),
                Data::Binary(bytes) => bytes,
            });
        }
        let summary = Summary {
            folder: format!("{:012x}", hasher.digest() >> 16),
            shards: groups.clone().next().unwrap_or_default().to_vec(),
            groups: groups.map(|keys| keys[0]).collect(),
            named: entries.iter().any(|entry| !entry.names.is_empty()),
        };
        Self { summary, files }
    }

    pub fn into_files(self) -> impl Iterator<Item = (SitePath, Data)> {
        self.files.into_iter().map(move |(name, data)| {
            (SitePath::search_file(&format!("{}/{name}", self.summary.folder)), data)
        })
    }
}

/// A thousand to a folder, since hosts and file managers slow down on more.
fn numbered(kind: &str, files: impl Iterator<Item = Data>) -> impl Iterator<Item = (String, Data)> {
    files
        .enumerate()
        .map(move |(number, data)| (format!("{kind}{}/{}", number / 1000, number % 1000), data))
}

fn normalized_text(chunk: &Chunk) -> String {
    let mut text =
        String::with_capacity(chunk.passages.iter().map(|(_, text)| text.len() + 1).sum());
    // No phrase runs from one cell of a row into the next.
    for cell in chunk.passages.iter().flat_map(|(_, passage)| passage.split(CELL_BREAK)) {
        push_normalized(&mut text, cell);
        text.push('\n');
    }
    text
}

/// The keys that are no text: filters and names.
fn side_keys(entries: &[Entry]) -> Vec<Shard> {
    let mut lists: BTreeMap<Key, Vec<u32>> = BTreeMap::new();
    let mut first = 0;
    for entry in entries {
        let ids = first..first + entry.chunks.len() as u32;
        let facets =
            [Some(format!("kind:{}", entry.kind)), entry.doc.map(|doc| format!("doc:{doc}"))];
        let day = entry
            .date
            .map(|date| date.year() as u64 * 10_000 + u64::from(date.month() * 100 + date.day()));
        for key in facets
            .iter()
            .flatten()
            .map(|facet| Space::Facet.hashed(facet))
            .chain(day.map(|day| Space::Date.key(day)))
        {
            lists.entry(key).or_default().extend(ids.clone());
        }
        for (id, section) in ids
            .clone()
            .zip(&entry.chunks)
            .flat_map(|(id, chunk)| chunk.sections.iter().map(move |section| (id, section)))
        {
            lists.entry(Space::Facet.hashed(&format!("section:{section}"))).or_default().push(id);
        }
        for name in entry.names.iter().filter(|name| !name.is_empty() && !ids.is_empty()) {
            lists.entry(Space::Name.hashed(&normalized(name))).or_default().push(first);
        }
        first = ids.end;
    }
    let mut writer = ShardWriter::default();
    for (key, mut chunks) in lists {
        chunks.sort_unstable();
        chunks.dedup();
        writer.push_chunks(key, &chunks);
    }
    writer.shards
}

/// The words that a near match can be.
fn vocabulary(text: &Text) -> Vec<Shard> {
    let words = text.chunks().fold(FxHashSet::default, |mut words, text| {
        let runs = text.split(|byte| !byte.is_ascii_lowercase());
        words.extend(runs.filter(|word| NEAR_WORD_LETTERS.contains(&word.len())));
        words
    });
    let words = words.reduce(FxHashSet::default, |mut all, more| {
        all.extend(more);
        all
    });
    let keys = |word: &[u8]| {
        [
            Space::Word.prefixed(word.iter().copied()),
            Space::WordBackwards.prefixed(word.iter().rev().copied()),
        ]
    };
    let mut keyed: Vec<_> =
        words.into_iter().flat_map(|word| keys(word).map(|key| (key, word))).collect();
    keyed.sort_unstable();
    let mut writer = ShardWriter::default();
    for same in keyed.chunk_by(|a, b| a.0 == b.0) {
        writer.push(
            same[0].0,
            Payload::Words,
            &same.iter().map(|&(_, word)| word).collect::<Vec<_>>().join(&b' '),
        );
    }
    writer.shards
}

/// A hex digit for each chunk, with its rank and what it starts; and the text blocks.
fn blocks(chunks: &[Placed]) -> (String, Vec<Data>) {
    let (mut flags, mut starts, mut bytes) = (String::new(), Vec::new(), usize::MAX);
    for (index, (entry, chunk)) in chunks.iter().enumerate() {
        let mut flag = chunk.rank as u8;
        if std::ptr::eq(*chunk, &entry.chunks[0]) {
            flag |= STARTS_PAGE;
        }
        if bytes >= BLOCK_BYTES {
            (flag, bytes) = (flag | STARTS_BLOCK, 0);
            starts.push(index);
        }
        bytes += entry.title.len()
            + chunk.passages.iter().map(|(anchor, text)| anchor.len() + text.len()).sum::<usize>();
        flags.extend(char::from_digit(flag.into(), 16));
    }
    starts.push(chunks.len());
    let block = |bounds: &[usize]| {
        let rows = chunks[bounds[0]..bounds[1]].iter();
        let rows = rows.map(|(entry, chunk)| {
            (&entry.url, &entry.title, entry.kind, entry.date, &chunk.context, &chunk.passages)
        });
        Data::json(&rows.collect::<Vec<_>>())
    };
    (flags, starts.par_windows(2).map(block).collect())
}
