//! Takes `%%comments%%` and `<!-- comments -->` out of a text before it is parsed, so that nothing
//! can show them.
//!
//! | Written | Read as |
//! |---|---|
//! | `吞吐%%待核实%%翻倍` | `吞吐翻倍` |
//! | `%%` on a line, then any blocks, then `%%` | Nothing, not even a blank line |
//! | `100%% 与 5%%` | `100`, as in Obsidian, with a warning |
//! | `` `%%cython` ``, or a lone `100%%` or `%%time` | The same |

use std::ops::Range;

use super::code::{CodeBlocks, find_in_prose, opening_fence, split_quotes};
use super::rewrite::{LineEdit, Rewritten};
use crate::base::{Code, Diagnostic, Position};
use crate::source::SourcePath;

const PERCENT: Signs = Signs { open: "%%", close: "%%" };
const HTML: Signs = Signs { open: "<!--", close: "-->" };
const KINDS: [Signs; 2] = [PERCENT, HTML];

const NEAR_BYTES: usize = 60;

/// Jupyter's commands, which notes on code name in prose.
const MAGICS: [&str; 7] = ["bash", "capture", "prun", "sh", "time", "timeit", "writefile"];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Signs {
    open: &'static str,
    close: &'static str,
}

/// Text that its author keeps from readers.
#[derive(Default)]
pub struct Comment {
    pub text: String,
    /// The nearest words on the line where it opens, and on the line where it ends.
    pub before: String,
    pub after: String,
    /// The line on which it opens.
    pub line: usize,
    pub fault: Option<Fault>,
}

/// Why a comment may hide more than its author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NeverEnds,
    /// Its signs may be two percent signs, or Jupyter's, or belong to two paragraphs.
    MayBeSlip,
}

/// A byte of one of the lines.
#[derive(Clone, Copy)]
struct Spot {
    line: usize,
    column: usize,
}

impl Comment {
    /// It quotes nothing, since the health page publishes it.
    pub fn warning(&self, path: &SourcePath) -> Option<Diagnostic> {
        let message = match self.fault? {
            Fault::NeverEnds => "this comment never ends, so the rest of the file is not published",
            Fault::MayBeSlip => "two signs here are read as a comment, which is not published",
        };
        let help = "end a comment where it should end; to show its sign, put that in `backticks`";
        Some(Diagnostic::new(Code::Comment, message, help).at(path, Position::line(self.line)))
    }
}

/// Gives the comments that it took out. In plain text, indentation marks no code.
pub fn remove(text: &mut Rewritten, is_plain: bool) -> Vec<Comment> {
    if !text.has_any(&KINDS.map(|signs| signs.open)) {
        return Vec::new();
    }
    let written_lines: Vec<_> =
        (1..=text.text.lines().count()).map(|line| text.line_as_written(line)).collect();
    let mut comments = Vec::new();
    text.apply(|lines| {
        let mut scanner = Scanner::new(lines, is_plain);
        let edits = scanner.edits();
        comments = scanner.comments;
        edits
    });
    comments.iter_mut().for_each(|comment| comment.line = written_lines[comment.line]);
    comments
}

struct Scanner<'a> {
    lines: &'a [&'a str],
    is_plain: bool,
    /// Each with the index of its line.
    comments: Vec<Comment>,
    /// For each of [`KINDS`], where one that could close a comment stands, in order.
    closers: [Vec<Spot>; 2],
}

