//! The search page.

use serde::Serialize;

use crate::model::DocId;
use crate::publish::search::section_facet;
use crate::publish::view::Context;

/// The choices of the search page's filters.
#[derive(Serialize)]
pub struct SearchView {
    /// Those that the site has.
    kinds: Vec<&'static str>,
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
        let any_doc = |has: &dyn Fn(DocId) -> bool| corpus.doc_ids().any(has);
        let kinds = [
            ("section", !corpus.docs.is_empty()),
            ("briefing", !corpus.briefings().is_empty()),
            ("note", corpus.notes().next().is_some()),
            ("paper", !cx.wiki.papers.is_empty()),
            ("dispute", any_doc(&|doc| !cx.wiki.disputes(doc).is_empty())),
            ("version", any_doc(&|doc| !cx.wiki.versions(doc).is_empty())),
            ("topic", !cx.wiki.listed_topics.is_empty()),
        ];
        Self {
            kinds: kinds
                .into_iter()
                .filter_map(|(kind, is_there)| is_there.then_some(kind))
                .collect(),
            docs: corpus.docs.iter().map(|doc| doc.name.clone()).collect(),
            sections: choices.collect(),
        }
    }
}
