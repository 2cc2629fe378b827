//! The sentences that old versions had and today's text lacks, each once.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, History, LineageId, SectionText, VersionId};
use crate::parse::{Break, breaks, sentences, without_stop};

/// A longer sentence is a run-on list. It goes by its entries, or each entry added would repeat it all.
const LONGEST_SENTENCE_BYTES: usize = 1500;

/// How many of a section's new blocks are searched for a sentence that has only grown.
const BLOCKS_SEARCHED: usize = 20;

/// Neighbouring sentences that came and went together.
pub struct RemovedText<'a> {
    pub section: LineageId,
    /// The section as it then was.
    pub within: &'a SectionText,
    pub block: &'a Block,
    pub range: Range<usize>,
    /// The first version of its last stay. The last is the one before `removed_in`.
    pub since: VersionId,
    pub removed_in: VersionId,
}

impl History {
    /// Oldest removal first. A sentence that was removed twice counts the second time.
    pub fn removed_texts(&self) -> Vec<RemovedText<'_>> {
        let (mut since, mut removed) = (FxHashMap::default(), Vec::new());
        for (removed_in, changes) in self.all_changes() {
            let sides = changes.sections.iter().map(|diff| {
                let (old, new) = (diff.old_blocks(), diff.new_blocks());
                (diff, only_in(old, new), only_in(new, old))
            });
            let sides: Vec<_> = sides.collect();
            let old: FxHashSet<_> = sides.iter().flat_map(|(_, old, _)| texts(old)).collect();
            let new: FxHashSet<_> = sides.iter().flat_map(|(.., new)| texts(new)).collect();
            for (diff, old_blocks, new_blocks) in &sides {
                let Some(within) = diff.old.as_deref() else { continue };
                for (block, range) in old_blocks.iter().flat_map(|&block| pieces(block)) {
                    let text = text_of(block, &range);
                    let has_grown = || {
                        new_blocks
                            .iter()
                            .take(BLOCKS_SEARCHED)
                            .any(|new| new.leaf.text.contains(text))
                    };
                    if !new.contains(text) && !has_grown() {
                        let since = since.get(text).copied().unwrap_or(VersionId::OLDEST);
                        removed.push(RemovedText {
                            section: diff.id,
                            within,
                            block,
                            range,
                            since,
                            removed_in,
                        });
                    }
                }
            }
            since.extend(new.difference(&old).map(|&text| (text, removed_in)));
        }
        let today = self.versions.last().into_iter().flat_map(|version| &version.sections);
        let today: Vec<_> =
            today.flat_map(|(_, text)| &text.blocks).map(|block| &**block).collect();
        let mut seen: FxHashSet<_> = texts(&today).chain([""]).collect();
        removed.reverse();
        removed.retain(|one| seen.insert(text_of(one.block, &one.range)));
        removed.reverse();
        removed.dedup_by(|next, last| last.take_in(next));
        removed
    }
}

impl RemovedText<'_> {
    /// Grows by the next sentence, if that follows it and shares its past.
    fn take_in(&mut self, next: &Self) -> bool {
        let between = self.block.leaf.text.get(self.range.end..next.range.start);
        let follows = std::ptr::eq(self.block, next.block)
            && between.is_some_and(|gap| gap.trim().is_empty());
        let joins = follows && (self.since, self.removed_in) == (next.since, next.removed_in);
        if joins {
            self.range.end = next.range.end;
        }
        joins
    }
}

fn only_in<'a>(blocks: &'a [Arc<Block>], others: &[Arc<Block>]) -> Vec<&'a Block> {
    let kept: FxHashSet<_> = others.iter().map(|block| block.key).collect();
    blocks.iter().filter(|block| !kept.contains(&block.key)).map(|block| &**block).collect()
}

fn texts<'a>(blocks: &[&'a Block]) -> impl Iterator<Item = &'a str> {
    blocks.iter().flat_map(|&block| pieces(block)).map(|(block, range)| text_of(block, &range))
}

fn text_of<'a>(block: &'a Block, range: &Range<usize>) -> &'a str {
    without_stop(&block.leaf.text[range.clone()])
}

fn pieces(block: &Block) -> impl Iterator<Item = (&Block, Range<usize>)> {
    sentences(&block.leaf.text).into_iter().flat_map(move |sentence| {
        let is_long = sentence.len() > LONGEST_SENTENCE_BYTES;
        let signs = breaks(&block.leaf.text, if is_long { sentence.clone() } else { 0..0 });
        let ends = signs.filter(|(_, found)| *found <= Break::Pause).map(|(sign, _)| sign.end);
        let mut start = sentence.start;
        ends.chain([sentence.end]).map(move |end| (block, std::mem::replace(&mut start, end)..end))
    })
}
