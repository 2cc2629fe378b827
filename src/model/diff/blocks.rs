//! Matches the blocks of two versions: equal ones, then moved, then split or joined, then edited.
//!
//! ```text
//! old            new            step
//! 引擎综述       引擎综述       Same
//! 命中率 70%     命中率 78%     Edited: in the same gap between equal blocks, and alike enough
//! 待测           -              Removed
//! 调度策略       -              MovedOut, since another section gained an equal block
//! -              新的基准       Added
//! ```

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::regroup::regroupings;
use super::{BAND, Edit, Fingerprint, edits};
use crate::parse::{CELL_BREAK, Kind, Leaf};

/// How alike two blocks in the same place must be to count as one, edited. It matches the least that
/// `text` marks in place.
const EDITED: f64 = 0.4;

/// The same for blocks in different places, where a false match misleads more.
const MOVED_AND_EDITED: f64 = 0.7;

/// The most pairs that are tried in the search for blocks both moved and edited.
const MOVE_BUDGET: usize = 40_000;

/// A leaf, and a hash that is equal for blocks that look the same.
#[derive(Clone, Copy)]
pub struct Keyed<'a> {
    pub key: u64,
    pub leaf: &'a Leaf,
}

/// A block in one of the sections that [`align`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub section: usize,
    pub block: usize,
}

/// What became of one block. `old` and `new` index the two lists of blocks of the step's section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A run of equal blocks. With a step for each, a history would hold versions × blocks of them.
    Same {
        old: Range<usize>,
        new: Range<usize>,
    },
    Edited {
        old: usize,
        new: usize,
    },
    /// One paragraph split into several, or several joined into one. They may be edited too.
    Regrouped {
        old: Range<usize>,
        new: Range<usize>,
    },
    Removed {
        old: usize,
    },
    Added {
        new: usize,
    },
    MovedOut {
        old: usize,
        to: Place,
    },
    /// It may have been edited too.
    MovedIn {
        new: usize,
        from: Place,
    },
}

/// The old and the new blocks of one section.
type SectionPair<'a> = [Vec<Keyed<'a>>; 2];

/// The steps of each section, in reading order. Blocks may move between sections.
pub fn align(sections: &[SectionPair]) -> Vec<Vec<Step>> {
    let gaps: Vec<_> = sections
        .iter()
        .map(|[old, new]| edits(old.iter().map(|b| b.key), new.iter().map(|b| b.key)))
        .collect();
    let mut matches = Matches {
        sections,
        gaps,
        regrouped: Vec::new(),
        forward: FxHashMap::default(),
        backward: FxHashMap::default(),
    };
    matches.pair_headings();
    matches.pair_moved();
    matches.cut_out_regroupings();
    for (section, gaps) in matches.gaps.clone().iter().enumerate() {
        gaps.iter().for_each(|gap| matches.pair_edited(section, gap));
    }
    matches.pair_moved_and_edited();
    (0..sections.len()).map(|section| matches.steps(section)).collect()
}

const OLD: usize = 0;
const NEW: usize = 1;

/// The pairs found so far among the blocks that are not equal and in place.
struct Matches<'a> {
    sections: &'a [SectionPair<'a>],
    /// For each section, the stretches between its equal blocks.
    gaps: Vec<Vec<Edit>>,
    /// For each section, the splits and joins. They have been cut out of its gaps.
    regrouped: Vec<Vec<Edit>>,
    /// The partner of each old block that has one, and whether the block moved.
    forward: FxHashMap<Place, (Place, bool)>,
    /// The same for each new block.
    backward: FxHashMap<Place, (Place, bool)>,
}

