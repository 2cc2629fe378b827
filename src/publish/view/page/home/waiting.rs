//! A doc's worklist in a few lines.

use std::cmp::Reverse;

use serde::Serialize;

use crate::model::{DocId, SectionKey};
use crate::publish::view::{Context, Ref};

/// How many filings are left, and where most of them are.
#[derive(Serialize)]
pub struct Waiting {
    filings: usize,
    sections: Vec<WaitingSection>,
}

#[derive(Serialize)]
struct WaitingSection {
    section: Ref,
    filings: usize,
    /// Out of 100, against the section with the most.
    width: usize,
}

impl Waiting {
    /// `None` in a partial export, which cannot count what is left.
    pub fn new(cx: Context, doc: DocId, sections_shown: usize) -> Option<Self> {
        if cx.wiki.since.is_some() {
            return None;
        }
        let tasks = &cx.wiki.worklist(doc).tasks;
        let keys: Vec<&SectionKey> =
            tasks.iter().map(|task| &cx.wiki[task.filing].section).collect();
        let mut counts: Vec<_> =
            keys.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let most = counts.first().map_or(1, |&(_, count)| count);
        let section = |&(key, filings): &(&SectionKey, usize)| WaitingSection {
            section: Ref::section(cx, doc, key),
            filings,
            width: (100 * filings).div_ceil(most),
        };
        Some(Self {
            filings: tasks.len(),
            sections: counts.iter().take(sections_shown).map(section).collect(),
        })
    }
}
