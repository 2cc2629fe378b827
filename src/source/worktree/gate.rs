//! The one place that decides whether a file may be published. It judges the file's real path,
//! where symlinks lead, since a name says nothing: `static/a.txt` may be a link to `.env`.
//!
//! | The real path is | `build` | A preview without `--trust` |
//! |---|---|---|
//! | Outside the root | Refused | Refused |
//! | Hidden or excluded, and reached by a symlink | Refused | Refused |
//! | Excluded | Refused, but for a doc's `path` | The same |
//! | Hidden, and named directly | Taken, unless it is an attachment | Only if the merge base publishes it |
//! | Ignored by git | Only if `site.toml` names it, or its ignored folder | Only if the merge base publishes it |
//! | Excluded or ignored by the merge base | Taken | The same |

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use unicode_normalization::UnicodeNormalization;

use super::unignored::Unignored;
use crate::base::{Code, Config, Diagnostic};
use crate::source::SourcePath;
use crate::source::patterns::Patterns;

pub struct Gate {
    /// Canonical.
    root: PathBuf,
    pub excluded: Patterns,
    /// The files and folders that `site.toml` names.
    named: Vec<SourcePath>,
    unignored: OnceLock<Unignored>,
    /// The files that were wanted, and left out because git ignores them.
    ignored: Mutex<BTreeSet<SourcePath>>,
    /// Whether the root is a copy of a commit. Git ignores none of that, and nobody can mend it.
    pub is_of_past_commit: bool,
    /// Set for a branch that nobody has vetted.
    pub merge_base: Option<BaseRules>,
}

/// What a merge base keeps private, which a branch may not change for its own preview.
pub struct BaseRules {
    pub excluded: Patterns,
    /// The files that git does not ignore, by the rules of the branch or of the merge base.
    pub unignored: PathSet,
    /// The real paths of the files that the merge base publishes.
    pub published: PathSet,
}

/// Why the gate is asked. A link names any file that it likes, so it gets the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// `site.toml` or `static/` names the file, or a page shows it as an image.
    Content,
    /// A page links to it.
    Attachment,
}

impl Gate {
    pub fn new(root: &Path, config: &Config) -> Result<Self, Diagnostic> {
        let decisions = Some(&config.decisions).filter(|setting| setting.is_written());
        // The metadata is arXiv's and public, and `fetch` must read what it will write over.
        let settings = config.sources().chain(decisions).chain([&config.metadata]);
        let theme = config.theme.is_written().then(|| format!("themes/{}", config.theme.value));
        let named = settings.map(|setting| setting.value.clone()).chain(theme);
        let real = |path: String| SourcePath::below(root, &root.join(path).canonicalize().ok()?);
        Ok(Self {
            root: root.to_owned(),
            excluded: Patterns::at_any_depth(&config.exclude)?,
            named: named.filter_map(real).collect(),
            unignored: OnceLock::new(),
            ignored: Mutex::default(),
            is_of_past_commit: false,
            merge_base: None,
        })
    }

    /// Whether git ignores a file or all of a folder, and `site.toml` does not name it.
    pub fn ignores(&self, real: &SourcePath) -> bool {
        !self.is_of_past_commit
            && !self.unignored.get_or_init(|| Unignored::find(&self.root, &self.named)).has(real)
    }

    /// Like [`Gate::ignores`], for a file that would be published otherwise, and so is counted.
    pub fn leaves_out_as_ignored(&self, real: &SourcePath) -> bool {
        let is_ignored = self.ignores(real);
        if is_ignored {
            self.ignored.lock().unwrap_or_else(PoisonError::into_inner).insert(real.clone());
        }
        is_ignored
    }

    /// It gives no names, since the logs of CI may be public.
    pub fn note_on_ignored_files(&self) -> Option<Diagnostic> {
        let count = self.ignored.lock().unwrap_or_else(PoisonError::into_inner).len();
        let message = format!("files that git ignores, which are not published: {count}");
        let help = "to publish one, add its path or that of its ignored folder to `notes`";
        (count > 0).then(|| Diagnostic::new(Code::Ignored, message, help))
    }

    /// The real path of a file or folder that may be published. One that is absent passes as it is.
    pub fn admit(&self, path: &SourcePath, usage: Use) -> Result<SourcePath, Diagnostic> {
        let Ok(on_disk) = self.root.join(path).canonicalize() else { return Ok(path.clone()) };
        let real = SourcePath::below(&self.root, &on_disk)
            .ok_or_else(|| outside_root(path.as_str()).in_file(path))?;
        let is_linked = on_disk != self.root.join(path);
        if is_linked && (real.is_hidden() || self.excluded.covers(real.as_str())) {
            return Err(private(path, "leads to a hidden or excluded file"));
        }
        if usage == Use::Attachment && real.is_hidden() {
            return Err(private(path, "is a hidden file"));
        }
        // What git ignores today is left out of any build, and --trust would not bring it back.
        let rules = self.merge_base.as_ref().filter(|_| !self.ignores(&real));
        match rules.and_then(|rules| rules.objection(path, &real, &on_disk)) {
            Some(objection) => Err(unvetted(path, objection)),
            None => Ok(real),
        }
    }
}

impl BaseRules {
    fn objection(&self, path: &SourcePath, real: &SourcePath, on_disk: &Path) -> Option<&str> {
        // git knows no empty folder, and there is nothing in one to keep private.
        let is_empty = || on_disk.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if self.published.reaches(real) || is_empty() {
            None
        } else if real.is_hidden() {
            Some("it is hidden")
        } else if [path, real].iter().any(|path| self.excluded.covers(path.as_str())) {
            Some("the merge base excludes it")
        } else {
            (!self.unignored.reaches(real)).then_some("git ignores it")
        }
    }
}

/// Paths of files, with their accents composed: on macOS git spells them so, and the disk may not.
#[derive(Default)]
pub struct PathSet(BTreeSet<String>);

impl PathSet {
    /// Whether `path` is one of the files, or a folder above one.
    pub(super) fn reaches(&self, path: &SourcePath) -> bool {
        let path: String = path.as_str().nfc().collect();
        let folder = format!("{path}/");
        let first_below = self.0.range(folder.clone()..).next();
        path.is_empty()
            || self.0.contains(&path)
            || first_below.is_some_and(|file| file.starts_with(&folder))
    }

    /// Whether `path` is one of the paths, or lies below one.
    pub(super) fn covers(&self, path: &SourcePath) -> bool {
        let path: String = path.as_str().nfc().collect();
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.into_iter().any(|end| self.0.contains(&path[..end]))
    }
}

impl FromIterator<SourcePath> for PathSet {
    fn from_iter<Paths: IntoIterator<Item = SourcePath>>(paths: Paths) -> Self {
        Self(paths.into_iter().map(|path| path.as_str().nfc().collect()).collect())
    }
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

fn private(path: &SourcePath, reason: &str) -> Diagnostic {
    let message = format!("`{path}` {reason}, and is not published");
    Diagnostic::new(Code::OutsideRoot, message, "copy the file, if it is meant to be public")
        .in_file(path)
}

fn unvetted(path: &SourcePath, objection: &str) -> Diagnostic {
    let message = format!("the preview leaves out `{path}`, since {objection}");
    Diagnostic::new(Code::Unvetted, message, "if it is meant to be public, pass --trust")
        .in_file(path)
}
