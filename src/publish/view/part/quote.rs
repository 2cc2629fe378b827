//! The one way to quote a part of a passage.
//!
//! A quote has the words that the passage's own page shows: `[[b|PA]]` is `PA`, and what is struck
//! out or superscript stays so. An ellipsis stands for the rest of a sentence, and for a phrase of
//! `[vocabulary] filler`.

use std::ops::Range;

use serde::Serialize;

use crate::base::distinct;
use crate::model::{FileId, Link, MOST_QUOTED_COLUMNS};
use crate::parse::{
    Break, CELL_BREAK, Kind, Leaf, OBJECT, PassageId, Sense, breaks, ends_in_bracket, one_line,
    without_stop,
};
use crate::publish::markup::escape;
use crate::publish::view::Context;

/// How far before a quote a bracket is sought that is still open.
const BRACKET_REACH_BYTES: usize = 240;

/// Part of a passage, as written.
#[derive(Default, Serialize)]
pub struct Quote {
    pub text: String,
    /// The same, with its key words marked.
    pub html: String,
    /// From the first marked word of `text` to the last.
    #[serde(skip)]
    pub marked: Option<Range<usize>>,
}

/// One cell of a quoted row, with the name of its column.
#[derive(Serialize)]
pub struct Cell {
    pub header: String,
    #[serde(flatten)]
    pub quote: Quote,
}

/// Quotes from one passage.
pub struct Quoter<'a> {
    cx: Context<'a>,
    file: FileId,
    passage: PassageId,
    leaf: &'a Leaf,
    /// The key words, in order. They do not overlap.
    marked: &'a [Range<usize>],
}

impl<'a> Quoter<'a> {
    pub fn new(cx: Context<'a>, file: FileId, passage: PassageId) -> Self {
        Self {
            cx,
            file,
            passage,
            leaf: cx.wiki.corpus[file].article.tree.leaf(passage),
            marked: &[],
        }
    }

    pub fn marking(self, marked: &'a [Range<usize>]) -> Self {
        Self { marked, ..self }
    }

    pub fn whole(&self) -> Quote {
        self.exactly(0..self.leaf.text.len())
    }

    /// With no ellipsis at its ends.
    pub fn exactly(&self, range: Range<usize>) -> Quote {
        let mut quote = Quote::default();
        self.push_range(&mut quote, range);
        quote
    }

    /// With an ellipsis at each end that cuts a sentence.
    pub fn clause(&self, range: &Range<usize>) -> Quote {
        let text = self.leaf.text.as_str();
        let is_stop = |sign| breaks(text, sign).any(|(_, found)| found == Break::Sentence);
        let before = text[..range.start].trim_end_matches(' ');
        // What stands before a bracket may deny all that is in it, as in `已被证伪（甲；乙）`.
        let near =
            &before[before.ceil_char_boundary(before.len().saturating_sub(BRACKET_REACH_BYTES))..];
        let opens_sentence = before.is_empty()
            || is_stop(text.floor_char_boundary(before.len() - 1)..before.len())
                && !ends_in_bracket(near);
        let last = text.floor_char_boundary(range.end.saturating_sub(1));
        let ends_sentence = without_stop(&text[range.end..]).is_empty()
            || is_stop(last..text.ceil_char_boundary(range.end + 1));
        let mut quote = Quote::default();
        quote.push(if opens_sentence { "" } else { "…" });
        self.push_range(&mut quote, range.clone());
        quote.push(if ends_sentence { "" } else { "…" });
        quote
    }

