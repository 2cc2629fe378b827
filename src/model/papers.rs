//! Every paper that any file or version names, and what is known of it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{ArxivId, DisputeId, Vocabulary};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::disputes::Dispute;
use crate::model::filings::{Proposal, ProposalId};
use crate::model::history::{Block, VersionId};
use crate::model::links::{Links, Target};
use crate::model::titles;
use crate::parse::find_references;

#[derive(Default)]
pub struct Paper {
    pub title: Option<(String, TitleSource)>,
    /// The team's own name for it, where arXiv's title has taken that name's place.
    pub short_title: Option<String>,
    /// Whether a file names it today, rather than only an earlier version.
    pub is_current: bool,
    pub cards: Vec<FileId>,
    /// The items about it, oldest first.
    pub proposals: Vec<ProposalId>,
    /// The open disputes that are about it.
    pub disputes: Vec<(DocId, DisputeId)>,
    /// Each version in which a doc began or ceased to cite it, oldest first.
    pub timeline: Vec<(DocId, VersionId, PaperEvent)>,
}

impl Paper {
    /// Its title, then the team's own name for it.
    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        self.title.iter().map(|(title, _)| title).chain(&self.short_title).map(String::as_str)
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TitleSource {
    Arxiv,
    Card,
    Citation,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PaperEvent {
    /// The oldest version at hand cites it, so when it entered is unknown.
    Present,
    /// Likewise for a later version, when the one before it could not be read.
    PresentAfterGap,
    Entered,
    Left,
}

pub(super) fn catalogue(
    corpus: &Corpus,
    links: &Links,
    proposals: &[Proposal],
    disputes: &[BTreeMap<DisputeId, Dispute>],
) -> BTreeMap<ArxivId, Paper> {
    let mut papers: BTreeMap<ArxivId, Paper> = BTreeMap::new();
    for target in links.targets() {
        if let Target::Paper(id) = target {
            papers.entry(id.clone()).or_default().is_current = true;
        }
    }
    for (file, card) in corpus.files().filter_map(|(id, file)| Some((id, file.card()?))) {
        let paper = papers.entry(card.paper.clone()).or_default();
        paper.is_current = true;
        paper.cards.push(file);
    }
    for proposal in proposals {
        for id in &proposal.papers {
            papers.entry(id.clone()).or_default().proposals.push(proposal.id);
        }
    }
    for (doc, register) in corpus.doc_ids().zip(disputes) {
        for (dispute, id) in register
            .iter()
            .flat_map(|(dispute, entry)| entry.marked_papers().iter().map(move |id| (dispute, id)))
        {
            papers.entry(id.clone()).or_default().disputes.push((doc, dispute.clone()));
        }
    }
    papers
        .par_iter_mut()
        .for_each(|(id, paper)| paper.title = title_of(corpus, links, proposals, id, paper));
    for doc in corpus.doc_ids() {
        add_history(corpus, doc, &mut papers);
    }
    for (id, paper) in &mut papers {
        if let Some(record) = corpus.metadata.get(id).filter(|record| !record.title.is_empty()) {
            paper.short_title = paper
                .title
                .replace((record.title.clone(), TitleSource::Arxiv))
                .map(|(title, _)| title);
        }
    }
    papers
}

fn add_history(corpus: &Corpus, doc: DocId, papers: &mut BTreeMap<ArxivId, Paper>) {
    let history = &corpus[doc].history;
    let (mut seen, mut named) = (FxHashSet::default(), FxHashSet::default());
    let texts = history.lineages.iter().flat_map(|lineage| lineage.texts().rev());
    for block in texts
        .flat_map(|text| &text.blocks)
        .filter(|block| !block.papers.is_empty() && seen.insert(block.key))
    {
        // Each version of a list of ids names nearly the same papers, and a set is quick to say so.
        if block.papers.iter().filter(|&id| named.insert(id)).count() > 0 {
            add_former(block, &corpus.words, papers);
        }
    }

    let oldest = history.versions.iter().take(1).flat_map(|version| &version.sections);
    let present: BTreeSet<_> = oldest.flat_map(|(_, text)| &text.papers).collect();
    let mut record = |id: &ArxivId, version, step| {
        papers.entry(id.clone()).or_default().timeline.push((doc, version, step))
    };
    present.into_iter().for_each(|id| record(id, VersionId::OLDEST, PaperEvent::Present));
    for (version, changes) in history.all_changes() {
        let is_known = history.is_known_to_bring(version);
        let arrival = if is_known { PaperEvent::Entered } else { PaperEvent::PresentAfterGap };
        changes.papers.added.iter().for_each(|id| record(id, version, arrival));
        changes.papers.removed.iter().for_each(|id| record(id, version, PaperEvent::Left));
    }
}

/// A paper that only an earlier version names still has a page, which says when it left.
fn add_former(block: &Block, words: &Vocabulary, papers: &mut BTreeMap<ArxivId, Paper>) {
    if block.papers.iter().all(|id| papers.contains_key(id)) {
        return;
    }
    for found in find_references(&block.leaf, words) {
        let Some(id) = found.cited.paper() else { continue };
        let title =
            titles::in_citation(&block.leaf, found.range.clone(), block.papers.len() == 1, words);
        let title = title.map(|title| (title.to_owned(), TitleSource::Citation));
        papers.entry(id.clone()).or_insert(Paper { title, ..Paper::default() });
    }
}

/// From its card, else the heading of an item about it alone, else the name that most often cites it.
fn title_of(
    corpus: &Corpus,
    links: &Links,
    proposals: &[Proposal],
    id: &ArxivId,
    paper: &Paper,
) -> Option<(String, TitleSource)> {
    let mut cards = paper.cards.iter().map(|&card| &corpus[card].article);
    if let Some(title) =
        cards.find_map(|card| titles::without_id(titles::card_title(card, &corpus.words)?, id))
    {
        return Some((title, TitleSource::Card));
    }
    let mut items =
        paper.proposals.iter().map(|id| &proposals[id.0]).filter(|item| item.papers.len() == 1);
    let from_item = items
        .find_map(|item| titles::without_id(item.item.get(corpus).title.split('（').next()?, id));
    Some((from_item.or_else(|| titles::best_attested(corpus, links, id))?, TitleSource::Citation))
}
