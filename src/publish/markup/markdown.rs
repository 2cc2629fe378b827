//! Passages as Markdown, for programs to read.
//!
//! It is written from the tree and never copied from the source, so that it holds just what the
//! page holds, with links that lead somewhere.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Href;
use crate::parse::{
    CELL_BREAK, Container, ContainerId, Kind, Leaf, Marker, OBJECT, PassageId, Style, Tree,
};

static ENTITY: LazyLock<Regex> = LazyLock::new(|| regex("^&#?[0-9A-Za-z]{1,32};"));

/// What would open a heading, a quote, a list or a rule.
static BLOCK_START: LazyLock<Regex> =
    LazyLock::new(|| regex("^(>|--|(#+|[-+]|[0-9]{1,9}[.)])( |$))"));

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Text that stays text on one line of Markdown, in a link or a cell too.
pub fn escape_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for (at, c) in text.char_indices().filter(|&(_, c)| c != OBJECT) {
        // Some readers of Markdown take `\<script>` for a tag, and none takes `&lt;` for one.
        if c == '<' {
            out.push_str("&lt;");
            previous = c;
            continue;
        }
        // The `_` of `paper_card` opens no emphasis.
        if matches!(c, '\\' | '`' | '*' | '[' | ']' | '|')
            || c == '_' && !previous.is_alphanumeric()
            || c == '&' && ENTITY.is_match(&text[at..])
        {
            out.push('\\');
        }
        out.push(if c.is_control() { ' ' } else { c });
        previous = c;
    }
    out
}

/// Any run of a tree's passages. `hrefs` gives the links of each.
pub fn markdown(
    tree: &Tree,
    passages: impl IntoIterator<Item = PassageId>,
    hrefs: impl Fn(PassageId) -> Vec<Href>,
) -> String {
    let mut out = String::new();
    let mut open: Vec<ContainerId> = Vec::new();
    let mut numbers = ListNumbers::default();
    for passage in passages {
        let mut around: Vec<_> = tree.ancestors(passage).collect();
        around.reverse();
        let shared = open.iter().zip(&around).take_while(|(open, around)| open == around).count();
        let (leaf, is_first_inside) = (tree.leaf(passage), shared < around.len());
        let (opening, following) = margins(tree, &around, shared, &mut numbers);
        let opens_entry = around.get(shared).is_some_and(|&id| may_interrupt(tree.container(id)));
        let goes_on = if leaf.is_row() { !is_first_inside } else { shared > 0 && opens_entry };
        let columns = (leaf.is_row() && is_first_inside).then(|| widest_row(tree, passage));
        if !out.is_empty() && !goes_on {
            let (_, gap) = margins(tree, &around[..shared], shared, &mut numbers);
            out.extend([gap.trim_end(), "\n"]);
        }
        for (index, line) in block(leaf, &hrefs(passage), columns).lines().enumerate() {
            out.extend([if index == 0 { &opening } else { &following }, line, "\n"]);
        }
        open = around;
    }
    out
}

/// Whether it may follow a paragraph with no blank line.
fn may_interrupt(container: &Container) -> bool {
    match container {
        Container::List { marker: Marker::Number { start }, .. } => *start == 1,
        Container::List { .. } | Container::Item => true,
        _ => false,
    }
}

/// Readers of Markdown drop the cells that a table's header has no column for.
fn widest_row(tree: &Tree, first: PassageId) -> usize {
    let rows =
        first.up_to(tree.end()).iter().take_while(|&row| tree[row].parent == tree[first].parent);
    rows.map(|row| tree.text(row).split(CELL_BREAK).count()).max().unwrap_or_default()
}

/// How many items of each numbered list have been written.
type ListNumbers = rustc_hash::FxHashMap<ContainerId, usize>;

/// What opens a passage's first line, and its further lines. The first `shared` of the containers
/// `around` it are open already.
fn margins(
    tree: &Tree,
    around: &[ContainerId],
    shared: usize,
    numbers: &mut ListNumbers,
) -> (String, String) {
    let (mut opening, mut following) = (String::new(), String::new());
    for (depth, &id) in around.iter().enumerate() {
        match tree.container(id) {
            container if container.is_quote_or_alert() => {
                [&mut opening, &mut following].into_iter().for_each(|margin| margin.push_str("> "))
            }
            Container::Item => {
                let (list, is_new) = (around[depth.saturating_sub(1)], depth >= shared);
                let marker = match tree.container(list) {
                    Container::List { marker: Marker::Number { start }, .. } => {
                        let written = numbers.entry(list).or_default();
                        *written += usize::from(is_new);
                        format!("{}. ", (start + *written).saturating_sub(1))
                    }
                    _ => "- ".to_owned(),
                };
                let indent = " ".repeat(marker.len());
                opening.push_str(if is_new { &marker } else { &indent });
                following.push_str(&indent);
            }
            _ => {}
        }
    }
    (opening, following)
}

