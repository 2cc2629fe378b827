//! The Atom feed: the newest versions, briefings and notes that have a date.

use std::cmp::Reverse;

use serde::Serialize;

use crate::base::Date;
use crate::publish::route::{Page, Url};
use crate::publish::view::Context;
use crate::publish::view::part::card::HoverCard;

const ENTRIES: usize = 40;

/// The feed's entries, newest first.
#[derive(Serialize)]
pub struct FeedView {
    entries: Vec<FeedEntry>,
}

#[derive(Serialize)]
struct FeedEntry {
    title: String,
    summary: String,
    date: Date,
    url: Url,
}

impl FeedView {
    pub fn new(cx: Context) -> Self {
        let corpus = &cx.wiki.corpus;
        let versions = corpus.doc_ids().flat_map(|doc| {
            corpus[doc].history.versions.iter().rev().map(move |version| {
                (version.date, Page::Version(doc, version.lasting_name().clone()))
            })
        });
        let files = corpus
            .files()
            .filter(|(_, file)| !file.is_doc())
            .map(|(id, file)| (file.article.date, Page::File(id)));
        let mut pages: Vec<_> =
            versions.chain(files).filter_map(|(date, page)| Some((date?, page))).collect();
        pages.sort_by_key(|&(date, _)| Reverse(date));
        let entry = |(date, page): &(Date, Page)| {
            let card = HoverCard::of(cx, page);
            FeedEntry {
                title: card.title,
                summary: card.text,
                date: *date,
                url: cx.atlas.url(page),
            }
        };
        Self { entries: pages.iter().take(ENTRIES).map(entry).collect() }
    }
}
