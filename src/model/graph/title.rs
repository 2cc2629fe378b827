//! Titles for what has none of its own, taken from the words that cite it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Links, Paper, Proposal, Target, TitleSource};
use crate::base::{ArxivId, VersionLabel, Vocabulary};
use crate::model::corpus::Corpus;
use crate::parse::{Article, Field, is_cjk, one_line};

/// What ends a name in running text.
const STOPS: [char; 22] = [
    '·', '（', '）', '(', ')', '、', '，', '。', '；', '：', '「', '」', '“', '”', '"', '|', '=',
    '→', '✓', '§', '\n', '\t',
];

/// More citations than this do not change which name wins.
const VOTES: usize = 200;

/// How far from a reference its name is sought.
const REACH_BYTES: usize = 300;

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

/// The words after a section's number, which ends at `end`, if they could be its title; and what follows.
pub fn cited_title<'a>(
    text: &'a str,
    end: usize,
    words: &Vocabulary,
) -> Option<(&'a str, &'a str)> {
    let after = after(text, end).strip_prefix(' ')?;
    let title = words.after_title.cut(after.split(STOPS).next()?).split('+').next()?.trim_end();
    let is_title = title.starts_with(char::is_alphabetic) && title.chars().count() <= 30;
    (is_title && words.sentence_openers.strip_start(title).is_none())
        .then(|| after.split_at(title.len()))
}

/// From its card, else the heading of an item about it alone, else the name that most often cites it.
pub fn of_paper(
    corpus: &Corpus,
    links: &Links,
    proposals: &[Proposal],
    id: &ArxivId,
    paper: &Paper,
) -> Option<(String, TitleSource)> {
    let mut cards = paper.cards.iter().map(|&card| &corpus[card].article);
    if let Some(title) = cards.find_map(|card| without_id(card_title(card, &corpus.words)?, id)) {
        return Some((title, TitleSource::Card));
    }
    let mut items =
        paper.proposals.iter().map(|id| &proposals[id.0]).filter(|item| item.papers.len() == 1);
    let from_item =
        items.find_map(|item| without_id(item.item.get(corpus).title.split('（').next()?, id));
    let from_citations = || {
        let mentions = links.mentions(&Target::Paper(id.clone())).iter().take(VOTES);
        let names = mentions.filter_map(|mention| {
            let link = links.of(mention);
            let beside = links.within(mention.file, link.passage.alone());
            let is_alone = beside.len() <= VOTES
                && beside.iter().filter_map(|link| link.paper.as_ref()).all(|other| other == id);
            in_citation(
                corpus[mention.file].article.tree.text(link.passage),
                link.range.clone(),
                is_alone,
                &corpus.words,
            )
        });
        let names: Vec<_> = names.collect();
        // `KVSET`, `KVSET 沿用` and `KVSET 在线算法` are three votes for the first.
        let stem = |name: &'_ str| name.split(is_cjk).next().unwrap_or_default().trim().to_owned();
        let stems: Vec<_> = names.iter().map(|name| stem(name)).collect();
        let winner = most_common(stems.iter().map(String::as_str))?;
        names
            .into_iter()
            .filter(|name| stem(name) == winner)
            .min_by_key(|name| name.len())
            .map(one_line)
    };
    Some((from_item.or_else(from_citations)?, TitleSource::Citation))
}

/// A card's `标题` field, else its own title.
fn card_title<'a>(card: &'a Article, words: &Vocabulary) -> Option<&'a str> {
    let mut fields =
        card.tree.passages.iter().filter_map(|passage| Field::parse(&passage.leaf.text));
    let stated = fields.find(|field| field.is_one_of(&words.title)).map(|field| field.value.trim());
    stated.or(Some(card.title.as_str()).filter(|&title| title != card.path.stem()))
}

