//! Follows each section from version to version, through retitling, renumbering and moves.
//!
//! Sections are paired by the strongest sign that is left: an `{#id}`, a unique title, a like text,
//! and last the number.
//!
//! ```text
//! v1             v2              paired by
//!                1 简介          nothing: a new lineage
//! 1 引擎         2 引擎          its title, though its number changed
//! 2 长文本       3 长上下文      its text
//! ```

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{SectionText, Version, VersionId, permalink};
use crate::model::diff::Fingerprint;

/// How alike the texts of a retitled section must be. It is low, since an edition that retitles a
/// section often rewrites much of it.
const SAME_TEXT: f64 = 0.4;

/// The most pairs of sections whose texts are compared between two versions.
const BUDGET: usize = 10_000;

/// An index into the history's lineages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineageId(pub usize);

impl LineageId {
    /// The text before the first section.
    pub const FRONT: Self = Self(0);
}

/// One section, through all its versions.
#[derive(Default)]
pub struct Lineage {
    /// What its permalink ends in. `permalink` says how it is made.
    pub permanent_id: String,
    /// Other ids that it may have been published under.
    pub aliases: Vec<String>,
    /// Each text that it had, with the version that brought that text. `None` is a removal.
    pub states: Vec<(VersionId, Option<Arc<SectionText>>)>,
}

impl Lineage {
    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &Arc<SectionText>> {
        self.states.iter().filter_map(|(_, text)| text.as_ref())
    }

    /// Its text today, or just before it was removed.
    pub fn last_text(&self) -> &Arc<SectionText> {
        self.texts().next_back().expect("a lineage starts with a text")
    }

    /// The place among its states of the one that held in a version, unless the section came later.
    pub fn state_in(&self, version: VersionId) -> Option<usize> {
        self.states.partition_point(|&(since, _)| since <= version).checked_sub(1)
    }

    /// The version that removed it for good.
    pub fn removed_in(&self) -> Option<VersionId> {
        self.states.last().filter(|(_, text)| text.is_none()).map(|&(version, _)| version)
    }
}

/// Gives every section of every version its lineage.
pub fn trace(versions: &mut [Version]) -> Vec<Lineage> {
    let mut lineages: Vec<Lineage> = Vec::new();
    let mut previous: Vec<LineageId> = Vec::new();
    for (version_id, version) in VersionId::sequence().zip(&mut *versions) {
        let texts: Vec<_> = version.sections.iter().map(|(_, text)| &**text).collect();
        let (found, lost) = Matcher::run(&lineages, &previous, &texts);
        for ((id, text), found) in version.sections.iter_mut().zip(found) {
            *id = found.unwrap_or_else(|| {
                lineages.push(Lineage::default());
                LineageId(lineages.len() - 1)
            });
            let states = &mut lineages[id.0].states;
            if !matches!(states.last(), Some((_, Some(last))) if Arc::ptr_eq(last, text)) {
                states.push((version_id, Some(Arc::clone(text))));
            }
        }
        for id in lost {
            lineages[id.0].states.push((version_id, None));
        }
        previous = version.sections.iter().map(|&(id, _)| id).collect();
    }
    permalink::assign(&mut lineages, versions);
    lineages
}

/// Pairs the sections of a version with the lineages of the version before.
struct Matcher<'a> {
    /// The lineages that no new section has taken yet.
    old: Vec<(LineageId, &'a SectionText)>,
    new: &'a [&'a SectionText],
    /// For each new section, its lineage so far.
    found: Vec<Option<LineageId>>,
}

