//! Asks git which files it ignores, today or by the rules of an earlier commit.

use std::fs;
use std::io;

use rustc_hash::FxHashSet;

use super::Repository;
use crate::source::{Scratch, SourcePath};

impl Repository {
    /// The files below the root that git tracks or would offer to add, those of submodules and of
    /// other repositories inside included.
    pub(in crate::source) fn unignored_files(&self) -> io::Result<Vec<SourcePath>> {
        let listing =
            self.pipe(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], "")?;
        let mut files = Vec::new();
        for entry in listing.split_terminator('\0').map(|entry| entry.trim_end_matches('/')) {
            let on_disk = self.root.join(entry);
            if on_disk.join(".git").exists() && !on_disk.is_symlink() {
                let inner = Self::at_head(&on_disk).unignored_files()?.into_iter();
                files.extend(inner.map(|file| SourcePath::new(format!("{entry}/{file}"))));
            } else {
                files.push(SourcePath::new(entry));
            }
        }
        Ok(files)
    }

    /// Whether a rule ignores this very file or folder, or one above it, and git tracks none of it.
    pub(in crate::source) fn ignores(&self, path: &str) -> bool {
        self.check_ignore(&[], &[path]).is_ok_and(|ignored| !ignored.is_empty())
    }

    /// Those of `paths` that today's rules match, tracked or not. They start at the root.
    pub(in crate::source) fn matched_by_rules(
        &self,
        paths: &[&str],
    ) -> io::Result<FxHashSet<String>> {
        self.check_ignore(&["--no-index"], paths)
    }

    /// The same, by the `.gitignore` files of a commit. `paths` start at the top of the repository.
    pub(in crate::source) fn matched_by_rules_of(
        &self,
        commit: &str,
        paths: &[&str],
    ) -> io::Result<FxHashSet<String>> {
        let scratch = Scratch::new_in(&std::env::temp_dir())?;
        let listing =
            self.pipe(&["ls-tree", "-r", "-z", "--full-tree", "--name-only", commit], "")?;
        for path in listing.split_terminator('\0').map(SourcePath::new) {
            if path.name() == ".gitignore" && path.stays_inside() {
                let rules = self.pipe(&["cat-file", "blob", &format!("{commit}:{path}")], "")?;
                fs::create_dir_all(scratch.path.join(path.folder()))?;
                fs::write(scratch.path.join(&path), rules)?;
            }
        }
        let only_rules = Self::at_head(&scratch.path);
        only_rules.pipe(&["init", "--quiet"], "")?;
        only_rules.matched_by_rules(paths)
    }

    fn check_ignore(&self, options: &[&str], paths: &[&str]) -> io::Result<FxHashSet<String>> {
        // `./` keeps a name that starts with `:` from being read as an instruction.
        let question: String = paths.iter().map(|path| format!("./{path}\0")).collect();
        let command = ["--no-literal-pathspecs", "check-ignore", "-z", "--stdin"];
        let answer = self.pipe(&[&command, options].concat(), &question)?;
        let matched = answer.split_terminator('\0').filter_map(|path| path.strip_prefix("./"));
        Ok(matched.map(str::to_owned).collect())
    }
}
