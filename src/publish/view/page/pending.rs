//! The editor's worklist: what a doc has yet to absorb, a page at a time.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Date, distinct};
use crate::model::{DocId, FilingId, SectionKey, Task, TaskKind, TaskList};
use crate::publish::route::{Page, Url};
use crate::publish::view::part::summary::{DisputeSummary, Evidence, ItemSummary};
use crate::publish::view::part::text::FileText;
use crate::publish::view::{Context, Ref};
use crate::source::DecisionState;

/// One page of the filings that are left. The first speaks for the whole worklist. A later one
/// speaks only for itself and gives no ages, or it would change with every briefing.
#[derive(Serialize)]
pub struct PendingView {
    doc: Ref,
    /// `12 filings of 9 items`. None if nothing is left.
    total: Option<String>,
    /// Whether this is the first page of several.
    has_older: bool,
    /// The day that ages are counted to.
    as_of: Option<Date>,
    /// Each section with filings left.
    overview: Vec<SectionCount>,
    pending: Vec<Filed>,
    /// Those of which only a reader can tell whether the doc has them.
    untraceable: Vec<Filed>,
    deferred: Vec<Filed>,
    /// Those that another section holds, until the editor accepts that.
    elsewhere: Vec<Filed>,
    elsewhere_count: usize,
    /// Those that the editor has rejected, or the doc declined.
    rejected: Vec<Filed>,
    rejected_count: usize,
    /// On a later page, only the first, its neighbours and itself.
    pages: Vec<Ref>,
}

#[derive(Serialize)]
struct SectionCount {
    /// Leads to the section's first filing on the worklist.
    section: Ref,
    filings: usize,
    corrections: usize,
}

/// One section's filings on this page.
#[derive(Serialize)]
struct Filed {
    section: Ref,
    count: usize,
    items: Vec<TaskView>,
}

#[derive(Serialize)]
struct TaskView {
    #[serde(flatten)]
    item: ItemSummary,
    /// This filing's place on the page.
    task_anchor: String,
    kind: TaskKind,
    /// `2 days`.
    age: Option<String>,
    wordings: Vec<WordingView>,
    sources_html: String,
    advice: Vec<AdviceView>,
    /// Earlier items on its subject that were rejected, deferred, declined or disputed.
    earlier: Vec<ItemSummary>,
    /// A table for `decisions.toml` that marks it as done.
    decision_toml: String,
}

#[derive(Serialize)]
struct WordingView {
    text: String,
    evidence: Option<Evidence>,
}

/// An open dispute on the item, and what the briefings say to do about it.
#[derive(Serialize)]
struct AdviceView {
    dispute: DisputeSummary,
    text: Option<String>,
}

impl PendingView {
    /// `number` counts from 1.
    pub fn new(cx: Context, doc: DocId, number: usize) -> Self {
        let (worklist, pages) = (cx.wiki.worklist(doc), cx.atlas.worklist_pages(doc));
        let (shown, is_first) = (&pages[number - 1], number == 1);
        let by_section = |wanted: TaskList| {
            let tasks: Vec<_> = shown.iter().filter(|task| task.list == wanted).copied().collect();
            let sections =
                tasks.chunk_by(|a, b| cx.wiki[a.filing].section == cx.wiki[b.filing].section);
            sections.map(|tasks| Filed::new(cx, doc, tasks, is_first)).collect()
        };
        let count = |list: TaskList| shown.iter().filter(|task| task.list == list).count();
        let (word, filings, items) = if is_first {
            ("pending_total", worklist.tasks.len(), worklist.item_count)
        } else {
            let items = distinct(shown.iter().map(|task| task.filing.proposal));
            ("pending_on_page", shown.len(), items.len())
        };
        let is_linked = |&other: &usize| is_first || other == 1 || other.abs_diff(number) <= 1;
        Self {
            doc: Ref::doc(cx, doc),
            total: (filings > 0)
                .then(|| cx.words.say(word, &[("filings", &filings), ("items", &items)])),
            has_older: is_first && pages.len() > 1,
            as_of: worklist.as_of.filter(|_| is_first),
            overview: overview(cx, doc, number..=if is_first { pages.len() } else { number }),
            pending: by_section(TaskList::Pending),
            untraceable: by_section(TaskList::Untraceable),
            deferred: by_section(TaskList::Deferred),
            elsewhere: by_section(TaskList::Elsewhere),
            rejected: by_section(TaskList::Rejected),
            elsewhere_count: count(TaskList::Elsewhere),
            rejected_count: count(TaskList::Rejected),
            pages: (1..=pages.len())
                .filter(is_linked)
                .map(|page| page_ref(cx, doc, page))
                .collect(),
        }
    }
}

