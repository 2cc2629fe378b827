//! Parsed briefings and notes, in the cache. They are spread over several slots by their paths, so
//! that the slots load in parallel and an edit rewrites only one.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::file::Card;
use super::{DocId, File, FileRole};
use crate::parse::{Anchors, Article, BriefingOutline};
use crate::source::{Original, Project};

const SLOTS: u64 = 16;

/// A hash of a file's text, and what was read in it. Only a briefing has an outline.
type Stored = (u128, Article, Anchors, Option<(DocId, BriefingOutline)>, Option<Card>);

pub fn load(project: &Project) -> Vec<Arc<File>> {
    let file = |(hash, article, anchors, briefing, card): Stored| {
        let role = briefing
            .map_or(FileRole::Note(card), |(doc, outline)| FileRole::Briefing(doc, outline));
        let original = Original::with_hash(&project.worktree, &article.path, hash);
        Arc::new(File { article, anchors, role, original, problems: Vec::new() })
    };
    let slots = (0..SLOTS).into_par_iter().filter_map(|slot| project.cache.load(&name(slot), &()));
    slots.flat_map_iter(|stored: Vec<Stored>| stored.into_iter().map(file)).collect()
}

/// Rewrites the slots in which `files` differ from those that were `loaded`, so that nothing stays
/// of a deleted file. One with problems is parsed each time, which reports them.
pub fn store<'a>(
    project: &Project,
    loaded: &[Arc<File>],
    files: impl Iterator<Item = &'a Arc<File>>,
) {
    let files: Vec<_> = files.filter(|file| file.problems.is_empty()).collect();
    let in_slot =
        |slot: u64, file: &File| xxh3_64(file.article.path.as_str().as_bytes()) % SLOTS == slot;
    (0..SLOTS).into_par_iter().for_each(|slot| {
        let old: FxHashSet<_> =
            loaded.iter().filter(|file| in_slot(slot, file)).map(Arc::as_ptr).collect();
        let new: Vec<_> = files.iter().filter(|file| in_slot(slot, file)).collect();
        if old.len() == new.len() && new.iter().all(|file| old.contains(&Arc::as_ptr(file))) {
            return;
        }
        let stored = new.into_iter().map(|file| {
            let briefing = file.owner().zip(file.briefing());
            (file.original.hash, &file.article, &file.anchors, briefing, file.card())
        });
        project.cache.store(&name(slot), &(), &Vec::from_iter(stored));
    });
}

fn name(slot: u64) -> String {
    format!("files-{slot}")
}
