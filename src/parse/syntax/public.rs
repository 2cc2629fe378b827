//! The part of a file that may be published. Nothing else reaches a reader of syntax.

use std::borrow::Cow;

use super::comment::{self, Comment};
use super::rewrite::Rewritten;
use super::{Form, draft, front_matter, markdown, plain};
use crate::source::SourceFile;

/// A file's text without its comments.
pub struct PublicText<'a> {
    pub(super) text: Rewritten<'a>,
    /// Whether its body is the plain text of a rendered page, and not Markdown.
    pub(super) is_plain: bool,
    /// Whether none of it is to be published.
    pub is_draft: bool,
    pub comments: Vec<Comment>,
}

impl<'a> PublicText<'a> {
    pub fn of(file: &'a SourceFile, form: Form) -> Self {
        let mut text = Rewritten::new(without_fence(&file.text));
        let body = &text.text[front_matter::end(&text.text)..];
        let is_plain = file.path.has_extension(&["txt"])
            || form == Form::MaybeFlattened && plain::is_flattened(body);
        // Asked before and after, since a comment may swallow the mark, or stand in front of it.
        let was_draft = draft::is_marked(&text.text);
        // Before the comments are sought, which are text in what looks like indented code.
        if !is_plain {
            markdown::mend_callouts(&mut text);
        }
        let mut comments = front_matter::remove_comments(&mut text);
        comments.extend(comment::remove(&mut text, is_plain));
        let is_draft = was_draft || draft::is_marked(&text.text);
        Self { text, is_plain, is_draft, comments }
    }

    /// Where the front matter of [`PublicText::shown`] ends.
    pub fn body_start(&self) -> usize {
        front_matter::end(self.shown())
    }

    /// The source of what readers see.
    pub fn shown(&self) -> &str {
        &self.text.text
    }
}

/// Takes off a `markdown` fence around the file or its body, since in one all would count as code.
fn without_fence(text: &str) -> Cow<'_, str> {
    let text = markdown::unfenced(text).map_or(Cow::Borrowed(text), Cow::Owned);
    let (head, body) = text.split_at(front_matter::end(&text));
    markdown::unfenced(body).map(|body| format!("{head}{body}")).map_or(text, Cow::Owned)
}
