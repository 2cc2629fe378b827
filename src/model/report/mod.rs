//! What happened to a doc in a period, and how things stood at its end.

mod period;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

pub use period::{Bound, ReportPeriod, week_name};
use rustc_hash::FxHashSet;

use crate::base::{ArxivId, Date, DisputeId};
use crate::model::audit::AuditFinding;
use crate::model::corpus::FileId;
use crate::model::disputes::{Dispute, StatusSource};
use crate::model::filings::{Filing, FilingId, FilingStatus, Proposal};
use crate::model::history::{
    Block, LineageId, SectionChange, SectionText, Turnover, Version, VersionId,
};
use crate::model::wiki::Wiki;
use crate::parse::{DisputeStatus, sentences, without_stop};

pub struct Report<'a> {
    pub period: ReportPeriod,
    pub versions: Vec<VersionId>,
    pub briefings: Vec<FileId>,
    /// The items of those briefings, from the best rated.
    pub items: Vec<&'a Proposal>,
    pub sections: Vec<SectionNews<'a>>,
    pub landed: Vec<FilingId>,
    /// By the doc in this period, or by the editor if its briefing is of this period.
    pub declined: Vec<FilingId>,
    /// Of any briefing up to its end, from the newest.
    pub left: Vec<FilingId>,
    pub opened: Vec<&'a DisputeId>,
    pub closed: Vec<&'a DisputeId>,
    pub papers: Turnover<ArxivId>,
    pub findings: Vec<&'a AuditFinding>,
    /// For each day with any, the items that were proposed and those that were absorbed.
    pub days: BTreeMap<Date, [usize; 2]>,
}

/// A section that a period changed.
pub struct SectionNews<'a> {
    pub id: LineageId,
    pub text: &'a SectionText,
    pub change: SectionChange,
    /// The sentences that it gained, or that were reworded.
    pub said: Vec<(&'a Block, Range<usize>)>,
}

impl<'a> Report<'a> {
    pub fn new(wiki: &'a Wiki, period: ReportPeriod) -> Self {
        let (doc, history) = (period.doc, &*wiki.corpus[period.doc].history);
        let versions: Vec<_> =
            history.version_ids().filter(|&version| period.has_version(wiki, version)).collect();
        let briefings: Vec<_> =
            wiki.corpus.briefings_of(doc).filter(|&file| period.has_briefing(wiki, file)).collect();
        let mut items: Vec<_> =
            briefings.iter().flat_map(|&file| wiki.proposals_in(file)).collect();
        items.sort_by_key(|item| {
            Reverse((item.item.get(&wiki.corpus).stars, wiki.corpus[item.item.file].article.date))
        });
        // Nothing is known to be new in the oldest version at hand.
        let ends =
            versions.first().map(|first| first.previous().unwrap_or(*first)).zip(versions.last());
        let ends = ends.map(|(old, &new)| (&history[old], &history[new]));
        let today = wiki.corpus[doc].file.filter(|_| history.newest() == period.last_version(wiki));
        let is_of_period = |finding: &&AuditFinding| {
            let age = history.ages.get(finding.place.passage.index());
            age.is_some_and(|age| versions.contains(&age.changed.unwrap_or(age.added)))
        };
        let in_doc =
            today.into_iter().flat_map(|file| wiki.audit().findings_in(file)).filter(is_of_period);
        let mut report = Self {
            sections: ends.map(|(old, new)| section_news(old, new)).unwrap_or_default(),
            papers: ends
                .map_or(Turnover { added: Vec::new(), removed: Vec::new() }, |(old, new)| {
                    Turnover::of_papers(old, new)
                }),
            findings: in_doc
                .chain(briefings.iter().rev().flat_map(|&file| wiki.audit().findings_in(file)))
                .collect(),
            period,
            versions,
            briefings,
            items,
            landed: Vec::new(),
            declined: Vec::new(),
            left: Vec::new(),
            opened: Vec::new(),
            closed: Vec::new(),
            days: BTreeMap::new(),
        };
        report.add_filings(wiki);
        report.opened = wiki
            .disputes(doc)
            .iter()
            .filter(|(id, dispute)| report.opens(wiki, id, dispute))
            .map(|(id, _)| id)
            .collect();
        report.closed = wiki
            .disputes(doc)
            .iter()
            .filter(|(_, dispute)| report.closes(dispute))
            .map(|(id, _)| id)
            .collect();
        report
    }

