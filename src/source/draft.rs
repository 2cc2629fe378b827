//! A briefing that is checked before it joins the site.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::{MAX_TEXT_BYTES, check_size, decode};
use super::{Project, SourceFile, SourcePath};
use crate::base::{Diagnostic, Sink};

/// What a draft on standard input is called.
const STANDARD_INPUT: &str = "<stdin>";

impl SourceFile {
    /// Reads a file wherever it lies, or standard input for `-`. Outside the root, it keeps the path given.
    pub fn read_draft(project: &Project, given: &Path, sink: &Sink) -> Result<Self, Diagnostic> {
        if given == Path::new("-") {
            return Self::draft(project, SourcePath::new(STANDARD_INPUT), io::stdin().lock(), sink);
        }
        let real = project.worktree.locate(given)?;
        let path = SourcePath::below(&project.worktree.root, &real)
            .unwrap_or_else(|| SourcePath::new(given.to_string_lossy()));
        let file = File::open(real).map_err(|error| Diagnostic::unreadable(given, &error))?;
        Self::draft(project, path, file, sink)
    }

    pub fn draft(
        project: &Project,
        path: SourcePath,
        input: impl Read,
        sink: &Sink,
    ) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        input
            .take(MAX_TEXT_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Diagnostic::unreadable(&path, &error))?;
        check_size(&path, bytes.len() as u64)?;
        Ok(Self { text: decode(&path, &bytes, project.config.encoding, sink)?, path })
    }
}
