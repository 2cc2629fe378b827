//! Corrects each filing's status by what the doc says where it has the item (`remark`).
//!
//! A citation or a wording's clues may stand in a refusal, a doubt or a comparison, and then they
//! land nothing. A name with its figures, or a wording's own Chinese, lands an item without them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::remark::{
    Claim, DocIndex, Named, Naming, PhraseIndex, Remark, RemarkReader, Spot, Subject, Treatment,
};
use super::trace::{Clues, Holding, Trace};
use super::{Basis, Filing, FilingStatus, Proposal, Wording};
use crate::base::{ArxivId, Vocabulary};
use crate::model::history::{Block, History, LineageId, SectionText, Version, VersionId};
use crate::parse::{Reception, sentences};

/// An item on more papers than this is a list of them, which the doc absorbs by citing them.
const MOST_PAPERS: usize = 20;

/// Of the wordings that name a paper in passing, only the newest few are compared with the doc.
const MOST_ASIDES: usize = 20;

/// Today's doc, indexed for the items of its briefings.
pub struct Scales<'a> {
    history: &'a History,
    words: &'a Vocabulary,
    index: DocIndex<'a>,
    phrases: PhraseIndex<'a>,
    reader: RemarkReader<'a>,
}

/// What became of one wording, or of an item that is traced by its papers.
struct Finding {
    status: FilingStatus,
    remark: Option<Remark>,
}

/// One filing's place in the doc and in time.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// Its section, then those below it.
    pub sections: &'a [LineageId],
    pub baseline: Option<VersionId>,
}

impl<'a> Scales<'a> {
    /// The proposals have been traced, and `names` are those that they bring to the doc.
    pub fn new(
        history: &'a History,
        today: &'a Version,
        proposals: &[&Proposal],
        names: &FxHashSet<&str>,
        words: &'a Vocabulary,
    ) -> Self {
        let wordings = || {
            proposals.iter().flat_map(|&item| {
                item.filings.iter().flat_map(|filing| &filing.wordings).map(move |one| (item, one))
            })
        };
        let pairs = wordings().flat_map(|(_, wording)| wording.clues.han_pairs.iter().copied());
        let phrases = PhraseIndex::new(today.sections.iter(), &pairs.collect());
        let mut asides: FxHashMap<ArxivId, Vec<_>> = FxHashMap::default();
        for (item, wording) in wordings().rev() {
            for paper in wording.cited.iter().filter(|paper| !item.papers.contains(paper)) {
                let others = asides.entry(paper.clone()).or_default();
                if others.len() < MOST_ASIDES {
                    others.push((item.id, wording.clues.clone()));
                }
            }
        }
        let index = DocIndex::new(today.sections.iter(), names, words, |block| !block.is_bare_list);
        let reader = RemarkReader::new(today, asides, words);
        let mut scales = Self { history, words, index, phrases, reader };

        // An item that has no name or paper still ends the text on the item before it.
        let unnamed: Vec<_> = wordings().filter(|(item, _)| item.papers.is_empty()).collect();
        let found =
            unnamed.par_iter().filter_map(|(item, one)| Some((item.id, scales.clue_spot(one)?)));
        for (item, spot) in found.collect::<Vec<_>>() {
            scales.index.add(spot, Named::Item(item));
        }
        scales
    }

    pub fn weigh(&self, filing: &mut Filing, subject: &Subject, place: Place) {
        if subject.papers.len() > MOST_PAPERS {
            return;
        }
        let findings = if subject.papers.is_empty() {
            let was_elsewhere =
                Some(filing.status).filter(|status| matches!(status, FilingStatus::Elsewhere(_)));
            let weigh = |wording: &mut Wording| {
                let traced = was_elsewhere.unwrap_or(wording.trace.holding.status());
                let claim = self.claim(subject, &wording.clues, &wording.text, place);
                let finding = self.find(&claim, self.clue_spot(wording), traced, place);
                self.retrace(wording, &finding, traced);
                finding
            };
            filing.wordings.iter_mut().map(weigh).collect()
        } else {
            vec![self.weigh_by_papers(filing, subject, place)]
        };
        filing.status =
            combined(&findings.iter().map(|finding| finding.status).collect::<Vec<_>>());
        if subject.papers.is_empty() {
            filing.basis = (filing.status != FilingStatus::Untraceable).then_some(Basis::Wording);
        }
        filing.evidence = findings.into_iter().filter_map(|finding| finding.remark).collect();
        filing
            .evidence
            .dedup_by_key(|remark| (remark.section, remark.position, remark.range.start));
    }

