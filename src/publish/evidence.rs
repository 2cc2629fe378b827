//! The doc's own words behind a filing's status, as pages and the commands' JSON quote them.

use serde::Serialize;

use super::route::{Atlas, Url};
use crate::model::{DocId, Filing, Remark, SectionKey};

#[derive(Serialize)]
pub struct Quotation {
    pub text: String,
    pub url: Url,
}

impl Quotation {
    pub fn all(atlas: &Atlas, doc: DocId, filing: &Filing) -> Vec<Self> {
        filing.evidence.iter().filter_map(|remark| Self::new(atlas, doc, remark)).collect()
    }

    fn new(atlas: &Atlas, doc: DocId, remark: &Remark) -> Option<Self> {
        let section = &atlas.wiki.sections(doc)[&SectionKey::Known(remark.section)];
        let (file, passages) = section.passages()?;
        let url = atlas.passage_url(file, passages.iter().nth(remark.position)?);
        Some(Self { text: remark.text(&atlas.wiki.corpus[doc].history).into_owned(), url })
    }
}
