//! A topic's figures, with equal ones together.
//!
//! Statements that share two neighbouring figures, or one exact one, form a group: the rows
//! `TTFT（前缀密集） | 79ms | 103ms` and `TTFT | 79 ms | 103 ms`, and the clause `79ms vs 103ms`.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FigureStatement, TopicMention};
use crate::model::graph::Graph;
use crate::parse::Figure;

impl Graph {
    /// The statements that `mentions` lead to, in groups of equal figures. The groups of the docs
    /// come first, then those of the newest file.
    pub fn figure_groups<'a>(
        &self,
        mentions: impl Iterator<Item = &'a TopicMention>,
    ) -> Vec<Vec<FigureStatement>> {
        let mut statements = Vec::new();
        for mention in mentions {
            self.add_statements(mention, &mut statements);
        }
        let rank = |statement: &FigureStatement| {
            let file = &self.corpus[statement.file];
            (!file.is_doc(), Reverse(file.article.date), statement.file, statement.passage)
        };
        // A row says most plainly what was measured, so it gathers the others and leads its group.
        statements.sort_by_cached_key(|said| {
            (
                said.is_listed,
                !said.is_row,
                said.is_second_hand,
                said.inference.is_some(),
                rank(said),
            )
        });
        drop_repeats(&mut statements);
        let mut groups = group(statements);
        groups.sort_by_cached_key(|group| {
            (group[0].is_listed, group[0].is_second_hand, rank(&group[0]))
        });
        groups
    }
}

/// A statement that is made again adds nothing, unless another item makes it, with its own source
/// and disputes.
fn drop_repeats(statements: &mut Vec<FigureStatement>) {
    let (mut said, mut said_by_item) = (FxHashSet::default(), FxHashSet::default());
    statements.retain(|&FigureStatement { file, item, fingerprint, .. }| {
        let is_new = said.insert(fingerprint);
        item.map_or(is_new, |item| said_by_item.insert((fingerprint, file, item)))
    });
}

/// What a statement must share with the first of a group to join it.
#[derive(PartialEq, Eq, Hash)]
enum Tie {
    Pair(Figure, Figure),
    /// A figure with a unit, and a fraction or three digits: `4.5×`, but not `5%`.
    Exact(Figure),
}

fn ties(statement: &FigureStatement) -> Vec<Tie> {
    let figures: Vec<_> = statement.figures.iter().map(|&(figure, _)| figure).collect();
    let pairs =
        figures.windows(2).map(|pair| Tie::Pair(pair[0].min(pair[1]), pair[0].max(pair[1])));
    let is_exact = |figure: &&Figure| {
        figure.unit.is_some() && (figure.number.has_three_digits() || !figure.number.is_whole())
    };
    pairs.chain(figures.iter().filter(is_exact).copied().map(Tie::Exact)).collect()
}

/// Only the first of a group draws others in, or a long clause would chain all groups into one.
fn group(statements: Vec<FigureStatement>) -> Vec<Vec<FigureStatement>> {
    let mut groups: Vec<Vec<FigureStatement>> = Vec::new();
    let mut tied: FxHashMap<Tie, usize> = FxHashMap::default();
    for statement in statements {
        let ties = ties(&statement);
        match ties.iter().find_map(|tie| tied.get(tie)) {
            Some(&index) => groups[index].push(statement),
            None => {
                for tie in ties {
                    tied.entry(tie).or_insert(groups.len());
                }
                groups.push(vec![statement]);
            }
        }
    }
    groups
}
