//! Sorted keys with their lists, packed into runs that are joined into files.
//!
//! A record is a varint of (new bytes × 32 + bytes shared with the key before), those new bytes, a
//! varint of (length × 8 + kind), and a packed [`List`]. `cached` after `cache` is thus 37, `d`, …

use super::list::{List, push_varint};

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
pub struct Run {
    /// Each key here ends with its kind, as one more byte.
    first_key: Vec<u8>,
    last_key: Vec<u8>,
    pub bytes: Vec<u8>,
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
    packed: Vec<u8>,
}

impl RunWriter {
    pub fn push(&mut self, key: &[u8], kind: Kind, list: &List) {
        self.packed.clear();
        if list.count() > 0 {
            list.pack(&mut self.packed);
        }
        let size = key.len() + self.packed.len();
        if self.runs.last().is_none_or(|run| run.bytes.len() + size > RUN_BYTES) {
            self.trim();
            let first_key = [key, &[kind as u8]].concat();
            let bytes = Vec::with_capacity(size.max(RUN_BYTES) + 8);
            self.runs.push(Run { first_key, last_key: Vec::new(), bytes });
        }
        let Some(run) = self.runs.last_mut() else { return };
        run.last_key.pop();
        let shared = shared_length(key, &run.last_key).min(MOST_SHARED);
        push_varint(&mut run.bytes, ((key.len() - shared) << 5 | shared) as u32);
        run.bytes.extend(&key[shared..]);
        push_varint(&mut run.bytes, (self.packed.len() as u32) << 3 | kind as u32);
        run.bytes.extend(&self.packed);
        run.last_key.clear();
        run.last_key.extend(key.iter().chain(&[kind as u8]));
    }

    pub fn finish(mut self) -> Vec<Run> {
        self.trim();
        self.runs
    }

    /// The runs of a whole index stay in memory until they are written.
    fn trim(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.bytes.shrink_to_fit();
        }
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
        writer.push(b"cache", Kind::Chunks, &List::default());
        writer.push(b"cached", Kind::Chunks, &List::default());
        assert_eq!(writer.finish()[0].bytes, b"\xa0\x01cache\x07\x25d\x07");
    }

    #[test]
    fn long_lists_get_runs_of_their_own_with_short_dividers() {
        let long: List = (0..RUN_BYTES as u32 * 8).collect();
        let mut writer = RunWriter::default();
        writer.push("容量".as_bytes(), Kind::InPassing, &long);
        writer.push("容量".as_bytes(), Kind::Positions, &long);
        writer.push("规划".as_bytes(), Kind::Positions, &long);
        let runs = writer.finish();
        assert_eq!([runs[1].divider(&runs[0]), runs[2].divider(&runs[1])], ["容量\x05", "规"]);
    }
}
