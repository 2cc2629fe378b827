//! The leaf that is being written.

use std::mem::take;

use crate::base::find_byte;
use crate::parse::syntax::{Kind, Leaf, Mark, OBJECT, Style, is_cjk};

const STRIKE: &str = "~~";
const HIGHLIGHT: &str = "==";

/// Text and marks that are gathered until their passage ends.
#[derive(Default)]
pub struct OpenLeaf {
    pub kind: Kind,
    text: String,
    marks: Vec<Mark>,
    /// The marks that have no end yet, by index, each with the raw tag that opened it, if any.
    open: Vec<(usize, Option<&'static str>)>,
    /// Where the source had an unescaped `~~` or `==`.
    delimiters: Vec<usize>,
    /// While a wrapped line waits for its next character, the number of marks before the wrap.
    wrap: Option<usize>,
}

impl OpenLeaf {
    /// Whether it is a row or a heading, which no raw block element can split.
    pub fn is_one_line(&self) -> bool {
        matches!(self.kind, Kind::Row { .. } | Kind::Heading(_))
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Code { .. })
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn last_char(&self) -> Option<char> {
        self.wrap.map(|_| ' ').or(self.text.chars().next_back())
    }

    pub fn ends_in_url(&self) -> bool {
        let word = self.text.bytes().rev().take(2000).take_while(u8::is_ascii_graphic).count();
        self.wrap.is_none() && self.text[self.text.len() - word..].contains("://")
    }

    pub fn push(&mut self, text: &str) {
        let text = if self.text.is_empty() && self.marks.is_empty() || self.text.ends_with('\n') {
            if self.is_code() { text } else { text.trim_start_matches(' ') }
        } else {
            text
        };
        if let Some(next) = text.chars().next() {
            self.join_wrapped(next);
        }
        if !self.is_code() && find_byte(text, |byte| matches!(byte, b'\n' | b'\t')).is_some() {
            self.text.push_str(&text.replace(['\n', '\t'], " "));
        } else {
            self.text.push_str(text);
        }
    }

    /// Pushes text in which a pair of `~~` or `==` styles what is between.
    pub fn push_prose(&mut self, text: &str) {
        self.push(text);
        for delimiter in
            [STRIKE, HIGHLIGHT].into_iter().filter(|delimiter| text.contains(*delimiter))
        {
            let sign = &delimiter[..1];
            for (at, _) in text.match_indices(delimiter) {
                if !text[at + 2..].starts_with(sign) && !text[..at].ends_with(sign) {
                    self.delimiters.push(self.text.len() - (text.len() - at));
                }
            }
        }
    }

    /// Gives the whole passage an id.
    pub fn name(&mut self, id: &str) {
        self.push_marked(Style::Anchor(id.into()), "");
    }

    pub fn push_marked(&mut self, style: Style, text: &str) {
        let mark = self.open(style, None);
        self.push(text);
        self.close(mark);
    }

    /// A hard line break, or the end of a cell.
    pub fn push_break(&mut self, separator: char) {
        self.wrap = None;
        self.text.push(separator);
    }

    pub fn push_wrap(&mut self) {
        let ends_code =
            |mark: &Mark| mark.style == Style::CODE && mark.range.end == self.text.len();
        if self.last_char().is_some_and(|last| !last.is_whitespace())
            || self.marks.last().is_some_and(ends_code)
        {
            self.wrap = Some(self.marks.len());
        }
    }

    /// A wrap is a space, but not between two Han characters: `前缀缓⏎存命中`.
    fn join_wrapped(&mut self, next: char) {
        let Some(marks_before) = self.wrap.take() else { return };
        if !(is_cjk(next) && self.text.ends_with(is_cjk)) {
            self.text.push(' ');
            for mark in &mut self.marks[marks_before..] {
                mark.range = mark.range.start + 1..mark.range.end + 1;
            }
        }
    }

    pub fn open(&mut self, style: Style, tag: Option<&'static str>) -> usize {
        self.marks.push(Mark { range: self.text.len()..self.text.len(), style });
        self.open.push((self.marks.len() - 1, tag));
        self.marks.len() - 1
    }

