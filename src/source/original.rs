//! A file's text once it is parsed: let go, and read again only for a diagnostic or a review.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use encoding_rs::Encoding;
use xxhash_rust::xxh3::xxh3_128;

use super::{SourceFile, SourcePath, Worktree, read_text};
use crate::base::{Position, Sink};

thread_local! {
    /// The text in which a problem was last placed, with its hash. The next is often in it too.
    static LAST_READ: RefCell<(u128, String)> = RefCell::default();
}

/// Where a parsed file came from, and a hash of the text that it had.
pub struct Original {
    root: PathBuf,
    path: SourcePath,
    encoding: Option<&'static Encoding>,
    pub hash: u128,
    /// Only for a text that cannot be read again.
    kept: Option<String>,
}

impl Original {
    pub fn new(worktree: &Worktree, file: &SourceFile) -> Self {
        Self::with_hash(worktree, &file.path, xxh3_128(file.text.as_bytes()))
    }

    pub fn with_hash(worktree: &Worktree, path: &SourcePath, hash: u128) -> Self {
        Self {
            root: worktree.root.clone(),
            path: path.clone(),
            encoding: worktree.encoding,
            hash,
            kept: None,
        }
    }

    /// For a text that is not one of the site's files, and so cannot be read again.
    pub fn kept(worktree: &Worktree, file: &SourceFile) -> Self {
        Self { kept: Some(file.text.clone()), ..Self::new(worktree, file) }
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    pub fn read_again(&self) -> Option<SourceFile> {
        read_text(&self.root, &self.path, self.encoding, &Sink::ignored()).ok()
    }

    /// Where `written` first stands from `line` on; failing that, the start of that line.
    pub fn locate(&self, line: usize, written: &str) -> Position {
        self.locate_nth(line..=usize::MAX, written, 0).unwrap_or(Position::line(line))
    }

    /// Where `written` stands in some lines, after it has stood there `earlier` times.
    pub fn locate_nth(
        &self,
        lines: RangeInclusive<usize>,
        written: &str,
        earlier: usize,
    ) -> Option<Position> {
        if let Some(text) = &self.kept {
            return locate_in(text, lines, written, earlier);
        }
        LAST_READ.with_borrow_mut(|last| {
            if last.0 != self.hash {
                *last = (self.hash, self.read_again()?.text);
            }
            locate_in(&last.1, lines, written, earlier)
        })
    }
}

fn locate_in(
    text: &str,
    lines: RangeInclusive<usize>,
    written: &str,
    earlier: usize,
) -> Option<Position> {
    let mut line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
    let start = lines
        .start()
        .checked_sub(2)
        .and_then(|above| line_ends.nth(above))
        .map_or(0, |end| end + 1);
    let (at, _) = text[start..].match_indices(written).nth(earlier)?;
    let Position { line, column } = Position::of(&text[start..], at);
    Some(Position { line: line + lines.start().saturating_sub(1), column })
        .filter(|found| found.line <= *lines.end())
}
