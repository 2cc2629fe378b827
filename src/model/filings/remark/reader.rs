//! How the text at one spot treats an item.

use std::ops::BitOr;

use rustc_hash::FxHashMap;

use super::extent::{Extents, clauses};
use super::phrase::{NEARLY_THE_WORDS, SOME_OF_THE_WORDS};
use super::{DocIndex, Naming, Remark, Spot, Subject, Treatment};
use crate::base::{ArxivId, Vocabulary};
use crate::model::filings::ProposalId;
use crate::model::filings::trace::Clues;
use crate::model::history::{LineageId, Version};
use crate::parse::{
    Break, Figure, Leaf, Reception, TokenValue, find_tokens, han_pairs, piece_around,
};

/// How far above a passage the heading or label that it stands under is sought.
const REACH_BLOCKS: usize = 100;

/// Of another item's clues, the share that shows a passage to be that item's wording.
const PASTED: f64 = 0.6;

/// What reading any remark needs to know of the whole doc.
pub struct RemarkReader<'a> {
    words: &'a Vocabulary,
    /// The sections that stand under a title such as `待读` or `Rejected` today.
    titles: FxHashMap<LineageId, Reception>,
    /// For each paper, the wordings that name it though their items are about something else.
    asides: FxHashMap<ArxivId, Vec<(ProposalId, Clues)>>,
}

/// What one filing proposes, in whole or in one of its wordings.
pub struct Claim<'a> {
    pub subject: &'a Subject<'a>,
    pub clues: &'a Clues,
    /// The section that it is filed under.
    pub section: Option<LineageId>,
    pub baseline: Option<&'a Version>,
    /// What the item itself reports. Where that is a retraction, the doc absorbs it by saying so.
    pub reception: Reception,
}

impl<'a> RemarkReader<'a> {
    pub fn new(
        today: &Version,
        asides: FxHashMap<ArxivId, Vec<(ProposalId, Clues)>>,
        words: &'a Vocabulary,
    ) -> Self {
        let (mut titles, mut open) = (FxHashMap::default(), Vec::<(u8, Reception)>::new());
        for (id, text) in today.sections.iter().filter(|(_, text)| text.heading.depth > 0) {
            open.retain(|&(depth, _)| depth < text.heading.depth);
            open.push((text.heading.depth, Reception::of_title(&text.heading.title, words)));
            titles.extend(
                open.iter().map(|&(_, reception)| (*id, reception)).max_by_key(|&(_, one)| one),
            );
        }
        Self { words, titles, asides }
    }

    pub fn read(&self, index: &DocIndex, spot: &Spot, claim: &Claim) -> Remark {
        let extents = Extents { index, subject: claim.subject, words: self.words };
        let (leaf, range) = (&spot.text.blocks[spot.position].leaf, extents.around(spot));
        let afterword = extents.afterword(spot, &range);
        let said = leaf.standing_text(range.clone())
            + "\n"
            + &afterword.map(|next| next.standing_text(0..next.text.len())).unwrap_or_default();
        let content = self.content(spot, claim, &said);
        let treatment = if !spot.text.states_at(
            spot.position,
            claim.section == Some(spot.section) && spot.naming == Naming::Clues,
        ) {
            // A dispute doubts by its nature, and `已撤回` there is its own status.
            let is_declined = Reception::is_turned_down(&said, self.words) && content.is_some();
            if is_declined { Treatment::Declines } else { Treatment::Passes }
        } else {
            let reception = Reception::of(&said, self.words).max(self.heading_over(spot, claim));
            match (content, reception) {
                (None, _) => Treatment::Passes,
                (Some(content), _) if reception <= claim.reception => content,
                (_, Reception::Declined) => Treatment::Declines,
                _ => Treatment::Postpones,
            }
        };
        let tells_more = |next: &Leaf| {
            Reception::of(&next.text, self.words) > Reception::Accepted
                || !claim.clues.found_in(&next.text).is_empty()
        };
        let Spot { section, position, naming, .. } = *spot;
        let ends_in_next_passage = afterword.is_some_and(tells_more);
        Remark { section, position, range, ends_in_next_passage, treatment, naming }
    }

    /// How much of the item is said, whatever the stance on it. `None` where the text is about
    /// something else, so that its stance is too.
    fn content(&self, spot: &Spot, claim: &Claim, said: &str) -> Option<Treatment> {
        let clues = claim.clues;
        let (found, measurements) = (clues.found_in(said), clues.measurements);
        let figures = (found & measurements).len();
        if spot.naming != Naming::Clues && self.is_aside(spot, claim, figures > 0) {
            return None;
        }
        let has_figures = figures > 0 && 2 * figures >= measurements.len();
        let shared = clues.share_of_chinese(said);
        let has_words = shared >= SOME_OF_THE_WORDS;
        let differs = || {
            let missing: Vec<_> = clues.figures(measurements - found).collect();
            let is_stray = |stated: Figure| {
                missing.iter().any(|wanted| wanted.unit == stated.unit)
                    && !claim.subject.accounts_for(stated)
            };
            find_tokens(said).into_iter().any(|token| {
                let is_other = match token.value {
                    TokenValue::Figure(stated) if stated.unit.is_some() => is_stray(stated),
                    TokenValue::Figure(stated) | TokenValue::Number(stated) => {
                        clues.counts_the_same(clues.all() - found, &said[token.range.end..])
                            && !claim.subject.accounts_for(stated)
                            || matches!(token.value, TokenValue::Figure(_)) && is_stray(stated)
                    }
                    _ => false,
                };
                is_other && !was_in_baseline(spot, claim, &said[token.range])
            })
        };
        let (is_about_it, is_enough) = match spot.naming {
            Naming::Citation => (true, true),
            Naming::Clues => (!is_coincidence(spot, clues), true),
            Naming::Name if measurements.is_empty() => {
                (true, has_words || clues.figures(found).next().is_some())
            }
            Naming::Name => (true, has_figures),
            Naming::Words if measurements.is_empty() => {
                (shared >= NEARLY_THE_WORDS && clues.share_in(said) >= 0.5, true)
            }
            Naming::Words => (
                shared >= NEARLY_THE_WORDS
                    || has_figures && has_words && !is_coincidence(spot, clues),
                found.contains(measurements) && has_words,
            ),
        };
        is_about_it.then(|| match () {
            () if differs() => Treatment::Differs,
            () if !is_enough => Treatment::Passes,
            () if figures > 0 => Treatment::Confirms,
            () => Treatment::Asserts,
        })
    }

