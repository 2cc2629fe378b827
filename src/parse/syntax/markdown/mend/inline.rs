//! Two forms within a line: a path with a space, as in `![图](截图 1.png)`, and a footnote in place, `^[注]`.

use crate::parse::syntax::code::{CodeBlocks, find_in_prose, opens_heading};
use crate::parse::syntax::is_cjk;
use crate::parse::syntax::rewrite::LineEdit;

/// A path or a footnote ends within so many bytes. It keeps the work linear.
const REACH_BYTES: usize = 1000;

fn within_reach(line: &str, start: usize) -> &str {
    &line[start..line.floor_char_boundary(start + REACH_BYTES)]
}

/// Puts each such path in `<>`.
pub fn mend_paths(lines: &[&str]) -> Vec<LineEdit> {
    let mut code = CodeBlocks::default();
    let mend = |(index, line): (usize, &&str)| {
        let openings = if code.holds(line) { Vec::new() } else { find_in_prose(line, "](") };
        let (mut mended, mut copied) = (String::new(), 0);
        for start in openings.into_iter().map(|at| at + "](".len()) {
            let rest = within_reach(line, start);
            let Some(path) = closing(rest, '(', ')').map(|end| &rest[..end]) else { continue };
            if start >= copied && is_spaced_path(path) {
                mended.extend([&line[copied..start], "<", path, ">"]);
                copied = start + path.len();
            }
        }
        (copied > 0).then(|| LineEdit::replace(index, mended + &line[copied..]))
    };
    lines.iter().enumerate().filter_map(mend).collect()
}

pub fn has_spaced_path(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "](").any(|at| {
        let rest = within_reach(text, at + 2);
        !rest.starts_with("http")
            && closing(rest, '(', ')').is_some_and(|end| is_spaced_path(&rest[..end]))
    })
}

fn is_spaced_path(path: &str) -> bool {
    let extension = path
        .split('#')
        .next()
        .and_then(|file| file.rsplit_once('.'))
        .map_or("", |(_, extension)| extension);
    let is_extension = (2..=4).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_alphabetic());
    is_extension
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && path.trim().contains(' ')
        && !path.contains(['"', '<', '>', ':'])
}

/// Gives each footnote a name, and defines it before the next heading.
pub fn mend_footnotes(lines: &[&str]) -> Vec<LineEdit> {
    let (mut edits, mut code) = (Vec::new(), CodeBlocks::default());
    let (mut count, mut definitions) = (0, String::new());
    for (index, line) in lines.iter().enumerate() {
        let openings = if code.holds(line) { Vec::new() } else { find_in_prose(line, "^[") };
        let (mut mended, mut copied) = (String::new(), 0);
        for at in openings.into_iter().take(REACH_BYTES) {
            let rest = within_reach(line, at + "^[".len());
            let Some(note) = closing(rest, '[', ']').map(|end| &rest[..end]) else { continue };
            // `2^[n]`, `^[a-z]` and `^[甲](link)` are none, and neither is one in a formula.
            let is_prose =
                note.contains(|c| c == ' ' || is_cjk(c)) && !rest[note.len()..].starts_with("](");
            if at >= copied && is_prose && line[..at].matches('$').count() % 2 == 0 {
                count += 1;
                mended += &format!("{}[^*{count}]", &line[copied..at]);
                definitions += &format!("\n\n[^*{count}]: {note}");
                copied = at + "^[]".len() + note.len();
            }
        }
        let ends_section =
            !code.is_fenced() && lines.get(index + 1).is_none_or(|next| opens_heading(next));
        let after = if ends_section { std::mem::take(&mut definitions) } else { String::new() };
        if copied > 0 || !after.is_empty() {
            edits.push(LineEdit::replace(index, mended + &line[copied..] + &after));
        }
    }
    // Below a fence that never closes, a definition would be code.
    if definitions.is_empty() { edits } else { Vec::new() }
}

/// Where the bracket closes that is open at the start of `text`.
fn closing(text: &str, opening: char, closing: char) -> Option<usize> {
    let mut depth = 1;
    text.find(|c| {
        depth = depth + usize::from(c == opening) - usize::from(c == closing);
        depth == 0
    })
}
