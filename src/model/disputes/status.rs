//! Follows each dispute's status through the versions and the briefings, in the order of time.
//!
//! A briefing counts just after its baseline. An entry that merely stays as it was says nothing
//! new, and one that leaves the doc keeps its status.
//!
//! | | Says of D5 | D5 is |
//! |---|---|---|
//! | v1 | `D5：口径不一` | open |
//! | A briefing on v1 | `D5 已闭合` | closed |
//! | v2 | `D5：口径不一` | closed |
//! | v3 | `D5：口径不一 → 已撤销` | withdrawn |
//! | v4 | `D5：口径不一` | open again |

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Register;
use crate::base::{Date, DisputeId, Vocabulary};
use crate::model::corpus::{Corpus, DocId, FileId};
use crate::model::history::{History, SectionText, VersionId};
use crate::model::links::{Links, Target};
use crate::parse::{DisputeStatus, PassageId, Verdict, find_verdicts};

/// A status that a dispute came to have.
pub struct StatusChange {
    pub status: DisputeStatus,
    pub source: StatusSource,
}

/// What said so.
#[derive(Clone, Copy)]
pub enum StatusSource {
    Version(VersionId),
    Briefing(FileId, PassageId),
}

impl StatusSource {
    /// Unknown for what a version shows that may have happened in a missing one before it.
    pub fn date(self, corpus: &Corpus, doc: DocId) -> Option<Date> {
        match self {
            StatusSource::Version(version) => {
                let history = &corpus[doc].history;
                history[version].date.filter(|_| history.is_known_to_bring(version))
            }
            StatusSource::Briefing(file, _) => corpus[file].article.date,
        }
    }
}

pub(super) fn follow(corpus: &Corpus, links: &Links, doc: DocId, register: &mut Register) {
    let mut said = Vec::new();
    for (version, verdict) in in_versions(&corpus[doc].history, &corpus.words) {
        said.push((Some(version), StatusSource::Version(version), verdict));
    }
    for file in corpus.briefings_of(doc) {
        for (passage, verdict) in in_briefing(corpus, links, file) {
            said.push((corpus.baseline(file), StatusSource::Briefing(file, passage), verdict));
        }
    }
    // The sort is stable, so a version stays ahead of the briefings on it.
    said.sort_by_key(|&(version, ..)| version);
    for (_, source, Verdict { disputes, status }) in said {
        // An earlier version may be alone in naming the other dispute, which still needs its stub.
        if let DisputeStatus::Merged(into) = &status {
            register.entry(into.clone()).or_default();
        }
        for (_, dispute) in register.range_mut(disputes) {
            if dispute.status().is_some_and(|current| *current != status) {
                dispute.changes.push(StatusChange { status: status.clone(), source });
            }
        }
    }
}

fn in_briefing(corpus: &Corpus, links: &Links, id: FileId) -> Vec<(PassageId, Verdict)> {
    let (file, mut verdicts) = (&corpus[id], Vec::new());
    let naming = links.within(id, file.article.tree.all()).iter().filter_map(|link| {
        matches!(link.target, Target::Dispute(..) | Target::DisputeRange(..))
            .then_some(link.passage)
    });
    let defining = file.definitions().iter().flat_map(|definition| definition.passages);
    let mut passages: Vec<_> = naming.chain(defining).collect();
    passages.sort_unstable();
    passages.dedup();
    // `D205：并入 D212` under 争议处置 is what should be done, not what has been.
    let advice = file.briefing().map_or(&[][..], |outline| &outline.advice);
    let advising: FxHashSet<_> = advice.iter().map(|advice| advice.passage).collect();
    for passage in passages.into_iter().filter(|passage| !advising.contains(passage)) {
        let entry = file.definition_at(passage).map(|definition| &definition.id);
        let found = find_verdicts(file.article.tree.leaf(passage), entry, &corpus.words);
        verdicts.extend(found.into_iter().map(|verdict| (passage, verdict)));
    }
    verdicts
}

/// What each version says that the one before it did not. Only the sections that differ are read.
fn in_versions(history: &History, words: &Vocabulary) -> Vec<(VersionId, Verdict)> {
    let mut reader = DocReader { words, blocks: FxHashMap::default(), news: Vec::new() };
    let mut entries: FxHashMap<&DisputeId, DisputeStatus> = FxHashMap::default();
    let mut verdicts = Vec::new();
    for version in history.version_ids() {
        let texts: Vec<_> = match history.changes_in(version) {
            Some(changes) => changes.sections.iter().filter_map(|diff| diff.new.as_ref()).collect(),
            None => history[version].sections.iter().map(|(_, text)| text).collect(),
        };
        let mut statuses = FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher);
        texts.into_iter().for_each(|text| reader.read(text, &mut statuses));
        verdicts.extend(reader.news.drain(..).map(|verdict| (version, verdict)));
        for (id, status) in statuses {
            if entries.insert(id, status.clone()).unwrap_or_default() != status {
                verdicts.push((version, Verdict { disputes: id.clone()..=id.clone(), status }));
            }
        }
    }
    verdicts
}

struct DocReader<'a> {
    words: &'a Vocabulary,
    /// For each block that was read, by its key and its entry, what it says of that entry.
    blocks: FxHashMap<(u64, Option<&'a DisputeId>), Option<DisputeStatus>>,
    /// What new blocks say of disputes outside their entries, as the change log does.
    news: Vec<Verdict>,
}

impl<'a> DocReader<'a> {
    /// Adds to `statuses` what each entry of a section says of itself, or its heading says of it.
    fn read(
        &mut self,
        text: &'a SectionText,
        statuses: &mut FxHashMap<&'a DisputeId, DisputeStatus>,
    ) {
        let mut group = None;
        for (position, block) in text.blocks.iter().enumerate() {
            let entry = text.dispute_at(position);
            if entry.is_none() && block.leaf.level().is_some() {
                group = DisputeStatus::of_group(&block.leaf.text, self.words);
            }
            let stated = self.blocks.entry((block.key, entry)).or_insert_with(|| {
                let mut stated = None;
                for verdict in find_verdicts(&block.leaf, entry, self.words) {
                    if entry.is_some_and(|entry| verdict.disputes.contains(entry)) {
                        stated = Some(verdict.status);
                    } else {
                        self.news.push(verdict);
                    }
                }
                stated
            });
            if let Some(entry) = entry {
                let status = statuses.entry(entry).or_insert(group.clone().unwrap_or_default());
                stated.iter().for_each(|stated| status.clone_from(stated));
            }
        }
    }
}