impl<'a> Matcher<'a> {
    /// The lineage of each new section, and the lineages that end here.
    ///
    /// The number comes last, since one insertion shifts every number after it.
    fn run(
        lineages: &'a [Lineage],
        previous: &[LineageId],
        new: &'a [&'a SectionText],
    ) -> (Vec<Option<LineageId>>, Vec<LineageId>) {
        let with_text = |id: LineageId| (id, &**lineages[id.0].last_text());
        let title = |text: &'a SectionText| {
            Some(text.heading.title.as_str()).filter(|title| !title.is_empty())
        };
        let mut matcher = Self {
            old: previous.iter().copied().map(with_text).collect(),
            new,
            found: vec![None; new.len()],
        };
        matcher.by_key(|text| (text.heading.depth == 0).then_some(()), Repeats::Skip);
        matcher.by_key(|text| text.heading.id.as_deref(), Repeats::Skip);
        matcher.by_key(title, Repeats::Skip);
        matcher.by_key(|text| Some(std::ptr::from_ref(text)), Repeats::PairInOrder);
        matcher.by_text();
        matcher.by_key(|text| text.heading.number.as_ref(), Repeats::Skip);
        matcher.by_key(title, Repeats::PairInOrder);
        let lost = matcher.old.iter().map(|&(id, _)| id).collect();

        // A section that a bad merge dropped for one version is the same section when it returns.
        let removed = (0..lineages.len()).filter(|&index| lineages[index].removed_in().is_some());
        matcher.old = removed.map(LineageId).map(with_text).collect();
        matcher.by_key(title, Repeats::Skip);
        (matcher.found, lost)
    }

    fn unmatched(&self) -> impl Iterator<Item = (usize, &'a SectionText)> {
        self.new.iter().copied().enumerate().filter(|&(index, _)| self.found[index].is_none())
    }

    fn by_key<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a SectionText) -> Option<K>,
        repeats: Repeats,
    ) {
        let mut groups: FxHashMap<K, (Vec<LineageId>, Vec<usize>)> = FxHashMap::default();
        for (id, key) in self.old.iter().filter_map(|&(id, text)| Some((id, key(text)?))) {
            groups.entry(key).or_default().0.push(id);
        }
        for (index, key) in self.unmatched().filter_map(|(index, text)| Some((index, key(text)?))) {
            groups.entry(key).or_default().1.push(index);
        }
        let usable = groups
            .into_values()
            .filter(|(old, new)| repeats == Repeats::PairInOrder || old.len() + new.len() == 2);
        self.accept(usable.flat_map(|(old, new)| old.into_iter().zip(new)));
    }

    fn by_text(&mut self) {
        let pairs = self.old.len() * self.unmatched().count();
        if pairs == 0 || pairs > BUDGET {
            return;
        }
        let fingerprint = |text: &SectionText| {
            (!text.body().is_empty())
                .then(|| Fingerprint::new(text.body().iter().map(|block| block.leaf.text.as_str())))
        };
        let new: Vec<_> = self
            .unmatched()
            .filter_map(|(index, text)| Some((index, fingerprint(text)?)))
            .collect();
        let mut scored = Vec::new();
        for (id, old) in self.old.iter().filter_map(|&(id, text)| Some((id, fingerprint(text)?))) {
            scored.extend(new.iter().map(|(index, new)| (old.similarity(new), id, *index)));
        }
        scored.retain(|&(score, _, _)| score >= SAME_TEXT);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.accept(scored.into_iter().map(|(_, id, index)| (id, index)));
    }

    /// Takes each pair whose two sides are still free.
    fn accept(&mut self, pairs: impl Iterator<Item = (LineageId, usize)>) {
        let mut taken = FxHashSet::default();
        for (id, index) in pairs {
            if self.found[index].is_none() && taken.insert(id) {
                self.found[index] = Some(id);
            }
        }
        self.old.retain(|(id, _)| !taken.contains(id));
    }
}

/// What to do with a key that several sections share, such as the title 小结.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Skip,
    PairInOrder,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::history::tests::versions_of;

    /// For each version, the lineage of each section after the front.
    fn lineage_ids(texts: &[&str]) -> Vec<Vec<usize>> {
        let mut versions = versions_of(texts);
        trace(&mut versions);
        let ids = |version: &Version| version.sections[1..].iter().map(|(id, _)| id.0).collect();
        versions.iter().map(ids).collect()
    }

    #[test]
    fn a_title_outranks_a_number() {
        let ids = lineage_ids(&["## 1. 引擎\n## 2. 量化", "## 1. 简介\n## 2. 引擎\n## 3. 量化"]);
        assert_eq!(ids, [vec![1, 2], vec![3, 1, 2]]);
    }

    #[test]
    fn an_id_outranks_a_title() {
        let ids = lineage_ids(&["## 甲 {#a}\n## 乙 {#b}", "## 甲 {#b}\n## 乙 {#a}"]);
        assert_eq!(ids, [[1, 2], [2, 1]]);
    }

    #[test]
    fn a_retitled_and_renumbered_section_is_known_by_its_text() {
        let old = "## 1. 长文本\n稀疏注意力降低了显存占用";
        let new = "## 1. 简介\n全新的一节\n## 2. 长上下文\n稀疏注意力大幅降低了显存占用";
        assert_eq!(lineage_ids(&[old, new]), [vec![1], vec![2, 1]]);
    }

    #[test]
    fn a_section_that_keeps_only_its_number_keeps_its_lineage() {
        assert_eq!(lineage_ids(&["## 1. 甲\n旧的内容", "## 1. 乙\n完全重写"]), [[1], [1]]);
    }

    #[test]
    fn sections_of_one_title_are_told_apart_by_their_text() {
        let ids = lineage_ids(&["## 小结\n引擎很快\n## 小结\n量化有损", "## 小结\n量化有损"]);
        assert_eq!(ids, [vec![1, 2], vec![2]]);
    }

    #[test]
    fn a_section_that_returns_takes_up_its_lineage() {
        let mut versions = versions_of(&["## 甲\n## 乙", "## 甲", "## 甲\n## 乙", "## 乙"]);
        let removals: Vec<_> = trace(&mut versions).iter().map(Lineage::removed_in).collect();
        assert_eq!(removals, [None, Some(VersionId(3)), None]);
    }

    #[test]
    fn later_versions_leave_a_permanent_id_as_it_is() {
        let id_after = |texts| trace(&mut versions_of(texts))[1].permanent_id.clone();
        assert_eq!(id_after(&["## 1. 甲"]), id_after(&["## 1. 甲", "## 1. 乙"]));
        assert_ne!(id_after(&["## 1. 甲"]), id_after(&["## 1. 乙"]));
    }
}
