//! Finds a labelled field and how far its value reaches.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::base::{Vocabulary, Words};
use crate::parse::syntax::phrase::Field;
use crate::parse::syntax::{CELL_BREAK, Kind, Leaf, PassageId, Passages, Style, Tree, one_line};

/// From one (passage, offset) up to another.
pub type Extent = Range<(PassageId, usize)>;

/// A field whose value is prose, and may go on in a list.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct FieldValue {
    /// The passage with the field's label, then the rest of its value.
    pub passages: Passages,
    /// The value without the label, one line for each passage.
    pub lines: Vec<String>,
}

impl FieldValue {
    /// The outermost such field among `passages`: a 要点 may quote a 核心论点 of its own.
    pub(super) fn find(
        tree: &Tree,
        passages: Passages,
        names: &Words,
        words: &Vocabulary,
    ) -> Option<Self> {
        let values = find(tree, passages, names, words);
        Self::of(tree, values.iter().min_by_key(|value| depth_of(tree, value))?)
    }

    /// `None` for a value with no text.
    pub(super) fn of(tree: &Tree, value: &Extent) -> Option<Self> {
        let passages = passages_of(value);
        let line =
            |passage| one_line(&tree.leaf(passage).plain_text(range_in(tree, passage, value)));
        let lines: Vec<_> = passages.iter().map(line).filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then_some(Self { passages, lines })
    }
}

/// The passages of each outermost field with one of `names`. A label on a line of its own heads
/// all that stands below it, up to the next field: subtitles, tables and lists.
pub fn blocks(tree: &Tree, passages: Passages, names: &Words, words: &Vocabulary) -> Vec<Passages> {
    let values = find(tree, passages, names, words);
    let outermost = values.iter().map(|value| depth_of(tree, value)).min();
    let block = |value: &Extent| {
        let (label, own) = (value.start.0, passages_of(value));
        let is_alone = tree.text(label)[value.start.1..].trim().is_empty();
        let opens_another = |field: Field| {
            !field.value.trim().is_empty() || field.is_known(words) || is_statement(&field, words)
        };
        let is_below = |&passage: &PassageId| match tree[label].parent {
            Some(parent) => {
                tree.is_inside(passage, parent) && tree.leaf(label).kind == Kind::Paragraph
            }
            None if matches!(tree.leaf(passage).kind, Kind::Heading(_) | Kind::Rule) => false,
            None => {
                tree[passage].parent.is_some()
                    || !Field::parse(tree.text(passage)).is_some_and(opens_another)
            }
        };
        let below = own.end.up_to(passages.end).iter().take_while(|at| is_alone && is_below(at));
        let block = label.up_to(below.last().map_or(own.end, PassageId::next));
        (!is_alone || block.end > label.next()).then_some(block)
    };
    values
        .iter()
        .filter(|value| Some(depth_of(tree, value)) == outermost)
        .filter_map(block)
        .collect()
}

fn depth_of(tree: &Tree, value: &Extent) -> usize {
    tree.ancestors(value.start.0).count()
}

pub fn passages_of(Range { start, end }: &Extent) -> Passages {
    start.0.up_to(if end.1 == 0 { end.0 } else { end.0.next() })
}

fn is_statement(field: &Field, words: &Vocabulary) -> bool {
    field.is_one_of(&words.thesis) || field.is_one_of(&words.key_points)
}

/// The values of the fields among `passages` that carry one of `names`.
pub fn find(tree: &Tree, passages: Passages, names: &Words, words: &Vocabulary) -> Vec<Extent> {
    let mut found = Vec::new();
    for passage in passages {
        let leaf = tree.leaf(passage);
        let labels = labels(tree, passage, words);
        for (index, label) in
            labels.iter().enumerate().filter(|(_, label)| names.has_label(label.name))
        {
            let end = match labels.get(index + 1) {
                Some(next) => (passage, next.start),
                None if leaf.level().is_some() => (tree.end_of(passage).min(passages.end), 0),
                None => (
                    end_of_value(
                        tree,
                        passage.up_to(passages.end),
                        &leaf.text[label.value..],
                        words,
                    ),
                    0,
                ),
            };
            found.push((passage, label.value)..end);
        }
    }
    found
}

