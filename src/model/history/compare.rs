//! What differs between two versions.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::store::Store;
use super::{Block, LineageId, SectionText, Version};
use crate::base::{ArxivId, DisputeId, SectionRoles, VersionLabel, Vocabulary};
use crate::model::diff::{self, Place, Step};
use crate::parse::{Heading, Tree};

/// The differences between two versions, section by section.
pub struct Comparison {
    pub old: VersionLabel,
    pub new: VersionLabel,
    /// The sections that differ, in reading order. A [`Place`] indexes this list.
    pub sections: Vec<SectionDiff>,
    pub papers: Turnover<ArxivId>,
    pub disputes: DisputeTurnover,
    /// Whether the sections differ in their order or depth.
    pub(super) rearranges: bool,
}

/// The ids that a doc gained and lost between two versions, each list sorted.
#[derive(Serialize)]
pub struct Turnover<T> {
    pub added: Vec<T>,
    pub removed: Vec<T>,
}

/// The same for disputes. One that a version lists only to close it is not new.
#[derive(Serialize)]
pub struct DisputeTurnover {
    pub added: Vec<DisputeId>,
    /// Closed, merged or withdrawn.
    pub closed: Vec<DisputeId>,
    pub removed: Vec<DisputeId>,
}

/// A section that differs: its two texts, and what became of each block.
pub struct SectionDiff {
    pub id: LineageId,
    pub change: SectionChange,
    pub old: Option<Arc<SectionText>>,
    pub new: Option<Arc<SectionText>>,
    pub steps: Vec<Step>,
}

/// What happened to a section as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionChange {
    Added,
    Removed,
    Edited,
    /// Only its number changed.
    Renumbered,
    /// Only its place among the sections changed.
    Moved,
}

impl SectionChange {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Edited => "edited",
            Self::Renumbered => "renumbered",
            Self::Moved => "moved",
        }
    }
}

impl Serialize for SectionChange {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Comparison {
    pub fn new(old: &Version, new: &Version) -> Self {
        let mut sections = differing_sections(old, new);
        let sides = sections.iter().map(|section| [section.old_blocks(), section.new_blocks()]);
        let blocks: Vec<_> = sides
            .map(|sides| sides.map(|blocks| blocks.iter().map(|block| block.keyed()).collect()))
            .collect();
        let steps = diff::align(&blocks);
        for (section, steps) in sections.iter_mut().zip(steps) {
            section.steps = steps;
        }
        Self {
            old: old.label.clone(),
            new: new.label.clone(),
            papers: Turnover::of_papers(old, new),
            disputes: DisputeTurnover::new(old, new),
            rearranges: !old.shape().eq(new.shape()),
            sections,
        }
    }

    /// The first few sections that differ, and how many more do.
    pub fn section_names(&self, most: usize) -> String {
        let sections =
            self.sections.iter().map(SectionDiff::heading).filter(|heading| heading.depth > 0);
        let more = sections.clone().skip(most).count();
        let names =
            sections.take(most).map(Heading::name).chain((more > 0).then(|| format!("+{more}")));
        names.collect::<Vec<_>>().join(" · ")
    }

    /// Compares two texts that have no sections, such as those of a note.
    pub fn of_texts(old: &Tree, new: &Tree, words: &Vocabulary) -> Self {
        let store = Store::new(words, SectionRoles::default());
        let [old, new] = [old, new].map(|tree| {
            let sections =
                vec![(LineageId::FRONT, store.section(tree, &Heading::default(), tree.all(), &[]))];
            Version::new(VersionLabel::named(""), sections)
        });
        Self::new(&old, &new)
    }

    /// Each block that was edited in its place, before and after.
    pub fn edited_blocks(&self) -> impl Iterator<Item = (&Arc<Block>, &Arc<Block>)> {
        self.sections.iter().flat_map(|section| {
            section.steps.iter().filter_map(|step| match *step {
                Step::Edited { old, new } => {
                    Some((&section.old_blocks()[old], &section.new_blocks()[new]))
                }
                _ => None,
            })
        })
    }

    pub fn old_block(&self, place: Place) -> &Block {
        &self.sections[place.section].old_blocks()[place.block]
    }
}

impl SectionDiff {
    /// Today's heading, or the last that a removed section had.
    pub fn heading(&self) -> &Heading {
        &self
            .new
            .as_ref()
            .or(self.old.as_ref())
            .expect("a section is in one of the two versions")
            .heading
    }

    pub fn old_blocks(&self) -> &[Arc<Block>] {
        self.old.as_ref().map_or(&[], |text| &text.blocks)
    }