impl<'a> Matches<'a> {
    fn block(&self, side: usize, place: Place) -> Keyed<'a> {
        self.sections[place.section][side][place.block]
    }

    fn pair(&mut self, old: Place, new: Place, has_moved: bool) {
        self.forward.insert(old, (new, has_moved));
        self.backward.insert(new, (old, has_moved));
    }

    fn unpaired(&self, side: usize, section: usize, gap: &Edit) -> Vec<Place> {
        let (blocks, paired) =
            if side == OLD { (&gap.old, &self.forward) } else { (&gap.new, &self.backward) };
        blocks
            .clone()
            .map(|block| Place { section, block })
            .filter(|place| !paired.contains_key(place))
            .collect()
    }

    /// The unpaired blocks that may have moved.
    ///
    /// Rules and table headers repeat all over a doc, so a match elsewhere is no move.
    fn movable(&self, side: usize) -> Vec<Place> {
        let gaps = self
            .gaps
            .iter()
            .enumerate()
            .flat_map(|(section, gaps)| gaps.iter().map(move |gap| (section, gap)));
        let is_movable =
            |leaf: &Leaf| !leaf.text.is_empty() && leaf.kind != Kind::Row { is_header: true };
        let unpaired = gaps.flat_map(|(section, gap)| self.unpaired(side, section, gap));
        unpaired.filter(|&place| is_movable(self.block(side, place).leaf)).collect()
    }

    /// A section's old and new heading are one block, however unlike.
    fn pair_headings(&mut self) {
        for section in 0..self.sections.len() {
            let first = Place { section, block: 0 };
            let both_changed = self.gaps[section]
                .first()
                .is_some_and(|gap| gap.old.contains(&0) && gap.new.contains(&0));
            if both_changed
                && [OLD, NEW].iter().all(|&side| self.block(side, first).leaf.level().is_some())
            {
                self.pair(first, first, false);
            }
        }
    }

    /// Pairs each block that vanished with an equal one that appeared elsewhere.
    fn pair_moved(&mut self) {
        let mut removed: FxHashMap<u64, VecDeque<Place>> = FxHashMap::default();
        for old in self.movable(OLD) {
            removed.entry(self.block(OLD, old).key).or_default().push_back(old);
        }
        for new in self.movable(NEW) {
            if let Some(old) =
                removed.get_mut(&self.block(NEW, new).key).and_then(VecDeque::pop_front)
            {
                self.pair(old, new, true);
            }
        }
    }

    fn cut_out_regroupings(&mut self) {
        for section in 0..self.sections.len() {
            let (mut remaining, mut regrouped) = (Vec::new(), Vec::new());
            for gap in &self.gaps[section] {
                let free_leaf = |side, paired: &FxHashMap<_, _>, block| {
                    let place = Place { section, block };
                    (!paired.contains_key(&place)).then(|| self.block(side, place).leaf)
                };
                let old: Vec<_> =
                    gap.old.clone().map(|at| free_leaf(OLD, &self.forward, at)).collect();
                let new: Vec<_> =
                    gap.new.clone().map(|at| free_leaf(NEW, &self.backward, at)).collect();
                let mut rest = gap.clone();
                for found in regroupings(&old, &new) {
                    let found = found.shifted(gap.old.start, gap.new.start);
                    remaining.push(Edit {
                        old: rest.old.start..found.old.start,
                        new: rest.new.start..found.new.start,
                    });
                    (rest.old.start, rest.new.start) = (found.old.end, found.new.end);
                    regrouped.push(found);
                }
                remaining.push(rest);
            }
            self.gaps[section] = remaining;
            self.regrouped.push(regrouped);
        }
    }

    /// Pairs the most alike blocks of a gap first, skipping any pair that would cross another.
    fn pair_edited(&mut self, section: usize, gap: &Edit) {
        let (old, new) = (self.unpaired(OLD, section, gap), self.unpaired(NEW, section, gap));
        let mut in_order = BTreeMap::new();
        for (old, new) in self.candidates(&old, &new, BAND, EDITED) {
            let after_previous =
                in_order.range(..old).next_back().is_none_or(|(_, &previous)| previous < new);
            let before_next =
                in_order.range(old..).next().is_none_or(|(&key, &next)| key > old && next > new);
            if after_previous && before_next {
                in_order.insert(old, new);
                self.pair(old, new, false);
            }
        }
    }

    fn pair_moved_and_edited(&mut self) {
        let (old, new) = (self.movable(OLD), self.movable(NEW));
        if old.len().saturating_mul(new.len()) > MOVE_BUDGET {
            return;
        }
        for (old, new) in self.candidates(&old, &new, MOVE_BUDGET, MOVED_AND_EDITED) {
            if !self.forward.contains_key(&old) && !self.backward.contains_key(&new) {
                self.pair(old, new, true);
            }
        }
    }

    /// The pairs that are at least `threshold` alike, best first.
    fn candidates(
        &self,
        old: &[Place],
        new: &[Place],
        band: usize,
        threshold: f64,
    ) -> Vec<(Place, Place)> {
        if old.is_empty() || new.is_empty() {
            return Vec::new();
        }
        let fingerprinted = |side, &place| {
            let leaf = self.block(side, place).leaf;
            (place, leaf, Fingerprint::new([leaf.text.as_str()]))
        };
        let new: Vec<_> = new.iter().map(|place| fingerprinted(NEW, place)).collect();
        let mut scored = Vec::new();
        for (index, (old_place, old_leaf, old_print)) in
            old.iter().map(|place| fingerprinted(OLD, place)).enumerate()
        {
            let centre = index * new.len() / old.len();
            for (new_place, new_leaf, new_print) in
                new.iter().take(centre + band + 1).skip(centre.saturating_sub(band))
            {
                let score = likeness(old_leaf, new_leaf, old_print.similarity(new_print));
                if score >= threshold
                    && discriminant(&old_leaf.kind) == discriminant(&new_leaf.kind)
                {
                    scored.push((score, old_place, *new_place));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, old, new)| (old, new)).collect()
    }

    fn steps(&self, section: usize) -> Vec<Step> {
        let [old_blocks, new_blocks] = &self.sections[section];
        let end = Edit {
            old: old_blocks.len()..old_blocks.len(),
            new: new_blocks.len()..new_blocks.len(),
        };
        let (mut steps, mut old, mut new) = (Vec::new(), 0, 0);
        let mut regrouped = self.regrouped[section].iter().peekable();
        for gap in self.gaps[section].iter().chain([&end]) {
            if old < gap.old.start {
                steps.push(Step::Same { old: old..gap.old.start, new: new..gap.new.start });
            }
            (old, new) = (gap.old.start, gap.new.start);
            while old < gap.old.end || new < gap.new.end {
                let leaving =
                    (old < gap.old.end).then(|| self.forward.get(&Place { section, block: old }));
                let step = match (leaving, self.backward.get(&Place { section, block: new })) {
                    (Some(None), _) => Step::Removed { old },
                    (Some(Some(&(to, true))), _) => Step::MovedOut { old, to },
                    (_, None) => Step::Added { new },
                    (_, Some(&(from, true))) => Step::MovedIn { new, from },
                    // The search for equal blocks may skip common ones, such as table headers.
                    _ if old_blocks[old].key == new_blocks[new].key => {
                        Step::Same { old: old..old + 1, new: new..new + 1 }
                    }
                    (_, Some(_)) => Step::Edited { old, new },
                };
                old += usize::from(!matches!(step, Step::Added { .. } | Step::MovedIn { .. }));
                new += usize::from(!matches!(step, Step::Removed { .. } | Step::MovedOut { .. }));
                steps.push(step);
            }
            if let Some(next) = regrouped.next_if(|next| next.old.start == old) {
                steps.push(Step::Regrouped { old: next.old.clone(), new: next.new.clone() });
                (old, new) = (next.old.end, next.new.end);
            }
        }
        steps
    }
}

/// Corrects the `similarity` of two blocks' words by what else tells them apart.
///
/// An entry of a paper list is known by its first link, even when it is retitled. Two entries that
/// share no link are alike only by their boilerplate, unless they are very alike.
fn likeness(old: &Leaf, new: &Leaf, similarity: f64) -> f64 {
    let first_links = old.link_urls().next().zip(new.link_urls().next());
    if is_same_row(old, new) || first_links.is_some_and(|(old, new)| old == new) {
        return similarity.max(EDITED);
    }
    let shares_no_link = || {
        let old_links: FxHashSet<_> = old.link_urls().collect();
        first_links.is_some() && !new.link_urls().any(|url| old_links.contains(url))
    };
    if (EDITED..MOVED_AND_EDITED).contains(&similarity) && shares_no_link() {
        0.0
    } else {
        similarity
    }
}

/// A row is known by its first cell, even when all the others change.
fn is_same_row(old: &Leaf, new: &Leaf) -> bool {
    old.is_row() && old.text.split(CELL_BREAK).next() == new.text.split(CELL_BREAK).next()
}
