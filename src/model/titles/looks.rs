//! Whether some words look like a title, rather than like what else stands beside a link.

use crate::base::{ArxivId, Vocabulary, find_date};
use crate::parse::{OBJECT, is_cjk};

const MAX_TITLE_CHARS: usize = 250;

/// `text` without its number, ornaments and quotes, if what is left may be a title.
pub fn as_title<'a>(text: &'a str, words: &Vocabulary) -> Option<&'a str> {
    let is_ornament = |c: char| !c.is_alphanumeric() && !"$([\"“‘'".contains(c) || c == OBJECT;
    let text = without_whereabouts(text).trim_start_matches(is_ornament);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = [". ", "、", ") ", "．"].iter().find_map(|sign| after_digits.strip_prefix(sign));
    let text = numbered.unwrap_or(text).trim_start_matches(is_ornament);
    let text = text.trim_end_matches(|c: char| {
        c.is_whitespace() || "-—–:：|·,，.。([（》」".contains(c) || c == OBJECT
    });
    let unwrapped = ["[]", "\"\"", "“”"].iter().find_map(|pair| {
        let mut signs = pair.chars();
        let (opening, closing) = (signs.next()?, signs.next()?);
        text.strip_prefix(opening)?.strip_suffix(closing).filter(|inner| !inner.contains(closing))
    });
    Some(unwrapped.unwrap_or(text)).filter(|text| is_title(text, words))
}

/// Without an id before the words, as in a tab's name, or an id or a file's path after them.
fn without_whereabouts(text: &str) -> &str {
    let is_place = |word: &str| {
        let word = word.trim_matches(|c: char| "[]()（）`".contains(c));
        let id = word.split_once(':').filter(|(site, _)| site.eq_ignore_ascii_case("arxiv"));
        is_id(id.map_or(word, |(_, id)| id)) || word.contains('/') && word.ends_with(".md")
    };
    let text = text.trim();
    let text = text.split_once(' ').filter(|(first, _)| is_place(first)).map_or(text, |cut| cut.1);
    text.rsplit_once([' ', '（']).filter(|(_, last)| is_place(last)).map_or(text, |cut| cut.0)
}

/// Not `论文链接`, `Arxiv 2025`, `2024-05-01`, `C. Adams` or an address.
pub fn is_title(text: &str, words: &Vocabulary) -> bool {
    text.chars().nth(MAX_TITLE_CHARS).is_none()
        && !is_generic(text, words)
        && !is_authors(text)
        && !text.contains("://")
        && !text.contains(".org/")
        && !text.contains("]]")
}

/// Whether no word is left once link words, numbers, dates and venues are set aside.
pub fn is_generic(text: &str, words: &Vocabulary) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_month = |word: &str| {
        word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word.to_lowercase()))
    };
    let is_dated = has_year(text);
    let says_something = |word: &str| {
        let is_venue = is_dated
            && word.len() <= 8
            && word.chars().filter(char::is_ascii_uppercase).count() * 2 > word.len();
        let is_date_or_venue = is_venue || is_dated && is_month(word);
        word.chars().count() > 1
            && !words.link_words.has(word)
            && !words.plain_words.has(word)
            && !is_date_or_venue
    };
    let mut latin = text.split(|c: char| !c.is_alphanumeric() || is_cjk(c)).map(|word| {
        // `C2C` is one word, and `ICLR2024` two.
        word.trim_matches(|c: char| c.is_ascii_digit())
    });
    let chinese: String = text.chars().filter(|&c| is_cjk(c) && c.is_alphabetic()).collect();
    let chinese = words.link_words.replace_in(&chinese, "");
    !latin.any(says_something) && chinese.chars().count() <= 1 + 2 * usize::from(is_dated)
}

/// Whether a word starts with an arXiv id.
fn is_id(word: &str) -> bool {
    ArxivId::split(word).is_some()
}

/// Whether an arXiv id stands anywhere in a text.
pub fn holds_id(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').any(is_id)
}

/// `2025`, `'24` or a whole date.
fn has_year(text: &str) -> bool {
    let is_year =
        |digits: &str| digits.len() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    let is_short_year =
        text.split(['\'', '’']).skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    !holds_id(text)
        && (text.split(|c: char| !c.is_ascii_digit()).any(is_year)
            || is_short_year
            || find_date(text).is_some())
}

/// `Zhu et al.`, `X. Song 等`, `C. Adams, P. Bansal` and `Jain M., Bausch J.`.
fn is_authors(text: &str) -> bool {
    let is_initial =
        |word: &str| matches!(word.trim_end_matches(',').as_bytes(), [b'A'..=b'Z', b'.', ..]);
    let is_person = |name: &str| {
        (2..=4).contains(&name.split_whitespace().count())
            && name.split_whitespace().all(|word| word.starts_with(char::is_uppercase))
    };
    let names = text.split(", ");
    text.split("et al").nth(1).is_some_and(|after| !after.starts_with(char::is_lowercase))
        || text.ends_with(" 等")
        || text.split(' ').take(2).any(is_initial) && names.clone().take(1).all(is_person)
        || names.clone().count() > 2 && names.into_iter().all(is_person)
}

/// Whether words that may be anything, such as a heading or a cell, are long or peculiar enough
/// to be a title: `Reasoning Structure of Models` and `FlashAttention`, but not `Related work`.
pub fn is_distinctive(title: &str) -> bool {
    let is_coined = |word: &str| {
        word.is_ascii() && word.chars().skip(1).any(char::is_uppercase) && word.len() > 3
    };
    title.split(' ').count() >= 3
        || title.chars().filter(|&c| is_cjk(c)).count() >= 8
        || is_coined(title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_stands_beside_links_is_no_title() {
        for text in [
            "论文链接",
            "阅读论文",
            "ArXiv 链接",
            "Code",
            "[pdf]",
            "Arxiv 2025",
            "NeurIPS'24",
            "ICLR2024",
            "C",
            "2024-05-01",
            "May 2024",
            "2024年5月1日",
            "arXiv:2609.27746v2",
            "Zhu et al.",
            "C. Adams, P. Bansal",
            "Project Page",
        ] {
            assert_eq!(as_title(text, &Vocabulary::default()), None, "{text}");
        }
    }

    #[test]
    fn a_title_loses_its_number_and_its_quotes() {
        for (text, title) in [
            ("13. Code Llama", "Code Llama"),
            ("🔥 《缓存的艺术》", "缓存的艺术"),
            ("“Is It Enough?”", "Is It Enough?"),
            ("1.58-bit Models:", "1.58-bit Models"),
            ("C2C", "C2C"),
            ("[2502.00299] Chunked Caches", "Chunked Caches"),
            ("Chunked Caches -- arXiv:2502.00299", "Chunked Caches"),
            ("Chunked Caches (arXiv:2502.00299)", "Chunked Caches"),
            ("Chunked Caches — raw/chunks.md", "Chunked Caches"),
        ] {
            assert_eq!(as_title(text, &Vocabulary::default()), Some(title));
        }
    }

    #[test]
    fn et_al_is_not_the_inside_of_two_words() {
        assert!(is_authors("Zhu et al.") && !is_authors("Token budget allocation for LLMs"));
    }
}
