//! Finds a wording by its Chinese, for those with too few names and figures to be traced by them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Naming, Spot};
use crate::model::filings::trace::Clues;
use crate::model::history::{LineageId, SectionText};
use crate::parse::{han_pairs, sentences};

/// Of a wording's pairs of characters, the share that a sentence must repeat to state it with no
/// other evidence, and the share that will do beside its name or its figures.
pub const NEARLY_THE_WORDS: f64 = 0.6;
pub const SOME_OF_THE_WORDS: f64 = 0.3;

/// For each section and each wanted pair of characters, the passages that hold the pair.
pub struct PhraseIndex<'a> {
    sections: FxHashMap<LineageId, (&'a SectionText, Holders)>,
}

type Holders = FxHashMap<[char; 2], Vec<usize>>;

impl<'a> PhraseIndex<'a> {
    pub fn new(
        sections: impl Iterator<Item = &'a (LineageId, Arc<SectionText>)>,
        wanted: &FxHashSet<[char; 2]>,
    ) -> Self {
        let index = |(id, text): &'a (LineageId, Arc<SectionText>)| {
            let mut holders = Holders::default();
            for (position, block) in text.stating(false) {
                for pair in han_pairs(&block.leaf.text).filter(|pair| wanted.contains(pair)) {
                    let positions = holders.entry(pair).or_default();
                    positions.extend((positions.last() != Some(&position)).then_some(position));
                }
            }
            (*id, (&**text, holders))
        };
        Self { sections: sections.filter(|_| !wanted.is_empty()).map(index).collect() }
    }

    /// The sentence or two with most of a wording's Chinese, in the few passages that have most of it.
    pub fn find(&self, section: LineageId, clues: &Clues) -> Option<Spot<'a>> {
        /// A long passage has many of the pairs by chance, and may outrank the right one.
        const LIKELIEST_PASSAGES: usize = 4;
        let (text, holders) = self.sections.get(&section)?;
        let mut counts = vec![0_usize; text.blocks.len()];
        let positions = clues.han_pairs.iter().filter_map(|pair| holders.get(pair)).flatten();
        positions.for_each(|&position| counts[position] += 1);
        let least = SOME_OF_THE_WORDS * clues.han_pairs.len() as f64;
        let mut likely: Vec<_> =
            (0..counts.len()).filter(|&at| counts[at] > 0 && counts[at] as f64 >= least).collect();
        likely.sort_by_key(|&position| std::cmp::Reverse(counts[position]));
        let candidates = likely.into_iter().take(LIKELIEST_PASSAGES).flat_map(|position| {
            let words = &text.blocks[position].leaf.text;
            let all = sentences(words);
            let share = |range: &Range<usize>| clues.share_of_chinese(&words[range.clone()]);
            // An editor may spread a wording over two sentences.
            let pairs = all.windows(2).filter(|two| two.iter().all(|one| share(one) > 0.0));
            let pairs: Vec<_> = pairs.map(|two| two[0].start..two[1].end).collect();
            Vec::from_iter(
                all.iter().chain(&pairs).map(|range| (share(range), position, range.clone())),
            )
        });
        let (share, position, sentence) = candidates.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let range = sentence.start..sentence.start;
        (share >= SOME_OF_THE_WORDS).then_some(Spot {
            section,
            text,
            position,
            range,
            naming: Naming::Words,
        })
    }
}
