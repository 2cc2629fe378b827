//! The earlier items on an item's subject, so that a decision is remembered when that comes back.
//!
//! Two items with papers have one subject if they share a paper. Otherwise their titles tell:
//!
//! | Earlier | Later | Because |
//! |---|---|---|
//! | `Lantern 吞吐实测` | `Lantern 再看` | Both open with a name that the doc did not know |
//! | `vLLM 调度器重写` | `vLLM 调度器重写完成` | The titles are nearly the same |
//! | `SGLang 故障与 HelixML` | `HelixML 的上限` | A name, and most of the wordings' figures |

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::remark::first_name;
use super::{Proposal, ProposalId, Wording};
use crate::model::corpus::Corpus;
use crate::model::keywords::Keywords;
use crate::parse::Figure;

/// An item with more papers is a survey, which is not about any one of them.
const MOST_PAPERS: usize = 5;

/// Of the items that have a name in their titles, how many of the latest are compared.
const MOST_COMPARED: usize = 200;

/// Of the shorter title's words, the share and the number that the other must have too.
const NEARLY_THE_TITLE: (f64, usize) = (0.6, 3);

struct Outline<'a> {
    proposal: &'a Proposal,
    /// In lower case. It is empty for a title without a name.
    first_name: String,
    title: Keywords<'a>,
    figures: FxHashSet<Figure>,
}

pub(super) fn link_to_earlier(corpus: &Corpus, proposals: &mut [Proposal]) {
    let outlines: Vec<_> = proposals.par_iter().map(|item| Outline::new(corpus, item)).collect();
    let mut holders: FxHashMap<&str, Vec<ProposalId>> = FxHashMap::default();
    for outline in &outlines {
        let names = outline.title.names.keys().map(String::as_str);
        let keys = names.chain(outline.papers()).chain(outline.first_name.is_empty().then_some(""));
        keys.for_each(|key| holders.entry(key).or_default().push(outline.proposal.id));
    }
    let earlier_than = |later: &Outline| {
        let candidates = later.papers().chain([later.first_name.as_str()]).flat_map(|key| {
            let all = holders.get(key).map_or(&[][..], Vec::as_slice);
            all[..all.partition_point(|&id| id < later.proposal.id)]
                .iter()
                .rev()
                .take(MOST_COMPARED)
        });
        let mut found: Vec<_> =
            candidates.copied().filter(|id| later.follows(&outlines[id.0])).collect();
        found.sort_unstable();
        found.dedup();
        found
    };
    let earlier: Vec<_> = outlines.par_iter().map(earlier_than).collect();
    proposals.iter_mut().zip(earlier).for_each(|(item, earlier)| item.earlier = earlier);
}

impl<'a> Outline<'a> {
    fn new(corpus: &'a Corpus, proposal: &'a Proposal) -> Self {
        let title = &proposal.item.get(corpus).title;
        let wordings = proposal.filings.iter().flat_map(|filing| &filing.wordings);
        Self {
            proposal,
            first_name: first_name(title, &corpus.words).unwrap_or_default().to_ascii_lowercase(),
            title: Keywords::of(title, &corpus.words),
            figures: wordings.flat_map(Wording::figures).collect(),
        }
    }

    fn papers(&self) -> impl Iterator<Item = &'a str> {
        let papers = &self.proposal.papers;
        papers.iter().filter(|_| papers.len() <= MOST_PAPERS).map(|id| id.as_str())
    }

    fn follows(&self, earlier: &Self) -> bool {
        let (own, other) = (self.proposal, earlier.proposal);
        if own.doc != other.doc || own.item.file == other.item.file {
            return false;
        } else if !own.papers.is_empty() && !other.papers.is_empty() {
            return self.papers().any(|id| earlier.papers().any(|other| other == id));
        }
        let has_its_name = other.new_name.is_some() && self.first_name == earlier.first_name;
        let figures = self.figures.intersection(&earlier.figures).count();
        let has_its_figures =
            figures >= 2 && 2 * figures >= self.figures.len().min(earlier.figures.len());
        let has_its_title = || {
            let (shared, (share, least)) =
                (self.title.shared_with(&earlier.title), NEARLY_THE_TITLE);
            (earlier.first_name.is_empty() || self.title.names.contains_key(&earlier.first_name))
                && shared >= least
                && shared as f64 >= share * self.title.len().min(earlier.title.len()) as f64
        };
        has_its_name || has_its_figures || has_its_title()
    }
}
