//! Diagnostics as people read them in a terminal.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Place, Position, Severity};

impl Diagnostic {
    /// The message, its place and its help. With `source`, the text of its file, the line too:
    ///
    /// ```text
    /// warning[arxiv-id]: `2609.2774` is not an arXiv id
    ///  --> notes/a.md:3:9
    ///   |
    /// 3 | 见 arXiv 2609.2774。
    ///   |          ^^^^^^^^^
    ///   |
    ///   = help: an id is YYMM.NNNNN, with four digits after the dot until 1412
    /// ```
    pub fn render(&self, source: Option<&str>) -> String {
        let level = match self.severity() {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let title = level.primary_title(on_one_line(&self.message));
        let mut group = Group::with_title(title.id(self.code.name()));
        if let Some(Place { path, position, written }) = self.place.as_deref() {
            let path = on_one_line(path);
            let line = source
                .zip(*position)
                .and_then(|(text, at)| text.lines().nth(at.line.checked_sub(1)?));
            group = match (*position, line) {
                (Some(at), Some(line)) => {
                    // One character for another, so that the columns stay as they are.
                    let line = line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
                    let mark = AnnotationKind::Primary.span(underlined(&line, at, written));
                    group.element(
                        Snippet::source(line).line_start(at.line).path(path).annotation(mark),
                    )
                }
                (Some(at), None) => {
                    group.element(Origin::path(path).line(at.line).char_column(at.column))
                }
                (None, _) => group.element(Origin::path(path)),
            };
        }
        let help = Level::HELP.message(on_one_line(&self.help));
        Renderer::plain().render(&[group.element(help)])
    }
}

/// A file's name may hold a line break, and what follows it could pass for a command to CI.
fn on_one_line(text: &str) -> String {
    Printable(&text.replace(['\n', '\t'], " ")).to_string()
}

/// The bytes of `line` that are at fault: `written`, if it stands there, or else one character.
fn underlined(line: &str, at: Position, written: &str) -> Range<usize> {
    let start = line.char_indices().nth(at.column - 1).map_or(line.len(), |(start, _)| start);
    let is_there = !written.is_empty() && line[start..].starts_with(written);
    start..if is_there { start + written.len() } else { line.ceil_char_boundary(start + 1) }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(None))
    }
}

/// Users' text on its way to a terminal, with control characters spelled out.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = 0;
        for (at, control) in
            self.0.match_indices(|c: char| c.is_control() && c != '\n' && c != '\t')
        {
            write!(f, "{}{}", &self.0[written..at], control.escape_unicode())?;
            written = at + control.len();
        }
        f.write_str(&self.0[written..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Code;

    fn warning_at(line: usize, column: usize) -> Diagnostic {
        Diagnostic::new(Code::ArxivId, "no id", "mend it").at("a.md", Position { line, column })
    }

    #[test]
    fn the_underline_stands_under_its_text_after_chinese() {
        let printed = warning_at(2, 4).underlining("2609").render(Some("一\n论文 2609。\n"));
        assert!(printed.contains("a.md:2:4\n"), "{printed}");
        assert!(printed.contains("2 | 论文 2609。\n  |      ^^^^\n"), "{printed}");
    }

    #[test]
    fn a_place_past_the_end_of_the_text_is_still_named() {
        assert!(warning_at(9, 2).render(Some("a\n")).contains("a.md:9:2"));
        assert!(warning_at(1, 50).render(Some("a\n")).contains("1 | a"));
    }

    #[test]
    fn control_characters_in_the_line_reach_no_terminal() {
        let printed = warning_at(1, 1).render(Some("a\x1b[2J\x07\u{9b}b\n"));
        assert!(printed.chars().all(|c| c == '\n' || !c.is_control()), "{printed:?}");
    }
}
