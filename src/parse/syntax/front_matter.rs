//! YAML between `---` lines, or TOML between `+++` lines.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::builder::Builder;
use super::comment::Comment;
use super::rewrite::{LineEdit, Rewritten};
use super::{CELL_BREAK, Container, Kind, Leaf};
use crate::base::{Code, Diagnostic, Position, Sink};
use crate::source::SourcePath;

/// The keys that the wiki uses, as written: `version: 3.10` keeps its zero.
#[derive(Debug, Default, Deserialize)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub date: Option<String>,
    pub version: Option<String>,
    pub arxiv: Option<String>,
    /// Whether the file is not to be published. Then nothing else of it is read.
    #[serde(skip)]
    pub is_draft: bool,
}

impl FrontMatter {
    /// What a value in the front matter's table stands for, without its quotes, escapes or comment.
    pub fn value_of(written: &str) -> String {
        let is_plain = !written.contains(['"', '\'', '#', '>', '|', '~']) && written != "null";
        // The table has dropped the indent that YAML needs of further lines.
        let parse = || serde_saphyr::from_str::<Option<String>>(&written.replace('\n', "\n ")).ok();
        let parsed = if is_plain { None } else { parse() };
        parsed.map_or_else(|| written.to_owned(), Option::unwrap_or_default)
    }
}

/// The keys above that a page shows in its own way. The others become a table, so none is lost.
const SHOWN_ELSEWHERE: [&str; 2] = ["title", "date"];

/// Where the body starts, if the front matter parses.
pub fn end(text: &str) -> usize {
    RawFrontMatter::find(text).map_or(0, |block| block.end)
}

/// Takes out the `# comments`, which would show in the table, or as headings if parsing fails.
pub fn remove_comments(text: &mut Rewritten) -> Vec<Comment> {
    let Some(block) = RawFrontMatter::find(&text.text) else { return Vec::new() };
    let first = text.text[..block.start].matches('\n').count();
    let (mut comments, mut edits) = (Vec::new(), Vec::new());
    // Below `key: |`, the indented lines are text, whatever signs they hold.
    let mut is_in_text_block = false;
    for (index, line) in (first..).zip(block.text.lines()) {
        if is_in_text_block && (line.starts_with([' ', '\t']) || line.is_empty()) {
            continue;
        }
        let (kept, comment) = line.split_at(comment_start(line).unwrap_or(line.len()));
        is_in_text_block =
            block.entry(kept).is_some_and(|(_, value)| value.starts_with(['|', '>']));
        if !comment.is_empty() {
            comments.push(Comment {
                text: comment.to_owned(),
                line: index + 1,
                ..Comment::default()
            });
            edits.push(LineEdit::replace(index, kept.trim_end().to_owned()));
        }
    }
    if !edits.is_empty() {
        text.apply(|_| edits);
    }
    comments
}

/// A `#` outside quotes that follows no word. `PR #12` is a number, and `tags: #kv #llm` are tags.
fn comment_start(line: &str) -> Option<usize> {
    let (mut quote, mut has_tags) = (None, false);
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let opens_value = || before.trim_end().ends_with([':', '=', '[', ',', '-', '{']);
        match c {
            '"' | '\'' if quote.is_none() && opens_value() && after.contains(c) => quote = Some(c),
            _ if quote == Some(c) && !before.ends_with('\\') => quote = None,
            '#' if quote.is_none() && before.trim().is_empty() => return Some(at),
            '#' if quote.is_none() && before.ends_with([' ', '\t', '"', ']']) => {
                let opens_word = after.starts_with(char::is_alphanumeric);
                has_tags |= opens_word && opens_value();
                if !(has_tags && opens_word || after.starts_with(|c: char| c.is_ascii_digit())) {
                    return Some(at);
                }
            }
            _ => {}
        }
    }
    None
}

/// Reads the front matter, and says where the body starts. What does not parse stays in the body.
pub fn read(
    source: &Rewritten,
    path: &SourcePath,
    builder: &mut Builder,
    sink: &Sink,
) -> (FrontMatter, usize) {
    let Some(block) = RawFrontMatter::find(&source.text) else { return Default::default() };
    let start = Position::of(&source.text, block.start).line;
    let line_of = |index: usize| source.line_as_written(start + index);
    let warn = |index: usize, message: String, help| {
        let warning = Diagnostic::new(Code::FrontMatter, message, help);
        sink.report(warning.at(path, Position::line(line_of(index))));
    };
    let (entries, overruled) = block.entries();
    let mut lines: Vec<_> = block.text.lines().collect();
    for entry in overruled {
        let message =
            format!("`{}` is given again further down, and the last one counts", entry.key);
        warn(entry.lines.start, message, "remove one of them");
        lines[entry.lines].fill("");
    }
    let text = lines.join("\n");
    match if block.separator == ':' { from_yaml(&text) } else { from_toml(&text) } {
        Ok(front_matter) => {
            show(entries, line_of, builder);
            (front_matter, block.end)
        }
        Err((line, reason)) => {
            let message =
                format!("the front matter does not parse, and is shown as text: {reason}");
            warn(line.saturating_sub(1), message, "put the value in \"quotes\"");
            Default::default()
        }
    }
}

