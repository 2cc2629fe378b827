//! A dispute's page.

use serde::Serialize;

use super::backlinks::Backlinks;
use super::summary::{DisputeSummary, PaperSummary};
use super::{Ref, Viewer};
use crate::base::DisputeId;
use crate::model::{DocId, FileId};
use crate::parse::DisputeDefinition;
use crate::publish::route::Page;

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

impl Viewer<'_> {
    pub fn dispute(&self, doc: DocId, id: &DisputeId) -> DisputeView {
        let dispute = &self.wiki.disputes(doc)[id];
        let definition = |(file, definition): (FileId, &DisputeDefinition)| {
            let start = definition.passages.start;
            // A heading that only repeats the page's title is left out.
            let repeats = self.wiki.corpus[file].article.tree.leaf(start).level().is_some()
                && definition.title == dispute.title;
            DefinitionView {
                source: Ref { url: self.atlas.passage_url(file, start), ..self.file_ref(file) },
                html: self.excerpt(file, definition.passages.iter().skip(usize::from(repeats))),
            }
        };
        DisputeView {
            doc: self.doc_ref(doc),
            dispute: self.dispute_summary(doc, id),
            definitions: dispute.definitions(&self.wiki.corpus).map(definition).collect(),
            papers: dispute.papers.iter().map(|id| self.paper_summary(id)).collect(),
            backlinks: self.backlinks(&Page::Dispute(doc, id.clone())),
        }
    }
}
