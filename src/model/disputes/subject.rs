//! What a dispute is about: which items, and which papers.
//!
//! A briefing's dispute is about the items that it names by label, or whose paper its title names.
//! Failing that, it is about the item whose headings share the rarest words with its title:
//!
//! | Title of D214 | `Particula Tech 并发扩展数据测量条件标注` | Shares |
//! |---|---|---|
//! | Item 3 | `Particula Tech SGLang vs vLLM 并发扩展` | Particula, Tech, 并发扩展: chosen |
//! | Item 5 | `VRLA Tech vLLM vs SGLang 实测新数据` | Tech |

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Dispute, Register, have_one_subject};
use crate::base::{ArxivId, DisputeId, Vocabulary, distinct};
use crate::model::corpus::{Corpus, DocId, File, FileId};
use crate::model::filings::{Proposal, ProposalId};
use crate::model::keywords::Keywords;
use crate::model::links::{Links, Target};
use crate::parse::{Break, DisputeDefinition, Item, Passages, piece_around};

/// Why a dispute is taken to be about an item. From the surest to the least sure.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemReason {
    /// One names the other.
    Named,
    /// It is about the item's paper.
    Paper,
    /// Inferred from these words, which its title shares with the item.
    Words(Vec<String>),
    /// A dispute on the item was merged into it.
    Merged,
}

/// What one definition is about.
struct Subject {
    items: Vec<(ProposalId, ItemReason)>,
    papers: Vec<ArxivId>,
}

/// Ties disputes and items to each other. `registers` has one for each doc.
pub fn tie_to_items(
    corpus: &Corpus,
    links: &Links,
    registers: &mut [Register],
    proposals: &mut [Proposal],
) {
    let mut by_file: BTreeMap<FileId, &[Proposal]> = BTreeMap::new();
    by_file.extend(corpus.doc_ids().filter_map(|doc| Some((corpus[doc].file?, &[][..]))));
    by_file.extend(corpus.briefings().into_iter().map(|(file, ..)| (file, &[][..])));
    let briefings = proposals.chunk_by(|a, b| a.item.file == b.item.file);
    by_file.extend(briefings.map(|items| (items[0].item.file, items)));
    let subjects: Vec<_> =
        by_file.par_iter().map(|(&file, items)| subjects_in(corpus, links, file, items)).collect();
    let mut settled_definitions = BTreeMap::new();
    for (&file, subjects) in by_file.keys().zip(subjects) {
        let Some(doc) = corpus[file].owner() else { continue };
        for (definition, subject) in corpus[file].definitions().iter().zip(subjects) {
            let dispute = registers[doc.0].entry(definition.id.clone()).or_default();
            let settled = *settled_definitions
                .entry((doc, &definition.id))
                .or_insert_with(|| dispute.main_definition(corpus).filter(|_| !dispute.is_open()));
            if settled
                .is_some_and(|settled| !have_one_subject(corpus, [settled, (file, definition)]))
            {
                dispute.unsettled_items.extend(subject.items.iter().map(|&(item, _)| item));
                dispute.unsettled_papers.extend(subject.papers.iter().cloned());
            }
            dispute.items.extend(subject.items);
            dispute.papers.extend(subject.papers);
        }
    }

    let mut about_paper: BTreeMap<&ArxivId, Vec<ProposalId>> = BTreeMap::new();
    for proposal in proposals.iter() {
        proposal.papers.iter().for_each(|id| about_paper.entry(id).or_default().push(proposal.id));
        for (doc, id) in disputes_named_by(corpus, links, proposal) {
            let dispute = registers[doc.0].entry(id.clone()).or_default();
            dispute.items.push((proposal.id, ItemReason::Named));
        }
    }
    for register in registers.iter_mut() {
        for dispute in register.values_mut() {
            dispute.papers = distinct(dispute.papers.drain(..));
            let items = dispute.papers.iter().filter_map(|id| about_paper.get(id)).flatten();
            dispute.items.extend(items.map(|&item| (item, ItemReason::Paper)));
            let unsettled = dispute.unsettled_papers.iter().filter_map(|id| about_paper.get(id));
            dispute.unsettled_items.extend(unsettled.flatten());
        }
        hand_on_merged(register);
    }

    for (doc, register) in corpus.doc_ids().zip(registers) {
        for (id, dispute) in register {
            dispute.items.sort();
            dispute.items.dedup_by_key(|(item, _)| *item);
            dispute.leading_items = leading_items(corpus, dispute, proposals);
            for (item, _) in &dispute.items {
                let is_marked = dispute.is_open() || dispute.unsettled_items.contains(item);
                proposals[item.0].disputes.push((doc, id.clone()));
                proposals[item.0].open_disputes.extend(is_marked.then(|| (doc, id.clone())));
            }
        }
    }
}

