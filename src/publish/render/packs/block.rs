//! One block as `history.js` reads it: whole, or as a patch to an earlier form of it.
//!
//! Offsets count UTF-16 units, as JavaScript does. A splice is `[at, removed, added]`.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::Vocabulary;
use crate::model::{Block, compare, edits};
use crate::parse::{Cited, Kind, Style, find_references};

/// A block with its marks and its links in the browser's terms.
pub struct PackedBlock<'a> {
    block: &'a Block,
    element: String,
    /// Each is a start, an end, an element and a value.
    marks: Vec<(i64, i64, &'static str, String)>,
    /// For each byte that starts a character, its offset.
    offsets: Vec<i64>,
}

impl<'a> PackedBlock<'a> {
    pub fn new(block: &'a Block, words: &Vocabulary) -> Self {
        let leaf = &block.leaf;
        let element = match &leaf.kind {
            Kind::Paragraph => "p".into(),
            Kind::Heading(level) => format!("h{level}"),
            Kind::Row { is_header } => if *is_header { "th" } else { "td" }.into(),
            Kind::Code { language } => format!("pre {language}"),
            Kind::Summary => "summary".into(),
            Kind::Rule => "hr".into(),
        };
        let written = leaf.marks.iter().map(|mark| match &mark.style {
            Style::Element(element) => (mark.range.clone(), *element, String::new()),
            Style::Math => (mark.range.clone(), "code", String::new()),
            Style::Link(link) => (mark.range.clone(), "link", link.url.clone()),
            Style::Image(image) => (mark.range.clone(), "image", image.url.clone()),
            Style::Class(_) | Style::Anchor(_) | Style::Task { .. } => {
                (mark.range.clone(), "span", String::new())
            }
        });
        let links = leaf.marks.iter().filter(|mark| matches!(mark.style, Style::Link(_)));
        let links: FxHashSet<_> = links.map(|mark| &mark.range).collect();
        let found =
            find_references(leaf, words).into_iter().filter_map(|found| match found.cited {
                Cited::Url(url, _) => {
                    (!links.contains(&found.range)).then_some((found.range, "url", url))
                }
                cited => Some((found.range, "paper", cited.paper()?.to_string())),
            });
        let mut offsets = vec![0; leaf.text.len() + 1];
        for (at, c) in leaf.text.char_indices() {
            offsets[at + c.len_utf8()] = offsets[at] + c.len_utf16() as i64;
        }
        let marks = written
            .chain(found)
            .map(|(range, element, value)| {
                (offsets[range.start], offsets[range.end], element, value)
            })
            .collect();
        Self { block, element, marks, offsets }
    }

    /// `[element, text, marks, nesting, start]`.
    pub fn whole(&self) -> Value {
        json!([
            self.element,
            self.block.leaf.text,
            self.marks,
            self.block.nesting,
            self.block.start
        ])
    }

    /// The same, with splices in place of the text and the marks, and then the number of `base`.
    pub fn as_patch(&self, base: &Self, number: usize) -> Value {
        let text = &self.block.leaf.text;
        let text_splices = compare(&base.block.leaf.text, text).into_iter().rev().map(|edit| {
            let (start, end) = (base.offsets[edit.old.start], base.offsets[edit.old.end]);
            json!([start, end - start, text[edit.new]])
        });
        json!([
            self.element,
            text_splices.collect::<Vec<_>>(),
            splices(&base.relative_marks(), &self.relative_marks()),
            self.block.nesting,
            self.block.start,
            number,
        ])
    }

    /// With its distance from the start of the mark before, and its length, a mark is unchanged by
    /// an edit further up.
    fn relative_marks(&self) -> Vec<(i64, i64, &str, &str)> {
        let starts_before = std::iter::once(0).chain(self.marks.iter().map(|mark| mark.0));
        let mut relative = Vec::new();
        for ((start, end, element, value), before) in self.marks.iter().zip(starts_before) {
            relative.push((start - before, end - start, *element, value.as_str()));
        }
        relative
    }
}

/// What makes one list of another. The last comes first, so that each leaves the earlier positions
/// as they are.
pub fn splices<T: Hash + Eq + Serialize>(old: &[T], new: &[T]) -> Vec<Value> {
    let last_first = edits(old.iter(), new.iter()).into_iter().rev();
    last_first.map(|edit| json!([edit.old.start, edit.old.len(), new[edit.new]])).collect()
}
