//! Differences between texts. It knows leaves, and nothing of wikis.
//!
//! [`align`] matches up the blocks of two versions, and [`merge`] marks the changes within a pair.
//! The theme's `diff-*.js` do the same in the browser; `tests/fixtures/diff.json` and
//! `tests/browser/diff_parity.test.mjs` hold the two to the same answers.

mod blocks;
mod format;
mod merge;
mod regroup;
mod sequence;
#[cfg(test)]
mod tests;
mod text;
mod token;

pub use blocks::{Keyed, Place, Step, align};
pub use format::{Format, changed_formats};
pub use merge::{changed_links, merge};
pub use regroup::{append, with_breaks};
pub use sequence::{Edit, edits};
pub use text::compare;
pub use token::Fingerprint;

/// How far from its own place a block's edited form is sought. It keeps the work linear.
const BAND: usize = 40;
