//! A problem with the input: where it is, what it is, and what to do about it.

use std::fmt::{self, Write as _};
use std::io;
use std::path::Path;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Worth knowing, and no fault: `--strict` lets it pass.
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn line(line: usize) -> Self {
        Self { line, column: 1 }
    }

    /// The position of the byte at `offset` in `text`.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    place: Option<Box<(String, Option<Position>)>>,
    pub help: String,
}

impl Diagnostic {
    pub fn error(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            place: None,
            help: help.into(),
        }
    }

    pub fn warning(
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message, help) }
    }

    pub fn note(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, message, help) }
    }

    pub fn unreadable(path: impl AsRef<Path>, error: &dyn fmt::Display) -> Self {
        Self::error(
            "unreadable",
            format!("cannot read this: {error}"),
            "check its name and permissions",
        )
        .in_file(path)
    }

    pub fn unwritable(path: impl AsRef<Path>, error: &io::Error) -> Self {
        Self::error(
            "unwritable",
            format!("cannot write this: {error}"),
            "check permissions and free space",
        )
        .in_file(path)
    }

    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        self.placed(path.as_ref(), None)
    }

    pub fn at(self, path: impl AsRef<Path>, position: Position) -> Self {
        self.placed(path.as_ref(), Some(position))
    }

    pub fn is_fault(&self) -> bool {
        self.severity != Severity::Note
    }

    /// A fault of a whole file stands at its start.
    pub fn place(&self) -> Option<(&str, Position)> {
        self.place
            .as_deref()
            .map(|(path, position)| (path.as_str(), position.unwrap_or(Position::line(1))))
    }

    /// What stays the same when lines are added above it.
    pub fn identity(&self) -> (&str, Option<&str>, &str) {
        (self.code, self.place().map(|(path, _)| path), &self.message)
    }

    pub fn on_one_line(&self) -> String {
        let place = self.place().map(|(path, at)| format!("{path}:{}:{}: ", at.line, at.column));
        format!(
            "{}{}[{}]: {}",
            place.unwrap_or_default(),
            self.severity.name(),
            self.code,
            self.message
        )
    }

    fn placed(self, path: &Path, position: Option<Position>) -> Self {
        Self { place: Some(Box::new((path.display().to_string(), position))), ..self }
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (path, at) = self.place().unwrap_or(("", Position::line(1)));
        let fields = serde_json::json!({
            "code": self.code, "severity": self.severity.name(), "path": path, "line": at.line,
            "column": at.column, "message": self.message, "help": self.help,
        });
        fields.serialize(serializer)
    }
}

/// The codes of warnings and notes, which `[check] silence` may name. No error can be silenced.
pub const SILENCEABLE: [&str; 24] = [
    "absent",
    "arxiv-id",
    "broken-anchor",
    "broken-link",
    "conflict-markers",
    "dispute-redefined",
    "encoding",
    "front-matter",
    "history",
    "image",
    "math",
    "missing-image",
    "no-filing",
    "no-items",
    "no-match",
    "outside-root",
    "paper-id",
    "remote-image",
    "section-title",
    "symlink",
    "unknown-paper",
    "unknown-section",
    "unvetted",
    "version-bump",
];

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(word, candidate))
}

/// Users' text on its way to a terminal, with control characters spelled out.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '\n' | '\t' => f.write_char(c),
            _ if c.is_control() => write!(f, "{}", c.escape_unicode()),
            _ => f.write_char(c),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = self.severity.name();
        writeln!(f, "{severity}[{}]: {}", self.code, Printable(&self.message))?;
        if let Some((path, position)) = self.place.as_deref() {
            write!(f, "  --> {}", Printable(path))?;
            match position {
                Some(Position { line, column }) => writeln!(f, ":{line}:{column}")?,
                None => writeln!(f)?,
            }
        }
        write!(f, "  = help: {}", Printable(&self.help))
    }
}
