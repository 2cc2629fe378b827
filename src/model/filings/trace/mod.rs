//! Follows a wording into the doc, by the tokens that outlive an editor's rewording.
//!
//! 1. The wording's figures, dates, tickets, URLs and names are its clues (`clue`).
//! 2. Those that the section lacked in the baseline are the evidence (`index`).
//! 3. It has landed if neighbouring passages hold most of the evidence today (`window`).
//!
//! | | Text | Clues |
//! |---|---|---|
//! | Wording | `SGLang PR #36513 · FP8 默认配置 · ~1.8× 容量` | SGLang, PR, #36513, FP8, 1.8× |
//! | Baseline | `SGLang 支持 FP8。` | SGLang, FP8 |
//! | Today | `SGLang 的 PR #36513 让容量达到 1.8 倍。` | 3 of the other 3: landed |

mod clue;
mod index;
mod window;

use std::cmp::Reverse;
use std::ops::Range;

pub use clue::{Clue, ClueSet, Clues, Key};
use index::{PlacedBlock, SectionIndex};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use window::{Standard, Window};

use super::FilingStatus;
use crate::base::{ArxivId, Vocabulary};
use crate::model::history::{History, Lineage, LineageId, VersionId};

/// A figure counts as a paper's if it stands within this many passages of the citation.
const NEAR_CITATION: usize = 3;

/// How many sections are searched for a wording that its own section lacks.
const LIKELIEST_SECTIONS: usize = 3;

/// What one section holds of one wording.
#[derive(Clone, Default)]
pub struct Trace {
    pub holding: Holding,
    /// The evidence, as ranges of the wording: what stands together today, and what does not.
    pub found: Vec<Range<usize>>,
    pub missing: Vec<Range<usize>>,
    /// The passage that holds most of what was found, by its place in its section today.
    pub passage: Option<(LineageId, usize)>,
}

/// From the least to the most. Of two versions, the later compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holding {
    /// The wording has nothing distinctive to trace.
    #[default]
    Unknown,
    Lacks,
    /// Without a break, since this version, which is later than the baseline.
    Since(VersionId),
    /// In the baseline, and today. `trace_figures` also gives this when half of the new figures
    /// stand there today, whenever they came.
    Already,
}

/// A doc's history, indexed for the wordings that are to be traced.
pub struct Tracer<'a> {
    /// One for each lineage.
    sections: Vec<SectionIndex<'a>>,
    /// Stands for a section that the doc does not have.
    absent: SectionIndex<'a>,
    /// For each key, the ordinary sections that hold it today.
    holders: FxHashMap<Key, Vec<LineageId>>,
}

impl Holding {
    pub fn is_held(self) -> bool {
        self > Self::Lacks
    }

    /// The status of a filing with this one wording.
    pub fn status(self) -> FilingStatus {
        match self {
            Self::Unknown => FilingStatus::Untraceable,
            Self::Lacks => FilingStatus::Pending,
            Self::Since(version) => FilingStatus::Landed(version),
            Self::Already => FilingStatus::Already,
        }
    }
}

