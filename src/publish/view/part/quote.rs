//! Words quoted from a passage, and where that passage stands.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use crate::parse::{
    CELL_BREAK, Kind, Leaf, OBJECT, PassageId, Sense, Tree, bracket_depths, one_line,
};
use crate::publish::markup::escape;
use crate::publish::view::Context;

const BRACKET_REACH_BYTES: usize = 240;

/// Enough for the marks and ellipses of most quotes.
const MARKS_BYTES: usize = 48;

/// Part of a passage, as written.
#[derive(Serialize)]
pub struct Quote {
    pub text: String,
    /// The same, with its key words marked.
    pub html: String,
}

/// One cell of a quoted row, with the name of its column.
#[derive(Serialize)]
pub struct Cell {
    pub header: String,
    #[serde(flatten)]
    pub quote: Quote,
}

impl Quote {
    /// A row on one line, each cell after the name of its column.
    pub fn of_cells(cells: &[Cell]) -> Self {
        let mut row = Self { text: String::new(), html: String::new() };
        for (index, Cell { header, quote }) in cells.iter().enumerate() {
            row.push(if index > 0 { "\t" } else { "" });
            row.html.push_str("<small>");
            row.push(&if header.is_empty() { String::new() } else { format!("{header}: ") });
            row.html.extend(["</small>", &quote.html]);
            row.text.push_str(&quote.text);
        }
        row
    }

    /// `marked` are in order and do not overlap. An ellipsis shows where a sentence was cut.
    pub fn new(cx: Context, leaf: &Leaf, range: &Range<usize>, marked: &[Range<usize>]) -> Self {
        const STOPS: [char; 9] = ['。', '；', '！', '？', '.', ';', '!', '?', '\n'];
        let (before, after) =
            (leaf.text[..range.start].trim_end_matches(' '), &leaf.text[range.end..]);
        let ellipsis = |is_whole: bool| if is_whole { "" } else { "…" };
        let opening =
            ellipsis(before.is_empty() || before.ends_with(STOPS) && !ends_in_brackets(before));
        let has_stop = leaf.text[range.clone()].ends_with(STOPS) || after.starts_with(STOPS);
        let closing = ellipsis(after.trim().is_empty() || has_stop);
        let mut quote = Self::with_room_for(range);
        quote.push(opening);
        quote.push_runs(cx, leaf, range, marked);
        quote.push(closing);
        quote
    }

    /// With no ellipsis but that which stands for filler.
    pub fn exact(cx: Context, leaf: &Leaf, range: &Range<usize>, marked: &[Range<usize>]) -> Self {
        let mut quote = Self::with_room_for(range);
        quote.push_runs(cx, leaf, range, marked);
        quote
    }

    fn with_room_for(range: &Range<usize>) -> Self {
        let room = || String::with_capacity(range.len() + MARKS_BYTES);
        Self { text: room(), html: room() }
    }

    fn push_runs(
        &mut self,
        cx: Context,
        leaf: &Leaf,
        range: &Range<usize>,
        marked: &[Range<usize>],
    ) {
        for (run, sense) in leaf.runs(range.clone()) {
            let tags = match sense {
                Sense::Plain => ["", ""],
                Sense::Struck => ["<s>", "</s>"],
                Sense::Raised => ["<sup>", "</sup>"],
            };
            self.text.push_str(sense.signs()[0]);
            self.html.push_str(tags[0]);
            self.push_marked(cx, leaf, &run, marked);
            self.text.push_str(sense.signs()[1]);
            self.html.push_str(tags[1]);
        }
    }

    fn push_marked(
        &mut self,
        cx: Context,
        leaf: &Leaf,
        range: &Range<usize>,
        marked: &[Range<usize>],
    ) {
        let elided = |part: Range<usize>| cx.wiki.corpus.words.filler.elide(&leaf.text[part]);
        let mut start = range.start;
        for mark in marked.iter().filter(|mark| range.start <= mark.start && mark.end <= range.end)
        {
            self.push(&elided(start..mark.start));
            self.html.push_str("<mark>");
            self.push(&leaf.text[mark.clone()]);
            self.html.push_str("</mark>");
            start = mark.end;
        }
        self.push(&elided(start..range.end));
    }

    fn push(&mut self, text: &str) {
        let text = on_one_line(text);
        self.text.push_str(&text);
        escape(&mut self.html, &text);
    }
}

/// What stands before a bracket may deny all that is in it, as in `已被证伪（甲；乙）`.
fn ends_in_brackets(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(BRACKET_REACH_BYTES))..];
    bracket_depths(near).last().is_some_and(|(_, _, depth)| depth > 0)
}

/// With `|` between cells, and without the stand-ins for pictures.
fn on_one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(CELL_BREAK) && !text.contains('\n') && !text.contains(OBJECT) {
        return text.into();
    }
    text.replace(CELL_BREAK, " | ").replace('\n', " ").replace(OBJECT, "").into()
}

/// The cells of a passage, if `range` is the whole of a row under a header.
pub fn cells(
    cx: Context,
    tree: &Tree,
    passage: PassageId,
    range: &Range<usize>,
    marked: &[Range<usize>],
) -> Vec<Cell> {
    let leaf = tree.leaf(passage);
    let is_whole_row =
        leaf.kind == (Kind::Row { is_header: false }) && range.len() >= leaf.text.trim().len();
    let Some(header) = is_whole_row.then(|| tree.header_of(passage)).flatten() else {
        return Vec::new();
    };
    let header = tree.leaf(header);
    let mut headers = header.cells().map(|cell| one_line(&header.plain_text(cell)));
    let cell = |cell| Cell {
        header: headers.next().unwrap_or_default(),
        quote: Quote::exact(cx, leaf, &cell, marked),
    };
    leaf.cells().map(cell).collect()
}
