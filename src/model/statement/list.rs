//! The lines that say what the entries of a list, or the rows of a table, are about.
//!
//! ```text
//! - vLLM：              ← opens the list of the next two lines
//!   - H100：            ← opens the list of the next
//!     - TTFT 120ms
//! - **SGLang**          ← has no list of its own, and so labels the entries after it
//! - TTFT 95ms
//! ```

use crate::base::Vocabulary;
use crate::parse::{CELL_BREAK, Container, Field, Kind, PassageId, Style, Tree, has_figure};

/// A longer line states something of its own.
const LONGEST_OPENING_BYTES: usize = 100;

/// Of lists within lists, only so many levels are followed.
const MOST_LEVELS: usize = 3;

/// How many passages above an entry the line that opens its list is sought.
pub const LONGEST_LIST: usize = 200;

/// The lines that open the lists around a passage, from the outermost. A label that every item has,
/// such as `要点：` ("Key points:"), says nothing of the subject, and is left out.
pub fn opening_lines(tree: &Tree, passage: PassageId, words: &Vocabulary) -> Vec<PassageId> {
    let outer = |&line: &PassageId| {
        if labels_its_siblings(tree, line) { None } else { nearest_opening_line(tree, line) }
    };
    let is_stock_label = |field: Field| {
        (field.is_known(words) || field.is_one_of(&words.key_points))
            && field.value.trim().is_empty()
    };
    let mut lines: Vec<_> = std::iter::successors(nearest_opening_line(tree, passage), outer)
        .take(MOST_LEVELS)
        .collect();
    lines.retain(|&line| !Field::parse(tree.text(line)).is_some_and(is_stock_label));
    lines.reverse();
    lines
}

/// The entries of the list that a line opens, and of the lists within.
pub fn entries_under(tree: &Tree, line: PassageId, words: &Vocabulary) -> Vec<PassageId> {
    if !may_open_list(tree, line) {
        return Vec::new();
    }
    // A list and its entry are two containers.
    let top_depth = depth(tree, line) + if labels_its_siblings(tree, line) { 0 } else { 2 };
    let mut entries = Vec::new();
    for passage in line.next().up_to(tree.end()).iter().take(LONGEST_LIST) {
        let Some(below_top) = depth(tree, passage).checked_sub(top_depth) else { break };
        if below_top < 2 * MOST_LEVELS && opening_lines(tree, passage, words).contains(&line) {
            entries.push(passage);
        }
        if below_top == 0 && labels_its_siblings(tree, passage) {
            break;
        }
    }
    entries
}

/// The rows under `row` whose first cell is blank. Markdown cannot merge cells, so writers leave the
/// repeats out.
pub fn continuing_rows(tree: &Tree, row: PassageId) -> impl Iterator<Item = PassageId> {
    let continues = move |&other: &PassageId| {
        tree[other].parent == tree[row].parent && tree.text(other).starts_with(CELL_BREAK)
    };
    row.next().up_to(tree.end()).iter().take_while(continues)
}

fn nearest_opening_line(tree: &Tree, passage: PassageId) -> Option<PassageId> {
    let is_list = |&id: &_| matches!(tree.container(id), Container::List { .. });
    let list = tree.ancestors(passage).find(is_list)?;
    let above = std::iter::successors(passage.previous(), |passage| passage.previous());
    for other in above.take(LONGEST_LIST) {
        if !tree.is_inside(other, list) {
            let around_list = tree.ancestors(passage).skip_while(|&id| id != list).skip(1);
            return (may_open_list(tree, other) && tree.ancestors(other).eq(around_list))
                .then_some(other);
        }
        if labels_its_siblings(tree, other) && depth(tree, other) == depth(tree, passage) {
            return Some(other);
        }
    }
    None
}

/// Whether a passage is short, and is a label or an entry of a list.
fn may_open_list(tree: &Tree, passage: PassageId) -> bool {
    let leaf = tree.leaf(passage);
    leaf.kind == Kind::Paragraph
        && (1..=LONGEST_OPENING_BYTES).contains(&leaf.text.len())
        && (leaf.text.ends_with(['：', ':'])
            || leaf.opening_bold() == Some(leaf.text.len())
            || tree.list_item(passage).is_some())
}

/// An entry that is a label, or ends with one: with no blank line before it, Markdown joins a line
/// such as `SGLang：` to the entry above.
fn labels_its_siblings(tree: &Tree, entry: PassageId) -> bool {
    let leaf = tree.leaf(entry);
    let ends_in_bold = || {
        leaf.marks.iter().any(|mark| {
            // `快 **3×**` stresses a figure.
            let is_name = || !has_figure(&leaf.text[mark.range.clone()]);
            mark.style == Style::STRONG && mark.range.end == leaf.text.len() && is_name()
        })
    };
    let is_last = entry.next() == tree.end();
    may_open_list(tree, entry)
        && (leaf.text.ends_with(['：', ':']) || ends_in_bold())
        && tree.list_item(entry).is_some()
        && (is_last || depth(tree, entry.next()) <= depth(tree, entry))
}

fn depth(tree: &Tree, passage: PassageId) -> usize {
    tree.ancestors(passage).count()
}