impl<'a> Tracer<'a> {
    pub fn new<'c>(
        history: &'a History,
        wordings: impl Iterator<Item = &'c Clues>,
        names: impl Iterator<Item = &'c str>,
        words: &Vocabulary,
    ) -> Self {
        // What is filed under the section of disputes lands in a dispute. Nothing else does.
        let is_for_disputes =
            |lineage: &Lineage| words.dispute.occur_in(&lineage.last_text().heading.title);
        let keys = wordings.flat_map(Clues::iter).map(|(_, clue)| clue.key);
        let wanted: FxHashSet<_> = keys.chain(names.map(Key::of_text)).collect();
        let sections: Vec<_> = (history.lineages.par_iter())
            .map(|lineage| {
                if wanted.is_empty() || lineage.removed_in().is_some() {
                    return SectionIndex::default();
                }
                SectionIndex::new(lineage, &wanted, is_for_disputes(lineage))
            })
            .collect();
        let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (id, section) in (0..).map(LineageId).zip(&sections).skip(1) {
            if !is_for_disputes(&history.lineages[id.0]) {
                section.keys_today().for_each(|key| holders.entry(key).or_default().push(id));
            }
        }
        Self { sections, absent: SectionIndex::default(), holders }
    }

    /// Whether the doc had used a name, one of those that it was indexed for, by some version.
    pub fn had_used(&self, name: &str, version: Option<VersionId>) -> bool {
        let key = Key::of_text(name);
        self.sections
            .iter()
            .any(|section| section.first_with(key).is_some_and(|first| Some(first) <= version))
    }

    /// Traces a wording in a section's own text. With no `baseline`, every version is later.
    pub fn trace(
        &self,
        id: Option<LineageId>,
        clues: &Clues,
        baseline: Option<VersionId>,
    ) -> Trace {
        let section = id.map_or(&self.absent, |id| &self.sections[id.0]);
        let then = baseline.and_then(|version| section.state_in(version));
        let (before, today) = (section.blocks(then), section.blocks(section.today()));
        let mut held = section.locate(clues);

        let in_baseline = Standard::Whole.best_window(clues, before, &held);
        // A name anywhere in the section is known. A figure may be there for another reason.
        let known = (union(before, &held) - clues.facts) | in_baseline.found;
        let evidence = clues.all() - known;
        let standard = if in_baseline.meets_standard {
            Standard::Whole
        } else {
            Standard::given(evidence, clues)
        };
        if let Standard::Evidence(evidence) = standard {
            before.iter().for_each(|placed| held[placed.slot] = held[placed.slot] - evidence);
        }

        let window = standard.best_window(clues, today, &held);
        let is_distinctive = in_baseline.meets_standard
            || matches!(standard, Standard::Evidence(_))
            || !evidence.is_empty() && clues.all().len() >= 3;
        let holding = match (window.meets_standard, in_baseline.meets_standard) {
            (true, true) => Holding::Already,
            (true, false) => {
                let search = |blocks: &[PlacedBlock]| standard.best_window(clues, blocks, &held);
                Holding::Since(held_since(section, then, search))
            }
            (false, _) if is_distinctive => Holding::Lacks,
            (false, _) => return Trace::default(),
        };
        let sought = standard.sought(clues);
        let best_passage = passage_with_most_clues(&today[window.blocks], &held, sought);
        Trace::new(holding, clues, sought, window.found, id.zip(best_passage))
    }

    /// For a section that cites an item's papers: whether it has the wording's new figures too.
    /// An editor picks among a paper's figures, so half of them are enough.
    pub fn trace_figures(
        &self,
        id: Option<LineageId>,
        clues: &Clues,
        papers: &[ArxivId],
        baseline: Option<VersionId>,
    ) -> Trace {
        let section = id.map_or(&self.absent, |id| &self.sections[id.0]);
        let held = section.locate(clues);
        let then = baseline.and_then(|version| section.state_in(version));
        let had = figures_of_papers(clues, section.blocks(then), &held, papers);
        let today = section.blocks(section.today());
        let has = figures_of_papers(clues, today, &held, papers);
        let new = clues.measurements - had;
        let holding =
            if 2 * (new & has).len() >= new.len() { Holding::Already } else { Holding::Lacks };
        let best_passage = passage_with_most_clues(today, &held, new & has);
        Trace::new(holding, clues, new, has, id.zip(best_passage))
    }

    /// The few sections that have at least two thirds of a wording's clues today, likeliest first.
    pub fn likely_sections(&self, clues: &Clues) -> Vec<LineageId> {
        let mut weights: FxHashMap<LineageId, u32> = FxHashMap::default();
        for (only, clue) in clues.iter() {
            for &id in self.holders.get(&clue.key).into_iter().flatten() {
                *weights.entry(id).or_default() += clues.weight(only);
            }
        }
        let whole = clues.weight(clues.all());
        let mut likely: Vec<_> =
            weights.into_iter().filter(|(_, weight)| 3 * weight >= 2 * whole).collect();
        likely.sort_unstable_by_key(|&(id, weight)| (Reverse(weight), id));
        likely.into_iter().take(LIKELIEST_SECTIONS).map(|(id, _)| id).collect()
    }
}

impl Trace {
    pub fn new(
        holding: Holding,
        clues: &Clues,
        sought: ClueSet,
        found: ClueSet,
        passage: Option<(LineageId, usize)>,
    ) -> Self {
        let [found, missing] = [sought & found, sought - found].map(|set| clues.ranges(set));
        Self { holding, found, missing, passage }
    }
}

fn union(blocks: &[PlacedBlock], held: &[ClueSet]) -> ClueSet {
    blocks.iter().fold(ClueSet::default(), |all, placed| all | held[placed.slot])
}

/// The position of the first block that holds the most of `sought`, if any holds some.
fn passage_with_most_clues(
    blocks: &[PlacedBlock],
    held: &[ClueSet],
    sought: ClueSet,
) -> Option<usize> {
    let count = |placed: &PlacedBlock| (held[placed.slot] & sought).len();
    let best = blocks.iter().min_by_key(|placed| Reverse(count(placed)))?;
    (count(best) > 0).then_some(best.position as usize)
}

/// The version since which a section has held what it holds today. A window holds for as long as
/// its blocks have stood, so only the state before the newest of them needs another search.
fn held_since(
    section: &SectionIndex,
    baseline: Option<usize>,
    search: impl Fn(&[PlacedBlock]) -> Window,
) -> VersionId {
    let earliest = baseline.map_or(0, |state| state + 1);
    let mut since = section.today().map_or(0, |today| today + 1);
    while since > earliest {
        let state = since - 1;
        let blocks = section.blocks(Some(state));
        let window = search(blocks);
        if !window.meets_standard {
            break;
        }
        let arrivals =
            blocks[window.blocks].iter().map(|placed| section.arrival(placed.slot, state));
        since = arrivals.max().unwrap_or(state).max(earliest);
    }
    section.version_of(since)
}

/// The clues that stand near a citation of the papers. A long number counts wherever it stands.
fn figures_of_papers(
    clues: &Clues,
    blocks: &[PlacedBlock],
    held: &[ClueSet],
    papers: &[ArxivId],
) -> ClueSet {
    let mut long = ClueSet::default();
    for (only, clue) in clues.iter() {
        if clue.figure.is_some_and(|figure| figure.number.has_three_digits()) {
            long = long | only;
        }
    }
    let mut found = union(blocks, held) & long;
    for (at, placed) in blocks.iter().enumerate() {
        if placed.block.papers.iter().any(|paper| papers.contains(paper)) {
            let near = at.saturating_sub(NEAR_CITATION)..blocks.len().min(at + 1 + NEAR_CITATION);
            found = found | union(&blocks[near], held);
        }
    }
    found
}
