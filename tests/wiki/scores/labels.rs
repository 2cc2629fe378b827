//! Reads a set's `figures.tsv`. `tests/scores/README.md` says what its columns mean.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::support::Site;

pub struct Label {
    /// In characters, from 1.
    pub columns: RangeInclusive<usize>,
    pub is_count: bool,
    pub about: Vec<String>,
    pub beside: Vec<String>,
    pub source_lines: Vec<usize>,
    pub is_asserted: bool,
}

/// The figures of each labelled line, by its file and number.
pub fn read(site: &Site) -> BTreeMap<(String, usize), Vec<Label>> {
    let list =
        |cell: &str| Vec::from_iter(cell.split(',').filter(|one| *one != "-").map(str::to_owned));
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for row in site.read("figures.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let figures = lines.entry((cells[0].to_owned(), cells[1].parse().unwrap())).or_default();
        if let [columns, kind, about, beside, source, stance] = cells[2..] {
            let (first, last) = columns.split_once('-').unwrap();
            figures.push(Label {
                columns: first.parse().unwrap()..=last.parse().unwrap(),
                is_count: kind == "count",
                about: list(about),
                beside: list(beside),
                source_lines: list(source).iter().map(|line| line.parse().unwrap()).collect(),
                is_asserted: stance == "asserted",
            });
        }
    }
    lines
}
