//! Carries the trails of a doc's blocks and sentences from each version to the next.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::ancestry::Ancestry;
use super::{Age, Event, SentenceAge};
use crate::model::diff::{Edit, Fingerprint, Place, Step};
use crate::model::history::{Block, Comparison, LineageId, Version, VersionId};
use crate::parse::{self, Kind, Leaf, without_stop};

/// A sentence of this many tokens is the same one wherever it returns. A shorter one, such as
/// `待测`, may just have been written again.
const DISTINCTIVE_TOKENS: usize = 8;

/// An arrival and the changes since, oldest first.
type Trail = Arc<[Event]>;

/// What is known of one block.
struct BlockTrails {
    /// With the changes that leave no trace in a sentence, such as the deletion of another.
    whole: Trail,
    sentences: Vec<Trail>,
}

/// The trails of the text of one version.
#[derive(Default)]
pub struct Tracker {
    sections: FxHashMap<LineageId, Vec<Arc<BlockTrails>>>,
    /// By a hash of its words, each sentence that left, and the section that it left. A revert
    /// brings it back.
    departed: FxHashMap<u64, (Trail, LineageId)>,
    /// The key of each block that was edited or removed.
    departed_blocks: FxHashSet<u64>,
}

/// The blocks that one version changed, and their sentences in one list for each side.
#[derive(Default)]
struct Changed<'a> {
    old_words: Vec<&'a str>,
    /// For each old sentence, its trail and its section.
    old_trails: Vec<(Trail, LineageId)>,
    new_words: Vec<&'a str>,
    new_blocks: Vec<NewBlock>,
    /// The sentences of each edited block, before and after.
    edited: Vec<Edit>,
    old_keys: Vec<u64>,
}

struct NewBlock {
    place: Place,
    sentences: Range<usize>,
    /// The trails of the blocks that it continues.
    inherited: Vec<Trail>,
    /// Whether it was there before, or once was just as it is now.
    is_familiar: bool,
}

impl Tracker {
    pub fn new(oldest: &Version) -> Self {
        let mut tracker = Self::default();
        for (section, text) in &oldest.sections {
            let trail: Trail = [Event { version: VersionId::OLDEST, section: *section }].into();
            let blocks = text.blocks.iter().map(|block| {
                let sentences = vec![Arc::clone(&trail); sentences(&block.leaf).len()];
                Arc::new(BlockTrails { whole: Arc::clone(&trail), sentences })
            });
            tracker.sections.insert(*section, blocks.collect());
        }
        tracker
    }

    /// Goes on to the next version.
    pub fn advance(&mut self, version: VersionId, comparison: &Comparison) {
        let (mut slots, changed) = self.sort_blocks(comparison);
        let ancestry = Ancestry::new(&changed.old_words, &changed.new_words, &changed.edited);
        for block in &changed.new_blocks {
            let now = Event { version, section: comparison.sections[block.place.section].id };
            let trail_of = |new: usize| match ancestry.parents[new][..] {
                [old] if ancestry.is_kept[old] => Arc::clone(&changed.old_trails[old].0),
                ref parents => {
                    let parents = parents.iter().map(|&old| &changed.old_trails[old].0);
                    let earlier = self.earlier_life(changed.new_words[new], block, now.section);
                    merged(parents.chain(earlier), Some(now)).into()
                }
            };
            let sentences = block.sentences.clone().map(trail_of).collect();
            let whole = merged(&block.inherited, Some(now)).into();
            slots[block.place.section][block.place.block] =
                Some(Arc::new(BlockTrails { whole, sentences }));
        }

        for (section, slots) in comparison.sections.iter().zip(slots) {
            self.sections.insert(section.id, slots.into_iter().flatten().collect());
        }
        for (old, words) in changed.old_words.iter().enumerate() {
            if !ancestry.is_kept[old] {
                self.departed.insert(xxh3_64(words.as_bytes()), changed.old_trails[old].clone());
            }
        }
        self.departed_blocks.extend(&changed.old_keys);
    }

    /// The trail that a sentence had when it left the doc, if it is now coming back.
    fn earlier_life(&self, words: &str, block: &NewBlock, section: LineageId) -> Option<&Trail> {
        let (trail, left) = self.departed.get(&xxh3_64(words.as_bytes()))?;
        let is_back_in_place = *left == section && block.is_familiar;
        (is_back_in_place || Fingerprint::new([words]).token_count() >= DISTINCTIVE_TOKENS)
            .then_some(trail)
    }

