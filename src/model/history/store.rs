//! Keeps each distinct block and section once, so memory follows what changed, not versions × size.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::LineageId;
use crate::base::{ArxivId, DisputeId, SectionRoles, Vocabulary, compacted};
use crate::model::diff::Keyed;
use crate::parse::{
    Container, DisputePlace, DisputeStatus, DocOutline, Heading, Leaf, Marker, PassageId, Passages,
    Tree, find_references, find_verdicts, is_bare_list, opening_dispute, opens_with_only_verdict,
};

/// A passage without its place, shared by every version that has it.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Block {
    pub leaf: Leaf,
    /// Equal for equal leaves in the same nesting.
    pub key: u64,
    /// The containers around it, outermost first: `>` a quote, `-` a bullet, `#` a numbered item,
    /// and a space for an item that began earlier.
    pub nesting: String,
    /// The number of a list's first item, where that is not 1.
    pub start: Option<usize>,
    /// The papers that it names, with those that are struck out last.
    pub papers: Vec<ArxivId>,
    standing_papers: u32,
    /// Whether it is little but ids, and so says nothing of them.
    pub is_bare_list: bool,
    /// The dispute that it defines, if it stands where disputes are defined.
    opening_dispute: Option<DisputeId>,
    /// Read once, since most entries stand unchanged through hundreds of versions.
    #[borsh(skip)]
    verdict: OnceLock<Option<bool>>,
    #[borsh(skip)]
    is_only_verdict: OnceLock<bool>,
}

impl Block {
    /// Whether it leaves the dispute whose entry it is in settled, if it says.
    fn settles(&self, id: &DisputeId, words: &Vocabulary) -> Option<bool> {
        *self.verdict.get_or_init(|| {
            let mut verdicts = find_verdicts(&self.leaf, Some(id), words).into_iter();
            Some(
                verdicts.rfind(|verdict| verdict.disputes.contains(id))?.status
                    != DisputeStatus::Open,
            )
        })
    }

    fn is_only_verdict(&self, words: &Vocabulary) -> bool {
        *self.is_only_verdict.get_or_init(|| opens_with_only_verdict(&self.leaf, words))
    }

    /// The papers that are not struck out. Unless it is a bare list of ids, it cites them.
    pub fn standing_papers(&self) -> &[ArxivId] {
        &self.papers[..self.standing_papers as usize]
    }

    pub fn keyed(&self) -> Keyed<'_> {
        Keyed { key: self.key, leaf: &self.leaf }
    }
}

/// A section's own text in one or more versions.
pub struct SectionText {
    /// What the pool knows it by.
    pub(super) key: u64,
    pub heading: Heading,
    /// The heading, then the text. The front has no heading of its own.
    pub blocks: Vec<Arc<Block>>,
    /// The length of all those.
    pub text_bytes: usize,
    /// The papers that it cites, sorted.
    pub papers: Vec<ArxivId>,
    /// The disputes that it defines, in reading order.
    pub(super) entries: Vec<DisputeEntry>,
}

/// Its first block has its id. Every version has its own entries, so they are kept small.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(super) struct DisputeEntry {
    blocks: Range<u32>,
    /// Whether it says that the dispute is closed, merged or withdrawn.
    is_settled: bool,
    /// Whether it says no more than that.
    is_only_verdict: bool,
}

impl SectionText {
    pub fn cites(&self, paper: &ArxivId) -> bool {
        self.papers.binary_search(paper).is_ok()
    }

    /// The dispute whose definition holds a block.
    pub fn dispute_at(&self, position: usize) -> Option<&DisputeId> {
        self.id_of(self.entry_at(position)?)
    }

    fn entry_at(&self, position: usize) -> Option<&DisputeEntry> {
        let position = position as u32;
        let index = self.entries.partition_point(|entry| entry.blocks.end <= position);
        self.entries.get(index).filter(|entry| entry.blocks.contains(&position))
    }

    fn id_of(&self, entry: &DisputeEntry) -> Option<&DisputeId> {
        self.blocks[entry.blocks.start as usize].opening_dispute.as_ref()
    }

    pub fn defined(&self) -> impl Iterator<Item = &DisputeId> {
        self.entries.iter().filter_map(|entry| self.id_of(entry))
    }

    /// The disputes that it defines, without those of which it only says that they are settled.
    pub fn raised(&self) -> impl Iterator<Item = &DisputeId> {
        let raising = self.entries.iter().filter(|entry| !entry.is_only_verdict);
        raising.filter_map(|entry| self.id_of(entry))
    }

