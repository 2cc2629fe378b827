//! A briefing's baseline, parts, items and disputes.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::field::{self, Extent, FieldValue};
use super::{
    Advice, Article, DisputeDefinition, Source, WordingPlace, advice, dispute, refusal, wording,
};
use crate::base::{VersionLabel, Vocabulary, han_number};
use crate::parse::syntax::phrase::ItemHeading;
use crate::parse::syntax::{Kind, Passage, PassageId, Passages, Tree};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct BriefingOutline {
    /// The version that it was written against, with the edition that it names.
    pub baseline: Option<VersionLabel>,
    pub parts: Vec<Part>,
    pub items: Vec<Item>,
    pub disputes: Vec<DisputeDefinition>,
    /// Of two on one dispute, the later counts.
    pub advice: Vec<Advice>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Part {
    /// Its heading, then its text.
    pub passages: Passages,
    /// Whether it only lists ids or sources.
    pub is_listing: bool,
    /// Whether it is the inventory of the sources that were checked.
    pub is_inventory: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Item {
    /// Its heading, then its text.
    pub passages: Passages,
    /// `增量 3`.
    pub label: String,
    pub title: String,
    pub stars: Option<usize>,
    /// The ★ of 可信度.
    pub credibility: Option<usize>,
    /// Its 核心论点.
    pub thesis: Option<FieldValue>,
    /// Its 要点.
    pub key_points: Option<FieldValue>,
    /// Every 核心论点 that it has, then every 要点, each with all that stands under it.
    pub quotable: [Vec<Passages>; 2],
    /// Its 来源 fields.
    pub sources: Vec<Source>,
    /// The wordings of all its filings, in reading order.
    pub wordings: Vec<WordingPlace>,
    filings: Vec<Extent>,
    /// The sections that those name only to turn them down.
    refused: Vec<(PassageId, usize)>,
    subjects: Vec<Extent>,
}

impl BriefingOutline {
    /// Turns each bold line that stands for an item's heading into one in `article`.
    pub fn new(article: &mut Article, words: &Vocabulary) -> Self {
        let mut level = 2;
        for Passage { leaf, parent, .. } in &mut article.tree.passages {
            level = leaf.level().unwrap_or(level);
            let is_bold_line = parent.is_none()
                && leaf.kind == Kind::Paragraph
                && leaf.opening_bold() == Some(leaf.text.len());
            if is_bold_line
                && ItemHeading::parse(&leaf.text, words).is_some_and(|item| item.has_colon)
            {
                leaf.kind = Kind::Heading((level + 1).min(6));
            }
        }
        let tree = &article.tree;
        let items = items(tree, words);
        let disputes = dispute::describe(tree, &dispute::find(tree, words, |_| false), words);
        let baseline = field::find(tree, tree.all(), &words.baseline, words)
            .iter()
            .find_map(|value| VersionLabel::of_baseline(field::first_line(tree, value), words));

        let is_part = |&(passage, _): &(PassageId, u8)| {
            Some(passage) != article.title_passage
                && !items.iter().any(|item| item.passages.contains(passage))
                && !disputes.iter().any(|dispute| dispute.passages.contains(passage))
        };
        let outermost = tree.headings().filter(is_part).map(|(_, level)| level).min();
        let headings =
            tree.headings().filter(|&(_, level)| Some(level) == outermost).filter(is_part);
        let parts = headings.map(|(heading, _)| {
            let (title, passages) = (tree.text(heading), heading.up_to(tree.end_of(heading)));
            let starts = items
                .iter()
                .map(|item| item.passages.start)
                .chain(disputes.iter().map(|d| d.passages.start));
            let is_plain = !starts.into_iter().any(|start| passages.contains(start));
            let is_inventory = is_plain && words.sources.occur_in(title);
            Part {
                passages,
                is_inventory,
                is_listing: is_inventory || is_plain && words.lists.occur_in(title),
            }
        });
        let advice = advice::find(tree, &disputes, words);
        Self { baseline, parts: parts.collect(), items, disputes, advice }
    }
}

impl Item {
    /// Its title, or `增量 3` if it has none.
    pub fn title_or_label(&self) -> &str {
        if self.title.is_empty() { &self.label } else { &self.title }
    }

    /// Where a text names it by its label.
    pub fn mentions_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> {
        let found = text.match_indices(&self.label).map(|(at, label)| at..at + label.len());
        found.filter(|found| {
            // `增量十一` is not `增量十`, but `增量 3一直` is `增量 3`.
            let goes_on = |c: char| {
                is_numeral(c) && self.label.ends_with(|last: char| last.is_ascii() == c.is_ascii())
            };
            !text[..found.start].ends_with('§') && !text[found.end..].starts_with(goes_on)
        })
    }

    /// The `增量` and the 3 of `增量 3`.
    pub fn word_and_number(&self) -> Option<(&str, u32)> {
        let (word, number) = self.label.split_at(self.label.trim_end_matches(is_numeral).len());
        let number = number.parse().ok().or_else(|| Some(han_number(number)?.0))?;
        Some((word.trim_end_matches([' ', '#', '＃']), number))
    }

    /// The wordings for the section that is cited at this spot.
    pub fn wordings_for(&self, passage: PassageId, offset: usize) -> &[WordingPlace] {
        let start = self.wordings.partition_point(|wording| wording.section < (passage, offset));
        let end = self.wordings.partition_point(|wording| wording.section <= (passage, offset));
        &self.wordings[start..end]
    }

    pub fn has_filing_field(&self) -> bool {
        !self.filings.is_empty()
    }

    /// Whether a section cited at this spot is one that the item is filed under.
    pub fn files_at(&self, passage: PassageId, offset: usize) -> bool {
        self.filings.iter().any(|extent| extent.contains(&(passage, offset)))
            && self.refused.binary_search(&(passage, offset)).is_err()
    }

    /// Whether a paper cited at this spot is one that the item is about.
    pub fn is_about(&self, passage: PassageId, offset: usize) -> bool {
        passage == self.passages.start
            || self.subjects.iter().any(|extent| extent.contains(&(passage, offset)))
    }
}

fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || han_number(&c.to_string()).is_some()
}

fn items(tree: &Tree, words: &Vocabulary) -> Vec<Item> {
    let parse = |(passage, _)| Some((passage, ItemHeading::parse(tree.text(passage), words)?));
    let headings: Vec<_> = tree.headings().filter_map(parse).collect();
    let ends = headings.iter().skip(1).map(|&(next, _)| next).chain([tree.end()]);
    let item = |((start, heading), next): (&(PassageId, ItemHeading), PassageId)| {
        let end = tree.end_of(*start).min(next);
        let body = start.next().up_to(end);
        let credibility = field::find(tree, body, &words.credibility, words);
        let filled =
            |value| field::first_line(tree, value).chars().take_while(|&c| c == '★').count();
        let filings = field::find(tree, body, &words.filed_under, words);
        let mut refused: Vec<_> =
            filings.iter().flat_map(|value| refusal::find(tree, value, words)).collect();
        refused.sort_unstable();
        let wordings = filings.iter().flat_map(|value| wording::find(tree, value, words));
        // The brackets of `§1.(2)（而非 §1.(1)）` propose no text.
        let is_refusal = |wording: &WordingPlace| {
            let text = &tree.text(wording.passage)[wording.range.clone()];
            words.refusals.strip_start(text).is_some_and(|rest| rest.contains('§'))
        };
        Item {
            passages: start.up_to(end),
            label: heading.label.to_owned(),
            title: tree.leaf(*start).title_from(heading.title),
            stars: heading.stars,
            credibility: credibility.first().map(filled).filter(|&stars| stars > 0),
            thesis: FieldValue::find(tree, body, &words.thesis, words),
            key_points: FieldValue::find(tree, body, &words.key_points, words),
            quotable: [&words.thesis, &words.key_points]
                .map(|names| field::blocks(tree, body, names, words)),
            sources: Source::find(tree, start.up_to(end), words),
            wordings: wordings.filter(|wording| !is_refusal(wording)).collect(),
            refused,
            filings,
            subjects: field::find(tree, body, &words.paper_fields, words),
        }
    };
    headings.iter().zip(ends).map(item).collect()
}
