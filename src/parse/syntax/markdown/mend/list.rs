//! Sub-lists that are indented by less than their item's number is wide.
//!
//! CommonMark wants three spaces under `1. `. Models write two, which would start a new list.

use crate::parse::syntax::code::{CodeBlocks, indent, marker_width, split_quotes};
use crate::parse::syntax::rewrite::LineEdit;

/// A list item that later lines may belong to. Its columns are those of the text as written.
struct OpenItem {
    marker_column: usize,
    text_column: usize,
    number: Option<u32>,
    /// The spaces that each of its lines gains.
    shift: usize,
}

pub fn mend(lines: &[&str]) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    let mut code = CodeBlocks::default();
    let mut open: Vec<OpenItem> = Vec::new();
    let (mut last_quotes, mut follows_blank) = ("", false);
    for (index, line) in lines.iter().enumerate() {
        let was_fenced = code.is_fenced();
        let is_code = code.holds(line);
        let (quotes, line) =
            if was_fenced && last_quotes.is_empty() { ("", *line) } else { split_quotes(line) };
        let (column, text) = (indent(line), line.trim_start());
        if text.is_empty() {
            follows_blank = true;
            continue;
        }
        if std::mem::replace(&mut last_quotes, quotes) != quotes {
            open.clear();
        }
        match marker_width(text).filter(|_| !is_code) {
            Some(width) => open_item(&mut open, column, width, text),
            None if follows_blank || is_code || text.starts_with('#') => {
                while open.pop_if(|item| column < item.text_column).is_some() {}
            }
            None => {}
        }
        follows_blank = false;
        if let Some(item) = open.last().filter(|item| item.shift > 0) {
            edits.push(LineEdit::replace(
                index,
                format!("{quotes}{}{text}", " ".repeat(column + item.shift)),
            ));
        }
    }
    edits
}

fn open_item(open: &mut Vec<OpenItem>, column: usize, width: usize, text: &str) {
    let number = text.split(['.', ')']).next().and_then(|digits| digits.parse::<u32>().ok());
    let mut sibling = None;
    while let Some(item) = open.pop_if(|item| item.marker_column >= column) {
        sibling = Some(item).filter(|item| item.marker_column == column);
    }
    let mut shift = 0;
    while let Some(parent) = open.last() {
        let missing = parent.text_column.saturating_sub(column);
        // `1. a` and ` 2. b` are one list, carelessly aligned.
        let is_next = number.is_some_and(|number| {
            column < parent.marker_column + 2 || number > 1 && sibling.is_none()
        });
        if missing == 0 || parent.number.is_some() && !is_next {
            shift = parent.shift + missing;
            break;
        }
        open.pop();
    }
    open.push(OpenItem { marker_column: column, text_column: column + width, number, shift });
}
