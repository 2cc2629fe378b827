//! Compiles a living knowledge doc, its daily briefings and its notes into a cross-linked static wiki.
//!
//! The public surface is the command line, as [`run`]. `docs/architecture.md` walks through the
//! modules; each imports only from those that are listed above it there.

mod arxiv;
mod check;
mod cli;
mod config;
mod corpus;
mod diagnostic;
mod diff;
mod graph;
mod history;
mod id;
mod init;
mod markup;
mod math;
mod outline;
mod output;
mod picture;
mod preview;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod render;
mod report;
mod review;
mod route;
mod search;
mod serve;
mod site;
mod source;
mod syntax;
mod timings;
mod view;

pub use cli::run;

/// For every thread that parses or renders: formulas nest far deeper than anything else.
const STACK_BYTES: usize = 64 << 20;
