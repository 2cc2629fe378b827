//! An item's 来源 fields, and the part of the item that each speaks for.
//!
//! ```text
//! 来源：甲报          all of the item
//! #### Triton
//! 来源：乙社          what is under this subheading
//! - Ray
//!   - 来源：丙刊      this entry of the list
//! ```

use super::field::{self, Extent, Statement};
use crate::base::Vocabulary;
use crate::parse::syntax::{Container, PassageId, Passages, Tree};

/// More such fields than this are the rows of a catalogue, and the rest are not read.
const MOST_SOURCES: usize = 100;

/// One 来源 field.
pub struct Source {
    pub statement: Statement,
    /// The passages whose source it gives.
    pub scope: Passages,
    /// Where its value starts in the passage with its label.
    value_start: usize,
}

impl Source {
    /// Those of an item, in reading order.
    pub(super) fn find(tree: &Tree, item: Passages, words: &Vocabulary) -> Vec<Self> {
        let body = item.without_first();
        let source = |value: Extent| {
            let (label, value_start) = value.start;
            let scope = entry_around(tree, label, body)
                .or_else(|| under_subheading(tree, label, body))
                .unwrap_or(item);
            Some(Self { statement: Statement::of(tree, &value)?, scope, value_start })
        };
        let values = field::find(tree, body, &words.sources, words);
        values.into_iter().take(MOST_SOURCES).filter_map(source).collect()
    }

    /// Whether what is cited at this spot is the source itself, and not a remark on it.
    pub fn opens_with(&self, tree: &Tree, passage: PassageId, offset: usize) -> bool {
        let before = tree.text(passage).get(self.value_start..offset);
        let lead = before.map(|text| text.trim_matches([' ', ':', '：']));
        passage == self.statement.passages.start
            && lead.is_some_and(|lead| lead.is_empty() || lead.eq_ignore_ascii_case("arxiv"))
    }
}

/// The list entry that a field is a detail of. A field that is an entry of an outermost list is
/// one of the item's own.
fn entry_around(tree: &Tree, label: PassageId, body: Passages) -> Option<Passages> {
    let entries = tree.ancestors(label).filter(|&id| *tree.container(id) == Container::Item);
    let starts_before = |&entry: &_| label.previous().is_some_and(|at| tree.is_inside(at, entry));
    let entry = entries.into_iter().find(starts_before)?;
    let mut inside = body.iter().filter(|&passage| tree.is_inside(passage, entry));
    let first = inside.next()?;
    Some(first.up_to(inside.next_back().unwrap_or(first).next()))
}

/// The subheading above a field, with all that is under it.
fn under_subheading(tree: &Tree, label: PassageId, body: Passages) -> Option<Passages> {
    // A field may be written as a heading itself.
    let own_level = tree.leaf(label).level().unwrap_or(u8::MAX);
    let is_above =
        |&passage: &PassageId| tree.leaf(passage).level().is_some_and(|level| level < own_level);
    let heading = body.start.up_to(label).iter().rfind(is_above)?;
    Some(heading.up_to(tree.end_of(heading).min(body.end)))
}
