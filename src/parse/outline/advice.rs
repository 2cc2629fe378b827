//! What a briefing says to do about each dispute.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{DisputeDefinition, field};
use crate::base::{DisputeId, Vocabulary};
use crate::parse::syntax::phrase::DisputeHeading;
use crate::parse::syntax::{Kind, PassageId, Tree};

/// A longer passage is prose that mentions the list, and does not open it.
const LONGEST_LEAD_BYTES: usize = 150;

/// One piece of advice.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Advice {
    pub dispute: DisputeId,
    pub passage: PassageId,
    pub text: String,
}

/// Each definition's 建议, and then the entries of the 争议处置 list, which outrank them.
pub fn find(tree: &Tree, disputes: &[DisputeDefinition], words: &Vocabulary) -> Vec<Advice> {
    let mut advice = Vec::new();
    for dispute in disputes {
        let suggestions =
            field::find(tree, dispute.passages.without_first(), &words.suggestion, words);
        advice.extend(suggestions.first().map(|value| Advice {
            dispute: dispute.id.clone(),
            passage: value.start.0,
            text: field::quoted_first_line(tree, value),
        }));
    }
    let mut is_in_list = false;
    for passage in tree.all() {
        let leaf = tree.leaf(passage);
        let may_be_entry = is_in_list && leaf.level().is_none();
        if let Some(entry) =
            may_be_entry.then(|| DisputeHeading::parse(&leaf.text, words)).flatten()
        {
            advice.push(Advice { dispute: entry.id, passage, text: leaf.title_from(entry.title) });
        } else if leaf.kind != (Kind::Row { is_header: true }) {
            is_in_list = leaf.text.len() <= LONGEST_LEAD_BYTES && words.advice.occur_in(&leaf.text);
        }
    }
    advice.retain(|advice| !advice.text.is_empty());
    advice
}
