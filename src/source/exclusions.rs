//! Checks that each entry of `exclude` excludes something, since a mistyped one publishes a folder.

use std::cell::LazyCell;

use walkdir::WalkDir;

use super::patterns::Patterns;
use super::{MANIFEST_NAME, SourcePath, Worktree};
use crate::base::{CONFIG_FILE, Code, Diagnostic, Setting, Sink};

/// An entry that nearly matches is an error that `--keep-going` cannot pass. One that is near to
/// nothing may name what only some machines have, and gets a note.
pub fn check(entries: &[Setting], worktree: &Worktree, sink: &Sink) -> Result<(), Diagnostic> {
    if worktree.gate.is_of_past_commit {
        return Ok(());
    }
    let all = LazyCell::new(|| all_paths(worktree));
    for entry in entries {
        let pattern = Patterns::at_any_depth(std::slice::from_ref(entry))?;
        let written = &entry.value;
        let is_folder_that_exists = |folder| worktree.root.join(folder).is_dir();
        if written.strip_suffix("/**").is_some_and(is_folder_that_exists)
            || all.iter().any(|path| pattern.covers(path.as_str()))
        {
            continue;
        }
        let loose = Setting { value: format!("**/{}", written.to_lowercase()), ..*entry };
        let loose = Patterns::at_any_depth(&[loose])?;
        let mut exposed =
            all.iter().filter(|path| !worktree.excludes(path) && !worktree.gate.ignores(path));
        let meant = exposed.find(|path| {
            is_near(written, path, worktree) || loose.covers(&path.as_str().to_lowercase())
        });
        let message = format!("`{written}` excludes nothing");
        let (code, help) = match meant {
            Some(meant) => (Code::Config, format!("did you mean `{meant}`? If not, remove it")),
            None => (Code::UnusedExclude, "paths start at the folder that holds site.toml".into()),
        };
        let problem = Diagnostic::new(code, message, help).at(CONFIG_FILE, entry.position);
        if problem.is_error() {
            return Err(problem);
        }
        sink.report(problem);
    }
    Ok(())
}

/// Every file and folder, outer before inner. An ignored folder is listed, and not entered.
fn all_paths(worktree: &Worktree) -> Vec<SourcePath> {
    let mut paths = Vec::new();
    let mut entries = WalkDir::new(&worktree.root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let Ok(entry) = entry else { continue };
        let Some(path) = SourcePath::below(&worktree.root, entry.path()) else { continue };
        let is_closed =
            || worktree.gate.ignores(&path) || entry.path().join(MANIFEST_NAME).exists();
        if entry.file_type().is_dir() && is_closed() {
            entries.skip_current_dir();
        }
        paths.push(path);
    }
    paths
}

/// Whether the last name in an entry is that of `path`, but for its case, an extension or one slip.
fn is_near(entry: &str, path: &SourcePath, worktree: &Worktree) -> bool {
    let entry = SourcePath::new(entry.trim_end_matches(['*', '/']).to_lowercase());
    let (written, name) = (entry.name(), path.name().to_lowercase());
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    // `09-01.md` is no slip for `09-02.md`, nor `a.md` for `b.md`, nor 日记 for 笔记.
    let is_slip = strsim::damerau_levenshtein(written, &name) <= 1
        && (written == name || entry.stem().len() >= 4)
        && digits(written) == digits(&name)
        && (written.is_ascii() || name.contains(written) || written.contains(&name));
    let is_named = is_slip || written == path.stem().to_lowercase();
    // Many folders have a `README.md`, so a file counts only in the folder that the entry gives.
    let is_in_place = || {
        path.folder().to_lowercase().ends_with(entry.folder()) || worktree.root.join(path).is_dir()
    };
    is_named && is_in_place()
}
