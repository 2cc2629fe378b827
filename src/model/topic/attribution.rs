//! Which figures are about a topic. A wrong one says something false, so in doubt there is none.
//!
//! | Where the name stands | Its figures |
//! |---|---|
//! | In a clause | Those that it reaches there: see [`Reader::reaches`] |
//! | In a row | Also those of the later cells |
//! | In a table's header | Those of each row, but for the columns of other topics. In a wide table, only its own column |
//! | First in a line that opens a list | Those of the entries |
//! | In a heading | Those under it. This is shown as inferred |
//! | In a first cell | Those of the rows below whose first cell is blank, also shown as inferred |

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{TopicMention, Topics};
use crate::model::corpus::{File, FileId};
use crate::model::graph::Graph;
use crate::model::statement::{
    MOST_QUOTED_COLUMNS, PlacedFigure, Statement, continuing_rows, entries_under, figures_in,
    opening_lines,
};
use crate::parse::{
    Break, CELL_BREAK, Field, Kind, PassageId, Tree, clause_around, has_figure, piece_around,
    strongest_break,
};

/// Room for a release or an owner, as in `ollama/ollama v0.5`.
const BYTES_BESIDE_NAME_IN_CELL: usize = 16;

/// A statement, with those of its figures that are about one topic.
pub struct Attributed {
    pub statement: Statement,
    /// Set where neither the statement nor its opening lines name the topic.
    pub inference: Option<Inference>,
}

/// The passage that names the topic for a statement below it.
#[derive(Clone, Copy)]
pub enum Inference {
    Heading(PassageId),
    RowAbove(PassageId),
}

/// One topic's statements so far.
#[derive(Default)]
struct Found {
    statements: Vec<Attributed>,
    by_passage: FxHashMap<(FileId, PassageId), Vec<usize>>,
}

impl Topics {
    /// `mentions` are all of one topic.
    pub(super) fn attribute_figures(
        &self,
        graph: &Graph,
        mentions: &[&TopicMention],
    ) -> Vec<Attributed> {
        let reader = |mention| Reader::new(graph, self, mention);
        let readers: Vec<_> = mentions.iter().copied().filter_map(reader).collect();
        let mut found = Found::default();
        // What names the topic itself comes first, and so is not shown as inferred.
        readers.iter().for_each(|reader| reader.read_beside(&mut found));
        readers.iter().for_each(|reader| reader.read_below(&mut found));
        readers.iter().for_each(|reader| reader.read_under_heading(&mut found));
        found.statements
    }
}

/// Reads outwards from one mention.
struct Reader<'a> {
    graph: &'a Graph,
    topics: &'a Topics,
    mention: &'a TopicMention,
    file: &'a File,
    tree: &'a Tree,
}