/// `columns` is given for the row that opens a table.
fn block(leaf: &Leaf, hrefs: &[Href], columns: Option<usize>) -> String {
    match &leaf.kind {
        Kind::Rule => "***".to_owned(),
        Kind::Heading(level) => format!("{} {}", "#".repeat((*level).into()), inline(leaf, hrefs)),
        Kind::Code { language } => {
            let fence = backticks_around(&leaf.text, 3);
            format!("{fence}{}\n{}\n{fence}", language.replace('`', ""), leaf.text)
        }
        Kind::Row { is_header } => {
            let row = format!("| {} |", inline(leaf, hrefs));
            let Some(columns) = columns else { return row };
            let rule = "|---".repeat(columns) + "|";
            if *is_header {
                let padding = " |".repeat(columns - leaf.text.split(CELL_BREAK).count());
                format!("{row}{padding}\n{rule}")
            } else {
                format!("{}|\n{rule}\n{row}", "| ".repeat(columns))
            }
        }
        Kind::Paragraph | Kind::Summary => {
            let mut text = inline(leaf, hrefs);
            if BLOCK_START.is_match(&text) {
                text.insert(text.bytes().take_while(u8::is_ascii_digit).count(), '\\');
            }
            // An empty item still needs its line.
            text + "\n"
        }
    }
}

/// A run of backticks that `code` does not hold.
pub fn backticks_around(code: &str, at_least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

/// What stands around a range of a leaf, or in its place.
struct Span {
    range: Range<usize>,
    opening: String,
    /// `None` if `opening` replaces the text.
    closing: Option<String>,
}

fn spans(leaf: &Leaf, hrefs: &[Href]) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut push = |range: &Range<usize>, opening: &str, closing: Option<&str>| {
        spans.push(Span {
            range: range.clone(),
            opening: opening.into(),
            closing: closing.map(Into::into),
        });
    };
    for href in hrefs {
        let mut closing = String::from("](");
        for c in href.url.chars() {
            if " ()<>|\\\n".contains(c) {
                _ = write!(closing, "%{:02X}", c as u8)
            } else {
                closing.push(c)
            }
        }
        push(&(href.range.start..href.shown.start), "", None);
        push(&href.shown, if href.is_image { "![" } else { "[" }, Some(&(closing + ")")));
        push(&(href.shown.end..href.range.end), "", None);
    }
    for mark in &leaf.marks {
        let text = &leaf.text[mark.range.clone()];
        let verbatim = || if leaf.is_row() { text.replace('|', "\\|") } else { text.to_owned() };
        // A reader that knows no formulas would take these for markup.
        let is_risky_formula =
            mark.style == Style::Math && (text.contains('`') || text.contains("]("));
        match mark.style {
            _ if mark.style == Style::CODE || is_risky_formula => {
                let (fence, gap) =
                    (backticks_around(text, 1), if text.contains('`') { " " } else { "" });
                push(&mark.range, &[&fence, gap, &verbatim(), gap, &fence].concat(), None);
            }
            // A space keeps `<b` from opening a tag, and changes no formula.
            Style::Math => push(&mark.range, &verbatim().replace('<', "< "), None),
            Style::Task { .. } => push(&mark.range, text, None),
            Style::STRONG => push(&mark.range, "**", Some("**")),
            Style::Element("em") => push(&mark.range, "*", Some("*")),
            Style::Element("del" | "s") => push(&mark.range, "~~", Some("~~")),
            Style::Element(tag @ ("sub" | "sup")) => {
                push(&mark.range, &format!("<{tag}>"), Some(&format!("</{tag}>")))
            }
            _ => {}
        }
    }
    spans.retain(|span| !span.range.is_empty());
    spans.sort_by_key(|span| (span.range.start, Reverse(span.range.end), span.closing.is_none()));
    spans
}

/// Markdown cannot overlap two spans, so one that outlasts the span around it is left out.
fn inline(leaf: &Leaf, hrefs: &[Href]) -> String {
    let mut writer = InlineWriter { leaf, out: String::new(), at: 0, open: Vec::new() };
    for span in spans(leaf, hrefs) {
        writer.write_up_to(span.range.start);
        let fits = writer.open.last().is_none_or(|(end, _)| span.range.end <= *end);
        if fits && span.range.start == writer.at {
            if span.opening == "[" && writer.out.ends_with('!') {
                writer.out.insert(writer.out.len() - 1, '\\');
            }
            writer.out.push_str(&span.opening);
            match span.closing {
                Some(closing) => writer.open.push((span.range.end, closing)),
                None => writer.at = span.range.end,
            }
        }
    }
    writer.write_up_to(leaf.text.len());
    writer.out
}

struct InlineWriter<'a> {
    leaf: &'a Leaf,
    out: String,
    /// How much of the leaf has been written.
    at: usize,
    /// Where each open span ends, and what closes it.
    open: Vec<(usize, String)>,
}

impl InlineWriter<'_> {
    fn write_up_to(&mut self, offset: usize) {
        while let Some((end, closing)) = self.open.pop_if(|(end, _)| *end <= offset) {
            self.write_text(end);
            self.out.push_str(&closing);
        }
        self.write_text(offset);
    }

    fn write_text(&mut self, end: usize) {
        let end = end.max(self.at);
        let lines = self.leaf.text[self.at..end].split('\n').map(|line| {
            let cells: Vec<_> = line
                .split(|c| c == CELL_BREAK && self.leaf.is_row())
                .map(escape_markdown)
                .collect();
            cells.join(" | ").replace("~~", "\\~\\~")
        });
        self.out.push_str(&lines.collect::<Vec<_>>().join("<br>"));
        self.at = end;
    }
}
