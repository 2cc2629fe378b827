//! What the editor has left to do, and what has left that list in any way but by landing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::Date;
use crate::model::corpus::{Corpus, DocId};
use crate::model::filings::{Basis, Filing, FilingId, FilingStatus, Holding, Proposal, Wording};
use crate::model::links::SectionKey;
use crate::model::sections::Sections;
use crate::source::DecisionState;

/// The filings of one doc that are left.
#[derive(Default)]
pub struct Worklist {
    /// Section by section. The sections with corrections come first, and those within each.
    pub tasks: Vec<Task>,
    /// Those that were put off, went elsewhere or were turned down, in the same order.
    pub set_aside: Vec<Task>,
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
    pub list: TaskList,
}

/// The lists of the worklist, in their order on a page. The first two are what is left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TaskList {
    Pending,
    Untraceable,
    Deferred,
    Elsewhere,
    /// By the editor's decision, or by the doc's own words.
    Rejected,
}

impl TaskList {
    pub fn is_left(self) -> bool {
        self <= Self::Untraceable
    }

    fn of(filing: &Filing, kind: TaskKind) -> Option<Self> {
        Some(match (filing.decision.as_ref().map(|decision| decision.state), kind) {
            (Some(DecisionState::Done), _) => return None,
            (Some(DecisionState::Deferred), _) => Self::Deferred,
            (_, TaskKind::Rejected | TaskKind::Declined) => Self::Rejected,
            (_, TaskKind::Elsewhere) => Self::Elsewhere,
            (_, TaskKind::Untraceable) => Self::Untraceable,
            _ => Self::Pending,
        })
    }
}

/// Why a filing is listed. The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskKind {
    /// The doc gives one of its figures another value.
    Differs,
    /// By its own words, it corrects what the doc says.
    Correction,
    /// Its paper is cited, but its wording brings figures that the doc lacks there.
    Figures,
    Pending,
    /// Only a reader can tell whether the doc has it.
    Untraceable,
    Elsewhere,
    Declined,
    Rejected,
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
            _ if filing.is_rejected() => return Some(Self::Rejected),
            FilingStatus::Differs => return Some(Self::Differs),
            FilingStatus::Declined => return Some(Self::Declined),
            FilingStatus::Pending => Self::Pending,
            FilingStatus::Untraceable => Self::Untraceable,
            _ if filing.basis == Some(Basis::Paper)
                && filing.wordings.iter().any(lacks_figures) =>
            {
                return Some(Self::Figures);
            }
            FilingStatus::Already if filing.wordings.iter().any(is_unknown) => Self::Untraceable,
            FilingStatus::Elsewhere(_) => return Some(Self::Elsewhere),
            FilingStatus::Already | FilingStatus::Landed(_) => return None,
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
        let (mut left, mut set_aside) = (Vec::new(), Vec::new());
        for proposal in proposals.iter().filter(|proposal| proposal.doc == doc) {
            for (id, filing) in proposal.identified_filings() {
                let Some(kind) = TaskKind::of(corpus, proposal, filing) else { continue };
                let Some(list) = TaskList::of(filing, kind) else { continue };
                let listed = if list.is_left() { &mut left } else { &mut set_aside };
                listed.push((Task { filing: id, kind, list }, proposal, &filing.section));
            }
        }
        Self {
            as_of: corpus.days_of(doc).max(),
            item_count: left.chunk_by(|(_, a, _), (_, b, _)| a.id == b.id).count(),
            tasks: in_order(corpus, sections, left),
            set_aside: in_order(corpus, sections, set_aside),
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
