//! The words of a text that tell its subject, by which titles of items and disputes are compared.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Vocabulary;
use crate::parse::{TokenValue, find_tokens, han_pairs};

/// Latin names, and pairs of Han characters.
#[derive(Clone, Default)]
pub struct Keywords<'a> {
    /// As written, by their lower case.
    pub names: BTreeMap<String, &'a str>,
    pub pairs: BTreeSet<[char; 2]>,
}

impl<'a> Keywords<'a> {
    pub fn of(text: &'a str, words: &Vocabulary) -> Self {
        let mut keywords = Self::default();
        keywords.add(text, words);
        keywords
    }

    pub fn add(&mut self, text: &'a str, words: &Vocabulary) {
        let common = [&words.plain_words, &words.link_words, &words.editions, &words.doubts];
        for token in find_tokens(text) {
            let name =
                if let TokenValue::Paper(id) = token.value { id } else { &text[token.range] };
            if matches!(
                token.value,
                TokenValue::Name(_) | TokenValue::Paper(_) | TokenValue::Ticket(_)
            ) && name.len() > 1
                && !common.iter().any(|common| common.has(name))
            {
                self.names.entry(name.to_ascii_lowercase()).or_insert(name);
            }
        }
        self.pairs.extend(han_pairs(&words.doubts.replace_in(&words.filler.elide(text), " ")));
    }

    pub fn len(&self) -> usize {
        self.names.len() + self.pairs.len()
    }

    /// How many the two have in common.
    pub fn shared_with(&self, other: &Keywords) -> usize {
        self.shared_names(other) + self.pairs.intersection(&other.pairs).count()
    }

    pub fn shared_names(&self, other: &Keywords) -> usize {
        self.names.keys().filter(|name| other.names.contains_key(*name)).count()
    }

    /// Drops those that `other` has too.
    pub fn remove_shared(&mut self, other: &Keywords) {
        self.names.retain(|name, _| !other.names.contains_key(name));
        self.pairs.retain(|pair| !other.pairs.contains(pair));
    }
}
