//! The files that git does not ignore. A branch can edit `.gitignore`, so the merge base's counts too.

use std::fs;
use std::io;

use rustc_hash::FxHashSet;
use tempfile::TempDir;

use crate::source::{Repository, SourcePath};

/// The files below the root that neither today's rules nor those of the repository's head ignore.
pub(super) fn unignored_files(merge_base: &Repository) -> io::Result<Vec<SourcePath>> {
    let tracked = merge_base.pipe(&["ls-files", "-z", "--recurse-submodules"], "")?;
    let untracked = merge_base.pipe(&["ls-files", "-z", "--others", "--exclude-standard"], "")?;
    let files = || tracked.split_terminator('\0').chain(untracked.split_terminator('\0'));

    // `./` keeps a name that starts with `:` from being read as an instruction.
    let prefix = format!("./{}", merge_base.prefix());
    let question: String = files().map(|file| format!("{prefix}{file}\0")).collect();
    let rules = ignore_files_of(merge_base)?;
    let scratch = Repository::at_head(rules.path());
    scratch.pipe(&["init", "--quiet"], "")?;
    let arguments = ["--no-literal-pathspecs", "check-ignore", "--no-index", "-z", "--stdin"];
    let answer = scratch.pipe(&arguments, &question)?;
    let ignored: FxHashSet<_> =
        answer.split_terminator('\0').filter_map(|file| file.strip_prefix(&prefix)).collect();
    Ok(files().filter(|file| !ignored.contains(file)).map(SourcePath::new).collect())
}

/// A folder that holds only the `.gitignore` files of the repository's head, each in its place.
fn ignore_files_of(repository: &Repository) -> io::Result<TempDir> {
    let (folder, head) = (TempDir::new()?, &repository.head);
    let listing =
        repository.pipe(&["ls-tree", "-r", "-z", "--full-tree", "--name-only", head], "")?;
    for path in listing.split_terminator('\0').map(SourcePath::new) {
        if path.name() == ".gitignore" && path.stays_inside() {
            let rules = repository.pipe(&["cat-file", "blob", &format!("{head}:{path}")], "")?;
            fs::create_dir_all(folder.path().join(path.folder()))?;
            fs::write(folder.path().join(&path), rules)?;
        }
    }
    Ok(folder)
}
