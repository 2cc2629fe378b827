//! The doc's own words behind a filing's status, as pages and the commands' JSON quote them.

use serde::Serialize;

use super::route::{Atlas, Url};
use crate::model::{DocId, Filing, Remark};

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
        let (file, passage) = atlas.wiki.place_of(doc, remark)?;
        let url = atlas.passage_url(file, passage);
        Some(Self { text: remark.text(&atlas.wiki.corpus[doc].history).into_owned(), url })
    }
}