    fn add_filings(&mut self, wiki: &Wiki) {
        let (period, end) = (self.period, self.period.last_version(wiki));
        let history = &wiki.corpus[period.doc].history;
        let waiting: FxHashSet<_> =
            wiki.worklist(period.doc).tasks.iter().map(|task| task.filing).collect();
        for file in Vec::from_iter(wiki.corpus.briefings_of(period.doc))
            .into_iter()
            .rev()
            .filter(|&file| period.ends_after(wiki, file))
        {
            let is_of_period = self.briefings.contains(&file);
            for proposal in wiki.proposals_in(file) {
                let mut first_landing = None;
                for (id, filing) in proposal.identified_filings() {
                    let settled = settled_in(wiki, proposal, filing);
                    let is_settled_now =
                        settled.is_some_and(|version| self.versions.contains(&version));
                    if filing.is_rejected() {
                        self.declined.extend(is_of_period.then_some(id));
                    } else if settled > end && filing.decision.is_none() {
                        self.left.push(id);
                    } else if filing.is_turned_down() {
                        self.declined.extend((is_settled_now || is_of_period).then_some(id));
                    } else {
                        let has_landed = is_settled_now && filing.status.is_held();
                        self.landed.extend(has_landed.then_some(id));
                        first_landing = first_landing.or(settled.filter(|_| has_landed));
                        self.left.extend(waiting.contains(&id).then_some(id));
                    }
                }
                let days = [
                    wiki.corpus[file].article.date.filter(|_| is_of_period),
                    first_landing.and_then(|version| history[version].date),
                ];
                for (series, day) in days.into_iter().enumerate() {
                    day.into_iter().for_each(|day| self.days.entry(day).or_default()[series] += 1);
                }
            }
        }
    }

    fn opens(&self, wiki: &Wiki, id: &DisputeId, dispute: &Dispute) -> bool {
        let history = &wiki.corpus[self.period.doc].history;
        let mut raising = dispute
            .definitions(&wiki.corpus)
            .filter(|(file, one)| !wiki.corpus[*file].is_doc() && !one.is_only_verdict);
        match raising
            .next()
            .map(|(file, _)| file)
            .filter(|&file| wiki.corpus[file].article.date == dispute.raised)
        {
            Some(briefing) => self.briefings.contains(&briefing),
            None => self.versions.iter().any(|&version| {
                history[version].date == dispute.raised
                    && history
                        .changes_in(version)
                        .is_some_and(|changes| changes.disputes.added.contains(id))
            }),
        }
    }

    fn closes(&self, dispute: &Dispute) -> bool {
        let last = dispute.changes.iter().rfind(|change| match change.source {
            StatusSource::Version(version) => {
                version != VersionId::OLDEST && self.versions.contains(&version)
            }
            StatusSource::Briefing(file, _) => self.briefings.contains(&file),
        });
        last.is_some_and(|change| change.status != DisputeStatus::Open)
    }
}

/// The version that absorbed a filing, or that brought the words which decline it or hold it elsewhere.
fn settled_in(wiki: &Wiki, proposal: &Proposal, filing: &Filing) -> Option<VersionId> {
    match filing.status {
        FilingStatus::Landed(version) => Some(version),
        FilingStatus::Declined | FilingStatus::Elsewhere(_) => {
            let remark = filing.evidence.first()?;
            let age = wiki.corpus[proposal.doc]
                .history
                .ages
                .get(wiki.place_of(proposal.doc, remark)?.1.index())?;
            let own = age.sentences.iter().filter(|one| {
                one.range.start < remark.range.end && remark.range.start < one.range.end
            });
            own.map(|sentence| sentence.changed.unwrap_or(sentence.added.version)).max()
        }
        _ => None,
    }
}

fn section_news<'a>(old: &'a Version, new: &'a Version) -> Vec<SectionNews<'a>> {
    let text_in = |version: &'a Version, wanted| {
        version.sections.iter().find(|(id, _)| *id == wanted).map(|(_, text)| &**text)
    };
    let keys = |text: &SectionText| FxHashSet::from_iter(text.body().iter().map(|block| block.key));
    let news = |(id, text): &'a (LineageId, std::sync::Arc<SectionText>)| {
        let before = text_in(old, *id);
        if text.heading.depth == 0 || before.is_some_and(|before| std::ptr::eq(before, &**text)) {
            return None;
        }
        let (had, has) = (before.map(keys).unwrap_or_default(), keys(text));
        let lost = before
            .iter()
            .flat_map(|before| before.body())
            .filter(|block| !has.contains(&block.key));
        let known: FxHashSet<_> = lost
            .flat_map(|block| {
                sentences(&block.leaf.text).into_iter().map(|at| without_stop(&block.leaf.text[at]))
            })
            .collect();
        let gained = text
            .stating(false)
            .filter(|(_, block)| !had.contains(&block.key) && block.leaf.level().is_none());
        let said = gained.flat_map(|(_, block)| {
            sentences(&block.leaf.text).into_iter().map(move |at| (block, at))
        });
        let said = said
            .filter(|(block, at)| {
                !at.is_empty() && !known.contains(without_stop(&block.leaf.text[at.clone()]))
            })
            .collect();
        let change = if before.is_some() { SectionChange::Edited } else { SectionChange::Added };
        (before.is_none() || had != has).then_some(SectionNews { id: *id, text, change, said })
    };
    let removed = old.sections.iter().filter(|(id, _)| text_in(new, *id).is_none());
    let removed = removed.map(|(id, text)| SectionNews {
        id: *id,
        text,
        change: SectionChange::Removed,
        said: Vec::new(),
    });
    new.sections.iter().filter_map(news).chain(removed).collect()
}
