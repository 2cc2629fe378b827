//! The items, disputes, papers and other topics that go with a topic.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Named, Standing, Topic, TopicId, Topics};
use crate::base::{ArxivId, DisputeId, distinct};
use crate::model::corpus::DocId;
use crate::model::filings::ProposalId;
use crate::model::graph::Graph;
use crate::parse::entry_around;

/// A passage with more names than this says little about which belong together.
const MOST_NAMES_IN_A_PASSAGE: usize = 24;

/// What goes with a topic. Its page, its copies and its hover card all show some of it.
pub struct Related {
    /// The items with the name in their heading or a subheading, from the newest briefing.
    pub items_about: Vec<ProposalId>,
    /// The other items that name it, likewise.
    pub items_in_passing: Vec<ProposalId>,
    /// The open disputes on the items about it, and those whose definitions name it. Any with the
    /// name in its title comes first, and each kind runs from the newest.
    pub disputes: Vec<(DocId, DisputeId)>,
    /// The papers of the items and cards about it, then those that are cited right beside it.
    /// Each kind runs from the newest.
    pub papers: Vec<ArxivId>,
    /// The other topics, each with the number of passages that name both, the commonest first.
    pub beside: Vec<(TopicId, usize)>,
}

impl Topic {
    pub fn related(&self, graph: &Graph, topics: &Topics) -> &Related {
        self.related.get_or_init(|| {
            let (items_about, items_in_passing) = self.items();
            Related {
                disputes: self.disputes(graph, &items_about),
                papers: self.papers(graph, &items_about),
                beside: self.named_beside(topics),
                items_about,
                items_in_passing,
            }
        })
    }

    /// The items about the topic, and the items that name it in passing.
    fn items(&self) -> (Vec<ProposalId>, Vec<ProposalId>) {
        let (mut about, mut in_passing) = (Vec::new(), Vec::new());
        for of_file in self.by_date.chunk_by(|a, b| a.file == b.file).rev() {
            for of_item in of_file.chunk_by(|a, b| a.item == b.item) {
                let is_about = of_item.iter().any(|mention| mention.is_in_heading);
                if is_about { &mut about } else { &mut in_passing }.extend(of_item[0].item);
            }
        }
        (about, in_passing)
    }

    fn disputes(&self, graph: &Graph, about: &[ProposalId]) -> Vec<(DocId, DisputeId)> {
        let mut found = Vec::new();
        for mention in self.mentions() {
            let file = &graph.corpus[mention.file];
            if let Some((doc, definition)) = file.owner().zip(file.definition_at(mention.passage)) {
                found.push((mention.passage != definition.passages.start, doc, &definition.id));
            }
        }
        let on_items = about.iter().flat_map(|&item| &graph[item].disputes);
        found.extend(on_items.map(|(doc, id)| (true, *doc, id)));
        found.retain(|&(_, doc, id)| graph.disputes(doc)[id].is_open());
        found.sort_by_key(|&(is_in_body, doc, id)| (is_in_body, doc, Reverse(id)));
        distinct(found.into_iter().map(|(_, doc, id)| (doc, id.clone())))
    }

    fn papers(&self, graph: &Graph, about: &[ProposalId]) -> Vec<ArxivId> {
        let mut papers: Vec<_> = about.iter().flat_map(|&item| &graph[item].papers).collect();
        for mention in self.by_date.iter().rev().filter(|mention| mention.is_in_heading) {
            papers.extend(graph.corpus[mention.file].card().map(|card| &card.paper));
        }
        for mention in self.mentions().rev().filter(|mention| mention.is_beside_a_paper) {
            let text = graph.corpus[mention.file].article.tree.text(mention.passage);
            let clause = entry_around(text, &mention.range);
            let cited = graph.links.starting_in(mention.file, mention.passage, clause);
            papers.extend(cited.filter_map(|link| link.paper.as_ref()));
        }
        distinct(papers).into_iter().cloned().collect()
    }

    fn named_beside(&self, topics: &Topics) -> Vec<(TopicId, usize)> {
        let in_prose = self.mentions().filter(|mention| mention.standing != Standing::Listed);
        let mut passages: Vec<_> =
            in_prose.map(|mention| (mention.file, mention.passage)).collect();
        passages.dedup();
        let mut counts: FxHashMap<TopicId, usize> = FxHashMap::default();
        for (file, passage) in passages {
            let names = topics.names_within(file, passage.alone());
            if names.len() > MOST_NAMES_IN_A_PASSAGE {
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
            counts.into_iter().filter(|&(id, _)| topics[id].name != self.name).collect();
        others.sort_by_key(|&(id, count)| (Reverse(count), id));
        others
    }
}
