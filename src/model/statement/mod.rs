//! One thing that a file says: a clause or a row, with its figures, its stance and the lines that open its list.
//!
//! Statements are worked out when a page asks for them. Keeping them all would double the memory.

mod figures;
mod fingerprint;
mod list;
mod source;

use std::ops::Range;

pub use figures::{PlacedFigure, figures_in};
pub use list::{continuing_rows, entries_under, opening_lines};

use self::list::LONGEST_LIST;
use crate::base::Vocabulary;
use crate::model::corpus::FileId;
use crate::model::graph::Graph;
use crate::model::links::Target;
use crate::parse::{Field, Leaf, PassageId, Stance, clause_with_doubts};

/// Of a longer row, only a clause is quoted.
const WHOLE_ROW_BYTES: usize = 400;

/// Of a wider table's row, a topic's page quotes the first cell and the topic's own.
pub const MOST_QUOTED_COLUMNS: usize = 24;

/// A clause, or the whole of a short row.
pub struct Statement {
    pub file: FileId,
    pub passage: PassageId,
    pub range: Range<usize>,
    /// The figures that it is shown for. It may hold others.
    pub figures: Vec<PlacedFigure>,
    /// The lines that open the lists around it, without which it may seem to be of something else.
    pub opening_lines: Vec<PassageId>,
    /// Whether it is in a briefing, but not in what an item itself reports: a summary, a recap, or an
    /// item's remarks on other work.
    pub is_second_hand: bool,
}

impl Statement {
    pub fn new(
        graph: &Graph,
        file: FileId,
        passage: PassageId,
        range: Range<usize>,
        figures: Vec<PlacedFigure>,
    ) -> Self {
        let in_file = &graph.corpus[file];
        let before_figures =
            range.start..figures.first().map_or(range.start, |(_, first)| first.start);
        let is_reported = in_file.item_at(passage).is_some()
            && !graph.compares_with_other_work(file, passage)
            && !graph.cites_version(file, passage, before_figures);
        Self {
            file,
            passage,
            range,
            figures,
            opening_lines: opening_lines(&in_file.article.tree, passage, &graph.corpus.words),
            is_second_hand: in_file.briefing().is_some() && !is_reported,
        }
    }

    /// The range of the statement that holds `inner`.
    pub fn range_around(leaf: &Leaf, inner: &Range<usize>, words: &Vocabulary) -> Range<usize> {
        Self::whole_row(leaf).unwrap_or_else(|| clause_with_doubts(&leaf.text, inner, words))
    }

    /// All of a leaf, if it is a row that is short enough to be one statement.
    pub fn whole_row(leaf: &Leaf) -> Option<Range<usize>> {
        (leaf.is_row() && leaf.text.len() <= WHOLE_ROW_BYTES).then_some(0..leaf.text.len())
    }

    /// The weakest stance on any of its figures.
    pub fn stance(&self, graph: &Graph) -> Stance {
        let leaf = graph.corpus[self.file].article.tree.leaf(self.passage);
        let stances = self
            .figures
            .iter()
            .map(|(_, place)| Stance::on_claim(leaf, place, &graph.corpus.words));
        stances.max().unwrap_or(Stance::Asserted)
    }

    /// Equal for two that say the same. The same words say something else in another list or row.
    pub fn fingerprint(&self, graph: &Graph) -> u64 {
        let tree = &graph.corpus[self.file].article.tree;
        let leaf = tree.leaf(self.passage);
        let row_label = leaf.cell(MOST_QUOTED_COLUMNS).and(leaf.cell(0));
        let lines = self.opening_lines.iter().map(|&line| (line, 0..tree.text(line).len()));
        let of_lines = lines
            .chain(row_label.map(|cell| (self.passage, cell)))
            .map(|(line, range)| graph.fingerprint(self.file, line, &range));
        of_lines.fold(graph.fingerprint(self.file, self.passage, &self.range), |all, line| {
            all.rotate_left(1) ^ line
        })
    }
}

impl Graph {
    /// Whether a part of a passage cites a version of a doc.
    pub(super) fn cites_version(
        &self,
        file: FileId,
        passage: PassageId,
        part: Range<usize>,
    ) -> bool {
        self.links
            .starting_in(file, passage, part)
            .any(|link| matches!(link.target, Target::Version(..)))
    }

    /// Whether a passage of an item is in a field such as 核心论点 or 与活文档的关系, which compare
    /// the item with other work and quote that work's figures.
    pub(super) fn compares_with_other_work(&self, file: FileId, passage: PassageId) -> bool {
        let (tree, words) = (&self.corpus[file].article.tree, &self.corpus.words);
        let Some(item) = self.corpus[file].item_at(passage) else { return false };
        let mut above =
            std::iter::successors(Some(passage), |passage| passage.previous()).take(LONGEST_LIST);
        let opening =
            above.find(|&other| other == item.passages.start || tree[other].parent.is_none());
        // A table is no part of the field that happens to stand above it.
        let Some(opening) = opening.filter(|&opening| {
            tree.leaf(opening).level().is_none() && !tree.leaf(passage).is_row()
        }) else {
            return false;
        };
        let cites_the_doc = |passage: PassageId| {
            let mut targets =
                self.links.within(file, passage.alone()).iter().map(|link| &link.target);
            targets.any(|target| matches!(target, Target::Version(..) | Target::Section(..)))
        };
        let reporting = [&words.key_points, &words.filed_under, &words.sources];
        Field::parse(tree.text(opening)).is_some_and(|field| {
            // A list under `关键数据：` reports, and one under `与 v3.44 的关系：` compares.
            let compares = !field.value.trim().is_empty()
                || field.is_one_of(&words.thesis)
                || cites_the_doc(opening)
                || cites_the_doc(passage);
            compares && !reporting.iter().any(|names| field.is_one_of(names))
        })
    }
}
