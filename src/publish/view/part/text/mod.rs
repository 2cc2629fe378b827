//! A file's passages as HTML, with their links.

mod embed;
mod marks;

use std::ops::Range;

use serde::Serialize;

use self::embed::Embedder;
use super::age::AgeView;
use super::href::{href, name_href};
use crate::model::{File, FileId};
use crate::parse::{Kind, PassageId, Passages, one_line};
use crate::publish::markup::{self, Decor};
use crate::publish::view::Context;

/// Writes the passages of one file for the page at hand.
#[derive(Clone, Copy)]
pub struct FileText<'a> {
    cx: Context<'a>,
    id: FileId,
    file: &'a File,
}

/// A line of a page's table of contents.
#[derive(Serialize)]
pub struct Content {
    pub text: String,
    pub anchor: String,
    /// 1 or 2.
    pub depth: u8,
}

/// The page's heading, which keeps its passage's anchor so that backlinks land on it.
#[derive(Serialize)]
pub struct Title {
    text: String,
    html: String,
    anchor: Option<String>,
}

impl Title {
    pub fn plain(text: String) -> Self {
        Self { html: markup::escaped(&text), text, anchor: None }
    }

    /// Completes `(3) KV Cache` to `§1.(3) KV Cache`.
    pub fn completed(mut self, written: &str) -> Self {
        self.html.insert_str(
            0,
            self.text
                .strip_suffix(&one_line(written))
                .filter(|missing| missing.starts_with('§'))
                .unwrap_or_default(),
        );
        self
    }
}

impl<'a> FileText<'a> {
    pub fn new(cx: Context<'a>, id: FileId) -> Self {
        Self { cx, id, file: &cx.wiki.corpus[id] }
    }

    /// Passages on their own page, each with its anchor.
    pub fn html(self, passages: impl IntoIterator<Item = PassageId>) -> String {
        markup::blocks(&self.file.article.tree, passages, |passage| self.decor(passage))
    }

    /// Passages shown away from their own page, and so without their anchors.
    pub fn excerpt(self, passages: impl IntoIterator<Item = PassageId>) -> String {
        let decor = |passage| Decor { id: None, ..self.decor(passage) };
        markup::blocks(&self.file.article.tree, passages, decor)
    }

    /// Passages for programs to read. Only references are linked, and no names.
    pub fn markdown(self, passages: impl IntoIterator<Item = PassageId>) -> String {
        markup::markdown(&self.file.article.tree, passages, |passage| {
            let links = self.cx.wiki.links.within(self.id, passage.alone());
            links.iter().map(|link| href(self.cx, link)).collect()
        })
    }

    /// Today's text of a doc, with each passage's age beside it.
    pub fn html_with_ages(self, passages: impl IntoIterator<Item = PassageId>) -> String {
        let decor = |passage| match AgeView::new(self.cx, self.id, passage) {
            Some(age) => {
                let mut decor = Decor { note: age.note(), ..self.decor(passage) };
                decor.inserts.extend(marks::origins(self.cx, self.id, passage));
                decor.inserts.extend(age.sentence_marks());
                decor
            }
            None => self.decor(passage),
        };
        markup::blocks(&self.file.article.tree, passages, decor)
    }

    /// The marks of the sentences that a quoted part of a passage is in.
    pub fn marks_on(self, passage: PassageId, part: &Range<usize>) -> String {
        let marks = marks::doubts(self.cx, self.id, passage, part);
        marks.into_iter().map(|mark| mark.html).collect()
    }

    /// A passage as the page's heading. `text` is its plain form.
    pub fn heading(self, passage: PassageId, text: String) -> Title {
        let decor = self.decor(passage);
        let html = markup::inline(self.file.article.tree.leaf(passage), &decor);
        Title { text, html, anchor: decor.id.map(str::to_owned) }
    }

    /// The file's title, and the passage that it takes out of the body. A first heading that
    /// differs from the front matter's title stays in the body.
    pub fn title(self) -> (Title, Option<PassageId>) {
        let article = &self.file.article;
        let passage = article
            .title_passage
            .filter(|&passage| article.tree.leaf(passage).title() == article.title);
        let title = match passage {
            Some(passage) => self.heading(passage, article.title.clone()),
            None => Title::plain(article.title.clone()),
        };
        (title, passage)
    }

    /// The two outermost levels of headings among `passages`.
    pub fn contents(self, passages: impl Iterator<Item = PassageId>) -> Vec<Content> {
        let tree = &self.file.article.tree;
        let headings: Vec<_> =
            passages.filter_map(|passage| Some((passage, tree.leaf(passage).level()?))).collect();
        let outermost = headings.iter().map(|&(_, level)| level).min().unwrap_or(1);
        let listed = headings
            .into_iter()
            .filter(|&(passage, level)| level <= outermost + 1 && !tree.text(passage).is_empty());
        let content = |(passage, level): (PassageId, u8)| Content {
            text: one_line(&self.cx.wiki.corpus.words.filler.strip(&tree.leaf(passage).title())),
            anchor: self.file.anchors.get(passage).to_owned(),
            depth: level - outermost + 1,
        };
        listed.map(content).collect()
    }

    fn decor(self, passage: PassageId) -> Decor<'a> {
        let embedded = Embedder::new(self.cx).html(self.id, passage);
        Decor { embedded, ..self.decor_without_embeds(passage) }
    }

    pub(super) fn decor_without_embeds(self, passage: PassageId) -> Decor<'a> {
        let leaf = self.file.article.tree.leaf(passage);
        let is_code = matches!(leaf.kind, Kind::Code { .. });
        let links = self.cx.wiki.links.within(self.id, passage.alone());
        let topics = self.cx.links_names.then(|| self.cx.wiki.topics());
        let names =
            topics.into_iter().flat_map(|topics| topics.name_links(self.cx.wiki, self.id, passage));
        let names = names.map(|(range, target)| name_href(self.cx, range, target));
        Decor {
            id: Some(self.file.anchors.get(passage)),
            hrefs: links.iter().map(|link| href(self.cx, link)).chain(names).collect(),
            filler: if is_code {
                Vec::new()
            } else {
                self.cx.wiki.corpus.words.filler.runs(&leaf.text)
            },
            inserts: marks::doubts(self.cx, self.id, passage, &(0..leaf.text.len())),
            ..Decor::default()
        }
    }
}

/// `passages` without one of them.
pub fn without(
    passages: Passages,
    left_out: Option<PassageId>,
) -> impl Iterator<Item = PassageId> + Clone {
    passages.iter().filter(move |&passage| Some(passage) != left_out)
}
