//! A text that is edited before it is parsed, and still knows the file's line for each of its own.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::split_at_each;

/// Puts one line, or none, in the place of some lines.
pub struct LineEdit {
    pub lines: Range<usize>,
    pub text: Option<String>,
}

impl LineEdit {
    pub fn replace(index: usize, text: String) -> Self {
        Self { lines: index..index + 1, text: Some(text) }
    }
}

/// A file's body after any number of edits.
pub struct Rewritten<'a> {
    pub text: Cow<'a, str>,
    /// For each line, its index in the text as written. Empty until there is an edit.
    origins: Vec<usize>,
}

impl<'a> Rewritten<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: Cow::Borrowed(text), origins: Vec::new() }
    }

    pub fn is_edited(&self) -> bool {
        matches!(self.text, Cow::Owned(_))
    }

    /// Whether it holds any of `signs`, without which a step has nothing to do.
    pub fn has_any(&self, signs: &[&str]) -> bool {
        signs
            .iter()
            .any(|sign| memchr::memmem::find(self.text.as_bytes(), sign.as_bytes()).is_some())
    }

    /// The index, in the text as written, of the line that now has this index.
    pub fn origin(&self, index: usize) -> usize {
        self.origins.get(index).copied().unwrap_or(index)
    }

    /// `step` gives its edits in order, and none overlaps another.
    pub fn apply(&mut self, step: impl FnOnce(&[&str]) -> Vec<LineEdit>) {
        let mut lines: Vec<_> = split_at_each(&self.text, '\n').collect();
        lines.pop_if(|last| last.is_empty());
        let mut edits = step(&lines).into_iter().peekable();
        if edits.peek().is_none() {
            return;
        }
        let (mut text, mut origins) = (String::with_capacity(self.text.len()), Vec::new());
        let mut index = 0;
        while index < lines.len() {
            let edit = edits.next_if(|edit| edit.lines.start == index);
            let line = edit.as_ref().map_or(Some(lines[index]), |edit| edit.text.as_deref());
            if let Some(line) = line {
                text.extend([line, "\n"]);
                origins.push(self.origin(index));
            }
            index = edit.map_or(index + 1, |edit| edit.lines.end);
        }
        *self = Self { text: Cow::Owned(text), origins };
    }
}
