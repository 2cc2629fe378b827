//! Submodules that a clone has left as empty folders.

use super::Repository;
use crate::base::{Code, Diagnostic};
use crate::source::SourcePath;

/// Git's mode for an entry that names a commit of another repository.
pub const SUBMODULE_MODE: &str = "160000";

impl Repository {
    /// Those below the root, within other submodules too.
    pub(in crate::source) fn unfetched_submodules(&self) -> Vec<SourcePath> {
        if !self.root.ancestors().any(|folder| folder.join(".gitmodules").is_file()) {
            return Vec::new();
        }
        let listing = self.pipe(&["ls-files", "--stage", "-z"], "").unwrap_or_default();
        let entries = listing.split('\0').filter(|entry| entry.starts_with(SUBMODULE_MODE));
        let mut unfetched = Vec::new();
        for (_, path) in entries.filter_map(|entry| entry.split_once('\t')) {
            let folder = self.root.join(path);
            if folder.join(".git").exists() {
                let inner = Self::at_head(&folder).unfetched_submodules().into_iter();
                unfetched.extend(inner.map(|inner| SourcePath::new(format!("{path}/{inner}"))));
            } else if folder.read_dir().map_or(true, |mut files| files.next().is_none()) {
                unfetched.push(SourcePath::new(path));
            }
        }
        unfetched
    }
}

pub fn unfetched_submodule(path: &SourcePath) -> Diagnostic {
    let message = format!("the submodule `{path}` is not fetched, so its files are missing");
    let help = "run `git submodule update --init --recursive`, or list it under `exclude`";
    Diagnostic::new(Code::Submodule, message, help)
}
