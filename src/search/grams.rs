//! Inverts text by the six bytes that start at each character: two Han characters, or six letters.
//!
//! A longer query is covered by several grams at known distances, and a shorter one is a range of
//! keys. So any substring is found exactly, with no dictionary and no notion of a word.

use rayon::prelude::*;

use super::shard::{KEY_BYTES, Key, Payload, Shard, ShardWriter, push_varint};

/// Chunks start at multiples of this, so that a small table gives a position's chunk.
const ALIGNMENT: usize = 64;

/// A short prefix that occurs this often also gets a list of chunks, so that `ai` or `的` costs one
/// small payload instead of every gram that starts with it.
const COMMON: usize = 800;

/// About how many positions one task sorts.
const TASK_POSITIONS: usize = 1 << 17;

/// The normalised text of a segment's chunks. A newline ends each passage.
#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    starts: Vec<u32>,
    /// The chunk of each aligned stretch.
    chunks: Vec<u32>,
}

impl Text {
    pub fn push_chunk(&mut self, text: &str) {
        let chunk = self.starts.len() as u32;
        self.starts.push(self.bytes.len() as u32);
        self.bytes.extend_from_slice(text.as_bytes());
        // The padding lets a key be read as eight bytes anywhere.
        self.bytes.resize((self.bytes.len() + 8).next_multiple_of(ALIGNMENT), b'\n');
        self.chunks.resize(self.bytes.len() / ALIGNMENT, chunk);
    }

    pub fn invert(&self) -> Vec<Shard> {
        let buckets = self.buckets();
        let mut tasks: Vec<&[Vec<u32>]> = Vec::new();
        let (mut start, mut size) = (0, 0);
        for (index, bucket) in buckets.iter().enumerate() {
            size += bucket.len();
            if size >= TASK_POSITIONS || index + 1 == buckets.len() {
                tasks.push(&buckets[start..=index]);
                (start, size) = (index + 1, 0);
            }
        }
        let shards = |buckets: &[Vec<u32>]| {
            let mut writer = ShardWriter::default();
            buckets
                .iter()
                .filter(|bucket| !bucket.is_empty())
                .for_each(|bucket| self.write_bucket(bucket, &mut writer));
            writer.shards
        };
        tasks.into_par_iter().with_max_len(1).flat_map_iter(shards).collect()
    }

    /// Positions by their first letter, or by the first two bytes of a wider character.
    fn buckets(&self) -> Vec<Vec<u32>> {
        let mut buckets = vec![Vec::new(); 1 << 16];
        for (position, pair) in self.bytes.windows(2).enumerate() {
            let bucket = match pair[0] {
                // No query starts with a space, or inside a character.
                0..=b' ' | 0x80..0xc0 => continue,
                first @ ..0x80 => [first, 0],
                first => [first, pair[1]],
            };
            buckets[usize::from(u16::from_be_bytes(bucket))].push(position as u32);
        }
        buckets
    }

    /// Zero after the end of the passage, so that what follows it makes no new keys.
    fn key(&self, position: u32) -> Key {
        let bytes = &self.bytes[position as usize..][..8];
        let key = bytes.try_into().map_or(0, u64::from_be_bytes) >> 16;
        bytes[..KEY_BYTES]
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(key, |end| prefix(key, end + 1))
    }

    fn chunk(&self, position: u32) -> u32 {
        self.chunks[position as usize / ALIGNMENT]
    }

    fn write_bucket(&self, positions: &[u32], writer: &mut ShardWriter) {
        let mut grams: Vec<_> =
            positions.iter().map(|&position| (self.key(position), position)).collect();
        grams.sort_unstable();
        self.write_group(&grams, 0, writer, &mut Vec::new());
    }

    /// Writes sorted grams that share their first `shared` bytes, and the lists of common prefixes.
    fn write_group(
        &self,
        grams: &[(Key, u32)],
        shared: usize,
        writer: &mut ShardWriter,
        payload: &mut Vec<u8>,
    ) {
        if grams.len() < COMMON || shared == KEY_BYTES {
            return grams
                .chunk_by(|a, b| a.0 == b.0)
                .for_each(|same| self.write_positions(same, writer, payload));
        }
        let key = prefix(grams[0].0, shared);
        let is_query = std::str::from_utf8(&key.to_be_bytes()[2..][..shared])
            .is_ok_and(|text| !text.is_empty() && !text.contains('\n'));
        if is_query {
            let mut is_hit = vec![false; self.starts.len()];
            grams.iter().for_each(|&(_, position)| is_hit[self.chunk(position) as usize] = true);
            writer.push_chunks(
                key,
                &(0..)
                    .zip(is_hit)
                    .filter_map(|(chunk, is_hit)| is_hit.then_some(chunk))
                    .collect::<Vec<_>>(),
            );
        }
        for group in grams.chunk_by(|a, b| prefix(a.0 ^ b.0, shared + 1) == 0) {
            self.write_group(group, shared + 1, writer, payload);
        }
    }

    fn write_positions(
        &self,
        same: &[(Key, u32)],
        writer: &mut ShardWriter,
        payload: &mut Vec<u8>,
    ) {
        payload.clear();
        let (mut last_chunk, mut last_position) = (0, 0);
        for &(_, position) in same {
            let chunk = self.chunk(position);
            push_varint(payload, (chunk - last_chunk).into());
            push_varint(
                payload,
                (position - last_position.max(self.starts[chunk as usize])).into(),
            );
            (last_chunk, last_position) = (chunk, position);
        }
        writer.push(same[0].0, Payload::Positions, payload);
    }
}

/// A key with all but its first `length` bytes zero.
fn prefix(key: Key, length: usize) -> Key {
    let dropped = 8 * (KEY_BYTES - length);
    key >> dropped << dropped
}
