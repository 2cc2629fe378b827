//! Papers' short names, such as TokenDance, and where one surely means its paper.
//!
//! A short name is the one word that a title has before its colon or `·`. A wrong link states
//! something false, so the name must be that of one paper only, and then:
//!
//! - `TokenDance` and `KVSET` look coined, and link everywhere. `OpenClaw` does not if a file from
//!   before the paper uses it, nor `CLEAR` if any file says `clear`.
//! - Those, and plain ones such as `Nereus` or `PISA`, link only in files that cite the paper.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::Datelike;
use rustc_hash::FxHashSet;

use super::{Name, Named};
use crate::base::{ArxivId, Date, TopicConfig};
use crate::model::graph::Graph;
use crate::model::papers::Paper;
use crate::parse::{is_cjk, is_hyphenated};

const LENGTH: RangeInclusive<usize> = 4..=24;

/// Shorter runs of capitals stand for many things.
const CAPITALS_IN_A_COINED_NAME: usize = 5;

/// Each short name, with its paper.
#[derive(Default)]
pub(super) struct ShortNames(Vec<(String, ArxivId)>);

impl ShortNames {
    pub fn new(papers: &BTreeMap<ArxivId, Paper>) -> Self {
        let mut bearers: BTreeMap<String, Vec<(&str, &ArxivId)>> = BTreeMap::new();
        for (id, paper) in papers {
            for name in paper.titles().filter_map(short_name) {
                bearers.entry(name.to_lowercase()).or_default().push((name, id));
            }
        }
        let unique = bearers.into_values().filter(|all| all.iter().all(|(_, id)| *id == all[0].1));
        Self(unique.map(|all| (all[0].0.to_owned(), all[0].1.clone())).collect())
    }

    pub fn paper(&self, index: usize) -> &ArxivId {
        &self.0[index].1
    }

    /// What to search for. They are in lower case, to find a name's use as an ordinary word too.
    /// A topic of the same name takes precedence.
    pub fn spellings(&self, topics: &[TopicConfig]) -> Vec<(String, usize)> {
        let taken: FxHashSet<_> =
            topics.iter().flat_map(TopicConfig::spellings).map(str::to_lowercase).collect();
        let all = self.0.iter().map(|(name, _)| name.to_lowercase()).zip(0..);
        all.filter(|(spelling, _)| !taken.contains(spelling)).collect()
    }

    /// Drops from each file's names those that may not mean their paper.
    pub fn keep_distinctive(&self, graph: &Graph, names: &mut [Vec<Name>]) {
        let mut links_anywhere: Vec<_> =
            self.0.iter().map(|(name, _)| looks_coined(name)).collect();
        for ((_, file), names) in graph.corpus.files().zip(&mut *names) {
            names.retain(|found| {
                let Named::Paper(index) = found.named else { return true };
                let (name, paper) = &self.0[index];
                let text = file.article.tree.text(found.passage);
                let written = &text[found.range.clone()];
                let is_ordinary_word = written != name && !name.contains(char::is_lowercase);
                let is_older = !file.is_doc() && predates(file.article.date, paper);
                if is_ordinary_word || written == name && is_older {
                    links_anywhere[index] = false;
                }
                written == name && !is_hyphenated(text, &found.range)
            });
        }
        for ((id, file), names) in graph.corpus.files().zip(names) {
            if names.is_empty() {
                continue;
            }
            let links = graph.links.within(id, file.article.tree.all());
            let cited: FxHashSet<_> = links.iter().filter_map(|link| link.paper.as_ref()).collect();
            names.retain(|found| match found.named {
                Named::Topic(_) => true,
                Named::Paper(index) => links_anywhere[index] || cited.contains(self.paper(index)),
            });
        }
    }
}

/// `KVSET` of `KVSET · 在线容量规划` and `Nereus` of `Nereus: Adaptive…`; nothing of `Jev in the Wild`.
pub(super) fn short_name(title: &str) -> Option<&str> {
    let name = title.split([':', '：', '·', '（', '(']).next()?.trim();
    let is_word = name.chars().all(|c| c.is_alphanumeric() && !is_cjk(c) || "-+".contains(c));
    let is_name = name.contains(|c: char| c.is_ascii_uppercase());
    (is_word && is_name && LENGTH.contains(&name.len())).then_some(name)
}

fn looks_coined(name: &str) -> bool {
    // `Fine-Tuning` has no capital within a word.
    let has_inner_capital =
        name.split('-').any(|word| word.chars().skip(1).any(char::is_uppercase));
    let capitals = name.matches(char::is_uppercase).count();
    has_inner_capital
        && (name.contains(char::is_lowercase) || capitals >= CAPITALS_IN_A_COINED_NAME)
}

/// An id of the new scheme opens with its year and month.
fn predates(date: Option<Date>, paper: &ArxivId) -> bool {
    let submitted = paper.as_str().get(..4).and_then(|digits| digits.parse::<i32>().ok());
    let written = date.map(|date| (date.year() - 2000) * 100 + date.month().cast_signed());
    written.zip(submitted).is_some_and(|(written, submitted)| written < submitted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_name_is_the_one_word_that_opens_a_title() {
        for (title, expected) in [
            ("KVSET · 在线容量规划", Some("KVSET")),
            ("Nereus: Adaptive Parallelism", Some("Nereus")),
            ("Fluid-Guided", Some("Fluid-Guided")),
            ("Jev in the Wild: An Analysis", None),
            ("DQ", None),
            ("KV缓存综述", None),
        ] {
            assert_eq!(short_name(title), expected);
        }
    }

    #[test]
    fn plain_words_and_short_acronyms_do_not_look_coined() {
        assert!(["TokenDance", "KVSET", "PolyKV"].into_iter().all(looks_coined));
        assert!(!["Nereus", "PISA", "Fine-Tuning"].into_iter().any(looks_coined));
    }
}
