//! The pages of briefings and notes.

use serde::Serialize;

use super::backlinks::Backlinks;
use super::summary::{DisputeSummary, ItemSummary};
use super::text::{Title, without};
use super::{Content, Ref, Viewer};
use crate::base::Date;
use crate::model::{DocId, FileId};
use crate::parse::{BriefingOutline, PassageId, Passages};
use crate::publish::route::Page;

/// An inventory of sources with more text than this starts folded.
const LONG_INVENTORY_BYTES: usize = 1500;

/// What briefings and notes have in common.
#[derive(Serialize)]
pub struct FileView {
    title: Title,
    source: String,
    date: Option<Date>,
    contents: Vec<Content>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
pub struct NoteView {
    #[serde(flatten)]
    file: FileView,
    /// For a card, its paper.
    paper: Option<Ref>,
    html: String,
}

#[derive(Serialize)]
pub struct BriefingView {
    #[serde(flatten)]
    file: FileView,
    doc: Ref,
    baseline: Option<Ref>,
    items: Vec<ItemSummary>,
    parts: Vec<PartView>,
}

/// A part, or the text before, between or after the parts.
#[derive(Serialize)]
struct PartView {
    heading_html: String,
    is_header: bool,
    is_folded: bool,
    /// Whether the index of items comes after it.
    is_summary: bool,
    pieces: Vec<PartEntry>,
}

/// An item, a dispute, or the text between them.
#[derive(Default, Serialize)]
struct PartEntry {
    heading_html: String,
    html: String,
    item: Option<ItemSummary>,
    dispute: Option<DisputeSummary>,
}

impl Viewer<'_> {
    /// Also returns the passages of the body.
    fn file(&self, id: FileId) -> (FileView, impl Iterator<Item = PassageId> + Clone) {
        let article = &self.wiki.corpus[id].article;
        let (title, taken) = self.file_title(id);
        let body = without(article.tree.all(), taken);
        let (source, contents) = (article.path.to_string(), self.contents(id, body.clone()));
        (
            FileView {
                title,
                source,
                date: article.date,
                contents,
                backlinks: self.backlinks(&Page::File(id)),
            },
            body,
        )
    }

    pub fn note(&self, id: FileId) -> NoteView {
        let (file, body) = self.file(id);
        NoteView {
            file,
            paper: self.wiki.corpus[id].card().map(|card| self.paper_ref(&card.paper)),
            html: self.passages(id, body),
        }
    }

    pub fn briefing(&self, id: FileId, doc: DocId, outline: &BriefingOutline) -> BriefingView {
        let own = &self.wiki.corpus[id];
        let (file, body) = self.file(id);
        let body: Vec<_> = body.collect();
        let part_start = |passage| own.part_at(passage).map(|part| part.passages.start);
        let runs = body.chunk_by(|&a, &b| part_start(a) == part_start(b));
        let mut parts: Vec<_> = runs.map(|passages| self.part(id, doc, passages)).collect();

        // The index follows the summary, unless the items come sooner.
        let before_items = parts
            .iter()
            .take_while(|part| {
                !part.is_folded && part.pieces.iter().all(|piece| piece.item.is_none())
            })
            .count();
        let opening = parts.iter().take_while(|part| part.is_header).count() + 1;
        if let Some(summary) = parts[..before_items.min(opening)].last_mut() {
            summary.is_summary = true;
        }
        BriefingView {
            file,
            doc: self.doc_ref(doc),
            baseline: outline.baseline.as_ref().map(|label| self.version_ref(doc, label)),
            items: self.wiki.proposals_in(id).iter().map(|proposal| self.item(proposal)).collect(),
            parts,
        }
    }

    fn part(&self, id: FileId, doc: DocId, passages: &[PassageId]) -> PartView {
        let own = &self.wiki.corpus[id];
        let part = own.part_at(passages[0]);
        let (heading, body) = passages.split_at(usize::from(part.is_some()));
        let bytes: usize = body.iter().map(|&passage| own.article.tree.text(passage).len()).sum();
        let piece_start = |passage| {
            let range: Option<&Passages> = own.item_at(passage).map(|item| &item.passages);
            range.or_else(|| Some(&own.definition_at(passage)?.passages)).map(|range| range.start)
        };
        let pieces: Vec<_> = body
            .chunk_by(|&a, &b| piece_start(a) == piece_start(b))
            .map(|run| self.piece(id, doc, run))
            .collect();
        PartView {
            heading_html: self.passages(id, heading.iter().copied()),
            is_header: part.is_none()
                && passages[0].index() <= 1
                && pieces.iter().all(|piece| piece.heading_html.is_empty()),
            is_folded: part.is_some_and(|part| part.is_inventory) && bytes > LONG_INVENTORY_BYTES,
            is_summary: false,
            pieces,
        }
    }

    fn piece(&self, id: FileId, doc: DocId, passages: &[PassageId]) -> PartEntry {
        let (corpus, start) = (&self.wiki.corpus, passages[0]);
        let proposal = self
            .wiki
            .proposals_in(id)
            .iter()
            .find(|proposal| proposal.item.get(corpus).passages.start == start);
        let dispute = corpus[id].definition_at(start).filter(|_| proposal.is_none());
        let (heading, body) =
            passages.split_at(usize::from(proposal.is_some() || dispute.is_some()));
        PartEntry {
            heading_html: self.passages(id, heading.iter().copied()),
            html: self.passages(id, body.iter().copied()),
            item: proposal.map(|proposal| self.item(proposal)),
            dispute: dispute.map(|dispute| self.dispute_summary(doc, &dispute.id)),
        }
    }
}
