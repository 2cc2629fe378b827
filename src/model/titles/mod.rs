//! Titles for what has none of its own, taken from the words that cite it.
//!
//! Each citation of a paper offers a name (`citation`), from its own passage or from the entry that
//! it is part of (`entry`), and the best attested wins.

mod bibliography;
mod citation;
mod entry;
mod looks;
mod prose;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

pub use prose::{cited_title, proposed_title};

use self::citation::{Citation, Name};
use self::entry::Entry;
use crate::base::{ArxivId, Vocabulary, distinct};
use crate::model::corpus::{Corpus, FileId};
use crate::model::links::{Links, Target};
use crate::parse::{Article, Field, Leaf, PassageId, is_cjk, one_line};

/// Only this many of a paper's citations vote on its name.
const MAX_VOTES: usize = 200;

/// A passage with more links than this is not searched for names.
const MAX_LINKS_BESIDE: usize = 200;

/// The title that a stub's citations most often give it: `§1.(3) KV Cache · …`. Empty if none does.
pub fn of_stub_section(corpus: &Corpus, links: &Links, target: &Target) -> String {
    let titles = links.mentions(target).iter().filter_map(|mention| {
        let link = links.of(mention);
        Some(
            cited_title(
                corpus[mention.file].article.tree.text(link.passage),
                link.range.end,
                &corpus.words,
            )?
            .0,
        )
    });
    most_common(titles).unwrap_or_default().to_owned()
}

/// The name that most files give a paper. A title that is set apart outranks names in prose.
pub fn best_attested(corpus: &Corpus, links: &Links, id: &ArxivId) -> Option<String> {
    let mut votes = Vec::new();
    for mention in links.mentions(&Target::Paper(id.clone())).iter().take(MAX_VOTES) {
        let link = links.of(mention);
        let cites_another = |passage: PassageId| {
            let beside = links.within(mention.file, passage.alone());
            beside.len() > MAX_LINKS_BESIDE
                || beside.iter().filter_map(|link| link.paper.as_ref()).any(|other| other != id)
        };
        let tree = &corpus[mention.file].article.tree;
        let citation = Citation {
            leaf: tree.leaf(link.passage),
            range: link.shown.clone(),
            is_alone: !cites_another(link.passage),
        };
        let entry = Entry {
            tree,
            passage: link.passage,
            cites_another: &cites_another,
            words: &corpus.words,
        };
        votes.extend(citation.name(Some(&entry), &corpus.words).map(|name| (mention.file, name)));
    }
    let (mut titles, mut in_prose) = (Vec::new(), Vec::new());
    for (file, name) in votes {
        match name {
            Name::Title(title) => titles.push((file, title)),
            Name::InProse(name) => in_prose.push(name),
        }
    }
    most_given_title(&titles).or_else(|| most_given_name(&in_prose)).map(one_line)
}

/// A title attests its own short form too, and a file that repeats itself counts once.
fn most_given_title<'a>(titles: &[(FileId, &'a str)]) -> Option<&'a str> {
    let folded: Vec<_> = titles.iter().map(|(_, title)| title.to_lowercase()).collect();
    let merit = |&index: &usize| {
        let agreeing =
            || (0..titles.len()).filter(|&other| folded[index].starts_with(&folded[other]));
        let files = distinct(agreeing().map(|other| titles[other].0)).len();
        let in_full = folded.iter().filter(|other| **other == folded[index]).count();
        // Of a title and its translation, the original is in Latin script.
        (
            files,
            !titles[index].1.contains(is_cjk),
            agreeing().count().min(in_full + 1),
            Reverse(index),
        )
    };
    (0..titles.len()).max_by_key(merit).map(|index| titles[index].1)
}

/// `KVSET`, `KVSET 沿用` and `KVSET 在线算法` are three votes for the first.
fn most_given_name<'a>(names: &[&'a str]) -> Option<&'a str> {
    let stem = |name: &'a str| name.split(is_cjk).next().unwrap_or_default().trim();
    let winner = most_common(names.iter().map(|name| stem(name)))?;
    names.iter().copied().filter(|name| stem(name) == winner).min_by_key(|name| name.len())
}

/// The name that a passage of an old version gives the paper at `range`.
pub fn in_citation<'a>(
    leaf: &'a Leaf,
    range: Range<usize>,
    is_alone: bool,
    words: &Vocabulary,
) -> Option<&'a str> {
    let (Name::Title(name) | Name::InProse(name)) =
        Citation { leaf, range, is_alone }.name(None, words)?;
    Some(name)
}

/// A card's `标题` field, else its own title.
pub fn card_title<'a>(card: &'a Article, words: &Vocabulary) -> Option<&'a str> {
    let mut fields =
        card.tree.passages.iter().filter_map(|passage| Field::parse(&passage.leaf.text));
    let stated = fields.find(|field| field.is_one_of(&words.title)).map(|field| field.value.trim());
    stated.or(Some(card.title.as_str()).filter(|&title| title != card.path.stem()))
}

/// `arXiv 2609.27746 KVSET · …` without the id.
pub fn without_id(title: &str, id: &ArxivId) -> Option<String> {
    let dashed = id.as_str().replace('.', "-");
    let is_id = |word: &str| {
        let is_only_id = !word.contains(|c: char| is_cjk(c) && c.is_alphabetic());
        word.eq_ignore_ascii_case("arxiv")
            || is_only_id
                && (word.starts_with(['[', '(']) || !word.contains(['（', '：']))
                && (word.contains(id.as_str()) || word.contains(&dashed))
    };
    let kept = title.split(' ').filter(|word| !is_id(word)).collect::<Vec<_>>().join(" ");
    Some(kept.trim_matches([' ', '·', '-', '—', ':', '：', '|']).to_owned())
        .filter(|title| !title.is_empty())
}

/// Of equally common ones, the shortest.
fn most_common<'a>(values: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(value, count)| (count, Reverse(value.len())))
        .map(|(value, _)| value)
}
