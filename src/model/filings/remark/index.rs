//! The places at which a doc names the items' subjects.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{ArxivId, Vocabulary};
use crate::model::filings::ProposalId;
use crate::model::history::{Block, LineageId, SectionText};
use crate::parse::{TokenValue, find_references, find_tokens};

/// A subject is named in few places. Past this many in one section, the rest say nothing new.
const MOST_IN_A_SECTION: usize = 12;

/// One place that names a subject.
#[derive(Clone)]
pub struct Spot<'a> {
    pub section: LineageId,
    pub text: &'a SectionText,
    pub position: usize,
    pub range: Range<usize>,
    pub naming: Naming,
}

/// How a place was recognised as an item's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Citation,
    /// By the name that the item brought to the doc.
    Name,
    /// By enough of a wording's clues, as `trace` judges them.
    Clues,
    /// By some of those clues, or by the wording's Chinese.
    Words,
}

/// Where one version has each paper and each of the wanted names.
#[derive(Default)]
pub struct DocIndex<'a> {
    citations: FxHashMap<ArxivId, Vec<Spot<'a>>>,
    names: FxHashMap<&'a str, Vec<Spot<'a>>>,
    /// For each passage, the ranges that name some item or paper, with the item if it is known by
    /// its clues.
    named: FxHashMap<(LineageId, usize), Vec<NamedRange<'a>>>,
}

type NamedRange<'a> = (Range<usize>, Named<'a>);

/// What a range of a passage stands for.
pub enum Named<'a> {
    Paper(ArxivId),
    Name(&'a str),
    Item(ProposalId),
}

impl<'a> DocIndex<'a> {
    /// Reads only the blocks that `is_wanted` accepts.
    pub fn new(
        sections: impl Iterator<Item = &'a (LineageId, Arc<SectionText>)>,
        names: &FxHashSet<&str>,
        words: &Vocabulary,
        is_wanted: impl Fn(&Block) -> bool,
    ) -> Self {
        let mut index = Self::default();
        for (section, text) in sections {
            let blocks = text.blocks.iter().enumerate();
            for (position, block) in blocks.filter(|(_, block)| is_wanted(block)) {
                let leaf = &block.leaf;
                let cited =
                    if block.papers.is_empty() { Vec::new() } else { find_references(leaf, words) };
                let cited = cited.into_iter().filter_map(|found| {
                    Some((found.range.clone(), Named::Paper(found.cited.paper()?.clone())))
                });
                let tokens = if names.is_empty() { Vec::new() } else { find_tokens(&leaf.text) };
                let named = tokens.into_iter().filter_map(|token| match token.value {
                    TokenValue::Name(name) if names.contains(name) => {
                        Some((token.range, Named::Name(name)))
                    }
                    _ => None,
                });
                for (range, named) in
                    cited.chain(named).filter(|(range, _)| !leaf.is_struck_at(range.start))
                {
                    let spot =
                        Spot { section: *section, text, position, range, naming: Naming::Citation };
                    index.add(spot, named);
                }
            }
        }
        index
    }

    pub fn add(&mut self, spot: Spot<'a>, named: Named<'a>) {
        let list = match &named {
            Named::Paper(id) => {
                Some((self.citations.entry(id.clone()).or_default(), Naming::Citation))
            }
            Named::Name(name) => Some((self.names.entry(name).or_default(), Naming::Name)),
            Named::Item(_) => None,
        };
        if let Some((list, naming)) = list
            && list.iter().rev().take_while(|other| other.section == spot.section).count()
                < MOST_IN_A_SECTION
        {
            list.push(Spot { naming, ..spot.clone() });
        }
        let in_passage = self.named.entry((spot.section, spot.position)).or_default();
        let at = in_passage.partition_point(|(range, _)| range.start <= spot.range.start);
        in_passage.insert(at, (spot.range, named));
    }

    pub fn citing(&self, paper: &ArxivId) -> &[Spot<'a>] {
        self.citations.get(paper).map_or(&[], Vec::as_slice)
    }

    pub fn naming(&self, name: &str) -> &[Spot<'a>] {
        self.names.get(name).map_or(&[], Vec::as_slice)
    }

    /// What starts in a part of a passage, in reading order.
    pub fn within(
        &self,
        passage: (LineageId, usize),
        part: &Range<usize>,
    ) -> &[(Range<usize>, Named<'a>)] {
        let all = self.named.get(&passage).map_or(&[][..], Vec::as_slice);
        let from = |offset| all.partition_point(|(range, _)| range.start < offset);
        &all[from(part.start)..from(part.end)]
    }
}