    fn weigh_by_papers(&self, filing: &mut Filing, subject: &Subject, place: Place) -> Finding {
        let mut texts: Vec<_> = filing.wordings.iter().map(|one| one.traced.as_str()).collect();
        if filing.wordings.iter().all(|wording| wording.clues.measurements.is_empty()) {
            texts.push(subject.title());
        }
        let clues = Clues::of(&texts.join("\n"), &[], self.words);
        let text = texts[..filing.wordings.len()].join("\n");
        let traced = filing.status;
        let mut uncited = filing.wordings.iter().filter(|_| traced == FilingStatus::Pending);
        let by_clues = uncited.find_map(|wording| self.clue_spot(wording));
        let finding =
            self.find(&self.claim(subject, &clues, &text, place), by_clues, traced, place);
        let is_uncited =
            |remark: &Remark| remark.naming != Naming::Citation && remark.treatment.absorbs();
        if finding.remark.as_ref().is_some_and(is_uncited) && finding.status != traced {
            filing.basis = Some(Basis::Wording);
            filing.wordings.iter_mut().for_each(|wording| self.retrace(wording, &finding, traced));
        }
        finding
    }

    fn claim<'c>(
        &self,
        subject: &'c Subject,
        clues: &'c Clues,
        text: &str,
        place: Place,
    ) -> Claim<'c>
    where
        'a: 'c,
    {
        // That a title calls something a rumour does not make the doc's doubt a way to absorb it.
        let in_title = Reception::of(subject.title(), self.words);
        let reception = if in_title == Reception::Declined {
            in_title
        } else {
            Reception::of(text, self.words)
        };
        Claim {
            subject,
            clues,
            section: place.sections.first().copied(),
            baseline: place.baseline.map(|version| &self.history[version]),
            reception,
        }
    }

    /// Where `trace` found a wording: the first clue in the sentence that has most of them.
    fn clue_spot(&self, wording: &Wording) -> Option<Spot<'a>> {
        let (section, position) = wording.trace.passage.filter(|_| wording.is_held())?;
        let text = self.history.lineages[section.0].last_text();
        let words = &text.blocks[position].leaf.text;
        let weight =
            |at: &Range<usize>| wording.clues.weight(wording.clues.found_in(&words[at.clone()]));
        let sentence = sentences(words).into_iter().rev().max_by_key(weight)?;
        let start = sentence.start + wording.clues.first_in(&words[sentence]).unwrap_or_default();
        Some(Spot { section, text, position, range: start..start, naming: Naming::Clues })
    }

    /// `traced` is the status by citations or clues alone.
    fn find(
        &self,
        claim: &Claim,
        by_clues: Option<Spot>,
        traced: FilingStatus,
        place: Place,
    ) -> Finding {
        let mut spots = spots(&self.index, &self.phrases, claim, place.sections);
        spots.extend(by_clues);
        let all: Vec<_> =
            spots.iter().map(|spot| self.reader.read(&self.index, spot, claim)).collect();
        let is_whole = |remarks: &[&Remark]| {
            let cites = |paper| {
                let is_its = |remark: &&Remark| {
                    self.index.citing(paper).iter().any(|spot| remark.holds(spot))
                };
                remarks.iter().filter(|remark| remark.treatment.absorbs()).any(is_its)
            };
            claim.subject.papers.len() < 2 || claim.subject.papers.iter().all(cites)
        };
        let (here, others): (Vec<_>, Vec<_>) =
            all.iter().partition(|remark| place.sections.contains(&remark.section));
        let of_section =
            |id| others.iter().copied().filter(|other| other.section == id).collect::<Vec<_>>();
        let elsewhere =
            others.iter().filter(|remark| remark.section != LineageId::FRONT).find_map(|remark| {
                let remarks = of_section(remark.section);
                last_word(&remarks, claim).filter(|last| {
                    last.treatment >= Treatment::Asserts
                        && (is_whole(&remarks) || !last.treatment.absorbs())
                })
            });
        let own = last_word(&here, claim);
        let deciding = own.filter(|own| own.treatment >= Treatment::Declines).or(elsewhere);
        let remark = deciding.or_else(|| {
            let others =
                others.iter().copied().filter(|other| other.treatment <= Treatment::Declines);
            others.chain(own).max_by_key(|remark| remark.treatment)
        });
        let Some(remark) = remark else { return Finding { status: traced, remark: None } };
        let status = match remark.treatment {
            Treatment::Differs => FilingStatus::Differs,
            Treatment::Declines => FilingStatus::Declined,
            Treatment::Passes if traced == FilingStatus::Untraceable => traced,
            Treatment::Passes | Treatment::Postpones => FilingStatus::Pending,
            _ if !place.sections.contains(&remark.section) => {
                FilingStatus::Elsewhere(remark.section)
            }
            _ if !is_whole(&here) => FilingStatus::Pending,
            _ => self.held_status(claim, remark, traced, place.baseline),
        };
        // A few shared words are no evidence that the doc so much as names the item.
        let is_evidence = remark.treatment > Treatment::Passes || remark.naming != Naming::Words;
        Finding { status, remark: is_evidence.then(|| remark.clone()) }
    }

    /// Since when a remark's section has absorbed the item. It may have queued or doubted it first.
    fn held_status(
        &self,
        claim: &Claim,
        remark: &Remark,
        traced: FilingStatus,
        baseline: Option<VersionId>,
    ) -> FilingStatus {
        let lineage = &self.history.lineages[remark.section.0];
        let (states, state_in) = (&lineage.states, |version| lineage.state_in(version));
        let mut key = remark.block(self.history).key;
        let mut absorbs = |state: usize| {
            let Some(text) = &states[state].1 else { return false };
            text.blocks.iter().any(|block| block.key == key)
                || self
                    .absorbing_block(remark.section, text, claim)
                    .inspect(|found| key = *found)
                    .is_some()
        };
        let traced_since = match traced {
            FilingStatus::Already => baseline,
            FilingStatus::Landed(version) => Some(version),
            _ => None,
        };
        if let Some(version) = traced_since {
            // The citation may have been in another subsection then, which `traced` has followed.
            let cited_here = |state: &usize| {
                states[*state]
                    .1
                    .as_ref()
                    .is_some_and(|text| claim.subject.papers.iter().any(|paper| text.cites(paper)))
            };
            if state_in(version).filter(cited_here).is_none_or(&mut absorbs) {
                return traced;
            }
        }
        let earliest = baseline.and_then(state_in).unwrap_or_default();
        let held = (earliest..states.len()).rev().take_while(|&state| absorbs(state));
        let since = states[held.last().unwrap_or(states.len() - 1)].0;
        if Some(since) <= baseline { FilingStatus::Already } else { FilingStatus::Landed(since) }
    }

    /// The key of a block in which an earlier text of a section absorbs an item.
    fn absorbing_block(
        &self,
        id: LineageId,
        text: &Arc<SectionText>,
        claim: &Claim,
    ) -> Option<u64> {
        let (section, subject) = ([(id, Arc::clone(text))], claim.subject);
        let names_it = |block: &Block| {
            block.papers.iter().any(|paper| subject.papers.contains(paper))
                || subject.name.is_some_and(|name| block.leaf.text.contains(name))
        };
        let index = DocIndex::new(
            section.iter(),
            &subject.name.into_iter().collect(),
            self.words,
            names_it,
        );
        let phrases = PhraseIndex::new(section.iter(), &claim.clues.han_pairs);
        let spots = spots(&index, &phrases, claim, &[id]);
        let found =
            spots.iter().find(|spot| self.reader.read(&index, spot, claim).treatment.absorbs())?;
        Some(text.blocks[found.position].key)
    }

    /// Makes a wording's trace agree with a finding that has overruled it.
    fn retrace(&self, wording: &mut Wording, finding: &Finding, traced: FilingStatus) {
        let Some(remark) = finding.remark.as_ref().filter(|_| finding.status != traced) else {
            return;
        };
        let holding = match finding.status {
            FilingStatus::Landed(version) => Holding::Since(version),
            FilingStatus::Already | FilingStatus::Elsewhere(_) => Holding::Already,
            _ => Holding::Lacks,
        };
        let (clues, passage) = (&wording.clues, Some((remark.section, remark.position)));
        let found = clues.found_in(&remark.text(self.history));
        wording.trace = Trace::new(holding, clues, clues.all(), found, passage);
    }
}

