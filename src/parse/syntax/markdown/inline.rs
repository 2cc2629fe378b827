//! Lowers the text inside a block.

use comrak::Node;
use comrak::nodes::{NodeLink, NodeMath, NodeValue};

use super::{Lowering, TooDeep, footnote_anchor, options, shorthand};
use crate::parse::syntax::phrase::{Field, HeadingNumber};
use crate::parse::syntax::{Destination, Style};

impl<'a> Lowering<'a, '_> {
    /// Fields that stand on consecutive lines each become a passage, as they are in plain text.
    pub(super) fn paragraph(&mut self, paragraph: Node<'a>) -> Result<(), TooDeep> {
        for node in paragraph.children() {
            let is_break = matches!(node.data().value, NodeValue::SoftBreak | NodeValue::LineBreak);
            match node.next_sibling().filter(|&next| is_break && self.opens_field(next)) {
                Some(next) => {
                    self.flush();
                    self.move_to(next);
                }
                None if is_break && self.parts_references(node) => self.open_leaf.push_break('\n'),
                None => self.inline(node, 0)?,
            }
        }
        Ok(())
    }

    /// Whether a line break stands between two entries of a list of references.
    fn parts_references(&self, line_break: Node<'a>) -> bool {
        let next = line_break.next_sibling().map_or(0, |next| next.data().sourcepos.start.line);
        let Some([before, after]) = self.lines().get(next.saturating_sub(2)..next) else {
            return false;
        };
        let number = after.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let is_numbered = number.is_some_and(|(digits, _)| digits.parse::<u16>().is_ok());
        let cites = |line: &&str| ["arXiv", "arxiv", "abs/"].iter().any(|sign| line.contains(sign));
        let is_whole = |line: &&str| {
            line.contains(". ")
                && line.trim_end().ends_with(|c: char| c.is_ascii_digit() || ".)>".contains(c))
        };
        let opens_entry = after.trim_start().starts_with(char::is_uppercase);
        is_numbered
            || opens_entry
                && [before, after].into_iter().all(is_whole)
                && [before, after].into_iter().any(cites)
    }

    fn opens_field(&self, node: Node<'a>) -> bool {
        match &node.data().value {
            NodeValue::Text(text) => {
                Field::parse(text).is_some_and(|field| field.is_known(self.words))
            }
            NodeValue::Strong(_) => {
                let bold: String = node
                    .descendants()
                    .filter_map(|node| node.data().value.text().map(String::from))
                    .collect();
                bold.ends_with(['：', ':'])
                    || first_char(node.next_sibling()).is_some_and(|next| "：:".contains(next))
                    || matches!(HeadingNumber::split(&bold), Some((HeadingNumber::Bracketed(_), _)))
            }
            _ => false,
        }
    }

    pub(super) fn inlines(&mut self, parent: Node<'a>, depth: usize) -> Result<(), TooDeep> {
        self.check_depth(depth)?;
        parent.children().try_for_each(|node| self.inline(node, depth))
    }

    fn inline(&mut self, node: Node<'a>, depth: usize) -> Result<(), TooDeep> {
        let style = match &node.data().value {
            NodeValue::Emph(_) if self.is_part_of_url(node) => {
                return self.between("_", node, depth);
            }
            NodeValue::Strong(_) if self.is_part_of_url(node) => {
                return self.between("__", node, depth);
            }
            NodeValue::Emph(_) => Style::Element("em"),
            NodeValue::Strong(_) => Style::STRONG,
            NodeValue::Link(link) => Style::Link(destination(link)),
            NodeValue::Image(link) => Style::Image(sized(destination(link), node)),
            NodeValue::Math(math) => return self.math(node, math, depth),
            NodeValue::HtmlInline(tag) => return self.html_inline(node, tag),
            NodeValue::Text(text) => {
                self.prose(node, text);
                return Ok(());
            }
            NodeValue::Escaped => return self.inlines(node, depth),
            atom => {
                self.atom(atom);
                return Ok(());
            }
        };
        let mark = self.open_leaf.open(style, None);
        self.inlines(node, depth + 1)?;
        self.open_leaf.close(mark);
        Ok(())
    }

    /// In `https://example.org/__init__.py`, the underscores are no emphasis.
    fn is_part_of_url(&self, node: Node<'a>) -> bool {
        let start = node.data().sourcepos.start;
        self.open_leaf.ends_in_url()
            && self
                .lines()
                .get(start.line - 1)
                .and_then(|line| line.as_bytes().get(start.column - 1))
                == Some(&b'_')
    }

    fn between(&mut self, delimiter: &str, node: Node<'a>, depth: usize) -> Result<(), TooDeep> {
        self.open_leaf.push(delimiter);
        self.inlines(node, depth + 1)?;
        self.open_leaf.push(delimiter);
        Ok(())
    }

    fn prose(&mut self, node: Node<'a>, mut text: &str) {
        let ends_paragraph = node.next_sibling().is_none()
            && node
                .parent()
                .is_some_and(|parent| matches!(parent.data().value, NodeValue::Paragraph));
        let opens_line = self.open_leaf.last_char().is_none_or(char::is_whitespace);
        if ends_paragraph && let Some((words, id)) = shorthand::split_block_id(text, opens_line) {
            self.open_leaf.name(id);
            text = words;
        }
        self.open_leaf.push_prose(&shorthand::with_emoji(text));
    }

    fn atom(&mut self, atom: &NodeValue) {
        match atom {
            NodeValue::Code(code) => self.open_leaf.push_marked(Style::CODE, &code.literal),
            NodeValue::SoftBreak => self.open_leaf.push_wrap(),
            NodeValue::LineBreak => self.open_leaf.push_break('\n'),
            NodeValue::FootnoteReference(footnote) => {
                let url = format!("#{}", footnote_anchor(&footnote.name));
                let raised = self.open_leaf.open(Style::Element("sup"), None);
                let link = Style::Link(Box::new(Destination { url, attributes: Vec::new() }));
                self.open_leaf.push_marked(link, &format!("[{}]", footnote.name));
                self.open_leaf.close(raised);
            }
            _ => {}
        }
    }

    /// `15$/月，20$/年` is prices: a formula has no ASCII letter or digit just outside its dollars.
    fn math(&mut self, node: Node<'a>, math: &NodeMath, depth: usize) -> Result<(), TooDeep> {
        let neighbours = [self.open_leaf.last_char(), first_char(node.next_sibling())];
        if math.display_math {
            self.open_leaf.push_marked(Style::Math, &format!("$${}$$", math.literal));
        } else if math.dollar_math && neighbours.iter().flatten().any(char::is_ascii_alphanumeric) {
            self.fragment(&format!("\\${}\\$", math.literal.replace('\n', " ")), depth + 1)?;
        } else {
            self.open_leaf.push_marked(Style::Math, &format!("${}$", math.literal));
        }
        Ok(())
    }

    /// Lowers one line of inline Markdown that comrak passed over.
    pub(super) fn fragment(&mut self, source: &str, depth: usize) -> Result<(), TooDeep> {
        self.check_depth(depth)?;
        // The escaped `!` keeps the line from starting any block but a paragraph.
        let root = comrak::parse_document(self.arena, &format!("\\!{source}"), &options());
        let mut nodes = root.children().flat_map(|paragraph| paragraph.children()).skip(1);
        nodes.try_for_each(|node| self.inline(node, depth))
    }
}

fn first_char(node: Option<Node<'_>>) -> Option<char> {
    node?.data().value.text()?.chars().next()
}

/// Takes Obsidian's `|200` or `|200x100` off the end of an image's alt text, and makes it the size.
fn sized(mut destination: Box<Destination>, image: Node<'_>) -> Box<Destination> {
    if let Some(last) = image.last_child()
        && let NodeValue::Text(text) = &mut last.data_mut().value
        && let Some((alt, size)) = text.rsplit_once('|')
        && let Ok(size) =
            size.trim().splitn(2, 'x').map(str::parse).collect::<Result<Vec<u32>, _>>()
    {
        destination
            .attributes
            .extend(["width", "height"].into_iter().zip(size.iter().map(u32::to_string)));
        *text = alt.to_owned().into();
    }
    destination
}

fn destination(link: &NodeLink) -> Box<Destination> {
    let title = (!link.title.is_empty()).then(|| ("title", link.title.clone()));
    Destination::new(&link.url, title.into_iter().collect())
}
