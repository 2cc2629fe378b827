//! The search page.

use serde::Serialize;

use crate::publish::search::section_facet;
use crate::publish::view::Context;

/// The choices of the search page's filters.
#[derive(Serialize)]
pub struct SearchView {
    docs: Vec<String>,
    sections: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    text: String,
}

impl SearchView {
    pub fn new(cx: Context) -> Self {
        let corpus = &cx.wiki.corpus;
        let choices = corpus.doc_ids().flat_map(|doc| {
            let sections = cx.wiki.listed_sections(doc);
            let prefix = if corpus.docs.len() > 1 {
                format!("{} ", corpus[doc].name)
            } else {
                String::new()
            };
            sections.map(move |section| Choice {
                value: section_facet(cx.atlas, doc, &section.key),
                text: prefix.clone() + &section.heading.name(),
            })
        });
        Self {
            docs: corpus.docs.iter().map(|doc| doc.name.clone()).collect(),
            sections: choices.collect(),
        }
    }
}
