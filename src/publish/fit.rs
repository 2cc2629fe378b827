//! Makes an answer fit a number of bytes, and says what that left out.

use serde_json::{Map, Value, json};

use super::Words;
use crate::base::Printable;

const ELLIPSIS: &str = "…";

/// The lines from one `## ` heading to the next.
struct Part<'a> {
    lines: Vec<&'a str>,
    kept: usize,
    bytes: usize,
}

/// Markdown in at most `most` bytes. Its first `leading` parts are served first, and the others share the rest.
pub fn fit_text(text: &str, most: usize, leading: usize, words: &Words) -> String {
    let text = Printable(text.trim_end()).to_string();
    if text.len() <= most {
        return text;
    }
    let lines: Vec<_> = text.lines().collect();
    let parts = lines.chunk_by(|_, next| !next.starts_with("## "));
    let mut parts: Vec<_> =
        parts.map(|lines| Part { lines: lines.to_vec(), kept: 0, bytes: 0 }).collect();
    let has_details = footer(&parts, text.len(), true, words).len() <= most / 3;
    let mut room = most.saturating_sub(footer(&parts, text.len(), has_details, words).len());

    let mut cut_line = None;
    let leading = leading.min(parts.len());
    let (first, others) = parts.split_at_mut(leading);
    for (place, part) in first.iter_mut().enumerate() {
        while part.take_line(&mut room) {}
        if let Some(line) = part.lines.get(part.kept) {
            cut_line = room
                .checked_sub(ELLIPSIS.len() + 1)
                .map(|room| (place, &line[..line.floor_char_boundary(room)]));
            room = 0;
            break;
        }
    }
    let mut open: Vec<_> = others.iter_mut().collect();
    while let Some(smallest) = (0..open.len()).min_by_key(|&place| open[place].bytes) {
        if !open[smallest].take_line(&mut room) {
            open.remove(smallest).drop_bare_heading();
        }
    }

    let mut kept = String::new();
    for (place, part) in parts.iter().enumerate() {
        part.lines[..part.kept].iter().for_each(|line| kept.extend([line, "\n"]));
        cut_line
            .iter()
            .filter(|(of, _)| *of == place)
            .for_each(|(_, start)| kept.extend([start, ELLIPSIS, "\n"]));
    }
    kept += &footer(&parts, text.len().saturating_sub(kept.len()), has_details, words);
    kept.truncate(kept.floor_char_boundary(most));
    kept
}

impl Part<'_> {
    fn take_line(&mut self, room: &mut usize) -> bool {
        let Some(size) =
            self.lines.get(self.kept).map(|line| line.len() + 1).filter(|size| size <= room)
        else {
            return false;
        };
        (self.kept, self.bytes, *room) = (self.kept + 1, self.bytes + size, *room - size);
        true
    }

    fn drop_bare_heading(&mut self) {
        if self.kept < self.lines.len()
            && self.lines[..self.kept].iter().skip(1).all(|line| line.is_empty())
        {
            self.kept = 0;
        }
    }
}

fn footer(parts: &[Part], bytes: usize, has_details: bool, words: &Words) -> String {
    let lost = parts.iter().filter(|_| has_details).filter_map(|part| {
        let count = part.lines[part.kept..]
            .iter()
            .filter(|line| !line.is_empty() && !line.starts_with("## "))
            .count();
        let heading = part.lines[0].strip_prefix("## ")?.split(" (").next()?;
        (count > 0)
            .then(|| format!(" · {heading} {}", words.say("left_out_lines", &[("count", &count)])))
    });
    format!("\n{}{}", words.say("left_out_bytes", &[("count", &bytes)]), lost.collect::<String>())
}

/// Shrinks the values of `keys`, in that order, until an object takes at most `most` bytes or all are empty.
/// `left_out` then has, for each, the number of entries or bytes that it lost.
pub fn fit_json(object: &mut Map<String, Value>, most: usize, keys: &[&str]) {
    let size = |object: &Map<String, Value>| compact(&json!(object)).len();
    for &key in keys {
        if size(object) <= most {
            return;
        }
        let Some(whole) = object.get(key).filter(|value| !value.is_null()).cloned() else {
            continue;
        };
        let length = match &whole {
            Value::Array(entries) => entries.len(),
            Value::String(text) => text.len(),
            other => compact(other).len(),
        };
        let mut keep = |count: usize| {
            let (start, lost) = match &whole {
                Value::Array(entries) => (json!(entries[..count]), length - count),
                Value::String(text) => (
                    json!(text[..text.floor_char_boundary(count)]),
                    length - text.floor_char_boundary(count),
                ),
                _ => (Value::Null, length),
            };
            object.insert(key.to_owned(), start);
            object.entry("left_out").or_insert(json!({}))[key] = json!(lost);
            size(object) <= most
        };
        if length > 0 {
            let counts: Vec<_> = (0..length.min(most + 1)).collect();
            let fitting = counts.partition_point(|&count| keep(count));
            keep(fitting.saturating_sub(1));
        }
    }
}

/// JSON on one line.
pub fn compact(value: &Value) -> String {
    for_a_terminal(value.to_string())
}

pub fn pretty(value: &impl serde::Serialize) -> String {
    for_a_terminal(serde_json::to_string_pretty(value).expect("reports have only string keys"))
}

/// JSON lets some control characters stand as they are, but a terminal obeys them.
fn for_a_terminal(mut json: String) -> String {
    while let Some(control) = json.chars().find(|c| ('\x7f'..='\u{9f}').contains(c)) {
        json = json.replace(control, &format!("\\u{:04x}", u32::from(control)));
    }
    json
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_budget_is_exceeded_and_the_leading_part_goes_last() {
        let text = format!(
            "# 题\n\n今天的话。\n\n## 甲\n\n{}\n## 乙\n\n{}",
            "- 一条提及\n".repeat(50),
            "- 数\n".repeat(9)
        );
        for most in 0..text.len() + 9 {
            let fitted = fit_text(&text, most, 1, Words::english());
            assert!(fitted.len() <= most, "{most}");
            assert!(!fitted.contains("提及") || fitted.contains("今天的话。"), "{fitted}");
            assert!(most < 300 || fitted.contains("- 数"), "{fitted}");
            assert!(
                most < 60 || fitted == text.trim_end() || fitted.contains("Left out"),
                "{fitted}"
            );
        }
    }
}