/// Each place that cites the item's papers or uses its name, and those of `sections` with its words.
fn spots<'a>(
    index: &DocIndex<'a>,
    phrases: &PhraseIndex<'a>,
    claim: &Claim,
    sections: &[LineageId],
) -> Vec<Spot<'a>> {
    let cited = claim.subject.papers.iter().flat_map(|paper| index.citing(paper));
    let named = claim.subject.name.into_iter().flat_map(|name| index.naming(name));
    let worded = sections.iter().filter_map(|&section| phrases.find(section, claim.clues));
    cited.chain(named).cloned().chain(worded).collect()
}

/// The remark that decides among those of one section. Of a statement with figures and a refusal, that
/// is the later. A bare name may be refused for something else, unless it is a paper's.
fn last_word<'r>(remarks: &[&'r Remark], claim: &Claim) -> Option<&'r Remark> {
    let is_final = |remark: &&Remark| match remark.treatment {
        Treatment::Declines => remark.naming != Naming::Name || !claim.subject.papers.is_empty(),
        treatment => treatment == Treatment::Confirms,
    };
    let finals = remarks.iter().copied().filter(is_final);
    let is_cited = |remark: &Remark| remark.naming == Naming::Citation;
    finals
        .max_by_key(|remark| (remark.section, remark.position, remark.range.end, is_cited(remark)))
        .or_else(|| {
            remarks.iter().copied().rev().max_by_key(|remark| (remark.treatment, is_cited(remark)))
        })
}

/// A filing's status, from those of its wordings. It is held only if they all are.
pub fn combined(statuses: &[FilingStatus]) -> FilingStatus {
    let statuses = || statuses.iter().copied();
    let Some(first) = statuses().next() else { return FilingStatus::Untraceable };
    let since =
        |status| if let FilingStatus::Landed(version) = status { Some(version) } else { None };
    if statuses().all(FilingStatus::is_held) {
        statuses().filter_map(since).max().map_or(FilingStatus::Already, FilingStatus::Landed)
    } else if statuses().all(|status| status == first) {
        first
    } else if statuses().any(|status| status == FilingStatus::Differs) {
        FilingStatus::Differs
    } else if statuses().all(|status| status.is_held() || status == FilingStatus::Untraceable) {
        FilingStatus::Untraceable
    } else {
        FilingStatus::Pending
    }
}
