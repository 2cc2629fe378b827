//! Markdown and plain text to one owned [`Tree`], and the references in it.
//!
//! [`parse`] takes off the front matter and picks a reader. [`reference::find_references`] then finds what a
//! passage cites. Parsing fails only past the nesting limit.

mod builder;
mod front_matter;
mod markdown;
mod passage;
pub mod phrase;
mod plain;
pub mod reference;
mod tree;

pub use front_matter::FrontMatter;
pub use markdown::Memo;
pub use passage::{PassageId, Passages};
pub use tree::*;

use self::builder::{Builder, MAX_NESTING};
use crate::base::{Code, Diagnostic, Position, Sink, Vocabulary};
use crate::source::SourceFile;

/// Whether a `.md` file may really be the flattened text of a rendered page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Briefings and docs.
    MaybeFlattened,
    /// Notes.
    AsNamed,
}

/// A `memo` saves work on versions of one text, and changes no result.
pub fn parse(
    file: &SourceFile,
    form: Form,
    words: &Vocabulary,
    memo: Option<&mut Memo>,
    sink: &Sink,
) -> Result<(FrontMatter, Tree), Diagnostic> {
    let mut builder = Builder::default();
    let (front_matter, body_start) = front_matter::read(file, &mut builder, sink);
    let body = &file.text[body_start..];
    let first_line = Position::of(&file.text, body_start).line;
    if file.path.has_extension(&["txt"])
        || form == Form::MaybeFlattened && plain::is_flattened(body)
    {
        plain::read(body, first_line, words, &mut builder);
    } else if let Err(markdown::TooDeep { line }) =
        markdown::read(body, first_line, words, memo, &mut builder)
    {
        let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
        let help = "flatten the quotes, lists, emphasis or HTML, or put them in a code block";
        return Err(
            Diagnostic::new(Code::TooDeep, message, help).at(&file.path, Position::line(line))
        );
    }
    sink.report_all(conflict_markers(file));
    Ok((front_matter, builder.finish()))
}

fn conflict_markers(file: &SourceFile) -> Option<Diagnostic> {
    let text = &file.text;
    let start = memchr::memmem::find_iter(text.as_bytes(), "<<<<<<< ")
        .find(|&at| at == 0 || text[..at].ends_with('\n'))?;
    let warning = Diagnostic::new(
        Code::ConflictMarkers,
        "a merge conflict is unresolved",
        "keep one side, and remove the markers",
    );
    text[start..].contains("\n>>>>>>>").then(|| warning.at(&file.path, Position::of(text, start)))
}

/// Han, kana and full-width forms: scripts that put no space between words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{30ff}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}
