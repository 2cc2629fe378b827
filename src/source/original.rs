//! A file's text once it is parsed: let go, and read again only for a diagnostic or a review.

use std::path::PathBuf;
use std::sync::OnceLock;

use encoding_rs::Encoding;
use xxhash_rust::xxh3::xxh3_128;

use super::{SourceFile, SourcePath, Worktree, read_text};
use crate::base::{Position, Sink};

/// Where a parsed file came from, and a hash of the text that it had.
pub struct Original {
    root: PathBuf,
    path: SourcePath,
    encoding: Option<&'static Encoding>,
    hash: u128,
    text: OnceLock<String>,
}

impl Original {
    pub fn new(worktree: &Worktree, file: &SourceFile) -> Self {
        Self {
            root: worktree.root.clone(),
            path: file.path.clone(),
            encoding: worktree.encoding,
            hash: xxh3_128(file.text.as_bytes()),
            text: OnceLock::new(),
        }
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    pub fn read_again(&self) -> Option<SourceFile> {
        read_text(&self.root, &self.path, self.encoding, &Sink::ignored()).ok()
    }

    /// Where `written` first stands from `line` on; failing that, the start of that line.
    pub fn locate(&self, line: usize, written: &str) -> Position {
        let text =
            self.text.get_or_init(|| self.read_again().map(|file| file.text).unwrap_or_default());
        let mut line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
        let start =
            line.checked_sub(2).and_then(|above| line_ends.nth(above)).map_or(0, |end| end + 1);
        text[start..]
            .find(written)
            .map_or(Position::line(line), |at| Position::of(text, start + at))
    }
}
