//! Whole-site tests, which drive the binary as a user does.
//!
//! `real_data` and `browser` are ignored by default: run them with `cargo test -- --ignored`.

mod briefings;
mod browser;
mod command_line;
mod diff;
mod fetch;
mod files;
mod filings;
mod init;
mod markdown;
mod output;
mod pages;
mod real_data;
mod references;
mod rich_text;
mod sections;
mod support;
mod versions;
