//! One module for each command.

pub mod build;
pub mod diff;
pub mod export;
pub mod fetch;
pub mod init;
pub mod pending;
pub mod review;
pub mod serve;
pub mod show;
