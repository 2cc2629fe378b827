//! The item that holds a passage, its disputes and precedents, and what it says of each of its papers.

use std::ops::Range;

use super::Graph;
use crate::base::{ArxivId, DisputeId, distinct};
use crate::model::corpus::{DocId, FileId};
use crate::model::disputes::DocMark;
use crate::model::filings::{Filing, FilingStatus, Proposal, Remark};
use crate::model::links::{SectionKey, Target};
use crate::model::sections::Section;
use crate::parse::{PassageId, Passages};
use crate::source::DecisionState;

/// Of an item about more papers than this, only the passages that cite the paper are about it.
/// Quoting it whole on each paper's page would grow with the square of their number.
const PAPERS_IN_A_QUOTED_ITEM: usize = 20;

const MOST_PRECEDENTS: usize = 3;

impl Graph {
    /// The open disputes on a part of a passage: the one that the passage defines, and those that are
    /// about this subject of its item, or about this sentence of a doc.
    pub fn open_disputes_at(
        &self,
        id: FileId,
        passage: PassageId,
        part: &Range<usize>,
    ) -> Vec<(DocId, &DisputeId)> {
        let file = &self.corpus[id];
        let defined =
            file.owner().zip(file.definition_at(passage).map(|definition| &definition.id));
        let defined = defined.filter(|&(doc, id)| self.disputes(doc)[id].is_open());
        let of_item = self.proposal_at(id, passage).into_iter().flat_map(|item| {
            self.open_disputes(item).filter(move |(.., dispute)| {
                dispute.is_about_part(&self.corpus, item, passage, part)
            })
        });
        let in_doc = self.disputed_sentences(id, passage, part);
        let all = defined.into_iter().chain(of_item.map(|(doc, id, _)| (doc, id)));
        distinct(all.chain(in_doc.map(|mark| (mark.doc, &mark.dispute))))
    }

    /// Those that overlap a part of a doc's passage, in reading order.
    pub fn disputed_sentences(
        &self,
        file: FileId,
        passage: PassageId,
        part: &Range<usize>,
    ) -> impl Iterator<Item = &DocMark> + use<'_> {
        let Range { start, end } = *part;
        self.doc_marks
            .at(file, passage)
            .iter()
            .filter(move |mark| mark.sentence.start < end && start < mark.sentence.end)
    }

    /// The latest earlier items on a subject that were rejected, deferred, declined or disputed.
    pub fn precedents<'a>(&'a self, proposal: &'a Proposal) -> impl Iterator<Item = &'a Proposal> {
        let is_telling = |item: &&Proposal| {
            item.decisions.iter().any(|decision| decision.state != DecisionState::Done)
                || item.filings.iter().any(Filing::is_turned_down)
                || self.open_disputes(item).next().is_some()
        };
        let mut telling: Vec<_> =
            proposal.earlier.iter().rev().map(|&id| &self[id]).filter(is_telling).collect();
        // However long ago, a refusal tells more than a dispute.
        telling.sort_by_key(|item| !item.filings.iter().any(Filing::is_turned_down));
        telling.into_iter().take(MOST_PRECEDENTS)
    }

    /// The section that holds a filing in the place of its own.
    pub fn other_holder(&self, doc: DocId, filing: &Filing) -> Option<&Section> {
        let FilingStatus::Elsewhere(id) = filing.status else { return None };
        Some(&self.sections(doc)[&SectionKey::Known(id)])
    }

    /// The passage of today's doc that a remark is in.
    pub fn place_of(&self, doc: DocId, remark: &Remark) -> Option<(FileId, PassageId)> {
        let (file, passages) = self.sections(doc)[&SectionKey::Known(remark.section)].passages()?;
        Some((file, passages.iter().nth(remark.position)?))
    }

    /// The item that holds a passage.
    pub fn proposal_at(&self, file: FileId, passage: PassageId) -> Option<&Proposal> {
        let items = &self.corpus[file].briefing()?.items;
        let index = items.partition_point(|item| item.passages.end <= passage);
        items.get(index)?.passages.contains(passage).then(|| &self.proposals_in(file)[index])
    }

    /// The passages of an item's 核心论点 and 要点 that are about one of its papers.
    pub fn passages_on_paper(&self, proposal: &Proposal, paper: &ArxivId) -> Vec<PassageId> {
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
