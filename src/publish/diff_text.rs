//! A comparison as plain text or Markdown, for `livingwiki diff` and a preview's summary.

use std::fmt::{Display, Write as _};

use super::Words;
use crate::model::{BlockEdit, Comparison, Hunk, SectionDiff};
use crate::parse::{CELL_BREAK, Leaf, OBJECT, Style};
use crate::publish::markup::escape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiffStyle {
    /// Marks changes as `git diff --word-diff` does: `[-old-]{+new+}`.
    Text,
    Markdown,
}

pub fn diff_text(comparison: &Comparison, style: DiffStyle, words: &Words) -> String {
    let mut out = Report { text: String::new(), style, words };
    out.heading(1, &format!("{} → {}", comparison.old, comparison.new));
    out.ids(words.word("papers_added"), &comparison.papers.added);
    out.ids(words.word("papers_removed"), &comparison.papers.removed);
    out.ids(words.word("disputes_added"), &comparison.disputes.added);
    out.ids(words.word("disputes_closed"), &comparison.disputes.closed);
    out.ids(words.word("disputes_removed"), &comparison.disputes.removed);
    for section in &comparison.sections {
        out.heading(
            2,
            &format!(
                "{} ({})",
                name(section, words),
                words.word(&format!("change_{}", section.change.name())).to_lowercase()
            ),
        );
        comparison.hunks(section).iter().for_each(|hunk| out.hunk(hunk));
    }
    if comparison.sections.is_empty() {
        out.text.push_str(words.word("no_changes"));
    }
    out.text.trim_end().to_owned()
}

/// Only the changed passages, for a text that has neither versions nor sections.
pub fn hunks_text(comparison: &Comparison, style: DiffStyle, words: &Words) -> String {
    let mut out = Report { text: String::new(), style, words };
    for section in &comparison.sections {
        comparison.hunks(section).iter().for_each(|hunk| out.hunk(hunk));
    }
    out.text
}

/// Users' text, safe in a line of Markdown.
pub fn quoted(text: &str) -> String {
    let mut out =
        Report { text: String::new(), style: DiffStyle::Markdown, words: Words::english() };
    out.quote(text);
    out.text
}

fn name(section: &SectionDiff, words: &Words) -> String {
    if section.heading().depth == 0 {
        words.word("text_front").to_owned()
    } else {
        section.heading().name()
    }
}

struct Report<'a> {
    words: &'a Words,
    text: String,
    style: DiffStyle,
}

impl Report<'_> {
    fn heading(&mut self, level: usize, title: &str) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        if self.style == DiffStyle::Markdown {
            _ = write!(self.text, "{} ", "#".repeat(level));
        }
        self.quote(title);
        self.text.push_str(if self.style == DiffStyle::Markdown { "\n\n" } else { "\n" });
    }

    fn ids(&mut self, label: &str, ids: &[impl Display]) {
        if !ids.is_empty() {
            let ids: Vec<_> = ids.iter().map(ToString::to_string).collect();
            self.start_line(' ');
            _ = writeln!(self.text, "{label}: {}", ids.join(", "));
        }
    }

    fn edit_in_words(&self, hunk: &Hunk) -> String {
        self.words.word(&format!("edit_{}", hunk.edit.name())).to_lowercase()
    }

    fn hunk(&mut self, hunk: &Hunk) {
        if let Some(header) = hunk.header {
            self.start_line(' ');
            self.leaf(header);
            self.text.push('\n');
        }
        self.start_line(match hunk.edit {
            BlockEdit::Added => '+',
            BlockEdit::Removed => '-',
            BlockEdit::Edited | BlockEdit::Restyled | BlockEdit::Split | BlockEdit::Joined => '~',
            BlockEdit::MovedIn => '>',
            BlockEdit::MovedOut => '<',
        });
        if let Some(other) = hunk.other_end {
            self.quote(&format!("({} {}) ", self.edit_in_words(hunk), name(other, self.words)));
        }
        if matches!(hunk.edit, BlockEdit::Split | BlockEdit::Joined) {
            self.quote(&format!("({}) ", self.edit_in_words(hunk)));
        }
        self.leaf(&hunk.leaf);
        for (element, formats) in ["del", "ins"].into_iter().zip(&hunk.formats) {
            for format in formats {
                let described = format!(
                    "{} {}",
                    self.words.word(&format!("format_{}", format.name)),
                    format.detail
                );
                self.text.push(' ');
                self.marked(
                    element,
                    &format!(
                        "({}: {})",
                        self.words.word("format").to_lowercase(),
                        described.trim_end()
                    ),
                );
            }
        }
        for (element, url) in ["del", "ins"]
            .into_iter()
            .zip(&hunk.links)
            .flat_map(|(element, urls)| urls.iter().map(move |url| (element, url)))
        {
            self.text.push(' ');
            self.marked(element, url);
        }
        self.text.push('\n');
    }

    fn start_line(&mut self, sign: char) {
        self.text.extend([if self.style == DiffStyle::Markdown { '-' } else { sign }, ' ']);
    }

    fn leaf(&mut self, leaf: &Leaf) {
        let mut at = 0;
        for mark in &leaf.marks {
            let element = match mark.style {
                Style::Element(element @ ("ins" | "del")) => Some(element),
                Style::Class("fold") => None,
                _ => continue,
            };
            self.quote(&leaf.plain_text(at..mark.range.start));
            match element {
                Some(element) => self.marked(element, &leaf.plain_text(mark.range.clone())),
                None => self.text.push_str(" … "),
            }
            at = mark.range.end;
        }
        self.quote(&leaf.plain_text(at..leaf.text.len()));
    }

    fn marked(&mut self, element: &str, text: &str) {
        let (open, close) = match (self.style, element) {
            (DiffStyle::Text, "ins") => ("{+", "+}"),
            (DiffStyle::Text, _) => ("[-", "-]"),
            (DiffStyle::Markdown, "ins") => ("<ins>", "</ins>"),
            (DiffStyle::Markdown, _) => ("<del>", "</del>"),
        };
        self.text.push_str(open);
        self.quote(text);
        self.text.push_str(close);
    }

    /// Users' text stays text: in Markdown it makes no markup, and mentions nobody.
    fn quote(&mut self, text: &str) {
        for c in text.chars() {
            match (self.style, c) {
                (_, OBJECT) => self.text.push_str(self.words.word("text_image")),
                (_, CELL_BREAK) => self.text.push_str(" │ "),
                (DiffStyle::Text, '\n') => self.text.push_str("\n  "),
                (DiffStyle::Markdown, '\n') => self.text.push_str("<br>"),
                // A word joiner keeps GitHub from reading `@name` or `#12` as a mention.
                (DiffStyle::Markdown, '@' | '#') => {
                    _ = write!(self.text, "{}{c}&#8288;", if c == '#' { "\\" } else { "" })
                }
                (
                    DiffStyle::Markdown,
                    '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!',
                ) => self.text.extend(['\\', c]),
                (DiffStyle::Markdown, _) => escape(&mut self.text, c.encode_utf8(&mut [0; 4])),
                (DiffStyle::Text, _) => self.text.push(c),
            }
        }
    }
}
