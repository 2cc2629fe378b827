//! A doc's own page, and the page of what it has yet to absorb.

use chrono::TimeDelta;
use serde::Serialize;

use super::summary::ItemSummary;
use super::text::{Title, without};
use super::{Ref, Viewer};
use crate::base::Date;
use crate::model::{DocId, Filing, FilingStatus, Proposal, Section, SectionKey, VersionId};

const ACTIVITY_BARS: i64 = 12;

/// The pending page lists this many of a section's items, newest first, and counts the rest.
const ITEMS_PER_SECTION: usize = 20;

#[derive(Serialize)]
pub struct DocView {
    doc: Ref,
    title: Title,
    source: Option<String>,
    version: Option<Ref>,
    /// The text before the first section.
    html: String,
    sections: Vec<SectionRow>,
    removed: Vec<Ref>,
}

#[derive(Serialize)]
pub struct SectionRow {
    section: Ref,
    depth: u8,
    papers: usize,
    items: usize,
    disputes: usize,
    changed_in: Option<Ref>,
    /// Its changes and filed items in each period of the doc's life, oldest first.
    activity: Vec<Bar>,
}

#[derive(Serialize)]
struct Bar {
    from: Date,
    count: usize,
    /// Out of 100, on one scale for all sections.
    height: usize,
}

#[derive(Serialize)]
pub struct PendingView {
    doc: Ref,
    pending: Vec<Filed>,
    /// Items of the newest version's briefings that have no paper to trace, so a reader must judge.
    untraceable: Vec<Filed>,
}

#[derive(Serialize)]
struct Filed {
    section: Ref,
    count: usize,
    items: Vec<ItemSummary>,
}

impl Viewer<'_> {
    pub fn doc(&self, doc: DocId) -> DocView {
        let (own, sections) = (&self.wiki.corpus[doc], self.wiki.sections(doc));
        let (title, html) =
            match sections.iter().find(|section| section.is_front()).and_then(Section::passages) {
                Some((file, passages)) => {
                    let (title, taken) = self.file_title(file);
                    (title, self.dated_passages(file, without(passages, taken)))
                }
                None => (Title::plain(own.name.clone()), String::new()),
            };
        let removed =
            sections.iter().filter(|section| !section.is_current() && !section.is_front());
        DocView {
            doc: self.doc_ref(doc),
            title,
            source: own.file.map(|file| self.wiki.corpus[file].article.path.to_string()),
            version: own.history.newest().map(|last| self.known_version_ref(doc, last)),
            html,
            sections: self.section_rows(doc),
            removed: removed.map(|section| self.section_ref(doc, &section.key)).collect(),
        }
    }

    pub(super) fn section_rows(&self, doc: DocId) -> Vec<SectionRow> {
        let (sections, history) = (self.wiki.sections(doc), &self.wiki.corpus[doc].history);
        let filed_on = |item: &Proposal| self.wiki.corpus[item.item.file].article.date;
        let days = history
            .versions
            .iter()
            .filter_map(|version| version.date)
            .chain(self.wiki.filed_under(doc, |_| true).filter_map(filed_on));
        let days: Vec<_> = days.collect();
        let life = days.iter().min().copied().zip(days.iter().max().copied());
        let row = |section: &Section| {
            let is_shown = |key: &SectionKey| sections[key].host == section.key;
            let shown = || sections.on_page(&section.key);
            let changes = shown().filter_map(|shown| {
                Some((history.lineages[shown.lineage()?.0].states.last()?.0, shown.lineage()?))
            });
            let states =
                shown().filter_map(Section::lineage).flat_map(|id| &history.lineages[id.0].states);
            let changed = states
                .filter(|&&(version, _)| version > VersionId::OLDEST)
                .filter_map(|&(version, _)| history[version].date);
            let events = changed.chain(self.wiki.filed_under(doc, is_shown).filter_map(filed_on));
            SectionRow {
                section: self.section_ref(doc, &section.key),
                activity: life.map(|(first, last)| bars(first, last, events)).unwrap_or_default(),
                depth: section.heading.depth,
                papers: crate::model::distinct(
                    shown().flat_map(|shown| self.wiki.papers_of(doc, shown)),
                )
                .len(),
                items: self.wiki.filed_under(doc, is_shown).count(),
                disputes: self
                    .wiki
                    .disputes(doc)
                    .values()
                    .filter(|dispute| dispute.sections.iter().any(is_shown))
                    .count(),
                changed_in: changes.max().filter(|&(version, _)| version > VersionId::OLDEST).map(
                    |(version, id)| Ref {
                        url: self.atlas.change_url(doc, version, id),
                        ..self.known_version_ref(doc, version)
                    },
                ),
            }
        };
        let mut rows: Vec<_> = sections
            .iter()
            .filter(|section| section.is_current() && section.has_page())
            .map(row)
            .collect();
        let tallest = rows
            .iter()
            .flat_map(|row| &row.activity)
            .map(|bar| bar.count)
            .max()
            .unwrap_or(0)
            .max(1);
        rows.iter_mut()
            .flat_map(|row| &mut row.activity)
            .for_each(|bar| bar.height = (100 * bar.count).div_ceil(tallest));
        rows
    }

    pub fn pending(&self, doc: DocId) -> PendingView {
        let corpus = &self.wiki.corpus;
        let history = &corpus[doc].history;
        let is_fresh = |item: &Proposal| {
            let baseline =
                corpus[item.item.file].briefing().and_then(|outline| outline.baseline.as_ref());
            let newest = self.wiki.proposals.iter().rfind(|other| other.doc == doc);
            let written_against = history.as_of(baseline, corpus[item.item.file].article.date);
            written_against.is_some() && written_against == history.newest()
                || newest.is_some_and(|newest| newest.item.file == item.item.file)
        };
        PendingView {
            doc: self.doc_ref(doc),
            pending: self.filed(doc, FilingStatus::Pending, |_| true),
            untraceable: self.filed(doc, FilingStatus::Untraceable, is_fresh),
        }
    }

    fn filed(
        &self,
        doc: DocId,
        status: FilingStatus,
        wanted: impl Fn(&Proposal) -> bool,
    ) -> Vec<Filed> {
        let by_section = self.wiki.sections(doc).iter().map(|section| {
            let is_open =
                |filing: &Filing| filing.section == section.key && filing.status == status;
            let items =
                self.wiki.proposals.iter().rev().filter(|item| {
                    item.doc == doc && item.filings.iter().any(is_open) && wanted(item)
                });
            Filed {
                section: self.section_ref(doc, &section.key),
                count: items.clone().count(),
                items: items
                    .take(ITEMS_PER_SECTION)
                    .map(|item| self.item_with(item, is_open))
                    .collect(),
            }
        });
        by_section.filter(|filed| !filed.items.is_empty()).collect()
    }
}

/// Counts events in equal periods of whole days, the last of which ends on `last`.
fn bars(first: Date, last: Date, events: impl Iterator<Item = Date>) -> Vec<Bar> {
    let life = (last - first).num_days();
    let period = life / ACTIVITY_BARS + 1;
    let bar = |back: i64| Bar {
        from: last - TimeDelta::days((back + 1) * period - 1),
        count: 0,
        height: 0,
    };
    let mut bars: Vec<_> = (0..=life / period).map(bar).collect();
    events.for_each(|day| bars[((last - day).num_days() / period) as usize].count += 1);
    bars.reverse();
    bars
}
