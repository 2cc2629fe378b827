//! One module for each command, and `review`, which two of them share.

pub mod build;
pub mod check;
pub mod decide;
pub mod diff;
pub mod export;
#[cfg(feature = "fetch")]
pub mod fetch;
pub mod graph;
pub mod init;
pub mod pending;
pub mod preview;
pub mod report;
mod review;
pub mod search;
pub mod serve;
pub mod show;
pub mod topics;
