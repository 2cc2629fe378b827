//! Changes of form, which marks on the words cannot show: an indent, a quote, a claim struck out.
//!
//! From `- 吞吐翻倍` to an indented `- ~~吞吐翻倍~~`, the block loses `bullet 1`, and gains `bullet 2`
//! and `struck_out 吞吐翻倍`.

use super::text::compare;
use crate::base::ellipsized;
use crate::parse::{Kind, Leaf, Style};

/// How much of a restyled text is quoted.
const QUOTED_CHARS: usize = 60;

/// The elements that are reported, each with its format's name.
const INLINE: [(&str, &str); 8] = [
    ("strong", "bold"),
    ("em", "italic"),
    ("s", "struck_out"),
    ("code", "code"),
    ("mark", "highlighted"),
    ("u", "underlined"),
    ("sub", "subscript"),
    ("sup", "superscript"),
];

/// One trait of a block's form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Format {
    /// The theme's word for it is `format_NAME`.
    pub name: &'static str,
    /// A level, a language, or the text that has the style. It may be empty.
    pub detail: String,
}

/// The formats that a block lost, and those that it gained. Each leaf comes with its nesting.
pub fn changed_formats(old: (&Leaf, &str), new: (&Leaf, &str)) -> [Vec<Format>; 2] {
    let (old_shape, new_shape) = (shape(old), shape(new));
    let mut changed = [(&old_shape, &new_shape), (&new_shape, &old_shape)].map(|(shape, other)| {
        shape.iter().filter(|format| !other.contains(format)).cloned().collect::<Vec<_>>()
    });
    add_restyled(&mut changed, old.0, new.0);
    changed
}

fn shape((leaf, nesting): (&Leaf, &str)) -> Vec<Format> {
    let format = |name, detail: &dyn ToString| Format { name, detail: detail.to_string() };
    let (quotes, lists): (Vec<_>, Vec<_>) = nesting.chars().partition(|&sign| sign == '>');
    let quote = (!quotes.is_empty()).then(|| format("quote", &quotes.len()));
    let list = lists.last().map(|sign| match sign {
        '-' => format("bullet", &lists.len()),
        '#' => format("numbered", &lists.len()),
        _ => format("indented", &lists.len()),
    });
    let kind = match &leaf.kind {
        Kind::Heading(level) => Some(format("heading", level)),
        Kind::Code { language } => Some(format("code", language)),
        Kind::Row { is_header: true } => Some(format("table_header", &"")),
        _ => None,
    };
    [quote, list, kind].into_iter().flatten().collect()
}

/// Adds the styles that came or went on text that both leaves have.
fn add_restyled(changed: &mut [Vec<Format>; 2], old: &Leaf, new: &Leaf) {
    let mut kept = None;
    for (element, name) in INLINE {
        if !old.marks.iter().chain(&new.marks).any(|mark| is_shown_as(&mark.style, element)) {
            continue;
        }
        let (was, is) = (coverage(old, element), coverage(new, element));
        let kept: &Vec<_> = kept.get_or_insert_with(|| kept_bytes(&old.text, &new.text));
        let state = |&(in_old, in_new): &(usize, usize)| (was[in_old], is[in_new]);
        for run in kept.chunk_by(|a, b| state(a) == state(b) && a.1 + 1 == b.1) {
            let (was_styled, is_styled) = state(&run[0]);
            let text = new.text[run[0].1..run[0].1 + run.len()].trim();
            if was_styled != is_styled && !text.is_empty() {
                let detail = ellipsized(text, QUOTED_CHARS);
                changed[usize::from(is_styled)].push(Format { name, detail });
            }
        }
    }
}

/// A diff shows a formula as code.
fn is_shown_as(style: &Style, element: &'static str) -> bool {
    *style == Style::Element(element) || *style == Style::Math && element == "code"
}

/// For each byte of a leaf, whether it is in such an element.
fn coverage(leaf: &Leaf, element: &'static str) -> Vec<bool> {
    let mut covered = vec![false; leaf.text.len()];
    for mark in leaf.marks.iter().filter(|mark| is_shown_as(&mark.style, element)) {
        covered[mark.range.clone()].fill(true);
    }
    covered
}

/// Each byte that no edit touched, by its offsets in the old text and the new.
fn kept_bytes(old: &str, new: &str) -> Vec<(usize, usize)> {
    let (mut kept, mut old_at, mut new_at) = (Vec::new(), 0, 0);
    for edit in compare(old, new) {
        kept.extend((old_at..edit.old.start).zip(new_at..));
        (old_at, new_at) = (edit.old.end, edit.new.end);
    }
    kept.extend((old_at..old.len()).zip(new_at..));
    kept
}
