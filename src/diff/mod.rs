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
    let widen = |range: Range<u32>| range.start as usize..range.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| Edit { old: widen(hunk.before), new: widen(hunk.after) }).collect()
}
