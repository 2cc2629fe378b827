//! Chinese names that would make good topics.
//!
//! No capital marks one, and no space ends it. So a name must first stand whole: as a file's title or
//! alias, as a heading that few files have, or in the glossary. It must then be in some heading, and be
//! used within sentences too, which the headings of a template, such as `参考文献`, are not.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, MatchKind};
use rayon::prelude::*;

use super::MIN_USES;
use crate::base::glossary;
use crate::model::corpus::{Corpus, File};
use crate::parse::{HeadingNumber, is_cjk};

/// A word of two characters is mostly a common noun.
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=8;

/// A heading that more files have is a template's.
const MOST_FILES_WITH_HEADING: usize = 2;

/// The most used first.
pub fn names(corpus: &Corpus) -> Vec<&str> {
    let files: Vec<_> = corpus.files().map(|(_, file)| file).collect();
    let mut files_with = BTreeMap::<_, usize>::new();
    files
        .iter()
        .flat_map(|file| whole_names(file))
        .for_each(|name| *files_with.entry(name).or_default() += 1);
    files_with.retain(|_, count| *count <= MOST_FILES_WITH_HEADING);
    let of_the_field = glossary().filter_map(|mut group| group.next()).filter(|term| is_name(term));
    let names = Vec::from_iter(files_with.into_keys().chain(of_the_field).collect::<BTreeSet<_>>());
    let Ok(finder) = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&names)
    else {
        return Vec::new();
    };

    let leaves = files
        .par_iter()
        .flat_map_iter(|file| &file.article.tree.passages)
        .map(|passage| &passage.leaf);
    let found = leaves.flat_map_iter(|leaf| {
        finder.find_iter(&leaf.text).filter_map(|found| {
            let is_label =
                found.start() == 0 && !leaf.text[found.end()..].starts_with(char::is_alphanumeric);
            (leaf.level().is_some() || !is_label)
                .then_some((found.pattern().as_usize(), leaf.level().is_some()))
        })
    });
    // For each name, its uses in sentences and in headings.
    let mut uses = vec![[0_usize; 2]; names.len()];
    found
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|(name, in_heading)| uses[name][usize::from(in_heading)] += 1);
    let mut used: Vec<_> = names.into_iter().zip(uses).collect();
    used.retain(|&(_, [prose, headings])| prose >= MIN_USES && (1..=prose).contains(&headings));
    used.sort_by_key(|&(_, [prose, headings])| Reverse(prose * headings.isqrt()));
    used.into_iter().map(|(name, _)| name).collect()
}

fn whole_names(file: &File) -> BTreeSet<&str> {
    let (article, tree) = (&file.article, &file.article.tree);
    let headings = tree.headings().map(|(heading, _)| tree.text(heading));
    let titles = headings.map(|text| HeadingNumber::split(text).map_or(text, |(_, title)| title));
    let own = article.front_matter.aliases.iter().chain([&article.title]).map(String::as_str);
    titles
        .chain(own)
        .filter_map(|title| title.split(['（', '(', '：', ' ']).next())
        .filter(|name| is_name(name))
        .collect()
}

fn is_name(text: &str) -> bool {
    LENGTHS.contains(&text.chars().count())
        && text.chars().all(|c| is_cjk(c) && c.is_alphabetic() && !"的与和及".contains(c))
}
