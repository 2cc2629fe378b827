//! When each of today's passages came in, and when it last changed.
//!
//! Ages are carried along the steps of each comparison. A passage that v2 adds, v3 moves to another
//! section and v4 rewords has `added` v2 and `changed` v4.

use rustc_hash::FxHashMap;

use super::{Comparison, LineageId, Version, VersionId};
use crate::model::diff::Step;

/// The versions that brought a passage, and that last edited it.
#[derive(Clone, Copy, Default)]
pub struct Age {
    /// The oldest version at hand stands for any before it too.
    pub added: VersionId,
    pub changed: Option<VersionId>,
}

/// The age of each of today's passages, in reading order. Edits and moves keep a passage's age.
pub fn of_passages(changes: &[Comparison], today: Option<&Version>) -> Vec<Age> {
    let mut ages: FxHashMap<LineageId, Vec<Age>> = FxHashMap::default();
    let age_of = |ages: &FxHashMap<_, Vec<Age>>, id, block: usize| {
        ages.get(&id).map_or(Age::default(), |ages| ages[block])
    };
    for (version, comparison) in VersionId::sequence().skip(1).zip(changes) {
        let edited = |age| Age { changed: Some(version), ..age };
        let updates = comparison.sections.iter().map(|section| {
            let age = |step: &Step| match *step {
                Step::Same { old, .. } => Some(age_of(&ages, section.id, old)),
                Step::Edited { old, .. } => Some(edited(age_of(&ages, section.id, old))),
                Step::Added { .. } => Some(Age { added: version, changed: None }),
                Step::MovedIn { new, from } => {
                    let age = age_of(&ages, comparison.sections[from.section].id, from.block);
                    let is_same = comparison.old_block(from).key == section.new_blocks()[new].key;
                    Some(if is_same { age } else { edited(age) })
                }
                Step::Removed { .. } | Step::MovedOut { .. } => None,
            };
            (section.id, section.steps.iter().filter_map(age).collect())
        });
        ages.extend(updates.collect::<Vec<_>>());
    }
    let today = today.into_iter().flat_map(|version| &version.sections);
    today
        .flat_map(|(id, text)| (0..text.blocks.len()).map(|block| age_of(&ages, *id, block)))
        .collect()
}
