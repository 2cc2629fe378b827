//! The table of an index, as data that a template and `table.js` both draw.

use serde::Serialize;

use crate::base::{Date, distinct};
use crate::publish::route::Url;
use crate::publish::view::{Context, Ref};

/// Further values can still be typed into the filter field.
const CHOICES_PER_FILTER: usize = 200;

/// The columns that count, or take the first of, all the briefings and notes.
const TOTALS: [&str; 3] = ["mentions", "topic_mentions", "topic_first"];

const NO_DATE: &str = "—";

/// Columns, and rows of as many cells.
#[derive(Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

/// A column's heading and style.
#[derive(Serialize)]
pub struct Column {
    /// The key of its heading among the theme's words, and of its filter in the page's address.
    pub word: String,
    /// The heading, where it is the team's own word. The theme then adds it to its words.
    #[serde(skip)]
    pub label: Option<String>,
    /// The column's CSS classes.
    pub class: &'static str,
    /// Whether readers choose among its values.
    is_filter: bool,
}

/// One cell for each column. A cell holds any number of entries.
#[derive(Serialize)]
pub struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub cells: Vec<Vec<CellEntry>>,
}

/// A word, a badge or a link in a cell.
#[derive(Serialize)]
pub struct CellEntry {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<Url>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub class: &'static str,
    /// Its rank, where the column does not sort by text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<i64>,
}

impl Column {
    pub fn new(word: &str, class: &'static str, is_filter: bool) -> Self {
        Self { word: word.to_owned(), label: None, class, is_filter }
    }

    /// A column that users' text names. Its key is that name, unless the key has a meaning already.
    pub fn named(cx: Context, label: &str, class: &'static str, is_filter: bool) -> Self {
        const TABLE_CHOICES: [&str; 6] = ["q", "from", "to", "sort", "rows", "steps"];
        let is_taken =
            cx.words.has(label) || TABLE_CHOICES.contains(&label) || label.starts_with('-');
        let word = if is_taken { format!("card.{label}") } else { label.to_owned() };
        Self { word, label: Some(label.to_owned()), class, is_filter }
    }
}

impl CellEntry {
    pub fn styled(class: &'static str, text: impl ToString) -> Self {
        Self { text: text.to_string(), url: None, class, order: None }
    }

    pub fn text(text: impl ToString) -> Self {
        Self::styled("", text)
    }
}

impl From<Ref> for CellEntry {
    fn from(to: Ref) -> Self {
        Self { url: Some(to.url), ..Self::styled(if to.stub { "stub" } else { "" }, to.text) }
    }
}

impl Table {
    pub fn new<const N: usize>(
        columns: [(&'static str, &'static str, bool); N],
        rows: impl Iterator<Item = [Vec<CellEntry>; N]>,
    ) -> Self {
        Self {
            columns: columns
                .map(|(word, class, is_filter)| Column::new(word, class, is_filter))
                .into(),
            rows: rows.map(|cells| Row { id: None, cells: cells.into() }).collect(),
        }
    }

    /// `cells` has one for each row.
    pub fn push_column(&mut self, column: Column, cells: impl Iterator<Item = Vec<CellEntry>>) {
        self.columns.push(column);
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.cells.push(cell));
    }

    pub fn choices(&self) -> Vec<Vec<String>> {
        let values = |(index, column): (usize, &Column)| {
            let pieces =
                self.rows.iter().filter(|_| column.is_filter).flat_map(|row| &row.cells[index]);
            let mut values =
                distinct(pieces.map(|piece| piece.text.clone()).filter(|text| !text.is_empty()));
            values.truncate(CHOICES_PER_FILTER);

            values.sort_by_cached_key(|text| with_padded_numbers(text));
            values
        };
        self.columns.iter().enumerate().map(values).collect()
    }

    /// Whether readers can filter it by a range of days.
    pub fn has_dates(&self) -> bool {
        let column = self.columns.iter().position(|column| column.word == "date");
        let is_dated = |cell: &[CellEntry]| cell.iter().any(|entry| entry.text != NO_DATE);
        column.is_some_and(|column| self.rows.iter().any(|row| is_dated(&row.cells[column])))
    }

    /// Drops the columns in which no row has anything.
    pub fn without_empty_columns(self) -> Self {
        self.without_columns(|table, column| {
            table.rows.iter().all(|row| row.cells[column].is_empty())
        })
    }

    /// Drops the columns that a partial export cannot fill truly.
    pub fn without_totals(self) -> Self {
        self.without_columns(|table, column| TOTALS.contains(&table.columns[column].word.as_ref()))
    }

    fn without_columns(mut self, is_dropped: impl Fn(&Self, usize) -> bool) -> Self {
        for column in (0..self.columns.len()).rev() {
            if is_dropped(&self, column) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.cells.remove(column));
            }
        }
        self
    }

    pub fn first(mut self, rows: usize) -> Self {
        self.rows.truncate(rows);
        self
    }
}

pub fn day(date: Option<Date>) -> Vec<CellEntry> {
    vec![date.map_or_else(|| CellEntry::styled("muted", NO_DATE), CellEntry::text)]
}

/// A key that sorts numbers by their value: §1.(2), §1.(10), §2.(1).
fn with_padded_numbers(text: &str) -> Vec<u8> {
    const DIGITS: usize = 12;
    let mut key = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

#[cfg(test)]
mod tests {
    #[test]
    fn choices_sort_by_the_value_of_their_numbers() {
        assert!(["§1.(2)", "§1.(10)", "§2.(1)"].map(super::with_padded_numbers).is_sorted());
    }
}