    pub fn new_blocks(&self) -> &[Arc<Block>] {
        self.new.as_ref().map_or(&[], |text| &text.blocks)
    }
}

fn differing_sections(old: &Version, new: &Version) -> Vec<SectionDiff> {
    let texts = |version: &Version| version.sections.iter().cloned().collect::<FxHashMap<_, _>>();
    let (old_texts, new_texts) = (texts(old), texts(new));
    let order =
        diff::edits(old.sections.iter().map(|(id, _)| id), new.sections.iter().map(|(id, _)| id));
    let displaced: FxHashSet<_> = order.iter().flat_map(|edit| edit.new.clone()).collect();

    // A removed section stands where it stood: before the new section that follows its gap.
    let removed = order.iter().flat_map(|edit| {
        old.sections[edit.old.clone()].iter().map(|(id, _)| (edit.new.start, *id))
    });
    let mut ids: Vec<_> = removed.filter(|(_, id)| !new_texts.contains_key(id)).collect();
    ids.extend(new.sections.iter().map(|&(id, _)| id).enumerate());
    ids.sort_by_key(|&(position, _)| position);

    let section = |(position, id)| {
        let (old, new) = (old_texts.get(&id).cloned(), new_texts.get(&id).cloned());
        let change = match (&old, &new) {
            (Some(old), Some(new)) => change(old, new)
                .or(displaced.contains(&position).then_some(SectionChange::Moved))?,
            (Some(_), None) => SectionChange::Removed,
            (None, _) => SectionChange::Added,
        };
        Some(SectionDiff { id, change, old, new, steps: Vec::new() })
    };
    ids.into_iter().filter_map(section).collect()
}

fn change(old: &SectionText, new: &SectionText) -> Option<SectionChange> {
    let same = |old: &[Arc<Block>], new: &[Arc<Block>]| {
        old.iter().map(|block| block.key).eq(new.iter().map(|block| block.key))
    };
    let is_renumbered = old.heading.number != new.heading.number;
    if std::ptr::eq(old, new) || !is_renumbered && same(&old.blocks, &new.blocks) {
        None
    } else if is_renumbered
        && old.heading.title == new.heading.title
        && same(old.body(), new.body())
    {
        Some(SectionChange::Renumbered)
    } else {
        Some(SectionChange::Edited)
    }
}

impl Turnover<ArxivId> {
    pub fn of_papers(old: &Version, new: &Version) -> Self {
        fn papers(text: &SectionText) -> impl Iterator<Item = &ArxivId> {
            text.papers.iter()
        }
        Self {
            added: only_in(new, papers, old, papers),
            removed: only_in(old, papers, new, papers),
        }
    }
}

impl DisputeTurnover {
    fn new(old: &Version, new: &Version) -> Self {
        let defined = SectionText::defined;
        Self {
            added: only_in(new, SectionText::raised, old, defined),
            closed: only_in(new, SectionText::settled, old, SectionText::settled),
            removed: only_in(old, defined, new, defined),
        }
    }
}

/// The ids of one version that another lacks, sorted. Only a section that differs can have any.
fn only_in<'a, T: Ord + Hash + Clone + 'a, Ids, OtherIds>(
    version: &'a Version,
    ids_of: impl Fn(&'a SectionText) -> Ids,
    other: &'a Version,
    other_ids_of: impl Fn(&'a SectionText) -> OtherIds,
) -> Vec<T>
where
    Ids: Iterator<Item = &'a T>,
    OtherIds: Iterator<Item = &'a T>,
{
    let counterparts: FxHashMap<_, _> =
        other.sections.iter().map(|(id, text)| (id, text)).collect();
    let mut only = FxHashSet::default();
    for (id, text) in &version.sections {
        match counterparts.get(id) {
            Some(counterpart) if Arc::ptr_eq(text, counterpart) => {}
            Some(counterpart) => only.extend(unmatched(ids_of(text), other_ids_of(counterpart))),
            None => only.extend(ids_of(text)),
        }
    }
    let mut others = other.sections.iter().flat_map(|(_, text)| other_ids_of(text));
    while !only.is_empty()
        && let Some(id) = others.next()
    {
        only.remove(id);
    }
    let mut only: Vec<_> = only.into_iter().cloned().collect();
    only.sort_unstable();
    only
}

/// Those of `ids` that `others` lacks, and perhaps more. It is exact, without any lookup, where both are sorted.
pub(super) fn unmatched<'a, T: Ord + 'a>(
    ids: impl Iterator<Item = &'a T>,
    others: impl Iterator<Item = &'a T>,
) -> impl Iterator<Item = &'a T> {
    let mut others = others.peekable();
    ids.filter(move |&id| {
        while others.next_if(|&other| other != id && other < id).is_some() {}
        others.next_if_eq(&id).is_none()
    })
}