    /// The disputes that it lists as closed, merged or withdrawn.
    pub fn settled(&self) -> impl Iterator<Item = &DisputeId> {
        self.entries.iter().filter(|entry| entry.is_settled).filter_map(|entry| self.id_of(entry))
    }

    /// The blocks in which the doc says something, each with its position. The change log and
    /// lists of ids only name things, and so does a dispute, unless `with_disputes`.
    pub fn stating(&self, with_disputes: bool) -> impl Iterator<Item = (usize, &Block)> {
        let blocks = self.blocks.iter().map(|block| &**block).enumerate();
        blocks.filter(move |&(position, _)| self.states_at(position, with_disputes))
    }

    /// Whether a block is one of [`Self::stating`].
    pub fn states_at(&self, position: usize, with_disputes: bool) -> bool {
        let only_names = self.heading.is_listing || self.blocks[position].is_bare_list;
        !only_names && (with_disputes || self.entry_at(position).is_none())
    }

    pub fn body(&self) -> &[Arc<Block>] {
        &self.blocks[usize::from(self.heading.depth > 0)..]
    }
}

/// Turns the trees of a doc's texts into sections and blocks that they share.
pub struct Store<'a> {
    pub words: &'a Vocabulary,
    pub roles: SectionRoles,
    pub pools: Arc<Pools>,
}

/// A block's `key` and `start`.
type BlockIdentity = (u64, Option<usize>);

/// Everything that a store has made.
#[derive(Default)]
pub struct Pools {
    pub(super) blocks: Mutex<FxHashMap<BlockIdentity, Arc<Block>>>,
    pub(super) sections: Mutex<FxHashMap<u64, Arc<SectionText>>>,
    /// Each version of a list of ids would otherwise hold its own copy of every id.
    pub(super) papers: Mutex<FxHashSet<ArxivId>>,
}

impl<'a> Store<'a> {
    pub fn new(words: &'a Vocabulary, roles: SectionRoles) -> Self {
        Self::sharing(words, roles, Arc::default())
    }

    pub fn sharing(words: &'a Vocabulary, roles: SectionRoles, pools: Arc<Pools>) -> Self {
        Self { words, roles, pools }
    }

    /// Each has the front's id until `lineage::trace` gives it its own.
    pub fn sections(
        &self,
        tree: &Tree,
        outline: &DocOutline,
    ) -> Vec<(LineageId, Arc<SectionText>)> {
        let sections = outline.sections.iter().map(|section| {
            let before = |passage| {
                outline.dispute_places.partition_point(|dispute| dispute.passages.start < passage)
            };
            let defined = before(section.passages.start)..before(section.passages.end);
            self.section(tree, &section.heading, section.passages, &outline.dispute_places[defined])
        });
        sections.map(|text| (LineageId::FRONT, text)).collect()
    }

    pub fn section(
        &self,
        tree: &Tree,
        heading: &Heading,
        passages: Passages,
        disputes: &[DisputePlace],
    ) -> Arc<SectionText> {
        let position = |passage: PassageId| passage.index() - passages.start.index();
        let extent = |dispute: &DisputePlace| {
            position(dispute.passages.start)..position(dispute.passages.end)
        };
        let extents: Vec<_> =
            disputes.iter().map(|dispute| (&dispute.id, extent(dispute))).collect();
        let identities: Vec<_> = passages.iter().map(|at| identity(tree, at)).collect();
        let key = hash(&(heading, &identities, &extents));
        intern(&self.pools.sections, key, || {
            let known: Vec<_> = {
                let pool = self.pools.blocks.lock().unwrap_or_else(PoisonError::into_inner);
                identities.iter().map(|identity| pool.get(identity).cloned()).collect()
            };
            let block = |(at, known): (_, Option<_>)| known.unwrap_or_else(|| self.block(tree, at));
            let blocks: Vec<_> = passages.iter().zip(known).map(block).collect();
            let entries =
                self.entries(&blocks, disputes.iter().map(|dispute| (dispute, extent(dispute))));
            let text = SectionText {
                key,
                heading: heading.clone(),
                text_bytes: blocks.iter().map(|block| block.leaf.text.len()).sum(),
                blocks,
                papers: Vec::new(),
                entries,
            };
            let mut papers: Vec<_> = text
                .stating(false)
                .flat_map(|(_, block)| block.standing_papers().iter().cloned())
                .collect();
            papers.sort_unstable();
            papers.dedup();
            SectionText { papers: compacted(papers), ..text }
        })
    }

