//! Whole-site tests, which drive the binary as a user does.
//!
//! `real_data` and `browser` are ignored by default: run them with `cargo test -- --ignored`.

mod briefings;
mod browser;
mod browsing;
mod changes;
mod check;
mod command_line;
mod diff;
mod disputes;
mod drift;
mod editions;
mod export;
mod fetch;
mod figures;
mod files;
mod filings;
mod init;
mod lean;
mod limits;
mod markdown;
mod output;
mod pages;
mod papers;
mod phases;
mod preview;
mod privacy;
mod private_text;
mod programs;
mod real_data;
mod references;
mod released;
mod repositories;
mod rich_text;
mod search;
mod sections;
mod support;
mod topics;
mod tracing;
mod versions;
mod vocabulary;
mod words;
mod workflows;
mod worklist;
