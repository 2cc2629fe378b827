//! YAML between `---` lines, or TOML between `+++` lines.

use std::collections::BTreeMap;
use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::de::IgnoredAny;

use super::builder::Builder;
use super::comment::Comment;
use super::rewrite::{LineEdit, Rewritten};
use super::{CELL_BREAK, Container, Kind, Leaf};
use crate::base::{Code, Diagnostic, Position, Sink};
use crate::parse::one_line;
use crate::source::SourcePath;

/// The keys that the wiki uses, as written: `version: 3.10` keeps its zero.
#[derive(Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub date: Option<String>,
    /// `updated`, `last_updated` or `created`, which date a file that nothing else dates.
    pub written: Option<String>,
    pub version: Option<String>,
    pub arxiv: Option<String>,
    /// Further names that a wikilink may use.
    pub aliases: Vec<String>,
    /// Whether the file is not to be published. Then nothing else of it is read.
    pub is_draft: bool,
}

impl FrontMatter {
    fn of(entries: &[KeyAndValue]) -> Self {
        let find = |keys: &[&str]| {
            let given = |key: &&str| {
                entries.iter().find(|entry| unquoted(entry.key) == *key && !entry.text().is_empty())
            };
            keys.iter().find_map(given)
        };
        let text = |keys: &[&str]| find(keys).map(|entry| one_line(&entry.text()));
        let aliases =
            find(&["aliases", "alias"]).map(|entry| entry.list().unwrap_or(vec![entry.text()]));
        Self {
            title: text(&["title"]),
            date: text(&["date"]),
            written: text(&["updated", "last_updated", "created"]),
            version: text(&["version"]),
            arxiv: text(&["arxiv", "arxiv_id"]),
            aliases: aliases.unwrap_or_default(),
            is_draft: false,
        }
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

/// Reads the front matter, and says where the body starts. Models write much that is no YAML, such as
/// `title: Orca: 调度`, so each key is read by itself. A block with prose among its keys stays in the body.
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
    let fault = if block.separator == ':' { yaml_fault(&text) } else { toml_fault(&text) };
    if let Some((line, reason)) = fault {
        let is_prose = |line: &str| {
            line.starts_with(|c: char| !" \t-[]".contains(c)) && block.entry(line).is_none()
        };
        if text.lines().any(is_prose) {
            let message =
                format!("the front matter does not parse, and is shown as text: {reason}");
            warn(line.saturating_sub(1), message, "start each line with a key, or indent it");
            return Default::default();
        }
        for entry in entries.iter().filter(|entry| entry.is_unclosed()) {
            let message = format!(
                "the quote or bracket of `{}` is never closed, so its value is taken as written",
                entry.key
            );
            warn(entry.lines.start, message, "close it");
        }
    }
    let front_matter = FrontMatter::of(
        &entries[..entries.partition_point(|entry| entry.lines.start < block.top_lines())],
    );
    show(entries, line_of, builder);
    (front_matter, block.end)
}

/// A key with its value, as written.
struct KeyAndValue<'a> {
    key: &'a str,
    value: String,
    /// Within the block.
    lines: Range<usize>,
}

impl KeyAndValue<'_> {
    /// The value without its quotes and escapes. One that does not parse is taken as written.
    fn text(&self) -> String {
        scalar(self.value.trim())
    }

    /// Its items, if it is a list in brackets or one a line. `[[b]]` is a link, and no list.
    fn list(&self) -> Option<Vec<String>> {
        let value = self.value.trim();
        if value.starts_with("- ") {
            let items = value.lines().filter(|line| !line.is_empty());
            return items.map(|line| Some(scalar(line.strip_prefix("- ")?.trim()))).collect();
        }
        match value.strip_prefix('[')?.strip_suffix(']')?.trim() {
            links if links.starts_with("[[") => Some(vec![links.to_owned()]),
            _ => serde_saphyr::from_str(value).ok(),
        }
    }

    fn is_unclosed(&self) -> bool {
        let value = self.value.trim();
        let lacks = |(opening, closing)| {
            value.strip_prefix(opening).is_some_and(|rest: &str| !rest.contains(closing))
        };
        [('"', '"'), ('\'', '\''), ('[', ']'), ('{', '}')].into_iter().any(lacks)
    }
}

fn scalar(written: &str) -> String {
    if ["~", "null"].contains(&written) {
        return String::new();
    }
    // The entry has dropped the indent that YAML needs of further lines.
    let parse = || serde_saphyr::from_str::<String>(&written.replace('\n', "\n ")).ok();
    let is_whole = written.starts_with(['|', '>'])
        || written.starts_with(['"', '\'']) && written.ends_with(['"', '\'']);
    is_whole.then(parse).flatten().map_or(written.to_owned(), |text| text.trim_end().to_owned())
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

    /// Below a TOML `[table]`, the same key is another one.
    fn top_lines(&self) -> usize {
        self.text.lines().take_while(|line| !line.starts_with('[')).count()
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
        let top_lines = self.top_lines();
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
            let value = entry.list().map_or_else(|| entry.text(), |items| items.join(", "));
            let cells = [entry.key, &value].map(|cell| cell.replace(CELL_BREAK, " "));
            builder.line = line_of(entry.lines.start);
            builder.push(Leaf::plain(Kind::Row { is_header: false }, cells.join("\t")));
        }
    });
}

/// A line within the block, and what is wrong there.
type Fault = (usize, String);

fn yaml_fault(text: &str) -> Option<Fault> {
    let error = serde_saphyr::from_str::<BTreeMap<String, IgnoredAny>>(text).err()?;
    let line = error.location().map_or(1, |location| location.line() as usize);
    let reason = error.without_snippet().to_string();
    Some((line, reason.split(" at line").next().unwrap_or_default().to_owned()))
}

fn toml_fault(text: &str) -> Option<Fault> {
    let error = toml::from_str::<IgnoredAny>(text).err()?;
    Some((
        Position::of(text, error.span().unwrap_or_default().start).line,
        error.message().to_owned(),
    ))
}
