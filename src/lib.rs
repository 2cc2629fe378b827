//! Compiles a living knowledge doc, its daily briefings and its notes into a cross-linked static wiki.
//!
//! The public surface is the command line, as [`run`]. Inside, a build passes through five phases:
//! `source`, `parse`, `model`, `publish` and `cli`, on top of `base`. Each uses only what the phases
//! before it export. `docs/architecture.md` follows one briefing through them.

mod base;
mod cli;
mod model;
mod parse;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod publish;
mod source;

pub use cli::run;

/// For every thread that parses or renders: formulas nest far deeper than anything else.
const STACK_BYTES: usize = 64 << 20;
