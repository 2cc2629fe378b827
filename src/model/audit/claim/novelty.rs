//! `NET-new`, which says that the baseline lacks something.
//!
//! | Text | What is new |
//! |---|---|
//! | `§1.(3) · NET-new 锚入（…）`, in a filing | The item's papers, or else this wording |
//! | `NET-new 2 个（A · B）`; `NET-new：A / B`; `A + B NET-new` | The papers A and B |
//! | `paper_card NET-new`; a row on another's note | Nothing that concerns the doc |

use std::ops::Range;

use super::statement::{Reader, Statement};
use super::{Says, list};
use crate::parse::{Break, piece_around};

/// What may stand between the word and its list: ` llm-infra 主轴 arXiv`.
const LONGEST_LABEL_CHARS: usize = 30;

impl Reader<'_> {
    pub(super) fn read_novelty(&mut self, word: Range<usize>) {
        let (text, file) = (self.text, &self.graph.corpus[self.file]);
        let is_of_cards = self.words.card.occur_in(&text[piece_around(text, &word, Break::Pause)]);
        let is_of_a_source = file.part_at(self.passage).is_some_and(|part| part.is_inventory)
            || text[..word.start].contains(".md") && file.item_at(self.passage).is_none();
        let Some(baseline) = self.baseline.filter(|_| !is_of_cards && !is_of_a_source) else {
            return;
        };
        let statement = Statement {
            lead: word.clone(),
            versions: vec![baseline.clone()],
            sections: Vec::new(),
            says: Says::Lacks,
        };

        if let Some(proposal) = self.graph.proposal_at(self.file, self.passage) {
            let item = proposal.item.get(&self.graph.corpus);
            if self.passage == item.passages.start || item.files_at(self.passage, word.start) {
                for paper in &proposal.papers {
                    let cited = self.papers_in(&(0..text.len())).find(|(_, cited)| *cited == paper);
                    let entry = cited.map_or(word.clone(), |(id, _)| id);
                    self.push(&statement, entry, Some(paper), true);
                }
                let mut wordings = item
                    .wordings
                    .iter()
                    .filter(|one| one.passage == self.passage && one.range.start >= word.end);
                if let Some(wording) = wordings.next().filter(|_| proposal.papers.is_empty()) {
                    self.add(&statement, wording.range.clone(), true);
                }
                return;
            }
        }
        let Some(listed) =
            self.ids_before(&word).filter(|ids| !ids.is_empty()).or_else(|| self.list_after(&word))
        else {
            return;
        };
        for (id, paper) in self.papers_in(&listed) {
            // In `A（与 B 互补）`, B is only a comparison.
            let is_aside = list::opening_around(text, id.start)
                .is_some_and(|opening| opening.start >= listed.start)
                && self
                    .papers_in(
                        &(piece_around(text, &id, Break::Dot).start.max(listed.start)..id.start),
                    )
                    .next()
                    .is_some();
            if !is_aside {
                self.push(&statement, id, Some(paper), true);
            }
        }
    }

    fn list_after(&self, word: &Range<usize>) -> Option<Range<usize>> {
        let after = &self.text[word.end..];
        let (at, sign) = after
            .char_indices()
            .take(LONGEST_LABEL_CHARS)
            .find(|(_, c)| "（(：:）)，；。·+=".contains(*c))?;
        if self.words.carries.occur_in(&after[..at]) {
            return None;
        }
        match sign {
            '（' | '(' => list::first_bracket(self.text, word.end..self.text.len()),
            '：' | ':' => Some(list::from(self.text, word.end + at + sign.len_utf8(), self.words)),
            _ => None,
        }
    }

    fn ids_before(&self, word: &Range<usize>) -> Option<Range<usize>> {
        let mut start = word.start;
        for (id, _) in self.papers_in(&(0..word.start)).rev() {
            if !matches!(self.text.get(id.end..start)?.trim(), "" | "+" | "/" | "、") {
                break;
            }
            start = id.start;
        }
        Some(start..word.start)
    }
}
