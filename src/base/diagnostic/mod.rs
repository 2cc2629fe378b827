//! A problem with the input: where it is, what it is, and what to do about it.

mod code;
mod group;
mod print;
mod sink;

use std::fmt;
use std::io;
use std::path::Path;

use serde::{Serialize, Serializer};

pub use self::code::{Code, Severity};
pub use self::print::Printable;
pub use self::sink::Sink;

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

/// One problem, as users are told of it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    place: Option<Box<Place>>,
    pub help: String,
}

#[derive(Clone, Debug)]
struct Place {
    path: String,
    /// `None` for a fault of the whole file.
    position: Option<Position>,
    /// The text at fault, where that is known.
    written: String,
}

impl Diagnostic {
    /// `help` says what to do about it.
    pub fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, message: message.into(), place: None, help: help.into() }
    }

    pub fn unreadable(path: impl AsRef<Path>, error: &dyn fmt::Display) -> Self {
        Self::new(
            Code::Unreadable,
            format!("cannot read this: {error}"),
            "check its name and permissions",
        )
        .in_file(path)
    }

    pub fn unwritable(path: impl AsRef<Path>, error: &io::Error) -> Self {
        Self::new(
            Code::Unwritable,
            format!("cannot write this: {error}"),
            "check permissions and free space",
        )
        .in_file(path)
    }

    /// At the first marker of a merge conflict, if `text` has one.
    pub fn of_conflict(code: Code, path: impl AsRef<Path>, text: &str) -> Option<Self> {
        let mut markers = memchr::memmem::find_iter(text.as_bytes(), "<<<<<<< ");
        let start = markers.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
        let problem = Self::new(
            code,
            "a merge conflict is unresolved",
            "keep one side, and remove the markers",
        );
        text[start..].contains("\n>>>>>>>").then(|| problem.at(path, Position::of(text, start)))
    }

    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        self.placed(path.as_ref(), None)
    }

    pub fn at(self, path: impl AsRef<Path>, position: Position) -> Self {
        self.placed(path.as_ref(), Some(position))
    }

    /// Names the text at its position that is at fault.
    pub fn underlining(mut self, written: &str) -> Self {
        if let Some(place) = &mut self.place {
            written.clone_into(&mut place.written);
        }
        self
    }

    /// The text at fault, or nothing.
    pub fn written(&self) -> &str {
        self.place.as_deref().map_or("", |place| &place.written)
    }

    /// The file whose line it can quote.
    pub fn quoted_file(&self) -> Option<&str> {
        let place = self.place.as_deref()?;
        place.position.map(|_| place.path.as_str())
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// Whether it is an error or a warning, rather than a note.
    pub fn is_fault(&self) -> bool {
        self.severity() != Severity::Note
    }

    /// A fault of a whole file stands at its start.
    pub fn place(&self) -> Option<(&str, Position)> {
        self.place
            .as_deref()
            .map(|place| (place.path.as_str(), place.position.unwrap_or(Position::line(1))))
    }

    /// What stays the same when lines are added above it.
    pub fn identity(&self) -> (Code, Option<&str>, &str) {
        (self.code, self.place().map(|(path, _)| path), &self.message)
    }

    pub fn on_one_line(&self) -> String {
        let place = self.place().map(|(path, at)| format!("{path}:{}:{}: ", at.line, at.column));
        format!(
            "{}{}[{}]: {}",
            place.unwrap_or_default(),
            self.severity().name(),
            self.code.name(),
            self.message
        )
    }

    fn placed(self, path: &Path, position: Option<Position>) -> Self {
        let place = Place { path: path.display().to_string(), position, written: String::new() };
        Self { place: Some(Box::new(place)), ..self }
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (path, at) = self.place().unwrap_or(("", Position::line(1)));
        let fields = serde_json::json!({
            "code": self.code.name(), "severity": self.severity().name(), "path": path, "line": at.line,
            "column": at.column, "message": self.message, "help": self.help,
        });
        fields.serialize(serializer)
    }
}

/// The candidate that `word` is most likely a typo for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(word, candidate))
}
