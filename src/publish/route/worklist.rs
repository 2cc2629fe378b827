//! Which page of the worklist holds each filing.
//!
//! The first page has the corrections and the newest filings, of whichever section. The others are
//! counted off from the oldest, so that a new briefing changes only the first page and the last few.

use std::cmp::Reverse;

use crate::model::{DocId, Task, Wiki};

const TASKS_PER_PAGE: usize = 100;

/// The filings on one page, list by list and section by section.
pub type WorklistPage = Vec<Task>;

/// There is always a first page.
pub fn pages(wiki: &Wiki, doc: DocId) -> Vec<WorklistPage> {
    let worklist = wiki.worklist(doc);
    let all = worklist.tasks.iter().chain(&worklist.set_aside);
    let mut tasks: Vec<_> = all.copied().enumerate().collect();

    // Of one day's filings, the last leave the first page first.
    let recency = |task: Task| (wiki.briefed_on(task), Reverse(task.filing));
    tasks.sort_by_key(|&(_, task)| {
        (!task.list.is_left(), !task.kind.is_correction(), Reverse(recency(task)))
    });
    let on_first_page = tasks.len().min(TASKS_PER_PAGE);
    let (first, later) = tasks.split_at_mut(on_first_page);
    later.sort_by_key(|&(_, task)| recency(task));

    let in_worklist_order = |page: &mut [(usize, Task)]| {
        page.sort_by_key(|&(place, task)| (task.list, place));
        page.iter().map(|&(_, task)| task).collect()
    };
    [first].into_iter().chain(later.chunks_mut(TASKS_PER_PAGE)).map(in_worklist_order).collect()
}
