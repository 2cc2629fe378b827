//! Which old sentences each new one comes from, among the blocks that one version changed.
//!
//! The strongest sign is used first:
//!
//! 1. the same words, in the block's own earlier form, then in any block: a split, a join, a move;
//! 2. like words in the block's earlier form: `命中率 70%` became `命中率 78%`;
//! 3. being a piece of a sentence there, or holding one: `甲，乙。` became `甲。乙。`;
//! 4. very like words in any block: a sentence that was both moved and reworded.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::model::diff::{Edit, Fingerprint};

/// How alike a sentence and its rewording in the same block must be. It is low, since the shared
/// block is evidence too.
const REWORDED: f64 = 0.4;

/// The same for different blocks, where a false match is likelier.
const MOVED_AND_REWORDED: f64 = 0.7;

/// A shorter text may lie within a sentence by chance.
const SHORTEST_PIECE_CHARS: usize = 4;

/// The most pairs of sentences that one search compares.
const BUDGET: usize = 40_000;

/// The sentences of a version's changed blocks, before and after, and how they are related.
pub struct Ancestry<'a> {
    old: &'a [&'a str],
    new: &'a [&'a str],
    /// For each new sentence, the old ones that it comes from.
    pub parents: Vec<Vec<usize>>,
    /// For each old sentence, whether a new one has the same words.
    pub is_kept: Vec<bool>,
    has_child: Vec<bool>,
}

impl<'a> Ancestry<'a> {
    /// Each of `blocks` holds the sentences of an edited block in its two forms.
    pub fn new(old: &'a [&'a str], new: &'a [&'a str], blocks: &[Edit]) -> Self {
        let (parents, none) = (vec![Vec::new(); new.len()], vec![false; old.len()]);
        let mut ancestry = Self { old, new, parents, is_kept: none.clone(), has_child: none };
        for within in blocks.iter().chain([&ancestry.everything()]) {
            ancestry.pair_equal(within);
        }
        ancestry.is_kept.clone_from(&ancestry.has_child);
        ancestry.add_rewordings(blocks);
        ancestry
    }

    /// Relates the sentences that did not keep their words.
    fn add_rewordings(&mut self, blocks: &[Edit]) {
        for block in blocks {
            // Blocks that were found alike need no second look, if each is one sentence.
            if let ([old], [new]) = (&self.childless(&block.old)[..], &self.orphans(&block.new)[..])
                && block.old.len() + block.new.len() == 2
            {
                self.relate(*old, *new);
            }
            self.pair_alike(block, REWORDED);
            self.relate_pieces(block);
        }
        self.pair_alike(&self.everything(), MOVED_AND_REWORDED);
    }

    fn everything(&self) -> Edit {
        Edit { old: 0..self.old.len(), new: 0..self.new.len() }
    }

    fn childless(&self, among: &Range<usize>) -> Vec<usize> {
        among.clone().filter(|&old| !self.has_child[old]).collect()
    }

    fn orphans(&self, among: &Range<usize>) -> Vec<usize> {
        among.clone().filter(|&new| self.parents[new].is_empty()).collect()
    }

    fn relate(&mut self, old: usize, new: usize) {
        self.parents[new].push(old);
        self.has_child[old] = true;
    }

    fn pair_equal(&mut self, within: &Edit) {
        let mut by_words: FxHashMap<&str, VecDeque<usize>> = FxHashMap::default();
        for old in self.childless(&within.old) {
            by_words.entry(self.old[old]).or_default().push_back(old);
        }
        for new in self.orphans(&within.new) {
            if let Some(old) = by_words.get_mut(self.new[new]).and_then(VecDeque::pop_front) {
                self.relate(old, new);
            }
        }
    }

    /// The most alike first.
    fn pair_alike(&mut self, within: &Edit, threshold: f64) {
        let (olds, news) = (self.childless(&within.old), self.orphans(&within.new));
        if !(1..=BUDGET).contains(&olds.len().saturating_mul(news.len())) {
            return;
        }
        let new_prints: Vec<_> =
            news.iter().map(|&new| Fingerprint::new([self.new[new]])).collect();
        let mut scored = Vec::new();
        for old in olds {
            let old_print = Fingerprint::new([self.old[old]]);
            let scores = new_prints.iter().map(|new_print| old_print.similarity(new_print));
            scored.extend(scores.zip(&news).map(|(score, &new)| (score, old, new)));
        }
        scored.retain(|&(score, _, _)| score >= threshold);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, old, new) in scored {
            if !self.has_child[old] && self.parents[new].is_empty() {
                self.relate(old, new);
            }
        }
    }

    fn relate_pieces(&mut self, block: &Edit) {
        let holds = |whole: &str, piece: &str| {
            piece.chars().nth(SHORTEST_PIECE_CHARS - 1).is_some() && whole.contains(piece)
        };
        let olds: Vec<_> = block.old.clone().filter(|&old| !self.is_kept[old]).collect();
        let is_changed = |&new: &usize| self.parents[new].iter().all(|&old| !self.is_kept[old]);
        let news: Vec<_> = block.new.clone().filter(is_changed).collect();
        if olds.len().saturating_mul(news.len()) > BUDGET {
            return;
        }
        for &old in &olds {
            for &new in &news {
                let (before, after) = (self.old[old], self.new[new]);
                if self.parents[new].is_empty() && holds(before, after)
                    || !self.has_child[old] && holds(after, before)
                {
                    self.relate(old, new);
                }
            }
        }
    }
}
