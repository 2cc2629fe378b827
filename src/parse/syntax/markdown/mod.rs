//! Lowers comrak's tree to ours, and mends what comrak would drop or misread.
//!
//! `mend` rewrites the text first. This file lowers blocks; `inline` lowers their text, and `html` the raw HTML in both.

mod html;
mod inline;
mod memo;
mod mend;
mod open_leaf;
mod shorthand;
mod tags;

use std::cell::OnceCell;

use comrak::nodes::{CalloutFold, ListType, NodeCallout, NodeValue, TableAlignment};
use comrak::{Arena, Node, Options};
pub use memo::Memo;
pub use mend::{mend, mend_callouts, unfenced};

use self::open_leaf::OpenLeaf;
use super::builder::{Builder, MAX_NESTING};
use super::{CELL_BREAK, Container, Kind, Leaf, Marker, Style};
use crate::base::{Vocabulary, split_at_each};

const HUGE_BLOCK_BYTES: usize = 1 << 18;

/// The text is nested deeper than [`MAX_NESTING`].
pub struct TooDeep {
    pub line: usize,
}

pub fn read(
    text: &str,
    words: &Vocabulary,
    memo: Option<&mut Memo>,
    builder: &mut Builder,
) -> Result<(), TooDeep> {
    // Millions of `>` would exhaust memory before their depth is known, so a part is tried first.
    if let Some(part) = start_of_huge_block(text) {
        lower(part, words, &mut Builder::default())?;
    }
    if let Some(blocks) = memo.and_then(|memo| memo.blocks(text, words)) {
        for piece in blocks {
            builder.append(&piece.tree, piece.lines_before, piece.continues_list);
        }
        return Ok(());
    }
    lower(text, words, builder)
}

fn lower(text: &str, words: &Vocabulary, builder: &mut Builder) -> Result<(), TooDeep> {
    let arena = Arena::new();
    let root = comrak::parse_document(&arena, text, &options());
    Lowering::new(&arena, root, text, words, builder).blocks(root)
}

/// The text up to and into its first huge stretch without a blank line.
fn start_of_huge_block(text: &str) -> Option<&str> {
    let ends = || memchr::memmem::find_iter(text.as_bytes(), "\n\n").chain([text.len()]);
    let (start, _) = std::iter::once(0)
        .chain(ends())
        .zip(ends())
        .find(|(start, end)| end - start > HUGE_BLOCK_BYTES)?;
    Some(&text[..text.floor_char_boundary(start + HUGE_BLOCK_BYTES)])
}

/// Autolinks, strikethrough and highlights are ours: comrak's would swallow `（…`, strike out
/// `22~136` and highlight `x==1 and y==2`.
fn options() -> Options<'static> {
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.tasklist = true;
    options.extension.footnotes = true;
    options.extension.ofm_callouts = true;
    options.extension.math_dollars = true;
    options.extension.math_code = true;
    options.extension.cjk_friendly_emphasis = true;
    options.parse.leave_footnote_definitions = true;
    options.parse.escaped_char_spans = true;
    options
}

/// One walk over comrak's tree, which writes ours.
struct Lowering<'a, 'b> {
    arena: &'a Arena<'a>,
    source: &'b str,
    lines: OnceCell<Vec<&'b str>>,
    words: &'b Vocabulary,
    builder: &'b mut Builder,
    open_leaf: OpenLeaf,
    html: html::State<'a>,
    /// The level of the last heading.
    section_level: u8,
}

impl<'a, 'b> Lowering<'a, 'b> {
    fn new(
        arena: &'a Arena<'a>,
        root: Node<'a>,
        source: &'b str,
        words: &'b Vocabulary,
        builder: &'b mut Builder,
    ) -> Self {
        let (lines, open_leaf, html) =
            (OnceCell::new(), OpenLeaf::default(), html::State::new(root));
        Self { arena, source, lines, words, builder, open_leaf, html, section_level: 0 }
    }

