//! The files below a site's root: reading them, and listing those that the gate admits.

mod gate;
mod unignored;

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use encoding_rs::Encoding;
use walkdir::WalkDir;

use self::gate::Gate;
pub use self::gate::outside_root;
pub(super) use self::gate::{BaseRules, PathSet, Use};
use super::git::unfetched_submodule;
use super::{LfsPointer, MANIFEST_NAME, Repository, SourceFile, SourcePath, decode, picture};
use crate::base::{Code, Config, Diagnostic, Sink};

/// The folder that holds `site.toml`, as it is on disk.
pub struct Worktree {
    /// Canonical, so that a path can be tested for lying inside it.
    pub root: PathBuf,
    pub encoding: Option<&'static Encoding>,
    pub(super) gate: Gate,
    /// The images and attachments that pages have been allowed.
    linked: Mutex<BTreeSet<SourcePath>>,
    unfetched: OnceLock<Vec<SourcePath>>,
}

/// Whether to take a file, or (with `true`) to enter a folder.
type Wanted<'a> = &'a dyn Fn(&SourcePath, bool) -> bool;

impl Worktree {
    pub(super) fn new(root: &Path, config: &Config) -> Result<Self, Diagnostic> {
        let gate = Gate::new(root, config)?;
        Ok(Self {
            root: root.to_owned(),
            encoding: config.encoding,
            gate,
            linked: Mutex::default(),
            unfetched: OnceLock::new(),
        })
    }

    /// Whether `exclude` covers a path.
    pub(super) fn excludes(&self, path: &SourcePath) -> bool {
        self.gate.excluded.covers(path.as_str())
    }

    pub fn read(&self, path: &SourcePath, sink: &Sink) -> Result<SourceFile, Diagnostic> {
        read_text(&self.root, path, self.encoding, sink)
    }

    /// For a file that we write ourselves, and so must read back however large it has grown.
    pub(super) fn read_unlimited(
        &self,
        path: &SourcePath,
        sink: &Sink,
    ) -> Result<String, Diagnostic> {
        decode::decode(path, &self.read_bytes(path)?, self.encoding, sink)
    }

    pub fn read_bytes(&self, path: &SourcePath) -> Result<Vec<u8>, Diagnostic> {
        fs::read(self.root.join(path)).map_err(|error| Diagnostic::unreadable(path, &error))
    }

    /// An image, an attachment or a file of `static/`, as it is published.
    pub fn read_asset(&self, path: &SourcePath) -> Result<Vec<u8>, Diagnostic> {
        self.read_bytes(path).map(picture::without_metadata)
    }

    /// Counts the files that were wanted so far, and that git ignores.
    pub fn note_on_ignored_files(&self) -> Option<Diagnostic> {
        self.gate.note_on_ignored_files()
    }

    /// Whether `path` is a file that git does not ignore. Fails if the gate refuses it.
    pub(super) fn holds(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
        let real = self.gate.admit(path, Use::Content)?;
        Ok(self.root.join(path).is_file() && !self.gate.leaves_out_as_ignored(&real))
    }

    /// The real path of a file that the user names, from the current folder or else from the root.
    pub fn locate(&self, given: &Path) -> Result<PathBuf, Diagnostic> {
        let real = given.canonicalize().or_else(|_| self.root.join(given).canonicalize());
        real.map_err(|error| Diagnostic::unreadable(given, &error))
    }

    pub fn has(&self, path: &SourcePath) -> bool {
        self.root.join(path).exists()
    }

    /// Whether a page may show or link `path`, as an image or an attachment. `false` for a file
    /// that is absent, excluded or ignored, and an error for one that the gate refuses.
    pub fn may_publish(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
        if !self.root.join(path).is_file() {
            return self.refuse_unfetched(path).map(|()| false);
        }
        let usage = if path.is_image() { Use::Content } else { Use::Attachment };
        let real = self.gate.admit(path, usage)?;
        if self.excludes(path) || self.gate.leaves_out_as_ignored(&real) {
            return Ok(false);
        }
        self.refuse_pointer(path)?;
        self.linked().insert(path.clone());
        Ok(true)
    }

    /// The submodules that are empty folders, and not excluded. A copy of a past commit has none.
    pub(super) fn unfetched_submodules(&self) -> &[SourcePath] {
        self.unfetched.get_or_init(|| {
            let today = (!self.gate.is_of_past_commit).then(|| Repository::at_head(&self.root));
            let all = today.iter().flat_map(Repository::unfetched_submodules);
            all.filter(|folder| !self.excludes(folder)).collect()
        })
    }

