//! When a doc last stopped saying something of a topic. Today's text cannot tell that.

use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::finder::NameFinder;
use super::{Named, Topic, TopicId};
use crate::model::corpus::Corpus;
use crate::model::history::{Block, Comparison, Event, LineageId, SectionText};
use crate::parse::Kind;

/// Gives each topic, for each doc, the last version that names it less often than the one before.
pub fn note_last(corpus: &Corpus, finder: &NameFinder<Named>, topics: &mut [Topic]) {
    if topics.is_empty() {
        return;
    }
    for doc in corpus.doc_ids() {
        let history = &corpus[doc].history;
        let events =
            Vec::from_iter(history.version_ids()).into_par_iter().flat_map_iter(|version| {
                let losses = history
                    .changes_in(version)
                    .into_iter()
                    .flat_map(|changes| losses(changes, finder));
                losses.map(move |(topic, section)| (topic, Event { version, section }))
            });
        let last: FxHashMap<_, _> = events.collect::<Vec<_>>().into_iter().collect();
        for (TopicId(index), event) in last {
            topics[index].removals.push((doc, event));
        }
    }
}

/// The topics that a version names less often, each with a section that lost a mention.
fn losses(changes: &Comparison, finder: &NameFinder<Named>) -> Vec<(TopicId, LineageId)> {
    let mut lost: FxHashMap<TopicId, Vec<LineageId>> = FxHashMap::default();
    let mut gained = Vec::new();
    for section in &changes.sections {
        let (old, new) = (section.old.as_deref(), section.new.as_deref());
        for topic in named_only_in(old, new, finder) {
            lost.entry(topic).or_default().push(section.id);
        }
        gained.extend(named_only_in(new, old, finder));
    }
    for topic in gained {
        lost.get_mut(&topic).and_then(Vec::pop);
    }
    lost.into_iter().filter_map(|(topic, sections)| Some((topic, *sections.first()?))).collect()
}

/// Each mention in the blocks of `text` that `other` lacks. A row also names what its header does,
/// and an entry what the entries around it do.
fn named_only_in(
    text: Option<&SectionText>,
    other: Option<&SectionText>,
    finder: &NameFinder<Named>,
) -> Vec<TopicId> {
    let keys = || other.iter().flat_map(|other| other.stating(false)).map(|(_, block)| block.key);
    // Most blocks are the next one of the other text, which takes no lookup to tell.
    let (mut in_order, shared) =
        (keys().peekable(), LazyCell::new(|| FxHashSet::from_iter(keys())));
    let mut named = Vec::new();
    let mut above: Vec<&Block> = Vec::new();
    for (_, block) in text.iter().flat_map(|text| text.stating(false)) {
        above.retain(|outer| holds(outer, block));
        above.push(block);
        if in_order.next_if_eq(&block.key).is_none() && !shared.contains(&block.key) {
            named.extend(above.iter().flat_map(|block| finder.find(&block.leaf)));
        }
    }
    let topic = |(_, named)| if let Named::Topic(id) = named { Some(id) } else { None };
    named.into_iter().filter_map(topic).collect()
}

fn holds(outer: &Block, inner: &Block) -> bool {
    let is_label = !outer.nesting.is_empty() || outer.leaf.text.ends_with(['：', ':']);
    is_label && outer.nesting.len() < inner.nesting.len()
        || [&outer.leaf.kind, &inner.leaf.kind]
            == [&Kind::Row { is_header: true }, &Kind::Row { is_header: false }]
}
