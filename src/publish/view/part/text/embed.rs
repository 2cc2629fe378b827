//! Obsidian's `![[note#heading]]`: the link stays, as the source, and the text follows it.

use std::cell::{Cell, RefCell};

use super::{FileText, without};
use crate::model::{FileId, Link, Target};
use crate::parse::{Container, Kind, PassageId, Passages, Tree};
use crate::publish::markup::{self, Decor};
use crate::publish::view::Context;

/// Embeds of embeds multiply, so past either limit an embed is only its link.
const MAX_DEPTH: usize = 5;
const MAX_PASSAGES: usize = 2000;

/// Writes all that one passage embeds.
pub struct Embedder<'a> {
    cx: Context<'a>,
    /// The passages whose embeds are being written, outermost first.
    chain: RefCell<Vec<(FileId, PassageId)>>,
    passages_left: Cell<usize>,
}

impl<'a> Embedder<'a> {
    pub fn new(cx: Context<'a>) -> Self {
        Self { cx, chain: RefCell::default(), passages_left: Cell::new(MAX_PASSAGES) }
    }

    /// Only a paragraph has room for an embed after it. In a row or a heading, it is a link.
    pub fn html(&self, file: FileId, passage: PassageId) -> String {
        let leaf = self.cx.wiki.corpus[file].article.tree.leaf(passage);
        if leaf.kind != Kind::Paragraph
            || !leaf.text.contains("![[")
            || self.chain.borrow().len() >= MAX_DEPTH
        {
            return String::new();
        }
        self.chain.borrow_mut().push((file, passage));
        let links = self.cx.wiki.links.within(file, passage.alone()).iter();
        let embeds = links.filter(|link| {
            link.shown != link.range && leaf.text[link.range.clone()].starts_with('!')
        });
        let html = embeds.filter_map(|link| self.quote(link)).collect();
        self.chain.borrow_mut().pop();
        html
    }

    /// `None` for an embed that would hold itself.
    fn quote(&self, link: &Link) -> Option<String> {
        let corpus = &self.cx.wiki.corpus;
        let (file, start) = match link.target {
            Target::File(file, passage) => (file, passage),
            Target::Doc(doc) => (corpus[doc].file?, None),
            _ => return None,
        };
        let article = &corpus[file].article;
        let tree = &article.tree;
        let passages = start
            .map_or_else(|| tree.front_matter().end.up_to(tree.end()), |start| extent(tree, start));
        if self
            .chain
            .borrow()
            .iter()
            .any(|&(outer, passage)| outer == file && passages.contains(passage))
        {
            return None;
        }
        self.passages_left.set(self.passages_left.get().checked_sub(passages.iter().count())?);
        let decor = |passage| Decor {
            id: None,
            embedded: self.html(file, passage),
            ..FileText::new(self.cx, file).decor_without_embeds(passage)
        };
        // The link already names the heading or the file.
        let heading =
            start.filter(|&start| tree.leaf(start).level().is_some()).or(article.title_passage);
        let html = markup::blocks(tree, without(passages, heading), decor);
        Some(format!("<blockquote class=\"embed\">{html}</blockquote>\n"))
    }
}

/// A heading with its text, a row with its table, a list item with its sub-list, or one passage.
fn extent(tree: &Tree, start: PassageId) -> Passages {
    if tree.leaf(start).level().is_some() {
        return start.up_to(tree.end_of(start));
    }
    let is_whole = |&id: &_| {
        matches!(tree.container(id), Container::Table(_) | Container::Item | Container::Quote)
    };
    let Some(block) = tree[start].parent.filter(is_whole) else { return start.alone() };
    let is_inside = |passage: &PassageId| tree.is_inside(*passage, block);
    let first = std::iter::successors(Some(start), |passage| passage.previous())
        .take_while(is_inside)
        .last();
    let last = start.up_to(tree.end()).iter().take_while(is_inside).last();
    first.unwrap_or(start).up_to(last.unwrap_or(start).next())
}
