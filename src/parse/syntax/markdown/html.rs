//! Lowers raw HTML into the same tree as Markdown, so no user's markup reaches a page as it came.
//!
//! An element that is never closed ends with its list item or its section.

use std::cell::OnceCell;

use comrak::Node;
use comrak::nodes::NodeValue;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shorthand::find_formula;
use super::tags::{self, HtmlToken, Role, Tag};
use super::{Lowering, TooDeep};
use crate::parse::syntax::{Attributes, Container, Destination, Kind, Style};

/// A tag, by the line and column of its node and its place in that node.
type TagId = (usize, usize, usize);

/// Which raw elements are open, across the Markdown blocks between their tags.
pub struct State<'a> {
    root: Node<'a>,
    /// The start tags of containers that no end tag matches.
    unclosed: OnceCell<FxHashSet<TagId>>,
    /// How many elements of each name await their end tag. Other end tags are shown as typed.
    awaited: FxHashMap<&'static str, usize>,
    open: Vec<Element>,
    /// How many of `open` lie outside the current Markdown container, and cannot close yet.
    scope: usize,
    /// Those of a `<video>` or `<audio>` that waits for its first `<source>`.
    player: Option<Attributes>,
}

struct Element {
    name: &'static str,
    /// The builder's depth outside it.
    depth: usize,
    /// For an unclosed element, the level of the heading above it.
    ends_at_level: Option<u8>,
    has_ended: bool,
}

impl<'a> State<'a> {
    pub fn new(root: Node<'a>) -> Self {
        Self {
            root,
            unclosed: OnceCell::new(),
            awaited: FxHashMap::default(),
            open: Vec::new(),
            scope: 0,
            player: None,
        }
    }

    pub fn enter_scope(&mut self) -> usize {
        std::mem::replace(&mut self.scope, self.open.len())
    }

    pub fn leave_scope(&mut self, outer: usize) {
        self.open.truncate(self.scope);
        self.scope = outer;
    }

    /// Whether every element has ended, so that no later text can change the meaning of this one.
    pub fn is_settled(&self) -> bool {
        self.open.is_empty()
            && self.awaited.values().all(|&count| count == 0)
            && self.unclosed().is_empty()
    }

    fn unclosed(&self) -> &FxHashSet<TagId> {
        self.unclosed.get_or_init(|| find_unclosed(self.root))
    }

    fn is_unclosed(&self, tag: TagId) -> bool {
        self.unclosed().contains(&tag)
    }

    fn is_inside(&self, names: &[&str]) -> bool {
        self.open.iter().any(|element| names.contains(&element.name))
    }
}

fn tag_id(node: Node<'_>, index: usize) -> TagId {
    let start = node.data().sourcepos.start;
    (start.line, start.column, index)
}

