//! The keys that are no text: filters, dates, names and spellings.

use std::collections::BTreeMap;

use super::entry::IndexedPage;
use super::normalize::folded;
use super::shard::{Kind, Run, RunWriter};

/// The first byte of such a key. Text never starts with a control character.
#[derive(Clone, Copy)]
pub enum Space {
    /// A filter's value, such as `kind:note`.
    Facet = 1,
    /// A page's date, as `2026-09-28`.
    Date,
    /// A date of a file that cites a paper, a dispute or a topic.
    CitedOn,
    /// An id or a title, which lists the first chunk of its page.
    Name,
    /// A word, which lists nothing.
    Word,
    /// The same, backwards.
    WordBackwards,
}

impl Space {
    fn key(self, text: impl AsRef<[u8]>) -> Vec<u8> {
        [&[self as u8], text.as_ref()].concat()
    }
}

/// Parts a term from its counterpart, in a key of [`Space::Name`]. The key so lies beside the name
/// that a query looks up anyway.
pub const GLOSS_SIGN: char = '\t';

pub fn write(
    entries: &[IndexedPage],
    glosses: &[[String; 2]],
    words: impl Iterator<Item = Vec<u8>>,
) -> Vec<Run> {
    let mut lists: BTreeMap<Vec<u8>, Vec<u32>> = BTreeMap::new();
    let mut first = 0;
    for entry in entries.iter().filter(|entry| !entry.chunks.is_empty()) {
        let ids = first..first + entry.chunks.len() as u32;
        for key in keys_of_page(entry) {
            lists.entry(key).or_default().extend(ids.clone());
        }
        for (id, chunk) in ids.clone().zip(&entry.chunks) {
            for section in &chunk.sections {
                lists.entry(Space::Facet.key(format!("section:{section}"))).or_default().push(id);
            }
        }
        for name in entry.names.iter().map(|name| folded(name)).filter(|name| !name.is_empty()) {
            lists.entry(Space::Name.key(name)).or_default().push(first);
        }
        first = ids.end;
    }
    for [term, counterpart] in glosses {
        lists.insert(Space::Name.key(format!("{term}{GLOSS_SIGN}{counterpart}")), Vec::new());
    }
    for word in words {
        let backwards: Vec<_> = word.iter().rev().copied().collect();
        lists.insert(Space::Word.key(word), Vec::new());
        lists.insert(Space::WordBackwards.key(backwards), Vec::new());
    }
    let mut writer = RunWriter::default();
    for (key, mut chunks) in lists {
        chunks.sort_unstable();
        chunks.dedup();
        writer.push(&key, Kind::Chunks, &chunks);
    }
    writer.finish()
}

fn keys_of_page(entry: &IndexedPage) -> Vec<Vec<u8>> {
    let mut keys = vec![Space::Facet.key(format!("kind:{}", entry.kind))];
    keys.extend(entry.docs.iter().map(|doc| Space::Facet.key(format!("doc:{doc}"))));
    keys.extend(entry.date.map(|date| Space::Date.key(date.to_string())));
    keys.extend(entry.cited_on.iter().map(|date| Space::CitedOn.key(date.to_string())));
    keys
}
