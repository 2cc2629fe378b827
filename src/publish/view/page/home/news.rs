//! What home shows for a day that the reader picks: the briefings and disputes of each day since.
//!
//! `catch-up.js` loads the months that it needs, and draws the doc's changes from its history.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{Date, DisputeId};
use crate::model::{DocId, FileId, Filing, FilingStatus, Proposal, SectionKey};
use crate::publish::view::part::gist::gist;
use crate::publish::view::part::summary::is_partly_in;
use crate::publish::view::{Context, Ref};

/// One day of a doc.
#[derive(Default, Serialize)]
pub struct DayNews {
    items: Vec<ItemNews>,
    opened: Vec<Ref>,
    closed: Vec<Ref>,
}

#[derive(Serialize)]
struct ItemNews {
    item: Ref,
    stars: Option<usize>,
    gist: Option<String>,
    /// The open ones.
    disputes: Vec<Ref>,
    /// Each filing's section, its class, and its label.
    filings: Vec<(String, &'static str, String)>,
}

/// `2026-09`.
pub fn month_of(day: Date) -> String {
    day.format("%Y-%m").to_string()
}

/// The days that have news, each with its briefings and the disputes that it opened and closed.
pub fn events(cx: Context<'_>, doc: DocId) -> impl Iterator<Item = (Date, Event<'_>)> {
    let corpus = &cx.wiki.corpus;
    let briefings =
        corpus.briefings_of(doc).map(|file| (corpus[file].article.date, Event::Briefing(file)));
    let disputes = cx.wiki.disputes(doc).iter().flat_map(move |(id, dispute)| {
        let last = dispute.changes.last().filter(|_| !dispute.is_open());
        let closed = last.and_then(|change| change.source.date(corpus, doc));
        [(dispute.raised, Event::Opened(id)), (closed, Event::Closed(id))]
    });
    briefings.chain(disputes).filter_map(|(day, event)| Some((day?, event)))
}

pub enum Event<'a> {
    Briefing(FileId),
    Opened(&'a DisputeId),
    Closed(&'a DisputeId),
}

/// By month, and then by day.
pub fn news_by_month(cx: Context, doc: DocId) -> BTreeMap<String, BTreeMap<Date, DayNews>> {
    let mut months = BTreeMap::<_, BTreeMap<_, DayNews>>::new();
    for (day, event) in events(cx, doc) {
        let news = months.entry(month_of(day)).or_default().entry(day).or_default();
        match event {
            Event::Briefing(file) => news
                .items
                .extend(cx.wiki.proposals_in(file).iter().map(|item| ItemNews::new(cx, item))),
            Event::Opened(id) => news.opened.push(Ref::titled_dispute(cx, doc, id)),
            Event::Closed(id) => news.closed.push(Ref::titled_dispute(cx, doc, id)),
        }
    }
    months
}

impl ItemNews {
    fn new(cx: Context, proposal: &Proposal) -> Self {
        let filing = |filing: &Filing| {
            let verdict = (filing.decision.as_ref())
                .map_or(filing.status.name(), |decision| decision.state.name());
            let section = Ref::section(cx, proposal.doc, &filing.section).text;
            let label = if is_partly_in(filing) {
                "status_partly".into()
            } else {
                format!("verdict_{verdict}")
            };
            let mut label = cx.word(&label).to_owned();
            if let (FilingStatus::Elsewhere(holder), None) = (filing.status, &filing.decision) {
                label = format!(
                    "{label} {}",
                    Ref::section(cx, proposal.doc, &SectionKey::Known(holder)).text
                );
            }
            (section, verdict, label)
        };
        Self {
            item: Ref::item(cx, proposal),
            stars: proposal.item.get(&cx.wiki.corpus).stars,
            gist: gist(cx, proposal),
            disputes: Ref::disputes_on(cx, proposal),
            filings: proposal.filings.iter().map(filing).collect(),
        }
    }
}