/// The name that one citation gives a paper. `is_alone` says that its passage cites no other.
pub fn in_citation<'a>(
    text: &'a str,
    range: Range<usize>,
    is_alone: bool,
    words: &Vocabulary,
) -> Option<&'a str> {
    let written = text[range.clone()].trim_matches(['[', ']', ' ']);
    let digits = written.bytes().filter(u8::is_ascii_digit).count();
    if digits < 7 && !words.card.iter().any(|card| written.starts_with(card)) {
        // A link's own words: `[KVSET](…)`, or the line above a mere `[[Paper]](…)`.
        let is_generic =
            written.split(' ').any(|word| is_generic(word, words)) && written.len() < 16;
        let line = text[..range.start]
            .split(['\n', '\t', '['])
            .next()?
            .trim_matches([' ', ':', '：', '-']);
        return if is_generic {
            Some(line).filter(|_| is_alone && line.len() <= REACH_BYTES)
        } else {
            Some(written)
        }
        .filter(|name| name.len() > 2);
    }
    let before =
        &text[text.ceil_char_boundary(range.start.saturating_sub(REACH_BYTES))..range.start];
    let after = after(text, range.end);
    name_before(before, words).or_else(|| {
        name_after(
            after.strip_prefix('(').filter(|_| written.ends_with(".md")).unwrap_or(after),
            words,
        )
    })
}

fn after(text: &str, start: usize) -> &str {
    &text[start..text.floor_char_boundary(start + REACH_BYTES)]
}

/// `与 Fluid-Guided arXiv:…` and `v3.42 LatentPort（arXiv …`.
fn name_before<'a>(before: &'a str, words: &Vocabulary) -> Option<&'a str> {
    let before =
        before.trim_end().trim_end_matches("arXiv").trim_end().trim_end_matches(['（', '(']);
    let mut phrase = before.rsplit(STOPS).next()?.rsplit(" + ").next()?.rsplit(" / ").next()?;
    while let Some((_, label)) =
        VersionLabel::find(phrase).filter(|(label, _)| label.as_str().contains('.'))
    {
        phrase = phrase[label.end..].trim_start();
        phrase = words.editions.strip_start(phrase).unwrap_or(phrase);
    }
    let name = phrase.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).trim_end();
    let ends_in_prose = name
        .rsplit(' ')
        .next()
        .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
    Some(name).filter(|name| is_name(name, words) && !ends_in_prose && !name.ends_with(" +"))
}

/// `2609.27746 KVSET · …`.
fn name_after<'a>(after: &'a str, words: &Vocabulary) -> Option<&'a str> {
    let phrase = after.trim_start_matches([' ', '·', '\t']).split(STOPS).next()?;
    let phrase = words.after_name.cut(words.card.cut(phrase));
    let phrase = [" + ", " / ", ". ", ", "]
        .iter()
        .fold(phrase, |phrase, stop| phrase.split(stop).next().unwrap_or(phrase));
    let end = VersionLabel::find(phrase).map_or(phrase.len(), |(_, label)| label.start);
    Some(phrase[..end].trim().trim_end_matches('.')).filter(|name| is_name(name, words))
}

/// Names look like `KVSET`, `llm-d` or `vLLM`, and hold no other id.
fn is_name(name: &str, words: &Vocabulary) -> bool {
    let first = name.split(|c| c == ' ' || is_cjk(c)).next().unwrap_or_default();
    let holds_id = name
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .any(|number| ArxivId::split(number).is_some());
    first.starts_with(|c: char| c.is_ascii_alphabetic())
        && first.contains(|c: char| c.is_ascii_uppercase() || c == '-')
        && !is_generic(first, words)
        && !first.contains('/')
        && !holds_id
        && name.chars().count() <= 90
}

fn is_generic(word: &str, words: &Vocabulary) -> bool {
    words.link_words.has(word.trim_end_matches(':'))
}

/// `arXiv 2609.27746 KVSET · …` without the id.
fn without_id(title: &str, id: &ArxivId) -> Option<String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paper_is_named_by_the_words_beside_its_id() {
        let name = |text: &'static str| {
            let start = text.find("2609.27746").unwrap();
            in_citation(text, start..start + 10, true, &Vocabulary::default())
        };
        assert_eq!(name("2609.27746 KVSET · 在线算法"), Some("KVSET"));
        assert_eq!(name("v3.42 morning LatentPort（arXiv 2609.27746）"), Some("LatentPort"));
        assert_eq!(name("2609.27746 KVSET 沿用"), Some("KVSET"));
        assert_eq!(name("as shown in 2609.27746 by others"), None);
    }

    #[test]
    fn words_after_a_section_are_its_title_unless_they_open_a_sentence() {
        let title = |text| Some(cited_title(text, "§3".len(), &Vocabulary::default())?.0);
        assert_eq!(title("§3 共识与争议 · 其余"), Some("共识与争议"));
        assert_eq!(title("§3 KV Cache 已收录"), Some("KV Cache"));
        assert_eq!(title("§3 收录了它"), None);
    }
}
