//! Lines of a briefing that have the shape of something known, under a word that is not.
//!
//! A model writes the briefings, so their words drift. To guess would risk a silent misreading, so
//! each such word is handed to `check`, which prints the line of `[vocabulary]` that would read it.

use super::{BriefingOutline, Item};
use crate::base::{DisputeId, VersionLabel, Vocabulary, Words};
use crate::parse::prose::han_pairs;
use crate::parse::syntax::phrase::Field;
use crate::parse::syntax::reference::{Cited, find_references};
use crate::parse::syntax::{PassageId, Tree};

/// A word that the vocabulary lacks.
pub struct Drift<'a> {
    pub passage: PassageId,
    pub word: &'a str,
    pub role: DriftRole,
}

/// What the word seems to mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DriftRole {
    Item,
    Filing,
    Baseline,
    /// The definition of this dispute, if no other file defines it.
    Dispute(DisputeId),
}

impl BriefingOutline {
    /// The words that seem to have drifted, in no set order.
    pub fn drift<'a>(&self, tree: &'a Tree, words: &Vocabulary) -> Vec<Drift<'a>> {
        let fields: Vec<_> =
            tree.all().iter().filter_map(|at| Some((at, Field::parse(tree.text(at))?))).collect();
        let mut found = unread_items(tree, &self.items, &fields, words);
        for item in self.items.iter().filter(|item| !item.has_filing_field()) {
            let from = |passage| fields.partition_point(|&(at, _)| at < passage);
            let body = &fields[from(item.passages.start.next())..from(item.passages.end)];
            found.extend(unread_filing(tree, body, words));
        }
        if self.baseline.is_none() {
            let end = self.items.first().map_or(tree.end(), |item| item.passages.start);
            found.extend(unread_baseline(
                &fields[..fields.partition_point(|&(at, _)| at < end)],
                words,
            ));
        }
        found.extend(
            fields.iter().filter_map(|(at, field)| unread_dispute(tree, *at, field, words)),
        );
        found
    }
}

type Fields<'a> = [(PassageId, Field<'a>)];

/// Whether a label has a part of a known word: two Han characters in a row, or a Latin word.
fn resembles(label: &str, known: &Words) -> bool {
    known.iter().any(|word| {
        let is_in_label =
            |part: &str| part.len() > 3 && label.to_lowercase().contains(&part.to_lowercase());
        han_pairs(word).any(|pair| han_pairs(label).any(|other| other == pair))
            || word.split(' ').any(is_in_label)
    })
}

/// `新增量 3：…` by its likeness, and `发现 3：…` by its stars or by a filing that would be its own.
fn unread_items<'a>(
    tree: &Tree,
    items: &[Item],
    fields: &Fields<'a>,
    words: &Vocabulary,
) -> Vec<Drift<'a>> {
    let mut found = Vec::new();
    // The last numbered line, while no item that is read waits for its filing.
    let (mut suspect, mut awaits_filing) = (None, false);
    for (at, field) in fields {
        if items.binary_search_by_key(at, |item| item.passages.start).is_ok() {
            (suspect, awaits_filing) = (None, true);
        } else if field.is_one_of(&words.filed_under) {
            found.extend(suspect.take());
            awaits_filing = false;
        } else if let Some(word) = before_number(field.label).filter(|_| tree[*at].parent.is_none())
        {
            let drift = Drift { passage: *at, word, role: DriftRole::Item };
            if resembles(word, &words.item)
                || field.value.trim_end_matches(['）', ')', ' ', '\u{fe0f}']).ends_with('⭐')
            {
                found.push(drift);
                (suspect, awaits_filing) = (None, true);
            } else if !awaits_filing && suspect.is_none() {
                suspect = Some(drift);
            }
        }
    }
    found
}

/// The `主增量` of `主增量 #3` or `主增量三`. In `D3` and `v3.4` the number is part of a name.
fn before_number(label: &str) -> Option<&str> {
    let rest =
        label.trim_end_matches(|c: char| c.is_numeric() || "一二三四五六七八九十".contains(c));
    let is_name = rest.ends_with(|c: char| c.is_ascii_alphabetic() || c == '.' || c == '-');
    let word = rest.trim_matches(|c: char| !c.is_alphabetic());
    (rest.len() < label.len() && !is_name && !word.is_empty() && !rest.contains('§'))
        .then_some(word)
}

/// A field that cites a section, if its label is like the known one or the section opens its value.
fn unread_filing<'a>(tree: &Tree, body: &Fields<'a>, words: &Vocabulary) -> Option<Drift<'a>> {
    let is_filing = |(at, field): &&(PassageId, Field)| {
        let is_below = field.value.trim().is_empty() && at.next() < tree.end();
        let value = if is_below { tree.text(at.next()) } else { field.value.trim_start() };
        let is_short = field.label.chars().count() <= 8 && !words.sources.has(field.label);
        value.contains('§') && resembles(field.label, &words.filed_under)
            || value.starts_with('§') && is_short
    };
    let (passage, field) =
        body.iter().filter(|(_, field)| !field.label.contains('§')).rfind(is_filing)?;
    Some(Drift { passage: *passage, word: field.label, role: DriftRole::Filing })
}

/// A field above the items that gives a label, and not merely in a bracketed remark.
fn unread_baseline<'a>(header: &Fields<'a>, words: &Vocabulary) -> Option<Drift<'a>> {
    let gives_label = |(_, field): &&(PassageId, Field)| {
        let stated = field.value.split(['（', '(', '。']).next().unwrap_or_default();
        VersionLabel::find(stated).is_some() && !field.is_known(words)
    };
    let (passage, field) = header.iter().find(gives_label)?;
    Some(Drift { passage: *passage, word: field.label, role: DriftRole::Baseline })
}

/// `待核 D220：…`.
fn unread_dispute<'a>(
    tree: &Tree,
    passage: PassageId,
    field: &Field<'a>,
    words: &Vocabulary,
) -> Option<Drift<'a>> {
    if tree[passage].parent.is_some() || !field.label.contains(&words.dispute_prefix) {
        return None;
    }
    let reference = find_references(tree.leaf(passage), words).into_iter().next()?;
    let Cited::Dispute(id) = reference.cited else { return None };
    let before_id = &field.label[..field.label.find(&id.to_string())?];
    let word = before_id.trim_matches(|c: char| !c.is_alphabetic());
    (!word.is_empty()).then_some(Drift { passage, word, role: DriftRole::Dispute(id) })
}
