//! A topic's page: what the doc says today, what goes with the topic, and all that was said of it.
//!
//! The page holds the recent figures and clauses. Each earlier period has a page of its own.

mod chart;
mod figures;
mod timeline;
mod today;

use serde::Serialize;

use self::chart::Chart;
use self::figures::Figures;
use self::timeline::Timeline;
use self::today::Today;
use crate::base::Date;
use crate::model::{Period, ProposalId, Topic, TopicId};
use crate::publish::route::{Page, Url};
use crate::publish::view::part::shortlist::Shortlist;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary, PaperSummary};
use crate::publish::view::{Context, Ref};

/// How many of each the page lists. It says how many there are.
const ITEMS: usize = 10;
const DISPUTES: usize = 20;
const PAPERS: usize = 20;
const TOPICS_BESIDE: usize = 10;

/// A topic, or any name that `show` treats as one.
#[derive(Serialize)]
pub struct TopicView<'a> {
    name: &'a str,
    aliases: &'a [String],
    mention_count: usize,
    today: Today,
    items: Shortlist<ItemSummary>,
    items_in_passing: Shortlist<ItemSummary>,
    disputes: Shortlist<DisputeSummary>,
    papers: Shortlist<PaperSummary>,
    /// All its papers, as BibTeX.
    bibliography: Option<Url>,
    chart: Option<Chart>,
    beside: Vec<Beside>,
    figures: Figures,
    timeline: Timeline,
    /// The day at which the page's figures and clauses start, if there are earlier ones.
    recent_from: Option<Date>,
    /// From the newest.
    earlier: Vec<Ref>,
}

/// One earlier period of a topic.
#[derive(Serialize)]
pub struct TopicPeriodView {
    topic: Ref,
    /// `2026-09`, or `2026-07 – 2026-09`.
    months: String,
    figures: Figures,
    timeline: Timeline,
}

#[derive(Serialize)]
struct Beside {
    topic: Ref,
    /// How many passages name both.
    count: usize,
}

/// The bytes that a list may still take, by a rough count.
#[derive(Clone, Copy)]
struct Room(usize);

impl Room {
    /// For a page's figures and for its timeline, which keeps the page under 500 KB.
    const ON_PAGE: [Self; 2] = [Self(380_000), Self(200_000)];

    /// What the theme writes around one piece of text.
    const MARKUP_BYTES: usize = 150;

    /// Says whether there was room. After a refusal there never is.
    fn take(&mut self, bytes: usize) -> bool {
        self.0 = self.0.saturating_sub(bytes);
        self.0 > 0
    }
}

impl<'a> TopicView<'a> {
    pub fn new(cx: Context<'a>, id: TopicId) -> Self {
        let topic = &cx.wiki.topics()[id];
        let period_ref = |period: &Period| {
            let page = Page::TopicPeriod(id, topic.period_name(period));
            Ref::new(months(cx, topic, period), cx.atlas.url(&page))
        };
        let view = Self::of_period(cx, topic, &topic.recent(), Room::ON_PAGE);
        Self {
            bibliography: (view.papers.total > 0)
                .then(|| cx.atlas.bibliography(&Page::Topic(id)).url()),
            earlier: topic.earlier_periods().iter().rev().map(period_ref).collect(),
            ..view
        }
    }

    /// With every figure and clause, as `show` gives it.
    pub fn whole(cx: Context, topic: &'a Topic) -> Self {
        Self::of_period(cx, topic, &(0..topic.by_date.len()), [Room(usize::MAX); 2])
    }

    /// With the figures and clauses of one period.
    fn of_period(cx: Context, topic: &'a Topic, period: &Period, rooms: [Room; 2]) -> Self {
        let related = topic.related(cx.wiki, cx.wiki.topics());
        let item = |&id: &ProposalId| ItemSummary::new(cx, &cx.wiki[id]);
        let beside = related.beside.iter().take(TOPICS_BESIDE);
        Self {
            name: &topic.name,
            aliases: &topic.aliases,
            mention_count: topic.mention_count(),
            today: Today::new(cx, topic),
            items_in_passing: Shortlist::new(
                &related.items_in_passing,
                ITEMS.saturating_sub(related.items_about.len()),
                item,
            ),
            items: Shortlist::new(&related.items_about, ITEMS, item),
            disputes: Shortlist::new(&related.disputes, DISPUTES, |(doc, id)| {
                DisputeSummary::new(cx, *doc, id)
            }),
            papers: Shortlist::new(&related.papers, PAPERS, |id| PaperSummary::new(cx, id)),
            bibliography: None,
            chart: Chart::new(topic),
            beside: beside
                .map(|&(id, count)| Beside { topic: Ref::topic(cx, id), count })
                .collect(),
            figures: Figures::new(
                cx,
                topic.in_docs.iter().chain(&topic.by_date[period.clone()]),
                rooms[0],
            ),
            timeline: Timeline::new(cx, topic, period, rooms[1]),
            recent_from: topic
                .by_date
                .get(period.start)
                .filter(|_| period.start > 0)
                .and_then(|mention| mention.date),
            earlier: Vec::new(),
        }
    }
}

impl TopicPeriodView {
    pub fn new(cx: Context, id: TopicId, period_name: &str) -> Self {
        let topic = &cx.wiki.topics()[id];
        let mut periods = topic.earlier_periods().into_iter();
        let period = periods.find(|period| topic.period_name(period) == period_name);
        let period = period.expect("only a period that the topic has gets a page");
        Self {
            topic: Ref::topic(cx, id),
            months: months(cx, topic, &period),
            figures: Figures::new(cx, topic.by_date[period.clone()].iter(), Room::ON_PAGE[0]),
            timeline: Timeline::new(cx, topic, &period, Room::ON_PAGE[1]),
        }
    }
}

fn months(cx: Context, topic: &Topic, period: &Period) -> String {
    let (first, last) = (topic.period_name(period), topic.period_end(period));
    match topic.by_date[period.start].date {
        None => cx.word("topic_undated").to_owned(),
        Some(_) if first == last => first,
        Some(_) => format!("{first} – {last}"),
    }
}
