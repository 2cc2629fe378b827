//! Everything that a build reads: the working tree, git and the theme, as decoded text.
//!
//! [`Project::open`] reads `site.toml`, and [`Project::inventory`] finds the files that it names.

mod checkout;
mod decode;
mod discover;
mod git;
mod metadata;
mod original;
mod path;
mod picture;
mod theme;
mod vetted;

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

pub use discover::{DocFiles, Inventory};
pub use git::{Commit, FileLog, HistoryGap, Repository};
pub use metadata::{ArxivRecord, Metadata};
pub use original::Original;
pub use path::SourcePath;
pub use picture::{Picture, shrink_picture};
pub use theme::{ThemeFiles, embedded_files};
use xxhash_rust::xxh3::Xxh3Default;

use crate::base::{CONFIG_FILE, Code, Config, Date, Diagnostic, Sink, Timings};

/// Marks a folder as one that `build` wrote, and so as no place to look for sources.
pub const MANIFEST_NAME: &str = ".livingwiki-manifest.json";

/// A text file, with LF line ends.
#[derive(Debug)]
pub struct SourceFile {
    pub path: SourcePath,
    pub text: String,
}

/// A root folder and its `site.toml`.
pub struct Project {
    /// Canonical, so that a path can be tested for lying inside it.
    pub root: PathBuf,
    pub config: Config,
    /// Briefings and notes from before this day are left out.
    pub since: Option<Date>,
    /// For a copy of an earlier commit: the real root, and that commit.
    checked_out: Option<(PathBuf, String)>,
    /// For a branch under review: the copy of its merge base, whose code may run.
    vetted: Option<vetted::Vetted>,
    pub timings: Timings,
}

impl Project {
    /// Opens `root`, or else the nearest folder at or above the current one with a `site.toml`.
    pub fn open(root: Option<&Path>, sink: &Sink) -> Result<Self, Diagnostic> {
        let start = root.unwrap_or(Path::new("."));
        let start = start.canonicalize().map_err(|error| Diagnostic::unreadable(start, &error))?;
        let folders_to_try = if root.is_some() { 1 } else { usize::MAX };
        let mut folders = start.ancestors().take(folders_to_try);
        let Some(root) = folders.find(|folder| folder.join(CONFIG_FILE).is_file()) else {
            let help = "write one (`title = \"…\"` is enough), or name its folder with --root";
            return Err(Diagnostic::new(Code::Config, "no site.toml found", help).in_file(&start));
        };
        let file = read_text(root, &SourcePath::new(CONFIG_FILE), sink)?;
        Ok(Self::new(root, Config::parse(&file.text)?))
    }

    pub fn new(root: &Path, config: Config) -> Self {
        Self {
            root: root.to_owned(),
            config,
            since: None,
            checked_out: None,
            vetted: None,
            timings: Timings::default(),
        }
    }

    pub fn repository(&self) -> Repository<'_> {
        match &self.checked_out {
            Some((root, commit)) => Repository { root, head: commit },
            None => Repository { root: &self.root, head: "HEAD" },
        }
    }

    pub fn read(&self, path: &SourcePath, sink: &Sink) -> Result<SourceFile, Diagnostic> {
        read_text(&self.root, path, sink)
    }

    pub fn read_bytes(&self, path: &SourcePath) -> Result<Vec<u8>, Diagnostic> {
        fs::read(self.root.join(path)).map_err(|error| Diagnostic::unreadable(path, &error))
    }

    /// Whether `path` is a file. Fails if a symlink takes it to what may not be published.
    fn holds(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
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
        if real.as_str().split('/').any(is_hidden) || self.exclusions()?.covers(real.as_str()) {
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

    /// Changes whenever a doc's history could: with a commit, or with the text of one of its files.
    pub fn stamp(&self, doc: &DocFiles) -> u64 {
        let mut hasher = Xxh3Default::new();
        doc.current.as_ref().map(|_| self.repository().state()).hash(&mut hasher);
        for path in doc.current.iter().chain(&doc.snapshots) {
            (path, self.read(path, &Sink::ignored()).ok().map(|file| file.text)).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn has(&self, path: &SourcePath) -> bool {
        self.root.join(path).exists()
    }

    pub fn may_publish(&self, path: &SourcePath) -> Result<bool, Diagnostic> {
        Ok(self.holds(path)? && !self.exclusions()?.covers(path.as_str()))
    }

    /// Every image below the root, for embeds that give only a name.
    pub fn images(&self) -> Vec<SourcePath> {
        let wanted = |path: &SourcePath, is_folder| {
            discover::is_content(path) && (is_folder || path.is_image())
        };
        self.walk("", &wanted, &Sink::ignored())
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

fn read_text(root: &Path, path: &SourcePath, sink: &Sink) -> Result<SourceFile, Diagnostic> {
    let on_disk = root.join(path);
    let unreadable = |error| Diagnostic::unreadable(path, &error);
    decode::check_size(path, fs::metadata(&on_disk).map_err(unreadable)?.len())?;
    let text = decode::decode(path, &fs::read(&on_disk).map_err(unreadable)?, sink)?;
    Ok(SourceFile { path: path.clone(), text })
}
