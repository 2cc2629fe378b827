//! A finding of the audit, in the site's language.

use serde::Serialize;

use super::quote::Quoter;
use crate::model::AuditFinding;
use crate::parse::{Break, piece_around};
use crate::publish::route::Url;
use crate::publish::view::Context;

#[derive(Serialize)]
pub struct FindingView {
    code: &'static str,
    /// What is true.
    message: String,
    /// The words at fault, in their clause.
    quote: String,
    url: Url,
}

impl FindingView {
    pub fn new(cx: Context, AuditFinding { code, place, message }: &AuditFinding) -> Self {
        let text = cx.wiki.corpus[place.file].article.tree.text(place.passage);
        Self {
            code: code.name(),
            message: cx.words.tell(message),
            quote: Quoter::new(cx, place.file, place.passage)
                .clause(&piece_around(text, &place.range, Break::Dot))
                .text,
            url: cx.atlas.passage_url(place.file, place.passage),
        }
    }
}
