//! The index of papers, with a column for each field that their cards commonly have.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::base::{ArxivId, distinct, ellipsized};
use crate::model::{Doc, Target};
use crate::publish::view::part::reference::citing_sections;
use crate::publish::view::part::table::{CellEntry, Column, Table};
use crate::publish::view::{Context, Ref};

/// Of the cards' fields, more than these would not fit a laptop's screen.
const FIELD_COLUMNS: usize = 6;

/// A field that is mostly longer is prose, which the paper's page shows. A longer value is cut.
const CELL_CHARS: usize = 40;

/// A field with more values than this is sorted or searched, and not chosen from.
const CHOICES: usize = 60;

/// The values of one field, for each paper that has it.
type FieldValues<'a> = FxHashMap<&'a ArxivId, String>;

pub fn papers(cx: Context) -> Table {
    let ids = || cx.wiki.papers.keys().rev();
    let rows = ids().map(|id| {
        [vec![CellEntry { class: "paper id", ..Ref::paper_id(cx, id).into() }], vec![title(cx, id)]]
    });
    let mut table = Table::new([("arxiv", "tight", false), ("title", "", false)], rows);
    for (name, values) in common_fields(cx) {
        let cell = |id| values.get(id).map(|value| field_entry(value)).into_iter().collect();
        table.push_column(field_column(cx, name, &values), ids().map(cell));
    }
    let sections: Vec<_> = ids().map(|id| sections(cx, id)).collect();
    if sections.iter().any(|cell| !cell.is_empty()) {
        table.push_column(Column::new("sections", "stacked", true), sections.into_iter());
    }
    if cx.wiki.corpus.docs.iter().any(|doc| doc.file.is_some()) {
        table.push_column(Column::new("in_doc", "tight", true), ids().map(|id| in_doc(cx, id)));
    }
    table.push_column(Column::new("remarks", "tight", true), ids().map(|id| remarks(cx, id)));
    let mentions = |id: &ArxivId| {
        vec![CellEntry::text(cx.wiki.links.mentions(&Target::Paper(id.clone())).len())]
    };
    table.push_column(Column::new("mentions", "number", false), ids().map(mentions));
    table
}

fn title(cx: Context, id: &ArxivId) -> CellEntry {
    match &cx.wiki.papers[id].title {
        Some((title, _)) => CellEntry::text(title),
        None => CellEntry::styled("muted", cx.word("title_unknown")),
    }
}

fn remarks(cx: Context, id: &ArxivId) -> Vec<CellEntry> {
    let paper = &cx.wiki.papers[id];
    let card = (!paper.cards.is_empty()).then(|| CellEntry::styled("badge", cx.word("card")));
    let disputed = (!paper.disputes.is_empty())
        .then(|| CellEntry::styled("badge severity", cx.word("disputed")));
    card.into_iter().chain(disputed).collect()
}

/// The sections that cite it, then those that an item only files it under.
fn sections(cx: Context, id: &ArxivId) -> Vec<CellEntry> {
    let citing = citing_sections(cx, id);
    let items = cx.wiki.papers[id].proposals.iter().map(|&item| &cx.wiki[item]);
    let filed =
        items.flat_map(|item| item.filings.iter().map(|filing| (item.doc, &filing.section)));
    let filed = distinct(filed).into_iter().map(|(doc, key)| Ref::section_of_site(cx, doc, key));
    let only_filed: Vec<_> =
        filed.filter(|section| citing.iter().all(|other| other.url != section.url)).collect();
    let muted =
        only_filed.into_iter().map(|section| CellEntry { class: "muted stub", ..section.into() });
    citing.into_iter().map(CellEntry::from).chain(muted).collect()
}

/// Yes or no. With several docs, each that has it, and each that has not as a choice of the filter.
pub(super) fn in_doc(cx: Context, id: &ArxivId) -> Vec<CellEntry> {
    let docs: Vec<_> = cx.wiki.corpus.docs.iter().filter(|doc| doc.file.is_some()).collect();
    let entry = |doc: &&Doc| {
        let is_in = !doc.history.citing_today(id).is_empty();
        match (is_in, docs.len()) {
            (true, 1) => CellEntry::styled("badge added", cx.word("in_doc_yes")),
            (false, 1) => CellEntry::styled("muted", cx.word("in_doc_no")),
            (true, _) => CellEntry::styled("badge added", &doc.name),
            (false, _) => {
                CellEntry::styled("choice-only", cx.words.say("not_in", &[("doc", &doc.name)]))
            }
        }
    };
    docs.iter().map(entry).collect()
}

/// The commonest short fields, in the order of the cards. The title and the id have columns already.
fn common_fields(cx: Context<'_>) -> Vec<(&str, FieldValues<'_>)> {
    let words = &cx.wiki.corpus.words;
    let mut places: FxHashMap<&str, usize> = FxHashMap::default();
    let mut fields: Vec<(&str, FieldValues)> = Vec::new();
    for id in cx.wiki.papers.keys() {
        for (name, value) in cx.wiki.card_fields(id) {
            let place = *places.entry(name).or_insert(fields.len());
            if place == fields.len() {
                fields.push((name, FieldValues::default()));
            }
            fields[place].1.insert(id, value);
        }
    }
    fields.retain(|(name, values)| {
        let short = values.values().filter(|value| value.chars().count() <= CELL_CHARS).count();
        2 * short >= values.len() && !words.title.has(name) && !words.paper_fields.has(name)
    });
    fields.sort_by_key(|(_, values)| Reverse(values.len()));
    fields.truncate(FIELD_COLUMNS);
    fields.sort_by_key(|(name, _)| places[name]);
    fields
}

fn field_column(cx: Context, name: &str, values: &FieldValues) -> Column {
    let is_numeric = values.values().all(|value| number(value).is_some());
    let choices: BTreeSet<_> = values.values().collect();
    Column::named(
        cx,
        name,
        if is_numeric { "number" } else { "field" },
        !is_numeric && choices.len() <= CHOICES,
    )
}

fn field_entry(value: &str) -> CellEntry {
    let text = ellipsized(value, 2 * CELL_CHARS);
    // As text, `1,097` would sort before `52`, and `0.5` before `0.25`.
    CellEntry { order: number(value).map(|number| (number * 1e6) as i64), ..CellEntry::text(text) }
}

fn number(value: &str) -> Option<f64> {
    value.replace(',', "").parse().ok().filter(|number: &f64| number.is_finite())
}
