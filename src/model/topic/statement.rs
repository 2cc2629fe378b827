//! The clauses and table rows that give a figure for a topic.
//!
//! A passage gives one if it holds a figure and:
//!
//! 1. the figure is in the same clause or row as the name;
//! 2. it is a row of a table whose header has the name, or an entry of a list whose `lead` has it;
//! 3. it stands directly under a heading with the name; or
//! 4. it is a row whose first cell is blank, under one that has the name there.
//!
//! The last two are guesses, and are shown as such.

use std::ops::Range;

use super::clause::{clause_around, own_clause};
use super::lead::{LONGEST_LIST, continuing_rows, leads_of, led_by};
use super::measure::figures_in;
use super::{Standing, TopicMention};
use crate::model::corpus::{File, FileId};
use crate::model::graph::Graph;
use crate::model::links::Target;
use crate::parse::{CELL_BREAK, Field, Figure, Kind, PassageId};

/// Of a longer row, only a clause is quoted.
const WHOLE_ROW_BYTES: usize = 400;

/// A clause or a row with at least one figure.
pub struct FigureStatement {
    pub file: FileId,
    pub passage: PassageId,
    /// The clause, or the whole of a row.
    pub range: Range<usize>,
    /// Each with its place in the passage.
    pub figures: Vec<(Figure, Range<usize>)>,
    /// The lines that lead it in a list, without which it may seem to be of something else.
    pub leads: Vec<PassageId>,
    /// What ties it to the topic, where nothing that is quoted names that.
    pub inference: Option<Inference>,
    /// Whether it is in a briefing, but not in what an item itself reports: a summary, a recap, or an
    /// item's remarks on other work.
    pub is_second_hand: bool,
    pub(super) is_listed: bool,
    pub(super) is_row: bool,
    /// Where the item that holds it starts.
    pub(super) item: Option<PassageId>,
    pub(super) fingerprint: u64,
}

/// The passage that names the topic for a statement below it.
#[derive(Clone, Copy)]
pub enum Inference {
    Heading(PassageId),

    RowAbove(PassageId),
}

impl Graph {
    /// Adds those that a mention leads to, unless they were the last to be added.
    pub(super) fn add_statements(&self, mention: &TopicMention, found: &mut Vec<FigureStatement>) {
        Reader { graph: self, mention, file: &self.corpus[mention.file], found }.read();
    }

    /// Whether a passage of an item is in a field such as 核心论点 or 与活文档的关系, which weigh the
    /// item against others and quote their figures.
    fn is_aside(&self, file: FileId, passage: PassageId) -> bool {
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
            // A list under `关键数据：` reports, and one under `与 v3.44 的关系：` weighs.
            let weighs = !field.value.trim().is_empty()
                || field.is_one_of(&words.thesis)
                || cites_the_doc(opening)
                || cites_the_doc(passage);
            weighs && !reporting.iter().any(|names| field.is_one_of(names))
        })
    }
}

/// Collects the statements that one mention leads to.
struct Reader<'a> {
    graph: &'a Graph,
    mention: &'a TopicMention,
    file: &'a File,
    found: &'a mut Vec<FigureStatement>,
}

