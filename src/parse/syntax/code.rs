//! Tells code from prose, line by line, for the steps that rewrite a text before it is parsed.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Follows the code blocks of a Markdown text. It must be shown every line, in order.
#[derive(Default)]
pub struct CodeBlocks {
    fence: Option<Fence>,
    in_pre: bool,
    /// In a list, an indented line is more of the item, and no code.
    in_list: bool,
    in_paragraph: bool,
}

struct Fence {
    sign: u8,
    length: usize,
    /// Where it starts, after any quote signs.
    column: usize,
    quotes: usize,
}

impl CodeBlocks {
    /// Whether the next line is part of a code block, or one of its fences.
    pub fn holds(&mut self, line: &str) -> bool {
        let (quotes, line) = split_quotes(line);
        let (quotes, indent, text) = (quotes.matches('>').count(), indent(line), line.trim());
        if let Some(fence) = &self.fence {
            let leaves_item = self.in_list && fence.column > 0 && indent == 0 && !text.is_empty();
            if quotes >= fence.quotes && !leaves_item {
                let closes = text.len() >= fence.length
                    && text.bytes().all(|byte| byte == fence.sign)
                    && indent < fence.column + 4
                    && quotes == fence.quotes;
                self.fence.take_if(|_| closes);
                return true;
            }
            self.fence = None;
        }
        if self.in_pre || text.starts_with("<pre>") || text.starts_with("<pre ") {
            self.in_pre = !text.contains("</pre>");
            return true;
        }
        if text.is_empty() {
            self.in_paragraph = false;
            return false;
        }
        if indent >= 4 && !self.in_list && !self.in_paragraph {
            return true;
        }
        let marker = marker_width(text);
        if marker.is_some() || text.starts_with("[^") {
            self.in_list = true;
        } else if indent == 0 && (!self.in_paragraph || text.starts_with('#')) {
            self.in_list = false;
        }
        let marker = marker.unwrap_or(0);
        self.fence = opening_fence(&text[marker..]).map(|(sign, length)| Fence {
            sign,
            length,
            column: indent + marker,
            quotes,
        });
        self.in_paragraph = self.fence.is_none() && !text.starts_with('#');
        self.fence.is_some()
    }

    /// Whether the last line left a fence open.
    pub fn is_fenced(&self) -> bool {
        self.fence.is_some()
    }
}

/// The sign and the length of the fence that opens `text`.
pub fn opening_fence(text: &str) -> Option<(u8, usize)> {
    let sign = *text.as_bytes().first().filter(|sign| b"`~".contains(sign))?;
    let length = text.bytes().take_while(|&byte| byte == sign).count();
    (length >= 3 && (sign == b'~' || !text[length..].contains('`'))).then_some((sign, length))
}

/// Whether a line opens with the `#` signs and the space of a heading.
pub fn opens_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// Splits `> > text` into its quote signs and the rest.
pub fn split_quotes(line: &str) -> (&str, &str) {
    let signs = &line[..line.len() - line.trim_start_matches([' ', '>']).len()];
    let end = signs.rfind('>').map_or(0, |last| (last + "> ".len()).min(signs.len()));
    line.split_at(end)
}

pub fn indent(line: &str) -> usize {
    let blanks = line.bytes().take_while(|byte| b" \t".contains(byte));
    blanks.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum()
}

/// The width of the `- ` or `12. ` that opens `text`, with the spaces after it.
pub fn marker_width(text: &str) -> Option<usize> {
    let digits = text.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let signs: &[char] = if digits == 0 { &['-', '*', '+'] } else { &['.', ')'] };
    let rest = text[digits..].strip_prefix(signs)?;
    let spaces = rest.bytes().take_while(|&byte| byte == b' ').count();
    // After more than four spaces, the item opens with indented code.
    (spaces > 0).then_some(digits + 1 + if spaces > 4 { 1 } else { spaces })
}

/// The code spans of one line, with their backticks, in order.
pub fn code_spans(line: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in memchr::memchr_iter(b'`', line.as_bytes()) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    let mut next_of_length = FxHashMap::default();
    let mut closers = vec![None; runs.len()];
    for (index, run) in runs.iter().enumerate().rev() {
        closers[index] = next_of_length.insert(run.len(), index);
    }
    let (mut spans, mut index) = (Vec::new(), 0);
    while let Some(run) = runs.get(index) {
        if let Some(closer) = closers[index].filter(|_| !is_escaped(line, run.start)) {
            spans.push(run.start..runs[closer].end);
            index = closer;
        }
        index += 1;
    }
    spans
}

/// Where `sign` stands in a line, unescaped and outside its code spans.
pub fn find_in_prose(line: &str, sign: &str) -> Vec<usize> {
    if !line.contains(sign) {
        return Vec::new();
    }
    let spans = code_spans(line);
    let found = line.match_indices(sign).map(|(at, _)| at);
    found.filter(|&at| !is_within(&spans, at) && !is_escaped(line, at)).collect()
}

/// Whether one of `spans`, which are in order, holds an offset.
pub fn is_within(spans: &[Range<usize>], at: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
}

pub fn is_escaped(line: &str, at: usize) -> bool {
    line[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}
