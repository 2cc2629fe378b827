//! What the doc says of an item, sentence by sentence. Naming an item is not yet absorbing it.
//!
//! For the item `arXiv 2610.00111 Lantern · 吞吐 3.1×`:
//!
//! | The doc says | Treatment |
//! |---|---|
//! | `Lantern 把吞吐提高到 3.1 倍` | Confirms |
//! | `Lantern（arXiv:2610.00111）按队列长度调度` | Asserts |
//! | `Lantern（arXiv:2610.00111）吞吐 1.3×` | Differs |
//! | `Lantern 快 3.1×。未能复现，不采纳` | Declines |
//! | `Lantern 的 3.1× 待核`; the id under a heading `待读` | Postpones |
//! | `Heron 与 Lantern（arXiv:2610.00111）互补` | Passes |
//!
//! `index` and `phrase` find where the doc has a `subject`, `extent` how far the text goes on about it, and
//! `reader` how that text treats it.

mod extent;
mod index;
mod phrase;
mod reader;
mod subject;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use index::{DocIndex, Named, Naming, Spot};
pub(super) use phrase::PhraseIndex;
pub(super) use reader::{Claim, RemarkReader};
pub(super) use subject::{Subject, first_name};

use crate::model::history::{Block, History, LineageId};

/// The words in which today's doc speaks of an item.
#[derive(Clone)]
pub struct Remark {
    pub section: LineageId,
    /// The passage's place in its section.
    pub position: usize,
    pub range: Range<usize>,
    ends_in_next_passage: bool,
    pub(super) treatment: Treatment,
    pub(super) naming: Naming,
}

/// From the least to the most that a remark says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Treatment {
    /// It names the item while it speaks of something else, or says too little of it.
    Passes,
    /// It doubts the item, or queues it for later.
    Postpones,
    Declines,
    /// It states the item, without any of its figures.
    Asserts,
    /// It gives another value for one of the item's figures.
    Differs,
    /// It states the item, with figures of it.
    Confirms,
}

impl Remark {
    /// Its words, with the afterword that a following passage adds.
    pub fn text<'a>(&self, history: &'a History) -> Cow<'a, str> {
        let blocks = &history.lineages[self.section.0].last_text().blocks;
        let own = blocks[self.position].leaf.plain_text(self.range.clone());
        match blocks.get(self.position + 1).filter(|_| self.ends_in_next_passage) {
            Some(next) => format!("{own} {}", next.leaf.plain_text(0..next.leaf.text.len())).into(),
            None => own,
        }
    }

    /// The passage that it is in.
    pub(in crate::model) fn block<'a>(&self, history: &'a History) -> &'a Block {
        &history.lineages[self.section.0].last_text().blocks[self.position]
    }

    pub(super) fn holds(&self, spot: &Spot) -> bool {
        (self.section, self.position) == (spot.section, spot.position)
            && self.range.contains(&spot.range.start)
    }
}

impl Treatment {
    pub(super) fn absorbs(self) -> bool {
        matches!(self, Self::Asserts | Self::Confirms)
    }
}
