//! Sorted keys with their payloads, packed into files of a few kilobytes.

/// Six bytes, big-endian, so that keys sort as text does and fit a JavaScript number.
pub type Key = u64;

pub const KEY_BYTES: usize = 6;

/// Larger shards cost every query more; smaller ones make more files.
const SHARD_BYTES: usize = 8 * 1024;

/// The most that a key and a length take.
const HEADER_BYTES: usize = 16;

/// The first byte of keys that are no text. Text never starts with a control character.
#[derive(Clone, Copy)]
pub enum Space {
    /// A hashed filter value, such as `kind:note`.
    Facet = 1,
    /// A day, as the number 20260928.
    Date = 2,
    /// A hashed id or title.
    Name = 3,
    /// The first letters of words.
    Word = 4,
    /// The last letters of words, backwards.
    WordBackwards = 5,
}

impl Space {
    pub fn key(self, value: u64) -> Key {
        (self as u64) << 40 | value
    }

    /// FNV-1a, which takes three lines in the browser.
    pub fn hashed(self, text: &str) -> Key {
        let hash = text
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        self.key(hash.into())
    }

    pub fn prefixed(self, letters: impl Iterator<Item = u8>) -> Key {
        self.key(
            letters
                .chain([0; KEY_BYTES])
                .take(KEY_BYTES - 1)
                .fold(0, |key, letter| key << 8 | u64::from(letter)),
        )
    }
}

#[derive(Clone, Copy)]
pub enum Payload {
    /// Pairs of a step in chunks and an offset, itself a step within the same chunk.
    Positions = 0,
    /// Steps between chunks.
    Chunks = 1,
    /// A bit for each chunk.
    Bitmap = 2,
    /// Words, with spaces between.
    Words = 3,
}

pub struct Shard {
    pub first_key: Key,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct ShardWriter {
    pub shards: Vec<Shard>,
    last_key: Key,
}

impl ShardWriter {
    /// Keys come in order. A long payload gets a shard to itself, so its neighbours stay cheap.
    pub fn push(&mut self, key: Key, kind: Payload, payload: &[u8]) {
        if self
            .shards
            .last()
            .is_none_or(|shard| shard.bytes.len() + HEADER_BYTES + payload.len() > SHARD_BYTES)
        {
            self.shards.push(Shard {
                first_key: key,
                bytes: Vec::with_capacity(SHARD_BYTES.max(HEADER_BYTES + payload.len())),
            });
            self.last_key = 0;
        }
        let Some(Shard { bytes, .. }) = self.shards.last_mut() else { return };
        push_varint(bytes, key - std::mem::replace(&mut self.last_key, key));
        push_varint(bytes, (payload.len() as u64) << 2 | kind as u64);
        bytes.extend_from_slice(payload);
    }

    /// `chunks` is sorted and has no repeats.
    pub fn push_chunks(&mut self, key: Key, chunks: &[u32]) {
        let bitmap_bytes = chunks.last().map_or(0, |last| *last as usize / 8 + 1);
        if bitmap_bytes < chunks.len() {
            let mut bitmap = vec![0; bitmap_bytes];
            chunks.iter().for_each(|&chunk| bitmap[chunk as usize / 8] |= 1 << (chunk % 8));
            return self.push(key, Payload::Bitmap, &bitmap);
        }
        let (mut steps, mut last) = (Vec::new(), 0);
        chunks.iter().for_each(|&chunk| {
            push_varint(&mut steps, (chunk - std::mem::replace(&mut last, chunk)).into())
        });
        self.push(key, Payload::Chunks, &steps);
    }
}

pub fn push_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}