    pub fn close(&mut self, mark: usize) {
        let Some(position) = self.open.iter().rposition(|&(open, _)| open == mark) else { return };
        self.open.remove(position);
        if matches!(self.marks[mark].style, Style::Image(_))
            && self.marks[mark].range.start == self.text.len()
        {
            self.push(OBJECT.encode_utf8(&mut [0; 4]));
        }
        self.marks[mark].range.end = self.text.len();
    }

    pub fn close_tag(&mut self, tag: &str) {
        if let Some(&(mark, _)) = self.open.iter().rfind(|(_, open)| *open == Some(tag)) {
            self.close(mark);
        }
    }

    pub fn close_all(&mut self) {
        while let Some(&(mark, _)) = self.open.last() {
            self.close(mark);
        }
    }

    /// The finished leaf, unless it is an empty paragraph. This one starts afresh.
    pub fn take(&mut self) -> Option<Leaf> {
        self.close_all();
        // The leaf gets copies with no room to spare, and the buffers serve the next.
        let marks = self.marks.drain(..).collect();
        let mut leaf = Leaf { kind: take(&mut self.kind), text: self.text.clone(), marks };
        self.text.clear();
        self.wrap = None;
        style_pairs(&mut leaf, take(&mut self.delimiters));
        let mut length = leaf.text.len();
        if leaf.level().is_some() {
            length = take_heading_id(&mut leaf);
        }
        let last_marked = leaf
            .marks
            .iter()
            .filter(|mark| mark.style == Style::CODE)
            .map(|mark| mark.range.end)
            .max();
        length = leaf.text[..length]
            .trim_end_matches([' ', '\n'])
            .len()
            .max(last_marked.unwrap_or(0).min(length));
        leaf.text.truncate(length);

        for mark in &mut leaf.marks {
            mark.range = mark.range.start.min(length)..mark.range.end.min(length);
        }
        (leaf != Leaf::default()).then_some(leaf)
    }
}

/// Turns the `{#id}` that ends a heading into an anchor, and says where the text before it ends.
fn take_heading_id(leaf: &mut Leaf) -> usize {
    let id = leaf.text.strip_suffix('}').and_then(|text| text.rsplit_once(" {#"));
    let is_id =
        |id: &str| !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let Some((before, id)) = id.filter(|(_, id)| is_id(id)) else { return leaf.text.len() };
    leaf.marks.insert(0, Mark { range: 0..0, style: Style::Anchor(id.into()) });
    before.len()
}

/// Pairs up the `~~` and the `==` at `delimiters`, removes each pair, and marks the text between.
fn style_pairs(leaf: &mut Leaf, mut delimiters: Vec<usize>) {
    delimiters.sort_unstable();
    let mut cuts = Vec::new();
    let is_tight = |c: char| !c.is_whitespace();
    for (delimiter, element) in [(STRIKE, "s"), (HIGHLIGHT, "mark")] {
        // `x==1 and y==2` compares.
        let is_operand = |c: char| delimiter == HIGHLIGHT && c.is_ascii_alphanumeric();
        let mut opener = None;
        for &at in delimiters.iter().filter(|&&at| leaf.text[at..].starts_with(delimiter)) {
            let (before, after) = (&leaf.text[..at], &leaf.text[at + 2..]);
            let may_close = before.ends_with(is_tight) && !after.starts_with(is_operand);
            match opener {
                Some(start) if may_close && !before[start..].contains('\t') => {
                    cuts.extend([start, at]);
                    leaf.marks.push(Mark { range: start..at, style: Style::Element(element) });
                    opener = None;
                }
                _ => {
                    opener =
                        (after.starts_with(is_tight) && !before.ends_with(is_operand)).then_some(at)
                }
            }
        }
    }
    if cuts.is_empty() {
        return;
    }
    cuts.sort_unstable();
    let shifted = |offset: usize| offset - 2 * cuts.partition_point(|&cut| cut < offset);
    for mark in &mut leaf.marks {
        mark.range = shifted(mark.range.start)..shifted(mark.range.end);
    }
    leaf.marks.sort_by_key(|mark| mark.range.start);
    let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + 2));
    let ends = cuts.iter().copied().chain([leaf.text.len()]);
    leaf.text = starts.zip(ends).map(|(start, end)| &leaf.text[start..end]).collect();
}
