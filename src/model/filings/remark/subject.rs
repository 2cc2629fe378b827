//! What an item is about, in the terms by which the doc may name it.

use std::sync::OnceLock;

use crate::base::{ArxivId, Vocabulary};
use crate::model::corpus::Corpus;
use crate::model::filings::{Proposal, ProposalId};
use crate::parse::{Figure, Item, TokenValue, Tree, find_tokens};

pub struct Subject<'a> {
    pub proposal: ProposalId,
    pub papers: &'a [ArxivId],
    /// The first name in its title, if the doc had not used that by the baseline. A name that the doc
    /// knows, such as vLLM, stands in too many sentences to single out an item.
    pub name: Option<&'a str>,
    item: &'a Item,
    tree: &'a Tree,
    /// Every number in the item's text. Few items are ever asked for them.
    numbers: OnceLock<Vec<Figure>>,
}

impl<'a> Subject<'a> {
    pub fn new(corpus: &'a Corpus, proposal: &'a Proposal, name: Option<&'a str>) -> Self {
        let (item, tree) = (proposal.item.get(corpus), &corpus[proposal.item.file].article.tree);
        Self {
            proposal: proposal.id,
            papers: &proposal.papers,
            name,
            item,
            tree,
            numbers: OnceLock::new(),
        }
    }

    pub fn title(&self) -> &'a str {
        &self.item.title
    }

    /// Whether the item's text has a word anywhere, and not only in its wordings.
    pub fn mentions(&self, word: &str) -> bool {
        self.item.passages.iter().any(|passage| self.tree.text(passage).contains(word))
    }

    /// The same for a figure, which an editor may have rounded or turned around.
    pub fn accounts_for(&self, figure: Figure) -> bool {
        let numbers = self.numbers.get_or_init(|| {
            let tokens = self.item.passages.iter().flat_map(|at| find_tokens(self.tree.text(at)));
            tokens.filter_map(|token| token.value.number()).collect()
        });
        numbers.iter().any(|&known| figure.may_be_written_for(known))
    }
}

/// The first name in a title: `Lantern` or `py-kvcache`, but not `prefill`, `8B` or `KV`.
pub fn first_name<'a>(title: &'a str, words: &Vocabulary) -> Option<&'a str> {
    find_tokens(title).into_iter().find_map(|token| {
        let TokenValue::Name(name) = token.value else { return None };
        let is_common = [&words.plain_words, &words.link_words].iter().any(|list| list.has(name));
        let is_name = name.len() > 2
            && name.starts_with(char::is_alphabetic)
            && name.contains(|c: char| c.is_ascii_uppercase() || c == '-');
        (is_name && !is_common).then_some(name)
    })
}
