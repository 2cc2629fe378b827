//! Phase 1: everything that a build reads, from the worktree, git, the theme and the cache.
//!
//! It takes a folder, and gives bytes and decoded text. The entry point is [`Project::open`], which
//! reads `site.toml`. [`Inventory::find`] then lists the files that it names.

mod cache;
mod checkout;
mod decisions;
mod decode;
mod draft;
mod exclusions;
mod git;
mod inventory;
mod lfs;
mod metadata;
mod original;
mod past;
mod path;
mod patterns;
mod picture;
mod project;
mod replace;
mod scratch;
mod theme;
mod vetted;
mod worktree;

pub use cache::Cache;
pub use checkout::Checkout;
pub use decisions::{Decision, DecisionState, Decisions, Entry};
pub use decode::SourceFile;
pub use git::{BlobReader, Commit, FileLog, HistoryGap, Repository};
pub use inventory::{DocFiles, Inventory};
pub use lfs::LfsPointer;
pub use metadata::{ArxivRecord, Metadata};
pub use original::Original;
pub use path::{SourcePath, resolved};
#[cfg(feature = "image-variants")]
pub use picture::shrink_picture;
pub use picture::{Picture, svg_data_url};
pub use project::Project;
pub use replace::{replace_file, replace_file_through, write_file};
pub use scratch::{Scratch, keep_from_others};
pub use theme::{ThemeFiles, embedded_files};
pub use vetted::Vetted;
pub use worktree::{Worktree, outside_root, read_text};

/// Marks a folder as one that `build` wrote, and so as no place to look for sources.
pub const MANIFEST_NAME: &str = ".livingwiki-manifest.json";
