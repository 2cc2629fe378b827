//! An item's 来源 fields, and the part of the item that each speaks for.
//!
//! ```text
//! 来源：甲报          all of the item
//! #### Triton
//! 来源：乙社          what is under this subheading
//! - Ray
//!   - 来源：丙刊      this entry of the list
//! ```

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::field::{self, Extent, FieldValue};
use crate::base::Vocabulary;
use crate::parse::syntax::phrase::Field;
use crate::parse::syntax::{Container, PassageId, Passages, Tree};

/// More such fields than this are the rows of a catalogue, and the rest are not read.
const MOST_SOURCES: usize = 100;

/// One 来源 field.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Source {
    pub value: FieldValue,
    /// The passages whose source it gives.
    pub scope: Passages,
    /// Where its value starts in the passage with its label.
    value_start: usize,
}

impl Source {
    /// Those of an item, in reading order.
    pub(super) fn find(tree: &Tree, item: Passages, words: &Vocabulary) -> Vec<Self> {
        let body = item.without_first();
        let values = field::find(tree, body, &words.sources, words);
        let is_only_one = values.len() == 1;
        let source = |value: Extent| {
            let (label, value_start) = value.start;
            let part = under_subheading(tree, label, body)
                .filter(|&part| !(is_only_one && is_among_own_fields(tree, label, part, words)));
            let scope = entry_around(tree, label, body).or(part).unwrap_or(item);
            Some(Self { value: FieldValue::of(tree, &value)?, scope, value_start })
        };
        values.into_iter().take(MOST_SOURCES).filter_map(source).collect()
    }

    /// Whether what is cited here is itself a source, as in `甲（arXiv:A）、B`, and not part of a remark,
    /// as in `A 的作者博客`.
    pub fn is_cited_at(&self, tree: &Tree, passage: PassageId, range: &Range<usize>) -> bool {
        let label = self.value.passages.start;
        let is_label_alone = tree.text(label)[self.value_start..].trim().is_empty();
        let start = if passage == label { self.value_start } else { 0 };
        let text = tree.text(passage);
        let Some(before) = text.get(start..range.start) else { return false };
        let before = before.trim_end_matches([' ', ':', '：']);
        let before = before.strip_suffix("arXiv").unwrap_or(before).trim_end();
        (passage == label || is_label_alone && self.value.passages.contains(passage))
            && !before.ends_with(char::is_alphanumeric)
            && !text[range.end..].trim_start().starts_with(['的', '\''])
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

/// Whether a field only happens to stand under a subheading: it is all that is there, or a field of
/// the whole item, such as 可信度, follows it.
fn is_among_own_fields(tree: &Tree, label: PassageId, part: Passages, words: &Vocabulary) -> bool {
    let is_own = |passage| {
        Field::parse(tree.text(passage)).is_some_and(|field| {
            field.is_one_of(&words.filed_under) || field.is_one_of(&words.credibility)
        })
    };
    part.without_first() == label.alone() || label.up_to(part.end).iter().any(is_own)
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
