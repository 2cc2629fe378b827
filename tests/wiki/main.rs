//! Whole-site tests, which drive the binary as a user does.
//!
//! `real_data` and `browser` are ignored by default: run them with `cargo test -- --ignored`.

mod briefings;
mod browser;
mod command_line;
mod diff;
mod files;
mod filings;
mod markdown;
mod output;
mod pages;
mod real_data;
mod references;
mod sections;
mod support;
mod versions;