    /// An entry that gives no verdict has that of the heading above it, such as `已闭合的争议`.
    fn entries<'b>(
        &self,
        blocks: &[Arc<Block>],
        disputes: impl Iterator<Item = (&'b DisputePlace, Range<usize>)>,
    ) -> Vec<DisputeEntry> {
        let (mut is_in_settled_group, mut read) = (false, 0);
        let entry = |(dispute, extent): (&DisputePlace, Range<usize>)| {
            if let Some(heading) =
                blocks[read..extent.start].iter().rfind(|block| block.leaf.level().is_some())
            {
                is_in_settled_group =
                    DisputeStatus::of_group(&heading.leaf.text, self.words).is_some();
            }
            read = extent.end.min(blocks.len());
            let stated = blocks[extent.start..read]
                .iter()
                .rev()
                .find_map(|block| block.settles(&dispute.id, self.words));
            let is_settled = stated.unwrap_or(is_in_settled_group);
            DisputeEntry {
                is_only_verdict: is_settled && blocks[extent.start].is_only_verdict(self.words),
                blocks: extent.start as u32..extent.end as u32,
                is_settled,
            }
        };
        disputes.map(entry).collect()
    }

    fn shared_ids<'b>(&self, ids: impl Iterator<Item = &'b ArxivId>) -> Vec<ArxivId> {
        let mut pool = self.pools.papers.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = |id: &ArxivId| {
            pool.get(id).cloned().unwrap_or_else(|| {
                pool.insert(id.clone());
                id.clone()
            })
        };
        compacted(ids.map(shared).collect())
    }

    fn block(&self, tree: &Tree, passage: PassageId) -> Arc<Block> {
        let (leaf, (key, start)) = (tree.leaf(passage), identity(tree, passage));
        intern(&self.pools.blocks, (key, start), || {
            let references = find_references(leaf, self.words);
            let of_papers = references.iter().filter(|found| found.cited.paper().is_some());
            let (struck, standing): (Vec<_>, Vec<_>) =
                of_papers.clone().partition(|found| leaf.is_struck_at(found.range.start));
            let papers = self
                .shared_ids(standing.iter().chain(&struck).filter_map(|found| found.cited.paper()));
            let ids = of_papers.map(|found| found.range.clone());
            Block {
                leaf: leaf.clone(),
                key,
                nesting: nesting(tree, passage).0,
                start,
                papers,
                standing_papers: standing.len() as u32,
                is_bare_list: is_bare_list(&leaf.text, ids),
                opening_dispute: opening_dispute(leaf, self.words),
                verdict: OnceLock::new(),
                is_only_verdict: OnceLock::new(),
            }
        })
    }
}

/// `make` runs outside the lock, so that threads do not wait on each other's parsing.
fn intern<K: Eq + Hash, T>(
    pool: &Mutex<FxHashMap<K, Arc<T>>>,
    key: K,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    let lock = || pool.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().get(&key).cloned();
    known.unwrap_or_else(|| {
        let made = Arc::new(make());
        Arc::clone(lock().entry(key).or_insert(made))
    })
}

/// Only for use by one binary: `Hash` differs between platforms.
fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn identity(tree: &Tree, passage: PassageId) -> BlockIdentity {
    let (nesting, start) = nesting(tree, passage);
    let Leaf { kind, text, marks } = tree.leaf(passage);
    let form = FxBuildHasher.hash_one((kind, marks, nesting));
    (xxh3_64_with_seed(text.as_bytes(), form), start)
}

fn nesting(tree: &Tree, passage: PassageId) -> (String, Option<usize>) {
    let begins_here =
        |container| passage.previous().is_none_or(|before| !tree.is_inside(before, container));
    let (mut signs, mut first_number) = (Vec::new(), None);
    let mut item_begins = false;
    for id in tree.ancestors(passage) {
        match tree.container(id) {
            Container::Quote => signs.push('>'),
            Container::Item => item_begins = begins_here(id),
            Container::List { .. } if !item_begins => signs.push(' '),
            Container::List { marker: Marker::Number { start }, .. } => {
                signs.push('#');
                first_number = first_number.or((*start != 1 && begins_here(id)).then_some(*start));
            }
            Container::List { .. } => signs.push('-'),
            _ => {}
        }
    }
    (signs.into_iter().rev().collect(), first_number)
}