    fn blocks(&mut self, parent: Node<'a>) -> Result<(), TooDeep> {
        parent.children().try_for_each(|node| self.block(node))
    }

    fn block(&mut self, node: Node<'a>) -> Result<(), TooDeep> {
        self.move_to(node);
        match &node.data().value {
            NodeValue::Paragraph => self.paragraph(node)?,
            NodeValue::Heading(heading) => {
                self.start_heading(heading.level);
                self.inlines(node, 0)?;
            }
            NodeValue::CodeBlock(code) => {
                self.code(&code.info, code.literal.strip_suffix('\n').unwrap_or(&code.literal))
            }
            NodeValue::Callout(callout) => self.callout(node, callout)?,
            NodeValue::ThematicBreak(_) => self.rule(),
            NodeValue::HtmlBlock(block) => self.html_block(node, &block.literal)?,
            NodeValue::BlockQuote => self.container(Container::Quote, node, |_| {})?,
            NodeValue::List(list) => {
                let is_bullet = list.list_type == ListType::Bullet;
                let marker =
                    if is_bullet { Marker::Bullet } else { Marker::Number { start: list.start } };
                self.container(Container::List { marker, is_tight: list.tight }, node, |_| {})?;
            }
            NodeValue::Item(_) => self.container(Container::Item, node, |_| {})?,
            NodeValue::TaskItem(task) => {
                self.container(Container::Item, node, |Self { open_leaf, .. }| {
                    let is_done = task.symbol.is_some();
                    open_leaf
                        .push_marked(Style::Task { is_done }, if is_done { "[x]" } else { "[ ]" });
                    open_leaf.push(" ");
                })?
            }
            NodeValue::FootnoteDefinition(footnote) => {
                self.container(Container::Footnote, node, |Self { open_leaf, .. }| {
                    open_leaf.name(&footnote_anchor(&footnote.name));
                    open_leaf.push(&format!("[{}] ", footnote.name));
                })?
            }
            NodeValue::Table(table) => {
                let alignments = table.alignments.iter().map(|alignment| match alignment {
                    TableAlignment::None => None,
                    TableAlignment::Left => Some("left"),
                    TableAlignment::Center => Some("center"),
                    TableAlignment::Right => Some("right"),
                });
                self.container(Container::Table(alignments.collect()), node, |_| {})?;
            }
            NodeValue::TableRow(row) => self.row(node, row.header)?,
            _ => self.blocks(node)?,
        }
        self.flush();
        Ok(())
    }

    /// `write_opening` writes what the container's first paragraph starts with.
    fn container(
        &mut self,
        container: Container,
        node: Node<'a>,
        write_opening: impl FnOnce(&mut Self),
    ) -> Result<(), TooDeep> {
        let depth = self.builder.depth();
        self.open(container)?;
        if self.builder.depth() == MAX_NESTING {
            self.check_depth(self.nesting_as_written(node))?;
        }
        write_opening(self);
        let outer = self.html.enter_scope();
        self.blocks(node)?;
        self.flush();
        self.builder.close_to(depth);
        self.html.leave_scope(outer);
        self.settle_elements();
        Ok(())
    }

    /// comrak opens no list past this depth, and leaves the deeper markers in the text.
    fn nesting_as_written(&self, node: Node<'a>) -> usize {
        let position = node.data().sourcepos;
        let lines =
            self.lines().get(position.start.line - 1..position.end.line).unwrap_or_default();
        let indent = |line: &str| line.len() - line.trim_start().len();
        let deeper = lines.windows(2).filter(|pair| indent(pair[1]) > indent(pair[0])).count();
        let is_marker = |word: &&str| ["-", "*", "+", "1."].contains(word);
        let on_one_line =
            lines.first().map_or(0, |line| line.split_whitespace().take_while(is_marker).count());
        (self.builder.nesting() + deeper).max(on_one_line)
    }

    fn lines(&self) -> &[&'b str] {
        self.lines.get_or_init(|| split_at_each(self.source, '\n').collect())
    }

