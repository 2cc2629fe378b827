//! Formulas in LaTeX's brackets, and formulas whose lines would be read as headings or lists.
//!
//! `\(2 d\)` becomes ``$`2 d`$``, and the three lines `$$`, `- a`, `$$` become `$$ - a $$`.

use crate::parse::math::LINE_END;
use crate::parse::syntax::code::{
    CodeBlocks, find_in_prose, marker_width, opening_fence, opens_heading, split_quotes,
};
use crate::parse::syntax::is_cjk;
use crate::parse::syntax::rewrite::LineEdit;

/// An opening sign with no partner this near is a stray one.
const MAX_LINES: usize = 100;

pub fn mend(lines: &[&str]) -> Vec<LineEdit> {
    let mut edits = Vec::new();
    let mut code = CodeBlocks::default();
    let mut index = 0;
    while let Some(&line) = lines.get(index) {
        let first = index;
        if !code.holds(line) && line.contains(['$', '\\']) {
            let (text, more) = join(&lines[index..]).unwrap_or((line.to_owned(), 0));
            let text = in_dollars(&in_dollars(&text, Brackets::Square), Brackets::Round);
            index += more;
            if text != line {
                edits.push(LineEdit { lines: first..index + 1, text: Some(text) });
            }
        }
        index += 1;
    }
    edits
}

/// The first line with those that its formula goes on over, and how many they are.
fn join(lines: &[&str]) -> Option<(String, usize)> {
    let first = lines[0];
    let text = split_quotes(first).1.trim_start();
    let text = &text[marker_width(text).unwrap_or(0)..];
    let (start, closing) = unclosed_opening(first, text)?;
    let (before, opening) = first.split_at(start);
    let is_block = opening.len() == text.len();
    let is_quoted = !split_quotes(first).0.is_empty();

    let mut formula = opening.to_owned();
    for (count, &line) in lines.iter().enumerate().skip(1).take(MAX_LINES) {
        let line = if is_quoted { split_quotes(line).1 } else { line }.trim();
        if opens_heading(line) || opening_fence(line).is_some() || line.is_empty() && !is_block {
            return None;
        }
        if !line.is_empty() {
            // A `%` comment ends with its line.
            formula.push(if formula.contains('%') { LINE_END } else { ' ' });
            formula.push_str(line);
        }
        let Some(at) = line.find(&closing) else { continue };
        let (tex, after) = formula.split_at(formula.len() - line.len() + at);
        let after = &after[closing.len()..];
        // `$$` that opens the next formula on its line is no end of this one.
        if closing == "$$" && line.matches("$$").count().is_multiple_of(2) {
            return None;
        }
        if opening.starts_with("\\begin") {
            return Some((format!("{before}$${tex}{closing}$${after}"), count));
        }
        let tex = &tex[2..];
        let is_set_apart =
            is_block && (closing == "$$" || text.trim_end() == "\\[" && !tex.contains(is_cjk));
        return (is_set_apart || has_tex_sign(tex))
            .then(|| (format!("{before}$${tex}$${after}"), count));
    }
    None
}

/// Where a formula starts that does not end on this line, and the sign that will end it.
/// `text` is the line without its quote signs and list marker.
fn unclosed_opening(line: &str, text: &str) -> Option<(usize, String)> {
    if let Some((name, _)) = text.strip_prefix("\\begin{").and_then(|rest| rest.split_once('}')) {
        let closing = format!("\\end{{{name}}}");
        let is_math = ["equation", "align", "gather"].contains(&name.trim_end_matches('*'));
        return (is_math && !text.contains(&closing)).then(|| (line.len() - text.len(), closing));
    }
    let dollars = find_in_prose(line, "$$");
    if dollars.len() % 2 == 1 {
        return Some((*dollars.last()?, "$$".into()));
    }
    let start = *find_in_prose(line, "\\[").last()?;
    (!line[start..].contains(']')).then(|| (start, "\\]".into()))
}

#[derive(Clone, Copy)]
enum Brackets {
    /// `\(…\)`, for a formula within a line.
    Round,
    /// `\[…\]`, for a displayed one.
    Square,
}

/// A line with dollars in the place of those brackets that hold math.
fn in_dollars(line: &str, brackets: Brackets) -> String {
    let (opening, closing, dollars) = match brackets {
        Brackets::Round => ("\\(", "\\)", ["$`", "`$"]),
        Brackets::Square => ("\\[", "\\]", ["$$", "$$"]),
    };
    let (starts, ends) = (find_in_prose(line, opening), find_in_prose(line, closing));
    let (mut mended, mut from) = (String::new(), 0);
    for (index, &start) in starts.iter().enumerate() {
        let Some(&end) = ends.get(ends.partition_point(|&end| end < start)) else { break };
        if starts.get(index + 1).is_some_and(|&next| next < end) {
            continue;
        }
        let tex = line[start + opening.len()..end].trim();
        let is_math = has_tex_sign(tex) || matches!(brackets, Brackets::Round) && is_symbols(tex);
        if is_math && !tex.contains('`') && !tex.contains("$$") {
            mended.extend([&line[from..start], dollars[0], tex, dollars[1]]);
            from = end + closing.len();
        }
    }
    mended + &line[from..]
}

/// Whether it has a command, or a sign that prose in escaped brackets would not have.
fn has_tex_sign(text: &str) -> bool {
    let has_command =
        text.as_bytes().windows(2).any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphabetic());
    let has_operator = text.contains(['=', '^']) || text.contains("_{") || text.contains(" + ");
    has_command || has_operator && !text.contains(is_cjk) && !text.contains("://")
}

/// `2 d`, `O(n)`, `d_k` and `1+2`; not `see above`, `注` or `2024`.
fn is_symbols(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    let has_symbol = text.contains(|c: char| c.is_alphabetic() || "+*/<>".contains(c));
    has_symbol
        && !text.contains(is_cjk)
        && (words.all(|word| word.len() <= 2) || text.contains(['_', '(']))
}
