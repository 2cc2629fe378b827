//! A doc's front page, and its table of sections.

use chrono::TimeDelta;
use serde::Serialize;

use crate::base::Date;
use crate::model::{DocId, Proposal, Section, SectionKey, VersionId};
use crate::publish::view::part::bar::Bar;
use crate::publish::view::part::extract::papers_on_section_page;
use crate::publish::view::part::text::{FileText, Title, without};
use crate::publish::view::{Context, Ref};

const ACTIVITY_BARS: i64 = 12;

/// A doc's opening text and its sections.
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

/// A section, with counts of what bears on it.
#[derive(Serialize)]
pub struct SectionRow {
    section: Ref,
    depth: u8,
    papers: usize,
    items: usize,
    /// The open ones.
    disputes: usize,
    changed_in: Option<Ref>,
    /// Its changes and filed items in each period of the doc's life, oldest first.
    /// All sections share one scale.
    activity: Vec<Bar>,
}

impl DocView {
    pub fn new(cx: Context, doc: DocId) -> Self {
        let (living_doc, sections) = (&cx.wiki.corpus[doc], cx.wiki.sections(doc));
        let (title, html) =
            match sections.iter().find(|section| section.is_front()).and_then(Section::passages) {
                Some((file, passages)) => {
                    let (title, taken) = FileText::new(cx, file).title();
                    (title, FileText::new(cx, file).html_with_ages(without(passages, taken)))
                }
                None => (Title::plain(living_doc.name.clone()), String::new()),
            };
        let removed =
            sections.iter().filter(|section| !section.is_current() && !section.is_front());
        Self {
            doc: Ref::doc(cx, doc),
            title,
            source: living_doc.file.map(|file| cx.wiki.corpus[file].article.path.to_string()),
            version: living_doc.history.newest().map(|last| Ref::known_version(cx, doc, last)),
            html,
            sections: SectionRow::all(cx, doc),
            removed: removed.map(|section| Ref::section(cx, doc, &section.key)).collect(),
        }
    }
}

impl SectionRow {
    pub fn all(cx: Context, doc: DocId) -> Vec<Self> {
        let (sections, history) = (cx.wiki.sections(doc), &cx.wiki.corpus[doc].history);
        let filed_on = |item: &Proposal| cx.wiki.corpus[item.item.file].article.date;
        let days = history
            .versions
            .iter()
            .filter_map(|version| version.date)
            .chain(cx.wiki.filed_under(doc, |_| true).filter_map(filed_on));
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
            let events = changed.chain(cx.wiki.filed_under(doc, is_shown).filter_map(filed_on));
            Self {
                section: Ref::section(cx, doc, &section.key),
                activity: life.map(|(first, last)| bars(first, last, events)).unwrap_or_default(),
                depth: section.heading.depth,
                papers: papers_on_section_page(cx.wiki, doc, &section.key).len(),
                items: cx.wiki.filed_under(doc, is_shown).count(),
                disputes: cx
                    .wiki
                    .disputes(doc)
                    .values()
                    .filter(|dispute| dispute.is_open() && dispute.sections.iter().any(is_shown))
                    .count(),
                changed_in: changes
                    .max()
                    .filter(|&(version, _)| version > VersionId::OLDEST)
                    .map(|(version, id)| Ref::change(cx, doc, version, id)),
            }
        };
        let mut rows: Vec<_> = cx.wiki.listed_sections(doc).map(row).collect();
        if cx.wiki.since.is_some() {
            rows.iter_mut().for_each(Self::forget_counts);
        }
        let tallest = rows
            .iter()
            .flat_map(|row| &row.activity)
            .map(|bar| bar.count)
            .max()
            .unwrap_or(0)
            .max(1);
        rows.iter_mut().flat_map(|row| &mut row.activity).for_each(|bar| bar.scale_to(tallest));
        rows
    }

    /// For a partial export, which lacks some of what they count. A zero shows as nothing.
    fn forget_counts(&mut self) {
        (self.items, self.disputes, self.activity) = (0, 0, Vec::new());
        if self.section.stub {
            self.papers = 0;
        }
    }
}

/// Counts events in equal periods of whole days, the last of which ends on `last`.
fn bars(first: Date, last: Date, events: impl Iterator<Item = Date>) -> Vec<Bar> {
    let life = (last - first).num_days();
    let period = life / ACTIVITY_BARS + 1;
    let bar = |back: i64| Bar::new(last - TimeDelta::days((back + 1) * period - 1), 0);
    let mut bars: Vec<_> = (0..=life / period).map(bar).collect();
    events.for_each(|day| bars[((last - day).num_days() / period) as usize].count += 1);
    bars.reverse();
    bars
}