    fn open(&mut self, container: Container) -> Result<(), TooDeep> {
        self.flush();
        self.builder.open(container);
        self.check_depth(self.builder.nesting())
    }

    fn check_depth(&self, depth: usize) -> Result<(), TooDeep> {
        if depth > MAX_NESTING { Err(TooDeep { line: self.builder.line }) } else { Ok(()) }
    }

    fn start_heading(&mut self, level: u8) {
        self.flush();
        self.end_unclosed_elements(level);
        self.section_level = level;
        self.open_leaf.kind = Kind::Heading(level);
    }

    fn code(&mut self, info: &str, text: &str) {
        self.flush();
        match info.split_whitespace().next().unwrap_or_default() {
            "math" => self.open_leaf.push_marked(Style::Math, &format!("$${text}$$")),
            language => {
                self.builder.push(Leaf::plain(Kind::Code { language: language.into() }, text))
            }
        }
    }

    /// GitHub's `> [!NOTE]`, and Obsidian's `> [!tip]- Title`. Its first passage is its title.
    fn callout(&mut self, node: Node<'a>, callout: &NodeCallout) -> Result<(), TooDeep> {
        let kind = callout.callout_type.to_lowercase();
        let mut attributes = vec![("class", "alert".to_owned()), ("data-kind", kind.clone())];
        attributes.extend((callout.fold == CalloutFold::Expanded).then(|| ("open", String::new())));
        let folds = callout.fold != CalloutFold::None;
        let title = node
            .first_child()
            .filter(|first| matches!(first.data().value, NodeValue::CalloutTitle));
        let is_titled = title.is_some_and(|title| title.first_child().is_some());
        self.container(
            Container::html(if folds { "details" } else { "div" }, attributes),
            node,
            |lowering| {
                lowering.open_leaf.kind = if folds { Kind::Summary } else { Kind::Paragraph };
                if !is_titled {
                    lowering.open_leaf.push_marked(Style::Class("kind"), &kind);
                    lowering.flush();
                }
            },
        )
    }

    fn rule(&mut self) {
        self.flush();
        self.builder.push(Leaf::plain(Kind::Rule, ""));
    }

    fn row(&mut self, row: Node<'a>, is_header: bool) -> Result<(), TooDeep> {
        self.open_leaf.kind = Kind::Row { is_header };
        for (index, cell) in row.children().enumerate() {
            if index > 0 {
                self.open_leaf.push_break(CELL_BREAK);
            }
            self.inlines(cell, 0)?;
            self.open_leaf.close_all();
        }
        // GFM drops the cells that the header has no column for.
        let start = row.data().sourcepos.start;
        let written =
            self.lines().get(start.line - 1).and_then(|&line| line.get(start.column - 1..));
        let columns = if is_header { usize::MAX } else { row.children().count() };
        for cell in written.into_iter().flat_map(split_cells).skip(columns) {
            self.open_leaf.push_break(CELL_BREAK);
            self.fragment(cell.trim(), 0)?;
            self.open_leaf.close_all();
        }
        Ok(())
    }

    fn move_to(&mut self, node: Node<'a>) {
        self.builder.line = node.data().sourcepos.start.line;
    }

    /// Ends the passage that is being written, if there is one.
    fn flush(&mut self) {
        if let Some(leaf) = self.open_leaf.take() {
            self.builder.push(leaf);
        }
    }
}

fn split_cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim();
    let mut rest = row.strip_prefix('|').unwrap_or(row);
    std::iter::from_fn(move || {
        let mut bars = memchr::memchr_iter(b'|', rest.as_bytes());
        let end = bars.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(rest.len());
        let cell = (!rest.is_empty()).then(|| &rest[..end]);
        rest = rest.get(end + 1..).unwrap_or_default();
        cell
    })
}

fn footnote_anchor(name: &str) -> String {
    format!("^{}", name.to_lowercase())
}
