//! The home page: a dashboard for a reader who has been away, or the README of a site of notes.

mod news;
mod rising;
mod waiting;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

pub use self::news::news_by_month;
use self::rising::Rising;
use self::waiting::Waiting;
use super::doc::SectionRow;
use super::index;
use crate::base::Date;
use crate::model::{DocId, FileId, Filing, FilingStatus, Proposal};
use crate::publish::browse::Folders;
use crate::publish::route::{Page, Url};
use crate::publish::view::part::changes::ChangeSummary;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary};
use crate::publish::view::part::table::Table;
use crate::publish::view::part::text::{Content, FileText, Title, without};
use crate::publish::view::{Context, Ref};

const DAYS_OFFERED: usize = 3;
const ITEMS_PER_DOC: usize = 12;
const RECENT_ROWS: usize = 8;
const ROWS_PER_PANEL: usize = 5;

/// What is newest in each doc and across them, and the newest files.
#[derive(Serialize)]
pub struct HomeView {
    docs: Vec<DocNews>,
    /// Only where the site has no doc.
    readme: Option<Readme>,
    /// How many of a doc's sections a panel lists.
    sections_shown: usize,
    recent_items: Vec<ItemSummary>,
    /// Newest first, and within a day the gravest.
    open_disputes: Vec<DisputeSummary>,
    rising: Option<Rising>,
    recent_briefings: Vec<Ref>,
    /// The same briefings, each under the title of its best item. Their own titles are all alike.
    briefing_leads: Vec<Ref>,
    /// The last days on which anything happened, from the newest.
    recent_days: Vec<Date>,
    recent_notes: Vec<Ref>,
    briefings: Table,
    notes: Table,
}

#[derive(Serialize)]
struct DocNews {
    doc: Ref,
    version: Option<Ref>,
    summary: Option<ChangeSummary>,
    waiting: Option<Waiting>,
    /// How many filings are shown as `pending`.
    pending: usize,
    pending_url: Url,
    disputes_url: Option<Url>,
    items: Vec<ItemSummary>,
    disputes: Vec<DisputeSummary>,
    sections: Vec<SectionRow>,
    /// Those that have a file of news.
    months: BTreeSet<String>,
}

#[derive(Serialize)]
struct Readme {
    title: Title,
    html: String,
    contents: Vec<Content>,
}

impl HomeView {
    pub fn new(cx: Context) -> Self {
        let (corpus, folders) = (&cx.wiki.corpus, &cx.atlas.folders);
        let sections_shown = if corpus.docs.len() > 1 { 2 } else { ROWS_PER_PANEL + 2 };
        let notes_shown = if corpus.docs.is_empty() { 4 * RECENT_ROWS } else { RECENT_ROWS };
        let briefings = corpus.briefings().into_iter().rev().take(ROWS_PER_PANEL);
        let briefings: Vec<_> = briefings.map(|(file, ..)| file).collect();
        let notes = folders[Folders::ROOT].notes.iter().map(|&file| Ref::file(cx, file));
        Self {
            docs: corpus.doc_ids().map(|doc| DocNews::new(cx, doc, sections_shown)).collect(),
            readme: folders
                .readme()
                .filter(|_| corpus.docs.is_empty())
                .map(|file| Readme::new(cx, file)),
            sections_shown,
            recent_items: newest_items(cx, |_| true, RECENT_ROWS),
            open_disputes: open_disputes(cx),
            rising: Rising::new(cx),
            recent_briefings: briefings.iter().map(|&file| Ref::file(cx, file)).collect(),
            briefing_leads: briefings.iter().map(|&file| under_best_item(cx, file)).collect(),
            recent_days: recent_days(cx),
            recent_notes: notes.take(ROWS_PER_PANEL).collect(),
            briefings: index::briefings(cx).first(RECENT_ROWS),
            notes: index::notes(cx, Folders::ROOT).first(notes_shown),
        }
    }
}

