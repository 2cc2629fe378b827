//! The items, disputes, papers and other topics that go with a topic.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::clause::entry_around;
use super::{Named, Standing, Topic, TopicId, TopicMention};
use crate::base::{ArxivId, DisputeId};
use crate::model::corpus::{DocId, FileId};
use crate::model::graph::{Proposal, Wiki, distinct};
use crate::parse::PassageId;

/// A passage with more names than this says little about which belong together.
const NAMES_IN_A_TELLING_PASSAGE: usize = 24;

/// The items that name a topic, each list from the newest briefing.
#[derive(Default)]
pub struct TopicItems<'a> {
    /// Those with the name in their heading or a subheading.
    pub about: Vec<&'a Proposal>,
    pub in_passing: Vec<&'a Proposal>,
}

impl Topic {
    pub fn items<'a>(&self, wiki: &'a Wiki) -> TopicItems<'a> {
        let mut items = TopicItems::default();
        for of_file in self.by_date.chunk_by(|a, b| a.file == b.file).rev() {
            let file = &wiki.corpus[of_file[0].file];
            let item_start =
                |mention: &TopicMention| Some(file.item_at(mention.passage)?.passages.start);
            for of_item in of_file.chunk_by(|a, b| item_start(a) == item_start(b)) {
                let Some(proposal) = wiki.proposal_at(of_item[0].file, of_item[0].passage) else {
                    continue;
                };
                let is_about = of_item.iter().any(|mention| mention.is_in_heading(wiki));
                if is_about { &mut items.about } else { &mut items.in_passing }.push(proposal);
            }
        }
        items
    }

    /// The open disputes on the items about it, and those whose definitions name it. Any with the
    /// name in its title comes first, and each kind runs from the newest.
    pub fn disputes<'a>(&self, wiki: &'a Wiki) -> Vec<(DocId, &'a DisputeId)> {
        let mut found = Vec::new();
        for mention in self.mentions() {
            let file = &wiki.corpus[mention.file];
            if let Some((doc, definition)) = file.owner().zip(file.definition_at(mention.passage)) {
                found.push((mention.passage != definition.passages.start, doc, &definition.id));
            }
        }
        let about = self.items(wiki).about.into_iter().flat_map(|item| &item.disputes);
        found.extend(about.map(|(doc, id)| (true, *doc, id)));
        found.retain(|&(_, doc, id)| wiki.disputes(doc)[id].is_open());
        found.sort_by_key(|&(is_in_body, doc, id)| (is_in_body, doc, Reverse(id)));
        distinct(found.into_iter().map(|(_, doc, id)| (doc, id)))
    }

    /// The papers of the items and cards about it, then those that are cited right beside it.
    /// Each kind runs from the newest.
    pub fn papers<'a>(&self, wiki: &'a Wiki) -> Vec<&'a ArxivId> {
        let mut papers: Vec<_> =
            self.items(wiki).about.into_iter().flat_map(|item| &item.papers).collect();
        for mention in self.by_date.iter().rev().filter(|mention| mention.is_in_heading(wiki)) {
            papers.extend(wiki.corpus[mention.file].card().map(|card| &card.paper));
        }
        for mention in self.mentions().rev() {
            let links = wiki.links.within(mention.file, mention.passage.alone());
            if links.iter().all(|link| link.paper.is_none()) {
                continue;
            }
            let text = wiki.corpus[mention.file].article.tree.text(mention.passage);
            let clause = entry_around(text, &mention.range);
            let cited = links.iter().filter(|link| clause.contains(&link.range.start));
            papers.extend(cited.filter_map(|link| link.paper.as_ref()));
        }
        distinct(papers)
    }

    /// The other topics, each with the number of passages that name both, the commonest first.
    pub fn named_beside(&self, wiki: &Wiki) -> Vec<(TopicId, usize)> {
        let mut passages: Vec<_> =
            self.mentions().map(|mention| (mention.file, mention.passage)).collect();
        passages.dedup();
        let mut counts: BTreeMap<TopicId, usize> = BTreeMap::new();
        for (file, passage) in passages {
            let names = wiki.topics.names_within(file, passage.alone());
            if names.len() > NAMES_IN_A_TELLING_PASSAGE
                || wiki.standing(file, passage) == Standing::Listed
            {
                continue;
            }
            for (index, name) in names.iter().enumerate() {
                let is_first = names[..index].iter().all(|earlier| earlier.named != name.named);
                if let (Named::Topic(id), true) = (name.named, is_first) {
                    *counts.entry(id).or_default() += 1;
                }
            }
        }
        let mut others: Vec<_> =
            counts.into_iter().filter(|&(id, _)| wiki.topics[id].name != self.name).collect();
        others.sort_by_key(|&(_, count)| Reverse(count));
        others
    }
}

impl TopicMention {
    pub fn is_in_heading(&self, wiki: &Wiki) -> bool {
        wiki.corpus[self.file].article.tree.leaf(self.passage).level().is_some()
    }
}

impl Wiki {
    /// The open disputes on the item that holds a passage, or the one that the passage defines.
    pub fn open_disputes_at(&self, id: FileId, passage: PassageId) -> Vec<(DocId, &DisputeId)> {
        let file = &self.corpus[id];
        let defined =
            file.owner().zip(file.definition_at(passage).map(|definition| &definition.id));
        let of_item =
            self.proposal_at(id, passage).into_iter().flat_map(|item| self.open_disputes(item));
        let defined = defined.filter(|&(doc, id)| self.disputes(doc)[id].is_open());
        distinct(defined.into_iter().chain(of_item.map(|(doc, id, _)| (doc, id))))
    }

    /// The item that holds a passage.
    pub fn proposal_at(&self, file: FileId, passage: PassageId) -> Option<&Proposal> {
        let items = &self.corpus[file].briefing()?.items;
        let index = items.partition_point(|item| item.passages.end <= passage);
        items.get(index)?.passages.contains(passage).then(|| &self.proposals_in(file)[index])
    }
}