impl Reader<'_> {
    fn read(&mut self) {
        let mention = self.mention;
        let (tree, passage) = (&self.file.article.tree, mention.passage);
        let leaf = tree.leaf(passage);
        let after = passage.next().up_to(tree.end()).iter();
        if leaf.kind == (Kind::Row { is_header: true }) {
            let column = leaf.text[..mention.range.start].matches(CELL_BREAK).count();
            for row in after.take_while(|&row| tree[row].parent == tree[passage].parent) {
                self.push(row, 0..tree.text(row).len(), Some(column), None);
            }
            return;
        }
        self.push(passage, self.short_row(passage).unwrap_or(mention.clause.clone()), None, None);
        if leaf.level().is_some() {
            self.read_under(passage);
        } else if leaf.is_row() && !leaf.text[..mention.range.start].contains(CELL_BREAK) {
            for row in continuing_rows(tree, passage) {
                self.push(row, 0..tree.text(row).len(), None, Some(Inference::RowAbove(passage)));
            }
        } else {
            for entry in led_by(tree, passage, &self.graph.corpus.words) {
                self.push_each_clause(entry, None);
            }
        }
    }

    /// In an item, its asides and filings are left out.
    fn read_under(&mut self, heading: PassageId) {
        let (tree, item) = (&self.file.article.tree, self.file.item_at(heading));
        let after = heading.next().up_to(tree.end()).iter();
        for passage in after.take_while(|&passage| tree.leaf(passage).level().is_none()) {
            let is_header = tree.leaf(passage).kind == Kind::Row { is_header: true };
            let is_filing = item.is_some_and(|item| item.files_at(passage, 0));
            let has_number = tree.text(passage).bytes().any(|byte| byte.is_ascii_digit());
            if has_number
                && !is_header
                && !is_filing
                && !self.graph.is_aside(self.mention.file, passage)
            {
                self.push_each_clause(passage, Some(Inference::Heading(heading)));
            }
        }
    }

    /// Each clause of a passage that has a figure.
    fn push_each_clause(&mut self, passage: PassageId, inference: Option<Inference>) {
        let text = self.file.article.tree.text(passage);
        let mut quoted_to = 0;
        for (_, figure) in figures_in(self.file, passage, 0..text.len(), None) {
            if figure.start >= quoted_to {
                let range = self.short_row(passage).unwrap_or_else(|| {
                    clause_around(text, &figure, &self.graph.corpus.words.caveats)
                });
                quoted_to = range.end;
                self.push(passage, range, None, inference);
            }
        }
    }

    /// The whole of a passage, if it is a row that can be quoted whole.
    fn short_row(&self, passage: PassageId) -> Option<Range<usize>> {
        let leaf = self.file.article.tree.leaf(passage);
        (leaf.is_row() && leaf.text.len() <= WHOLE_ROW_BYTES).then_some(0..leaf.text.len())
    }

    fn push(
        &mut self,
        passage: PassageId,
        range: Range<usize>,
        column: Option<usize>,
        inference: Option<Inference>,
    ) {
        let (graph, mention, file) = (self.graph, self.mention, self.mention.file);
        let is_quoted = |last: &FigureStatement| {
            (last.file, last.passage) == (file, passage)
                && last.range.start <= range.start
                && range.end <= last.range.end
                && (last.inference.is_none() || inference.is_some())
        };
        if self.found.last().is_some_and(is_quoted) {
            return;
        }
        let mut figures = figures_in(self.file, passage, range.clone(), column);
        let is_own_clause = (passage, &range) == (mention.passage, &mention.clause);
        if is_own_clause && !figures.is_empty() && self.short_row(passage).is_none() {
            // A caveat that is quoted with the clause may give another's figure.
            let own = own_clause(self.file.article.tree.text(passage), &mention.range);
            figures.retain(|(_, place)| own.contains(&place.start));
        }
        if figures.is_empty() {
            return;
        }
        let item = self.file.item_at(passage).map(|item| item.passages.start);
        let leads = leads_of(&self.file.article.tree, passage, &graph.corpus.words);
        let own = if is_own_clause {
            mention.fingerprint
        } else {
            graph.fingerprint(file, passage, &range)
        };
        // The same words say something else under another lead.
        let of_lead = |&lead: &_| {
            graph.fingerprint(file, lead, &(0..self.file.article.tree.text(lead).len()))
        };
        let fingerprint =
            leads.iter().map(of_lead).fold(own, |all, lead| all.rotate_left(1) ^ lead);
        self.found.push(FigureStatement {
            file,
            passage,
            range,
            figures,
            leads,
            inference,
            is_second_hand: self.file.briefing().is_some()
                && (item.is_none() || graph.is_aside(file, passage)),
            is_listed: graph.standing(file, passage) == Standing::Listed,
            is_row: self.file.article.tree.leaf(passage).is_row(),
            item,
            fingerprint,
        });
    }
}