fn leading_items(corpus: &Corpus, dispute: &Dispute, proposals: &[Proposal]) -> Vec<ProposalId> {
    /// A dispute's own page lists the rest.
    const MOST_ITEMS: usize = 3;
    let defining: BTreeSet<_> = dispute.definitions(corpus).map(|(file, _)| file).collect();
    let mut items: Vec<_> = dispute.items.iter().map(|&(item, _)| item).collect();
    items.sort_by_key(|item| !defining.contains(&proposals[item.0].item.file));
    items.into_iter().take(MOST_ITEMS).collect()
}

/// The dispute that another was merged into is about all that the other was.
fn hand_on_merged(register: &mut Register) {
    /// Merges may go in a circle.
    const LONGEST_CHAIN: usize = 20;
    let mut heirs = Vec::new();
    for dispute in register.values() {
        let next = |id: &&DisputeId| register.get(*id)?.merged_into();
        let chain = std::iter::successors(dispute.merged_into(), next).take(LONGEST_CHAIN);
        heirs.extend(
            chain.last().map(|id| (id.clone(), dispute.items.clone(), dispute.papers.clone())),
        );
    }
    for (id, items, papers) in heirs {
        let Some(heir) = register.get_mut(&id) else { continue };
        heir.items.extend(items.into_iter().map(|(item, _)| (item, ItemReason::Merged)));
        heir.papers = distinct(heir.papers.drain(..).chain(papers));
    }
}

/// Those in an item's heading or its filing field. Elsewhere in it, a dispute may be background.
fn disputes_named_by<'a>(
    corpus: &'a Corpus,
    links: &'a Links,
    proposal: &Proposal,
) -> impl Iterator<Item = (DocId, &'a DisputeId)> + use<'a> {
    let item = proposal.item.get(corpus);
    links.within(proposal.item.file, item.passages).iter().filter_map(|link| {
        let Target::Dispute(doc, id) = &link.target else { return None };
        let is_about =
            link.passage == item.passages.start || item.files_at(link.passage, link.range.start);
        is_about.then_some((*doc, id))
    })
}

/// One for each definition of a file, whose items are `proposals`.
fn subjects_in(corpus: &Corpus, links: &Links, id: FileId, proposals: &[Proposal]) -> Vec<Subject> {
    let (file, tree) = (&corpus[id], &corpus[id].article.tree);
    if file.definitions().is_empty() {
        return Vec::new();
    }
    let item_words: Vec<_> = proposals
        .iter()
        .map(|item| ItemWords::of(file, item.item.get(corpus), &corpus.words))
        .collect();
    let subject = |definition: &DisputeDefinition| {
        let cited = links.within(id, definition.passages);
        let start = definition.passages.start;
        let in_title = cited.iter().filter(|link| {
            link.passage == start
                && definition.title.contains(&tree.text(start)[link.range.clone()])
        });
        let mut papers: Vec<_> = in_title.filter_map(|link| link.paper.clone()).collect();

        let says_about = |proposal: &Proposal| {
            is_said_to_be_about(file, definition, proposal.item.get(corpus), &corpus.words)
        };
        let named = proposals.iter().filter(|proposal| says_about(proposal) == Some(true));
        let mut items: Vec<_> = named.map(|proposal| (proposal, ItemReason::Named)).collect();
        let has_paper = |proposal: &Proposal| proposal.papers.iter().any(|id| papers.contains(id));
        if items.is_empty() && !proposals.iter().any(has_paper) {
            let closest =
                closest_items(file, &Keywords::of(&definition.title, &corpus.words), &item_words);
            items.extend(
                closest
                    .into_iter()
                    .filter(|&(index, _)| says_about(&proposals[index]).is_none())
                    .map(|(index, shared)| (&proposals[index], ItemReason::Words(shared))),
            );
        }

        if papers.is_empty() && items.is_empty() {
            // With nothing else to go by, it is about the first paper that it opens with.
            let opening = cited.iter().filter(|link| link.passage <= start.next());
            papers.extend(opening.filter_map(|link| link.paper.clone()).next());
        } else if papers.is_empty() {
            papers.extend(items.iter().flat_map(|(proposal, _)| proposal.papers.iter().cloned()));
        }
        Subject { items: items.into_iter().map(|(item, why)| (item.id, why)).collect(), papers }
    };
    file.definitions().iter().map(subject).collect()
}

/// False for `与增量 4 无关`, and none if the definition does not name the item.
fn is_said_to_be_about(
    file: &File,
    definition: &DisputeDefinition,
    item: &Item,
    words: &Vocabulary,
) -> Option<bool> {
    let texts = definition.passages.iter().map(|passage| file.article.tree.text(passage));
    let mentions = texts.flat_map(|text| item.mentions_in(text).map(move |label| (text, label)));
    let is_related = |(text, label)| {
        // `、` only parts the items of `与增量 4、增量 5 无关`.
        let text = str::replace(text, '、', "   ");
        !words.unrelated.occur_in(&text[piece_around(&text, &label, Break::Pause)])
    };
    mentions.map(is_related).max()
}

struct ItemWords<'a> {
    passages: Passages,
    title: Keywords<'a>,
    /// Of its title, subheadings and wordings.
    all: Keywords<'a>,
}

