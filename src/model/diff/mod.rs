//! Differences between texts. It knows leaves, and nothing of wikis.
//!
//! [`align`] matches up the blocks of two versions, and [`merge`] marks the changes within a pair.
//! The theme's `diff-*.js` do the same in the browser; `tests/fixtures/diff.json` holds
//! the two to the same answers.

mod blocks;
mod merge;
#[cfg(test)]
mod tests;
mod text;
mod token;

use std::hash::Hash;
use std::ops::Range;

pub use blocks::{Keyed, Place, Step, align};
pub use merge::{changed_links, merge};
use text::compare;
pub use token::Fingerprint;

use imara_diff::{Algorithm, Diff, InternedInput};

/// Longer sequences are compared a window at a time: on repetitive ones, imara-diff is quadratic.
const WINDOW: usize = 10_000;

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
        // A late edit may come only of where the window was cut, so the next window starts there.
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
    fn shifted(self, old: usize, new: usize) -> Self {
        Self {
            old: self.old.start + old..self.old.end + old,
            new: self.new.start + new..self.new.end + new,
        }
    }
}
