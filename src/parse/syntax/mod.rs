//! Markdown and plain text to one owned [`Tree`], and the references in it.
//!
//! [`parse`] keeps the part of a file that may be published (`public`), reads its front matter, and
//! picks a reader for the body.
//! [`reference::find_references`] then finds what a passage cites. Parsing fails only past the nesting limit.

mod builder;
mod code;
mod comment;
mod draft;
mod front_matter;
mod markdown;
mod passage;
pub mod phrase;
mod plain;
mod public;
pub mod reference;
mod rewrite;
mod sense;
mod tree;

pub use comment::Comment;
pub use front_matter::FrontMatter;
pub use markdown::Memo;
pub use passage::{PassageId, Passages};
pub use public::PublicText;
pub use sense::Sense;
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

/// All that a file's syntax gives.
pub struct Parsed {
    pub front_matter: FrontMatter,
    /// Empty for a draft.
    pub tree: Tree,
}

/// A `memo` saves work on old versions of one text, and gives the same tree.
pub fn parse(
    file: &SourceFile,
    form: Form,
    words: &Vocabulary,
    memo: Option<&mut Memo>,
    sink: &Sink,
) -> Result<Parsed, Diagnostic> {
    let PublicText { mut text, is_plain, is_draft, comments } = PublicText::of(file, form);
    if is_draft {
        let front_matter = FrontMatter { is_draft, ..FrontMatter::default() };
        return Ok(Parsed { front_matter, tree: Tree::default() });
    }
    sink.report_all(comments.iter().filter_map(|comment| comment.warning(&file.path)));
    let mut builder = Builder::default();
    let (front_matter, body_start) = front_matter::read(&text, &file.path, &mut builder, sink);
    let rows_of_front_matter = builder.lines().count();
    text.drop_start(body_start);

    if is_plain {
        if let Some(line) = plain::read(&text.text, words, &mut builder) {
            let message = format!(
                "this list is nested deeper than {MAX_NESTING} levels, and is shown flatter"
            );
            let warning = Diagnostic::new(Code::Flattened, message, "indent it less");
            sink.report(warning.at(&file.path, Position::line(text.line_as_written(line))));
        }
    } else {
        markdown::mend(&mut text);
        markdown::read(&text.text, words, memo, &mut builder).map_err(|too_deep| {
            let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
            let help = "flatten the quotes, lists, emphasis or HTML, or put them in a code block";
            let position = Position::line(text.line_as_written(too_deep.line));
            Diagnostic::new(Code::TooDeep, message, help).at(&file.path, position)
        })?;
    }
    builder.lines().skip(rows_of_front_matter).for_each(|line| *line = text.line_as_written(*line));
    sink.report_all(Diagnostic::of_conflict(Code::ConflictMarkers, &file.path, &file.text));
    Ok(Parsed { front_matter, tree: builder.finish() })
}

/// Han, kana and full-width forms: scripts that put no space between words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{30ff}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}
