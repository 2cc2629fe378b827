//! The lines that say what the entries of a list, or the rows of a table, are about.
//!
//! ```text
//! - vLLM：              ← leads the next two lines
//!   - H100：            ← leads the next
//!     - TTFT 120ms
//! - **SGLang**          ← has no list of its own, and so leads the entries after it
//! - TTFT 95ms
//! ```

use crate::base::Vocabulary;
use crate::parse::{CELL_BREAK, Container, Field, Kind, PassageId, Style, Tree, find_figures};

/// A longer line states something of its own.
const LONGEST_LEAD_BYTES: usize = 100;

/// Of lists within lists, only so many leads are followed.
const MOST_LEADS: usize = 3;

/// How far above an entry the line that opens its list is sought.
pub const LONGEST_LIST: usize = 200;

/// The leads of a passage, from the outermost. A field of the briefings' form, such as `要点：`, says
/// nothing of the subject, and is none.
pub fn leads_of(tree: &Tree, passage: PassageId, words: &Vocabulary) -> Vec<PassageId> {
    let outer = |&lead: &PassageId| {
        if leads_its_siblings(tree, lead) { None } else { nearest_lead(tree, lead) }
    };
    let is_of_form = |field: Field| {
        (field.is_known(words) || field.is_one_of(&words.key_points))
            && field.value.trim().is_empty()
    };
    let mut leads: Vec<_> =
        std::iter::successors(nearest_lead(tree, passage), outer).take(MOST_LEADS).collect();
    leads.retain(|&lead| !Field::parse(tree.text(lead)).is_some_and(is_of_form));
    leads.reverse();
    leads
}

/// The passages that a line leads.
pub fn led_by(tree: &Tree, lead: PassageId, words: &Vocabulary) -> Vec<PassageId> {
    if !may_lead(tree, lead) {
        return Vec::new();
    }
    // A list and its entry are two containers.
    let top_depth = depth(tree, lead) + if leads_its_siblings(tree, lead) { 0 } else { 2 };
    let mut led = Vec::new();
    for passage in lead.next().up_to(tree.end()).iter().take(LONGEST_LIST) {
        let Some(below_top) = depth(tree, passage).checked_sub(top_depth) else { break };
        if below_top < 2 * MOST_LEADS && leads_of(tree, passage, words).contains(&lead) {
            led.push(passage);
        }
        if below_top == 0 && leads_its_siblings(tree, passage) {
            break;
        }
    }
    led
}

/// The rows under `row` whose first cell is blank. Markdown cannot merge cells, so writers leave the
/// repeats out.
pub fn continuing_rows(tree: &Tree, row: PassageId) -> impl Iterator<Item = PassageId> {
    let continues = move |&other: &PassageId| {
        tree[other].parent == tree[row].parent && tree.text(other).starts_with(CELL_BREAK)
    };
    row.next().up_to(tree.end()).iter().take_while(continues)
}

fn nearest_lead(tree: &Tree, passage: PassageId) -> Option<PassageId> {
    let is_list = |&id: &_| matches!(tree.container(id), Container::List { .. });
    let list = tree.ancestors(passage).find(is_list)?;
    let above = std::iter::successors(passage.previous(), |passage| passage.previous());
    for other in above.take(LONGEST_LIST) {
        if !tree.is_inside(other, list) {
            let around_list = tree.ancestors(passage).skip_while(|&id| id != list).skip(1);
            return (may_lead(tree, other) && tree.ancestors(other).eq(around_list))
                .then_some(other);
        }
        if leads_its_siblings(tree, other) && depth(tree, other) == depth(tree, passage) {
            return Some(other);
        }
    }
    None
}

/// It is short, and is a label or an entry of a list.
fn may_lead(tree: &Tree, passage: PassageId) -> bool {
    let leaf = tree.leaf(passage);
    leaf.kind == Kind::Paragraph
        && (1..=LONGEST_LEAD_BYTES).contains(&leaf.text.len())
        && (leaf.text.ends_with(['：', ':'])
            || leaf.opening_bold() == Some(leaf.text.len())
            || tree.list_item(passage).is_some())
}

/// An entry that is a label, or ends with one: with no blank line before it, Markdown joins a line
/// such as `SGLang：` to the entry above.
fn leads_its_siblings(tree: &Tree, entry: PassageId) -> bool {
    let leaf = tree.leaf(entry);
    let ends_in_bold = || {
        leaf.marks.iter().any(|mark| {
            // `快 **3×**` stresses a figure.
            let is_name = || find_figures(&leaf.text[mark.range.clone()]).is_empty();
            mark.style == Style::STRONG && mark.range.end == leaf.text.len() && is_name()
        })
    };
    let is_last = entry.next() == tree.end();
    may_lead(tree, entry)
        && (leaf.text.ends_with(['：', ':']) || ends_in_bold())
        && tree.list_item(entry).is_some()
        && (is_last || depth(tree, entry.next()) <= depth(tree, entry))
}

fn depth(tree: &Tree, passage: PassageId) -> usize {
    tree.ancestors(passage).count()
}
