//! YAML between `---` lines, or TOML between `+++` lines.

use std::collections::BTreeMap;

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
}

/// The keys above that a page shows in its own way. The others become a table, so none is lost.
const SHOWN_ELSEWHERE: [&str; 2] = ["title", "date"];

/// Reads the front matter, and says where the body starts. What does not parse stays in the body.
pub fn read(file: &SourceFile, builder: &mut Builder, sink: &Sink) -> (FrontMatter, usize) {
    let Some(block) = Block::find(&file.text) else { return Default::default() };
    let start = Position::of(&file.text, block.start).line;
    let parsed = if block.separator == ':' { from_yaml(block.text) } else { from_toml(block.text) };
    match parsed {
        Ok(front_matter) => {
            block.show(start, builder);
            (front_matter, block.end)
        }
        Err((line, reason)) => {
            let message =
                format!("the front matter does not parse, and is shown as text: {reason}");
            let warning =
                Diagnostic::new(Code::FrontMatter, message, "put the value in \"quotes\"");
            sink.report(warning.at(&file.path, Position::line(start + line.saturating_sub(1))));
            Default::default()
        }
    }
}

struct Block<'a> {
    text: &'a str,
    start: usize,
    /// After the closing fence.
    end: usize,
    /// What stands between a key and its value.
    separator: char,
}

impl<'a> Block<'a> {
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

    fn show(&self, first_line: usize, builder: &mut Builder) {
        let mut rows: Vec<(usize, &str, String)> = Vec::new();
        for (number, line) in (first_line..).zip(self.text.lines()) {
            match (self.entry(line), rows.last_mut()) {
                (Some((key, value)), _) => rows.push((number, key, value.to_owned())),
                (None, Some((_, _, value))) if !line.starts_with('#') => {
                    value.extend(["\n", line.trim()])
                }
                (None, _) => {}
            }
        }
        rows.retain(|(_, key, _)| !SHOWN_ELSEWHERE.contains(key));
        if rows.is_empty() {
            return;
        }
        builder.within(Container::FrontMatter, |builder| {
            for (line, key, value) in rows {
                let [key, value] = [key, value.trim()].map(|cell| cell.replace(CELL_BREAK, " "));
                builder.line = line;
                builder.push(Leaf::plain(
                    Kind::Row { is_header: false },
                    format!("{key}{CELL_BREAK}{value}"),
                ));
            }
        });
    }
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
    })
}
