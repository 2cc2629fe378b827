//! The texts that a history was made from, kept so that the next reading parses only new ones.
//!
//! `serve` keeps them in memory. In the cache they are tables, which refer to each other by index.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::Candidate;
use super::redact::Answers;
use super::store::{DisputeEntry, Pools};
use super::{Block, LineageId, SectionText};
use crate::base::{ArxivId, compacted};
use crate::parse::Heading;
use crate::source::{Cache, DocFiles};

pub type Sections = Vec<(LineageId, Arc<SectionText>)>;

#[derive(Default)]
pub struct Parsed {
    /// Each commit and snapshot, by a hash of all that it was read from.
    pub texts: FxHashMap<u128, Candidate>,
    /// What became of each text that may have shown a secret, by `Redactor::key`. None if it shows none.
    pub redactions: FxHashMap<u128, Option<Sections>>,
    /// What those took today's text to show.
    pub answers: Answers,
    /// The blocks and sections of all these.
    pub pools: Arc<Pools>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Stored {
    papers: Vec<ArxivId>,
    blocks: Vec<Arc<Block>>,
    sections: Vec<StoredSection>,
    texts: Vec<(u128, Candidate, Vec<u32>)>,
    redactions: Vec<(u128, Option<Vec<u32>>)>,
    answers: Answers,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct StoredSection {
    key: u64,
    heading: Heading,
    blocks: Vec<u32>,
    text_bytes: usize,
    papers: Vec<u32>,
    entries: Vec<DisputeEntry>,
}

impl Parsed {
    pub fn load(cache: &Cache, files: &DocFiles) -> Self {
        cache.load(&slot(files), &files.roles).map_or_else(Self::default, Stored::unpack)
    }

    /// Does nothing if it holds the same as what was `loaded`.
    pub fn store(&self, cache: &Cache, files: &DocFiles, loaded: &Self) {
        let is_same = self.keys() == loaded.keys() && self.answers == loaded.answers;
        if !is_same && cache.is_writable() {
            cache.store(&slot(files), &files.roles, &Stored::pack(self));
        }
    }

    fn keys(&self) -> FxHashSet<&u128> {
        self.texts.keys().chain(self.redactions.keys()).collect()
    }
}

fn slot(files: &DocFiles) -> String {
    format!("history-{}", files.index)
}

impl Stored {
    fn pack(parsed: &Parsed) -> Self {
        let (mut papers, mut blocks, mut sections) = (Table::new(), Table::new(), Table::new());
        let mut pack_section = |text: &SectionText| {
            let block = |block| blocks.index(&Arc::as_ptr(block), || Arc::clone(block));
            StoredSection {
                key: text.key,
                heading: text.heading.clone(),
                blocks: text.blocks.iter().map(block).collect(),
                text_bytes: text.text_bytes,
                papers: text.papers.iter().map(|id| papers.index(id, || id.clone())).collect(),
                entries: text.entries.clone(),
            }
        };
        let mut indices = |all: &Sections| -> Vec<u32> {
            all.iter().map(|(_, text)| sections.index(&text.key, || pack_section(text))).collect()
        };
        let texts = parsed.texts.iter();
        let texts = texts
            .map(|(&key, text)| (key, text.clone(), indices(&text.version.sections)))
            .collect();
        let redactions = parsed.redactions.iter();
        let redactions =
            redactions.map(|(&key, all)| (key, all.as_ref().map(&mut indices))).collect();
        Self {
            papers: papers.values,
            blocks: blocks.values,
            sections: sections.values,
            texts,
            redactions,
            answers: parsed.answers.clone(),
        }
    }

    fn unpack(self) -> Parsed {
        let Self { papers, mut blocks, sections, texts, redactions, answers } = self;
        let shared: FxHashSet<_> = papers.iter().cloned().collect();
        for id in blocks.iter_mut().filter_map(Arc::get_mut).flat_map(|block| &mut block.papers) {
            *id = shared.get(id).unwrap_or(id).clone();
        }
        let unpack_section = |section: StoredSection| {
            Arc::new(SectionText {
                key: section.key,
                heading: section.heading,
                blocks: pick(&blocks, &section.blocks).collect(),
                text_bytes: section.text_bytes,
                papers: pick(&papers, &section.papers).collect(),
                entries: compacted(section.entries),
            })
        };
        let sections: Vec<_> = sections.into_iter().map(unpack_section).collect();
        let untraced = |indices: Vec<u32>| -> Sections {
            pick(&sections, &indices).map(|text| (LineageId::FRONT, text)).collect()
        };
        let text = |(key, mut text, indices): (u128, Candidate, _)| {
            text.version.sections = untraced(indices);
            (key, text)
        };
        Parsed {
            texts: texts.into_iter().map(text).collect(),
            redactions: redactions.into_iter().map(|(key, all)| (key, all.map(untraced))).collect(),
            answers,
            pools: Arc::new(Pools {
                blocks: Mutex::new(
                    blocks.into_iter().map(|one| ((one.key, one.start), one)).collect(),
                ),
                sections: Mutex::new(sections.into_iter().map(|text| (text.key, text)).collect()),
                papers: Mutex::new(shared),
            }),
        }
    }
}

fn pick<T: Clone>(table: &[T], indices: &[u32]) -> impl Iterator<Item = T> {
    indices.iter().map(|&index| table[index as usize].clone())
}

/// Distinct values, in the order in which they were first asked for.
struct Table<K, V> {
    indices: FxHashMap<K, u32>,
    values: Vec<V>,
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    fn new() -> Self {
        Self { indices: FxHashMap::default(), values: Vec::new() }
    }

    fn index(&mut self, key: &K, value: impl FnOnce() -> V) -> u32 {
        self.indices.get(key).copied().unwrap_or_else(|| {
            self.indices.insert(key.clone(), self.values.len() as u32);
            self.values.push(value());
            self.values.len() as u32 - 1
        })
    }
}
