//! What the editor has left to do, and what they have decided.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::{Code, Date, Diagnostic, Sink, nearest};
use crate::model::corpus::{Corpus, DocId};
use crate::model::filings::{
    Basis, Filing, FilingId, FilingStatus, Holding, Proposal, Wording, written_number,
};
use crate::model::links::SectionKey;
use crate::model::sections::Sections;
use crate::source::{Decision, DecisionState, Decisions};

/// The filings of one doc that are left.
#[derive(Default)]
pub struct Worklist {
    /// Section by section. The sections with corrections come first, and those within each.
    pub tasks: Vec<Task>,
    /// Those that the editor has put off, in the same order.
    pub deferred: Vec<Task>,
    /// How many items `tasks` are filings of.
    pub item_count: usize,
    /// The day of the newest version or briefing. Ages count up to it, since a build reads no clock.
    pub as_of: Option<Date>,
}

/// A filing on the worklist.
#[derive(Clone, Copy)]
pub struct Task {
    pub filing: FilingId,
    pub kind: TaskKind,
}

/// Why a filing is left. The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskKind {
    /// By its own words, it corrects what the doc says.
    Correction,
    /// Its paper is cited, but its wording brings figures that the doc lacks there.
    Figures,
    Pending,
    /// Only a reader can tell whether the doc has it.
    Untraceable,
}

impl TaskKind {
    /// Whether the doc may be wrong, and not merely behind, until it is done.
    pub fn is_correction(self) -> bool {
        self <= Self::Figures
    }

    fn of(corpus: &Corpus, proposal: &Proposal, filing: &Filing) -> Option<Self> {
        let lacks_figures = |wording: &Wording| wording.trace.holding == Holding::Lacks;
        let is_unknown = |wording: &Wording| wording.trace.holding == Holding::Unknown;
        let kind = match filing.status {
            FilingStatus::Pending => Self::Pending,
            FilingStatus::Untraceable => Self::Untraceable,
            _ if filing.basis == Some(Basis::Paper)
                && filing.wordings.iter().any(lacks_figures) =>
            {
                return Some(Self::Figures);
            }
            FilingStatus::Already if filing.wordings.iter().any(is_unknown) => Self::Untraceable,
            _ => return None,
        };
        let wordings = filing.wordings.iter().map(|wording| &wording.text);
        let mut texts = wordings.chain([&proposal.item.get(corpus).title]);
        let corrects = texts.any(|text| corpus.words.corrections.occur_in(text));
        Some(if corrects { Self::Correction } else { kind })
    }
}

impl Worklist {
    /// How long a briefing of this date has waited.
    pub fn age_in_days(&self, briefed: Option<Date>) -> Option<i64> {
        Some((self.as_of? - briefed?).num_days())
    }

    pub(super) fn new(
        corpus: &Corpus,
        doc: DocId,
        sections: &Sections,
        proposals: &[Proposal],
    ) -> Self {
        let (mut left, mut deferred) = (Vec::new(), Vec::new());
        for proposal in proposals.iter().filter(|proposal| proposal.doc == doc) {
            for (id, filing) in proposal.identified_filings() {
                let kind = TaskKind::of(corpus, proposal, filing);
                let task = kind.map(|kind| (Task { filing: id, kind }, proposal, &filing.section));
                match filing.decision.as_ref().map(|decision| decision.state) {
                    None => left.extend(task),
                    Some(DecisionState::Deferred) => deferred.extend(task),
                    Some(DecisionState::Done | DecisionState::Rejected) => {}
                }
            }
        }
        let days = corpus.briefings_of(doc).map(|file| corpus[file].article.date);
        let versions = corpus[doc].history.versions.iter();
        Self {
            as_of: days.chain(versions.map(|version| version.date)).max().flatten(),
            item_count: left.chunk_by(|(_, a, _), (_, b, _)| a.id == b.id).count(),
            tasks: in_order(corpus, sections, left),
            deferred: in_order(corpus, sections, deferred),
        }
    }
}

