//! What an item says of one of its papers: its 核心论点, then its 要点.

use super::{Proposal, Target, Wiki, distinct};
use crate::base::ArxivId;
use crate::parse::{PassageId, Passages};

/// Of an item about more papers than this, only the passages that cite the paper are about it.
const PAPERS_IN_A_QUOTED_ITEM: usize = 20;

impl Wiki {
    pub fn said_of(&self, proposal: &Proposal, paper: &ArxivId) -> Vec<PassageId> {
        let (file, item) = (proposal.item.file, proposal.item.get(&self.corpus));
        let fields = || item.quotable.iter().flatten().copied();
        if proposal.papers.len() > PAPERS_IN_A_QUOTED_ITEM {
            let mentions = self.links.mentions(&Target::Paper(paper.clone())).iter();
            let citing = mentions
                .filter(|mention| mention.file == file)
                .map(|mention| self.links.of(mention).passage);
            return distinct(
                citing.filter(|&passage| fields().any(|field| field.contains(passage))),
            );
        }
        // An item that repeats a field may give one for each paper.
        let is_divided = proposal.papers.len() > 1 && item.quotable.iter().any(|all| all.len() > 1);
        let is_about_it = |&field: &Passages| {
            !is_divided || self.paper_above(proposal, field).is_none_or(|other| other == paper)
        };
        distinct(fields().filter(is_about_it).flatten())
    }

    /// The paper of the nearest subheading or line above a field, if that cites just one of the item's.
    fn paper_above(&self, proposal: &Proposal, field: Passages) -> Option<&ArxivId> {
        let (file, item) = (proposal.item.file, proposal.item.get(&self.corpus));
        let cited = self.links.within(file, item.passages.start.up_to(field.start));
        let is_in_a_field = |at| item.quotable.iter().flatten().any(|other| other.contains(at));
        let mut of_item = cited.iter().rev().filter_map(|link| {
            let paper = link.paper.as_ref().filter(|paper| proposal.papers.contains(paper))?;
            (!is_in_a_field(link.passage)).then_some((link.passage, paper))
        });
        let (passage, paper) = of_item.next()?;
        let mut beside = of_item.take_while(|&(other, _)| other == passage);
        beside.all(|(_, other)| other == paper).then_some(paper)
    }
}
