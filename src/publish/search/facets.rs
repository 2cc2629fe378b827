//! The section filters that a text passes. A section's filter takes in its subsections.

use rustc_hash::FxHashMap;

use crate::base::distinct;
use crate::model::{DocId, SectionKey};
use crate::publish::route::{Atlas, Page};

/// The value of the filter for a section, which is the same for all that its page shows.
pub fn section_facet(atlas: &Atlas, doc: DocId, key: &SectionKey) -> String {
    atlas.stem(&Page::Section(doc, atlas.wiki.sections(doc)[key].host.clone()))
}

/// For each section with a page, its own filter and those of the sections above it.
pub struct SectionFacets<'a> {
    atlas: &'a Atlas,
    by_page: FxHashMap<(DocId, &'a SectionKey), Vec<String>>,
}

impl<'a> SectionFacets<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        let mut by_page: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for doc in atlas.wiki.corpus.doc_ids() {
            let sections = atlas.wiki.sections(doc);
            for outer in sections.iter().filter(|section| section.has_page()) {
                let facet = section_facet(atlas, doc, &outer.key);
                for section in sections.below(&outer.key).chain([outer]) {
                    by_page.entry((doc, &section.key)).or_default().push(facet.clone());
                }
            }
        }
        Self { atlas, by_page }
    }

    /// The filters that a text passes if it belongs to these sections.
    pub fn of<'k>(
        &self,
        sections: impl IntoIterator<Item = (DocId, &'k SectionKey)>,
    ) -> Vec<String> {
        let facets = sections.into_iter().filter_map(|(doc, key)| {
            self.by_page.get(&(doc, &self.atlas.wiki.sections(doc)[key].host))
        });
        distinct(facets.flatten()).into_iter().cloned().collect()
    }
}
