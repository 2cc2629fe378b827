//! A briefing in a screen or two.

use serde::Serialize;

use super::gist::gist;
use super::summary::{DisputeSummary, ItemSummary};
use crate::base::distinct;
use crate::model::{DocId, FileId};
use crate::publish::view::Context;

/// A briefing's items in reading order, then the disputes that it raises.
#[derive(Serialize)]
pub struct Digest {
    entries: Vec<DigestEntry>,
    disputes: Vec<DisputeSummary>,
}

#[derive(Serialize)]
struct DigestEntry {
    item: ItemSummary,
    /// Its finding, in its own words.
    gist: Option<String>,
}

impl Digest {
    pub fn new(cx: Context, file: FileId, doc: DocId) -> Self {
        let entry = |proposal| DigestEntry {
            item: ItemSummary::new(cx, proposal),
            gist: gist(cx, proposal),
        };
        let defined =
            distinct(cx.wiki.corpus[file].definitions().iter().map(|dispute| &dispute.id));
        Self {
            entries: cx.wiki.proposals_in(file).iter().map(entry).collect(),
            disputes: defined.into_iter().map(|id| DisputeSummary::new(cx, doc, id)).collect(),
        }
    }
}
