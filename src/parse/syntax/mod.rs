//! Markdown and plain text to one owned [`Tree`], and the references in it.
//!
//! [`parse`] takes off the front matter and the comments, and picks a reader.
//! [`reference::find_references`] then finds what a passage cites. Parsing fails only past the nesting limit.

mod builder;
mod code;
mod comment;
mod front_matter;
mod markdown;
mod passage;
pub mod phrase;
mod plain;
pub mod reference;
mod rewrite;
mod sense;
mod tree;

pub use front_matter::FrontMatter;
pub use markdown::Memo;
pub use passage::{PassageId, Passages};
use rustc_hash::FxHashSet;
pub use sense::Sense;
pub use tree::*;

use self::builder::{Builder, MAX_NESTING};
use self::rewrite::Rewritten;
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
    /// The passages that the former reading gives otherwise. Links to their anchors must still work.
    pub former: Vec<Passage>,
}

/// A `memo` saves work on old versions of one text. They get the same tree, and no `former`.
pub fn parse(
    file: &SourceFile,
    form: Form,
    words: &Vocabulary,
    memo: Option<&mut Memo>,
    sink: &Sink,
) -> Result<Parsed, Diagnostic> {
    let is_current = memo.is_none();
    let unfenced =
        markdown::unfenced(&file.text).map(|text| SourceFile { path: file.path.clone(), text });
    let mut builder = Builder::default();
    builder.differs_from_former = unfenced.is_some();
    let front_matter =
        read(unfenced.as_ref().unwrap_or(file), form, words, memo, &mut builder, sink)?;
    if front_matter.is_draft {
        return Ok(Parsed { front_matter, tree: Tree::default(), former: Vec::new() });
    }
    sink.report_all(conflict_markers(file));
    let needs_former = is_current && builder.differs_from_former;
    let known = std::mem::take(&mut builder.former);
    let tree = builder.finish();
    let former = if needs_former { former_passages(file, form, words, &tree) } else { known };
    Ok(Parsed { front_matter, tree, former })
}

fn read(
    file: &SourceFile,
    form: Form,
    words: &Vocabulary,
    memo: Option<&mut Memo>,
    builder: &mut Builder,
    sink: &Sink,
) -> Result<FrontMatter, Diagnostic> {
    let (front_matter, body_start) = front_matter::read(file, builder, sink);
    if front_matter.is_draft {
        return Ok(front_matter);
    }
    let first_line = Position::of(&file.text, body_start).line;
    let body = &file.text[body_start..];
    let is_plain = file.path.has_extension(&["txt"])
        || form == Form::MaybeFlattened && plain::is_flattened(body);
    let unfenced = markdown::unfenced(body).filter(|_| builder.apply_correction());
    let mut body = Rewritten::new(unfenced.as_deref().unwrap_or(body));
    if !builder.is_former_reading {
        if let Some(line) = comment::remove(&mut body, is_plain) {
            let message = "this comment never ends, so the rest of the file is not published";
            let warning = Diagnostic::new(
                Code::Comment,
                message,
                "end it with %%, or write \\%% for the signs themselves",
            );
            sink.report(warning.at(&file.path, Position::line(first_line + line)));
        }
        if !is_plain {
            markdown::mend(&mut body);
        }
    }
    let line_as_written = |line: usize| first_line + body.origin(line.saturating_sub(first_line));
    if is_plain {
        plain::read(&body.text, first_line, words, builder);
    } else if let Err(markdown::TooDeep { line }) =
        markdown::read(&body.text, first_line, words, memo, builder)
    {
        let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
        let help = "flatten the quotes, lists, emphasis or HTML, or put them in a code block";
        let error = Diagnostic::new(Code::TooDeep, message, help);
        return Err(error.at(&file.path, Position::line(line_as_written(line))));
    }
    if body.is_edited() {
        builder.differs_from_former = true;
        builder
            .lines()
            .filter(|line| **line >= first_line)
            .for_each(|line| *line = line_as_written(*line));
    }
    Ok(front_matter)
}

/// The passages of the former reading whose text is not in `tree`. A heading's anchor spells its
/// words, so headings are left out where a comment may have held them.
fn former_passages(file: &SourceFile, form: Form, words: &Vocabulary, tree: &Tree) -> Vec<Passage> {
    let mut builder = Builder::former();
    _ = read(file, form, words, None, &mut builder, &Sink::ignored());
    let texts: FxHashSet<_> = tree.passages.iter().map(|passage| &passage.leaf.text).collect();
    let has_comments = file.text.contains(comment::SIGN);
    let mut former = builder.finish().passages;
    former.retain(|Passage { leaf, .. }| {
        !(texts.contains(&leaf.text) || has_comments && leaf.level().is_some())
    });
    former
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
