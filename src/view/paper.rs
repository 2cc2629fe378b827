//! A paper's page, and the index of papers.

use serde::Serialize;

use super::backlinks::Backlinks;
use super::summary::{DisputeSummary, ItemSummary, PaperSummary};
use super::text::without;
use super::{Ref, Viewer};
use crate::corpus::{DocId, FileId};
use crate::graph::{SectionKey, Step, Target, TitleSource};
use crate::id::ArxivId;
use crate::route::Page;

#[derive(Serialize)]
pub struct PaperView {
    id: ArxivId,
    title: Option<String>,
    title_source: Option<TitleSource>,
    cards: Vec<Card>,
    items: Vec<ItemSummary>,
    disputes: Vec<DisputeSummary>,
    first_briefed: Option<Ref>,
    timeline: Vec<Event>,
    /// The sections that cite it today.
    sections: Vec<Ref>,
    backlinks: Backlinks,
}

#[derive(Serialize)]
struct Card {
    note: Ref,
    html: String,
}

#[derive(Serialize)]
struct Event {
    doc: Ref,
    version: Ref,
    step: Step,
}

#[derive(Serialize)]
pub struct PapersView {
    papers: Vec<PaperSummary>,
}

impl Viewer<'_> {
    pub fn paper(&self, id: &ArxivId) -> PaperView {
        let (corpus, paper) = (&self.wiki.corpus, &self.wiki.papers[id]);
        let target = Target::Paper(id.clone());
        let briefed = self
            .wiki
            .links
            .mentions(&target)
            .iter()
            .filter(|mention| corpus[mention.file].briefing().is_some());
        let first = briefed.min_by_key(|mention| {
            let date = corpus[mention.file].article.date;
            (date.is_none(), date, mention.role)
        });
        let citing = |doc: DocId| {
            let today = corpus[doc].history.versions.last().into_iter();
            today
                .flat_map(|version| version.citing(id))
                .map(move |section| self.section_ref(doc, &SectionKey::Held(section)))
        };
        PaperView {
            id: id.clone(),
            title: paper.title.as_ref().map(|(title, _)| title.clone()),
            title_source: paper.title.as_ref().map(|&(_, source)| source),
            cards: paper.cards.iter().map(|&card| self.card(card)).collect(),
            items: paper
                .proposals
                .iter()
                .rev()
                .map(|&index| self.item(&self.wiki.proposals[index]))
                .collect(),
            disputes: paper
                .disputes
                .iter()
                .map(|(doc, dispute)| self.dispute_summary(*doc, dispute))
                .collect(),
            first_briefed: first.map(|mention| Ref {
                url: self.atlas.passage_url(mention.file, self.wiki.links.of(mention).passage),
                ..self.file_ref(mention.file)
            }),
            timeline: paper
                .timeline
                .iter()
                .map(|&(doc, version, step)| Event {
                    doc: self.doc_ref(doc),
                    version: self.held_version_ref(doc, version),
                    step,
                })
                .collect(),
            sections: corpus.doc_ids().flat_map(citing).collect(),
            backlinks: self.backlinks(&Page::Paper(id.clone())),
        }
    }

    fn card(&self, id: FileId) -> Card {
        let article = &self.wiki.corpus[id].article;
        Card {
            note: self.file_ref(id),
            html: self.excerpt(id, without(0..article.tree.passages.len(), article.title_passage)),
        }
    }

    pub fn papers(&self) -> PapersView {
        PapersView {
            papers: self.wiki.papers.keys().rev().map(|id| self.paper_summary(id)).collect(),
        }
    }
}
