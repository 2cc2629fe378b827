//! The label that a doc gives its text, with its edition and date.
//!
//! The first of these that holds a number wins:
//!
//! 1. the front matter's `version`;
//! 2. a field near the top: `版本：v3.45 morning`, `版本：R105`;
//! 3. the title: `# llm-infra v3.45`. It may name a product instead, so a field outranks it;
//! 4. a label after the word: `当前版本 v3.45`;
//! 5. a label that stands by itself in a dated line: `更新：2026-09-30 · v3.47 morning`.
//!
//! Failing those, a single word in 1 or 2 is a label too: `version: dev`.

use super::Article;
use crate::base::{Date, Edition, VersionLabel, Vocabulary, find_date};
use crate::parse::syntax::{CELL_BREAK, PassageId};

/// How far down a `版本` line still counts as near the top.
const TOP_PASSAGES: usize = 30;

/// A place where a doc says, or seems to say, which version it is.
#[derive(Clone)]
pub struct LabelStatement {
    /// With its edition. `None` if what is written cannot be read as a label.
    pub label: Option<VersionLabel>,
    /// The date that stands with the label.
    pub date: Option<Date>,
    pub line: usize,
}

/// `front_end` is where the doc's first section starts.
pub fn find(article: &Article, front_end: PassageId, words: &Vocabulary) -> Option<LabelStatement> {
    let (tree, front_matter) = (&article.tree, &article.front_matter);
    let date = |text: &str| find_date(text).map(|(date, _)| date);
    let at = |passage, label| LabelStatement {
        label,
        date: date(tree.text(passage)),
        line: tree[passage].line,
    };
    let top = || tree.all().iter().take(TOP_PASSAGES);
    let mut stated = Vec::new();

    if let Some(value) = &front_matter.version {
        let label = opening_label(value, words)
            .or_else(|| VersionLabel::find_with_edition(value, words))
            .or_else(|| one_word_label(value));
        let date = front_matter.date.as_deref().and_then(date);
        stated.push(LabelStatement { label, date, line: 1 });
    }
    // `CUDA 版本：12.4` may be a product's, so the title outranks it.
    let (mut after_a_name, mut after_the_word) = (Vec::new(), Vec::new());
    for passage in top() {
        for found in values(tree.text(passage), passage < front_end, words) {
            let label = opening_label(found.value, words);
            if !found.is_field {
                let label = label.filter(|_| found.value.starts_with(['v', 'V']));
                after_the_word.extend(label.map(|label| at(passage, Some(label))));
            } else if found.follows_name {
                after_a_name.extend(label.map(|label| at(passage, Some(label))));
            } else if label.is_some() || found.is_about_the_doc && passage < front_end {
                stated.push(at(passage, label.or_else(|| one_word_label(found.value))));
            }
        }
    }
    if let Some(passage) = article.title_passage {
        stated.extend(
            VersionLabel::find_with_edition(tree.text(passage), words)
                .map(|label| at(passage, Some(label))),
        );
    }
    if let Some(title) = &front_matter.title {
        let stating = |label| LabelStatement { label: Some(label), date: date(title), line: 1 };
        stated.extend(VersionLabel::find_with_edition(title, words).map(stating));
    }
    stated.append(&mut after_a_name);
    stated.append(&mut after_the_word);
    for passage in top().take_while(|&passage| passage < front_end) {
        let label = tree.text(passage).lines().find_map(|line| lone_label(line, words));
        stated.extend(label.map(|label| at(passage, Some(label))));
    }
    most_telling(&stated)
}

/// The first numbered label, else the first named, with what other statements of it add.
fn most_telling(stated: &[LabelStatement]) -> Option<LabelStatement> {
    let mut best = stated
        .iter()
        .min_by_key(|one| one.label.as_ref().map_or(2, |label| u8::from(!label.is_numbered())))?
        .clone();
    let Some(label) = &mut best.label else { return Some(best) };
    for other in stated {
        if let Some(same) = other.label.as_ref().filter(|other| other.bare() == label.bare()) {
            *label = label.with_edition(label.edition().or(same.edition()).cloned());
            best.date = best.date.or(other.date);
        }
    }
    Some(best)
}

/// What follows a `版本` word.
struct Value<'a> {
    value: &'a str,
    /// Whether a colon or a cell's end comes between.
    is_field: bool,
    /// Whether a Latin name comes before the word, as in `CUDA 版本：12.4`.
    follows_name: bool,
    /// Whether a colon follows the word, and no other word comes before it.
    is_about_the_doc: bool,
}

/// Below the front, only a line that opens with the word counts: not `llama.cpp 新版本 v0.5.0`.
fn values<'a>(text: &'a str, in_front: bool, words: &Vocabulary) -> Vec<Value<'a>> {
    let mut values = Vec::new();
    for word in words.version.find_in(text, 0..text.len()) {
        let (before, after) =
            (text[..word.start].trim_end_matches(' '), text[word.end..].trim_start_matches(' '));
        let is_earlier = words.earlier.strip_end(before.trim_end()).is_some();
        if is_earlier || !in_front && before.contains(char::is_alphanumeric) {
            continue;
        }
        values.push(Value {
            value: after.trim_start_matches(|c: char| !c.is_alphanumeric()),
            is_field: after.starts_with(['：', ':', CELL_BREAK]),
            follows_name: before.ends_with(|c: char| c.is_ascii_alphabetic()),
            is_about_the_doc: after.starts_with(['：', ':'])
                && !before.ends_with(char::is_alphanumeric),
        });
    }
    values
}

/// The numbered label that opens a value, where the `v` is optional: `3.10`, `R105 evening`.
fn opening_label(value: &str, words: &Vocabulary) -> Option<VersionLabel> {
    let value = value.trim_start();
    let (label, rest) = VersionLabel::split_lettered(value).or_else(|| {
        // `2026-09-30` is no number, but `3.45-morning` is.
        VersionLabel::split_numbers(value).filter(|(_, rest)| {
            !rest.starts_with(['-', '/']) || Edition::split_suffix(rest, words).is_some()
        })
    })?;
    Some(label.with_edition(Edition::beside(rest, words)))
}

/// A value that is one Latin word, perhaps with a remark set off after it: `dev`, `beta-2（试行）`.
fn one_word_label(value: &str) -> Option<VersionLabel> {
    let word = value.split(['（', '(', '·', '|', '\n']).next()?.trim();
    let is_word = word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    // `v3.4x` is a number gone wrong, and no name.
    let is_mistyped =
        word.strip_prefix(['v', 'V']).is_some_and(|rest| rest.starts_with(char::is_numeric));
    (is_word && !is_mistyped).then(|| VersionLabel::named(word))
}

/// A label that follows no word, in a line that also has a date or an edition.
fn lone_label(line: &str, words: &Vocabulary) -> Option<VersionLabel> {
    let (_, range) = VersionLabel::find(line)?;
    let label = VersionLabel::find_with_edition(line, words)?;
    let before = line[..range.start].rsplit(['·', '|', '，', ',', CELL_BREAK]).next()?;
    // `更新：v3.47` is about this text. `基于 v3.46` and `上一版：v3.46` are not.
    let (field, value) =
        before.split_once('：').or(before.split_once(": ")).unwrap_or(("", before));
    let follows_no_word = !value.contains(|c: char| c.is_alphabetic() && !"年月日".contains(c));
    let is_this_text =
        field.is_empty() || words.changes.occur_in(field) || find_date(value).is_some();
    let is_placed = label.edition().is_some() || find_date(line).is_some();
    (follows_no_word && is_this_text && is_placed && !words.earlier.occur_in(field))
        .then_some(label)
}
