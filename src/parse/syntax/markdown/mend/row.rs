//! Bars that were meant as part of a cell: `$p(y|x)$`, `` `a|b` `` and `[[note|label]]`.
//!
//! They are escaped only in a row that has too many cells, so a sound table is read as on GitHub.

use std::ops::Range;

use crate::parse::syntax::code::{CodeBlocks, code_spans, is_escaped, is_within, split_quotes};
use crate::parse::syntax::markdown::split_cells;
use crate::parse::syntax::rewrite::LineEdit;

pub fn mend(lines: &[&str]) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    let mut code = CodeBlocks::default();
    let mut columns = None;
    for (index, line) in lines.iter().enumerate() {
        if code.holds(line) || !line.contains('|') {
            columns = None;
            continue;
        }
        columns = columns.or_else(|| columns_of_rule(lines.get(index + 1)?));
        if let Some(columns) = columns.filter(|&columns| cells(line) > columns) {
            let mended = with_escaped_bars(line);
            if mended != *line && cells(&mended) >= columns {
                edits.push(LineEdit::replace(index, mended));
            }
        }
    }
    edits
}

fn cells(row: &str) -> usize {
    split_cells(split_quotes(row).1).count()
}

/// The number of columns, if this is the `|---|---|` under a header.
fn columns_of_rule(line: &str) -> Option<usize> {
    let is_rule =
        line.contains('-') && line.contains('|') && line.chars().all(|c| "|-: >\t".contains(c));
    is_rule.then(|| cells(line))
}

fn with_escaped_bars(row: &str) -> String {
    let spans = [code_spans(row), formulas(row), wikilinks(row)];
    let mut mended = String::new();
    for (at, c) in row.char_indices() {
        if c == '|' && !is_escaped(row, at) && spans.iter().any(|spans| is_within(spans, at)) {
            mended.push('\\');
        }
        mended.push(c);
    }
    mended
}

/// `$…$` with no space just inside and no letter or digit just outside, unlike `$3 | $4`.
fn formulas(row: &str) -> Vec<Range<usize>> {
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let (mut spans, mut start) = (Vec::new(), None);
    for (at, _) in row.match_indices('$').filter(|&(at, _)| !is_escaped(row, at)) {
        let (before, after) = (&row[..at], &row[at + 1..]);
        match start {
            Some(from)
                if at > from + 1 && !before.ends_with(' ') && !after.starts_with(is_word) =>
            {
                spans.push(from..at);
                start = None;
            }
            _ => start = (!before.ends_with(is_word) && !after.starts_with(' ')).then_some(at),
        }
    }
    spans
}

fn wikilinks(row: &str) -> Vec<Range<usize>> {
    let link = |(at, _): (usize, &str)| {
        let end = at + 2 + row[at + 2..].find(['[', ']'])?;
        row[end..].starts_with("]]").then_some(at..end)
    };
    row.match_indices("[[").filter_map(link).collect()
}