fn find_unclosed(root: Node<'_>) -> FxHashSet<TagId> {
    let mut open: FxHashMap<&str, Vec<TagId>> = FxHashMap::default();
    for node in root.descendants() {
        let data = node.data();
        let html = match &data.value {
            NodeValue::HtmlBlock(block) => &block.literal,
            NodeValue::HtmlInline(tag) => tag,
            _ => continue,
        };
        for (index, token) in tags::split(html).iter().enumerate() {
            match token {
                HtmlToken::Tag(tag) if tag.is_end => _ = open.entry(tag.name).or_default().pop(),
                HtmlToken::Tag(tag) if tag.role != Role::Void => {
                    open.entry(tag.name).or_default().push(tag_id(node, index))
                }
                _ => {}
            }
        }
    }
    open.into_values().flatten().collect()
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn html_block(&mut self, node: Node<'a>, html: &str) -> Result<(), TooDeep> {
        let tokens = tags::split(html.trim());
        // After `<think>` or `<script>`, the lines are no HTML, and stay lines.
        let keeps_lines = matches!(tokens.first(), Some(HtmlToken::Typed(_)));
        self.tokens(node, &tokens, keeps_lines)
    }

    pub(super) fn html_inline(&mut self, node: Node<'a>, html: &str) -> Result<(), TooDeep> {
        self.tokens(node, &tags::split(html), false)
    }

    fn tokens(
        &mut self,
        node: Node<'a>,
        tokens: &[HtmlToken],
        keeps_lines: bool,
    ) -> Result<(), TooDeep> {
        for (index, token) in tokens.iter().enumerate() {
            match token {
                HtmlToken::Text(text) => self.html_text(text, keeps_lines),
                HtmlToken::Typed(text) => self.html_text(text, keeps_lines),
                HtmlToken::Id(id) => self.open_leaf.name(id),
                HtmlToken::Tag(tag) if tag.is_end => self.end_tag(tag),
                HtmlToken::Tag(tag) => self.start_tag(tag, tag_id(node, index))?,
            }
        }
        Ok(())
    }

    fn html_text(&mut self, text: &str, keeps_lines: bool) {
        if self.open_leaf.is_code() {
            let is_first = self.open_leaf.last_char().is_none();
            return self
                .open_leaf
                .push(text.strip_prefix('\n').filter(|_| is_first).unwrap_or(text));
        }
        for (index, line) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if keeps_lines => self.open_leaf.push_break('\n'),
                _ => self.open_leaf.push_wrap(),
            }
            let mut rest = if index == 0 { line } else { line.trim_start() };
            while let Some(formula) = find_formula(rest)
                .filter(|_| !keeps_lines && self.html.awaited.get("code") < Some(&1))
            {
                self.open_leaf.push(&rest[..formula.start]);
                self.open_leaf.push_marked(Style::Math, &rest[formula.clone()]);
                rest = &rest[formula.end..];
            }
            self.open_leaf.push(rest);
        }
    }

    fn start_tag(&mut self, tag: &Tag, id: TagId) -> Result<(), TooDeep> {
        let is_media = ["audio", "source", "track", "video"].contains(&tag.name);
        if !self.fits(tag, id) {
            self.open_leaf.push(tag.source);
            return Ok(());
        }
        *self.html.awaited.entry(tag.name).or_default() += usize::from(tag.role != Role::Void);
        match tag.role {
            _ if is_media => self.media(tag),
            Role::Inline => self.start_inline(tag),
            Role::Void => self.void(tag),
            Role::Transparent => {}
            Role::Leaf | Role::Container if self.open_leaf.is_one_line() => self.break_line(),
            Role::Leaf => self.start_leaf(tag.name),
            Role::Container => self.start_container(tag, id)?,
        }
        match tag.get("id").or(tag.get("name")) {
            Some(name) if tag.role == Role::Container && !self.open_leaf.is_one_line() => {
                self.builder.name_next_passage(name)
            }
            Some(name) => self.open_leaf.name(name),
            None => {}
        }
        self.check_depth(self.open_leaf.depth())
    }

    /// Whether a tag can be meant as markup where it stands. In `输出 <summary> 标签` it is not.
    fn fits(&self, tag: &Tag, id: TagId) -> bool {
        let is_block = matches!(tag.role, Role::Leaf | Role::Container);
        if is_block && self.open_leaf.is_one_line() {
            return !self.html.is_unclosed(id);
        }
        match tag.name {
            "summary" => self.html.is_inside(&["details"]),
            "li" => self.html.is_inside(&["ul", "ol"]),
            "tr" | "td" | "th" | "caption" => self.html.is_inside(&["table"]),
            "dt" | "dd" => self.html.is_inside(&["dl"]),
            "img" => tag.get("src").is_some(),
            "source" | "track" => ["audio", "picture", "video"]
                .iter()
                .any(|outer| self.html.awaited.get(outer) > Some(&0)),
            // A model's `<video>` token.
            "audio" | "video" => tag.get("src").is_some() || !self.html.is_unclosed(id),
            "details" | "div" => true,
            // `List<b>`, and a model's `<s>` token.
            "b" | "i" | "q" | "s" | "u" | "code" => !self.html.is_unclosed(id),
            _ => !is_block || self.open_leaf.last_char().is_none() || !self.html.is_unclosed(id),
        }
    }

    fn break_line(&mut self) {
        if self.open_leaf.last_char().is_some_and(|last| !"\n\t".contains(last)) {
            self.open_leaf.push_break('\n');
        }
    }

    fn start_inline(&mut self, tag: &Tag) {
        let style = match (tag.name, tag.get("href")) {
            ("a", Some(url)) => Style::Link(destination(tag, url)),
            ("a", None) => return,
            ("b", _) => Style::STRONG,
            ("tt", _) => Style::CODE,
            // On a page, `<ins>` and `<del>` mean a change between versions.
            ("del" | "strike", _) => Style::STRUCK,
            ("ins", _) => Style::Element("u"),
            (name, _) => Style::Element(name),
        };
        if !self.open_leaf.is_code() {
            self.open_leaf.open(style, Some(tag.name));
        }
    }

    fn void(&mut self, tag: &Tag) {
        match (tag.name, tag.get("src")) {
            ("img", Some(url)) => {
                self.open_leaf.push_marked(
                    Style::Image(destination(tag, url)),
                    tag.get("alt").unwrap_or_default(),
                );
            }
            ("wbr", _) => {}
            ("hr", _) if !self.open_leaf.is_one_line() => self.rule(),
            _ => self.open_leaf.push_break('\n'),
        }
    }

    /// A player is kept as an image with `controls`. Of a `<picture>`, only the `<img>` is kept.
    fn media(&mut self, tag: &Tag) {
        if tag.role != Role::Void {
            let mut attributes = tag.harmless_attributes();
            attributes.push(("controls", String::new()));
            self.html.player = Some(attributes);
        }
        if let Some(url) = tag.get("src").filter(|_| tag.name != "track")
            && let Some(attributes) = self.html.player.take()
        {
            self.open_leaf.push_marked(Style::Image(Destination::new(url.trim(), attributes)), "");
        }
    }

    fn start_leaf(&mut self, name: &str) {
        self.flush();
        match name.as_bytes() {
            [b'h', digit] => self.start_heading(digit - b'0'),
            b"pre" => self.open_leaf.kind = Kind::Code { language: "".into() },
            _ => self.open_leaf.kind = Kind::Summary,
        }
    }

    fn start_container(&mut self, tag: &Tag, id: TagId) -> Result<(), TooDeep> {
        // HTML lets the next sibling end these.
        let siblings: &[&str] = match tag.name {
            "td" | "th" => &["td", "th"],
            "tr" => &["td", "th", "tr"],
            "dt" | "dd" => &["dt", "dd"],
            "li" => &["li"],
            "p" => &["p"],
            _ => &[],
        };
        for element in
            self.html.open.iter_mut().rev().take_while(|element| siblings.contains(&element.name))
        {
            element.has_ended = true;
        }
        self.settle_elements();
        let ends_at_level = self.html.is_unclosed(id).then_some(self.section_level);
        self.html.open.push(Element {
            name: tag.name,
            depth: self.builder.depth(),
            ends_at_level,
            has_ended: false,
        });
        // A `<p>` cannot hold the paragraphs that its content becomes.
        self.open(Container::html(
            if tag.name == "p" { "div" } else { tag.name },
            tag.harmless_attributes(),
        ))
    }

    fn end_tag(&mut self, tag: &Tag) {
        match self.html.awaited.get_mut(tag.name) {
            Some(count @ 1..) => *count -= 1,
            _ if tag.name == "br" => return self.open_leaf.push_break('\n'),
            _ if ["details", "div", "p", "img"].contains(&tag.name) => return,
            _ => return self.open_leaf.push(tag.source),
        }
        self.html.player.take_if(|_| tag.role == Role::Transparent);
        match tag.role {
            Role::Inline => self.open_leaf.close_tag(tag.name),
            Role::Leaf if !matches!(self.open_leaf.kind, Kind::Row { .. }) => self.flush(),
            Role::Container => {
                let mut open = self.html.open.iter_mut();
                if let Some(element) =
                    open.rfind(|element| element.name == tag.name && !element.has_ended)
                {
                    element.has_ended |= !self.open_leaf.is_one_line();
                }
                self.settle_elements();
            }
            _ => {}
        }
    }

    pub(super) fn end_unclosed_elements(&mut self, heading_level: u8) {
        for element in &mut self.html.open {
            element.has_ended |=
                element.ends_at_level.is_some_and(|level| heading_level <= level.max(2));
        }
        self.settle_elements();
    }

    /// Closes the elements that have ended, unless a Markdown container is still open inside them.
    pub(super) fn settle_elements(&mut self) {
        let mut in_scope = self.html.scope..self.html.open.len();
        if let Some(first) = in_scope.find(|&index| self.html.open[index].has_ended) {
            self.flush();
            self.builder.close_to(self.html.open[first].depth);
            self.html.open.truncate(first);
        }
    }
}

fn destination(tag: &Tag, url: &str) -> Box<Destination> {
    Destination::new(url.trim(), tag.harmless_attributes())
}
