//! A note's page.

use serde::Serialize;

use super::file::FileView;
use super::text::FileText;
use super::{Context, Ref};
use crate::model::FileId;

/// A note's text.
#[derive(Serialize)]
pub struct NoteView {
    #[serde(flatten)]
    file: FileView,
    /// For a card, its paper.
    paper: Option<Ref>,
    html: String,
}

impl NoteView {
    pub fn new(cx: Context, id: FileId) -> Self {
        let (file, body) = FileView::new(cx, id);
        Self {
            file,
            paper: cx.wiki.corpus[id].card().map(|card| Ref::paper(cx, &card.paper)),
            html: FileText::new(cx, id).html(body),
        }
    }
}