impl<'a> Scanner<'a> {
    fn new(lines: &'a [&'a str], is_plain: bool) -> Self {
        let closers = KINDS.map(|signs| closers(lines, signs));
        Self { lines, is_plain, comments: Vec::new(), closers }
    }

    fn edits(&mut self) -> Vec<LineEdit> {
        let (mut edits, mut code) = (Vec::new(), CodeBlocks::default());
        let (mut first, mut is_indent_code) = (0, !self.is_plain);
        while let Some(&line) = self.lines.get(first) {
            let mut last = first;
            // What is indented under an HTML tag or MkDocs' `!!! note` is meant as prose.
            if line.starts_with(|c: char| !c.is_whitespace()) {
                let opens_block = line.starts_with('<') && !line.starts_with("</")
                    || ["!!!", "???", "===", ":::"].iter().any(|sign| line.starts_with(sign));
                is_indent_code = !self.is_plain && !opens_block;
            }
            let is_code = code.holds(if is_indent_code { line } else { line.trim_start() });
            if !is_code && KINDS.iter().any(|signs| line.contains(signs.open)) {
                let kept;
                (kept, last) = self.without_comments(first);
                if kept != line || last > first {
                    let text = (!split_quotes(&kept).1.trim().is_empty()).then_some(kept);
                    edits.push(LineEdit { lines: first..last + 1, text });
                }
            }
            first = last + 1;
        }
        edits
    }

    /// What is left of a line and of those that its comments run into, and the last of those.
    fn without_comments(&mut self, line: usize) -> (String, usize) {
        let (mut kept, mut copied_to) = (String::new(), Spot { line, column: 0 });
        let mut openers = self.openers(copied_to);
        while let Some((start, kind)) = openers.pop() {
            let Some(end) = self.read_comment(start, kind) else { continue };
            kept.push_str(&self.lines[start.line][copied_to.column..start.column]);
            // In Markdown it is a block too, which may be there to part two lists.
            if KINDS[kind] == HTML && !self.is_plain {
                kept.push_str("<!---->");
            }
            copied_to = end;
            if end.line == start.line {
                while openers.pop_if(|(next, _)| next.column < end.column).is_some() {}
            } else {
                openers = self.openers(end);
            }
        }
        (kept + &self.lines[copied_to.line][copied_to.column..], copied_to.line)
    }

    /// The opening signs in the rest of a line, each with the index of its kind, last first.
    fn openers(&self, Spot { line, column }: Spot) -> Vec<(Spot, usize)> {
        let mut openers = Vec::new();
        for (kind, signs) in KINDS.iter().enumerate() {
            let found = find_in_prose(&self.lines[line][column..], signs.open).into_iter();
            openers.extend(found.map(|at| (Spot { line, column: column + at }, kind)));
        }
        openers.sort_by_key(|(spot, _)| std::cmp::Reverse(spot.column));
        openers
    }

    /// Notes the comment that opens at `start`, and says where the text goes on. `None` for a lone
    /// sign that is plainly something else.
    fn read_comment(&mut self, start: Spot, kind: usize) -> Option<Spot> {
        let signs = KINDS[kind];
        let inside = Spot { column: start.column + signs.open.len(), ..start };
        let (before, after) =
            (&self.lines[start.line][..start.column], &self.lines[start.line][inside.column..]);
        let opens_line = before.trim_end_matches([' ', '\t', '>']).is_empty();
        let is_magic = signs == PERCENT && names_magic(after);
        let is_percent = signs == PERCENT && ends_in_quantity(before);
        // `<!-->` is a whole comment, whose signs share their dashes.
        let earliest = if signs == HTML { start.column + "<!".len() } else { inside.column };
        let closers = &self.closers[kind];
        let next = closers.partition_point(|at| (at.line, at.column) < (start.line, earliest));

        let (close, end, fault) = if let Some(&close) = closers.get(next) {
            // If the signs of a later line pair up, the opener was a stray, and taking just one of
            // them would turn a comment on that line inside out.
            let of_line = closers[next..].iter().take_while(|at| at.line == close.line);
            let is_stray = signs == PERCENT && !opens_line && close.line > start.line;
            let last = of_line.clone().last().filter(|_| is_stray && of_line.count() % 2 == 0);
            let close = last.copied().unwrap_or(close);
            let end = Spot { column: close.column + signs.close.len(), ..close };
            let spans_paragraphs =
                self.lines[start.line..close.line].iter().any(|line| line.trim().is_empty());
            let may_be_slip = is_magic && names_magic(&self.lines[end.line][end.column..])
                || is_percent && ends_in_quantity(&self.lines[close.line][..close.column])
                || spans_paragraphs && !opens_line
                || last.is_some();
            (close, end, may_be_slip.then_some(Fault::MayBeSlip))
        } else if is_magic || is_percent || signs == HTML && !opens_line {
            return None;
        } else {
            let line = self.lines.len() - 1;
            let end = Spot { line, column: self.lines[line].len() };
            (end, end, Some(Fault::NeverEnds))
        };
        let rest = &self.lines[end.line][end.column..];
        self.comments.push(Comment {
            text: self.text(inside..close),
            before: before[before.ceil_char_boundary(before.len().saturating_sub(NEAR_BYTES))..]
                .to_owned(),
            after: rest[..rest.floor_char_boundary(NEAR_BYTES)].to_owned(),
            line: start.line,
            fault,
        });
        Some(end)
    }

    fn text(&self, Range { start, end }: Range<Spot>) -> String {
        let mut lines = self.lines[start.line..=end.line].to_vec();
        lines[end.line - start.line] = &self.lines[end.line][..end.column];
        lines[0] = lines[0].get(start.column..).unwrap_or_default();
        lines.join("\n")
    }
}

