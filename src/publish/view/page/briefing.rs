//! A briefing's page.

use serde::Serialize;

use super::file::FileView;
use crate::model::{DocId, FileId};
use crate::parse::PassageId;
use crate::publish::view::part::digest::Digest;
use crate::publish::view::part::place::item_or_dispute_start;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary};
use crate::publish::view::part::text::FileText;
use crate::publish::view::{Context, Ref};

/// An inventory of sources with more text than this starts folded.
const LONG_INVENTORY_BYTES: usize = 1500;

/// A briefing's text, cut into parts, items and disputes.
#[derive(Serialize)]
pub struct BriefingView {
    #[serde(flatten)]
    file: FileView,
    doc: Ref,
    baseline: Option<Ref>,
    digest: Digest,
    items: Vec<ItemSummary>,
    parts: Vec<PartView>,
}

/// A part, or the text before, between or after the parts.
#[derive(Serialize)]
struct PartView {
    heading_html: String,
    is_header: bool,
    is_folded: bool,
    pieces: Vec<PartEntry>,
}

/// An item, a dispute, or the text between them.
#[derive(Serialize)]
struct PartEntry {
    heading_html: String,
    html: String,
    item: Option<ItemSummary>,
    dispute: Option<DisputeSummary>,
}

impl BriefingView {
    pub fn new(cx: Context, id: FileId, doc: DocId) -> Self {
        let briefing = &cx.wiki.corpus[id];
        let (file, body) = FileView::new(cx, id);
        let body: Vec<_> = body.collect();
        let part_start = |passage| briefing.part_at(passage).map(|part| part.passages.start);
        let runs = body.chunk_by(|&a, &b| part_start(a) == part_start(b));
        let parts = runs.map(|passages| PartView::new(cx, id, doc, passages)).collect();
        Self {
            file,
            doc: Ref::doc(cx, doc),
            baseline: Ref::baseline(cx, id),
            items: cx
                .wiki
                .proposals_in(id)
                .iter()
                .map(|proposal| ItemSummary::new(cx, proposal))
                .collect(),
            digest: Digest::new(cx, id, doc),
            parts,
        }
    }
}

impl PartView {
    fn new(cx: Context, id: FileId, doc: DocId, passages: &[PassageId]) -> Self {
        let briefing = &cx.wiki.corpus[id];
        let part = briefing.part_at(passages[0]);
        let (heading, body) = passages.split_at(usize::from(part.is_some()));
        let bytes: usize =
            body.iter().map(|&passage| briefing.article.tree.text(passage).len()).sum();
        let piece_start = |passage| item_or_dispute_start(briefing, passage);
        let pieces: Vec<_> = body
            .chunk_by(|&a, &b| piece_start(a) == piece_start(b))
            .map(|run| PartEntry::new(cx, id, doc, run))
            .collect();
        Self {
            heading_html: FileText::new(cx, id).html(heading.iter().copied()),
            is_header: part.is_none()
                && passages[0].index() <= 1
                && pieces.iter().all(|piece| piece.heading_html.is_empty()),
            is_folded: part.is_some_and(|part| part.is_inventory) && bytes > LONG_INVENTORY_BYTES,
            pieces,
        }
    }
}

impl PartEntry {
    fn new(cx: Context, id: FileId, doc: DocId, passages: &[PassageId]) -> Self {
        let (corpus, start) = (&cx.wiki.corpus, passages[0]);
        let proposal = cx
            .wiki
            .proposals_in(id)
            .iter()
            .find(|proposal| proposal.item.get(corpus).passages.start == start);
        let dispute = corpus[id].definition_at(start).filter(|_| proposal.is_none());
        let (heading, body) =
            passages.split_at(usize::from(proposal.is_some() || dispute.is_some()));
        Self {
            heading_html: FileText::new(cx, id).html(heading.iter().copied()),
            html: FileText::new(cx, id).html(body.iter().copied()),
            item: proposal.map(|proposal| ItemSummary::whole(cx, proposal)),
            dispute: dispute.map(|dispute| DisputeSummary::new(cx, doc, &dispute.id)),
        }
    }
}
