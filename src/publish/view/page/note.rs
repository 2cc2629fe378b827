//! A note's page.

use serde::Serialize;

use super::file::FileView;
use crate::model::FileId;
use crate::publish::view::part::folder;
use crate::publish::view::part::text::FileText;
use crate::publish::view::{Context, Ref};

/// A note's text.
#[derive(Serialize)]
pub struct NoteView {
    #[serde(flatten)]
    file: FileView,
    /// The folders that it is in, outermost first.
    trail: Vec<Ref>,
    /// For a card, its paper.
    paper: Option<Ref>,
    html: String,
}

impl NoteView {
    pub fn new(cx: Context, id: FileId) -> Self {
        let (file, body) = FileView::new(cx, id);
        Self {
            file,
            trail: folder::trail(cx, cx.wiki.corpus[id].article.path.folder()),
            paper: cx.wiki.corpus[id].card().map(|card| Ref::paper(cx, &card.paper)),
            html: FileText::new(cx, id).html(body),
        }
    }
}