impl<'a> ItemWords<'a> {
    fn of(file: &'a File, item: &'a Item, words: &Vocabulary) -> Self {
        let tree = &file.article.tree;
        let mut all = Keywords::of(&item.title, words);
        let subheadings = item.passages.without_first().iter().map(|passage| tree.leaf(passage));
        subheadings
            .filter(|leaf| leaf.level().is_some())
            .for_each(|leaf| all.add(&leaf.text, words));
        for wording in &item.wordings {
            all.add(&tree.text(wording.passage)[wording.range.clone()], words);
        }
        Self { passages: item.passages, title: Keywords::of(&item.title, words), all }
    }
}

/// The places of the items that fit a title best, if any fits, each with the words that it shares.
fn closest_items(file: &File, title: &Keywords, items: &[ItemWords]) -> Vec<(usize, Vec<String>)> {
    // A word is worth less the more items have it, and half as much outside an item's title.
    let score_of_word = |weight: usize, has: &dyn Fn(&Keywords) -> bool, item: &ItemWords| {
        let holders = items.iter().filter(|other| has(&other.all)).count();
        weight * if has(&item.title) { 2 } else { 1 } / holders
    };
    let is_unique = |name: &str| {
        let has = |item: &&ItemWords| {
            item.passages.iter().any(|at| file.article.tree.text(at).contains(name))
        };
        items.iter().filter(has).count() <= 1
    };
    let mut scored = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let names: Vec<_> =
            title.names.iter().filter(|(key, _)| item.all.names.contains_key(*key)).collect();
        let pairs: Vec<_> = title.pairs.intersection(&item.all.pairs).collect();
        // One familiar name, such as vLLM, is no sign.
        let is_enough = match names[..] {
            [] => pairs.len() >= 3,
            [(_, name)] => pairs.len() >= 2 || is_unique(name),
            _ => true,
        };
        if is_enough {
            let by_name = names
                .iter()
                .map(|(key, _)| score_of_word(600, &|of| of.names.contains_key(*key), item));
            let by_pair =
                pairs.iter().map(|pair| score_of_word(240, &|of| of.pairs.contains(*pair), item));
            let score: usize = by_name.chain(by_pair).sum();
            let shared = names.iter().map(|(_, name)| name.to_string());
            scored.push((
                score,
                index,
                shared.chain(pairs.into_iter().map(String::from_iter)).collect(),
            ));
        }
    }
    let best = scored.iter().map(|&(score, ..)| score).max();
    let closest = scored.into_iter().filter(|&(score, ..)| Some(score) == best);
    closest.map(|(_, index, shared)| (index, shared)).collect()
}
