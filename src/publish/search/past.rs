//! The entries of what old versions had and today's text lacks. Each leads to the change that removed it.

use super::entry::{Chunk, IndexedPage, Rank};
use super::facets::SectionFacets;
use crate::base::distinct;
use crate::model::{DocId, RemovedText, SectionKey};
use crate::publish::route::Atlas;

pub fn entries(atlas: &Atlas, facets: &SectionFacets) -> Vec<IndexedPage> {
    let of_doc = |doc: DocId| {
        let living = &atlas.wiki.corpus[doc];
        let entry = move |removed: RemovedText| {
            let RemovedText { section, within, block, range, since, removed_in } = removed;
            let last = &living.history[removed_in.previous().unwrap_or(since)];
            let names =
                distinct([&living.history[since], last].map(|one| one.lasting_name().as_str()));
            let place =
                if within.heading.depth == 0 { living.name.clone() } else { within.heading.name() };
            let filters = facets.of([(doc, &SectionKey::Known(section))]);
            let url = atlas.change_url(doc, removed_in, section);
            IndexedPage {
                docs: vec![living.name.clone()],
                date: last.date,
                chunks: vec![Chunk::generated(
                    Rank::Doc,
                    vec![block.leaf.plain_text(range).into_owned()],
                    filters,
                )],
                ..IndexedPage::new(url, "past", format!("{place} · {}", names.join(" – ")))
            }
        };
        living.history.removed_texts().into_iter().map(entry)
    };
    atlas.wiki.corpus.doc_ids().flat_map(of_doc).collect()
}
