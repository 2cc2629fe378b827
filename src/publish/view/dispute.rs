//! A dispute's page.

use serde::Serialize;

use super::backlinks::Backlinks;
use super::summary::{DisputeSummary, PaperSummary};
use super::text::FileText;
use super::{Context, Ref};
use crate::base::DisputeId;
use crate::model::{DocId, FileId};
use crate::parse::DisputeDefinition;
use crate::publish::route::Page;

/// A dispute, with each of its definitions whole.
#[derive(Serialize)]
pub struct DisputeView {
    doc: Ref,
    dispute: DisputeSummary,
    definitions: Vec<DefinitionView>,
    papers: Vec<PaperSummary>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
struct DefinitionView {
    /// Leads to the definition where it is written.
    source: Ref,
    html: String,
}

impl DisputeView {
    pub fn new(cx: Context, doc: DocId, id: &DisputeId) -> Self {
        let dispute = &cx.wiki.disputes(doc)[id];
        let definition = |(file, definition): (FileId, &DisputeDefinition)| {
            let start = definition.passages.start;
            // A heading that only repeats the page's title is left out.
            let repeats = cx.wiki.corpus[file].article.tree.leaf(start).level().is_some()
                && definition.title == dispute.title;
            DefinitionView {
                source: Ref { url: cx.atlas.passage_url(file, start), ..Ref::file(cx, file) },
                html: FileText::new(cx, file)
                    .excerpt(definition.passages.iter().skip(usize::from(repeats))),
            }
        };
        Self {
            doc: Ref::doc(cx, doc),
            dispute: DisputeSummary::new(cx, doc, id),
            definitions: dispute.definitions(&cx.wiki.corpus).map(definition).collect(),
            papers: dispute.papers.iter().map(|id| PaperSummary::new(cx, id)).collect(),
            backlinks: Backlinks::new(cx, &Page::Dispute(doc, id.clone())),
        }
    }
}
