//! Which page of the worklist holds each filing.
//!
//! The first page has the corrections and the newest filings, of whichever section. The others are
//! counted off from the oldest, so that a new briefing changes only the first page and the last few.

use std::cmp::Reverse;

use crate::model::{DocId, Task, TaskKind, Wiki};

const TASKS_PER_PAGE: usize = 100;

/// The three lists of the worklist, in their order on a page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TaskList {
    Pending,
    Untraceable,
    Deferred,
}

/// The filings on one page, list by list and section by section.
pub type WorklistPage = Vec<(TaskList, Task)>;

/// There is always a first page.
pub fn pages(wiki: &Wiki, doc: DocId) -> Vec<WorklistPage> {
    let worklist = wiki.worklist(doc);
    let list_of = |task: &Task| match task.kind {
        TaskKind::Untraceable => TaskList::Untraceable,
        _ => TaskList::Pending,
    };
    let left = worklist.tasks.iter().map(|task| (list_of(task), *task));
    let deferred = worklist.deferred.iter().map(|&task| (TaskList::Deferred, task));
    let mut tasks: Vec<_> = left.chain(deferred).enumerate().collect();

    // Of one day's filings, the last leave the first page first.
    let recency = |task: Task| (wiki.briefed_on(task), Reverse(task.filing));
    tasks.sort_by_key(|&(_, (list, task))| {
        (list == TaskList::Deferred, !task.kind.is_correction(), Reverse(recency(task)))
    });
    let on_first_page = tasks.len().min(TASKS_PER_PAGE);
    let (first, later) = tasks.split_at_mut(on_first_page);
    later.sort_by_key(|&(_, (_, task))| recency(task));

    let in_worklist_order = |page: &mut [(usize, (TaskList, Task))]| {
        page.sort_by_key(|&(place, (list, _))| (list, place));
        page.iter().map(|&(_, listed)| listed).collect()
    };
    [first].into_iter().chain(later.chunks_mut(TASKS_PER_PAGE)).map(in_worklist_order).collect()
}
