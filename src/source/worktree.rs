//! The files below a site's root: reading them, listing them, and keeping within the root.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::patterns::Patterns;
use super::{MANIFEST_NAME, SourceFile, SourcePath, decode};
use crate::base::{Code, Config, Diagnostic, Sink};

/// The folder that holds `site.toml`, as it is on disk.
pub struct Worktree {
    /// Canonical, so that a path can be tested for lying inside it.
    pub root: PathBuf,
    excluded: Patterns,
}

/// Whether to take a file, or (with `true`) to enter a folder.
type Wanted<'a> = &'a dyn Fn(&SourcePath, bool) -> bool;

impl Worktree {
    pub(super) fn new(root: &Path, config: &Config) -> Result<Self, Diagnostic> {
        Ok(Self { root: root.to_owned(), excluded: Patterns::at_any_depth(&config.exclude)? })
    }

    /// Whether `exclude` covers a path.
    pub(super) fn excludes(&self, path: &SourcePath) -> bool {
        self.excluded.covers(path.as_str())
    }

    pub fn read(&self, path: &SourcePath, sink: &Sink) -> Result<SourceFile, Diagnostic> {
        read_text(&self.root, path, sink)
    }

    pub fn read_bytes(&self, path: &SourcePath) -> Result<Vec<u8>, Diagnostic> {
        fs::read(self.root.join(path)).map_err(|error| Diagnostic::unreadable(path, &error))
    }

    /// Whether `path` is a file. Fails if a symlink takes it to what may not be published.
    pub(super) fn holds(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
        self.check_destination(path)?;
        Ok(self.root.join(path).is_file())
    }

    /// A symlink may not lead out of the root, nor to a hidden or excluded file, such as `.git/config`.
    fn check_destination(&self, path: &SourcePath) -> Result<(), Diagnostic> {
        let on_disk = self.root.join(path);
        let real = on_disk.canonicalize().ok().filter(|real| *real != on_disk);
        let Some(real) = real else { return Ok(()) };
        if !real.starts_with(&self.root) {
            return Err(outside_root(path.as_str()).in_file(path));
        }
        let real = self.relative(&real);
        let is_hidden = |part: &str| {
            part.starts_with('.') && path.as_str().split('/').all(|named| named != part)
        };
        if real.as_str().split('/').any(is_hidden) || self.excludes(&real) {
            let message =
                format!("`{path}` leads to a hidden or excluded file, and is not published");
            return Err(Diagnostic::new(
                Code::OutsideRoot,
                message,
                "copy the file, if it is meant to be public",
            )
            .in_file(path));
        }
        Ok(())
    }

    pub fn has(&self, path: &SourcePath) -> bool {
        self.root.join(path).exists()
    }

    pub fn may_publish(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
        Ok(self.holds(path)? && !self.excludes(path))
    }

    /// Every image below the root, for embeds that give only a name.
    pub fn images(&self) -> Vec<SourcePath> {
        let wanted =
            |path: &SourcePath, is_folder| is_content(path) && (is_folder || path.is_image());
        self.walk("", &wanted, &Sink::ignored())
    }

    /// The files at or below `start`, sorted. Symlinks are followed while they stay in the root.
    pub(super) fn walk(&self, start: &str, wanted: Wanted, sink: &Sink) -> Vec<SourcePath> {
        let start = self.root.join(start);
        let mut files = Vec::new();
        if !start.exists() {
            return files;
        }
        let mut entries = WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    sink.report_all(self.explain_walk_error(&error, wanted));
                    continue;
                }
            };
            let (path, is_folder) = (self.relative(entry.path()), entry.file_type().is_dir());
            let is_named = entry.depth() == 0;
            let may_lead_elsewhere = is_named || entry.path_is_symlink();
            let keep = if !is_named && !wanted(&path, is_folder) {
                false
            } else if may_lead_elsewhere && let Err(refusal) = self.check_destination(&path) {
                sink.report(refusal);
                false
            } else {
                is_named || !is_folder || !entry.path().join(MANIFEST_NAME).exists()
            };
            if is_folder && !keep {
                entries.skip_current_dir();
            } else if keep && entry.file_type().is_file() {
                files.push(path);
            }
        }
        files
    }

    fn explain_walk_error(&self, error: &walkdir::Error, wanted: Wanted) -> Option<Diagnostic> {
        let on_disk = error.path().unwrap_or(&self.root);
        let path = self.relative(on_disk);
        let problem = if on_disk.is_symlink() {
            Diagnostic::new(
                Code::Symlink,
                "this symlink leads nowhere, or in a circle",
                "mend or remove it",
            )
            .in_file(&path)
        } else {
            Diagnostic::unreadable(&path, error)
        };
        wanted(&path, on_disk.is_dir()).then_some(problem)
    }

    fn relative(&self, on_disk: &Path) -> SourcePath {
        let parts = on_disk.strip_prefix(&self.root).unwrap_or(on_disk).iter();
        SourcePath::new(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }
}

/// Leaves out hidden files, and the lock files of editors.
pub(super) fn is_content(path: &SourcePath) -> bool {
    !path.name().starts_with('.') && !path.name().starts_with("~$")
}

/// The warning for a symlink, image or link that is not published because it leaves the root.
pub fn outside_root(what: &str) -> Diagnostic {
    let message = format!("`{what}` leads out of the root, and is not published");
    Diagnostic::new(
        Code::OutsideRoot,
        message,
        "copy the file into the folder that holds site.toml",
    )
}

/// Reads and decodes a text file.
pub fn read_text(root: &Path, path: &SourcePath, sink: &Sink) -> Result<SourceFile, Diagnostic> {
    let on_disk = root.join(path);
    let unreadable = |error| Diagnostic::unreadable(path, &error);
    decode::check_size(path, fs::metadata(&on_disk).map_err(unreadable)?.len())?;
    let text = decode::decode(path, &fs::read(&on_disk).map_err(unreadable)?, sink)?;
    Ok(SourceFile { path: path.clone(), text })
}
