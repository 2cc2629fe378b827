//! The files below a site's root that git does not ignore.

use std::path::Path;

use ignore::WalkBuilder;

use super::PathSet;
use crate::source::{Repository, SourcePath};

/// What may be published as far as ignore rules go.
pub struct Unignored {
    files: PathSet,
    /// The ignored files and folders that `site.toml` names by their own paths.
    named: PathSet,
}

impl Unignored {
    /// `named` are the real paths of what `site.toml` names.
    pub fn find(root: &Path, named: &[SourcePath]) -> Self {
        let repository = Repository::at_head(root);
        // If git lists nothing, not even site.toml, a repository above ignores the whole site.
        let by_git = repository.unignored_files().ok().filter(|files| !files.is_empty());
        let is_known_to_git = by_git.is_some();
        let files: PathSet = by_git.unwrap_or_else(|| by_own_rules(root)).into_iter().collect();
        // A folder may hold only ignored files, and yet not be ignored itself.
        let is_ignored_itself = |path: &&SourcePath| {
            !files.reaches(path) && {
                let (holder, name) = repository.holding(path);
                !is_known_to_git || holder.ignores(&name) || repository.ignores(path.as_str())
            }
        };
        let named = named.iter().filter(is_ignored_itself).cloned().collect();
        Self { files, named }
    }

    pub fn has(&self, real: &SourcePath) -> bool {
        self.files.reaches(real) || self.named.covers(real)
    }
}

/// The files and folders that the site's own `.gitignore` files let pass. They say what is private
/// even before `git init`, or on a machine without git.
fn by_own_rules(root: &Path) -> Vec<SourcePath> {
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false).git_ignore(true).require_git(false);
    let entries = walk.filter_entry(|entry| entry.file_name() != ".git").build().flatten();
    entries.filter_map(|entry| SourcePath::below(root, entry.path())).collect()
}