/// A key with its value, as written.
struct KeyAndValue<'a> {
    key: &'a str,
    value: String,
    /// Within the block.
    lines: Range<usize>,
}

impl KeyAndValue<'_> {
    /// The value as `a, b`, if it is a list of plain values, in brackets or one a line.
    fn as_list(&self) -> Option<String> {
        let value = self.value.trim();
        let is_list = value.starts_with('[') || value.starts_with("- ");
        let items: Vec<String> = is_list.then(|| serde_saphyr::from_str(value).ok())??;
        Some(items.join(", "))
    }
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

struct RawFrontMatter<'a> {
    text: &'a str,
    start: usize,
    /// After the closing fence.
    end: usize,
    /// What stands between a key and its value.
    separator: char,
}

impl<'a> RawFrontMatter<'a> {
    fn find(source: &'a str) -> Option<Self> {
        let (fence, rest) = source.trim_start().split_once('\n')?;
        let separator = match fence.trim_end() {
            "---" => ':',
            "+++" => '=',
            _ => return None,
        };
        let start = source.len() - rest.len();
        let mut offset = start;
        for line in rest.split_inclusive('\n') {
            if [fence.trim_end(), "..."].contains(&line.trim_end()) {
                let block = Self {
                    text: &source[start..offset],
                    start,
                    end: offset + line.len(),
                    separator,
                };
                // Without a key, these are two rules around ordinary text.
                let first = block
                    .text
                    .lines()
                    .find(|line| !line.trim().is_empty() && !line.starts_with('#'));
                return first.and_then(|line| block.entry(line)).is_some().then_some(block);
            }
            offset += line.len();
        }
        None
    }

    fn entry(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (key, value) = line.split_once(self.separator)?;
        let is_key = key.starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c))
            && (self.separator == '=' || value.is_empty() || value.starts_with([' ', '\t']));
        is_key.then(|| (key.trim(), value.trim()))
    }

    /// The entries that count, and those whose key is given again further down.
    fn entries(&self) -> (Vec<KeyAndValue<'a>>, Vec<KeyAndValue<'a>>) {
        let mut entries: Vec<KeyAndValue> = Vec::new();
        for (index, line) in self.text.lines().enumerate() {
            if let Some((key, value)) = self.entry(line) {
                entries.push(KeyAndValue { key, value: value.to_owned(), lines: index..index + 1 });
            } else if let Some(last) = entries.last_mut().filter(|_| !line.starts_with('#')) {
                last.value.extend(["\n", line.trim()]);
                last.lines.end = index + 1;
            }
        }
        // Below a TOML `[table]`, the same key is another one.
        let top_lines = self.text.lines().take_while(|line| !line.starts_with('[')).count();
        let at_top = entries.iter().filter(|entry| entry.lines.start < top_lines);
        let last_line: BTreeMap<_, _> =
            at_top.map(|entry| (unquoted(entry.key), entry.lines.start)).collect();
        entries
            .into_iter()
            .partition(|entry| last_line.get(unquoted(entry.key)) <= Some(&entry.lines.start))
    }
}

fn show(mut entries: Vec<KeyAndValue>, line_of: impl Fn(usize) -> usize, builder: &mut Builder) {
    entries.retain(|entry| !SHOWN_ELSEWHERE.contains(&entry.key));
    if entries.is_empty() {
        return;
    }
    builder.within(Container::FrontMatter, |builder| {
        for entry in entries {
            let list = entry.as_list();
            let value = list.as_deref().unwrap_or(entry.value.trim());
            let cells = [entry.key, value].map(|cell| cell.replace(CELL_BREAK, " "));
            builder.line = line_of(entry.lines.start);
            builder.push(Leaf::plain(Kind::Row { is_header: false }, cells.join("\t")));
        }
    });
}

/// A line within the block, and what is wrong there.
type Fault = (usize, String);

fn from_yaml(text: &str) -> Result<FrontMatter, Fault> {
    serde_saphyr::from_str(text).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line() as usize);
        let reason = error.without_snippet().to_string();
        (line, reason.split(" at line").next().unwrap_or_default().to_owned())
    })
}

fn from_toml(text: &str) -> Result<FrontMatter, Fault> {
    let table: BTreeMap<String, Spanned<toml::Value>> = toml::from_str(text).map_err(|error| {
        (
            Position::of(text, error.span().unwrap_or_default().start).line,
            error.message().to_owned(),
        )
    })?;
    let get = |key| {
        table
            .get(key)
            .map(|value| value.get_ref().as_str().unwrap_or(&text[value.span()]).to_owned())
    };
    Ok(FrontMatter {
        title: get("title"),
        date: get("date"),
        version: get("version"),
        arxiv: get("arxiv"),
        is_draft: false,
    })
}