fn page_url(cx: Context, doc: DocId, number: usize) -> Url {
    cx.atlas.url(&Page::Pending(doc).numbered(number))
}

/// A later page is named by the days of its briefings.
fn page_ref(cx: Context, doc: DocId, number: usize) -> Ref {
    let tasks = &cx.atlas.worklist_pages(doc)[number - 1];
    let days = || tasks.iter().filter_map(|&task| cx.wiki.briefed_on(task));
    let name = match days().min().zip(days().max()) {
        _ if number == 1 => cx.word("pending_first_page").to_owned(),
        Some((first, last)) if first < last => format!("{first} – {last}"),
        Some((day, _)) => day.to_string(),
        None => number.to_string(),
    };
    Ref::new(name, page_url(cx, doc, number))
}

fn overview(cx: Context, doc: DocId, numbers: RangeInclusive<usize>) -> Vec<SectionCount> {
    let mut counts: Vec<SectionCount> = Vec::new();
    let mut places: FxHashMap<&SectionKey, usize> = FxHashMap::default();
    for number in numbers {
        let tasks = cx.atlas.worklist_pages(doc)[number - 1].iter();
        for task in tasks.filter(|task| task.list.is_left()) {
            let key = &cx.wiki[task.filing].section;
            let place = *places.entry(key).or_insert_with(|| {
                let url = page_url(cx, doc, number).at(&task_anchor(cx, task.filing));
                let section = Ref::new(Ref::section(cx, doc, key).text, url);
                counts.push(SectionCount { section, filings: 0, corrections: 0 });
                counts.len() - 1
            });
            counts[place].filings += 1;
            counts[place].corrections += usize::from(task.kind.is_correction());
        }
    }
    counts
}

/// It stays the same as other filings come and go.
fn task_anchor(cx: Context, id: FilingId) -> String {
    let item = cx.wiki[id.proposal].item;
    let name = format!("{} {}", cx.wiki.corpus[item.file].article.path, item.index);
    format!("t-{:08x}-{}", xxh3_64(name.as_bytes()) as u32, id.index + 1)
}

impl Filed {
    fn new(cx: Context, doc: DocId, tasks: &[Task], has_ages: bool) -> Self {
        Self {
            section: Ref::section(cx, doc, &cx.wiki[tasks[0].filing].section),
            count: tasks.len(),
            items: tasks.iter().map(|&task| TaskView::new(cx, task, has_ages)).collect(),
        }
    }
}

impl TaskView {
    fn new(cx: Context, task: Task, has_age: bool) -> Self {
        let (corpus, proposal, filing) =
            (&cx.wiki.corpus, &cx.wiki[task.filing.proposal], &cx.wiki[task.filing]);
        let (doc, file) = (proposal.doc, proposal.item.file);
        let wordings = filing.wordings.iter().map(|wording| WordingView {
            text: corpus.words.filler.strip(&wording.text).into_owned(),
            evidence: Evidence::new(cx, doc, filing, wording),
        });
        let advice = cx.wiki.open_disputes(proposal).map(|(doc, id, dispute)| AdviceView {
            dispute: DisputeSummary::new(cx, doc, id),
            text: dispute
                .advice(corpus)
                .map(|(_, advice)| corpus.words.filler.strip(&advice.text).into_owned()),
        });
        let sources = proposal.item.get(corpus).sources.iter();
        let sources = distinct(sources.flat_map(|source| source.value.passages));
        let days = cx.wiki.worklist(doc).age_in_days(cx.wiki.briefed_on(task)).filter(|_| has_age);
        let entry = proposal.entry(corpus, Some(task.filing.index), DecisionState::Done);
        Self {
            item: ItemSummary::with_filings(cx, proposal, |other| std::ptr::eq(other, filing)),
            task_anchor: task_anchor(cx, task.filing),
            kind: task.kind,
            age: days.map(|days| cx.words.say("age_days", &[("days", &days)])),
            wordings: wordings.collect(),
            sources_html: FileText::new(cx, file).excerpt(sources),
            advice: advice.collect(),
            earlier: cx.wiki.precedents(proposal).map(|item| ItemSummary::new(cx, item)).collect(),
            decision_toml: entry.as_example(),
        }
    }
}
