//! What the program is busy with, for a terminal to show. Like a log, it is one for the process.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Gets a line that takes the place of the one before. An empty one ends the work.
static OBSERVER: OnceLock<fn(&str)> = OnceLock::new();

/// The names of the tasks that are under way, the outermost first.
static UNDER_WAY: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// How many lines a task gives, at most.
const UPDATES: usize = 50;

/// One task, which lasts until this is dropped.
pub struct Progress {
    name: &'static str,
    total: usize,
    done: AtomicUsize,
}

impl Progress {
    pub fn observe(show: fn(&str)) {
        OBSERVER.get_or_init(|| show);
    }

    /// `total` is how often it will [`advance`](Self::advance), if at all.
    pub fn start(name: &'static str, total: usize) -> Self {
        update(|names| names.push(name));
        Self { name, total, done: AtomicUsize::new(0) }
    }

    pub fn advance(&self) {
        let Some(show) = OBSERVER.get() else { return };
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if done.is_multiple_of(self.total / UPDATES + 1) {
            show(&format!("{}: {done} of {}", self.name, self.total));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        update(|names| {
            _ = names.iter().rposition(|&name| name == self.name).map(|at| names.remove(at))
        });
    }
}

fn update(change: impl FnOnce(&mut Vec<&'static str>)) {
    let Some(show) = OBSERVER.get() else { return };
    let mut names = UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut names);
    show(&names.last().map(|name| format!("{name}…")).unwrap_or_default());
}
