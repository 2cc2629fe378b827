//! Whom an item credits for what it says.
//!
//! | The item has | Its credit |
//! |---|---|
//! | `来源：inbox/jay/a.md §1；原始来源 bex.co 2026-09-24` | `bex.co 2026-09-24` |
//! | `来源：a.md（来源：Particula Tech https://particula.tech/…）` | `Particula Tech` |
//! | `来源：inbox/jay/a.md §1` | `a.md §1` |

use crate::base::{Vocabulary, ellipsized};
use crate::model::graph::{Proposal, Wiki};
use crate::parse::{Field, one_line};

const LONGEST_CHARS: usize = 120;

impl Wiki {
    /// The origin that an item's source field names, or else the sources that it gives.
    pub fn credit(&self, proposal: &Proposal) -> Option<String> {
        let (item, words) = (proposal.item.get(&self.corpus), &self.corpus.words);
        let sources = item.sources.as_ref()?;
        // A table that follows `来源：a.md` is the item's data, and no further source.
        let label = self.corpus[proposal.item.file].article.tree.text(sources.passages.start);
        let is_one_line = Field::parse(label).is_some_and(|field| !field.value.trim().is_empty());
        let lines = if is_one_line { &sources.lines[..1] } else { &sources.lines[..] };
        // One origin among several sources may not be that of a given figure.
        let credit = match lines {
            [only] => origin(only, words).unwrap_or_else(|| shorter(only)),
            several => several
                .iter()
                .map(|line| shorter(line.split(" §").next().unwrap_or(line)))
                .collect::<Vec<_>>()
                .join(" + "),
        };
        Some(ellipsized(&credit, LONGEST_CHARS))
    }
}

/// What follows the word for a source within the field, without its address if it has a name too.
fn origin(line: &str, words: &Vocabulary) -> Option<String> {
    let (_, named) = words.sources.iter().find_map(|word| line.split_once(word.as_str()))?;
    let named = named.strip_prefix([' ', '：', ':'])?.split(['；', '（', '）', '。']).next()?;
    let name = named.split("http").next().filter(|name| !name.trim().is_empty()).unwrap_or(named);
    Some(one_line(name)).filter(|name| !name.is_empty())
}

/// Without the folders of its paths.
fn shorter(line: &str) -> String {
    let is_path = |word: &str| !word.contains("://") && word.contains(".md");
    let words = line
        .split(' ')
        .map(|word| if is_path(word) { word.rsplit('/').next().unwrap_or(word) } else { word });
    one_line(&words.collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_what_follows_the_word_for_a_source() {
        for (line, expected) in [
            ("a.md §1；原始来源 甲报 2026-09-24", Some("甲报 2026-09-24")),
            ("a.md（来源：乙社 https://b.org/x）", Some("乙社")),
            ("a.md（来源：https://b.org/x）", Some("https://b.org/x")),
            ("a.md §来源不明的数据", None),
        ] {
            assert_eq!(origin(line, &Vocabulary::default()).as_deref(), expected);
        }
    }
}
