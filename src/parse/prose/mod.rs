//! The one reading of running text, which tracing, topics, disputes and quotes all share.
//!
//! | Module | Says |
//! |---|---|
//! | `token` | What outlives a rewording: a `figure`, a date, a release, a `url`, a Latin `name` |
//! | `boundary` | Where a text breaks, and how strongly |
//! | `clause` | How much of it to quote around a word |
//! | `stance` | Whether it asserts, doubts, refuses or strikes out what it says |
//! | `reception` | Whether it accepts, postpones or declines a whole matter |
//!
//! A new rule here must raise a score in `tests/wiki/scores/`, or read a form that real files have.

mod boundary;
mod clause;
mod figure;
mod name;
mod reception;
mod stance;
mod token;
pub(super) mod url;

pub use boundary::{
    Break, bracket_depths, breaks, ends_in_bracket, is_closing, is_letter, is_opening,
    piece_around, sentences, strongest_break, without_stop,
};
pub use clause::{clause_around, entry_around, whole_words};
pub use figure::{Decimal, Figure, is_unit};
pub use name::{is_hyphenated, is_in_path, is_whole_word};
pub use reception::Reception;
pub use stance::{Stance, clause_with_doubts};
pub use token::{Token, TokenValue, find_tokens, han_pairs, has_figure};
