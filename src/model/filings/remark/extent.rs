//! How far a passage goes on about one subject. An editor gives the verdict after the claim:
//!
//! ```text
//! Heron 快 2×。Lantern 快 3.1×。我们重跑过，未能复现。至于 Osprey，…
//!             └──────────── Lantern's ────────────┘
//! ```

use std::ops::Range;

use super::{DocIndex, Named, Spot, Subject};
use crate::base::Vocabulary;
use crate::model::history::LineageId;
use crate::parse::{
    Break, Kind, Leaf, TokenValue, bracket_depths, breaks, find_tokens, han_pairs, has_figure,
    piece_around,
};

/// A verdict seldom comes later than this many sentences after the claim.
const LATER_SENTENCES: usize = 3;

/// A paragraph as short as `经核实有误，不采纳。` has no subject of its own.
const LONGEST_AFTERWORD_CHARS: usize = 40;

/// What may stand before a clause's subject: `至于 `, `而 `, `but `.
const CHARS_BEFORE_SUBJECT: usize = 4;

pub struct Extents<'a> {
    pub index: &'a DocIndex<'a>,
    pub subject: &'a Subject<'a>,
    pub words: &'a Vocabulary,
}

impl Extents<'_> {
    /// The clauses around a spot, from its sentence's start, up to the first on another subject.
    pub fn around(&self, spot: &Spot) -> Range<usize> {
        let leaf = &spot.text.blocks[spot.position].leaf;
        if leaf.is_row() {
            return 0..leaf.text.len();
        }
        let (text, passage) = (leaf.text.as_str(), (spot.section, spot.position));
        let mut sentence = piece_around(text, &spot.range, Break::Sentence);
        let own = clauses(text, sentence.clone());
        let at =
            own.iter().rposition(|clause| clause.start <= spot.range.start).unwrap_or_default();
        let is_foreign = |clause: &&Range<usize>| self.is_foreign(passage, text, clause);
        let earlier = own[..at].iter().rev().take_while(|clause| !is_foreign(clause));
        let mut extent = earlier.last().unwrap_or(&own[at]).start..own[at].end;
        let mut later = own[at + 1..].to_vec();
        for sentences_read in 0..=LATER_SENTENCES {
            if sentences_read > 0 {
                let stop = text[sentence.end..].chars().next().map_or(0, char::len_utf8);
                let start = sentence.end + stop;
                sentence = start..piece_around(text, &(start..start), Break::Sentence).end;
                later = clauses(text, sentence.clone());
                if text[sentence.clone()].trim().is_empty()
                    || self.opens_with_other_name(&text[sentence.clone()])
                {
                    break;
                }
            }
            let going_on = later.iter().take_while(|clause| !is_foreign(clause));
            extent.end = going_on.last().map_or(extent.end, |clause| clause.end);
            if extent.end < sentence.end {
                break;
            }
        }
        extent.end - text[extent.clone()].trim_start().len()..extent.end
    }

    /// The next passage, if it can only be about the same subject: an entry under this one, or a few
    /// words with no name and no figure.
    pub fn afterword<'t>(&self, spot: &Spot<'t>, extent: &Range<usize>) -> Option<&'t Leaf> {
        let (block, next) =
            (&spot.text.blocks[spot.position], spot.text.blocks.get(spot.position + 1)?);
        let (text, whole) = (next.leaf.text.as_str(), 0..next.leaf.text.len());
        let passage = (spot.section, spot.position + 1);
        let reaches_end = !block.leaf.text[extent.end..].contains(char::is_alphanumeric);
        let is_below = block.leaf.level().is_some()
            || !block.nesting.is_empty() && next.nesting.len() > block.nesting.len();
        let is_short = text.chars().count() <= LONGEST_AFTERWORD_CHARS && !has_figure(text);
        let is_label = text.ends_with(['：', ':']);
        let goes_on = reaches_end
            && next.leaf.kind == Kind::Paragraph
            && (is_below || is_short && !is_label)
            && !self.is_foreign(passage, text, &whole)
            && !self.opens_with_other_name(text);
        goes_on.then_some(&next.leaf)
    }

    /// Whether a clause speaks of another item or paper, and does not merely compare with it.
    fn is_foreign(&self, passage: (LineageId, usize), text: &str, clause: &Range<usize>) -> bool {
        let named = self.index.within(passage, clause);
        let is_own = |named: &Named| match named {
            Named::Paper(id) => self.subject.papers.contains(id),
            Named::Name(name) => self.subject.name == Some(name),
            Named::Item(item) => *item == self.subject.proposal,
        };
        let is_subject = |(range, named): &(Range<usize>, Named)| {
            let opens =
                text[clause.start..range.start].trim().chars().count() <= CHARS_BEFORE_SUBJECT;
            // A name that the item itself uses, such as its rival's, may stand anywhere in a clause.
            opens || !matches!(named, Named::Name(name) if self.subject.mentions(name))
        };
        named.iter().any(is_subject)
            && !named.iter().any(|(_, named)| is_own(named))
            && self.words.comparisons.find_in(text, clause.clone()).next().is_none()
    }

    /// In Chinese, a Latin word that opens a sentence is its subject. In English it may be `We`.
    fn opens_with_other_name(&self, sentence: &str) -> bool {
        let sentence = sentence.trim_start();
        let first = find_tokens(sentence).into_iter().next().filter(|token| token.range.start == 0);
        first.is_some_and(
            |token| matches!(token.value, TokenValue::Name(name) if !self.subject.mentions(name)),
        ) && han_pairs(sentence).next().is_some()
    }
}

/// A sentence, cut at its commas and between the entries of a run-on list, but not within brackets,
/// nor at the `、` between names that share a verb. There is at least one.
pub fn clauses(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let mut depths = bracket_depths(&text[sentence.clone()]);
    let (mut found, mut start) = (Vec::new(), sentence.start);
    for (sign, strength) in breaks(text, sentence.clone()) {
        let depth = depths.find(|&(offset, ..)| sentence.start + offset == sign.start);
        let is_cut = strength <= Break::Plus || matches!(&text[sign.clone()], "，" | ",");
        if is_cut && depth.is_some_and(|(.., depth)| depth == 0) {
            found.push(start..sign.start);
            start = sign.end;
        }
    }
    found.push(start..sentence.end);
    found
}
