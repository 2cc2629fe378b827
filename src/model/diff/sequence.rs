//! The edits between two sequences of anything: blocks, clauses, tokens or section ids.
//!
//! From `a b c d` to `a c x d` there are two edits: `1..2` gives way to `1..1` (b goes), and `3..3`
//! to `2..3` (x comes).

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// Longer sequences are compared a window at a time: on repetitive ones, imara-diff is quadratic.
pub(super) const WINDOW: usize = 10_000;

/// A range of the old that gives way to a range of the new. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The edits between two sequences. Myers' heuristics bound the work on unrelated ones.
pub fn edits<T: Hash + Eq>(
    old: impl Iterator<Item = T>,
    new: impl Iterator<Item = T>,
) -> Vec<Edit> {
    let mut input = InternedInput {
        before: Vec::new(),
        after: Vec::new(),
        interner: imara_diff::Interner::new(0),
    };
    input.update_before(old);
    input.update_after(new);
    let (mut old, mut new) = (&input.before[..], &input.after[..]);
    if old.len().max(new.len()) > WINDOW {
        let shared_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        (old, new) = (&old[..old.len() - shared_end], &new[..new.len() - shared_end]);
    }
    let (mut found, mut diff) = (Vec::new(), Diff::default());
    let (mut old_at, mut new_at) = (0, 0);
    while old_at < old.len() || new_at < new.len() {
        let ends = (old.len().min(old_at + WINDOW), new.len().min(new_at + WINDOW));
        diff.compute_with(
            Algorithm::Myers,
            &old[old_at..ends.0],
            &new[new_at..ends.1],
            input.interner.num_tokens(),
        );
        let widen = |range: Range<u32>| range.start as usize..range.end as usize;
        let mut edits = diff
            .hunks()
            .map(|hunk| Edit { old: widen(hunk.before), new: widen(hunk.after) })
            .peekable();
        // An edit late in a window may be caused by the cut itself, so the next window redoes it.
        let is_sure = |edit: &Edit| {
            ends == (old.len(), new.len()) || edit.old.start.max(edit.new.start) < WINDOW / 2
        };
        while let Some(edit) = edits.next_if(is_sure) {
            found.push(edit.shifted(old_at, new_at));
        }
        (old_at, new_at) =
            edits.next().map_or(ends, |edit| (old_at + edit.old.start, new_at + edit.new.start));
    }
    found
}

impl Edit {
    /// The same edit, in sequences that have `old` and `new` more items in front.
    pub(super) fn shifted(self, old: usize, new: usize) -> Self {
        Self {
            old: self.old.start + old..self.old.end + old,
            new: self.new.start + new..self.new.end + new,
        }
    }
}
