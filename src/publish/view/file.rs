//! What the pages of briefings and notes have in common.

use serde::Serialize;

use super::Context;
use super::backlinks::Backlinks;
use super::text::{Content, FileText, Title, without};
use crate::base::Date;
use crate::model::FileId;
use crate::parse::PassageId;
use crate::publish::route::Page;

/// What briefings and notes have in common.
#[derive(Serialize)]
pub struct FileView {
    title: Title,
    source: String,
    date: Option<Date>,
    contents: Vec<Content>,
    backlinks: Backlinks,
}

impl FileView {
    /// Also returns the passages of the body.
    pub fn new(cx: Context, id: FileId) -> (Self, impl Iterator<Item = PassageId> + Clone) {
        let article = &cx.wiki.corpus[id].article;
        let (title, taken) = FileText::new(cx, id).title();
        let body = without(article.tree.all(), taken);
        let (source, contents) =
            (article.path.to_string(), FileText::new(cx, id).contents(body.clone()));
        (
            Self {
                title,
                source,
                date: article.date,
                contents,
                backlinks: Backlinks::new(cx, &Page::File(id)),
            },
            body,
        )
    }
}