impl DocNews {
    fn new(cx: Context, doc: DocId, sections_shown: usize) -> Self {
        let newest = cx.wiki.corpus[doc].history.newest();
        let filings = cx.wiki.filed_under(doc, |_| true).flat_map(|item| &item.filings);
        let disputes = cx.wiki.disputes(doc);
        let defined = disputes.iter().rev().filter(|(_, dispute)| !dispute.is_stub());
        Self {
            doc: Ref::doc(cx, doc),
            version: newest.map(|version| Ref::known_version(cx, doc, version)),
            summary: newest.and_then(|version| ChangeSummary::of_version(cx, doc, version)),
            waiting: Waiting::new(cx, doc, sections_shown),
            pending: filings
                .filter(|filing| filing.status == FilingStatus::Pending && !filing.is_overruled())
                .count(),
            pending_url: cx.atlas.url(&Page::Pending(doc)),
            disputes_url: (!disputes.is_empty()).then(|| cx.atlas.url(&Page::Disputes(doc))),
            items: newest_items(cx, |item| item.doc == doc, ITEMS_PER_DOC),
            disputes: defined
                .take(RECENT_ROWS)
                .map(|(id, _)| DisputeSummary::new(cx, doc, id))
                .collect(),
            sections: SectionRow::all(cx, doc),
            months: news::events(cx, doc).map(|(day, _)| news::month_of(day)).collect(),
        }
    }
}

impl Readme {
    fn new(cx: Context, file: FileId) -> Self {
        let text = FileText::new(cx, file);
        let (title, title_passage) = text.title();
        let body = without(cx.wiki.corpus[file].article.tree.all(), title_passage);
        Self { title, html: text.html(body.clone()), contents: text.contents(body) }
    }
}

fn under_best_item(cx: Context, briefing: FileId) -> Ref {
    let items = cx.wiki.proposals_in(briefing).iter().filter(|item| stands(item));
    let best = items.min_by_key(|item| Reverse(item.item.get(&cx.wiki.corpus).stars));
    let file = Ref::file(cx, briefing);
    Ref { text: best.map_or(file.text.clone(), |item| Ref::item(cx, item).text), ..file }
}

fn recent_days(cx: Context) -> Vec<Date> {
    let mut days = BTreeSet::new();
    for doc in cx.wiki.corpus.doc_ids() {
        days.extend(news::events(cx, doc).map(|(day, _)| day));
        days.extend(cx.wiki.corpus[doc].history.versions.iter().filter_map(|version| version.date));
    }
    days.into_iter().rev().take(DAYS_OFFERED).collect()
}

fn stands(item: &Proposal) -> bool {
    item.filings.is_empty() || !item.filings.iter().all(Filing::is_turned_down)
}

/// By day, and within a day by stars, with what was turned down last.
fn newest_items(
    cx: Context,
    is_wanted: impl Fn(&Proposal) -> bool,
    count: usize,
) -> Vec<ItemSummary> {
    let corpus = &cx.wiki.corpus;
    let mut items: Vec<_> = cx.wiki.proposals.iter().filter(|item| is_wanted(item)).collect();
    items.sort_by_key(|item| {
        Reverse((corpus[item.item.file].article.date, stands(item), item.item.get(corpus).stars))
    });
    items.into_iter().take(count).map(|item| ItemSummary::new(cx, item)).collect()
}

fn open_disputes(cx: Context) -> Vec<DisputeSummary> {
    let mut open = Vec::new();
    for doc in cx.wiki.corpus.doc_ids() {
        let of_doc = cx.wiki.disputes(doc).iter().filter(|(_, dispute)| dispute.is_open());
        open.extend(of_doc.map(|(id, dispute)| {
            (dispute.raised, dispute.severity_rank(&cx.wiki.corpus.words), id, doc)
        }));
    }
    open.sort();
    let newest = open.into_iter().rev().take(ROWS_PER_PANEL);
    newest.map(|(_, _, id, doc)| DisputeSummary::new(cx, doc, id)).collect()
}
