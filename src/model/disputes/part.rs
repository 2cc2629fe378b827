//! Which subject of an item a dispute is about, where the item's title has several: `A + B`.
//!
//! A line in a list or table is on the subject of the line that leads it, and any other on that of
//! its own words. What cannot be told keeps its mark.

use std::ops::Range;

use super::Dispute;
use crate::model::corpus::Corpus;
use crate::model::filings::Proposal;
use crate::model::keywords::Keywords;
use crate::parse::{Break, Field, PassageId, breaks, piece_around};

impl Dispute {
    /// Whether it is about this part of one of its items.
    pub fn is_about_part(
        &self,
        corpus: &Corpus,
        proposal: &Proposal,
        passage: PassageId,
        part: &Range<usize>,
    ) -> bool {
        let (tree, item) = (&corpus[proposal.item.file].article.tree, proposal.item.get(corpus));
        let subjects = subjects_of(&item.title, corpus);
        if subjects.len() < 2 {
            return true;
        }
        let shared = |text: &str| -> Vec<usize> {
            let words = Keywords::of(text, &corpus.words);
            // A pair of characters is weaker evidence than a name.
            subjects
                .iter()
                .map(|subject| (subject.shared_with(&words) + subject.shared_names(&words)) / 2)
                .collect()
        };
        let disputed = shared(&self.title);
        let is_disputed = |text: &str| {
            let scores = shared(text);
            let best = scores.iter().max().filter(|&&best| best > 0)?;
            Some(
                scores
                    .iter()
                    .zip(&disputed)
                    .any(|(score, &disputed)| score == best && disputed > 0),
            )
        };
        let above = item
            .passages
            .start
            .next()
            .up_to(passage)
            .iter()
            .filter(|_| tree[passage].parent.is_some());
        let lead = above.rev().find(|&at| tree[at].parent.is_none());
        // A field such as `与活文档的关系：…` leads entries on every subject.
        let lead = lead.filter(|&lead| Field::parse(tree.text(lead)).is_none());
        let text = tree.text(passage);
        disputed.iter().all(|&score| score == 0)
            || (lead.and_then(|lead| is_disputed(tree.text(lead))))
                .or_else(|| {
                    [Break::Plus, Break::Part]
                        .into_iter()
                        .find_map(|reach| is_disputed(&text[piece_around(text, part, reach)]))
                })
                .unwrap_or(true)
    }
}

/// For each subject of a title, the words that no other has.
fn subjects_of<'a>(title: &'a str, corpus: &Corpus) -> Vec<Keywords<'a>> {
    /// A title with more is a list, and comparing each two would take long.
    const MOST_SUBJECTS: usize = 12;
    let joints = breaks(title, 0..title.len()).filter(|(_, found)| *found == Break::Plus);
    let mut edges = vec![0];
    edges.extend(joints.map(|(sign, _)| sign.start).take(MOST_SUBJECTS).chain([title.len()]));
    let words = |edges: &[usize]| Keywords::of(&title[edges[0]..edges[1]], &corpus.words);
    let all: Vec<_> = edges.windows(2).map(words).collect();
    let own_words = |(index, subject): (usize, &Keywords<'a>)| {
        let mut own = subject.clone();
        let others = all.iter().enumerate().filter(|&(other, _)| other != index);
        others.for_each(|(_, other)| own.remove_shared(other));
        own
    };
    all.iter().enumerate().map(own_words).collect()
}
