//! Entries of the doc that seem to close a dispute, in words that do not.

use super::Finding;
use crate::base::{Code, Diagnostic};
use crate::model::corpus::DocId;
use crate::model::wiki::Wiki;
use crate::parse::{DisputeDefinition, find_near_verdict};

pub fn unread(wiki: &Wiki, doc: DocId) -> Vec<Finding> {
    let Some((file, outline)) = wiki.corpus.current(doc) else { return Vec::new() };
    let (tree, words) = (&wiki.corpus[file].article.tree, &wiki.corpus.words);
    let check = |DisputeDefinition { id, passages, .. }: &DisputeDefinition| {
        let near = |passage| Some((passage, find_near_verdict(tree.leaf(passage), words)?));
        let (passage, word) = passages.iter().find_map(near)?;
        let word = &tree.text(passage)[word];
        let message =
            format!("`{word}` seems to close {id}, but is not a known word, so {id} stays open");
        let help = format!("to close it, end the entry with `→ {}`", words.closed.first()?);
        Some(Finding::new(
            wiki,
            (file, passage),
            word,
            Diagnostic::new(Code::UnreadVerdict, message, help),
        ))
    };
    let open = outline.disputes.iter().filter(|entry| wiki.disputes(doc)[&entry.id].is_open());
    open.filter_map(check).collect()
}
