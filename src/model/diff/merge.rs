//! Two versions of a leaf as one, with `del` and `ins` marks.
//!
//! `命中率 70%` and `命中率 78%` merge into `命中率 70%78%`, with `del` on `70%` and `ins` on `78%`.

use std::ops::Range;

use super::Edit;
use super::text::compare;
use crate::parse::{Leaf, Mark, Style};

/// How much unchanged text stays visible on each side of a change.
const CONTEXT_CHARS: usize = 60;

/// The new leaf with the deleted text put back in. Long unchanged stretches have the class `fold`.
pub fn merge(old: &Leaf, new: &Leaf) -> Leaf {
    let edits = compare(&old.text, &new.text);
    let mut merged = Leaf::plain(new.kind.clone(), "");
    // After each number of edits, how many deleted bytes have been put back in.
    let mut deleted_before = vec![0];
    let mut copied = 0;
    for Edit { old: deleted, new: inserted } in &edits {
        push_unchanged(&mut merged, &new.text[copied..inserted.start], copied > 0, true);
        push_marked(&mut merged, &old.text[deleted.clone()], "del");
        push_marked(&mut merged, &new.text[inserted.clone()], "ins");
        deleted_before.push(merged.text.len() - inserted.end);
        copied = inserted.end;
    }
    push_unchanged(&mut merged, &new.text[copied..], true, false);

    // Deleted text at either end of a mark stays outside it.
    merged.marks.extend(new.marks.iter().map(|Mark { range, style }| {
        let start = range.start
            + deleted_before[edits.partition_point(|edit| edit.new.start <= range.start)];
        let end =
            range.end + deleted_before[edits.partition_point(|edit| edit.new.start < range.end)];
        // A formula shows its source, where a change inside it can be marked.
        Mark {
            range: start..end.max(start),
            style: if *style == Style::Math { Style::CODE } else { style.clone() },
        }
    }));
    merged.marks.sort_by_key(|mark| mark.range.start);
    merged
}

fn push_marked(leaf: &mut Leaf, text: &str, element: &'static str) {
    let start = leaf.text.len();
    leaf.text.push_str(text);
    if !text.is_empty() {
        leaf.marks.push(Mark { range: start..leaf.text.len(), style: Style::Element(element) });
    }
}

fn push_unchanged(leaf: &mut Leaf, text: &str, after_change: bool, before_change: bool) {
    let start = leaf.text.len();
    leaf.text.push_str(text);
    let fold = foldable(text, after_change, before_change).filter(|_| !leaf.is_row());
    leaf.marks.extend(fold.map(|fold| Mark {
        range: start + fold.start..start + fold.end,
        style: Style::Class("fold"),
    }));
}

/// The middle of an unchanged text, without the context that stays visible beside a change.
///
/// It holds whole tokens only, so that a fold never cuts an id in two.
fn foldable(text: &str, after_change: bool, before_change: bool) -> Option<Range<usize>> {
    let tokens: Vec<_> = super::token::tokens(text).collect();
    let context = |wanted: bool, tokens: &mut dyn Iterator<Item = &&str>| {
        let mut chars = 0;
        let shown = tokens.take_while(|token| {
            chars += token.chars().count();
            wanted && chars <= CONTEXT_CHARS
        });
        shown.map(|token| token.len()).sum::<usize>()
    };
    let range = context(after_change, &mut tokens.iter())
        ..text.len() - context(before_change, &mut tokens.iter().rev());
    text.get(range.clone())?.chars().nth(CONTEXT_CHARS).map(|_| range)
}

/// The destinations of links and images that only the old leaf has, and those that only the new has.
pub fn changed_links(old: &Leaf, new: &Leaf) -> [Vec<String>; 2] {
    let [old, new] = [old, new].map(|leaf| Vec::from_iter(leaf.destinations().map(|(url, _)| url)));
    let edits = super::edits(old.iter(), new.iter());
    [
        edits.iter().flat_map(|edit| &old[edit.old.clone()]).map(ToString::to_string).collect(),
        edits.iter().flat_map(|edit| &new[edit.new.clone()]).map(ToString::to_string).collect(),
    ]
}
