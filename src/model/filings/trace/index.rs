//! Where to look: which blocks of one section hold which tokens, through all its versions.
//!
//! A block is read once, however many versions share it. So the work follows what changed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clue::{ClueSet, Clues, Key};
use super::window::size_in_window;
use crate::base::compacted;
use crate::model::history::{Block, Lineage, VersionId};
use crate::parse::{Figure, Style, TokenValue, find_tokens};

/// A distinct block, by its place among those that the section ever had.
pub type Slot = usize;

/// One section through time. Its states are those of its lineage, oldest first.
#[derive(Default)]
pub struct SectionIndex<'a> {
    states: Vec<State<'a>>,
    /// For each slot, the states in which its block came in, or came back.
    arrivals: Vec<Vec<usize>>,
    /// The slots that hold a key, each with the figure that the key was read from.
    sightings: FxHashMap<Key, Vec<(Slot, Option<Figure>)>>,
}

struct State<'a> {
    since: VersionId,
    blocks: Vec<PlacedBlock<'a>>,
}

/// A block in one state of its section.
pub struct PlacedBlock<'a> {
    pub block: &'a Block,
    pub slot: Slot,
    /// Its place among the section's passages.
    pub position: u32,
    /// How much of a window it takes up.
    pub size: u8,
}

impl<'a> SectionIndex<'a> {
    /// Keeps only the `wanted` keys. Disputes are left out, unless they are what the section is for.
    pub fn new(lineage: &'a Lineage, wanted: &FxHashSet<Key>, with_disputes: bool) -> Self {
        let mut index = Self::default();
        let mut slots: FxHashMap<u64, Slot> = FxHashMap::default();
        let mut last_seen: Vec<usize> = Vec::new();
        for (state, (since, text)) in lineage.states.iter().enumerate() {
            let mut blocks = Vec::new();
            for (position, block) in text.iter().flat_map(|text| text.stating(with_disputes)) {
                let slot = *slots.entry(block.key).or_insert_with(|| {
                    last_seen.push(state);
                    index.add(block, state, wanted)
                });
                if last_seen[slot] + 1 < state {
                    index.arrivals[slot].push(state);
                }
                last_seen[slot] = state;
                blocks.push(PlacedBlock {
                    block,
                    slot,
                    position: position as u32,
                    size: size_in_window(block),
                });
            }
            index.states.push(State { since: *since, blocks: compacted(blocks) });
        }
        index
    }

    fn add(&mut self, block: &Block, state: usize, wanted: &FxHashSet<Key>) -> Slot {
        let slot = self.arrivals.len();
        self.arrivals.push(vec![state]);
        for (key, figure) in tokens_of(block).into_iter().filter(|(key, _)| wanted.contains(key)) {
            let sightings = self.sightings.entry(key).or_default();
            if sightings.last() != Some(&(slot, figure)) {
                sightings.push((slot, figure));
            }
        }
        slot
    }

    /// For each slot, the clues that its block holds.
    pub fn locate(&self, clues: &Clues) -> Vec<ClueSet> {
        let mut held = vec![ClueSet::default(); self.arrivals.len()];
        for (only, clue) in clues.iter() {
            for &(slot, figure) in self.sightings.get(&clue.key).into_iter().flatten() {
                if clue.agrees_with(figure) {
                    held[slot] = held[slot] | only;
                }
            }
        }
        held
    }

    /// The first version in which the section had a key.
    pub fn first_with(&self, key: Key) -> Option<VersionId> {
        let &(slot, _) = self.sightings.get(&key)?.first()?;
        Some(self.version_of(self.arrivals[slot][0]))
    }

    /// Today's state, if the section was indexed at all.
    pub fn today(&self) -> Option<usize> {
        self.states.len().checked_sub(1)
    }

    /// The state in a version, unless the section came later.
    pub fn state_in(&self, version: VersionId) -> Option<usize> {
        self.states.partition_point(|state| state.since <= version).checked_sub(1)
    }

    /// The version that brought a state.
    pub fn version_of(&self, state: usize) -> VersionId {
        self.states[state].since
    }

    pub fn blocks(&self, state: Option<usize>) -> &[PlacedBlock<'a>] {
        state.map_or(&[], |state| &self.states[state].blocks)
    }

    /// The state since which a block has stood without a break, as seen from `state`.
    pub fn arrival(&self, slot: Slot, state: usize) -> usize {
        self.arrivals[slot].iter().copied().rfind(|&arrival| arrival <= state).unwrap_or(state)
    }

    /// The keys that today's text holds, in no set order.
    pub fn keys_today(&self) -> impl Iterator<Item = Key> {
        let slots: FxHashSet<_> =
            self.blocks(self.today()).iter().map(|placed| placed.slot).collect();
        let held = self
            .sightings
            .iter()
            .filter(move |(_, sightings)| sightings.iter().any(|(slot, _)| slots.contains(slot)));
        held.map(|(&key, _)| key)
    }
}

/// The tokens of a block's text and of its links. What is struck out is no longer said.
fn tokens_of(block: &Block) -> Vec<(Key, Option<Figure>)> {
    let (marks, is_said) = (&block.leaf.marks, |offset| !block.leaf.is_struck_at(offset));
    let mut tokens = find_tokens(&block.leaf.text);
    tokens.retain(|token| is_said(token.range.start));
    for mark in marks.iter().filter(|mark| is_said(mark.range.start)) {
        if let Style::Link(link) = &mark.style {
            tokens.extend(find_tokens(&link.url));
        }
    }
    let mut keys: Vec<_> = tokens.iter().map(|token| Key::of_token(token.value)).collect();
    for token in &tokens {
        // `github.com/…/pull/36513` names `#36513`.
        if let TokenValue::Url(url) = token.value
            && let Some((_, last)) = url.rsplit_once('/')
            && last.bytes().all(|byte| byte.is_ascii_digit())
        {
            keys.extend(find_tokens(last).iter().map(|number| Key::of_token(number.value)));
        }
    }
    keys.extend(block.standing_papers().iter().map(|paper| (Key::of_text(paper.as_str()), None)));
    keys
}