/// A `%%` in code closes nothing: a comment may hold a Mermaid diagram, whose own comments use that
/// sign. HTML's comments know no code, and end at the first `-->`.
fn closers(lines: &[&str], signs: Signs) -> Vec<Spot> {
    let mut closers: Vec<Spot> = Vec::new();
    // The fence that is open, and how many closers came before it.
    let mut open: Option<((u8, usize), usize)> = None;
    for (line, text) in lines.iter().enumerate() {
        let spot = |column| Spot { line, column };
        if signs == HTML {
            closers.extend(text.match_indices(signs.close).map(|(column, _)| spot(column)));
            continue;
        }
        let fence = opening_fence(split_quotes(text).1.trim_start());
        match (open, fence) {
            (None, Some(fence)) => open = Some((fence, closers.len())),
            (Some(((sign, length), before)), Some(fence))
                if fence.0 == sign && fence.1 >= length =>
            {
                closers.truncate(before);
                open = None;
            }
            _ => closers.extend(find_in_prose(text, signs.close).into_iter().map(spot)),
        }
    }
    closers
}

fn names_magic(after: &str) -> bool {
    MAGICS.contains(&after.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default())
}

/// Whether a text ends in a number or in a format such as `%d`, which a percent sign may follow.
fn ends_in_quantity(text: &str) -> bool {
    let before_word = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let word = &text[before_word.len()..];
    word.starts_with(|c: char| c.is_ascii_digit()) || !word.is_empty() && before_word.ends_with('%')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, is_plain: bool) -> (String, Option<Fault>) {
        let mut text = Rewritten::new(text);
        let fault = remove(&mut text, is_plain).iter().find_map(|comment| comment.fault);
        (text.text.trim_end().to_owned(), fault)
    }

    #[test]
    fn comments_leave_no_trace() {
        for (written, left) in [
            ("甲%%私%%乙 %% 私 %%丙", "甲乙 丙"),
            ("基于 v3.2%%私下 见 D195%%", "基于 v3.2"),
            ("vLLM%%私下\n第二行%%", "vLLM"),
            ("甲\n%%\n## 私\n\n```\n%%\n乙 %%私%%", "甲\n乙"),
            ("%%\n```mermaid\n%% 图\n```\n私\n%%\n乙", "乙"),
            ("| a |\n%% | 私 | %%\n| b |", "| a |\n| b |"),
            ("> 甲\n> %%\n> 私\n> %%\n> 乙", "> 甲\n> 乙"),
            ("甲 %%私\n私%% 乙", "甲  乙"),
            ("甲%%time to check%%乙%%time to\ngo%%", "甲乙"),
            ("- 甲\n\n    %%私 `码%%`%%\n- 乙", "- 甲\n\n- 乙"),
            ("!!! note\n\n    甲%%私%%", "!!! note\n\n    甲"),
            ("<details>\n\n    <!-- 私 -->", "<details>\n\n    <!---->"),
            ("> ```\n> 码\n\n%%私%%", "> ```\n> 码"),
            ("甲 <!-- 私\n私 --> 乙", "甲 <!----> 乙"),
        ] {
            assert_eq!(read(written, false), (left.into(), None), "{written}");
        }
    }

    #[test]
    fn what_may_be_a_slip_is_hidden_with_a_warning() {
        for (written, left, fault) in [
            ("100%% 与 5%%", "100", Fault::MayBeSlip),
            ("Use %%time, and then %%timeit.", "Use timeit.", Fault::MayBeSlip),
            ("甲 %%私\n\n私%% 乙", "甲  乙", Fault::MayBeSlip),
            ("甲 <!-- 私\n\n私 --> 乙", "甲 <!----> 乙", Fault::MayBeSlip),
            ("C:\\%%甲%% 乙\n\n丙 %%私%% 丁", "C:\\%%甲 丁", Fault::MayBeSlip),
            ("甲 %% 没有结束\n私", "甲", Fault::NeverEnds),
            ("甲\n\n<!-- 没有结束\n私", "甲\n\n<!---->", Fault::NeverEnds),
        ] {
            assert_eq!(read(written, false), (left.into(), Some(fault)), "{written}");
        }
    }

    #[test]
    fn code_and_lone_signs_are_no_comments() {
        for text in [
            "涨了 100%%",
            "`%%time` 与 `%%bash`",
            "%%time 测一次，`%%timeit` 测多次。",
            "```mermaid\n%% 图 %%\n```",
            "- ~~~\n  %%time\n  ~~~",
            "甲\n\n    %%cython",
            "printf(\"%d%%\")",
            "\\%%甲\\%%",
            "注释以 <!-- 开头",
        ] {
            assert_eq!(read(text, false), (text.into(), None));
        }
    }

    #[test]
    fn an_html_comment_keeps_its_place_only_in_markdown() {
        assert_eq!(read("- 甲\n\n<!-- 5%% -->\n\n- 乙", false).0, "- 甲\n\n<!---->\n\n- 乙");
        assert_eq!(read("甲<!-- 私 -->乙\n    <!-->丙", true).0, "甲乙\n    丙");
    }
}