    /// The passage's cells, if `range` is the whole of a row under a header. If it is one cell of a
    /// wide row, the row's first cell and that one.
    pub fn cells(&self, range: &Range<usize>) -> Vec<Cell> {
        let (leaf, tree) = (self.leaf, &self.cx.wiki.corpus[self.file].article.tree);
        let is_body_row = leaf.kind == (Kind::Row { is_header: false });
        let Some(header) = is_body_row.then(|| tree.header_of(self.passage)).flatten() else {
            return Vec::new();
        };
        let (header, own) = (tree.leaf(header), leaf.column_at(range.start));
        let columns = if range.len() >= leaf.text.trim().len() {
            (0..=leaf.column_at(leaf.text.len())).collect()
        } else if leaf.cell(MOST_QUOTED_COLUMNS).is_some() && leaf.cell(own).as_ref() == Some(range)
        {
            distinct([0, own])
        } else {
            Vec::new()
        };
        let cell = |column| Cell {
            header: one_line(&header.plain_text(header.cell(column).unwrap_or_default())),
            quote: self.exactly(leaf.cell(column).unwrap_or_default()),
        };
        columns.into_iter().map(cell).collect()
    }

    fn push_range(&self, quote: &mut Quote, range: Range<usize>) {
        quote.text.reserve(range.len());
        quote.html.reserve(range.len() + "<mark></mark>……".len());
        for (run, sense) in self.leaf.runs(range) {
            let tags = match sense {
                Sense::Plain => ["", ""],
                Sense::Struck => ["<s>", "</s>"],
                Sense::Raised => ["<sup>", "</sup>"],
            };
            quote.text.push_str(sense.signs()[0]);
            quote.html.push_str(tags[0]);
            let mut start = run.start;
            for mark in
                self.marked.iter().filter(|mark| mark.start < run.end && run.start < mark.end)
            {
                let mark = mark.start.max(run.start)..mark.end.min(run.end);
                self.push_words(quote, start..mark.start);
                let first = quote.marked.as_ref().map_or(quote.text.len(), |marked| marked.start);
                quote.html.push_str("<mark>");
                self.push_words(quote, mark.clone());
                quote.html.push_str("</mark>");
                (quote.marked, start) = (Some(first..quote.text.len()), mark.end);
            }
            self.push_words(quote, start..run.end);
            quote.text.push_str(sense.signs()[1]);
            quote.html.push_str(tags[1]);
        }
    }

    /// Leaves out filler, and the brackets and targets of wikilinks.
    fn push_words(&self, quote: &mut Quote, Range { mut start, end }: Range<usize>) {
        let (text, wiki) = (&self.leaf.text, self.cx.wiki);
        let has_wikilinks = || text[start..end].contains(['[', ']', '|']);
        let links =
            if has_wikilinks() { wiki.links.within(self.file, self.passage.alone()) } else { &[] };
        let hidden =
            |link: &Link| [link.range.start..link.shown.start, link.shown.end..link.range.end];
        for hidden in links.iter().flat_map(hidden).filter(|hidden| !hidden.is_empty()) {
            quote.push(
                &wiki.corpus.words.filler.elide(&text[start..hidden.start.clamp(start, end)]),
            );
            start = hidden.end.clamp(start, end);
        }
        quote.push(&wiki.corpus.words.filler.elide(&text[start..end]));
    }
}

impl Quote {
    /// A row on one line, each cell after the name of its column.
    pub fn of_cells(cells: &[Cell]) -> Self {
        let mut row = Self::default();
        for (index, Cell { header, quote }) in cells.iter().enumerate() {
            row.push(if index > 0 { "\t" } else { "" });
            row.html.push_str("<small>");
            row.push(&if header.is_empty() { String::new() } else { format!("{header}: ") });
            row.html.extend(["</small>", &quote.html]);
            row.text.push_str(&quote.text);
        }
        row
    }

    /// Adds text on one line, with `|` between cells, and without the stand-ins for pictures.
    fn push(&mut self, text: &str) {
        let start = self.text.len();
        if text.contains(CELL_BREAK) || text.contains('\n') || text.contains(OBJECT) {
            self.text += &text.replace(CELL_BREAK, " | ").replace('\n', " ").replace(OBJECT, "");
        } else {
            self.text += text;
        }
        escape(&mut self.html, &self.text[start..]);
    }
}
