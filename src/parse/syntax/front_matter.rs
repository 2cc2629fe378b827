//! YAML between `---` lines, or TOML between `+++` lines.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::builder::Builder;
use super::{CELL_BREAK, Container, Kind, Leaf};
use crate::base::{Code, Diagnostic, Position, Sink};
use crate::source::SourceFile;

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

/// Reads the front matter, and says where the body starts. What does not parse stays in the body.
pub fn read(file: &SourceFile, builder: &mut Builder, sink: &Sink) -> (FrontMatter, usize) {
    let Some(block) = RawFrontMatter::find(&file.text) else { return Default::default() };
    let start = Position::of(&file.text, block.start).line;
    let warn = |index: usize, message: String, help| {
        let warning = Diagnostic::new(Code::FrontMatter, message, help);
        sink.report(warning.at(&file.path, Position::line(start + index)));
    };
    let (entries, overruled) = block.entries();
    // This is read from the lines, so that a typo in another key does not publish a draft.
    if entries.iter().any(Entry::marks_draft) {
        return (FrontMatter { is_draft: true, ..FrontMatter::default() }, block.end);
    }
    let mut lines: Vec<_> = block.text.lines().collect();
    for entry in overruled {
        let message =
            format!("`{}` is given again further down, and the last one counts", entry.key);
        warn(entry.lines.start, message, "remove one of them");
        lines[entry.lines].fill("");
        builder.differs_from_former = true;
    }
    let text = lines.join("\n");
    match if block.separator == ':' { from_yaml(&text) } else { from_toml(&text) } {
        Ok(front_matter) => {
            show(entries, start, builder);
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
struct Entry<'a> {
    key: &'a str,
    value: String,
    /// Within the block.
    lines: Range<usize>,
}

impl Entry<'_> {
    /// `draft: true` or `publish: false`, and Jekyll's `published: false`.
    fn marks_draft(&self) -> bool {
        // A comment may follow the value, and in TOML a `[table]` line.
        let value = self.value.trim_start().split(['#', '\n']).next().unwrap_or_default();
        let value = unquoted(value).to_lowercase();
        match unquoted(self.key).to_lowercase().as_str() {
            "draft" => ["true", "yes", "on"].contains(&value.as_str()),
            "publish" | "published" => ["false", "no", "off"].contains(&value.as_str()),
            _ => false,
        }
    }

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
            if line.trim_end() == fence.trim_end() {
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
    fn entries(&self) -> (Vec<Entry<'a>>, Vec<Entry<'a>>) {
        let mut entries: Vec<Entry> = Vec::new();
        for (index, line) in self.text.lines().enumerate() {
            if let Some((key, value)) = self.entry(line) {
                entries.push(Entry { key, value: value.to_owned(), lines: index..index + 1 });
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

fn show(mut entries: Vec<Entry>, first_line: usize, builder: &mut Builder) {
    entries.retain(|entry| !SHOWN_ELSEWHERE.contains(&entry.key));
    if entries.is_empty() {
        return;
    }
    builder.within(Container::FrontMatter, |builder| {
        for entry in entries {
            let list = entry.as_list().filter(|_| builder.apply_correction());
            let value = list.as_deref().unwrap_or(entry.value.trim());
            let cells = [entry.key, value].map(|cell| cell.replace(CELL_BREAK, " "));
            builder.line = first_line + entry.lines.start;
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
