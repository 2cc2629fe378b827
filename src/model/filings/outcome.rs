//! What became of each filing: whether its section holds the item today, and since when.
//!
//! An item with papers is held where each of them is cited. One without is held where each of the
//! filing's wordings is (`trace`). A section holds what its subsections do.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::remark::{Subject, first_name};
use super::trace::{Holding, Trace, Tracer};
use super::weigh::{Place, Scales, combined};
use super::{Basis, Filing, FilingStatus, Proposal, Wording};
use crate::base::{ArxivId, Words};
use crate::model::corpus::{Corpus, DocId};
use crate::model::history::{History, LineageId, Version, VersionId};
use crate::model::links::SectionKey;

/// Gives every filing its status, and every wording its evidence.
pub(super) fn trace_filings(corpus: &Corpus, proposals: &mut [Proposal]) {
    for doc in corpus.doc_ids() {
        let mut items: Vec<_> = proposals.iter_mut().filter(|item| item.doc == doc).collect();
        let title_name =
            |item: &&mut Proposal| first_name(&item.item.get(corpus).title, &corpus.words);
        let mut names: Vec<_> = items.iter().map(title_name).collect();
        let Some(judge) = Judge::new(corpus, doc, &items, &names) else { continue };
        items.par_iter_mut().zip(&mut names).for_each(|(item, name)| {
            *name = name.filter(|name| !judge.tracer.had_used(name, item.baseline));
            for filing in &mut item.filings {
                if item.papers.is_empty() {
                    judge.by_wordings(filing, item.baseline);
                } else {
                    judge.by_papers(filing, &item.papers, item.baseline);
                }
            }
        });

        let traced: Vec<_> = items.iter().map(|item| &**item).collect();
        let new_names = names.iter().flatten().copied().collect();
        let scales = Scales::new(judge.history, judge.today, &traced, &new_names, &corpus.words);
        items.par_iter_mut().zip(names).for_each(|(item, name)| {
            item.new_name = name.map(str::to_owned);
            let mut filings = std::mem::take(&mut item.filings);
            let subject = Subject::new(corpus, item, name);
            for filing in &mut filings {
                let sections = &judge.with_subsections(&filing.section);
                scales.weigh(filing, &subject, Place { sections, baseline: item.baseline });
                // With the earlier versions missing, it may have landed at any time, or been there.
                if let FilingStatus::Landed(version) = filing.status
                    && judge.history.gap.is_some()
                    && !judge.history.is_known_to_bring(version)
                {
                    (filing.status, filing.basis) = (FilingStatus::Untraceable, None);
                }
            }
            item.filings = filings;
        });
    }
}

struct Judge<'a> {
    history: &'a History,
    today: &'a Version,
    tracer: Tracer<'a>,
    corrections: &'a Words,
    /// Where each of today's sections stands among them.
    places: FxHashMap<LineageId, usize>,
}

impl<'a> Judge<'a> {
    /// None if the doc's text is not at hand, or it has no items.
    fn new(
        corpus: &'a Corpus,
        doc: DocId,
        items: &[&mut Proposal],
        names: &[Option<&str>],
    ) -> Option<Self> {
        let history = &*corpus[doc].history;
        let today = history.versions.last().filter(|_| !items.is_empty())?;
        let filings = items.iter().flat_map(|item| &item.filings);
        let clues = filings.flat_map(|filing| &filing.wordings).map(|wording| &wording.clues);

        let places = today.sections.iter().map(|&(id, _)| id).zip(0..).collect();
        let tracer = Tracer::new(history, clues, names.iter().flatten().copied(), &corpus.words);
        Some(Self { history, today, tracer, corrections: &corpus.words.corrections, places })
    }

    /// A section and those below it today. None for one that the doc does not have.
    fn with_subsections(&self, section: &SectionKey) -> Vec<LineageId> {
        let SectionKey::Known(id) = section else { return Vec::new() };
        let Some(&place) = self.places.get(id) else { return Vec::new() };
        let depth = self.today.sections[place].1.heading.depth;
        let after = self.today.sections[place + 1..].iter();
        let below = after.take_while(|(_, text)| text.heading.depth > depth);
        std::iter::once(*id).chain(below.map(|&(id, _)| id)).collect()
    }