    /// Whether the item is named only for comparison, or within another item's wording.
    fn is_aside(&self, spot: &Spot, claim: &Claim, has_figures: bool) -> bool {
        let text = spot.text.blocks[spot.position].leaf.text.as_str();
        let sentence = piece_around(text, &spot.range, Break::Sentence);
        let all = clauses(text, sentence.clone());
        let clause = all.iter().rfind(|clause| clause.start <= spot.range.start).unwrap_or(&all[0]);
        let is_compared = self.words.comparisons.find_in(text, clause.clone()).any(|word| {
            // `与 A 互补` and `unlike A`, but not `A 与 B 互补` or `A, unlike B`.
            word.end <= spot.range.start
                || self
                    .words
                    .conjunctions
                    .find_in(text, clause.start..spot.range.start)
                    .next()
                    .is_some()
        });
        let is_pasted = || {
            let own = claim.clues.share_in(&text[sentence.clone()]);
            let others =
                claim.subject.papers.iter().filter_map(|paper| self.asides.get(paper)).flatten();
            let mut others = others.filter(|(item, _)| *item != claim.subject.proposal);
            others.any(|(_, clues)| {
                let theirs = clues.share_in(&text[sentence.clone()]);
                theirs >= PASTED && theirs > own
            })
        };
        spot.naming != Naming::Words && !has_figures && (is_compared || is_pasted())
    }

    /// What the nearest heading or label says of all under it, or else the section's title. An item
    /// that is filed under `待读` belongs there.
    fn heading_over(&self, spot: &Spot, claim: &Claim) -> Reception {
        let blocks = &spot.text.blocks;
        let own = &blocks[spot.position];
        let mut reception = label_before(&own.leaf.text, spot.range.start)
            .map_or(Reception::Accepted, |label| Reception::of_title(label, self.words));
        let mut depth = own.nesting.len() + usize::from(own.leaf.is_row());
        for block in blocks[1.min(spot.position)..spot.position].iter().rev().take(REACH_BLOCKS) {
            let (leaf, is_heading) = (&block.leaf, block.leaf.level().is_some());
            let is_label =
                leaf.text.ends_with(['：', ':']) || leaf.opening_bold() == Some(leaf.text.len());
            let opens_list = !leaf.is_row() && block.nesting.len() < depth;
            if is_heading || opens_list && is_label {
                let last =
                    piece_around(&leaf.text, &(leaf.text.len()..leaf.text.len()), Break::Sentence);
                reception = reception.max(Reception::of_title(&leaf.text[last], self.words));
            }
            if is_heading {
                break;
            } else if opens_list {
                depth = block.nesting.len();
            }
        }
        let title = |id| self.titles.get(&id).copied().unwrap_or(Reception::Accepted);
        let of_section = title(spot.section);
        if claim.section.map(title) == Some(of_section) {
            reception
        } else {
            reception.max(of_section)
        }
    }
}

/// The `待读` of `待读：Heron；Lantern`, which holds up to the next full stop.
fn label_before(text: &str, at: usize) -> Option<&str> {
    const LONGEST_LABEL_CHARS: usize = 16;
    let sentence = text[..at].rsplit('。').next()?.rsplit(". ").next()?;
    Some(sentence.split_once(['：', ':'])?.0)
        .filter(|label| label.chars().count() <= LONGEST_LABEL_CHARS)
}

/// Whether one short figure is all that a place has of a wording: `18%`, said of something else.
fn is_coincidence(spot: &Spot, clues: &Clues) -> bool {
    let (blocks, at) = (&spot.text.blocks, spot.position);
    let near = blocks[at.saturating_sub(2)..blocks.len().min(at + 2)].iter().chain(&blocks[..1]);
    let found =
        near.map(|block| clues.found_in(&block.leaf.text)).reduce(BitOr::bitor).unwrap_or_default();
    let text = &blocks[at].leaf.text;
    let sentence = &text[piece_around(text, &spot.range, Break::Sentence)];
    let is_worded_alike = !clues.found_in(sentence).is_empty()
        && han_pairs(sentence).any(|pair| clues.han_pairs.contains(&pair));
    found.len() == 1
        && clues.all().len() + clues.han_pairs.len() as u32 > 1
        && clues.figures(found & clues.measurements).any(|figure| !figure.number.has_three_digits())
        && !is_worded_alike
}

/// Whether a passage had a figure before the item was proposed, so that it is no copy of the item's.
fn was_in_baseline(spot: &Spot, claim: &Claim, figure: &str) -> bool {
    let then = claim.baseline.iter().flat_map(|version| &version.sections);
    let blocks = then.filter(|(id, _)| *id == spot.section).flat_map(|(_, text)| &text.blocks);
    blocks.filter(|old| old.leaf.text.contains(figure)).any(|old| {
        let place_today = spot.text.blocks.iter().position(|block| block.key == old.key);
        place_today.is_none_or(|position| position == spot.position)
    })
}