/// The text of a value, as far as its first passage with any.
pub fn first_line<'a>(tree: &'a Tree, extent: &Extent) -> &'a str {
    place_of_first_line(tree, extent).map_or("", |(leaf, range)| leaf.text[range].trim())
}

/// The same, to be shown: on one line, and with the signs of what is struck out or raised.
pub fn quoted_first_line(tree: &Tree, extent: &Extent) -> String {
    let quote = |(leaf, range): (&Leaf, _)| one_line(&leaf.plain_text(range));
    place_of_first_line(tree, extent).map(quote).unwrap_or_default()
}

fn place_of_first_line<'a>(tree: &'a Tree, extent: &Extent) -> Option<(&'a Leaf, Range<usize>)> {
    let passages = passages_of(extent).iter();
    let mut lines = passages.map(|passage| (tree.leaf(passage), range_in(tree, passage, extent)));
    lines.find(|(leaf, range)| !leaf.text[range.clone()].trim().is_empty())
}

/// The part of a value that stands in one of its passages.
pub fn range_in(tree: &Tree, passage: PassageId, Range { start, end }: &Extent) -> Range<usize> {
    let from = if passage == start.0 { start.1 } else { 0 };
    let to = if passage == end.0 { end.1 } else { tree.text(passage).len() };
    from.min(to)..to
}

struct Label<'a> {
    name: &'a str,
    start: usize,
    value: usize,
}

/// The label that opens a passage, and any known ones in bold further along its line.
fn labels<'a>(tree: &'a Tree, passage: PassageId, words: &Vocabulary) -> Vec<Label<'a>> {
    let leaf = tree.leaf(passage);
    let text = leaf.text.as_str();
    let label = |start, field: Field<'a>| Label {
        name: field.label,
        start,
        value: text.len() - field.value.len(),
    };
    let whole = |name: &'a str| Label { name, start: 0, value: name.len() };
    let opening = match leaf.kind {
        Kind::Code { .. } | Kind::Row { is_header: true } => return Vec::new(),
        Kind::Row { .. } => text.split(CELL_BREAK).next().map(whole),
        _ => Field::parse(text).map(|field| label(0, field)).or_else(|| {
            (leaf.level().is_some() || leaf.opening_bold() == Some(text.len())).then(|| whole(text))
        }),
    };
    let after = opening.as_ref().map_or(1, |label| label.value);
    let bold =
        leaf.marks.iter().filter(|mark| mark.style == Style::STRONG).map(|mark| mark.range.start);

    let later = bold.filter(|&start| start >= after).filter_map(|start| {
        Field::parse(&text[start..])
            .filter(|field| field.is_known(words) || is_statement(field, words))
            .map(|field| label(start, field))
    });
    opening.into_iter().chain(later).collect()
}

/// A value goes on through the list under its label, and through lines that open with `§`.
fn end_of_value(tree: &Tree, passages: Passages, value: &str, words: &Vocabulary) -> PassageId {
    let label = passages.start;
    let own_parent = tree[label].parent;
    let belongs = |passage: PassageId| {
        let leaf = tree.leaf(passage);
        let field = Field::parse(&leaf.text).filter(|field| !field.label.starts_with('§'));
        let is_nested = tree[passage].parent != own_parent
            && own_parent.is_none_or(|parent| tree.is_inside(passage, parent));
        let is_the_value = passage == label.next() && value.trim().is_empty() && field.is_none();
        !matches!(leaf.kind, Kind::Heading(_) | Kind::Rule)
            && !field.is_some_and(|field| field.is_known(words))
            && (is_nested || is_the_value || leaf.text.starts_with('§'))
    };
    passages.without_first().iter().find(|&passage| !belongs(passage)).unwrap_or(passages.end)
}
