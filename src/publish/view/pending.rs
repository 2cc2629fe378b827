//! The editor's worklist: what a doc has yet to absorb, a page at a time.

use rustc_hash::FxHashMap;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::summary::{DisputeSummary, Evidence, ItemSummary};
use super::text::FileText;
use super::{Context, Ref};
use crate::base::Date;
use crate::model::{DocId, FilingId, SectionKey, Task, TaskKind, Worklist};
use crate::publish::route::{Page, Url};
use crate::source::Decision;

const TASKS_PER_PAGE: usize = Page::TASKS_PER_PAGE;

/// One page of the filings that are left.
#[derive(Serialize)]
pub struct PendingView {
    doc: Ref,
    /// Of all the pages: `12 filings of 9 items`. None if nothing is left.
    total: Option<String>,
    /// The day that ages are counted to.
    as_of: Option<Date>,
    /// Each section with filings left, on whichever page.
    overview: Vec<SectionCount>,
    pending: Vec<Filed>,
    /// Those of which only a reader can tell whether the doc has them.
    untraceable: Vec<Filed>,
    deferred: Vec<Filed>,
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

/// The three lists of the worklist, in the order of its pages.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Pending,
    Untraceable,
    Deferred,
}

/// Every task, in the order of the pages.
fn listed(worklist: &Worklist) -> impl Iterator<Item = (List, Task)> {
    let of = move |list| {
        let is_listed =
            move |task: &&Task| (task.kind == TaskKind::Untraceable) == (list == List::Untraceable);
        worklist.tasks.iter().filter(is_listed).map(move |&task| (list, task))
    };
    let deferred = worklist.deferred.iter().map(|&task| (List::Deferred, task));
    of(List::Pending).chain(of(List::Untraceable)).chain(deferred)
}

impl PendingView {
    /// `number` counts from 1.
    pub fn new(cx: Context, doc: DocId, number: usize) -> Self {
        let worklist = cx.wiki.worklist(doc);
        let shown: Vec<_> =
            listed(worklist).skip((number - 1) * TASKS_PER_PAGE).take(TASKS_PER_PAGE).collect();
        let by_section = |wanted: List| {
            let tasks: Vec<_> =
                shown.iter().filter(|(list, _)| *list == wanted).map(|&(_, task)| task).collect();
            let sections =
                tasks.chunk_by(|a, b| cx.wiki[a.filing].section == cx.wiki[b.filing].section);
            sections.map(|tasks| Filed::new(cx, doc, tasks)).collect()
        };
        let page = |number: usize| Ref::new(number.to_string(), page_url(cx, doc, number));
        Self {
            doc: Ref::doc(cx, doc),
            total: (!worklist.tasks.is_empty()).then(|| {
                (cx.word("pending_total"))
                    .replace("{filings}", &worklist.tasks.len().to_string())
                    .replace("{items}", &worklist.item_count.to_string())
            }),
            as_of: worklist.as_of,
            overview: overview(cx, doc),
            pending: by_section(List::Pending),
            untraceable: by_section(List::Untraceable),
            deferred: by_section(List::Deferred),
            pages: (1..=cx.atlas.pending_page_count(doc)).map(page).collect(),
        }
    }
}

fn page_url(cx: Context, doc: DocId, number: usize) -> Url {
    cx.atlas.url(&Page::Pending(doc).numbered(number))
}

fn overview(cx: Context, doc: DocId) -> Vec<SectionCount> {
    let mut counts: Vec<SectionCount> = Vec::new();
    let mut places: FxHashMap<&SectionKey, usize> = FxHashMap::default();
    let left = listed(cx.wiki.worklist(doc)).take_while(|(list, _)| *list != List::Deferred);
    for (index, (_, task)) in left.enumerate() {
        let key = &cx.wiki[task.filing].section;
        let place = *places.entry(key).or_insert_with(|| {
            let url =
                page_url(cx, doc, index / TASKS_PER_PAGE + 1).at(&task_anchor(cx, task.filing));
            let section = Ref::new(Ref::section(cx, doc, key).text, url);
            counts.push(SectionCount { section, filings: 0, corrections: 0 });
            counts.len() - 1
        });
        counts[place].filings += 1;
        counts[place].corrections += usize::from(task.kind.is_correction());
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
    fn new(cx: Context, doc: DocId, tasks: &[Task]) -> Self {
        Self {
            section: Ref::section(cx, doc, &cx.wiki[tasks[0].filing].section),
            count: tasks.len(),
            items: tasks.iter().map(|&task| TaskView::new(cx, task)).collect(),
        }
    }
}

impl TaskView {
    fn new(cx: Context, task: Task) -> Self {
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
        let sources = proposal.item.get(corpus).sources.iter().flat_map(|sources| sources.passages);
        let days = cx.wiki.worklist(doc).age_in_days(corpus[file].article.date);
        Self {
            item: ItemSummary::with_filings(cx, proposal, |other| std::ptr::eq(other, filing)),
            task_anchor: task_anchor(cx, task.filing),
            kind: task.kind,
            age: days.map(|days| cx.word("age_days").replace("{days}", &days.to_string())),
            wordings: wordings.collect(),
            sources_html: FileText::new(cx, file).excerpt(sources),
            advice: advice.collect(),
            decision_toml: Decision::example(
                &proposal.item.name(corpus),
                filing.written_number.as_ref(),
            ),
        }
    }
}
