//! A period's report, for a week's page and for `livingwiki report`. It leads with what matters most.

use serde::Serialize;

use crate::base::{Date, DisputeId, distinct, ellipsized};
use crate::model::{Bound, DocId, FilingId, Proposal, Report, ReportPeriod, SectionKey, week_name};
use crate::parse::one_line;
use crate::publish::route::{Page, Url};
use crate::publish::view::part::finding::FindingView;
use crate::publish::view::part::gist::gist;
use crate::publish::view::part::shortlist::Shortlist;
use crate::publish::view::{Context, Ref};

const BEST_ITEMS: usize = 5;
const LISTED: usize = 8;
const FINDINGS: usize = 3;
const SENTENCES_OF_A_SECTION: usize = 2;
const SENTENCE_CHARS: usize = 110;

/// The most rows of the chart, and the length of its longest bar.
const CHART_DAYS: usize = 14;
const LONGEST_BAR: usize = 12;

#[derive(Serialize)]
pub struct ReportView {
    doc: Ref,
    /// `2026-W40`, for a week's page.
    week: Option<String>,
    since: Option<String>,
    until: Option<String>,
    /// `2 briefings · 18 items · …`.
    totals: String,
    best: Shortlist<ItemNews>,
    sections: Shortlist<SectionNews>,
    /// Leads to all that changed.
    compare_url: Option<Url>,
    declined: Shortlist<ItemNews>,
    opened: Shortlist<Ref>,
    closed: Shortlist<Ref>,
    findings: Shortlist<FindingView>,
    left: Shortlist<ItemNews>,
    chart: Vec<ChartDay>,
    briefings: Vec<Ref>,
}

#[derive(Serialize)]
struct ItemNews {
    item: Ref,
    stars: Option<usize>,
    /// Its finding, or why it was turned down, in the words of its source.
    quote: Option<String>,
}

#[derive(Serialize)]
struct SectionNews {
    section: Ref,
    change: &'static str,
    said: Shortlist<String>,
}

#[derive(Serialize)]
struct ChartDay {
    date: Date,
    proposed: usize,
    absorbed: usize,
    /// Each in characters, of at most [`LONGEST_BAR`].
    bars: [usize; 2],
}

impl ReportView {
    pub fn of_week(cx: Context, doc: DocId, monday: Date) -> Self {
        Self {
            week: Some(week_name(monday)),
            ..Self::new(cx, &Report::new(cx.wiki, ReportPeriod::week(doc, monday)))
        }
    }

