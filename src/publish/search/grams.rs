//! Inverts text by the six bytes that start at each character: two Han characters, or six letters.
//!
//! A longer query is covered by several grams at known distances, and a shorter one is a range of
//! keys. So any substring is found exactly, with no dictionary and no notion of a word.
//!
//! `容量规划` gives the grams `容量`, `量规`, `规划` and `划`, at bytes 0, 3, 6 and 9. It is found
//! wherever `规划` stands six bytes after `容量`.

use std::ops::Range;

use rayon::prelude::*;

use super::shard::{KEY_BYTES, Key, Payload, Shard, ShardWriter, push_varint};

/// Chunks start at multiples of this, so that a small table gives a position's chunk.
const ALIGNMENT: usize = 64;

/// A short prefix that occurs this often also gets a list of chunks, so that `ai` or `的` costs one
/// small payload instead of every gram that starts with it.
const COMMON: usize = 800;

/// About how many positions one task sorts.
const TASK_POSITIONS: usize = 1 << 17;

/// How much text one task sorts into buckets.
const STRETCH_BYTES: usize = 1 << 22;

/// One for each value of a key's first two bytes.
const BUCKETS: usize = 1 << 16;

/// Within a bucket: the last four bytes of a key, then a position. As one number, it sorts fast.
type Gram = u64;

/// The normalised text of a segment's chunks. A newline ends each passage or cell.
pub struct Text {
    bytes: Vec<u8>,
    starts: Vec<u32>,
    /// The chunk of each aligned stretch.
    chunks: Vec<u32>,
}

impl Text {
    pub fn with_capacity(bytes: usize, chunks: usize) -> Self {
        let bytes = Vec::with_capacity(bytes + chunks * 2 * ALIGNMENT);
        Self { bytes, starts: Vec::with_capacity(chunks), chunks: Vec::new() }
    }

    pub fn push_chunk(&mut self, text: &str) {
        let chunk = self.starts.len() as u32;
        self.starts.push(self.bytes.len() as u32);
        self.bytes.extend_from_slice(text.as_bytes());
        // The padding lets a key be read as eight bytes anywhere.
        self.bytes.resize((self.bytes.len() + 8).next_multiple_of(ALIGNMENT), b'\n');
        self.chunks.resize(self.bytes.len() / ALIGNMENT, chunk);
    }

    pub fn chunks(&self) -> impl ParallelIterator<Item = &[u8]> {
        let end = |chunk: usize| {
            self.starts.get(chunk + 1).map_or(self.bytes.len(), |&next| next as usize)
        };
        self.starts
            .par_iter()
            .enumerate()
            .map(move |(chunk, &start)| &self.bytes[start as usize..end(chunk)])
    }

    pub fn invert(&self) -> Vec<Shard> {
        let starts = (0..self.bytes.len()).into_par_iter().step_by(STRETCH_BYTES);
        let stretches: Vec<_> =
            starts.map(|start| BucketedStretch::new(&self.bytes, start)).collect();
        let (mut tasks, mut task, mut size) = (Vec::new(), Vec::new(), 0);
        for bucket in 0..BUCKETS {
            let count: usize =
                stretches.iter().map(|stretch| stretch.positions(bucket..bucket + 1).len()).sum();
            task.extend((count > 0 || opens_letter(bucket)).then_some(bucket));
            size += count;
            if size >= TASK_POSITIONS || bucket + 1 == BUCKETS {
                tasks.push(std::mem::take(&mut task));
                size = 0;
            }
        }
        let shards = |buckets: Vec<usize>| {
            let mut writer = ShardWriter::default();
            buckets
                .into_iter()
                .for_each(|bucket| self.write_bucket(&stretches, bucket, &mut writer));
            writer.shards
        };
        tasks.into_par_iter().with_max_len(1).flat_map_iter(shards).collect()
    }

    /// Zero after the end of the passage, so that what follows it makes no new keys.
    fn key(&self, position: u32) -> Key {
        let bytes = self.bytes[position as usize..].first_chunk().copied().unwrap_or_default();
        let key = u64::from_be_bytes(bytes) >> 16;
        bytes[..KEY_BYTES]
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(key, |end| prefix(key, end + 1))
    }

    fn chunk(&self, position: u32) -> u32 {
        self.chunks[position as usize / ALIGNMENT]
    }

    fn write_bucket(&self, stretches: &[BucketedStretch], bucket: usize, writer: &mut ShardWriter) {
        let positions = |count: usize| {
            stretches
                .iter()
                .flat_map(move |stretch| stretch.positions(bucket..bucket + count))
                .copied()
        };
        let high = (bucket as Key) << 32;
        if opens_letter(bucket) && positions(256).nth(COMMON - 1).is_some() {
            self.write_chunks(high, positions(256), writer);
        }
        let mut grams = Vec::new();
        positions(1)
            .for_each(|position| grams.push(self.key(position) << 32 | Gram::from(position)));
        grams.sort_unstable();
        self.write_group(high, &grams, 2, writer, &mut Vec::new());
    }

