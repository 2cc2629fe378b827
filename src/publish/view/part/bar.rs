//! One bar of a chart of activity over time.

use serde::Serialize;

use crate::base::Date;

/// As the `activity` component takes it.
#[derive(Serialize)]
pub struct Bar {
    pub from: Date,
    pub count: usize,
    /// In percent of the tallest.
    height: usize,
}

impl Bar {
    /// It has no height until it is scaled.
    pub fn new(from: Date, count: usize) -> Self {
        Self { from, count, height: 0 }
    }

    pub fn scale_to(&mut self, tallest: usize) {
        self.height = (100 * self.count).div_ceil(tallest);
    }
}