impl<'a> Reader<'a> {
    /// `None` for a part of a longer name: `learn-claude-code`, `me/claude-code-tips`, `vLLM 式`.
    fn new(graph: &'a Graph, topics: &'a Topics, mention: &'a TopicMention) -> Option<Self> {
        let file = &graph.corpus[mention.file];
        let tree = &file.article.tree;
        let text = tree.text(mention.passage);
        let (before, after) = (&text[..mention.range.start], &text[mention.range.end..]);
        let is_suffix = before
            .strip_suffix('-')
            .is_some_and(|before| before.ends_with(|c: char| c.is_ascii_alphanumeric()));
        // `Qwen/Qwen3-8B` is still Qwen3.
        let continues =
            after.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_lowercase));
        let is_in_longer_name = is_suffix
            || before.ends_with('/') && continues
            || graph.corpus.words.name_suffixes.strip_start(after.trim_start()).is_some();
        (!is_in_longer_name).then_some(Self { graph, topics, mention, file, tree })
    }

    /// The figures of the mention's own clause or row.
    fn read_beside(&self, found: &mut Found) {
        let (passage, name) = (self.mention.passage, &self.mention.range);
        let leaf = self.tree.leaf(passage);
        let range = Statement::whole_row(leaf).unwrap_or(self.mention.clause(self.graph).clone());
        let mut figures =
            figures_in(self.file, &self.graph.corpus.words, passage, range.clone(), None);
        if figures.is_empty() || leaf.kind == (Kind::Row { is_header: true }) {
            return;
        }
        // The range may take in a next clause that doubts this one. That clause's figures do not count.
        let own = Statement::whole_row(leaf).unwrap_or_else(|| clause_around(&leaf.text, name));
        figures.retain(|(_, figure)| own.contains(&figure.start) && self.reaches(figure));
        self.add(found, passage, range, figures, None);
    }

    /// Whether the name is what a figure of its clause is about. `▶` marks those that `A` reaches:
    ///
    /// ```text
    /// ▶23% on A                          it follows, with no break or name between
    /// A 比 B 快 ▶2×                      no break parts them
    /// A 很稳，延迟 ▶85 ms，B 是 90 ms    past a comma, until another name
    /// 比 A 轻量，延迟 90 ms               not past a comma, if a preposition precedes A
    /// A 回归、B 扣费 $200                not past `、` from an entry that has no figure
    /// A 实测 · 冷启动 ▶7× · 延迟 ▶85 ms  it heads a list
    /// A 快 ▶2× / 冷启动 7×               with a figure of its own, it is only one entry
    /// ```
    fn reaches(&self, figure: &Range<usize>) -> bool {
        let (passage, name) = (self.mention.passage, &self.mention.range);
        let text = self.tree.text(passage);
        let figure_is_first = figure.start < name.start;
        let gap = if figure_is_first {
            figure.end.min(name.start)..name.start
        } else {
            name.end.min(figure.start)..figure.start
        };
        if text[gap.clone()].contains(CELL_BREAK) {
            return !figure_is_first && self.fills_its_cell();
        }
        // After `v3.47 已锚定`, a figure is quoted from that version of the living doc.
        if self.graph.cites_version(self.mention.file, passage, gap.clone()) {
            return false;
        }
        let passes_other_name = self.has_other_name(passage, gap.clone());
        let prepositions = &self.graph.corpus.words.prepositions;
        let is_object = prepositions.strip_end(text[..name.start].trim_end()).is_some();
        let sentence_start = piece_around(text, name, Break::Part).start;
        let entry = piece_around(text, name, Break::Slash);
        let heads_list = || {
            !self.has_other_name(passage, sentence_start..entry.start)
                && !has_figure(&text[name.end..entry.end])
        };
        let is_bare_entry = || {
            let entry = text[gap.clone()].split_once('、');
            entry
                .is_some_and(|(entry, _)| !has_figure(entry) && !entry.contains(['：', '（', '，']))
        };
        match strongest_break(text, gap.clone()) {
            None | Some(Break::Sign) => !(figure_is_first && (passes_other_name || is_object)),
            _ if figure_is_first => false,
            Some(Break::Pause) => {
                !passes_other_name
                    && !is_object
                    && !is_bare_entry()
                    && !self.has_other_name(passage, entry.start..name.start)
            }
            Some(Break::Plus | Break::Dot | Break::Slash) => heads_list(),
            Some(Break::Sentence | Break::Part) => false,
        }
    }

    /// Whether the name says what its row is about, and is not just a word of some remark.
    fn fills_its_cell(&self) -> bool {
        let (leaf, name) = (self.tree.leaf(self.mention.passage), &self.mention.range);
        let cell = leaf.cells().find(|cell| cell.contains(&name.start)).unwrap_or_default();
        cell.start == 0 && strongest_break(&leaf.text, 0..name.start).is_none()
            || cell.len() <= name.len() + BYTES_BESIDE_NAME_IN_CELL
                && !self.has_other_name(self.mention.passage, cell)
    }

    /// The figures of the rows or entries that the mention stands over.
    fn read_below(&self, found: &mut Found) {
        let (tree, passage) = (self.tree, self.mention.passage);
        let (leaf, before) = (tree.leaf(passage), 0..self.mention.range.start);
        if leaf.kind == (Kind::Row { is_header: true }) {
            self.read_rows_under_header(found);
        } else if leaf.is_row() && !leaf.text[before.clone()].contains(CELL_BREAK) {
            for row in continuing_rows(tree, passage) {
                self.add_all(found, row, Some(Inference::RowAbove(passage)));
            }
        } else if !self.has_other_name(passage, before) && !self.is_one_of_several() {
            for entry in entries_under(tree, passage, &self.graph.corpus.words) {
                self.add_all(found, entry, None);
            }
        }
    }

    fn read_rows_under_header(&self, found: &mut Found) {
        let (tree, header) = (self.tree, self.mention.passage);
        let column_at = |row, at: usize| tree.leaf(row).column_at(at);
        let own = column_at(header, self.mention.range.start);
        let cells = tree.leaf(header).cells().take(MOST_QUOTED_COLUMNS);
        let columns_of_others: Vec<_> =
            cells.map(|cell| self.has_other_name(header, cell)).collect();
        let is_wide = tree.leaf(header).cell(MOST_QUOTED_COLUMNS).is_some();
        let after = header.next().up_to(tree.end()).iter();
        for row in after.take_while(|&row| tree[row].parent == tree[header].parent) {
            let leaf = tree.leaf(row);
            let quoted =
                if is_wide { leaf.cell(own).unwrap_or_default() } else { 0..leaf.text.len() };
            let mut figures =
                figures_in(self.file, &self.graph.corpus.words, row, quoted.clone(), Some(own));
            let first_cell = leaf.cells().next().unwrap_or_default();
            // Under `| 引擎 | 相对 vLLM | 延迟 |`, the latency in SGLang's row is SGLang's.
            let is_anothers_row = own > 0 && self.has_other_name(row, first_cell);
            figures.retain(|(_, figure)| {
                let column = column_at(row, figure.start);
                column == own || !is_anothers_row && columns_of_others.get(column) != Some(&true)
            });
            self.add(found, row, quoted, figures, None);
        }
    }

    /// The figures under the mention, if that is in a heading. Within an item, a heading reaches past
    /// its subheadings too.
    fn read_under_heading(&self, found: &mut Found) {
        let (tree, heading) = (self.tree, self.mention.passage);
        if tree.leaf(heading).level().is_none() || self.is_one_of_several() {
            return;
        }
        let (item, words) = (self.file.item_at(heading), &self.graph.corpus.words);
        let names_other = |passage| self.has_other_name(passage, 0..tree.text(passage).len());
        let shares_heading = names_other(heading);
        // The level of the subheading that names another topic, while its text lasts.
        let mut others_level = None;
        for passage in heading.next().up_to(tree.end()) {
            let leaf = tree.leaf(passage);
            if leaf.level().is_some() {
                if item.is_none() || leaf.level() <= tree.leaf(heading).level() {
                    break;
                }
                if others_level.is_none() || leaf.level() <= others_level {
                    others_level = leaf.level().filter(|_| names_other(passage));
                }
                continue;
            }
            // Not where an item proposes a section for itself, nor where it quotes other work.
            let is_own_finding = || {
                let field = Field::parse(&leaf.text);
                let is_thesis = field.is_some_and(|field| field.is_one_of(&words.thesis));
                let is_filing_field = item.is_some_and(|item| item.files_at(passage, 0));
                !is_filing_field
                    && (!self.graph.compares_with_other_work(self.mention.file, passage)
                        || is_thesis && !names_other(passage))
            };
            // Another topic has as good a claim to the passage.
            let is_contested = || {
                others_level.is_some()
                    || shares_heading && names_other(passage)
                    || opening_lines(tree, passage, words).into_iter().any(names_other)
            };
            let has_digit = leaf.text.bytes().any(|byte| byte.is_ascii_digit());
            if has_digit
                && !is_contested()
                && leaf.kind != (Kind::Row { is_header: true })
                && is_own_finding()
            {
                self.add_all(found, passage, Some(Inference::Heading(heading)));
            }
        }
    }

    /// Under `甲 + 乙 + 丙` or `A and B`, nothing tells which of them the text is about.
    fn is_one_of_several(&self) -> bool {
        let (passage, name) = (self.mention.passage, &self.mention.range);
        let text = self.tree.text(passage);
        let is_in_list =
            piece_around(text, name, Break::Plus) != piece_around(text, name, Break::Part);
        is_in_list && self.has_other_name(passage, 0..text.len())
            || text[..name.start].ends_with(" and ")
            || text[name.end..].starts_with(" and ")
    }

    /// Whether a part of a passage names another topic, or a paper.
    fn has_other_name(&self, passage: PassageId, part: Range<usize>) -> bool {
        let names =
            |passage: PassageId| self.topics.names_within(self.mention.file, passage.alone());
        let from = |passage, start| {
            let all = names(passage);
            &all[all.partition_point(|name| name.range.start < start)..]
        };
        let own = from(self.mention.passage, self.mention.range.start).first();
        let own = own.filter(|name| name.range == self.mention.range);
        let mut within =
            from(passage, part.start).iter().take_while(|name| name.range.start < part.end);
        within.any(|name| own.is_none_or(|own| own.named != name.named))
    }

    /// Adds each clause of a passage that has a figure.
    fn add_all(&self, found: &mut Found, passage: PassageId, inference: Option<Inference>) {
        let leaf = self.tree.leaf(passage);
        for figure in
            figures_in(self.file, &self.graph.corpus.words, passage, 0..leaf.text.len(), None)
        {
            let range = Statement::range_around(leaf, &figure.1, &self.graph.corpus.words);
            // Another topic's name before the figure is better evidence than a heading.
            let is_anothers = self.has_other_name(passage, range.start..figure.1.start);
            if !(is_anothers && matches!(inference, Some(Inference::Heading(_)))) {
                self.add(found, passage, range, vec![figure], inference);
            }
        }
    }

    /// A figure joins the statement that quotes it already. An inferred one is dropped instead if that
    /// statement names the topic, since [`Self::reaches`] has rejected it there.
    fn add(
        &self,
        found: &mut Found,
        passage: PassageId,
        range: Range<usize>,
        mut figures: Vec<PlacedFigure>,
        inference: Option<Inference>,
    ) {
        if figures.is_empty() {
            return;
        }
        let of_passage = found.by_passage.entry((self.mention.file, passage)).or_default();
        for &index in of_passage.iter() {
            let Attributed { statement, inference: earlier } = &mut found.statements[index];
            let quoted: Vec<_> = figures
                .extract_if(.., |(_, figure)| statement.range.contains(&figure.start))
                .collect();
            if inference.is_none() || earlier.is_some() {
                statement.figures.extend(quoted);
                statement.figures.sort_by_key(|(_, figure)| figure.start);
                statement.figures.dedup_by_key(|(_, figure)| figure.start);
            }
        }
        if !figures.is_empty() {
            of_passage.push(found.statements.len());
            let statement = Statement::new(self.graph, self.mention.file, passage, range, figures);
            found.statements.push(Attributed { statement, inference });
        }
    }
}
