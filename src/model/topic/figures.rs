//! A topic's figures, with equal ones together.
//!
//! Statements that share two neighbouring figures, or one exact one, form a group: the rows
//! `TTFT（前缀密集） | 79ms | 103ms` and `TTFT | 79 ms | 103 ms`, and the clause `79ms vs 103ms`.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Attributed, Standing, TopicMention, Topics};
use crate::model::graph::Graph;
use crate::model::statement::Statement;
use crate::parse::Figure;

impl Topics {
    /// The statements that `mentions` lead to, in groups of equal figures. The groups of the docs
    /// come first, then those of the newest file.
    pub fn figure_groups<'a>(
        &self,
        graph: &Graph,
        mentions: impl Iterator<Item = &'a TopicMention>,
    ) -> Vec<Vec<Attributed>> {
        let mut found = self.attribute_figures(graph, &Vec::from_iter(mentions));
        let is_listed =
            |said: &Statement| graph.standing(said.file, said.passage) == Standing::Listed;
        let newest_first = |said: &Statement| {
            let file = &graph.corpus[said.file];
            (!file.is_doc(), Reverse(file.article.date), said.file, said.passage)
        };
        // A row says most plainly what was measured, so it gathers the others and leads its group.
        found.sort_by_cached_key(|Attributed { statement: said, inference }| {
            let is_row = graph.corpus[said.file].article.tree.leaf(said.passage).is_row();
            (is_listed(said), !is_row, said.is_second_hand, inference.is_some(), newest_first(said))
        });
        drop_repeats(graph, &mut found);
        let mut groups = group(found);
        groups.sort_by_cached_key(|group| {
            let first = &group[0].statement;
            (is_listed(first), first.is_second_hand, newest_first(first))
        });
        groups
    }
}

/// A statement that is made again adds nothing, unless another item makes it, with its own source
/// and disputes.
fn drop_repeats(graph: &Graph, found: &mut Vec<Attributed>) {
    let (mut said, mut said_by_item) = (FxHashSet::default(), FxHashSet::default());
    found.retain(|Attributed { statement, .. }| {
        let fingerprint = statement.fingerprint(graph);
        let is_new = said.insert(fingerprint);
        let item = graph.proposal_at(statement.file, statement.passage);
        item.map_or(is_new, |item| said_by_item.insert((fingerprint, item.id)))
    });
}

/// What a statement must share with the first of a group to join it.
#[derive(PartialEq, Eq, Hash)]
enum Tie {
    Pair(Figure, Figure),
    /// A figure with a unit, and a fraction or three digits: `4.5×`, but not `5%`.
    Exact(Figure),
}

fn ties(statement: &Statement) -> Vec<Tie> {
    let figures: Vec<_> = statement.figures.iter().map(|&(figure, _)| figure).collect();
    let pairs =
        figures.windows(2).map(|pair| Tie::Pair(pair[0].min(pair[1]), pair[0].max(pair[1])));
    let is_exact = |figure: &&Figure| {
        figure.unit.is_some() && (figure.number.has_three_digits() || !figure.number.is_whole())
    };
    pairs.chain(figures.iter().filter(is_exact).copied().map(Tie::Exact)).collect()
}

/// Only the first of a group draws others in, or a long clause would chain all groups into one.
fn group(found: Vec<Attributed>) -> Vec<Vec<Attributed>> {
    let mut groups: Vec<Vec<Attributed>> = Vec::new();
    let mut tied: FxHashMap<Tie, usize> = FxHashMap::default();
    for attributed in found {
        let ties = ties(&attributed.statement);
        match ties.iter().find_map(|tie| tied.get(tie)) {
            Some(&index) => groups[index].push(attributed),
            None => {
                for tie in ties {
                    tied.entry(tie).or_insert(groups.len());
                }
                groups.push(vec![attributed]);
            }
        }
    }
    groups
}
