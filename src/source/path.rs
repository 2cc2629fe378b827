//! The paths of source files, the same on every system.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

/// A path below the root, with forward slashes and no `.` or `..`.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, BorshSerialize, BorshDeserialize,
)]
pub struct SourcePath(String);

impl SourcePath {
    /// Wraps a path that is in this form already.
    pub fn new(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    /// The path of `on_disk` from `root`, if it lies there.
    pub(super) fn below(root: &Path, on_disk: &Path) -> Option<Self> {
        let parts = on_disk.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
        Some(Self(parts.collect::<Vec<_>>().join("/")))
    }

    /// Follows a link written in this file. `/a.md` starts at the root. `None` if it leaves the root.
    pub fn follow(&self, link: &str) -> Option<Self> {
        let start = if link.starts_with('/') { "" } else { self.folder() };
        let mut parts = Vec::new();
        for part in start.split('/').chain(link.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        Some(Self(parts.join("/")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is `folder`, or below it. The root is `""`.
    pub(super) fn lies_in(&self, folder: &str) -> bool {
        Path::new(&self.0).starts_with(folder)
    }

    pub fn folder(&self) -> &str {
        self.0.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let written = self.name().rsplit_once('.').map_or("", |(_, extension)| extension);
        extensions.iter().any(|extension| written.eq_ignore_ascii_case(extension))
    }

    /// Whether its name, or that of a folder above it, starts with a dot.
    pub fn is_hidden(&self) -> bool {
        self.0.split('/').any(|part| part.starts_with('.'))
    }

    /// For a path from git, since a crafted commit can hold one with `..` in it.
    pub(super) fn stays_inside(&self) -> bool {
        self.0.split(['/', '\\']).all(|part| !["", ".."].contains(&part))
    }

    pub fn is_image(&self) -> bool {
        self.has_extension(&["avif", "bmp", "gif", "ico", "jpeg", "jpg", "png", "svg", "webp"])
    }

    pub fn is_video(&self) -> bool {
        self.has_extension(&["m4v", "mov", "mp4", "ogv", "webm"])
    }

    pub fn is_audio(&self) -> bool {
        self.has_extension(&["flac", "m4a", "mp3", "oga", "ogg", "opus", "wav"])
    }

    /// Whether it is published when a page shows or links it. No type that a browser runs is listed,
    /// and no text that could be a page, which `site.toml` alone may publish.
    pub fn is_attachable(&self) -> bool {
        const DOCUMENTS: &str = "7z bib bz2 c cpp csv cu diff doc docx epub go gz h ipynb json jsonl log \
            npy odp ods odt parquet patch pdf ppt pptx py rs sh sql tar tex tgz tif tiff toml tsv xls xlsx xz yaml yml zip zst";
        let is_document = DOCUMENTS.split(' ').any(|extension| self.has_extension(&[extension]));
        is_document || self.is_image() || self.is_video() || self.is_audio()
    }

    /// Whether a file of this name could make a difference to a site.
    pub fn may_be_input(&self) -> bool {
        let is_copied = ["static/", "themes/"].iter().any(|folder| self.0.starts_with(folder));
        is_copied || self.is_text() || self.is_attachable()
    }

    pub fn is_text(&self) -> bool {
        self.has_extension(&["md", "markdown", "txt"])
    }
}

impl AsRef<Path> for SourcePath {
    fn as_ref(&self) -> &Path {
        Path::new(&self.0)
    }
}

impl fmt::Display for SourcePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The canonical form of a path whose last parts may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut real, part| {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        // On Windows, a drive without its root is that drive's current folder.
        if real.has_root() { real.canonicalize().unwrap_or(real) } else { real }
    })
}
