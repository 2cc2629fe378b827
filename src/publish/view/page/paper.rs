//! A paper's page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{ArxivId, distinct};
use crate::model::{
    FileId, FileRole, Mention, MentionRole, PaperEvent, Proposal, Target, TitleSource,
};
use crate::publish::bibtex;
use crate::publish::route::Page;
use crate::publish::view::part::backlinks::Backlinks;
use crate::publish::view::part::reference::citing_sections;
use crate::publish::view::part::summary::{DisputeSummary, ItemSummary, PaperSummary};
use crate::publish::view::part::text::{FileText, without};
use crate::publish::view::{Context, Ref};
use crate::source::ArxivRecord;

const RELATED_PAPERS: usize = 8;
/// Each quote runs to a screen, and the backlinks below list the rest.
const QUOTED_ITEMS: usize = 2;
const QUOTED_NOTES: usize = 2;

/// A passage with more links than this says little about which papers belong together.
const LINKS_IN_A_TELLING_PASSAGE: usize = 60;

/// All that the wiki knows of a paper.
#[derive(Serialize)]
pub struct PaperView<'a> {
    id: ArxivId,
    title: Option<String>,
    title_source: Option<TitleSource>,
    /// What `fetch` got from arXiv.
    record: Option<&'a ArxivRecord>,
    bibtex: Option<String>,
    /// Those most often cited in the same passage.
    related: Vec<PaperSummary>,
    /// What its newest items say of it.
    said: Vec<ItemText>,
    cards: Vec<NoteText>,
    /// Its entries in the newest notes that list papers, such as a daily digest.
    entries: Vec<NoteText>,
    items: Vec<ItemSummary>,
    disputes: Vec<DisputeSummary>,
    first_briefed: Option<Ref>,
    timeline: Vec<Event>,
    /// The sections that cite it today.
    sections: Vec<Ref>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
struct ItemText {
    item: ItemSummary,
    html: String,
}

#[derive(Serialize)]
struct NoteText {
    note: Ref,
    html: String,
}

#[derive(Serialize)]
struct Event {
    doc: Ref,
    version: Ref,
    step: PaperEvent,
}

impl<'a> PaperView<'a> {
    pub fn new(cx: Context<'a>, id: &ArxivId) -> Self {
        let (corpus, paper) = (&cx.wiki.corpus, &cx.wiki.papers[id]);
        let target = Target::Paper(id.clone());
        let briefed = cx
            .wiki
            .links
            .mentions(&target)
            .iter()
            .filter(|mention| corpus[mention.file].briefing().is_some());
        let first = briefed.min_by_key(|mention| {
            let date = corpus[mention.file].article.date;
            (date.is_none(), date, mention.role)
        });
        Self {
            id: id.clone(),
            title: paper.title.as_ref().map(|(title, _)| title.clone()),
            title_source: paper.title.as_ref().map(|&(_, source)| source),
            record: corpus.metadata.get(id),
            bibtex: corpus.metadata.get(id).map(|_| bibtex::entry_of(cx.wiki, id)),
            related: related(cx, id),
            said: paper
                .proposals
                .iter()
                .rev()
                .filter_map(|&item| ItemText::new(cx, &cx.wiki[item], id))
                .take(QUOTED_ITEMS)
                .collect(),
            cards: paper.cards.iter().map(|&card| NoteText::of_card(cx, card)).collect(),
            entries: entries(cx, id),
            items: paper
                .proposals
                .iter()
                .rev()
                .map(|&index| ItemSummary::with_few_papers(cx, &cx.wiki[index]))
                .collect(),
            disputes: paper
                .disputes
                .iter()
                .map(|(doc, dispute)| DisputeSummary::new(cx, *doc, dispute))
                .collect(),
            first_briefed: first
                .filter(|_| cx.wiki.since.is_none())
                .map(|mention| Ref::passage(cx, mention.file, cx.wiki.links.of(mention).passage)),
            timeline: paper
                .timeline
                .iter()
                .map(|&(doc, version, step)| Event {
                    doc: Ref::doc(cx, doc),
                    version: Ref::known_version(cx, doc, version),
                    step,
                })
                .collect(),
            sections: citing_sections(cx, id),
            backlinks: Backlinks::new(cx, &Page::Paper(id.clone())),
        }
    }
}

impl ItemText {
    fn new(cx: Context, proposal: &Proposal, paper: &ArxivId) -> Option<Self> {
        let passages = cx.wiki.passages_on_paper(proposal, paper);
        (!passages.is_empty()).then(|| Self {
            item: ItemSummary::with_few_papers(cx, proposal),
            html: FileText::new(cx, proposal.item.file).excerpt(passages),
        })
    }
}

impl NoteText {
    fn of_card(cx: Context, id: FileId) -> Self {
        let article = &cx.wiki.corpus[id].article;
        Self {
            note: Ref::file(cx, id),
            html: FileText::new(cx, id).excerpt(without(article.tree.all(), article.title_passage)),
        }
    }
}

fn entries(cx: Context, id: &ArxivId) -> Vec<NoteText> {
    let corpus = &cx.wiki.corpus;
    let mentions = cx.wiki.links.mentions(&Target::Paper(id.clone())).iter();
    let mut in_notes: Vec<_> = mentions
        .filter(|mention| matches!(corpus[mention.file].role, FileRole::Note(None)))
        .collect();
    in_notes.sort_by_key(|mention| Reverse(corpus[mention.file].article.date));
    let entry = |of_note: &[&Mention]| {
        let (note, passages) =
            (of_note[0].file, of_note.iter().find_map(|mention| cx.wiki.list_entry_at(mention))?);
        Some(NoteText {
            note: Ref::file(cx, note),
            html: FileText::new(cx, note).excerpt(passages),
        })
    };
    in_notes.chunk_by(|a, b| a.file == b.file).filter_map(entry).take(QUOTED_NOTES).collect()
}

fn related(cx: Context, id: &ArxivId) -> Vec<PaperSummary> {
    let links = &cx.wiki.links;
    let citing = links
        .mentions(&Target::Paper(id.clone()))
        .iter()
        .filter(|mention| mention.role != MentionRole::Lists);
    let mut counts: BTreeMap<&ArxivId, usize> = BTreeMap::new();
    for (file, passage) in distinct(citing.map(|mention| (mention.file, links.of(mention).passage)))
    {
        let beside = Some(links.within(file, passage.alone()))
            .filter(|all| all.len() <= LINKS_IN_A_TELLING_PASSAGE);
        for other in distinct(beside.into_iter().flatten().filter_map(|link| link.paper.as_ref())) {
            *counts.entry(other).or_default() += 1;
        }
    }
    let mut others: Vec<_> = counts.into_iter().filter(|&(other, _)| other != id).collect();
    others.sort_by_key(|&(_, count)| Reverse(count));
    others.into_iter().take(RELATED_PAPERS).map(|(other, _)| PaperSummary::new(cx, other)).collect()
}
