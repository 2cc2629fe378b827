//! A text that is edited before it is parsed, and still knows the file's line for each of its own.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::split_at_each;

/// Puts a text, or nothing, in the place of some lines.
pub struct LineEdit {
    pub lines: Range<usize>,
    pub text: Option<String>,
}

impl LineEdit {
    pub fn replace(index: usize, text: String) -> Self {
        Self { lines: index..index + 1, text: Some(text) }
    }
}

/// A file's text after any number of edits.
pub struct Rewritten<'a> {
    pub text: Cow<'a, str>,
    /// For each line, its number in the file. Empty until a line is edited.
    written_lines: Vec<usize>,
    /// How many lines were dropped from the start of a text that has no other edit.
    dropped_lines: usize,
}

impl<'a> Rewritten<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), written_lines: Vec::new(), dropped_lines: 0 }
    }

    /// Drops the lines before the byte at `offset`.
    pub fn drop_start(&mut self, offset: usize) {
        let count = self.text[..offset].matches('\n').count();
        self.written_lines.drain(..count.min(self.written_lines.len()));
        self.dropped_lines += count;
        match &mut self.text {
            Cow::Borrowed(text) => *text = &text[offset..],
            Cow::Owned(text) => _ = text.drain(..offset),
        }
    }

    /// Whether it holds any of `signs`, without which a step has nothing to do.
    pub fn has_any(&self, signs: &[&str]) -> bool {
        signs
            .iter()
            .any(|sign| memchr::memmem::find(self.text.as_bytes(), sign.as_bytes()).is_some())
    }

    /// The file's number for a line of this text. Both count from 1.
    pub fn line_as_written(&self, line: usize) -> usize {
        let edited = self.written_lines.get(line.saturating_sub(1));
        edited.copied().unwrap_or(self.dropped_lines + line)
    }

    /// `step` gives its edits in order, and none overlaps another.
    pub fn apply(&mut self, step: impl FnOnce(&[&str]) -> Vec<LineEdit>) {
        let mut lines: Vec<_> = split_at_each(&self.text, '\n').collect();
        lines.pop_if(|last| last.is_empty());
        let mut edits = step(&lines).into_iter().peekable();
        if edits.peek().is_none() {
            return;
        }
        let (mut text, mut written_lines) = (String::with_capacity(self.text.len()), Vec::new());
        let mut index = 0;
        while index < lines.len() {
            let edit = edits.next_if(|edit| edit.lines.start == index);
            let line = edit.as_ref().map_or(Some(lines[index]), |edit| edit.text.as_deref());
            if let Some(line) = line {
                text.extend([line, "\n"]);
                written_lines.extend(line.split('\n').map(|_| self.line_as_written(index + 1)));
            }
            index = edit.map_or(index + 1, |edit| edit.lines.end);
        }
        (self.text, self.written_lines) = (Cow::Owned(text), written_lines);
    }
}
