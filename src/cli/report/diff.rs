//! `livingwiki diff --format json`.

use serde::Serialize;

use crate::base::{ArxivId, SectionNumber, VersionLabel};
use crate::model::{Comparison, DisputeTurnover, SectionChange, Turnover};

#[derive(Serialize)]
pub struct Json<'a> {
    old: &'a VersionLabel,
    new: &'a VersionLabel,
    sections: Vec<Section<'a>>,
    papers: &'a Turnover<ArxivId>,
    disputes: &'a DisputeTurnover,
}

#[derive(Serialize)]
struct Section<'a> {
    number: Option<&'a SectionNumber>,
    title: &'a str,
    change: SectionChange,
}

/// Lists only the sections whose own heading or text changed.
pub fn json(comparison: &Comparison) -> Json<'_> {
    let changed = comparison
        .sections
        .iter()
        .filter(|diff| diff.heading().depth > 0 && diff.change != SectionChange::Moved);
    let sections = changed.map(|diff| Section {
        number: diff.heading().number.as_ref(),
        title: &diff.heading().title,
        change: diff.change,
    });
    Json {
        old: &comparison.old,
        new: &comparison.new,
        sections: sections.collect(),
        papers: &comparison.papers,
        disputes: &comparison.disputes,
    }
}