    /// For each section of a comparison, the trails of the new blocks that did not change, with
    /// `None` for those that did. Those are listed too.
    fn sort_blocks<'a>(&self, comparison: &'a Comparison) -> (Vec<Slots>, Changed<'a>) {
        let (mut all_slots, mut changed) = (Vec::new(), Changed::default());
        let old_trails =
            |place: Place| &self.sections[&comparison.sections[place.section].id][place.block];
        for (section, diff) in comparison.sections.iter().enumerate() {
            let here = |block| Place { section, block };
            let mut slots = vec![None; diff.new_blocks().len()];
            for step in &diff.steps {
                let (olds, news): (Vec<_>, _) = match *step {
                    Step::Same { ref old, ref new } => {
                        let kept = self.sections[&diff.id][old.clone()].iter().cloned().map(Some);
                        slots.splice(new.clone(), kept);
                        continue;
                    }
                    Step::Edited { old, new } => (vec![here(old)], new..new + 1),
                    Step::MovedIn { from, new } => (vec![from], new..new + 1),
                    Step::Regrouped { ref old, ref new } => {
                        (old.clone().map(here).collect(), new.clone())
                    }
                    Step::Added { new } => (Vec::new(), new..new + 1),
                    Step::Removed { old } => (vec![here(old)], 0..0),
                    Step::MovedOut { .. } => continue,
                };
                if let ([old], [new]) = (&olds[..], &diff.new_blocks()[news.clone()])
                    && comparison.old_block(*old).key == new.key
                {
                    slots[news.start] = Some(Arc::clone(old_trails(*old)));
                    continue;
                }

                let first = (changed.old_words.len(), changed.new_words.len());
                for &old in &olds {
                    let id = comparison.sections[old.section].id;
                    changed.add_old(comparison.old_block(old), old_trails(old), id);
                }
                // What happened to a paragraph before it was split need not concern each piece.
                let continued = olds.iter().filter(|_| news.len() == 1);
                let inherited: Vec<_> =
                    continued.map(|&old| old_trails(old).whole.clone()).collect();
                for new in news.clone() {
                    let block = &diff.new_blocks()[new];
                    let is_familiar = !olds.is_empty() || self.departed_blocks.contains(&block.key);
                    changed.add_new(block, here(new), inherited.clone(), is_familiar);
                }
                if !olds.is_empty() && !news.is_empty() {
                    let (old, new) =
                        (first.0..changed.old_words.len(), first.1..changed.new_words.len());
                    changed.edited.push(Edit { old, new });
                }
            }
            all_slots.push(slots);
        }
        (all_slots, changed)
    }

    /// The age of each passage, in reading order. `today` is the version that has been reached.
    pub fn ages(&self, today: &Version) -> Vec<Age> {
        let mut ages: Vec<Age> = Vec::new();
        let mut header: Option<usize> = None;
        for (id, text) in &today.sections {
            for (block, trails) in text.blocks.iter().zip(&self.sections[id]) {
                let mut age = age_of(block, trails);
                if block.leaf.kind == (Kind::Row { is_header: false }) {
                    age.is_as_old_as_its_table = header.is_some_and(|header| {
                        age.events == ages[header].events || age.events == ages[header].events[..1]
                    });
                } else {
                    header = block.leaf.is_row().then_some(ages.len());
                }
                ages.push(age);
            }
        }
        ages
    }
}

type Slots = Vec<Option<Arc<BlockTrails>>>;

impl<'a> Changed<'a> {
    fn add_old(&mut self, block: &'a Block, trails: &BlockTrails, section: LineageId) {
        self.old_keys.push(block.key);
        self.old_words.extend(words_of(block));
        self.old_trails.extend(trails.sentences.iter().map(|trail| (Arc::clone(trail), section)));
    }

    fn add_new(
        &mut self,
        block: &'a Block,
        place: Place,
        inherited: Vec<Trail>,
        is_familiar: bool,
    ) {
        let first = self.new_words.len();
        self.new_words.extend(words_of(block));
        let sentences = first..self.new_words.len();
        self.new_blocks.push(NewBlock { place, sentences, inherited, is_familiar });
    }
}

fn words_of(block: &Block) -> impl Iterator<Item = &str> {
    sentences(&block.leaf).into_iter().map(|range| without_stop(&block.leaf.text[range]))
}

/// The events of several trails, and one more, with one event for each version.
fn merged<'a>(trails: impl IntoIterator<Item = &'a Trail>, more: Option<Event>) -> Vec<Event> {
    let mut events: Vec<_> = trails.into_iter().flat_map(|trail| trail.iter().copied()).collect();
    events.extend(more);
    events.sort_by_key(|event| event.version);
    events.dedup_by_key(|event| event.version);
    events
}

fn age_of(block: &Block, trails: &BlockTrails) -> Age {
    let last_change = |events: &[Event]| events[1..].last().map(|event| event.version);
    let events = merged(trails.sentences.iter().chain([&trails.whole]), None);
    let sentence = |(range, trail): (_, &Trail)| SentenceAge {
        range,
        added: trail[0],
        changed: last_change(trail),
    };
    Age {
        added: events[0].version,
        changed: last_change(&events),
        sentences: sentences(&block.leaf)
            .into_iter()
            .zip(&trails.sentences)
            .map(sentence)
            .collect(),
        is_as_old_as_its_table: false,
        events,
    }
}

/// A row, a heading or a block of code is one sentence.
fn sentences(leaf: &Leaf) -> Vec<Range<usize>> {
    if leaf.kind == Kind::Paragraph {
        // A bare line break parts an entry's title from its venue, which many entries share.
        let mut found = parse::sentences(&leaf.text);
        found.dedup_by(|next, last| {
            let goes_on = leaf.text[last.clone()].ends_with('\n');
            last.end = if goes_on { next.end } else { last.end };
            goes_on
        });
        found
    } else {
        std::iter::once(0..leaf.text.len()).collect()
    }
}
