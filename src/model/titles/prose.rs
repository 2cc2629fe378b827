//! The name that running text gives to a paper or a section, right beside its number.

use std::ops::Range;

use super::looks;
use crate::base::{VersionLabel, Vocabulary};
use crate::parse::{breaks, is_cjk};

/// How far from a reference its name is sought.
const REACH_BYTES: usize = 300;

/// The words after a section's number, which ends at `end`, if they could be its title; and what follows.
pub fn cited_title<'a>(
    text: &'a str,
    end: usize,
    words: &Vocabulary,
) -> Option<(&'a str, &'a str)> {
    let after = after(text, end).strip_prefix(' ')?;
    let title = words.after_title.cut(first_piece(after)).split('+').next()?.trim_end();
    let is_title = title.starts_with(char::is_alphabetic) && title.chars().count() <= 30;
    (is_title && words.sentence_openers.strip_start(title).is_none())
        .then(|| after.split_at(title.len()))
}

/// The title of the section whose number is at `range`, if the text proposes to create it: `新增 §1.(4) 图检索`.
pub fn proposed_title<'a>(
    text: &'a str,
    range: &Range<usize>,
    words: &Vocabulary,
) -> Option<&'a str> {
    words.new_section.strip_end(text[..range.start].trim_end_matches([' ', '：', ':']))?;
    Some(cited_title(text, range.end, words)?.0)
}

/// The name just before or after the id at `range`.
pub fn name_beside<'a>(text: &'a str, range: &Range<usize>, words: &Vocabulary) -> Option<&'a str> {
    let before =
        &text[text.ceil_char_boundary(range.start.saturating_sub(REACH_BYTES))..range.start];
    let after = after(text, range.end);
    // A card's file is followed by its name in brackets.
    let after =
        after.strip_prefix('(').filter(|_| text[range.clone()].ends_with(".md")).unwrap_or(after);
    name_before(before, words).or_else(|| name_after(after, words))
}

/// Any break ends a name.
fn first_piece(text: &str) -> &str {
    &text[..breaks(text, 0..text.len()).next().map_or(text.len(), |(sign, _)| sign.start)]
}

fn after(text: &str, start: usize) -> &str {
    &text[start..text.floor_char_boundary(start + REACH_BYTES)]
}

/// `与 Fluid-Guided arXiv:…` and `v3.42 LatentPort（arXiv …`.
fn name_before<'a>(before: &'a str, words: &Vocabulary) -> Option<&'a str> {
    let before =
        before.trim_end().trim_end_matches("arXiv").trim_end().trim_end_matches(['（', '(']);
    let mut phrase =
        &before[breaks(before, 0..before.len()).next_back().map_or(0, |(sign, _)| sign.end)..];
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
    let phrase = first_piece(after.trim_start_matches([' ', '·', '\t']));
    let phrase = words.after_name.cut(words.card.cut(phrase));
    let end = VersionLabel::find(phrase).map_or(phrase.len(), |(_, label)| label.start);
    Some(phrase[..end].trim().trim_end_matches('.')).filter(|name| is_name(name, words))
}

/// Names look like `KVSET`, `llm-d` or `vLLM`, and hold no other id.
fn is_name(name: &str, words: &Vocabulary) -> bool {
    let first = name.split(|c| c == ' ' || is_cjk(c)).next().unwrap_or_default();
    // `Code Llama` is a name. `See KVSET` and `arXiv paper` are none.
    let is_link_text = words.link_words.has(first.trim_end_matches(':'))
        && (words.plain_words.has(first) || first.starts_with(char::is_lowercase));
    first.starts_with(|c: char| c.is_ascii_alphabetic())
        && first.contains(|c: char| c.is_ascii_uppercase() || c == '-')
        && !is_link_text
        && looks::is_title(name, words)
        && !first.contains('/')
        && !looks::holds_id(name)
        && name.chars().count() <= 90
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paper_is_named_by_the_words_beside_its_id() {
        let name = |text: &'static str| {
            let start = text.find("2609.27746").unwrap();
            name_beside(text, &(start..start + 10), &Vocabulary::default())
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