/// Within a section: by kind, then the newest briefing first, then by stars.
fn in_order(
    corpus: &Corpus,
    sections: &Sections,
    mut tasks: Vec<(Task, &Proposal, &SectionKey)>,
) -> Vec<Task> {
    let mut ranks: FxHashMap<_, _> =
        sections.iter().zip(0..).map(|(section, place)| (&section.key, (true, place))).collect();
    for (_, _, section) in tasks.iter().filter(|(task, ..)| task.kind.is_correction()) {
        ranks.entry(section).and_modify(|(is_routine, _)| *is_routine = false);
    }
    tasks.sort_by_cached_key(|(task, proposal, section)| {
        let (date, stars) =
            (corpus[proposal.item.file].article.date, proposal.item.get(corpus).stars);
        (ranks.get(section).copied(), task.kind, Reverse((date, stars)))
    });
    tasks.into_iter().map(|(task, ..)| task).collect()
}

/// Gives filings their decisions. One on a section outranks one on the whole item, and else a later
/// one an earlier. `sections` has one entry for each doc.
pub(super) fn apply_decisions(
    corpus: &Corpus,
    sections: &[Sections],
    decisions: &Decisions,
    proposals: &mut [Proposal],
    sink: &Sink,
) {
    if decisions.list.is_empty() {
        return;
    }
    let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, proposal) in proposals.iter().enumerate() {
        for name in proposal.item.names(corpus) {
            by_name.entry(name).or_default().push(index);
        }
    }
    let mut ordered: Vec<_> = decisions.list.iter().collect();
    ordered.sort_by_key(|decision| decision.section.is_some());
    for decision in ordered {
        let Some(items) = by_name.get(&decision.item) else {
            sink.report(decisions.place(unknown_item(corpus, proposals, decision), decision));
            continue;
        };
        if let [first, .., last] = items[..] {
            let [first, last] = [first, last].map(|index| proposals[index].item.long_name(corpus));
            // `a.md` and `a.txt` in one folder are one briefing, saved twice.
            if first != last {
                let message = format!("several briefings have an item `{}`", decision.item);
                let problem = Diagnostic::new(
                    Code::UnknownItem,
                    message,
                    format!("write `{first}` or `{last}`"),
                );
                sink.report(decisions.place(problem, decision));
                continue;
            }
        }
        let mut is_applied = false;
        for &index in items {
            let proposal = &mut proposals[index];
            for filing in covered(decision, &sections[proposal.doc.0], &mut proposal.filings) {
                filing.decision = Some(decision.clone());
                is_applied = true;
            }
        }
        if let Some(section) = decision.section.as_ref().filter(|_| !is_applied) {
            let message = format!("`{}` is not filed under `{section}`", decision.item);
            let help =
                "write a number that its briefing gives, as \"1.(3)\", or leave `section` out";
            sink.report(
                decisions.place(Diagnostic::new(Code::UnknownItem, message, help), decision),
            );
        }
    }
}

/// A section's number is read as the briefing writes it, and failing that as the doc does today.
fn covered<'a>(
    decision: &Decision,
    sections: &Sections,
    filings: &'a mut [Filing],
) -> Vec<&'a mut Filing> {
    let Some(section) = &decision.section else { return filings.iter_mut().collect() };
    let Some(number) = written_number(section) else { return Vec::new() };
    let as_written =
        filings.iter().position(|filing| filing.written_number.as_ref() == Some(&number));
    let as_today = || {
        filings
            .iter()
            .position(|filing| sections[&filing.section].heading.number.as_ref() == Some(&number))
    };
    as_written.or_else(as_today).map(|index| &mut filings[index]).into_iter().collect()
}

fn unknown_item(corpus: &Corpus, proposals: &[Proposal], decision: &Decision) -> Diagnostic {
    let stem = decision.item.rsplit_once('#').map_or(decision.item.as_str(), |(stem, _)| stem);
    let of_briefing =
        proposals.iter().filter(|item| corpus[item.item.file].article.path.stem() == stem);
    let help = match of_briefing.count() {
        0 => {
            let briefings = corpus.briefings().into_iter();
            match nearest(stem, briefings.map(|(file, ..)| corpus[file].article.path.stem())) {
                Some(near) => format!("did you mean the briefing `{near}`?"),
                None => "`livingwiki pending` prints the id of each item".to_owned(),
            }
        }
        count => format!("its briefing has `{stem}#item-1` to `#item-{count}`"),
    };
    Diagnostic::new(Code::UnknownItem, format!("no briefing has an item `{}`", decision.item), help)
}
