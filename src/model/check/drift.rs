//! Work that a briefing loses when its form drifts: unread words, no baseline, and skipped numbers.

use rustc_hash::FxHashMap;

use super::Finding;
use crate::base::{Code, Diagnostic, Words, toml_string};
use crate::model::corpus::{DocId, FileId};
use crate::model::wiki::Wiki;
use crate::parse::{BriefingOutline, Drift, DriftRole};

pub fn in_briefing(
    wiki: &Wiki,
    file: FileId,
    doc: DocId,
    outline: &BriefingOutline,
) -> Vec<Finding> {
    let mut drift = outline.drift(&wiki.corpus[file].article.tree, &wiki.corpus.words);
    // `关于 D5：…` only speaks of a dispute that is defined elsewhere.
    drift.retain(|drift| match &drift.role {
        DriftRole::Dispute(id) => {
            wiki.disputes(doc).get(id).is_none_or(|dispute| dispute.is_stub())
        }
        _ => true,
    });
    let mut found: Vec<_> = drift.iter().map(|drift| unread(wiki, file, drift)).collect();
    let is_explained = drift.iter().any(|drift| drift.role == DriftRole::Baseline);
    // A briefing without items is reported as that.
    if outline.baseline.is_none() && !is_explained && !outline.items.is_empty() {
        let field = wiki.corpus.words.baseline.first().map_or("", String::as_str);
        let help = format!("name the version that it was written against, as `{field}：v3.45`");
        let warning = Diagnostic::new(Code::NoBaseline, "this briefing names no baseline", help);
        found.push(warning.in_file(&wiki.corpus[file].article.path).into());
    }
    found.extend(gaps(wiki, file, outline));
    found
}

fn unread(wiki: &Wiki, file: FileId, Drift { passage, word, role }: &Drift) -> Finding {
    let words = &wiki.corpus.words;
    let (code, what, key, known) = match role {
        DriftRole::Item => (Code::UnreadWord, "open an item", "item", &words.item),
        DriftRole::Filing => {
            (Code::UnreadWord, "file this item", "filed_under", &words.filed_under)
        }
        DriftRole::Dispute(_) => (Code::UnreadWord, "open a dispute", "dispute", &words.dispute),
        DriftRole::Baseline => (Code::NoBaseline, "name the baseline", "baseline", &words.baseline),
    };
    let message = format!("`{word}` seems to {what}, but is not a known word, so it was not read");
    let help =
        format!("to read it, set `[vocabulary] {key} = {}` in site.toml", list_with(known, word));
    Finding::new(wiki, (file, *passage), word, Diagnostic::new(code, message, help))
}

/// A list as TOML writes it. A key replaces its default, so the known words are repeated.
fn list_with(known: &Words, word: &str) -> String {
    let words = known.iter().map(String::as_str).chain([word]);
    let quoted: Vec<_> = words.map(toml_string).collect();
    format!("[{}]", quoted.join(", "))
}

/// An item's number follows that of the item before it, or of the last with the same word.
fn gaps(wiki: &Wiki, file: FileId, outline: &BriefingOutline) -> Vec<Finding> {
    let (mut previous, mut last_by_word) = (0, FxHashMap::default());
    let mut found = Vec::new();
    for item in &outline.items {
        let Some((word, number)) = item.word_and_number() else { continue };
        let last = last_by_word.insert(word, number).unwrap_or(0);
        if number > last + 1 && number != previous + 1 {
            let message = format!("the items' numbers skip one or more before {}", item.label);
            let help =
                "`check --explain` shows which lines were read as items; if none is lost, renumber";
            let warning = Diagnostic::new(Code::ItemGap, message, help);
            found.push(Finding::new(wiki, (file, item.passages.start), &item.label, warning));
        }
        previous = number;
    }
    found
}
