//! The pairs of terms that a site glosses itself: `分离（disaggregated serving）`, and the other way round.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::normalize::folded;
use crate::model::Corpus;

const MOST_HAN: usize = 8;
const MOST_WORDS: usize = 4;

/// A term with more counterparts than this is a label, as `论文` is in `论文（Meta）`.
const MOST_COUNTERPARTS: usize = 3;

/// A Chinese term starts after the last of these, since no space marks its start.
const JOINTS: &str = "的了是与和及或在把对从为即叫";

/// Each term with each of its counterparts, folded and sorted.
pub fn learn(corpus: &Corpus) -> Vec<[String; 2]> {
    let files: Vec<_> = corpus.files().collect();
    let found: Vec<_> = (files.par_iter())
        .flat_map_iter(|(_, file)| &file.article.tree.passages)
        .flat_map_iter(|passage| glosses_in(&passage.leaf.text))
        .collect();
    let mut times = BTreeMap::<_, usize>::new();
    found.into_iter().for_each(|pair| *times.entry(pair).or_default() += 1);
    // A capital may mark a source or a product, so such a pair must stand twice.
    let trusted = times.into_iter().filter(|&([_, latin], times)| times > 1 || is_plain(latin));
    let both_ways = trusted
        .map(|(pair, _)| pair.map(folded))
        .flat_map(|[a, b]| [[a.clone(), b.clone()], [b, a]]);
    let mut pairs: Vec<_> = both_ways.collect();
    pairs.sort_unstable();
    pairs.dedup();
    let labels = pairs.chunk_by(|a, b| a[0] == b[0]).filter(|same| same.len() > MOST_COUNTERPARTS);
    let labels: Vec<_> = labels.map(|same| same[0][0].clone()).collect();
    pairs.retain(|pair| pair.iter().all(|term| labels.binary_search(term).is_err()));
    pairs
}

/// Each with its Chinese first.
fn glosses_in(text: &str) -> impl Iterator<Item = [&str; 2]> {
    let brackets = text.match_indices('（').chain(text.match_indices('('));
    brackets.filter_map(|(at, bracket)| {
        let (before, rest) = (text[..at].trim_end(), &text[at + bracket.len()..]);
        let after = rest.trim_start_matches(|c| is_han(c) || is_latin(c));
        let inside =
            after.starts_with(['）', ')']).then(|| rest[..rest.len() - after.len()].trim())?;
        let [han, latin] = if inside.starts_with(is_han) {
            let latin = before[before.trim_end_matches(is_latin).len()..].trim();
            // `vLLM（开源）` is a remark.
            is_plain(latin).then_some([inside, latin])?
        } else {
            let start = before.trim_end_matches(|c| is_han(c) && !JOINTS.contains(c)).len();
            [&before[start..], inside]
        };
        let is_term = han.chars().all(is_han) && (2..=MOST_HAN).contains(&han.chars().count());
        let are_words = latin.chars().all(is_latin) && latin.starts_with(char::is_alphabetic);
        let is_short = latin.len() > 2 && latin.split(' ').count() <= MOST_WORDS;
        (is_term && are_words && is_short).then_some([han, latin])
    })
}

/// Whether its last word is written without a capital.
fn is_plain(latin: &str) -> bool {
    !latin.rsplit(' ').next().unwrap_or_default().contains(char::is_uppercase)
}

fn is_han(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, ' ' | '-')
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_gloss_stands_in_brackets_after_its_term() {
        let text = "预填充与解码的分离（disaggregated serving）；用 warm pool(预热池)，vLLM（开源），见附录（v2）";
        let found: Vec<_> = super::glosses_in(text).collect();
        assert_eq!(found, [["分离", "disaggregated serving"], ["预热池", "warm pool"]]);
    }
}
