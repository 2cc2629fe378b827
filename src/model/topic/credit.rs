//! Whom an item credits for what it says.
//!
//! | The item has | Its credit |
//! |---|---|
//! | `来源：inbox/jay/a.md §1；原始来源 bex.co 2026-09-24` | `bex.co 2026-09-24` |
//! | `来源：a.md（来源：Particula Tech https://particula.tech/…）` | `Particula Tech` |
//! | `来源：inbox/jay/a.md §1` | `a.md §1` |

use std::cmp::Reverse;
use std::ops::Range;

use crate::base::{Vocabulary, ellipsized};
use crate::model::corpus::FileId;
use crate::model::graph::Graph;
use crate::parse::{Field, PassageId, Source, Tree, one_line};

const LONGEST_CHARS: usize = 120;

impl Graph {
    /// For a passage of an item: the origin that the nearest source field names, or else the sources
    /// that it gives. Of several that are equally near, any may be the passage's, so all are given.
    pub fn credit(
        &self,
        file: FileId,
        passage: PassageId,
        clause: &Range<usize>,
    ) -> Option<String> {
        let (file, words) = (&self.corpus[file], &self.corpus.words);
        let sources = file.item_at(passage)?.sources.iter();
        // A passage that names a source of its own does not have the item's, but may have several.
        let text = file.article.tree.text(passage);
        let is_field = sources.clone().any(|source| source.statement.passages.start == passage);
        if !is_field && has_source_label(text, words) {
            return origin(&text[clause.clone()], words)
                .map(|origin| ellipsized(&origin, LONGEST_CHARS));
        }
        let covering = sources.filter(|source| source.scope.contains(passage));
        let nearest = covering
            .clone()
            .map(|source| source.scope)
            .max_by_key(|scope| (scope.start, Reverse(scope.end)))?;
        let nearest = covering.filter(|source| source.scope == nearest);
        let lines: Vec<_> =
            nearest.flat_map(|source| lines_of(&file.article.tree, source)).collect();
        // One origin among several sources may not be that of a given figure.
        let credit = match &lines[..] {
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

fn has_source_label(text: &str, words: &Vocabulary) -> bool {
    let is_label =
        |word: &String| text.split(word.as_str()).skip(1).any(|rest| rest.starts_with(['：', ':']));
    words.sources.iter().any(is_label)
}

/// The lines of a field that give a source. A table or a list that follows `来源：a.md` is mostly the
/// item's data.
fn lines_of<'a>(
    tree: &Tree,
    Source { statement, .. }: &'a Source,
) -> impl Iterator<Item = &'a String> {
    let label = Field::parse(tree.text(statement.passages.start));
    let opens_with_one = label.is_some_and(|field| !field.value.trim().is_empty());
    let names_one = |word: &str| word.contains(".md") || word.contains("://");
    let is_source =
        move |line: &&String| !opens_with_one || words_of(line).next().is_some_and(names_one);
    statement.lines[..1].iter().chain(statement.lines[1..].iter().filter(is_source))
}

/// What follows the word for a source within the field, if it is the origin of all that the field
/// gives. It has no address if it has a name too.
fn origin(line: &str, words: &Vocabulary) -> Option<String> {
    let (before, named) = words.sources.iter().find_map(|word| line.split_once(word.as_str()))?;
    // `原始来源` opens a label, and `该文未注明来源` does not.
    let before_label = before.trim_end_matches(char::is_alphabetic);
    let is_label = ["", "原始", "原文", "数据"].contains(&&before[before_label.len()..]);
    let is_of_one_file = before_label.ends_with(['（', '(']) && file_count(before) > 1;
    if !is_label || is_of_one_file || file_count(named) > 0 || words.sources.occur_in(named) {
        return None;
    }
    let named = named.strip_prefix([' ', '：', ':'])?.split(['；', '（', '）', '。']).next()?;
    let address = named.find("https://").or_else(|| named.find("http://"));
    let name = address.map(|start| &named[..start]).filter(|name| !name.trim().is_empty());
    Some(one_line(name.unwrap_or(named))).filter(|name| !name.is_empty())
}

/// The words of a line, each with the sign that ends it.
fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive([' ', '、', '，', '；', '（', '）'])
}

fn is_path(word: &str) -> bool {
    file_count(word) == 1 && !word.contains("://")
}

fn file_count(line: &str) -> usize {
    line.matches(".md").count()
}

/// Without the folders of its paths.
fn shorter(line: &str) -> String {
    let words = words_of(line)
        .map(|word| if is_path(word) { word.rsplit('/').next().unwrap_or(word) } else { word });
    one_line(&words.collect::<String>())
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
            ("a.md（来源：Apache httpd 文档）", Some("Apache httpd 文档")),
            ("a.md + b.md；原始来源 甲报", Some("甲报")),
            ("a.md §来源不明的数据", None),
            ("a.md（没有来源 可能是自测）", None),
            ("a.md（原始来源 甲报）+ b.md", None),
            ("a.md + b.md（原始来源 乙社）", None),
            ("a.md；原始来源 甲报；另一来源 乙社", None),
        ] {
            assert_eq!(origin(line, &Vocabulary::default()).as_deref(), expected);
        }
    }

    #[test]
    fn only_a_path_loses_its_folders() {
        assert_eq!(shorter("inbox/a.md、inbox/b.md（2026/9/28）"), "a.md、b.md（2026/9/28）");
        assert_eq!(shorter("c++/a.md https://x.org/a+b/c.md"), "a.md https://x.org/a+b/c.md");
    }
}
