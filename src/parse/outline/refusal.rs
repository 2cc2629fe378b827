//! The sections that a filing field names only to turn them down.
//!
//! In `§1.(2)，不建议归入 §1.(1)、§1.(3)` those are the last two.

use super::field::{self, Extent};
use crate::base::Vocabulary;
use crate::parse::prose::{Break, Stance, breaks};
use crate::parse::syntax::reference::{Cited, find_references};
use crate::parse::syntax::{PassageId, Tree};

/// Where each such reference starts.
pub fn find(tree: &Tree, value: &Extent, words: &Vocabulary) -> Vec<(PassageId, usize)> {
    let mut refused = Vec::new();
    for passage in field::passages_of(value) {
        let (leaf, within) = (tree.leaf(passage), field::range_in(tree, passage, value));
        if !words.refusals.occur_in(&leaf.text[within.clone()]) {
            continue;
        }
        let (mut from, mut is_refused) = (within.start, false);
        for found in find_references(leaf, words) {
            if !matches!(found.cited, Cited::Section(_))
                || !(from..within.end).contains(&found.range.start)
            {
                continue;
            }
            // A refusal reaches along a list of sections, which only `、` parts.
            let gap = from..found.range.start;
            let is_listed = breaks(&leaf.text, gap)
                .all(|(sign, found)| found == Break::Sign || &leaf.text[sign] == "、");
            is_refused = is_refused && is_listed
                || Stance::on_act(leaf, &found.range, words) == Stance::Refused;
            refused.extend(is_refused.then_some((passage, found.range.start)));
            from = found.range.end;
        }
    }
    refused
}