    /// Fails for a path within one of those.
    pub(super) fn refuse_unfetched(&self, path: &SourcePath) -> Result<(), Diagnostic> {
        let holder =
            self.unfetched_submodules().iter().find(|folder| path.lies_in(folder.as_str()));
        holder.map_or(Ok(()), |folder| Err(unfetched_submodule(folder)))
    }

    /// The length of a file on disk, or 0.
    pub fn size(&self, path: &SourcePath) -> u64 {
        fs::metadata(self.root.join(path)).map_or(0, |file| file.len())
    }

    /// Fails for an LFS pointer. A past commit may keep its own, since a review tells them apart.
    pub(super) fn refuse_pointer(&self, path: &SourcePath) -> Result<(), Diagnostic> {
        if self.gate.is_of_past_commit || self.size(path) >= LfsPointer::MAX_BYTES as u64 {
            return Ok(());
        }
        LfsPointer::refuse(path, &self.read_bytes(path).unwrap_or_default())
    }

    /// The files to which [`Worktree::may_publish`] has said yes.
    pub(super) fn linked(&self) -> MutexGuard<'_, BTreeSet<SourcePath>> {
        self.linked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every image and possible attachment below the root, for embeds that give only a name.
    pub fn attachable_files(&self) -> Vec<SourcePath> {
        let wanted =
            |path: &SourcePath, is_folder| is_content(path) && (is_folder || path.is_attachable());
        let found = self.walk_with_ignored("", &wanted, &Sink::ignored());
        found.into_iter().map(|(path, _)| path).collect()
    }

    /// The files at or below `start` that may be published, sorted.
    pub(super) fn walk(&self, start: &str, wanted: Wanted, sink: &Sink) -> Vec<SourcePath> {
        let mut found = self.walk_with_ignored(start, wanted, sink);
        found.retain(|(_, real)| !self.gate.leaves_out_as_ignored(real));
        found.into_iter().map(|(path, _)| path).collect()
    }

    /// Each file with its real path. Symlinks are followed as far as the gate admits.
    fn walk_with_ignored(
        &self,
        start: &str,
        wanted: Wanted,
        sink: &Sink,
    ) -> Vec<(SourcePath, SourcePath)> {
        let start = self.root.join(start);
        let mut files = Vec::new();
        // What lies behind a folder that cannot be entered may exist, and the walk reports that.
        if fs::metadata(&start).is_err_and(|error| error.kind() != ErrorKind::PermissionDenied) {
            return files;
        }
        // Until a symlink is met, each path is its own real path, and so the gate can be spared.
        let mut needs_gate = self.gate.merge_base.is_some() || !is_canonical(&start);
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
            needs_gate |= entry.path_is_symlink();
            let is_output = || is_folder && entry.path().join(MANIFEST_NAME).exists();
            let real = if !is_named && (!wanted(&path, is_folder) || is_output()) {
                None
            } else if needs_gate {
                sink.recover(self.gate.admit(&path, Use::Content))
            } else {
                Some(path.clone())
            };
            match real {
                None if is_folder => entries.skip_current_dir(),
                Some(real) if entry.file_type().is_file() => files.push((path, real)),
                _ => {}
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
        // In a folder that can be listed but not entered, nothing tells files from folders.
        let is_wanted =
            wanted(&path, on_disk.is_dir()) || !on_disk.is_symlink() && wanted(&path, true);
        (error.depth() == 0 || is_wanted).then_some(problem)
    }

    fn relative(&self, on_disk: &Path) -> SourcePath {
        SourcePath::below(&self.root, on_disk)
            .unwrap_or_else(|| SourcePath::new(on_disk.to_string_lossy()))
    }
}

/// Leaves out hidden files, and the lock files of editors.
pub(super) fn is_content(path: &SourcePath) -> bool {
    !path.name().starts_with('.') && !path.name().starts_with("~$")
}

fn is_canonical(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == path)
}

/// Reads and decodes a text file.
pub fn read_text(
    root: &Path,
    path: &SourcePath,
    encoding: Option<&'static Encoding>,
    sink: &Sink,
) -> Result<SourceFile, Diagnostic> {
    let on_disk = root.join(path);
    let unreadable = |error| Diagnostic::unreadable(path, &error);
    decode::check_size(path, fs::metadata(&on_disk).map_err(unreadable)?.len())?;
    let text = decode::decode(path, &fs::read(&on_disk).map_err(unreadable)?, encoding, sink)?;
    Ok(SourceFile { path: path.clone(), text })
}