    pub fn new(cx: Context, report: &Report) -> Self {
        let (wiki, doc) = (cx.wiki, report.period.doc);
        let history = &wiki.corpus[doc].history;
        let end = |bound| match bound {
            Bound::Day(day) => day.to_string(),
            Bound::Version(version) => Ref::known_version(cx, doc, version).text,
        };
        let items = |filings: &[FilingId]| {
            Vec::from_iter(
                distinct(filings.iter().map(|id| id.proposal)).into_iter().map(|id| &wiki[id]),
            )
        };
        let dispute = |id: &&DisputeId| Ref::titled_dispute(cx, doc, id);
        let (landed, declined, left) =
            (items(&report.landed), items(&report.declined), items(&report.left));
        let best: Vec<_> = report
            .items
            .iter()
            .copied()
            .filter(|item| declined.iter().all(|other| other.id != item.id))
            .collect();
        let totals = [
            cx.words.count("count_briefings", report.briefings.len()),
            cx.words.count("count_versions", report.versions.len()),
            cx.words.say(
                "report_totals",
                &[
                    ("proposed", &report.items.len()),
                    ("absorbed", &landed.len()),
                    ("left", &left.len()),
                ],
            ),
        ];
        let mut sections: Vec<_> = report
            .sections
            .iter()
            .filter(|news| !news.said.is_empty() || news.change.name() != "edited")
            .collect();
        sections.sort_by_key(|news| std::cmp::Reverse(news.said.len()));
        let ends = report
            .versions
            .first()
            .map(|first| first.previous().unwrap_or(*first))
            .zip(report.versions.last());
        Self {
            doc: Ref::doc(cx, doc),
            week: None,
            since: report.period.since.map(end),
            until: report.period.until.map(end),
            totals: totals.join(" · "),
            best: Shortlist::new(&best, BEST_ITEMS, |item| ItemNews::new(cx, item, gist(cx, item))),
            sections: Shortlist::new(&sections, LISTED, |news| SectionNews {
                section: Ref::new(
                    news.text.heading.name(),
                    cx.atlas.section_url(doc, &SectionKey::Known(news.id)),
                ),
                change: news.change.name(),
                said: Shortlist::new(&news.said, SENTENCES_OF_A_SECTION, |(block, at)| {
                    ellipsized(
                        &one_line(
                            &wiki.corpus.words.filler.strip(&block.leaf.plain_text(at.clone())),
                        ),
                        SENTENCE_CHARS,
                    )
                }),
            }),
            compare_url: ends.filter(|(old, new)| old != *new).map(|(old, &new)| {
                cx.atlas.compare_url(doc, &[&history[old].label, &history[new].label], None)
            }),
            declined: Shortlist::new(&declined, LISTED, |item| {
                ItemNews::new(cx, item, reason(cx, item))
            }),
            opened: Shortlist::new(
                &report.opened.iter().rev().copied().collect::<Vec<_>>(),
                BEST_ITEMS,
                dispute,
            ),
            closed: Shortlist::new(&report.closed, LISTED, dispute),
            findings: Shortlist::new(&report.findings, FINDINGS, |finding| {
                FindingView::new(cx, finding)
            }),
            left: Shortlist::new(&left, BEST_ITEMS, |item| ItemNews::new(cx, item, None)),
            chart: chart(report),
            briefings: report.briefings.iter().map(|&file| Ref::file(cx, file)).collect(),
        }
    }
}

impl ItemNews {
    fn new(cx: Context, proposal: &Proposal, quote: Option<String>) -> Self {
        let stars = proposal.item.get(&cx.wiki.corpus).stars;
        Self { item: Ref::item(cx, proposal), stars, quote }
    }
}

/// The editor's reason for turning an item down, or else the doc's.
fn reason(cx: Context, proposal: &Proposal) -> Option<String> {
    let filing = proposal.filings.iter().find(|filing| filing.is_turned_down())?;
    let reason = match &filing.decision {
        Some(decision) => decision.why.clone()?,
        None => filing.evidence.first()?.text(&cx.wiki.corpus[proposal.doc].history).into_owned(),
    };
    Some(ellipsized(&one_line(&reason), SENTENCE_CHARS))
}

/// In a long period, each row sums several days from its own on.
fn chart(report: &Report) -> Vec<ChartDay> {
    let days: Vec<_> = report.days.iter().collect();
    let sum = |days: &[(&Date, &[usize; 2])]| {
        (
            *days[0].0,
            [0, 1].map(|series| days.iter().map(|(_, counts)| counts[series]).sum::<usize>()),
        )
    };
    let rows: Vec<_> = days.chunks(days.len().div_ceil(CHART_DAYS).max(1)).map(sum).collect();
    let peak = rows.iter().flat_map(|(_, counts)| *counts).fold(LONGEST_BAR, usize::max);
    let row = |(date, counts): (Date, [usize; 2])| ChartDay {
        date,
        proposed: counts[0],
        absorbed: counts[1],
        bars: counts.map(|count| (count * LONGEST_BAR).div_ceil(peak)),
    };
    rows.into_iter().map(row).collect()
}

/// The list of a doc's weeks, from the newest.
#[derive(Serialize)]
pub struct WeeksView {
    doc: Ref,
    weeks: Vec<Ref>,
}

impl WeeksView {
    pub fn new(cx: Context, doc: DocId) -> Self {
        let week = |monday| Ref {
            date: Some(monday),
            ..Ref::new(week_name(monday), cx.atlas.url(&Page::Week(doc, monday)))
        };
        Self {
            doc: Ref::doc(cx, doc),
            weeks: cx.wiki.weeks(doc).into_iter().rev().map(week).collect(),
        }
    }
}
