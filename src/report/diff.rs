//! `livingwiki diff`, as text, Markdown or JSON.

use std::fmt::{Display, Write as _};

use serde::Serialize;

use crate::history::{BlockEdit, Change, Comparison, Hunk, SectionDiff, Turnover};
use crate::id::{ArxivId, DisputeId, SectionNumber, VersionLabel};
use crate::markup::escape;
use crate::syntax::{CELL_BREAK, Leaf, OBJECT, Style};

#[derive(Serialize)]
pub struct Json<'a> {
    old: &'a VersionLabel,
    new: &'a VersionLabel,
    sections: Vec<Section<'a>>,
    papers: &'a Turnover<ArxivId>,
    disputes: &'a Turnover<DisputeId>,
}

#[derive(Serialize)]
struct Section<'a> {
    number: Option<&'a SectionNumber>,
    title: &'a str,
    change: Change,
}

/// Lists only the sections whose own heading or text changed.
pub fn json(comparison: &Comparison) -> Json<'_> {
    let changed = comparison
        .sections
        .iter()
        .filter(|diff| diff.heading().depth > 0 && diff.change != Change::Moved);
    let sections = changed.map(|diff| Section {
        number: diff.heading().number.as_ref(),
        title: &diff.heading().title,
        change: diff.change,
    });
    Json {
        old: &comparison.old,
        new: &comparison.new,
        sections: sections.collect(),
        papers: &comparison.papers,
        disputes: &comparison.disputes,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// Marks changes as `git diff --word-diff` does: `[-old-]{+new+}`.
    Text,
    Markdown,
}

pub fn readable(comparison: &Comparison, markup: Markup) -> String {
    let mut out = Report { text: String::new(), markup };
    out.heading(1, &format!("{} → {}", comparison.old, comparison.new));
    out.turnover("Papers", &comparison.papers);
    out.turnover("Disputes", &comparison.disputes);
    for section in &comparison.sections {
        out.heading(2, &format!("{} ({})", name(section), section.change.name()));
        comparison.hunks(section).iter().for_each(|hunk| out.hunk(hunk));
    }
    if comparison.sections.is_empty() {
        out.text.push_str("No differences.\n");
    }
    out.text.trim_end().to_owned()
}

/// Users' text, safe in a line of Markdown.
pub fn quoted(text: &str) -> String {
    let mut out = Report { text: String::new(), markup: Markup::Markdown };
    out.quote(text);
    out.text
}

fn name(section: &SectionDiff) -> String {
    if section.heading().depth == 0 {
        "Before the first section".to_owned()
    } else {
        section.heading().name()
    }
}

struct Report {
    text: String,
    markup: Markup,
}

impl Report {
    fn heading(&mut self, level: usize, title: &str) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        if self.markup == Markup::Markdown {
            _ = write!(self.text, "{} ", "#".repeat(level));
        }
        self.quote(title);
        self.text.push_str(if self.markup == Markup::Markdown { "\n\n" } else { "\n" });
    }

    fn turnover(&mut self, what: &str, turnover: &Turnover<impl Display>) {
        for (verb, ids) in [("added", &turnover.added), ("removed", &turnover.removed)]
            .into_iter()
            .filter(|(_, ids)| !ids.is_empty())
        {
            self.start_line(' ');
            _ = writeln!(
                self.text,
                "{what} {verb}: {}",
                ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            );
        }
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
            BlockEdit::Edited | BlockEdit::Restyled => '~',
            BlockEdit::MovedIn => '>',
            BlockEdit::MovedOut => '<',
        });
        if let Some(other) = hunk.other_end {
            self.quote(&format!(
                "(moved {} {}) ",
                if hunk.edit == BlockEdit::MovedIn { "from" } else { "to" },
                name(other)
            ));
        }
        self.leaf(&hunk.leaf);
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
        self.text.extend([if self.markup == Markup::Markdown { '-' } else { sign }, ' ']);
    }

    fn leaf(&mut self, leaf: &Leaf) {
        let mut at = 0;
        for mark in &leaf.marks {
            let element = match mark.style {
                Style::Element(element @ ("ins" | "del")) => Some(element),
                Style::Class(_) => None,
                _ => continue,
            };
            self.quote(&leaf.text[at..mark.range.start]);
            match element {
                Some(element) => self.marked(element, &leaf.text[mark.range.clone()]),
                None => self.text.push_str(" … "),
            }
            at = mark.range.end;
        }
        self.quote(&leaf.text[at..]);
    }

    fn marked(&mut self, element: &str, text: &str) {
        let (open, close) = match (self.markup, element) {
            (Markup::Text, "ins") => ("{+", "+}"),
            (Markup::Text, _) => ("[-", "-]"),
            (Markup::Markdown, "ins") => ("<ins>", "</ins>"),
            (Markup::Markdown, _) => ("<del>", "</del>"),
        };
        self.text.push_str(open);
        self.quote(text);
        self.text.push_str(close);
    }

    /// Users' text stays text: in Markdown it makes no markup, and mentions nobody.
    fn quote(&mut self, text: &str) {
        for c in text.chars() {
            match (self.markup, c) {
                (_, OBJECT) => self.text.push_str("(image)"),
                (_, CELL_BREAK) => self.text.push_str(" │ "),
                (Markup::Text, '\n') => self.text.push_str("\n  "),
                (Markup::Markdown, '\n') => self.text.push_str("<br>"),
                // A word joiner keeps GitHub from reading `@name` or `#12` as a mention.
                (Markup::Markdown, '@' | '#') => {
                    _ = write!(self.text, "{}{c}&#8288;", if c == '#' { "\\" } else { "" })
                }
                (Markup::Markdown, '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!') => {
                    self.text.extend(['\\', c])
                }
                (Markup::Markdown, _) => escape(&mut self.text, c.encode_utf8(&mut [0; 4])),
                (Markup::Text, _) => self.text.push(c),
            }
        }
    }
}
