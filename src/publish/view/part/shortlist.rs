//! A list that a page shows only the start of.

use serde::Serialize;

/// The first of some things, and how many there are in all.
#[derive(Serialize)]
pub struct Shortlist<T> {
    shown: Vec<T>,
    pub total: usize,
}

impl<T> Shortlist<T> {
    pub fn new<S>(all: &[S], most: usize, show: impl Fn(&S) -> T) -> Self {
        Self { total: all.len(), shown: all.iter().take(most).map(show).collect() }
    }
}
