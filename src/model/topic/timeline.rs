//! What has been said of a topic: each clause once, where it was first written.

use rustc_hash::FxHashMap;

use super::{Period, Topic, TopicMention};
use crate::model::corpus::FileId;
use crate::model::graph::Graph;
use crate::parse::PassageId;

/// A clause that names a topic, with its repeats.
pub struct Clause {
    /// The mention to quote, by its place in [`Topic::by_date`]. It is in the first file to say it.
    pub mention: usize,

    /// The mentions that say it again, one for each further clause.
    pub repeats: Vec<usize>,
}

/// Where a passage stands in its file, from the most telling place to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    InItem,
    InText,
    /// In an inventory of sources, a list of ids or the change log.
    Listed,
}

impl Topic {
    /// The clauses that were first written in a period, from the oldest.
    pub fn clauses(&self, graph: &Graph, period: &Period) -> &[Clause] {
        let all = self.clauses.get_or_init(|| distinct_clauses(graph, &self.by_date));
        let from = |mention| all.partition_point(|clause| clause.mention < mention);
        &all[from(period.start)..from(period.end)]
    }
}

impl Graph {
    pub fn standing(&self, file: FileId, passage: PassageId) -> Standing {
        let file = &self.corpus[file];
        match file.item_at(passage) {
            Some(_) => Standing::InItem,
            None if file.is_listing_at(passage) => Standing::Listed,
            None => Standing::InText,
        }
    }
}

fn distinct_clauses(graph: &Graph, mentions: &[TopicMention]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut known: FxHashMap<u64, usize> = FxHashMap::default();
    let mut previous: Option<&TopicMention> = None;
    for (index, mention) in mentions.iter().enumerate() {
        // A clause that uses the name twice is still said once.
        let is_in_clause_of = |other: &TopicMention| {
            (other.file, other.passage) == (mention.file, mention.passage)
                && mention.range.end <= other.clause(graph).end
        };
        if previous.is_some_and(is_in_clause_of) {
            continue;
        }
        previous = Some(mention);
        let fingerprint = graph.fingerprint(mention.file, mention.passage, mention.clause(graph));
        let place = *known.entry(fingerprint).or_insert(clauses.len());
        let Some(clause) = clauses.get_mut(place) else {
            clauses.push(Clause { mention: index, repeats: Vec::new() });
            continue;
        };
        // A briefing's summary and inventory come before the item that they repeat.
        let quoted = &mentions[clause.mention];
        if quoted.file == mention.file && mention.standing < quoted.standing {
            clause.repeats.push(clause.mention);
            clause.mention = index;
        } else {
            clause.repeats.push(index);
        }
    }
    clauses.sort_by_key(|clause| clause.mention);
    clauses
}