    /// Writes sorted grams that share their first `shared` bytes, and the lists of common prefixes.
    fn write_group(
        &self,
        high: Key,
        grams: &[Gram],
        shared: usize,
        writer: &mut ShardWriter,
        payload: &mut Vec<u8>,
    ) {
        if grams.len() < COMMON || shared == KEY_BYTES {
            for same in grams.chunk_by(|a, b| a >> 32 == b >> 32) {
                self.encode_positions(same, payload);
                writer.push(high | same[0] >> 32, Payload::Positions, payload);
            }
            return;
        }
        let key = prefix(high | grams[0] >> 32, shared);
        if std::str::from_utf8(&key.to_be_bytes()[2..][..shared])
            .is_ok_and(|text| !text.contains('\n'))
        {
            self.write_chunks(key, grams.iter().map(|&gram| gram as u32), writer);
        }
        for group in grams.chunk_by(|a, b| prefix((a ^ b) >> 32, shared + 1) == 0) {
            self.write_group(high, group, shared + 1, writer, payload);
        }
    }

    fn write_chunks(
        &self,
        key: Key,
        positions: impl Iterator<Item = u32>,
        writer: &mut ShardWriter,
    ) {
        let mut bitmap = vec![0_u64; self.starts.len().div_ceil(64)];
        positions
            .map(|position| self.chunk(position))
            .for_each(|chunk| bitmap[chunk as usize / 64] |= 1 << (chunk % 64));
        let mut chunks = Vec::new();
        for (first, mut bits) in (0..).step_by(64).zip(bitmap) {
            while bits != 0 {
                chunks.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        writer.push_chunks(key, &chunks);
    }

    fn encode_positions(&self, same: &[Gram], payload: &mut Vec<u8>) {
        payload.clear();
        let (mut last_chunk, mut last_position) = (0, 0);
        for position in same.iter().map(|&gram| gram as u32) {
            let chunk = self.chunk(position);
            push_varint(payload, (chunk - last_chunk).into());
            push_varint(
                payload,
                (position - last_position.max(self.starts[chunk as usize])).into(),
            );
            (last_chunk, last_position) = (chunk, position);
        }
    }
}

/// The positions in a stretch of the text, by bucket.
struct BucketedStretch {
    positions: Vec<u32>,
    /// Where each bucket starts, and where the last ends.
    bounds: Vec<u32>,
}

impl BucketedStretch {
    /// A counting sort, which takes no more memory than it fills.
    fn new(text: &[u8], start: usize) -> Self {
        let pairs = text[start..].windows(2).take(STRETCH_BYTES).zip(start as u32..);
        // No query starts with a space, or inside a character.
        let starts = pairs.filter(|(pair, _)| !matches!(pair[0], 0..=b' ' | 0x80..0xc0));
        let placed = starts.map(|(pair, position)| {
            (usize::from(u16::from_be_bytes([pair[0], pair[1]])), position)
        });
        let mut bounds = vec![0; BUCKETS + 1];
        placed.clone().for_each(|(bucket, _)| bounds[bucket + 1] += 1);
        (0..BUCKETS).for_each(|bucket| bounds[bucket + 1] += bounds[bucket]);
        let (mut positions, mut next) = (vec![0; bounds[BUCKETS] as usize], bounds.clone());
        placed.for_each(|(bucket, position)| {
            positions[next[bucket] as usize] = position;
            next[bucket] += 1;
        });
        Self { positions, bounds }
    }

    fn positions(&self, buckets: Range<usize>) -> &[u32] {
        &self.positions[self.bounds[buckets.start] as usize..self.bounds[buckets.end] as usize]
    }
}

/// Whether a bucket is the first of the 256 whose keys start with one ASCII character.
fn opens_letter(bucket: usize) -> bool {
    bucket < 0x8000 && bucket.is_multiple_of(256)
}

/// A key with all but its first `length` bytes zero.
fn prefix(key: Key, length: usize) -> Key {
    let dropped = 8 * (KEY_BYTES - length);
    key >> dropped << dropped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(chunks: &[&str]) -> Text {
        let mut text = Text::with_capacity(0, chunks.len());
        chunks.iter().for_each(|chunk| text.push_chunk(chunk));
        text
    }

    #[test]
    fn a_gram_stops_at_the_end_of_its_passage() {
        let text = text_of(&["kv\ncache\n", "kv\nstore\n"]);
        assert_eq!(text.key(0), text.key(text.starts[1]));
        assert_ne!(text.key(3), text.key(text.starts[1] + 3));
    }

    #[test]
    fn no_gram_starts_at_a_space_or_inside_a_character() {
        let text = text_of(&["a 容量\n"]);
        let mut starts = BucketedStretch::new(&text.bytes, 0).positions;
        starts.sort_unstable();
        assert_eq!(starts, [0, 2, 5]);
    }

    #[test]
    fn positions_are_steps_between_chunks_then_within_one() {
        let text = text_of(&["a\n", "b\n", "量规量规\n"]);
        let start = Gram::from(text.starts[2]);
        let mut payload = Vec::new();
        text.encode_positions(&[start, start + 6], &mut payload);
        assert_eq!(payload, [2, 0, 0, 6]);
    }
}
