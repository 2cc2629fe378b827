//! Whether the text that a briefing proposed stands in the doc, perhaps reworded.
//!
//! The proposed text is reduced to clues: its names, and its facts (figures, dates, URLs), which weigh
//! three times as much. A window is a few adjacent blocks of the doc. It holds the text if it has
//! enough of that weight. When in doubt, it does not.

use std::ops::Range;

use super::clue::{ClueSet, Clues};
use super::index::PlacedBlock;
use crate::model::history::Block;
use crate::parse::Kind;

/// How far neighbours reach: three paragraphs, five list items, or a paragraph and seven rows.
const REACH: u8 = 10;

// Shares of the clues' weight. They are high, since a false "landed" hides work from the editor.

/// The least share of all clues, new or not. Below it, the passage is about something else.
const SAME_SUBJECT: f64 = 0.4;
/// Of the evidence, where it is only names. Names recur by chance more than figures do.
const NAMES_ALONE: f64 = 0.75;
/// Just under two of three, since an editor shortens a wording.
const MOST: f64 = 0.66;
/// Of all clues, where at most one is a fact, and so little else tells two texts apart.
const NEARLY_ALL: f64 = 0.8;

/// What neighbouring passages must hold.
#[derive(Clone, Copy)]
pub enum Standard {
    /// Most of this evidence: the clues that the section lacked in the baseline.
    Evidence(ClueSet),
    /// Most of all clues. Used to search the baseline, and where too few clues are new.
    Whole,
}

/// Neighbouring blocks, and what they hold of a wording.
#[derive(Default)]
pub struct Window {
    /// Indexes the blocks that were searched.
    pub blocks: Range<usize>,
    pub found: ClueSet,
    pub meets_standard: bool,
}

impl Standard {
    /// Evidence must weigh as much as one fact or three names, and a lone figure has no subject.
    pub fn given(evidence: ClueSet, clues: &Clues) -> Self {
        let is_enough =
            clues.weight(evidence) >= 3 && (clues.all().len() >= 2 || !clues.addresses.is_empty());
        if is_enough { Self::Evidence(evidence) } else { Self::Whole }
    }

    /// The clues that count.
    pub fn sought(self, clues: &Clues) -> ClueSet {
        match self {
            Self::Evidence(evidence) => evidence,
            Self::Whole => clues.all(),
        }
    }

    /// The window that meets this standard, or else comes nearest. `held` has the clues of each slot.
    pub fn best_window(self, clues: &Clues, blocks: &[PlacedBlock], held: &[ClueSet]) -> Window {
        let sought = self.sought(clues);
        let rank = |window: &Window| {
            let weights = [window.found & sought, window.found].map(|set| clues.weight(set));
            (window.meets_standard, weights, std::cmp::Reverse(window.blocks.len()))
        };
        let mut best = Window::default();
        let mut best_rank = rank(&best);
        for start in (0..blocks.len()).filter(|&at| !held[blocks[at].slot].is_empty()) {
            let (mut found, mut extent) = (ClueSet::default(), 0);
            for (end, placed) in (start + 1..).zip(&blocks[start..]) {
                let more = clues_beyond_chance(held[placed.slot], placed, clues) - found;
                extent += placed.size;
                if extent > REACH || end == start + 1 && more.is_empty() {
                    break;
                }
                if more.is_empty() {
                    continue;
                }
                found = found | more;
                // Of a long section's windows, most cannot outrank the best even if they meet the standard.
                let mut window = Window { blocks: start..end, found, meets_standard: true };
                let (_, weights, shortness) = rank(&window);
                if (true, weights, shortness) <= best_rank {
                    continue;
                }
                window.meets_standard = match self {
                    Self::Evidence(evidence) => holds_evidence(clues, evidence, found),
                    Self::Whole => holds_whole(clues, found, &blocks[start..end]),
                };
                if (window.meets_standard, weights, shortness) > best_rank {
                    (best_rank, best) = ((window.meets_standard, weights, shortness), window);
                }
            }
        }
        best
    }
}

pub fn size_in_window(block: &Block) -> u8 {
    match block.leaf.kind {
        Kind::Row { .. } | Kind::Heading(_) => 1,
        // An entry of a list.
        _ if block.nesting.ends_with(['-', '#']) => 2,
        _ => 3,
    }
}

/// A paragraph with one clue of many has it by chance: `某次失败率恰好也是 7.6%`. A row or a list
/// item may well hold just one.
fn clues_beyond_chance(held: ClueSet, placed: &PlacedBlock, clues: &Clues) -> ClueSet {
    let is_chance = held.len() == 1 && clues.all().len() > 1 && placed.size == 3;
    if is_chance { ClueSet::default() } else { held }
}

fn holds_evidence(clues: &Clues, evidence: ClueSet, found: ClueSet) -> bool {
    let share = |part: ClueSet, whole: ClueSet| {
        f64::from(clues.weight(part & whole)) / f64::from(clues.weight(whole))
    };
    let facts = evidence & clues.facts;
    if share(found, clues.all()) < SAME_SUBJECT {
        return false;
    }
    if facts.is_empty() {
        return share(found, evidence) >= NAMES_ALONE;
    }
    // An editor who keeps the figures may drop more of the names.
    let keeps_figures = match (found & facts).len() {
        0 | 1 => false,
        2 => found.contains(facts),
        _ => share(found, facts) > MOST,
    };
    share(found, facts) > 0.5 && share(found, evidence) > if keeps_figures { 0.5 } else { MOST }
}

fn holds_whole(clues: &Clues, found: ClueSet, blocks: &[PlacedBlock]) -> bool {
    let share = f64::from(clues.weight(found)) / f64::from(clues.weight(clues.all()));
    let (facts_found, facts_missing) = ((clues.facts & found).len(), clues.facts - found);
    // A missing figure may be the very correction. Beside three found facts, a date may be missing.
    let has_facts =
        facts_missing.is_empty() || facts_found >= 3 && clues.dates.contains(facts_missing);
    match facts_found {
        _ if !has_facts => false,
        2.. => share > MOST,
        _ => share >= NEARLY_ALL && is_phrased_alike(clues, blocks),
    }
}

/// A few familiar names say little, so half of the Chinese must be there too.
fn is_phrased_alike(clues: &Clues, blocks: &[PlacedBlock]) -> bool {
    if clues.han_pairs.len() < 4 {
        return clues.weight(clues.all()) >= 5 || !clues.addresses.is_empty();
    }
    let written = blocks.iter().map(|placed| placed.block.leaf.text.as_str());
    2 * clues.shared_pairs(written) >= clues.han_pairs.len()
}
