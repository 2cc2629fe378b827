//! Sorted keys with their lists, packed into runs that are joined into files.
//!
//! A record is a varint of (new bytes × 32 + bytes shared with the key before), those new bytes, a
//! varint of (length × 8 + kind), and a packed list. `cached` after `cache` is thus 37, `d`, …

use borsh::{BorshDeserialize, BorshSerialize};

use super::list::{pack, push_varint};

/// A run ends before it would pass this size. Shards are made of whole runs.
const RUN_BYTES: usize = 768;

/// What fits in a record's first varint.
const MOST_SHARED: usize = 31;

/// What a record lists. Records of one key sort in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The chunks that hold the key only as part of a word. This and the next three are a summary.
    InPart = 1,
    /// Those that hold it whole, once or twice.
    InPassing,
    /// Those that hold it whole, more often.
    Repeated,
    /// Those that hold it whole, in a heading.
    InHeading,
    /// Where a gram stands.
    Positions,
    /// Where a gram stands that starts inside a word.
    InsideWord,
    /// The chunks of a key that is no text, such as a filter's.
    Chunks,
    /// One position for each chunk in which a gram starts inside a common word. It counts toward
    /// summaries, and is never written.
    InsideCommonWord,
}

/// Neighbouring records. The first shares no bytes, so that any runs can be joined.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Run {
    /// Each key here ends with its kind, as one more byte.
    pub first_key: Vec<u8>,
    last_key: Vec<u8>,
    pub bytes: Box<[u8]>,
}

impl Run {
    /// The shortest text that sorts after the keys of `earlier`, and not after any of this run.
    pub fn divider(&self, earlier: &Self) -> String {
        let key = String::from_utf8_lossy(&self.first_key);
        let shared = shared_length(&self.first_key, &earlier.last_key);
        key[..key.ceil_char_boundary(shared + 1)].to_owned()
    }
}

/// Takes records in the order of their keys, and cuts them into runs.
#[derive(Default)]
pub struct RunWriter {
    runs: Vec<Run>,
    /// The run that is being written, and its first key with its kind.
    bytes: Vec<u8>,
    first_key: Vec<u8>,
    /// The key and the kind of the last record.
    last: (Vec<u8>, u8),
    packed: Vec<u8>,
}

impl RunWriter {
    pub fn push(&mut self, key: &[u8], kind: Kind, list: &[u32]) {
        self.packed.clear();
        pack(list, &mut self.packed);
        if self.bytes.len() + key.len() + self.packed.len() > RUN_BYTES {
            self.end_run();
        }
        if self.bytes.is_empty() {
            self.first_key = [key, &[kind as u8]].concat();
        }
        let shared = shared_length(key, &self.last.0).min(MOST_SHARED);
        push_varint(&mut self.bytes, ((key.len() - shared) << 5 | shared) as u32);
        self.bytes.extend_from_slice(&key[shared..]);
        push_varint(&mut self.bytes, (self.packed.len() as u32) << 3 | kind as u32);
        self.bytes.extend_from_slice(&self.packed);
        key.clone_into(&mut self.last.0);
        self.last.1 = kind as u8;
    }

    /// Makes the next record start a run.
    pub fn end_run(&mut self) {
        if !self.bytes.is_empty() {
            let (first_key, last_key) =
                (self.first_key.clone(), [&self.last.0[..], &[self.last.1]].concat());
            self.runs.push(Run { first_key, last_key, bytes: self.bytes.as_slice().into() });
            self.bytes.clear();
            self.last.0.clear();
        }
    }

    pub fn finish(mut self) -> Vec<Run> {
        self.end_run();
        self.runs
    }
}

fn shared_length(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_repeats_nothing_of_the_one_before() {
        let mut writer = RunWriter::default();
        writer.push(b"cache", Kind::Chunks, &[]);
        writer.push(b"cached", Kind::Chunks, &[]);
        assert_eq!(&*writer.finish()[0].bytes, b"\xa0\x01cache\x07\x25d\x07");
    }

    #[test]
    fn long_lists_get_runs_of_their_own_with_short_dividers() {
        let long: Vec<_> = (0..RUN_BYTES as u32 * 8).collect();
        let mut writer = RunWriter::default();
        writer.push("容量".as_bytes(), Kind::InPassing, &long);
        writer.push("容量".as_bytes(), Kind::Positions, &long);
        writer.push("规划".as_bytes(), Kind::Positions, &long);
        let runs = writer.finish();
        assert_eq!([runs[1].divider(&runs[0]), runs[2].divider(&runs[1])], ["容量\x05", "规"]);
    }
}
