//! What commands print for scripts and people. The JSON shapes are in `docs/json.md`.

pub mod check;
pub mod diff;
pub mod graph;