    fn by_papers(&self, filing: &mut Filing, papers: &[ArxivId], baseline: Option<VersionId>) {
        let mut holders = self.with_subsections(&filing.section);
        let citing = |paper| {
            let sections = self.history.citing_today(paper);
            sections.strip_prefix(&[LineageId::FRONT]).unwrap_or(sections)
        };
        let is_cited_here = |paper| citing(paper).iter().any(|id| holders.contains(id));
        let cites_all = |id: &&LineageId| papers.iter().all(|paper| citing(paper).contains(id));
        filing.basis = Some(Basis::Paper);
        filing.status = if papers.iter().all(is_cited_here) {
            self.citing_status(holders[0], papers, baseline)
        } else if let Some(&other) = citing(&papers[0]).iter().find(cites_all) {
            holders = vec![other];
            FilingStatus::Elsewhere(other)
        } else {
            FilingStatus::Pending
        };
        holders.retain(|id| papers.iter().any(|paper| citing(paper).contains(id)));
        for Wording { text, clues, trace, .. } in &mut filing.wordings {
            let in_section = |id| self.tracer.trace_figures(id, clues, papers, baseline);
            *trace = best(&holders, in_section);
            // That the paper was cited all along does not show that `更正：已撤稿` was acted on.
            let has_no_evidence = trace.holding.is_held() && trace.found.is_empty();
            if filing.status == FilingStatus::Already
                && has_no_evidence
                && self.corrections.occur_in(text)
            {
                trace.holding = Holding::Unknown;
            }
        }
        if filing.status == FilingStatus::Pending {
            self.by_figures(filing, baseline);
        }
    }

    /// An editor may state a paper's result without its id or name. Two new figures show that.
    fn by_figures(&self, filing: &mut Filing, baseline: Option<VersionId>) {
        let sections = self.with_subsections(&filing.section);
        for Wording { clues, trace, .. } in
            filing.wordings.iter_mut().filter(|one| one.clues.measurements.len() >= 2)
        {
            let found = best(&sections, |id| self.tracer.trace(id, clues, baseline));
            let figures = clues.ranges(clues.measurements);
            if matches!(found.holding, Holding::Since(_))
                && figures.iter().all(|figure| found.found.contains(figure))
            {
                *trace = found;
            }
        }
    }

    /// For a section that cites all the papers today.
    fn citing_status(
        &self,
        id: LineageId,
        papers: &[ArxivId],
        baseline: Option<VersionId>,
    ) -> FilingStatus {
        let cited_in =
            |version| papers.iter().all(|paper| self.history[version].cites_under(id, paper));
        if baseline.is_some_and(cited_in) {
            return FilingStatus::Already;
        }
        let since = papers.iter().map(|paper| self.history.citing_since(id, paper)).max();
        FilingStatus::Landed(since.unwrap_or_default())
    }

    fn by_wordings(&self, filing: &mut Filing, baseline: Option<VersionId>) {
        let sections = self.with_subsections(&filing.section);
        for Wording { clues, trace, .. } in &mut filing.wordings {
            *trace = best(&sections, |id| self.tracer.trace(id, clues, baseline));
        }
        let statuses = filing.wordings.iter().map(|wording| wording.trace.holding.status());
        filing.status = combined(&statuses.collect::<Vec<_>>());
        if filing.status == FilingStatus::Pending {
            self.look_elsewhere(filing, &sections, baseline);
        }
    }

    /// If one other section holds all the wordings, the evidence becomes what that one holds.
    fn look_elsewhere(
        &self,
        filing: &mut Filing,
        searched: &[LineageId],
        baseline: Option<VersionId>,
    ) {
        let likely = self.tracer.likely_sections(&filing.wordings[0].clues);
        for id in likely.into_iter().filter(|id| !searched.contains(id)) {
            let held = filing.wordings.iter().map(|wording| {
                Some(self.tracer.trace(Some(id), &wording.clues, baseline))
                    .filter(|trace| trace.holding.is_held())
            });
            let Some(traces) = held.collect::<Option<Vec<_>>>() else { continue };
            filing
                .wordings
                .iter_mut()
                .zip(traces)
                .for_each(|(wording, trace)| wording.trace = trace);
            filing.status = FilingStatus::Elsewhere(id);
            return;
        }
    }
}

/// The trace in the first section that holds the most. With no section, the trace in no text.
fn best(sections: &[LineageId], trace: impl Fn(Option<LineageId>) -> Trace) -> Trace {
    let traces = sections.iter().rev().map(|&id| trace(Some(id)));
    traces.max_by_key(|trace| (trace.holding, trace.found.len())).unwrap_or_else(|| trace(None))
}
